//! Writes each cell's distance into a field as the wave reaches it.

use super::front::Record;
use super::tiles::Layout;
use crate::kernel::{Bits, Simd, ones};
use crate::volume::Field;
use crate::{Error, memory, shape};

pub(super) struct Paint<'a> {
    distances: &'a mut [f32],
    /// The index in the field of each tile's first cell.
    corners: Vec<usize>,
    floor: usize,
    row: usize,
    step_length: f64,
}

impl<'a> Paint<'a> {
    pub(super) fn new(
        field: &'a mut Field,
        layout: Layout,
        step_length: f64,
    ) -> Result<Self, Error> {
        let (shape, mut corners) = (field.shape, Vec::new());
        memory::reserve(&mut corners, layout.len())?;
        corners.extend((0..layout.len()).map(|tile| shape::index_of(shape, layout.corner(tile))));
        let (floor, row) = (shape[1] * shape[2], shape[2]);
        Ok(Self { distances: &mut field.distances, corners, floor, row, step_length })
    }

    #[inline(always)]
    pub(super) fn distance(&self, steps: usize) -> f32 {
        (steps as i64 as f64 * self.step_length) as f32
    }
}

impl Record for Paint<'_> {
    #[inline(always)]
    fn tile<S: Simd>(&mut self, _: S, tile: usize, cells: S::Bits, steps: usize) {
        let (corner, distance) = (self.corners[tile], self.distance(steps));
        for (floor, lane) in cells.block().0.into_iter().enumerate() {
            for bit in ones(lane) {
                self.distances[corner + floor * self.floor + bit / 8 * self.row + bit % 8] =
                    distance;
            }
        }
    }

    #[inline(always)]
    fn cell(&mut self, place: usize, steps: usize) {
        let within = place / 64 % 8 * self.floor + place / 8 % 8 * self.row + place % 8;
        self.distances[self.corners[place / 512] + within] = self.distance(steps);
    }
}
