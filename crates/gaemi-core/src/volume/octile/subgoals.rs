//! A simple subgoal graph (Uras, Koenig and Hernández, 2013).
//!
//! A *subgoal* is a cell at which a route may turn around the corner of a solid cell. An edge is a
//! diagonal-first way from one subgoal to another that passes no third. The ends of a route are joined
//! to the graph in the same way.

use hashbrown::HashMap;

use super::contraction::Edge;
use super::cost::{self, Cost, NO_WAY};
use super::hierarchy::Hierarchy;
use super::lanes::{Around, Cell, DIAGONALS, Lanes, STRAIGHTS, Stops, lane_of, moved};
use crate::progress::Meter;
use crate::{Error, memory};

/// A graph with more edges than this for each subgoal would take too long to contract.
const MAX_MEAN_DEGREE: usize = 64;

pub(super) struct Subgoals {
    stops: Stops,
    cells: Vec<Cell>,
    numbers: HashMap<Cell, u32>,
}

/// Marks the subgoals among 64 open cells.
#[inline(always)]
fn select([one, own, other]: Around, cuts_corners: bool) -> u64 {
    let corners = [(one, 0), (one, 2), (other, 0), (other, 2)];
    corners.into_iter().fold(0, |subgoals, (row, along)| {
        let are_sides_open = row[1] & own[along];
        subgoals
            | if cuts_corners { row[along] & !are_sides_open } else { !row[along] & are_sides_open }
    })
}

pub(super) fn count(lanes: &Lanes) -> usize {
    lanes.count(|around| select(around, lanes.cuts_corners))
}

impl Subgoals {
    pub(super) fn new(lanes: &Lanes) -> Result<Self, Error> {
        let stops = lanes.stops(|around| select(around, lanes.cuts_corners))?;
        let mut cells = Vec::new();
        for row in 0..lanes.sides[0] as i32 {
            let mut cell = [row, -1];
            while cell[1] < lanes.sides[1] as i32 {
                cell[1] += stops.scan(lanes, lane_of([0, 1], 1), cell);
                if lanes.is_open(cell) {
                    memory::push(&mut cells, cell)?;
                }
            }
        }
        let mut numbers = HashMap::new();
        numbers
            .try_reserve(cells.len())
            .map_err(|_| memory::refused::<(Cell, u32)>(cells.len()))?;
        numbers.extend(cells.iter().copied().zip(0..));
        Ok(Self { stops, cells, numbers })
    }

    /// Returns the edges of each subgoal, or `None` if there are too many.
    pub(super) fn edges(
        &self,
        lanes: &Lanes,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Vec<Edge>>>, Error> {
        let mut edges: Vec<Vec<Edge>> = memory::filled(self.cells.len(), Vec::new())?;
        let mut spare = MAX_MEAN_DEGREE * self.cells.len();
        for (from, &cell) in (0..).zip(&self.cells) {
            let found = stops_from(&self.stops, lanes, cell, meter)?;
            let Some(left) = spare.checked_sub(found.len()) else { return Ok(None) };
            spare = left;
            for other in found {
                let (to, cost) = (self.numbers[&other], cost::between(cell, other));
                if edges[from as usize].iter().all(|edge| edge.to != to) {
                    memory::push(&mut edges[from as usize], Edge { to, cost })?;
                    memory::push(&mut edges[to as usize], Edge { to: from, cost })?;
                }
            }
        }
        Ok(Some(edges))
    }

    /// Returns the cost of a shortest route between two open cells, if there is one.
    pub(super) fn cost(
        &mut self,
        lanes: &Lanes,
        hierarchy: &mut Hierarchy,
        [start, goal]: [Cell; 2],
        meter: &mut Meter,
    ) -> Result<Option<Cost>, Error> {
        let from_start =
            self.stops.with(lanes, goal, |stops| stops_from(stops, lanes, start, meter))?;
        if from_start.contains(&goal) {
            return Ok(Some(cost::between(start, goal)));
        }
        let from_goal = stops_from(&self.stops, lanes, goal, meter)?;
        let numbers = &self.numbers;
        let entries = |end: Cell, found: Vec<Cell>| {
            let edge =
                move |cell| Some(Edge { to: *numbers.get(&cell)?, cost: cost::between(end, cell) });
            found.into_iter().chain([end]).filter_map(edge)
        };
        let cost = hierarchy.cost([entries(start, from_start), entries(goal, from_goal)], meter)?;
        Ok((cost < NO_WAY).then_some(cost))
    }
}

/// Returns the open stops that a diagonal-first way leads to from `origin`, past no other.
///
/// A stop is left out if it is as far along its scan as one of an earlier scan beside it. An equally
/// short way to it then leads through that one, unless a solid cell has come between.
fn stops_from(
    stops: &Stops,
    lanes: &Lanes,
    origin: Cell,
    meter: &mut Meter,
) -> Result<Vec<Cell>, Error> {
    let mut found = Vec::new();
    let scan = |found: &mut Vec<Cell>, from: Cell, lane: usize, limit: &mut i32| {
        let steps = stops.scan(lanes, lane, from);
        let stop = moved(from, STRAIGHTS[lane], steps);
        if !lanes.is_open(stop) && steps <= *limit {
            *limit = i32::MAX;
        } else if steps < *limit {
            *limit = steps;
            return memory::push(found, stop);
        }
        Ok(())
    };
    let mut first_limits = [i32::MAX; 4];
    for (lane, limit) in first_limits.iter_mut().enumerate() {
        scan(&mut found, origin, lane, limit)?;
    }
    for step in DIAGONALS {
        let mut limits = first_limits;
        let mut cell = origin;
        while lanes.can_step(cell, step) {
            meter.advance(1)?;
            cell = moved(cell, step, 1);
            if stops.contains(lanes, cell) {
                memory::push(&mut found, cell)?;
                break;
            }
            for lane in [lane_of(step, 0), lane_of(step, 1)] {
                scan(&mut found, cell, lane, &mut limits[lane])?;
            }
        }
    }
    Ok(found)
}
