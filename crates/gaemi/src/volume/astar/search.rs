//! A* in one direction, which can be paused.

use std::array::from_fn;

use super::marks::Marks;
use super::plan::Plan;
use super::queue::Queue;
use crate::kernel::{dispatch, ones};
use crate::volume::rules::{CENTRE, offset};
use crate::volume::{Region, Volume};
use crate::{Error, memory};

/// The mark of a goal that is not reached yet.
const GOAL: u8 = 1;
/// Plus the step that reached the cell.
const CLOSED: u8 = 64;

#[derive(PartialEq)]
pub(super) enum State {
    Paused,
    Arrived([usize; 3]),
    /// No cell is left, or the visitor has had enough.
    Ended,
}

pub(super) struct Search<'a> {
    volume: &'a Volume,
    marks: Marks<'a>,
    queue: Queue,
    /// The first and the last cell of a box around the goals.
    target: [[usize; 3]; 2],
}

impl<'a> Search<'a> {
    pub(super) fn new(volume: &'a Volume) -> Result<Self, Error> {
        Ok(Self { volume, marks: Marks::new(volume)?, queue: Queue::new(), target: [[0; 3]; 2] })
    }

    /// With no goals, the search spreads evenly, and its keys are distances.
    pub(super) fn start(
        &mut self,
        plan: &Plan,
        sources: &Region,
        goals: Option<&Region>,
    ) -> Result<(), Error> {
        self.marks.clear();
        self.target = [[0; 3], self.volume.shape];
        if let Some(goals) = goals {
            let [mut first, mut last] = [self.volume.shape, [0; 3]];
            for cell in goals.open_cells(self.volume) {
                first = from_fn(|axis| first[axis].min(cell[axis]));
                last = from_fn(|axis| last[axis].max(cell[axis]));
                let slot = self.marks.slot(cell)?;
                *self.marks.mark(slot) = GOAL;
            }
            self.target = [first, last];
        }
        let mut items = Vec::new();
        for cell in sources.open_cells(self.volume) {
            memory::reserve(&mut items, 1)?;
            items.push((plan.bound(self.gaps(cell)), plan.item(cell)));
        }
        self.queue.start(items);
        Ok(())
    }

    /// Closes up to `count` cells, and gives `visit` each with its key.
    pub(super) fn run(
        &mut self,
        plan: &Plan,
        mut count: usize,
        mut visit: impl FnMut([usize; 3], u128) -> bool,
    ) -> Result<State, Error> {
        dispatch!(_simd => loop {
            let Some(item) = self.queue.pop() else { break Ok(State::Ended) };
            let (cell, step, bare) = plan.unpack(item);
            let slot = self.marks.slot(cell)?;
            let mark = self.marks.mark(slot);
            if *mark >= CLOSED {
                continue;
            } else if std::mem::replace(mark, CLOSED + step as u8) == GOAL {
                break Ok(State::Arrived(cell));
            } else if !visit(cell, self.queue.key) {
                break Ok(State::Ended);
            }
            let (open, inside) = (self.marks.open_around(slot), plan.rules.inside);
            if open & inside == inside {
                self.expand(plan, cell, bare, plan.onward[step]);
            } else {
                let mut steps = plan.rules.steps(open);
                for step in ones(steps) {
                    steps ^= u64::from(self.marks.get(moved(cell, step)) >= CLOSED) << step;
                }
                self.expand(plan, cell, bare, steps);
            }
            count -= 1;
            if count == 0 {
                break Ok(State::Paused);
            }
        })
    }

    #[inline(always)]
    fn expand(&mut self, plan: &Plan, cell: [usize; 3], bare: u64, steps: u64) {
        let bound = plan.bound(self.gaps(cell)) as u64;
        // Of the steps that lose nothing, the one that ends nearest is tried first. That keeps a
        // dive away from the sides of the box between the ends, where it would have fewer choices.
        let mut best = (u64::MAX, 0);
        for step in ones(steps) {
            let (gaps, mut item) =
                (self.gaps(moved(cell, step)), bare.wrapping_add(plan.hops[step]));
            let loss = plan.costs[step].wrapping_add(plan.bound(gaps) as u64).wrapping_sub(bound);
            // With very uneven spacing, rounded costs can make a loss slightly negative.
            let loss = loss.cast_signed().max(0).cast_unsigned();
            if loss == 0 {
                let other = (gaps.iter().map(|&gap| (gap as u64).pow(2)).sum(), item);
                let worse = best.max(other);
                best = best.min(other);
                if worse.0 == u64::MAX {
                    continue;
                }
                item = worse.1;
            }
            self.queue.push(loss, item);
        }
        if best.0 != u64::MAX {
            self.queue.push(0, best.1);
        }
    }

    /// How far `cell` is from the box around the goals, along each axis.
    #[inline(always)]
    fn gaps(&self, cell: [usize; 3]) -> [usize; 3] {
        let [first, last] = self.target;
        from_fn(|a| first[a].saturating_sub(cell[a]) | cell[a].saturating_sub(last[a]))
    }

    /// No route is shorter than this.
    pub(super) fn length(&self, plan: &Plan) -> f64 {
        self.queue.key as f64 * plan.unit
    }

    /// The cells from a closed one back to its source.
    pub(super) fn trace(&self, mut cell: [usize; 3]) -> Result<Vec<[usize; 3]>, Error> {
        let mut points = Vec::new();
        loop {
            memory::reserve(&mut points, 1)?;
            points.push(cell);
            match usize::from(self.marks.get(cell) - CLOSED) {
                CENTRE => return Ok(points),
                step => cell = moved(cell, 2 * CENTRE - step),
            }
        }
    }
}

#[inline(always)]
fn moved(cell: [usize; 3], step: usize) -> [usize; 3] {
    let by = offset(step);
    from_fn(|axis| cell[axis].wrapping_add_signed(by[axis]))
}
