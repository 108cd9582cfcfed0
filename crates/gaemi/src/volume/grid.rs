//! The volume itself: one bit a cell.

use std::fmt;

use super::{Builder, Field, Options, Region, Route, Solver};
use crate::{Error, Outcome, shape};

/// A 3D grid of open and solid cells, stored at one bit a cell.
#[derive(Clone, PartialEq, Eq)]
pub struct Volume {
    pub(super) shape: [usize; 3],
    /// Rows along the last axis, each padded with zeros to whole words. A set bit is an open cell.
    pub(super) words: Vec<u32>,
}

impl Volume {
    /// Builds a volume by asking whether each cell is open, with the last index changing fastest.
    /// A [`Builder`] takes whole rows, and is faster.
    ///
    /// # Errors
    /// If a side is 0, or the shape is beyond the limits or the memory.
    pub fn from_fn(
        shape: [usize; 3],
        mut is_open: impl FnMut([usize; 3]) -> bool,
    ) -> Result<Self, Error> {
        let mut builder = Builder::new(shape)?;
        for i in 0..shape[0] {
            for j in 0..shape[1] {
                let row = builder.spare_rows(1)?;
                for k in 0..shape[2] {
                    row[k / 32] |= u32::from(is_open([i, j, k])) << (k % 32);
                }
                builder.keep_rows(1);
            }
        }
        builder.finish()
    }

    /// Takes rows of `shape[2].div_ceil(32)` words each, in C order. Cell `k` of a row is open if
    /// bit `k % 32` of its word `k / 32` is set. The shape must be within the limits, and the bits
    /// past the end of a row must be zero.
    pub(crate) fn from_words(shape: [usize; 3], words: Vec<u32>) -> Self {
        debug_assert_eq!(words.len(), shape[0] * shape[1] * shape[2].div_ceil(32));
        Self { shape, words }
    }

    /// The number of cells along each axis.
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// Whether `cell` is inside the volume and open.
    #[inline]
    pub fn is_open(&self, cell: [usize; 3]) -> bool {
        let [i, j, k] = cell;
        shape::contains(self.shape, cell) && self.row(i, j)[k / 32] >> (k % 32) & 1 != 0
    }

    /// Finds a shortest route between the nearest pair of cells of `from` and `to`. For many
    /// routes, a [`Solver`] is faster.
    ///
    /// # Errors
    /// As [`Solver::new`] and [`Solver::route`].
    pub fn route(
        &self,
        from: impl Into<Region>,
        to: impl Into<Region>,
        options: &Options,
    ) -> Result<Outcome<Route>, Error> {
        Solver::new(self, options)?.route(from, to)
    }

    /// Finds the distance from the nearest cell of `from` to every cell.
    ///
    /// # Errors
    /// As [`Solver::new`] and [`Solver::field`].
    pub fn field(
        &self,
        from: impl Into<Region>,
        options: &Options,
    ) -> Result<Outcome<Field>, Error> {
        Solver::new(self, options)?.field(from)
    }

    /// The number of open cells.
    pub fn open_count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(super) fn row_words(&self) -> usize {
        self.shape[2].div_ceil(32)
    }

    #[inline(always)]
    pub(super) fn row(&self, i: usize, j: usize) -> &[u32] {
        &self.words[(i * self.shape[1] + j) * self.row_words()..][..self.row_words()]
    }

    pub(super) fn cell_count(&self) -> usize {
        self.shape.iter().product()
    }
}

impl fmt::Debug for Volume {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Volume").field("shape", &self.shape).finish_non_exhaustive()
    }
}
