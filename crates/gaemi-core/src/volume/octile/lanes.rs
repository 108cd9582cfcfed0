//! The cells of a 2D volume as rows of bits, once for each straight direction.
//!
//! In a *lane*, a step in its direction is the next bit. So the way to the next cell of some kind, its
//! next *stop*, is a count of trailing zeros. Solid bits lie all around the volume.

use crate::kernel::dispatch;
use crate::volume::grid::Volume;
use crate::volume::query::Query;
use crate::{Error, memory};

/// A row and a column, or a step's change in them.
pub(super) type Cell = [i32; 2];

/// The step along each lane.
pub(super) const STRAIGHTS: [Cell; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];
pub(super) const DIAGONALS: [Cell; 4] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

/// Returns the cell that is so many `steps` on from `cell`.
#[inline(always)]
pub(super) fn moved(cell: Cell, step: Cell, steps: i32) -> Cell {
    [cell[0] + steps * step[0], cell[1] + steps * step[1]]
}

/// Returns the lane that a `step` follows along one `axis`.
#[inline(always)]
pub(super) fn lane_of(step: Cell, axis: usize) -> usize {
    2 * axis + usize::from(step[axis] < 0)
}

/// The open cells around each of 64, in three rows. In each are those behind, beside and ahead.
pub(super) type Around = [[u64; 3]; 3];

struct Lane {
    open: Vec<u64>,
    row_words: usize,
    /// The bit of the first cell, and what a row and a column add to that.
    origin: isize,
    strides: [isize; 2],
}

impl Lane {
    /// Returns the lane along the rows of `volume`. They are the original's `axis`.
    fn along_rows(volume: &Volume, axis: usize) -> Result<Self, Error> {
        let [_, rows, columns] = volume.shape;
        let row_words = columns / 64 + 1;
        // Each end has an empty row, and two more words for shifts to read.
        let first_word = row_words + 2;
        let mut open = memory::filled(rows * row_words + 2 * first_word, 0)?;
        for (row, words) in open[first_word..].chunks_mut(row_words).take(rows).enumerate() {
            for (word, halves) in words.iter_mut().zip(volume.row(0, row).chunks(2)) {
                *word = halves.iter().rfold(0, |word, &half| word << 32 | u64::from(half));
            }
        }
        let mut strides = [64 * row_words as isize; 2];
        strides[axis] = 1;
        Ok(Self { open, row_words, origin: 64 * first_word as isize, strides })
    }

    fn reversed(&self) -> Result<Self, Error> {
        Ok(Self {
            open: memory::collect(self.open.iter().rev().map(|word| word.reverse_bits()))?,
            row_words: self.row_words,
            origin: 64 * self.open.len() as isize - 1 - self.origin,
            strides: self.strides.map(|stride| -stride),
        })
    }

    /// Returns the cells around each word from the one with this number on.
    #[inline(always)]
    fn words_around(&self) -> (usize, impl Iterator<Item = Around>) {
        let row = |number: usize| {
            let words = self.open[number * self.row_words..].array_windows();
            words.map(|&[before, word, after]| {
                [word << 1 | before >> 63, word, word >> 1 | after << 63]
            })
        };
        (
            self.row_words + 1,
            row(0).zip(row(1)).zip(row(2)).map(|((one, own), other)| [one, own, other]),
        )
    }
}

pub(super) struct Lanes {
    lanes: [Lane; 4],
    pub(super) sides: [usize; 2],
    pub(super) cuts_corners: bool,
}

impl Lanes {
    pub(super) fn new(query: &Query) -> Result<Self, Error> {
        let Volume { shape, ref words, .. } = *query.volume;
        let stored = Volume::from_stored_words(shape, memory::copied(words)?);
        let down = Lane::along_rows(&stored.swapped_with_last(1, query.hook())?, 0)?;
        let right = Lane::along_rows(&stored, 1)?;
        let [up, left] = [down.reversed()?, right.reversed()?];
        Ok(Self {
            lanes: [down, up, right, left],
            sides: [shape[1], shape[2]],
            cuts_corners: query.rules.cut_corners,
        })
    }

    pub(super) fn word_count(&self) -> usize {
        self.lanes[0].open.len()
    }

    /// Returns the number of a cell in C order.
    #[inline(always)]
    pub(super) fn index(&self, [row, column]: Cell) -> usize {
        row as usize * self.sides[1] + column as usize
    }

    /// Returns the bit of `cell` in a `lane`.
    #[inline(always)]
    pub(super) fn bit(&self, lane: usize, [row, column]: Cell) -> usize {
        let Lane { origin, strides, .. } = self.lanes[lane];
        (origin + row as isize * strides[0] + column as isize * strides[1]) as usize
    }

    /// `cell` may lie one step outside the volume.
    #[inline(always)]
    pub(super) fn is_open(&self, cell: Cell) -> bool {
        has(&self.lanes[2].open, self.bit(2, cell))
    }

    /// Whether a diagonal `step` can be taken from `cell`.
    #[inline(always)]
    pub(super) fn can_step(&self, cell: Cell, step: Cell) -> bool {
        let [row, column] = moved(cell, step, 1);
        let are_sides_open = self.is_open([row, cell[1]]) & self.is_open([cell[0], column]);
        self.is_open([row, column]) & (self.cuts_corners | are_sides_open)
    }

    pub(super) fn has_diagonal_steps(&self) -> bool {
        let is_square =
            |[[_, side, corner], [_, own, ahead], _]: Around| side & corner & own & ahead != 0;
        self.cuts_corners || self.lanes[0].words_around().1.any(is_square)
    }

    /// Returns the number of open cells that `select` marks.
    pub(super) fn count(&self, select: impl Fn(Around) -> u64) -> usize {
        self.lanes[0]
            .words_around()
            .1
            .map(|around| (select(around) & around[1][1]).count_ones() as usize)
            .sum()
    }

    /// Returns the stops at the solid cells, and at those that `select` marks.
    pub(super) fn stops(&self, select: impl Fn(Around) -> u64) -> Result<Stops, Error> {
        let mut all: [Vec<u64>; 4] = Default::default();
        for (stops, lane) in all.iter_mut().zip(&self.lanes) {
            *stops = memory::filled(lane.open.len(), u64::MAX)?;
            let (first, words) = lane.words_around();
            dispatch!(_simd => for (stops, around) in stops[first..].iter_mut().zip(words) {
                *stops = !around[1][1] | select(around);
            });
        }
        Ok(Stops(all))
    }
}

/// For each lane, the cells at which a scan ends.
pub(super) struct Stops([Vec<u64>; 4]);

impl Stops {
    /// Returns the steps along a `lane` from `cell` to the next stop.
    #[inline(always)]
    pub(super) fn scan(&self, lanes: &Lanes, lane: usize, cell: Cell) -> i32 {
        let first = lanes.bit(lane, cell) + 1;
        let mut word = first / 64;
        loop {
            let [low, high] = [self.0[lane][word], self.0[lane][word + 1]].map(u128::from);
            let ahead = ((high << 64 | low) >> (first % 64)) as u64;
            if ahead != 0 {
                return (64 * (word - first / 64)) as i32 + ahead.trailing_zeros() as i32 + 1;
            }
            word += 1;
        }
    }

    #[inline(always)]
    pub(super) fn contains(&self, lanes: &Lanes, cell: Cell) -> bool {
        has(&self.0[2], lanes.bit(2, cell))
    }

    /// Runs `work` with `cell` as one more stop.
    pub(super) fn with<T>(
        &mut self,
        lanes: &Lanes,
        cell: Cell,
        work: impl FnOnce(&Self) -> T,
    ) -> T {
        let bits = [0, 1, 2, 3].map(|lane| lanes.bit(lane, cell));
        let words = [0, 1, 2, 3].map(|lane| self.0[lane][bits[lane] / 64]);
        (0..4).for_each(|lane| self.0[lane][bits[lane] / 64] |= 1 << (bits[lane] % 64));
        let result = work(self);
        (0..4).for_each(|lane| self.0[lane][bits[lane] / 64] = words[lane]);
        result
    }
}

#[inline(always)]
fn has(words: &[u64], bit: usize) -> bool {
    words[bit / 64] >> (bit % 64) & 1 != 0
}
