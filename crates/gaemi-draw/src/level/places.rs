//! The editor's coordinates and the names of its maps, laid over a level's grid.

use std::ops::Range;

use super::named::NamedLevel;
use crate::figure::cell::Background;
use crate::figure::grid::{Floor, Grid, Map};
use crate::text::{listed, printable, shortened};

/// The most maps whose corners a note lists.
const MOST_MAPS: usize = 12;
const MOST_NAME_LETTERS: usize = 40;

/// Gives the floors of `grid` their coordinates and maps. Returns a note that explains them.
pub(super) fn label_places(grid: &mut Grid, level: &NamedLevel) -> String {
    let Some([x, y]) = level.contents.origin() else {
        for floor in &mut grid.floors {
            floor.origin = first_line(level, floor).map(|line| [line, 1]);
        }
        return "The edges give lines and columns.".into();
    };

    let mut corners = Vec::new();
    for floor in &mut grid.floors {
        let maps =
            level.contents.maps().filter(|(_, [floors, ..])| floor.input.contains(&floors.start));
        let maps: Vec<_> = maps.collect();
        if let [(name, [_, rows, columns])] = &maps[..] {
            // The report also counts from a map's own corner.
            floor.origin = Some([-(rows.start as i64), -(columns.start as i64)]);
            if level.contents.name() != Some(name) {
                let separator = if floor.name.is_empty() { "" } else { ": " };
                floor.name += &format!("{separator}{}", map_name(name));
            }
            continue;
        }
        floor.origin = Some([y, x]);
        for (name, [_, rows, columns]) in maps {
            let name = map_name(name);
            corners.push(format!(
                "`{name}` at {},{}",
                x + columns.start as i64,
                y + rows.start as i64
            ));
            add_map(floor, name, rows, columns);
        }
        clear_outside_maps(floor);
    }

    let mut note = String::from("The edges give x and y in cells.");
    if !corners.is_empty() {
        note += &format!(" The maps begin: {}.", listed(corners.into_iter(), "and", MOST_MAPS));
    }
    note
}

fn map_name(name: &str) -> String {
    shortened(&printable(name), MOST_NAME_LETTERS)
}

/// The line of a text at which `floor` begins. A floor of only blank lines has none.
fn first_line(level: &NamedLevel, floor: &Floor) -> Option<i64> {
    (0..level.level().shape()[1]).find_map(|row| {
        let place = level.contents.place([floor.input.start, row, 0])?;
        Some(place.line() as i64 - row as i64)
    })
}

fn add_map(floor: &mut Floor, name: String, rows: Range<usize>, columns: Range<usize>) {
    let rows = floor.rows.positions_of(rows);
    let columns = floor.columns.positions_of(columns);
    if !rows.is_empty() && !columns.is_empty() {
        floor.maps.push(Map { name, rows, columns });
    }
}

/// To the level, what lies between its maps is wall. The editor shows nothing there.
fn clear_outside_maps(floor: &mut Floor) {
    if floor.maps.is_empty() {
        return;
    }
    let width = floor.columns.len();
    let mut is_inside = vec![false; floor.cells.len()];
    for map in &floor.maps {
        for row in map.rows.clone() {
            is_inside[row * width..][map.columns.clone()].fill(true);
        }
    }
    for (cell, is_inside) in floor.cells.iter_mut().zip(is_inside) {
        if !is_inside && cell.background == Background::Wall {
            cell.background = Background::Nothing;
        }
    }
}
