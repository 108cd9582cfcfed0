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
/// Building the hierarchy takes about as long for each subgoal as so many units of a search's work.
const WORK_PER_SUBGOAL: usize = 512;
/// The hierarchy takes some hundreds of bytes for each subgoal.
const MAX_SUBGOALS: usize = 1 << 21;

/// Returns true if these searches can take the volume and the rules of `query`.
pub(super) fn applies_to(query: &Query) -> bool {
    let Query { volume, rules, .. } = *query;
    let [floors, rows, columns] = volume.shape;
    floors == 1
        && rows.min(columns) >= MIN_SIDE
        && rows * columns <= MAX_CELLS
        && rules.step.is_none()
        && rules.has_diagonals()
        && rules.spacing[1] == rules.spacing[2]
}

pub(super) struct Octile {
    lanes: Lanes,
    /// There is none if no diagonal step can be taken anywhere, as in a maze of narrow passages.
    jumps: Option<JumpSearch>,
    prepared: Prepared,
}

enum Prepared {
    /// The work that lengths have taken so far, and that which pays for preparing, once it is known.
    NotYet {
        spent: usize,
        price: Option<usize>,
    },
    Done(Box<(Subgoals, Hierarchy)>),
    /// The graph is too large.
    Never,
}

impl Octile {
    pub(super) fn new(query: &Query) -> Result<Box<Self>, Error> {
        let lanes = Lanes::new(query)?;
        let jumps = lanes.has_diagonal_steps().then(|| JumpSearch::new(&lanes)).transpose()?;
        Ok(Box::new(Self { lanes, jumps, prepared: Prepared::NotYet { spent: 0, price: None } }))
    }

    /// Whether [`route`](Self::route) can answer. If not, all steps are straight, and counting them is
    /// faster.
    pub(super) fn can_answer(&self, needs_points: bool) -> bool {
        self.jumps.is_some() || (!needs_points && matches!(self.prepared, Prepared::Done(_)))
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
            (Prepared::Done(prepared), _) if !needs_points => {
                let (subgoals, hierarchy) = &mut **prepared;
                subgoals.cost(
                    &self.lanes,
                    hierarchy,
                    ends,
                    &mut query.cell_meter(Phase::Searching),
                )?
            }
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
        let Prepared::NotYet { spent, price } = &mut self.prepared else { return Ok(()) };
        // The first length pays nothing, and counting the subgoals takes a pass over the volume.
        let is_due = *spent > self.lanes.word_count();
        *spent += work;
        let count = || subgoals::count(&self.lanes).saturating_mul(WORK_PER_SUBGOAL);
        if !is_due || *spent < *price.get_or_insert_with(count) {
            return Ok(());
        }
        let is_too_large = *price > Some(MAX_SUBGOALS * WORK_PER_SUBGOAL);
        self.prepared = if is_too_large { Prepared::Never } else { prepare(&self.lanes, query)? };
        Ok(())
    }
}

fn prepare(lanes: &Lanes, query: &Query) -> Result<Prepared, Error> {
    let meter = &mut query.meter(Phase::Caching, usize::MAX);
    let subgoals = Subgoals::new(lanes)?;
    let Some(edges) = subgoals.edges(lanes, meter)? else { return Ok(Prepared::Never) };
    let hierarchy = Hierarchy::new(contraction::upward_edges(edges, meter)?)?;
    Ok(Prepared::Done(Box::new((subgoals, hierarchy))))
}
