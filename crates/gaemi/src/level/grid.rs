//! The level itself: one byte a cell.

use std::fmt;

use super::{Builder, Check, Options, Reach, Route, Tile, route};
use crate::kernel::{Simd, dispatch, low_bits, ones};
use crate::{Error, Outcome, shape};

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
    /// Builds a level of `[floors, rows, columns]` by asking for each cell's tile, row by row.
    ///
    /// # Errors
    /// If a side is 0, or the shape is beyond the limits or the memory.
    pub fn from_fn(
        shape: [usize; 3],
        mut tile: impl FnMut([usize; 3]) -> Tile,
    ) -> Result<Self, Error> {
        let mut builder = Builder::new(shape)?;
        for floor in 0..shape[0] {
            for row in 0..shape[1] {
                for (column, code) in builder.spare_rows(1)?[..shape[2]].iter_mut().enumerate() {
                    *code = tile([floor, row, column]).code();
                }
                builder.keep_rows(1);
            }
        }
        Ok(builder.finish())
    }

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

    /// Tells whether the level can be won, whether a player can get stuck, and what is out of reach.
    ///
    /// With reusable keys this takes time linear in the size of the level. With single-use ones it
    /// searches the orders of doors, up to [`Options::max_states`].
    ///
    /// # Errors
    /// If play begins at the start tile and there is not exactly one, if the level has nothing of its
    /// goal or more than 2^30 cells, or if memory runs out.
    ///
    /// [`Error::Cancelled`] if the [hook](Options::on_progress) cancels the call, and no true check
    /// can be made promptly.
    pub fn check(&self, options: &Options) -> Result<Check<'_>, Error> {
        Check::new(self, options)
    }

    /// Finds a shortest walk that wins.
    ///
    /// That is as hard as the travelling salesman's problem, so past [`Options::max_states`] the
    /// outcome is [`Stopped`](Outcome::Stopped), with the best walk found and a lower bound. So
    /// it is if the [hook](Options::on_progress) cancels the call.
    ///
    /// # Errors
    /// As for [`check`](Self::check), but never [`Error::Cancelled`]; and if play begins outside.
    pub fn route(&self, options: &Options) -> Result<Outcome<Route>, Error> {
        route::find(self, options)
    }

    /// Finds all that a player with reusable keys can reach, in time linear in the size of the level.
    /// It needs no goal, and is several times as fast as [`check`](Self::check).
    ///
    /// # Errors
    /// If play begins at the start tile and there is not exactly one, if a kind is single-use, or if
    /// memory runs out. [`Error::Cancelled`] if the [hook](Options::on_progress) cancels the call.
    pub fn reach(&self, options: &Options) -> Result<Reach<'_>, Error> {
        Reach::new(self, options)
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
