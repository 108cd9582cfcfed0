//! Cuts a level into rooms and doors: connected-component labelling by runs, with union-find.
//!
//! A room is cells that are joined without a door, and each door cell is a node of its own. Rows are
//! read as words of 64 cells. A *run* is a stretch of room cells within a word, or one door. Runs are
//! numbered as they come, and those that touch are merged. No label is stored for a cell: its run is
//! found by counting the runs that begin at or before it.
//!
//! ```text
//! ..#.A..      00 123
//! #...#.#  ->   444 5     rooms {0, 4, 1} and {3, 5}; door 2
//! ```

use crate::kernel::{Simd, dispatch, low_bits, ones};
use crate::level::metered;
use crate::level::rulebook::border;
use crate::level::tile::code;
use crate::level::{Level, Moves, Options, Start};
use crate::progress::Meter;
use crate::sets::Sets;
use crate::{Error, memory, shape};

/// The node that walls belong to. It is joined to nothing.
pub(super) const WALLS: u32 = 0;
/// The room around the first floor. It is joined to nothing unless play starts there.
pub(super) const OUTSIDE: u32 = 1;

/// The units of work in one pass over a word, which holds up to 64 runs or things.
const WORD_WORK: usize = 16;

/// 64 cells of a row, with the leftmost in bit 0.
#[derive(Clone, Copy, Default)]
struct Word {
    /// The cells that are not walls.
    passable: u64,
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

    /// Merges this word's new runs with those of the word `up` above it. `cells` are its room cells,
    /// and `touches` those of them with a room cell above. One merge serves each stretch of these.
    #[inline(always)]
    fn join_above(&self, cells: u64, touches: u64, up: &Self, runs: &mut Sets) {
        // A one that is added at a run's start carries along it to the first cell that touches.
        let untouched = cells & !touches;
        let firsts = untouched.wrapping_add(self.starts & cells) & touches;
        // There the run is still alone in its set, so the merge needs no search.
        for bit in ones(firsts) {
            runs.adopt(up.run(bit), self.run(bit));
        }
        let stretch_starts = touches & !(touches << 1);
        self.join(stretch_starts & !firsts, up, 0, runs);
    }
}

/// The node of every cell. A *spot* is the number of a cell's bit among the words.
pub(super) struct Runs {
    shape: [usize; 3],
    /// Words a row. Each row ends with a wall, and each floor has a row of wall above and below it.
    stride: usize,
    words: Vec<Word>,
    node_of_run: Vec<u32>,
    /// The number of nodes.
    pub(super) count: usize,
}

impl Runs {
    pub(super) fn new(level: &Level, options: &Options, meter: &mut Meter) -> Result<Self, Error> {
        let shape = level.shape;
        let [floors, rows, columns] = shape;
        let stride = columns / 64 + 1;
        // One more word at each end gives the corner cells their diagonal neighbours.
        let word_count = (floors * (rows + 1) + 1) * stride + 2;
        let words = metered::filled(word_count, Word::default(), meter)?;
        let mut labels = Self { shape, stride, words, node_of_run: Vec::new(), count: 0 };
        let mut runs = dispatch!(simd => labels.merge_runs(simd, level, options.moves, meter))?;
        if options.start == Start::Outside {
            for (row, column) in border(rows, columns) {
                meter.advance(1)?;
                let is_door = level.codes[row * columns + column] < code::KEY;
                if !is_door && let Some(run) = labels.run_at(labels.spot([0, row, column])) {
                    runs.merge(OUTSIDE, run);
                }
            }
        }
        (labels.node_of_run, labels.count) = runs.into_numbers();
        Ok(labels)
    }

    /// Returns the node of the cell with this number, or `None` in a wall.
    pub(super) fn node_of_cell(&self, cell: u32) -> Option<u32> {
        let spot = self.spot(shape::cell_at(self.shape, cell as usize));
        Some(self.node_at(spot)).filter(|&node| node != WALLS)
    }

    #[inline(always)]
    fn spot(&self, [floor, row, column]: [usize; 3]) -> usize {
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
        (word.passable >> (spot % 64) & 1 != 0).then(|| word.run(spot % 64))
    }

    #[inline(always)]
    pub(super) fn node_at(&self, spot: usize) -> u32 {
        let word = &self.words[spot / 64];
        // Without a branch: walls are too common to predict.
        let is_passable = (word.passable >> (spot % 64) & 1) as u32;
        self.node_of_run[(word.run(spot % 64) * is_passable) as usize]
    }

    /// Calls `found` with the node and the spot of each cell that `select` marks among 64 codes.
    #[inline(always)]
    pub(super) fn for_each_cell(
        &self,
        level: &Level,
        meter: &mut Meter,
        select: impl Fn(&[u8; 64]) -> u64,
        mut found: impl FnMut(u32, usize),
    ) -> Result<(), Error> {
        let [floors, rows, columns] = self.shape;
        for line in 0..floors * rows {
            let first = self.spot([line / rows, line % rows, 0]);
            for column in (0..columns).step_by(64) {
                let word = &self.words[(first + column) / 64];
                let index = line * columns + column;
                for bit in ones(select(level.window(index)) & word.passable) {
                    found(self.node_of_run[word.run(bit) as usize], first + column + bit);
                }
                meter.advance(WORD_WORK)?;
            }
        }
        Ok(())
    }

    /// Fills in the words, and merges each run with the earlier ones that it touches.
    #[inline(always)]
    fn merge_runs<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        moves: Moves,
        meter: &mut Meter,
    ) -> Result<Sets, Error> {
        let [floors, rows, columns] = self.shape;
        let stride = self.stride;
        // The first two are `WALLS` and `OUTSIDE`.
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
                let at = first + nth;
                let index = line * columns + 64 * nth;
                let codes = level.window(index);
                let passable = !simd.equal(codes, code::WALL) & low_bits(columns - 64 * nth);
                let doors = simd.among(codes, code::ALL_DOORS) & passable;
                let cells = passable & !doors;
                let starts = (cells & !(cells << 1)) | doors;
                let word = Word { passable, starts, before: runs.len() as u32 - 1 };
                self.words[at] = word;
                open[nth + 1] = cells;
                runs.add(starts.count_ones() as usize)?;

                let words = &self.words;
                let up = words[at - stride];
                let touches = cells & above[nth + 1];
                word.join_above(cells, touches, &up, &mut runs);
                // A run that goes on from the word to the left.
                word.join(cells & (open[nth] >> 63), &words[at - 1], 63, &mut runs);
                if moves == Moves::Eight {
                    // A cell below a room cell is joined to its upper corners through that one.
                    let corners = cells & !touches;
                    let up_left = &words[at - stride - 1];
                    let up_right = &words[at - stride + 1];
                    word.join(corners & (above[nth + 1] << 1), &up, -1, &mut runs);
                    word.join(corners & (above[nth + 1] >> 1), &up, 1, &mut runs);
                    word.join(corners & (above[nth] >> 63), up_left, 63, &mut runs);
                    word.join(corners & (above[nth + 2] << 63), up_right, -63, &mut runs);
                }
                if line >= rows {
                    // Stairs join stairs on the floor before.
                    let below = simd.equal(level.window(index - rows * columns), code::STAIRS);
                    let stairs = simd.equal(codes, code::STAIRS) & below & cells;
                    word.join(stairs, &words[at - (rows + 1) * stride], 0, &mut runs);
                }
            }
        }
        Ok(runs)
    }
}
