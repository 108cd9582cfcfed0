//! Breadth-first search over positions. The caller decides which can be passed.
//!
//! A walk takes one run for each thing that it fetches, so the buffers are kept, and a run costs only
//! the positions that it touches.

use crate::level::metered::BATCH;
use crate::level::rulebook::{Position, Steps};
use crate::progress::Meter;
use crate::{Error, memory};

/// The labels that can be cleared in one unit of work.
const CLEARED_PER_UNIT: usize = 8;

pub(super) struct BreadthFirst {
    /// For each position that the last run saw, one more than the position before it. Else 0.
    labels: memory::Zeroed<u32>,
    /// Those that it went on from, in order. It has room for all.
    queue: Vec<Position>,
    /// The others.
    ends: Vec<Position>,
}

/// What a search does about a step.
#[derive(PartialEq)]
pub(super) enum Action {
    /// Takes it, and goes on.
    Expand,
    /// Takes it, but goes no further that way.
    Block,
    /// Takes it, and ends the run.
    Stop,
    /// Does not take it. Another step may still lead there.
    Skip,
}

impl BreadthFirst {
    pub(super) fn new(steps: &Steps) -> Result<Self, Error> {
        let queue = memory::with_capacity(steps.len())?;
        Ok(Self { labels: memory::Zeroed::new(steps.len())?, queue, ends: Vec::new() })
    }

    /// Calls `visit` with the two ends of each step to a new position, and the distance of that. The
    /// nearest come first. Returns the number of positions that it went on from.
    #[inline]
    pub(super) fn run(
        &mut self,
        steps: &Steps,
        start: Position,
        meter: &mut Meter,
        mut visit: impl FnMut(Position, Position, u32) -> Action,
    ) -> Result<usize, Error> {
        let Self { labels, queue, ends } = self;
        let labels = &mut **labels;
        for batch in queue.chunks(BATCH).chain(ends.chunks(BATCH)) {
            // The last run has been counted as progress, so clearing up after it is not.
            meter.advance_uneven(0, batch.len() / CLEARED_PER_UNIT)?;
            batch.iter().for_each(|&position| labels[position as usize] = 0);
        }
        ends.clear();
        queue.clear();
        queue.push(start);
        labels[start as usize] = start + 1;
        let mut done = 0;
        // The positions of the queue before `frontier_end` are less than `distance` from the start.
        let mut frontier_end = 0;
        let mut distance = 0;
        'search: while let Some(&from) = queue.get(done) {
            if done == frontier_end {
                distance += 1;
                frontier_end = queue.len();
            }
            done += 1;
            if done % BATCH == 0 {
                meter.advance(BATCH)?;
            }
            // Leaving out the way back makes a corridor's one branch easy to predict.
            for to in steps.after(from).except(labels[from as usize] - 1) {
                if labels[to as usize] != 0 {
                    continue;
                }
                let action = visit(from, to, distance);
                match action {
                    Action::Expand => queue.push(to),
                    Action::Block | Action::Stop => memory::push(ends, to)?,
                    Action::Skip => continue,
                }
                labels[to as usize] = from + 1;
                if action == Action::Stop {
                    break 'search;
                }
            }
        }
        meter.advance(done % BATCH)?;
        Ok(done)
    }

    /// The positions on the way back from one that the last run saw, without the start.
    pub(super) fn way_back(&self, end: Position) -> impl Iterator<Item = Position> {
        let way =
            std::iter::successors(Some(end), |&position| Some(self.labels[position as usize] - 1));
        way.take_while(|&position| position != self.queue[0])
    }
}
