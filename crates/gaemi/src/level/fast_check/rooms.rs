//! Cuts a level into rooms and doors: the nodes that `check` plays on.
//!
//! A room is ground that is joined without a door, and each door cell is a node of its own. Rows are
//! read as words of 64 cells. A run of room cells within a word gets a number, runs that touch are
//! merged, and a cell's run is found by counting the runs that begin before it.
//!
//! ```text
//! ..#.A..      00 123
//! #...#.#  ->   444 5     rooms {0, 4, 1} and {3, 5}; door 2
//! ```

use crate::kernel::{Simd, dispatch, low_bits, ones};
use crate::level::metered;
use crate::level::tile::code;
use crate::level::{Level, Moves, Options, Start};
use crate::progress::Meter;
use crate::sets::Sets;
use crate::{Error, memory};

/// The node that walls belong to. It is joined to nothing.
pub(super) const WALLS: u32 = 0;
/// The room around the first floor. It is joined to nothing unless play starts there.
pub(super) const OUTSIDE: u32 = 1;

/// The units of work in one pass over a word, which holds up to 64 runs or things.
const WORD_WORK: usize = 16;

#[derive(Clone, Copy, Default)]
struct Word {
    ground: u64,
    /// The cells at which a run begins.
    starts: u64,
    /// The number of the last run before this word.
    before: u32,
}

impl Word {
    /// The run of a cell that is not a wall.
    #[inline(always)]
    fn run(&self, bit: usize) -> u32 {
        self.before + (self.starts << (63 - bit)).count_ones()
    }

    /// Merges the run of each of `cells` with that of the cell `shift` further on in `other`.
    #[inline(always)]
    fn join(&self, cells: u64, other: &Self, shift: isize, runs: &mut Sets) {
        for bit in ones(cells) {
            runs.merge(self.run(bit), other.run(bit.wrapping_add_signed(shift)));
        }
    }
}

pub(super) struct Rooms {
    shape: [usize; 3],
    /// Words a row. Each row ends with a wall, and each floor has a row of wall above and below it.
    stride: usize,
    words: Vec<Word>,
    node_of_run: Vec<u32>,
    pub(super) count: usize,
}

/// A key, a door, a treasure or an exit.
#[derive(Clone, Copy)]
pub(super) struct Thing {
    /// The index of its cell.
    pub(super) index: u32,
    pub(super) node: u32,
}

impl Rooms {
    pub(super) fn new(level: &Level, options: &Options, meter: &mut Meter) -> Result<Self, Error> {
        let (shape @ [floors, rows, columns], count) = (level.shape, 0);
        let stride = columns / 64 + 1;
        let words =
            metered::filled((floors * (rows + 1) + 1) * stride + 2, Word::default(), meter)?;
        let mut rooms = Self { shape, stride, words, node_of_run: Vec::new(), count };
        let mut runs = dispatch!(simd => rooms.merge_runs(simd, level, options.moves, meter))?;
        if options.start == Start::Outside {
            for (row, column) in border(rows, columns) {
                meter.advance(1)?;
                let is_door = level.codes[row * columns + column] < code::KEY;
                if let Some(run) = rooms.run_at(rooms.spot([0, row, column])).filter(|_| !is_door) {
                    runs.merge(OUTSIDE, run);
                }
            }
        }
        (rooms.node_of_run, rooms.count) = runs.into_numbers();
        Ok(rooms)
    }

    /// A cell's place among the bits of the words.
    #[inline(always)]
    pub(super) fn spot(&self, [floor, row, column]: [usize; 3]) -> usize {
        ((floor * (self.shape[1] + 1) + row + 1) * self.stride + 1) * 64 + column
    }

    /// The offsets from a spot to those around it: four sides, then four corners.
    pub(super) fn around(&self) -> [isize; 8] {
        let row = 64 * self.stride as isize;
        [-row, -1, 1, row, -row - 1, -row + 1, row - 1, row + 1]
    }

    #[inline(always)]
    fn run_at(&self, spot: usize) -> Option<u32> {
        let word = &self.words[spot / 64];
        (word.ground >> (spot % 64) & 1 != 0).then(|| word.run(spot % 64))
    }

    #[inline(always)]
    pub(super) fn node_at(&self, spot: usize) -> u32 {
        let word = &self.words[spot / 64];
        // Without a branch: walls are too common to predict.
        let is_ground = (word.ground >> (spot % 64) & 1) as u32;
        self.node_of_run[(word.run(spot % 64) * is_ground) as usize]
    }

    /// Calls `found` with each cell that `select` marks among 64 codes, and its spot, row by row.
    #[inline(always)]
    pub(super) fn each(
        &self,
        level: &Level,
        meter: &mut Meter,
        select: impl Fn(&[u8; 64]) -> u64,
        mut found: impl FnMut(Thing, usize),
    ) -> Result<(), Error> {
        let [floors, rows, columns] = self.shape;
        for line in 0..floors * rows {
            let first = self.spot([line / rows, line % rows, 0]);
            for column in (0..columns).step_by(64) {
                let (word, index) = (&self.words[(first + column) / 64], line * columns + column);
                for bit in ones(select(level.window(index)) & word.ground) {
                    let node = self.node_of_run[word.run(bit) as usize];
                    found(Thing { index: (index + bit) as u32, node }, first + column + bit);
                }
                meter.advance(WORD_WORK)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn merge_runs<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        moves: Moves,
        meter: &mut Meter,
    ) -> Result<Sets, Error> {
        let ([floors, rows, columns], stride) = (self.shape, self.stride);
        let mut runs = Sets::new(2)?;
        // The room cells of this row and the one above, between two empty words.
        let mut open = memory::filled(stride + 2, 0_u64)?;
        let mut above = memory::filled(stride + 2, 0_u64)?;
        for line in 0..floors * rows {
            let first = self.spot([line / rows, line % rows, 0]) / 64;
            std::mem::swap(&mut open, &mut above);
            if line % rows == 0 {
                above.fill(0);
            }
            for nth in 0..columns.div_ceil(64) {
                meter.advance(WORD_WORK)?;
                let (at, index) = (first + nth, line * columns + 64 * nth);
                let codes = level.window(index);
                let ground = !simd.equal(codes, code::WALL) & low_bits(columns - 64 * nth);
                let doors = simd.among(codes, u128::from(u64::MAX) << code::DOOR) & ground;
                let cells = ground & !doors;
                let starts = cells & !(cells << 1) | doors;
                let word = Word { ground, starts, before: runs.len() as u32 - 1 };
                (self.words[at], open[nth + 1]) = (word, cells);
                runs.add(starts.count_ones() as usize)?;

                // Of the stretches where a run touches the row above, the first needs no search.
                let (up, touches) = (self.words[at - stride], cells & above[nth + 1]);
                let untouched = cells & !touches;
                let firsts = untouched.wrapping_add(starts & cells) & touches;
                for bit in ones(firsts) {
                    runs.adopt(up.run(bit), word.run(bit));
                }
                let words = &self.words;
                word.join(touches & !(touches << 1) & !firsts, &up, 0, &mut runs);
                word.join(cells & open[nth] >> 63, &words[at - 1], 63, &mut runs);
                if moves == Moves::Eight {
                    let corners = cells & !touches;
                    let [left, right] = [at - stride - 1, at - stride + 1].map(|at| &words[at]);
                    word.join(corners & above[nth + 1] << 1, &up, -1, &mut runs);
                    word.join(corners & above[nth + 1] >> 1, &up, 1, &mut runs);
                    word.join(corners & above[nth] >> 63, left, 63, &mut runs);
                    word.join(corners & above[nth + 2] << 63, right, -63, &mut runs);
                }
                if line >= rows {
                    let below = simd.equal(level.window(index - rows * columns), code::STAIRS);
                    let stairs = simd.equal(codes, code::STAIRS) & below & cells;
                    word.join(stairs, &words[at - (rows + 1) * stride], 0, &mut runs);
                }
            }
        }
        Ok(runs)
    }
}

/// The rows and columns around the edge of a floor. Some come twice.
pub(super) fn border(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    let across = (0..columns).flat_map(move |column| [(0, column), (rows - 1, column)]);
    across.chain((0..rows).flat_map(move |row| [(row, 0), (row, columns - 1)]))
}
