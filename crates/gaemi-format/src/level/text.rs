//! From a drawing and its legend to a level.

use std::collections::BTreeSet;

use super::drawing::Drawing;
use super::legend::Legend;
use super::links::Ends;
use super::role::Role;
use super::selector::Selector;
use crate::message::Message;
use crate::{Error, Warning};
use gaemi_core::level::tile::code;
use gaemi_core::level::{Level, Link, Tile};
use gaemi_core::{memory, shape};

type Cell = [usize; 3];

/// The level, with all the rules of the legend.
pub(super) fn build(drawing: &Drawing, legend: &Legend) -> Result<Level, Error> {
    let mut picked = picked_cells(drawing, legend)?;
    let bridges = picked.iter().filter(|(_, selector)| selector.role == Role::Bridge);
    let bridges: BTreeSet<_> = bridges.map(|&(cell, _)| cell).collect();
    picked.retain(|(cell, selector)| !(selector.role.is_ground() && bridges.contains(cell)));
    let mut level = drawing.to_level(legend, &Vec::from_iter(bridges))?;
    if legend.needs_builder() {
        level = add_rules(level, drawing, legend, &picked)?;
    }
    let changes_floor = |link: &Link| link.from()[0] != link.to()[0];
    if !level.links().iter().any(changes_floor) {
        drawing.refuse_floors_without_stairs()?;
    }
    Ok(level)
}

/// The cells of the selectors that have nothing but `at`: a column and a row of the first floor.
fn picked_cells<'a>(
    drawing: &Drawing,
    legend: &'a Legend,
) -> Result<Vec<(Cell, &'a Selector)>, Error> {
    let mut picked = Vec::new();
    let shape @ [_, rows, columns] = drawing.shape();
    for selector in legend.selectors.iter().filter(|selector| selector.picks_cells()) {
        for &[x, y] in &selector.filter.at {
            let cell = [0, y, x].map(|index| usize::try_from(index).unwrap_or(usize::MAX));
            if !shape::contains(shape, cell) {
                return Err(Error::bad_option(Message::from("the ").option("legend").text(format!(
                    " has {} at x {x}, y {y}; expected a cell of the level's {columns} x {rows}, \
                     counted from 0",
                    selector.role_name
                ))));
            }
            memory::push(&mut picked, (cell, selector))?;
        }
    }
    Ok(picked)
}

/// The cells of the level in a box of this width and height around `cell`.
fn around([floor, row, column]: Cell, [width, height]: [u32; 2], shape: Cell) -> Vec<Cell> {
    let span = |at: usize, side: u32, end: usize| {
        at.saturating_sub((side as usize - 1) / 2)..end.min(at + side as usize / 2 + 1)
    };
    let cells_of = |row| span(column, width, shape[2]).map(move |column| [floor, row, column]);
    span(row, height, shape[1]).flat_map(cells_of).collect()
}

/// Adds what one tile a cell cannot express.
fn add_rules(
    level: Level,
    drawing: &Drawing,
    legend: &Legend,
    picked: &[(Cell, &Selector)],
) -> Result<Level, Error> {
    let shape = level.shape();
    let mut builder = legend.builder(level)?;
    let mut ends = vec![Ends::default(); legend.links.len()];
    let of_symbols = drawing.symbols().flat_map(|(cell, symbol)| {
        legend.further_roles(symbol).iter().map(move |&role| (cell, role, None))
    });
    let of_selectors = picked.iter().map(|&(cell, selector)| (cell, selector.role, selector.size));
    for (cell, role, size) in of_symbols.chain(of_selectors) {
        match (role, size) {
            (Role::Tile(Tile::Door(lock)), Some(size)) => {
                builder.door(around(cell, size, shape), lock)?
            }
            (Role::Tile(tile), _) => builder.place(cell, tile)?,
            (Role::OneWay(direction), _) => builder.one_way(cell, direction)?,
            (Role::Link(link, end), _) => ends[link].push(end, cell, &[cell])?,
            (Role::Bridge, _) => {}
        }
    }
    for (link, ends) in legend.links.iter().zip(&ends) {
        ends.join(link, &mut builder, |cell, message| match drawing.place(cell) {
            Some(place) => Error::at(place, message),
            None => Error::new(message),
        })?;
    }
    Ok(builder.finish()?)
}

pub(super) fn warnings(drawing: &Drawing, level: &Level) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if drawing.has_stairs()
        && let Some(cell) = first_lone_stairs(level)
        && let Some(place) = drawing.place(cell)
    {
        let message =
            "these stairs have none directly above or below; is an empty line or a column off?";
        warnings.push(Warning::at(place, message));
    }
    warnings
}

/// The first stairs that lead nowhere.
fn first_lone_stairs(level: &Level) -> Option<[usize; 3]> {
    let mut stairs = level.find(code::STAIRS).map(|index| shape::cell_at(level.shape(), index));
    stairs.find(|&[floor, row, column]| {
        let has_stairs = |floor| level.tile([floor, row, column]) == Tile::Stairs;
        let leads_back = floor > 0 && has_stairs(floor - 1);
        !leads_back && !has_stairs(floor + 1)
    })
}
