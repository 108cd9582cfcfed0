//! Two bits a cell, from which a route can be traced back.
//!
//! Neighbours differ by at most one step from the start, so the count of steps modulo 3 tells which
//! of them is nearer.

use super::front::Record;
use super::tiles::Tiles;
use crate::kernel::{Bits, Block, Simd};
use crate::{Error, memory};

/// The two bits of each cell's count. Stale where the search has not been.
pub(super) struct Trail<'a>(pub(super) &'a mut [[Block; 2]]);

impl Record for Trail<'_> {
    #[inline(always)]
    fn tile<S: Simd>(&mut self, simd: S, tile: usize, cells: S::Bits, steps: usize) {
        for (digit, plane) in self.0[tile].iter_mut().enumerate() {
            let value = simd.splat((((steps % 3) >> digit & 1) as u64).wrapping_neg());
            *plane = (simd.load(plane).without(cells) | cells & value).block();
        }
    }

    #[inline(always)]
    fn cell(&mut self, place: usize, steps: usize) {
        for (digit, plane) in self.0[place / 512].iter_mut().enumerate() {
            let (lane, value) = (&mut plane.0[place / 64 % 8], (steps % 3) >> digit & 1);
            *lane = *lane & !(1 << (place % 64)) | (value as u64) << (place % 64);
        }
    }
}

impl Trail<'_> {
    /// The route through `meeting`, which lies `steps` from either end.
    pub(super) fn trace(
        &self,
        tiles: &Tiles,
        meeting: usize,
        steps: [usize; 2],
    ) -> Result<Vec<[usize; 3]>, Error> {
        let mut points = Vec::new();
        memory::reserve(&mut points, steps[0] + 1 + steps[1])?;
        let middle = tiles.layout.cell(meeting);
        points.push(middle);
        for side in 0..2 {
            let mut cell = middle;
            for steps in (0..steps[side]).rev() {
                cell = self.nearer(tiles, side, cell, steps);
                points.push(cell);
            }
            if side == 0 {
                points.reverse();
            }
        }
        Ok(points)
    }

    /// A neighbour of `cell` that `side` reached after `steps`.
    fn nearer(&self, tiles: &Tiles, side: usize, cell: [usize; 3], steps: usize) -> [usize; 3] {
        let around = tiles.around(tiles.layout.place(cell));
        for (direction, place) in around.into_iter().enumerate() {
            let mut next = cell;
            next[direction / 2] = (cell[direction / 2] + direction % 2 * 2).wrapping_sub(1);
            if tiles.volume.is_open(next)
                && !tiles.is_free(side, place)
                && self.count(place) == steps % 3
            {
                return next;
            }
        }
        unreachable!("every cell but a start was reached from a neighbour")
    }

    fn count(&self, place: usize) -> usize {
        let digit = |plane: &Block| (plane.0[place / 64 % 8] >> (place % 64) & 1) as usize;
        let [low, high] = &self.0[place / 512];
        digit(low) + 2 * digit(high)
    }
}
