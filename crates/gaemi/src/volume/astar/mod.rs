//! A* for any steps, raced from both ends.
//!
//! It is often far cheaper to search out of a pocket than into it, and there is no telling which
//! end lies in one. So the two directions take turns, and the first to finish has the answer.
//!
//! Keys are exact and come up in order, so the first arrival at a cell is the best. No distance is
//! stored: a cell keeps only the step that reached it.

mod marks;
mod plan;
mod queue;
mod search;

use plan::Plan;
use search::{Search, State};

use super::rules::Rules;
use super::{Region, Volume};
use crate::progress::Meter;
use crate::{Error, Outcome};

/// How many cells a side closes in its turn.
const TURN: usize = 1024;

pub(super) struct AStar<'a> {
    plan: Plan,
    sides: [Search<'a>; 2],
}

impl<'a> AStar<'a> {
    pub(super) fn new(volume: &'a Volume, rules: &Rules) -> Result<Self, Error> {
        let sides = [Search::new(volume)?, Search::new(volume)?];
        Ok(Self { plan: Plan::new(volume.shape, rules), sides })
    }

    /// Gives up with `None` once about `budget` cells are closed.
    pub(super) fn route(
        &mut self,
        ends: &[Region; 2],
        budget: usize,
        meter: &mut Meter,
    ) -> Result<Option<Outcome<Vec<[usize; 3]>>>, Error> {
        for turn in 0..budget.div_ceil(TURN) {
            let (side, search) = (turn % 2, &mut self.sides[turn % 2]);
            if turn < 2 {
                search.start(&self.plan, &ends[side], Some(&ends[1 - side]))?;
            }
            match search.run(&self.plan, TURN.min(budget), |_, _| true)? {
                State::Arrived(cell) => {
                    let mut points = search.trace(cell)?;
                    if side == 0 {
                        points.reverse();
                    }
                    return Ok(Some(Outcome::Found(points)));
                }
                State::Ended => return Ok(Some(Outcome::Unreachable)),
                State::Paused if meter.cancelled_after(TURN) => {
                    return Ok(Some(Outcome::stopped(search.length(&self.plan))));
                }
                State::Paused => {}
            }
        }
        Ok(None)
    }

    /// Gives `visit` each cell in reach with its distance, nearest first, while it returns `true`.
    pub(super) fn flood(
        &mut self,
        sources: &Region,
        meter: &mut Meter,
        mut visit: impl FnMut([usize; 3], f64) -> bool,
    ) -> Result<Outcome<()>, Error> {
        let (plan, search) = (&self.plan, &mut self.sides[0]);
        search.start(plan, sources, None)?;
        let mut visit = |cell, key: u128| visit(cell, key as f64 * plan.unit);
        while search.run(plan, TURN, &mut visit)? == State::Paused {
            if meter.cancelled_after(TURN) {
                return Ok(Outcome::stopped(search.length(plan)));
            }
        }
        Ok(Outcome::Found(()))
    }
}
