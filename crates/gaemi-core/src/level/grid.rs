//! The level itself: one byte a cell.

use std::fmt;

use super::mechanics::{Direction, Link, Mechanics};
use super::{Lock, Tile};
use crate::kernel::{Simd, dispatch, low_bits, ones};
use crate::{Error, shape};

/// A grid of [`Tile`]s, perhaps with one-way cells and links.
#[derive(Clone, PartialEq, Eq)]
pub struct Level {
    pub(super) shape: [usize; 3],
    /// Tile codes in C order, then [`SLACK`] walls.
    pub(super) codes: Vec<u8>,
    /// The rules that one code a cell cannot express. Most levels have none.
    pub(super) mechanics: Option<Box<Mechanics>>,
}

/// Lets a vector be read or written at any cell.
pub(super) const SLACK: usize = 64;

impl Level {
    /// The number of floors, rows and columns.
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// The tile at `cell`. Outside the level, that is a wall.
    ///
    /// If the cell holds [several](Self::tiles), this is the wall or the door among them, or else
    /// the first that was placed.
    pub fn tile(&self, cell: [usize; 3]) -> Tile {
        if shape::contains(self.shape, cell) {
            Tile::from_code(self.codes[shape::index_of(self.shape, cell)])
        } else {
            Tile::Wall
        }
    }

    /// All that `cell` holds, starting with its [`tile`](Self::tile). A locked exit is a door and
    /// an exit, and a button is a wall and a key.
    pub fn tiles(&self, cell: [usize; 3]) -> impl Iterator<Item = Tile> + Clone {
        let others = match &self.mechanics {
            Some(mechanics) => mechanics.tiles_on_top(cell),
            None => &[],
        };
        [self.tile(cell)].into_iter().chain(others.iter().map(|&(_, tile)| tile))
    }

    /// The only direction in which `cell` can be left, if it is a one-way cell.
    pub fn one_way(&self, cell: [usize; 3]) -> Option<Direction> {
        self.mechanics.as_ref()?.one_way(cell)
    }

    /// Its links, in the order of the cells that they lead from. A pair of ends is two links.
    pub fn links(&self) -> &[Link] {
        self.mechanics.as_ref().map_or(&[], |mechanics| &mechanics.links)
    }

    /// The number of keys that a door of `lock` needs.
    pub fn need(&self, lock: Lock) -> usize {
        self.mechanics.as_ref().map_or(1, |mechanics| mechanics.needs[lock.index()])
    }

    /// The cells next to `cell` whose keys are taken from there, by the rule of
    /// [`Builder::beside`](super::Builder::beside).
    #[doc(hidden)]
    pub fn keys_beside(&self, cell: [usize; 3]) -> impl Iterator<Item = [usize; 3]> + Clone {
        let kinds = self.kinds_beside();
        let is_such_a_key = move |tile| matches!(tile, Tile::Key(lock) if kinds & lock.bit() != 0);
        let sides = if kinds == 0 { &[][..] } else { &Direction::ALL };
        let cells = sides.iter().map(move |side| side.from(cell));
        cells.filter(move |&next| self.tiles(next).any(is_such_a_key))
    }

    /// The set of kinds whose keys are also taken from the cells beside them.
    pub(super) fn kinds_beside(&self) -> u64 {
        self.mechanics.as_ref().map_or(0, |mechanics| mechanics.beside)
    }

    /// Each cell of a wide door but its first, with that first one, row by row.
    pub(super) fn later_cells_of_doors(&self) -> impl Iterator<Item = ([usize; 3], [usize; 3])> {
        let cells = self.mechanics.iter().flat_map(|mechanics| &mechanics.wide_doors);
        cells.copied().filter(|(cell, first)| cell != first)
    }

    /// Whether every step can be undone: there is no one-way cell, and no link.
    pub(super) fn is_two_way(&self) -> bool {
        self.mechanics
            .as_ref()
            .is_none_or(|rules| rules.one_ways.is_empty() && rules.links.is_empty())
    }

    /// Whether, besides that, each cell holds one thing, which is met only there.
    pub(super) fn has_only_tiles(&self) -> bool {
        self.is_two_way()
            && self
                .mechanics
                .as_ref()
                .is_none_or(|rules| rules.on_top.is_empty() && rules.beside == 0)
    }

    /// The 64 codes from `index` on.
    #[inline(always)]
    pub(super) fn window(&self, index: usize) -> &[u8; 64] {
        self.codes[index..].first_chunk().expect("the codes end with slack")
    }

    /// The indices of the cells that hold `code`, in rising order.
    #[doc(hidden)]
    pub fn find(&self, code: u8) -> impl Iterator<Item = usize> {
        let cells = self.codes.len() - SLACK;
        (0..cells).step_by(64).flat_map(move |first| {
            let found = dispatch!(simd => simd.equal(self.window(first), code));
            ones(found & low_bits(cells - first)).map(move |bit| first + bit)
        })
    }

    /// The cell of the one start tile.
    pub(super) fn start(&self) -> Result<[usize; 3], Error> {
        let on_top = self.mechanics.iter().flat_map(|mechanics| &mechanics.on_top);
        let on_top = on_top.filter(|&&(_, tile)| tile == Tile::Start).map(|&(cell, _)| cell);
        let plain = self.find(Tile::Start.code()).map(|at| shape::cell_at(self.shape, at));
        let mut starts = plain.chain(on_top);
        match (starts.next(), starts.next()) {
            (Some(start), None) if self.tile(start) == Tile::Wall => {
                Err(Error::Solid { cell: start })
            }
            (Some(start), None) => Ok(start),
            (None, _) => Err(Error::NoStart),
            (Some(one), Some(other)) => {
                Err(Error::SecondStart { first: one.min(other), second: one.max(other) })
            }
        }
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level").field("shape", &self.shape).finish_non_exhaustive()
    }
}
