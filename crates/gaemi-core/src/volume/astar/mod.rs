//! A* search (Hart, Nilsson and Raphael, 1968): a route without costs, for any moves and spacing.
//!
//! Cells are settled in the order of their *key*: the cost from a source, plus a heuristic for the
//! rest of the way. Costs are whole numbers, so keys are exact and equally good routes really tie.
//! The heuristic is consistent, so keys never fall and the first arrival at a cell is the best. No
//! distance is stored, then: a cell keeps only the step that reached it.
//!
//! It is often far cheaper to search out of a pocket than into it, and either end may lie in one.
//! So an independent search runs from each end, in turns, and the first to finish has the answer.
//! That is usually the side with the greater key, so it gets most of the turns.
//!
//! With diagonals, a cell queues only the steps that [`pruning`] leaves. In the open, most cells then
//! lie on *rays* of straight steps, which are followed without the queue.
//!
//! | File | Holds |
//! |---|---|
//! | [`search`] | A* in one direction |
//! | [`plan`] | the tables that are worked out once, with [`heuristic`] and [`pruning`] |
//! | [`radix_heap`] | the priority queue, with its [`entry`] |
//! | [`marks`] | a byte for each cell near the search |

mod entry;
mod heuristic;
mod marks;
mod plan;
mod pruning;
mod radix_heap;
mod search;

pub(super) use self::heuristic::Heuristic;
use self::plan::Plan;
use self::search::{OneWaySearch, Status};
use super::query::{Phase, Query};
use super::region::Region;
use crate::Error;

/// The fewest and the most cells that a side settles in its turn.
const MIN_TURN: usize = 64;
const MAX_TURN: usize = 1024;
/// Within those bounds, a turn adds one cell for this many that the side has settled.
const CELLS_PER_TURN_CELL: usize = 4;
/// The side with the greater key may settle this many cells for each of the other's. At worst, both
/// together then settle five times as many as the better one needs.
const LEAD: usize = 4;
/// The side that searches from the start to the goal.
const FORWARD: usize = 0;

/// The result of a search with a budget.
pub(super) enum Attempt {
    /// The cells of a shortest route, from the start to the goal.
    Found(Vec<[usize; 3]>),
    Unreachable,
    OverBudget,
}

/// The tables and buffers for searches in one volume, under one set of rules.
pub(super) struct AStar {
    plan: Plan,
    sides: [OneWaySearch; 2],
}

impl AStar {
    pub(super) fn new(query: &Query) -> Result<Box<Self>, Error> {
        let shape = query.volume.shape;
        let sides = [OneWaySearch::new(shape)?, OneWaySearch::new(shape)?];
        Ok(Box::new(Self { plan: Plan::new(shape, query.rules)?, sides }))
    }

    /// Searches for a route between the `ends`, and gives up when about `budget` cells are settled.
    pub(super) fn route(
        &mut self,
        query: &mut Query,
        ends: &[Region; 2],
        budget: usize,
    ) -> Result<Attempt, Error> {
        let mut meter = query.cell_meter(Phase::Searching);
        let mut settled = [0; 2];
        while let Some(left @ 1..) = budget.checked_sub(settled[0] + settled[1]) {
            let side = self.next_side(settled);
            let search = &mut self.sides[side];
            if settled[side] == 0 {
                search.start(query, &self.plan, &ends[side], &ends[1 - side])?;
            }
            let turn_cells = match settled {
                [0, 0] => first_turn(query, ends),
                _ => settled[side] / CELLS_PER_TURN_CELL,
            };
            let turn_cells = turn_cells.clamp(MIN_TURN, MAX_TURN).min(left);
            settled[side] += turn_cells;
            match search.run(query, &self.plan, turn_cells, &mut meter)? {
                Status::Paused => meter.advance(turn_cells)?,
                Status::Exhausted => return Ok(Attempt::Unreachable),
                Status::Arrived(goal) => {
                    let mut meter = query.cell_meter(Phase::Tracing);
                    let mut points = search.trace_back(goal, &mut meter)?;
                    if side == FORWARD {
                        points.reverse();
                    }
                    return Ok(Attempt::Found(points));
                }
            }
        }
        Ok(Attempt::OverBudget)
    }

    /// Returns the side whose turn it is, after each has `settled` so many cells.
    fn next_side(&self, settled: [usize; 2]) -> usize {
        if settled.contains(&0) {
            return usize::from(settled[FORWARD] > 0);
        }
        let leader = usize::from(self.sides[1].key() > self.sides[0].key());
        if settled[leader] / LEAD < settled[1 - leader] { leader } else { 1 - leader }
    }
}

/// Returns the cells of the first turn. An easy route is over within it, and then the other side never
/// starts. Without diagonals, even an easy route tries many cells that tie.
fn first_turn(query: &Query, [from, to]: &[Region; 2]) -> usize {
    match from.only_cell().zip(to.only_cell()) {
        Some((from, to)) if query.rules.has_diagonals() => {
            2 * (0..3).map(|axis| from[axis].abs_diff(to[axis])).sum::<usize>()
        }
        _ => MAX_TURN,
    }
}
