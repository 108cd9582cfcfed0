//! A distance field for steps of different lengths, worked out in the field's own memory.
//!
//! This is Dijkstra's algorithm with buckets as wide as the shortest step: no cell of a bucket can
//! improve another, so each is final when its bucket comes up, in any order.
//!
//! A cell is one word. With the top bit clear it is a final `f32`, infinite for a wall. With that
//! bit set it is a distance so far, as a whole number of small units beyond the first bucket, so
//! sums are exact and one unsigned comparison passes over walls and final cells alike:
//!
//! ```text
//!     1 | bucket: 4 to 6 bits | fraction of the shortest step: 27 to 25 bits
//! ```
//!
//! The only errors are each step's rounding to a unit, at most a quarter of an ulp in all, and the
//! final rounding to `f32`.

use std::mem::take;

use bytemuck::{cast, cast_slice_mut};

use super::rules::{CENTRE, Rules, STEPS, offset};
use super::{Field, Region, Volume};
use crate::kernel::{Bits, Block, Simd, dispatch, ones};
use crate::memory::{self, Zeroed};
use crate::progress::Meter;
use crate::{Error, Outcome, shape};

const PENDING: u32 = 1 << 31;
const UNSEEN: u32 = u32::MAX;
const WALL: u32 = f32::INFINITY.to_bits();

/// Whether the steps are alike enough for a word to hold their sums.
pub(super) fn fits(rules: &Rules) -> bool {
    rules.longest <= 48.0 * rules.shortest
}

pub(super) fn field(
    volume: &Volume,
    rules: &Rules,
    sources: &Region,
    limit: f32,
    meter: Meter,
) -> Result<Outcome<Field>, Error> {
    let layout = Layout::new(volume.shape);
    let mut distances = Zeroed::<f32>::new(layout.len)?;
    let cells = cast_slice_mut(&mut distances);
    dispatch!(_simd => layout.fill(volume, cells));
    let mut search = Search::new(rules, &layout, cells, limit);
    for index in sources.open_cells(volume).map(|cell| layout.index(cell)) {
        search.cells[index] = PENDING;
        memory::reserve(&mut search.buckets[0], 1)?;
        search.buckets[0].push(index);
    }
    if let Some(lower_bound) = dispatch!(simd => search.run(simd, meter)) {
        return Ok(Outcome::stopped(lower_bound));
    }
    dispatch!(_simd => layout.compact(cells));
    Ok(Outcome::Found(Field { shape: volume.shape, distances }))
}

/// C order with walls all around, so that no step needs a bounds test.
struct Layout {
    shape: [usize; 3],
    /// 0 for one of the first two axes if it is one cell long.
    strides: [usize; 3],
    len: usize,
}

impl Layout {
    fn new(shape: [usize; 3]) -> Self {
        let row = shape[2] + 1;
        let floor = row * (shape[1] + usize::from(shape[1] > 1));
        let strides = [floor * usize::from(shape[0] > 1), row * usize::from(shape[1] > 1), 1];
        // Rows are loaded four cells at a time.
        let len = floor * shape[0] + 2 * strides.iter().sum::<usize>() + 4;
        Self { shape, strides, len }
    }

    #[inline(always)]
    fn index(&self, cell: [usize; 3]) -> usize {
        (0..3).map(|axis| (cell[axis] + 1) * self.strides[axis]).sum()
    }

    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        let [floors, rows, _] = self.shape;
        (0..floors * rows).map(move |row| [row / rows, row % rows, 0])
    }

    #[inline(always)]
    fn fill(&self, volume: &Volume, cells: &mut [u32]) {
        let mut done = 0;
        for row in self.rows() {
            let start = self.index(row);
            cells[done..start].fill(WALL);
            done = start + self.shape[2];
            for (cells, word) in cells[start..done].chunks_mut(32).zip(volume.row(row[0], row[1])) {
                for (bit, cell) in cells.iter_mut().enumerate() {
                    *cell = if word >> bit & 1 != 0 { UNSEEN } else { WALL };
                }
            }
        }
        cells[done..].fill(WALL);
    }

    /// Drops the walls around, and makes every cell that is not final infinite.
    #[inline(always)]
    fn compact(&self, cells: &mut [u32]) {
        for row in self.rows() {
            let (from, to) = (self.index(row), shape::index_of(self.shape, row));
            cells.copy_within(from..from + self.shape[2], to);
            for cell in &mut cells[to..to + self.shape[2]] {
                *cell = WALL.min(*cell);
            }
        }
    }
}

struct Search<'a> {
    rules: Rules,
    cells: &'a mut [u32],
    strides: [usize; 3],
    /// What each step adds to an index, and to a distance.
    hops: [usize; STEPS],
    costs: [u32; STEPS],
    fraction_bits: u32,
    buckets: Vec<Vec<usize>>,
    /// How many buckets a step can skip, at most.
    span: usize,
    /// How many buckets came before the first of `buckets`.
    passed: u64,
    unit: f64,
    limit: f32,
}

impl<'a> Search<'a> {
    fn new(rules: &Rules, layout: &Layout, cells: &'a mut [u32], limit: f32) -> Self {
        let span = (rules.longest / rules.shortest) as usize + 2;
        let count = (span + 8).next_power_of_two();
        let fraction_bits = 31 - count.ilog2();
        let unit = rules.shortest / f64::from(1 << fraction_bits);
        let strides = layout.strides;
        let hop = |step| (0..3).map(|a| offset(step)[a] * strides[a] as isize).sum::<isize>();
        Self {
            rules: *rules,
            cells,
            strides,
            hops: std::array::from_fn(|step| hop(step) as usize),
            costs: rules.costs(unit).map(|cost| cost as u32),
            fraction_bits,
            // The last bucket is where `UNSEEN` would belong, and is never used.
            buckets: vec![Vec::new(); count - 1],
            span,
            passed: 0,
            unit,
            limit,
        }
    }

    /// Returns the distance reached, if the search was cancelled.
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, mut meter: Meter) -> Option<f64> {
        loop {
            let turn = self.buckets.len() - self.span;
            for bucket in 0..turn {
                let mut indices = take(&mut self.buckets[bucket]);
                self.settle(simd, &indices);
                if meter.cancelled_after(indices.len()) {
                    return Some((self.passed + bucket as u64) as f64 * self.rules.shortest);
                }
                // Its memory goes to the next bucket to come within a step.
                indices.clear();
                self.buckets[bucket + self.span] = indices;
            }
            if self.buckets.iter().all(Vec::is_empty) {
                return None;
            }
            self.rebase(turn);
        }
    }

    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, indices: &[usize]) {
        let (cells, [floor, row, _], shift) = (&mut *self.cells, self.strides, self.fraction_bits);
        let costs: [Block; 4] = cast(self.costs);
        let everywhere = |word: u32| simd.splat(u64::from(word) * 0x1_0000_0001);
        let base = (self.passed as f64) * self.rules.shortest;
        for &index in indices {
            let here = cells[index];
            let distance = (base + f64::from(here & !PENDING) * self.unit) as f32;
            if here < PENDING || distance > self.limit {
                continue;
            }
            let (mut better, mut open) = (0, 0);
            for (plane, costs) in costs[..3].iter().enumerate() {
                let first = index + plane * floor - floor - row - 1;
                let rows = &cells[first..first + 2 * row + 4];
                let four = |at: usize| *rows[at..].first_chunk::<4>().expect("within the rows");
                let around = simd.load(&cast([four(0), four(row), four(2 * row), [0; 4]]));
                better |=
                    around.above(everywhere(here).add_lanes(simd.load(costs))) << (16 * plane);
                open |= (around ^ everywhere(WALL)).above(everywhere(0)) << (16 * plane);
            }
            cells[index] = distance.to_bits();
            for step in ones(better & self.rules.steps(open | 1 << CENTRE)) {
                let (next, new) = (index.wrapping_add(self.hops[step]), here + self.costs[step]);
                if (std::mem::replace(&mut cells[next], new) ^ new) >> shift != 0 {
                    self.buckets[((new - PENDING) >> shift) as usize].push(next);
                }
            }
        }
    }

    /// Counts distances from bucket number `first` on, which makes room for more buckets.
    fn rebase(&mut self, first: usize) {
        let shift = self.fraction_bits;
        for (bucket, indices) in self.buckets.iter_mut().enumerate().skip(first) {
            // A cell that has moved to an earlier bucket is still listed here too.
            indices.retain(|&index| {
                let belongs = self.cells[index] >> shift == (PENDING >> shift) + bucket as u32;
                self.cells[index] -= u32::from(belongs) * ((first as u32) << shift);
                belongs
            });
        }
        self.buckets.rotate_left(first);
        self.passed += first as u64;
    }
}
