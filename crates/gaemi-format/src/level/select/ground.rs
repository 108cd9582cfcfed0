//! Floor and wall, before anything is put on them.
//!
//! Each map is floor, or wall if the legend names the floor. Then come the selected floor and the
//! one-way cells, then the walls, and last the bridges.

use super::grid::{Area, Grid};
use super::kinds::Assignment;
use super::raster::CellBudget;
use crate::Error;
use crate::level::legend::Legend;
use crate::level::role::Role;
use gaemi_core::level::Tile;
use gaemi_core::{memory, shape};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    /// A wall that nothing replaces.
    Outside,
    Floor,
    Wall,
}

/// The ground of each cell, in C order.
pub(super) fn lay_ground(
    grid: &Grid,
    legend: &Legend,
    assignments: &[Assignment],
    budget: &mut CellBudget,
) -> Result<Vec<Ground>, Error> {
    let names_floor = legend.selectors.iter().any(|it| it.role == Role::Tile(Tile::Floor));
    let bare = if names_floor { Ground::Wall } else { Ground::Floor };
    let mut ground = memory::filled(shape::cell_count(grid.shape)?, Ground::Outside)?;
    for area in areas_of_maps(grid, assignments, budget)? {
        budget.cover(area.cell_count())?;
        for cell in area.cells() {
            ground[shape::index_of(grid.shape, cell)] = bare;
        }
    }

    let mut lay = |new, has_role: fn(Role) -> bool| -> Result<(), Error> {
        for assignment in assignments.iter().filter(|assignment| has_role(assignment.role)) {
            grid.cover(assignment.thing, 1, budget, |cell| {
                let ground = &mut ground[shape::index_of(grid.shape, cell)];
                if *ground != Ground::Outside {
                    *ground = new;
                }
                Ok(())
            })?;
        }
        Ok(())
    };
    lay(Ground::Floor, |role| matches!(role, Role::Tile(Tile::Floor) | Role::OneWay(_)))?;
    lay(Ground::Wall, |role| role == Role::Tile(Tile::Wall))?;
    lay(Ground::Floor, |role| role == Role::Bridge)?;
    Ok(ground)
}

/// An infinite map is the box around its tiles and the objects that have a role. Any other object,
/// such as a note in the margin, must not open a way round a wall.
fn areas_of_maps(
    grid: &Grid,
    assignments: &[Assignment],
    budget: &mut CellBudget,
) -> Result<Vec<Area>, Error> {
    let mut areas = Vec::new();
    for (index, map) in grid.lattice.maps.iter().enumerate() {
        let mut area = grid.area_of(map);
        if map.is_infinite {
            area = Area { rows: 0..0, columns: 0..0, ..area };
            for layer in &map.layers {
                let centres =
                    layer.cells.iter().map(|it| grid.lattice.centre_of_tile(index, layer, it.at));
                centres
                    .filter_map(|centre| grid.cell_at(map, centre))
                    .for_each(|it| area.include(it));
            }
        }
        areas.push(area);
    }
    for &Assignment { thing, .. } in assignments.iter().filter(|it| it.thing.map.is_infinite) {
        grid.cover(thing, 1, budget, |cell| {
            areas[thing.map_index].include(cell);
            Ok(())
        })?;
    }
    Ok(areas)
}
