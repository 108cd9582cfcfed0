//! The search in a [contraction hierarchy](super::contraction). Some shortest way only goes up and then
//! down, so Dijkstra's algorithm from each end need only follow edges up.

use super::contraction::{Dijkstra, Edge};
use super::cost::{Cost, NO_WAY};
use crate::Error;
use crate::lists::Lists;
use crate::progress::Meter;

pub(super) struct Hierarchy {
    upward: Lists<Edge>,
    sides: [Dijkstra; 2],
}

impl Hierarchy {
    pub(super) fn new(edges: Vec<Vec<Edge>>) -> Result<Self, Error> {
        let sides = [Dijkstra::new(edges.len())?, Dijkstra::new(edges.len())?];
        let mut upward = Lists::new();
        edges.into_iter().try_for_each(|edges| upward.push(edges.into_iter()))?;
        Ok(Self { upward, sides })
    }

    /// Returns the cost between two ends that have these `entries` into the graph, or [`NO_WAY`].
    pub(super) fn cost(
        &mut self,
        entries: [impl Iterator<Item = Edge>; 2],
        meter: &mut Meter,
    ) -> Result<Cost, Error> {
        for (side, mut entries) in self.sides.iter_mut().zip(entries) {
            side.clear();
            entries.try_for_each(|entry| side.relax(entry.to, entry.cost))?;
        }
        let [mut ours, mut theirs] = self.sides.each_mut();
        let mut best = NO_WAY;
        let mut idle_turns = 0;
        while idle_turns < 2 {
            std::mem::swap(&mut ours, &mut theirs);
            let Some((cost, node)) = ours.pop_below(best) else {
                idle_turns += 1;
                continue;
            };
            idle_turns = 0;
            best = best.min(cost + theirs.costs[node]);
            let edges = &self.upward[node];
            meter.advance(edges.len())?;
            // A node is *stalled* if a way down to it is shorter. No shortest way goes up from it.
            if edges.iter().all(|edge| ours.costs[edge.to as usize] + edge.cost >= cost) {
                edges.iter().try_for_each(|edge| ours.relax(edge.to, cost + edge.cost))?;
            }
        }
        Ok(best)
    }
}
