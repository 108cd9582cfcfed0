//! Floods a level in rounds: all that the keys at hand open, then again with the keys found.
//!
//! The level is cut into patches of 8 rows by 64 columns, one vector each. A patch is flooded to
//! the end in registers, and passes what spills over its edges to its neighbours. It remembers the
//! shut doors that the flood has met, so a new round resumes at those and never starts over.
//!
//! Every visit to a patch either reaches a new cell or follows one that did, and there are at most
//! 65 rounds, so the time is linear in the size of the level.

use std::collections::VecDeque;
use std::mem::replace;

use super::tile::code;
use super::{Level, Moves, Options, Start};
use crate::kernel::{Bits, Block, Simd, dispatch, low_bits, ones};
use crate::progress::Meter;
use crate::{Error, memory, shape};

/// The units of work in one look at a patch: one for each of its rows.
const PATCH_WORK: usize = 8;

#[derive(Clone, Copy, Default)]
struct Patch {
    /// The cells that are not walls.
    ground: Block,
    /// The doors that were shut in the round of the last visit.
    shut: Block,
    reached: Block,
    /// The cells next to a reached one: where the flood goes on if it can.
    met: Block,
}

#[derive(Clone, Copy, Default)]
struct Status {
    /// The index of the patch's first cell, and how many of its rows lie in the level.
    first: usize,
    rows: u8,
    /// The round of the last visit, from 1.
    round: u8,
    queued: bool,
    waiting: bool,
}

pub(super) struct Flood<'a> {
    level: &'a Level,
    /// The number of patches along each axis. The last column and row of patches reach past the
    /// level, so what spills off one edge lands on a wall at the other.
    counts: [usize; 3],
    patches: Vec<Patch>,
    status: Vec<Status>,
    queue: VecDeque<usize>,
    /// The patches where the flood stands at a shut door.
    waiting: Vec<usize>,
    /// The patches visited in this round.
    visited: Vec<usize>,
    round: u8,
    has_diagonals: bool,
}

impl<'a> Flood<'a> {
    pub(super) fn new(
        level: &'a Level,
        options: &Options,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let [floors, rows, columns] = level.shape;
        let counts = [floors, rows / 8 + 1, columns / 64 + 1];
        let mut flood = Self {
            level,
            counts,
            patches: Vec::new(),
            status: Vec::new(),
            queue: VecDeque::new(),
            waiting: Vec::new(),
            visited: Vec::new(),
            round: 0,
            has_diagonals: options.moves == Moves::Eight,
        };
        let count = counts.iter().product();
        memory::reserve(&mut flood.patches, count)?;
        memory::reserve(&mut flood.status, count)?;
        // A patch is in each of these lists at most once, so they never grow after this.
        flood.queue.try_reserve(count).map_err(|_| memory::refused::<usize>(count))?;
        memory::reserve(&mut flood.waiting, count)?;
        memory::reserve(&mut flood.visited, count)?;
        dispatch!(simd => flood.survey(simd, meter))?;
        match options.start {
            Start::Tile => flood.meet(level.start()?, 1, 1),
            Start::Outside => flood.meet_border(),
        }
        Ok(flood)
    }

    /// Floods on through the doors of the locks in `held`. Returns the other locks whose keys came
    /// into reach.
    pub(super) fn round(&mut self, held: u64, meter: &mut Meter) -> Result<u64, Error> {
        self.round += 1;
        self.visited.clear();
        while let Some(patch) = self.waiting.pop() {
            self.status[patch].waiting = false;
            self.enqueue(patch);
        }
        dispatch!(simd => {
            while let Some(patch) = self.queue.pop_front() {
                self.visit(simd, patch, held);
                meter.advance(PATCH_WORK)?;
            }
            self.new_keys(simd, held, meter)
        })
    }

    #[inline]
    pub(super) fn has_reached(&self, [floor, row, column]: [usize; 3]) -> bool {
        let patch = &self.patches[shape::index_of(self.counts, [floor, row / 8, column / 64])];
        patch.reached.0[row % 8] >> (column % 64) & 1 != 0
    }

    /// The number of reached cells that hold `code`.
    #[inline(always)]
    pub(super) fn count<S: Simd>(&self, simd: S, code: u8) -> usize {
        let mut count = 0;
        for (index, patch) in self.patches.iter().enumerate() {
            for (codes, reached) in self.rows(index).zip(patch.reached.0) {
                count += (simd.equal(codes, code) & reached).count_ones() as usize;
            }
        }
        count
    }

    /// The codes in each row of a patch. Those past the level's right edge are arbitrary.
    #[inline(always)]
    fn rows(&self, patch: usize) -> impl Iterator<Item = &'a [u8; 64]> + use<'a> {
        let (level, Status { first, rows, .. }) = (self.level, self.status[patch]);
        (0..usize::from(rows)).map(move |row| level.window(first + row * level.shape[2]))
    }

    #[inline(always)]
    fn survey<S: Simd>(&mut self, simd: S, meter: &mut Meter) -> Result<(), Error> {
        let [floors, rows, columns] = self.level.shape;
        for floor in 0..floors {
            for row in (0..rows + 1).step_by(8) {
                for column in (0..columns + 1).step_by(64) {
                    let first = shape::index_of(self.level.shape, [floor, row, column]);
                    let rows = (rows - row).min(8) as u8;
                    self.status.push(Status { first, rows, ..Status::default() });
                    let mut patch = Patch::default();
                    for (codes, ground) in self.rows(self.patches.len()).zip(&mut patch.ground.0) {
                        *ground = !simd.equal(codes, code::WALL) & low_bits(columns - column);
                    }
                    self.patches.push(patch);
                    meter.advance(PATCH_WORK)?;
                }
            }
        }
        Ok(())
    }

    /// Lets the flood enter at `rows` rows from `cell` down, within one patch: at that column and
    /// those to its right that `bits` marks.
    #[inline]
    fn meet(&mut self, [floor, row, column]: [usize; 3], rows: usize, bits: u64) {
        let patch = shape::index_of(self.counts, [floor, row / 8, column / 64]);
        for lane in &mut self.patches[patch].met.0[row % 8..][..rows] {
            *lane |= bits << (column % 64);
        }
        self.enqueue(patch);
    }

    fn meet_border(&mut self) {
        let [_, rows, columns] = self.level.shape;
        for column in (0..columns).step_by(64) {
            self.meet([0, 0, column], 1, u64::MAX);
            self.meet([0, rows - 1, column], 1, u64::MAX);
        }
        for row in (0..rows).step_by(8) {
            self.meet([0, row, 0], 8, 1);
            self.meet([0, row, columns - 1], 8, 1);
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, patch: usize) {
        if !replace(&mut self.status[patch].queued, true) {
            self.queue.push_back(patch);
        }
    }

    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, index: usize, held: u64) {
        self.status[index].queued = false;
        if self.status[index].round != self.round {
            self.status[index].round = self.round;
            self.visited.push(index);
            for (codes, shut) in self.rows(index).zip(&mut self.patches[index].shut.0) {
                *shut = simd.among(codes, u128::from(!held) << code::DOOR);
            }
        }
        let patch = &mut self.patches[index];
        let (ground, shut) = (simd.load(&patch.ground), simd.load(&patch.shut));
        let free = ground.without(shut | simd.load(&patch.reached));
        let (gained, around) = fill(simd, simd.load(&patch.met) & free, free, self.has_diagonals);
        let met = simd.load(&patch.met) | around;
        patch.met = met.block();
        patch.reached = (simd.load(&patch.reached) | gained).block();
        if (met & shut & ground).any() && !replace(&mut self.status[index].waiting, true) {
            self.waiting.push(index);
        }

        let (none, row) = (simd.splat(0), self.counts[2]);
        self.spill(simd, index + 1, gained >> 63);
        self.spill(simd, index.wrapping_sub(1), gained << 63);
        self.spill(simd, index + row, none.lanes_up(gained));
        self.spill(simd, index.wrapping_sub(row), none.lanes_down(gained));
        if self.has_diagonals {
            let (wide, left, right) = (gained << 1 | gained >> 1, gained << 63, gained >> 63);
            for (index, cells) in [(index, wide), (index.wrapping_sub(1), left), (index + 1, right)]
            {
                self.spill(simd, index, cells.lanes_up(none) | cells.lanes_down(none));
                self.spill(simd, index.wrapping_add(row), none.lanes_up(cells));
                self.spill(simd, index.wrapping_sub(row), none.lanes_down(cells));
            }
        }
        if self.counts[0] > 1 {
            self.climb(simd, index, gained.block());
        }
    }

    /// Lets the flood enter a patch at `cells`.
    #[inline(always)]
    fn spill<S: Simd>(&mut self, simd: S, index: usize, cells: S::Bits) {
        let Some(patch) = self.patches.get_mut(index) else { return };
        let met = simd.load(&patch.met);
        patch.met = (met | cells).block();
        if (cells & simd.load(&patch.ground)).without(met).any() {
            self.enqueue(index);
        }
    }

    /// Spills from the stairs among `gained` to stairs above and below.
    #[inline(always)]
    fn climb<S: Simd>(&mut self, simd: S, index: usize, gained: Block) {
        let floor = self.counts[1] * self.counts[2];
        for other in [index + floor, index.wrapping_sub(floor)] {
            if other < self.patches.len() {
                let mut stairs = Block::EMPTY;
                for (row, (here, there)) in self.rows(index).zip(self.rows(other)).enumerate() {
                    stairs.0[row] = gained.0[row]
                        & simd.equal(here, code::STAIRS)
                        & simd.equal(there, code::STAIRS);
                }
                self.spill(simd, other, simd.load(&stairs));
            }
        }
    }

    #[inline(always)]
    fn new_keys<S: Simd>(&self, simd: S, held: u64, meter: &mut Meter) -> Result<u64, Error> {
        let mut missing = !held;
        for &index in &self.visited {
            meter.advance(PATCH_WORK)?;
            let (mut found, wanted) = (Block::EMPTY, u128::from(missing) << code::KEY);
            for (codes, found) in self.rows(index).zip(&mut found.0) {
                *found = simd.among(codes, wanted);
            }
            let found = found & self.patches[index].reached;
            if found.any() {
                for (codes, found) in self.rows(index).zip(found.0) {
                    ones(found).for_each(|column| missing &= !(1 << (codes[column] % 64)));
                }
            }
        }
        Ok(!missing & !held)
    }
}

/// The cells of `free` that are joined to `seeds`, and those with all their neighbours.
#[inline(always)]
fn fill<S: Simd>(
    simd: S,
    seeds: S::Bits,
    free: S::Bits,
    has_diagonals: bool,
) -> (S::Bits, S::Bits) {
    let none = simd.splat(0);
    let mut cells = seeds;
    loop {
        // Adding a cell to its run of free cells carries to the run's right end. To the left there
        // is no such trick, so that direction takes two steps at a time.
        cells = cells | free.without(free.add_lanes(cells));
        cells = cells | cells >> 1 & free;
        let wide = cells | cells << 1 | cells >> 1;
        let tall = if has_diagonals { wide } else { cells };
        let around = wide | tall.lanes_up(none) | tall.lanes_down(none);
        let next = around & free;
        if !(next ^ cells).any() {
            return (cells, around);
        }
        cells = next;
    }
}
