//! Routes between two cells of a 2D mask, with 8 moves and square cells, as on a game's map.
//!
//! Among equally short routes, one always takes its diagonal steps as early as it can. Such a route
//! turns only beside the corner of a solid cell, and both searches go from corner to corner.
//!
//! | File | Holds |
//! |---|---|
//! | [`cost`] | lengths as whole numbers |
//! | [`lanes`] | the cells as rows of bits in four directions, and scans along those |
//! | [`jump`] | jump point search, which needs no preparation |
//! | [`subgoals`] | the graph of the corners |
//! | [`contraction`], [`hierarchy`] | a contraction hierarchy over that graph, and its search |
//!
//! The hierarchy is built once the lengths that were asked for have taken about as long as building it
//! would. It gives only lengths. So a route never depends on which were asked for before.

mod contraction;
mod cost;
mod hierarchy;
mod jump;
mod lanes;
mod subgoals;

use self::cost::Cost;
use self::hierarchy::Hierarchy;
use self::jump::JumpSearch;
use self::lanes::{Cell, Lanes};
use self::subgoals::Subgoals;
use super::query::{Phase, Query};
use super::route::Route;
use crate::Error;

/// Cells are numbered in 32 bits, and a [`Cost`] holds fewer than 2^30 diagonal steps.
const MAX_CELLS: usize = 1 << 30;
/// A lane is a whole number of words wide, so a narrower volume would mostly be padding.
const MIN_SIDE: usize = 8;
/// The queue has some 30 buckets for each cell of the longest jump.
const MAX_SIDE: usize = 1 << 17;
/// Building the hierarchy takes about as long for each subgoal as so many units of a search's work.
const WORK_PER_SUBGOAL: usize = 512;
/// An attempt is given up after so many times the work of all lengths so far, in its own smaller units.
/// The next comes when that work has grown as much.
const PATIENCE: usize = 8;
/// The hierarchy takes some hundreds of bytes for each subgoal.
const MAX_SUBGOALS: usize = 1 << 21;

/// Returns true if these searches can take the volume and the rules of `query`.
pub(super) fn applies_to(query: &Query) -> bool {
    let Query { volume, rules, .. } = *query;
    let [floors, rows, columns] = volume.shape;
    floors == 1
        && rows.min(columns) >= MIN_SIDE
        && rows.max(columns) <= MAX_SIDE
        && rows * columns <= MAX_CELLS
        && rules.step.is_none()
        && rules.has_diagonals()
        && rules.spacing[1] == rules.spacing[2]
}

pub(super) struct Octile {
    lanes: Lanes,
    /// There is none if no diagonal step can be taken anywhere, as in a maze of narrow passages.
    jumps: Option<JumpSearch>,
    prepared: Option<(Subgoals, Hierarchy)>,
    /// The work that lengths have taken so far, and how much leads to the next attempt to prepare.
    spent: usize,
    next_attempt: usize,
}

impl Octile {
    pub(super) fn new(query: &Query) -> Result<Box<Self>, Error> {
        let lanes = Lanes::new(query)?;
        let jumps = lanes.has_diagonal_steps().then(|| JumpSearch::new(&lanes)).transpose()?;
        // Even counting the subgoals takes a pass over the volume.
        let next_attempt = lanes.word_count();
        Ok(Box::new(Self { lanes, jumps, prepared: None, spent: 0, next_attempt }))
    }

    /// Whether [`route`](Self::route) can answer. If not, all steps are straight, and counting them is
    /// faster.
    pub(super) fn can_answer(&self, needs_points: bool) -> bool {
        self.jumps.is_some() || (!needs_points && self.prepared.is_some())
    }

    /// Returns a shortest route, if there is one. It has points only if it `needs_points`.
    pub(super) fn route(
        &mut self,
        query: &mut Query,
        ends: [[usize; 3]; 2],
        needs_points: bool,
    ) -> Result<Option<Route>, Error> {
        let ends: [Cell; 2] = ends.map(|[_, row, column]| [row as i32, column as i32]);
        let mut points = Vec::new();
        let cost = match (&mut self.prepared, &mut self.jumps) {
            (Some((subgoals, hierarchy)), _) if !needs_points => subgoals.cost(
                &self.lanes,
                hierarchy,
                ends,
                &mut query.cell_meter(Phase::Searching),
            )?,
            (_, Some(jumps)) => {
                let (cost, work) = jumps.search(&self.lanes, query, ends)?;
                if !needs_points {
                    self.count_work(query, work)?;
                } else if cost.is_some() {
                    points = jumps.points(&mut query.cell_meter(Phase::Tracing))?;
                }
                cost
            }
            (_, None) => unreachable!("the caller asks if this can answer"),
        };
        let length = cost.map(|cost: Cost| cost::length(cost, query.rules));
        Ok(length.map(|length| Route::of_steps(length, length, points)))
    }

    /// Notes the `work` that a length has taken, and prepares for more if all so far would have paid
    /// for that.
    pub(super) fn count_work(&mut self, query: &Query, work: usize) -> Result<(), Error> {
        // The first length pays nothing.
        let is_due = self.spent >= self.next_attempt;
        self.spent += work;
        if !is_due {
            return Ok(());
        }
        let count = subgoals::count(&self.lanes);
        self.next_attempt =
            if count > MAX_SUBGOALS { usize::MAX } else { count * WORK_PER_SUBGOAL };
        if self.spent >= self.next_attempt {
            self.next_attempt = self.spent.saturating_mul(PATIENCE);
            self.prepared = prepare(&self.lanes, self.next_attempt, query)?;
        }
        Ok(())
    }
}

/// Returns `None` if that takes more work than the `budget`, or too much memory.
fn prepare(
    lanes: &Lanes,
    budget: usize,
    query: &Query,
) -> Result<Option<(Subgoals, Hierarchy)>, Error> {
    let meter = &mut query.meter(Phase::Caching, budget);
    let subgoals = Subgoals::new(lanes)?;
    let Some(edges) = subgoals.edges(lanes, meter)? else { return Ok(None) };
    let Some(upward) = contraction::upward_edges(edges, budget, meter)? else { return Ok(None) };
    Ok(Some((subgoals, Hierarchy::new(upward)?)))
}
