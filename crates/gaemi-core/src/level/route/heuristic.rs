//! A*'s heuristic: a lower bound on the steps that meet all the missing landmarks.
//!
//! Each edge either is a bridge or lies on a cycle. [`bridges`](super::bridges) bounds the steps on
//! the first sort, and [`loops`](super::loops) those on the second. No step is counted by both, so
//! their sum never overestimates.

use super::bridges::BridgeTree;
use super::dijkstra::Dijkstra;
use super::landmarks::Landmarks;
use super::loops::LoopBound;
use super::site_graph::SiteGraph;
use crate::level::budget::{Budget, Stop};

pub(super) struct Heuristic {
    pub(super) landmarks: Landmarks,
    bridges: BridgeTree,
    /// `None` if the graph is a tree whose edges lead both ways.
    loops: Option<LoopBound>,
}

impl Heuristic {
    pub(super) fn new(
        graph: &SiteGraph,
        dijkstra: &mut Dijkstra,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let landmarks = Landmarks::new(graph, budget)?;
        let (bridges, root_of_site) = BridgeTree::new(graph, &landmarks, &mut budget.meter)?;
        // A connected graph is a tree if it has fewer edges than nodes. Each edge is listed twice.
        let is_tree = graph.edges.items().len() < 2 * graph.len();
        let loops = if is_tree && graph.rules.level.is_two_way() {
            None
        } else {
            Some(LoopBound::new(graph, &landmarks, &root_of_site, dijkstra, budget)?)
        };
        Ok(Self { landmarks, bridges, loops })
    }

    /// No walk from `site` meets all the `missing` landmarks in fewer steps.
    pub(super) fn steps_left(
        &mut self,
        missing: u128,
        site: usize,
        budget: &mut Budget,
    ) -> Result<u64, Stop> {
        if missing == 0 {
            return Ok(0);
        }
        budget.charge(self.bridges.work())?;
        let mut steps =
            self.bridges.least_steps(missing, &self.landmarks, site, &mut budget.meter)?;
        if let Some(loops) = &mut self.loops {
            steps += loops.least_steps(missing, site, budget)?;
        }
        Ok(steps)
    }
}
