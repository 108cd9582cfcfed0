//! A* (Hart, Nilsson and Raphael, 1968) over the states of a walk. The row of a state is an inventory,
//! and then the player's site.
//!
//! A move is a shortest way to a site that changes the inventory, past no other such site. The
//! heuristic must never overestimate, but need not be consistent: a state that is reached again in
//! fewer steps is queued again. States that cannot beat the best known walk are dropped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::detours::Detours;
use super::dijkstra::Dijkstra;
use super::heuristic::Heuristic;
use super::site_graph::SiteGraph;
use crate::level::budget::{Budget, Stop};
use crate::level::rulebook::Position;
use crate::level::states::States;
use crate::{Error, memory};

/// The units of work in taking a state from the queue to expand it.
const EXPAND_WORK: usize = 16;
/// The units of work in trying a move, besides one for each word of the state.
const MOVE_WORK: usize = 8;
/// The units that an entry of the queue costs, mostly for its memory.
const QUEUE_WORK: usize = 8;

/// The number of the state in which play begins.
const START: usize = 0;

/// What is known of a state.
struct Label {
    /// The fewest steps to it so far: the textbook's *g*.
    steps: u64,
    /// The heuristic, *h*.
    steps_left: u64,
    parent: u32,
}

/// A state's total *f*, its steps and its number. Of equal totals, the furthest along comes first.
type Entry = (Reverse<u64>, u64, usize);

pub(super) struct AStar<'a> {
    graph: &'a SiteGraph<'a>,
    states: States<Label>,
    /// No walk is shorter.
    pub(super) lower_bound: u64,
    /// The state last taken from the queue.
    last: usize,
}

impl<'a> AStar<'a> {
    pub(super) fn new(graph: &'a SiteGraph<'a>, lower_bound: u64) -> Self {
        Self { graph, states: States::new(graph.rules.width() + 1), lower_bound, last: START }
    }

    /// Returns true if there is a winning walk of fewer steps than `upper_bound`.
    pub(super) fn run(
        &mut self,
        heuristic: &mut Heuristic,
        dijkstra: &mut Dijkstra,
        upper_bound: u64,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let graph = self.graph;
        let rules = graph.rules;
        let detours = Detours::new(graph, &heuristic.landmarks);
        let place = rules.width();
        let mut row = memory::copied(&graph.first_inventory)?;
        memory::push(&mut row, 0)?;
        let mut next = memory::copied(&row)?;
        // A run of `dijkstra` comes to each site at most once.
        let mut moves = memory::with_capacity(graph.len())?;
        let move_work = MOVE_WORK + row.len();

        let steps_left = heuristic.steps_left(heuristic.landmarks.missing(&row), 0, budget)?;
        self.lower_bound = self.lower_bound.max(steps_left);
        self.states.add(&row, Label { steps: 0, steps_left, parent: START as u32 }, budget)?;
        let mut queue = BinaryHeap::<Entry>::from([(Reverse(steps_left), 0, START)]);
        while let Some((Reverse(total), steps, state)) = queue.pop() {
            let is_stale = steps > self.states.values[state].steps;
            if is_stale {
                continue;
            }
            self.lower_bound = self.lower_bound.max(total);
            self.last = state;
            row.copy_from_slice(self.states.row(state));
            if total >= upper_bound || rules.has_won(&row) {
                return Ok(total < upper_bound);
            }
            let missing = heuristic.landmarks.missing(&row);
            let steps_with = |thing| {
                next.copy_from_slice(&row);
                rules.take(&mut next, thing);
                self.states.find(&next).map(|other| self.states.values[other].steps)
            };
            budget.spend(detours.len() * row.len())?;
            if detours.dominate(steps, missing, &heuristic.landmarks, steps_with) {
                continue;
            }

            let here = [row[place] as usize];
            let work = dijkstra.run(
                graph,
                here,
                |_, edge| edge.there,
                &mut budget.meter,
                |site, more| {
                    let things = &graph.things[site];
                    let steps = steps + u64::from(more);
                    let passes = !things.iter().any(|&thing| rules.is_new(&row, thing));
                    if !passes && rules.can_enter(&row, things) {
                        moves.push((site, steps));
                    }
                    passes && steps < upper_bound
                },
            )?;
            budget.charge(work + moves.len() * move_work)?;
            budget.spend(EXPAND_WORK)?;

            for (site, steps) in moves.drain(..) {
                budget.meter.advance(move_work)?;
                next.copy_from_slice(&row);
                rules.enter(&mut next, &graph.things[site]);
                next[place] = site as u64;
                let found = self.states.find(&next);
                let steps_left = match found.map(|number| &self.states.values[number]) {
                    Some(known) if known.steps <= steps => continue,
                    Some(known) => known.steps_left,
                    None => heuristic.steps_left(
                        missing & !heuristic.landmarks.at[site],
                        site,
                        budget,
                    )?,
                };
                if steps + steps_left >= upper_bound {
                    continue;
                }
                let label = Label { steps, steps_left, parent: state as u32 };
                let number = if let Some(number) = found {
                    self.states.values[number] = label;
                    number
                } else {
                    self.states.add(&next, label, budget)?
                };
                budget.spend(QUEUE_WORK)?;
                // The parent's total bounds its children's too (pathmax), so totals never fall.
                let total = total.max(steps + steps_left);
                memory::push_heap(&mut queue, (Reverse(total), steps, number))?;
            }
        }
        Ok(false)
    }

    /// The positions at which the inventory changes, on the way to the state last taken from the queue.
    pub(super) fn stops(&self) -> Result<Vec<Position>, Error> {
        let mut stops = Vec::new();
        let mut state = self.last;
        while state != START {
            let site = self.states.row(state)[self.graph.rules.width()];
            memory::push(&mut stops, self.graph.positions[site as usize])?;
            state = self.states.values[state].parent as usize;
        }
        stops.reverse();
        Ok(stops)
    }
}
