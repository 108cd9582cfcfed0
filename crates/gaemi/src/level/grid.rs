//! The level itself: one byte a cell.

use std::fmt;

use super::Tile;
use crate::kernel::{Simd, dispatch, low_bits, ones};
use crate::{Error, shape};

/// A grid of [`Tile`]s.
#[derive(Clone, PartialEq, Eq)]
pub struct Level {
    pub(super) shape: [usize; 3],
    /// Tile codes in C order, then [`SLACK`] walls.
    pub(super) codes: Vec<u8>,
}

/// Lets a vector be read or written at any cell.
pub(super) const SLACK: usize = 64;

impl Level {
    /// The number of floors, rows and columns.
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// The tile at `cell`. Outside the level, that is a wall.
    pub fn tile(&self, cell: [usize; 3]) -> Tile {
        if shape::contains(self.shape, cell) {
            Tile::from_code(self.codes[shape::index_of(self.shape, cell)])
        } else {
            Tile::Wall
        }
    }

    /// The number of cells that `select` marks among 64 codes.
    #[inline(always)]
    pub(super) fn count(&self, select: impl Fn(&[u8; 64]) -> u64) -> usize {
        self.codes.as_chunks().0.iter().map(|codes| select(codes).count_ones() as usize).sum()
    }

    /// The 64 codes from `index` on.
    #[inline(always)]
    pub(super) fn window(&self, index: usize) -> &[u8; 64] {
        self.codes[index..].first_chunk().expect("the codes end with slack")
    }

    /// The indices of the cells that hold `code`, in rising order.
    pub(crate) fn find(&self, code: u8) -> impl Iterator<Item = usize> {
        let cells = self.codes.len() - SLACK;
        (0..cells).step_by(64).flat_map(move |first| {
            let found = dispatch!(simd => simd.equal(self.window(first), code));
            ones(found & low_bits(cells - first)).map(move |bit| first + bit)
        })
    }

    /// The cell of the one start tile.
    pub(super) fn start(&self) -> Result<[usize; 3], Error> {
        let mut starts = self.find(Tile::Start.code()).map(|at| shape::cell_at(self.shape, at));
        match (starts.next(), starts.next()) {
            (Some(start), None) => Ok(start),
            (None, _) => Err(Error::NoStart),
            (Some(first), Some(second)) => Err(Error::SecondStart { first, second }),
        }
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level").field("shape", &self.shape).finish_non_exhaustive()
    }
}
