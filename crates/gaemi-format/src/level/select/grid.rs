//! The cells of a level: the box around all its maps.

use std::ops::Range;

use glam::DVec2;

use super::lattice::Lattice;
use super::raster::{self, CellBudget, Window};
use super::thing::{Form, Thing};
use crate::Error;
use crate::level::editor::scene::Map;
use crate::level::editor::shape::{Outline, Shape};
use gaemi_core::shape::Sides;

pub(super) type Cell = [usize; 3];

/// A box of cells on one floor.
#[derive(Clone, Debug)]
pub(super) struct Area {
    pub(super) floor: usize,
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
}

impl Area {
    pub(super) fn contains(&self, [floor, row, column]: Cell) -> bool {
        floor == self.floor && self.rows.contains(&row) && self.columns.contains(&column)
    }

    /// Grows to hold `cell`, which is on its floor.
    pub(super) fn include(&mut self, [_, row, column]: Cell) {
        for (range, index) in [(&mut self.rows, row), (&mut self.columns, column)] {
            let start = if range.end == 0 { index } else { range.start.min(index) };
            *range = start..range.end.max(index + 1);
        }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { floor, rows, columns } = self;
        rows.flat_map(move |row| columns.clone().map(move |column| [floor, row, column]))
    }
}

pub(super) struct Grid<'a> {
    pub(super) shape: [usize; 3],
    /// Its x and y in the editor's grid.
    pub(super) window: Window,
    pub(super) lattice: &'a Lattice<'a>,
    lowest_floor: i64,
}

impl<'a> Grid<'a> {
    pub(super) fn around(lattice: &'a Lattice<'a>, budget: &mut CellBudget) -> Result<Self, Error> {
        // Each is a floor, a y and an x.
        let mut first = [i64::MAX; 3];
        let mut last = [i64::MIN; 3];
        for map in lattice.maps {
            let [xs, ys] = lattice.extent(map);
            let start = [map.floor, ys.start, xs.start];
            let end = [map.floor, ys.end - 1, xs.end - 1];
            first = [0, 1, 2].map(|axis| first[axis].min(start[axis]));
            last = [0, 1, 2].map(|axis| last[axis].max(end[axis]));
        }

        let side = |axis: usize| last[axis].abs_diff(first[axis]).saturating_add(1);
        let shape = [0, 1, 2].map(|axis| usize::try_from(side(axis)).unwrap_or(usize::MAX));
        let cell_count = shape.into_iter().fold(1, usize::saturating_mul);
        let Some(left) = budget.grid_cells.checked_sub(cell_count) else {
            return Err(Error::new(format!(
                "the box around the maps has {} cells; expected at most 2^26 cells in one file, \
                 so smaller maps, or maps that lie closer together",
                Sides(&shape)
            )));
        };
        budget.grid_cells = left;
        let window = [2, 1].map(|axis| first[axis]..last[axis] + 1);
        Ok(Self { shape, window, lattice, lowest_floor: first[0] })
    }

    pub(super) fn area_of(&self, map: &Map) -> Area {
        let [xs, ys] = self.lattice.extent(map);
        let [floor, top, left] = self.cell(map, [xs.start, ys.start]);
        let [_, bottom, right] = self.cell(map, [xs.end, ys.end]);
        Area { floor, rows: top..bottom, columns: left..right }
    }

    /// The cell of a point in the editor's grid on the floor of `map`, unless that is outside.
    pub(super) fn cell_at(&self, map: &Map, point: DVec2) -> Option<Cell> {
        let at = point.floor().to_array().map(|at| at as i64);
        (0..2).all(|axis| self.window[axis].contains(&at[axis])).then(|| self.cell(map, at))
    }

    /// The cell of the thing's centre, unless that is outside.
    pub(super) fn cell_under(&self, thing: Thing) -> Result<Option<Cell>, Error> {
        Ok(self.cell_at(thing.map, self.shape_of(thing)?.centre()))
    }

    pub(super) fn shape_of(&self, thing: Thing) -> Result<Shape, Error> {
        let shape = self.lattice.shape_of(thing);
        if let Outline::Unsupported(reason) = shape.outline {
            return Err(thing.error(&format!(
                " has a role in the legend, but it is {reason}; expected a shape drawn on the ground"
            )));
        }
        Ok(shape)
    }

    /// Visits the cells that the thing covers. Each takes `cost` cells from the budget.
    pub(super) fn cover(
        &self,
        thing: Thing,
        cost: usize,
        budget: &mut CellBudget,
        visit: impl FnMut(Cell) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // Nearly all things are tiles of one cell.
        if let Form::Tile { tile, layer, at } = thing.form
            && tile.large_shape.is_none()
        {
            let centre = self.lattice.centre_of_tile(thing.map_index, layer, at);
            return self.cell_at(thing.map, centre).map_or(Ok(()), visit);
        }
        self.cover_shape(thing.map, &self.shape_of(thing)?, cost, budget, visit)
    }

    /// As [`cover`](Self::cover), for a shape on the floor of `map`.
    pub(super) fn cover_shape(
        &self,
        map: &Map,
        shape: &Shape,
        cost: usize,
        budget: &mut CellBudget,
        mut visit: impl FnMut(Cell) -> Result<(), Error>,
    ) -> Result<(), Error> {
        raster::cover(shape, &self.window, cost, budget, |at| visit(self.cell(map, at)))
    }

    fn cell(&self, map: &Map, [x, y]: [i64; 2]) -> Cell {
        let [xs, ys] = &self.window;
        [map.floor - self.lowest_floor, y - ys.start, x - xs.start].map(|index| index as usize)
    }
}
