//! The distances from one vertex, over the graph.

use super::SaddleGraph;
use super::frontier::Frontier;
use super::legs::{Leg, LegFinder};
use super::scene::Scene;
use crate::kernel::prefetch;
use crate::progress::Hook;
use crate::surface::topology::VertexKind;
use crate::{Error, memory};

/// This many relaxations count as one unit of a meter's work.
const RELAXATIONS_PER_UNIT: usize = 64;

/// So many bytes of a shadow's legs are fetched ahead. The processor then follows on by itself.
const PREFETCHED_BYTES: usize = 256;
const CACHE_LINE: usize = 64;

/// Each thread has its own.
pub(crate) struct GraphSearch<'a> {
    graph: &'a SaddleGraph<'a>,
    finder: LegFinder,
    tree: Tree,
}

/// The shortest routes so far.
struct Tree {
    frontier: Frontier,
    /// For each saddle, the bearing from which its route arrives.
    arrivals: Vec<u16>,
}

impl<'a> GraphSearch<'a> {
    pub(crate) fn new(graph: &'a SaddleGraph<'a>) -> Result<Self, Error> {
        let tree = Tree {
            frontier: graph.scene.new_frontier()?,
            arrivals: memory::filled(graph.scene.topology.points.len(), 0)?,
        };
        Ok(Self { graph, finder: LegFinder::new(&graph.scene)?, tree })
    }

    /// Returns each node within the limit, with its distance from the vertex `source`. For a target
    /// inside a triangle, a path from one of its corners may be shorter.
    ///
    /// Returns `None` if the beams of `source` run away.
    pub(crate) fn row(
        &mut self,
        source: u32,
        hook: &Hook,
    ) -> Result<Option<impl Iterator<Item = (u32, f64)>>, Error> {
        let Self { graph, finder, tree } = self;
        let scene = &graph.scene;
        tree.frontier.begin_at(source);
        if scene.topology.can_bend_at(source) {
            graph.legs[source as usize].iter().for_each(|&leg| tree.relax(scene, 0.0, leg));
        } else {
            let Some(legs) = finder.legs_from(scene, source, hook)? else { return Ok(None) };
            legs.for_each(|leg| tree.relax(scene, 0.0, leg));
        }

        let mut meter = hook.meter("searching", scene.topology.points.len() as u64);
        let mut batch = Vec::new();
        let mut shadows = Vec::new();
        while tree.frontier.pop_batch(&mut batch, &mut meter)? {
            // The legs are far from any cache, so those of the whole batch are fetched first.
            let onward = |&vertex: &u32| {
                let legs = graph.onward_legs(vertex, tree.arrivals[vertex as usize]);
                for offset in (0..PREFETCHED_BYTES).step_by(CACHE_LINE) {
                    prefetch(legs[0].as_ptr().addr() + offset);
                }
                (tree.frontier.distance(vertex), legs)
            };
            memory::extend(&mut shadows, batch.iter().map(onward))?;
            for (distance, parts) in shadows.drain(..) {
                for legs in parts {
                    legs.iter().for_each(|&leg| tree.relax(scene, distance, leg));
                    meter.advance_uneven(0, legs.len() / RELAXATIONS_PER_UNIT)?;
                }
            }
        }
        Ok(Some(tree.frontier.reached()))
    }
}

impl Tree {
    /// Relaxes the end of a `leg` that begins at this `distance` from the source.
    #[inline(always)]
    fn relax(&mut self, scene: &Scene, distance: f64, leg: Leg) {
        let distance = distance + leg.length;
        if distance <= scene.limit && self.frontier.improve(leg.end, distance) {
            let kind = scene.topology.vertex_kinds.get(leg.end as usize);
            if kind.is_some_and(|&kind| kind != VertexKind::FlatOrConvex) {
                self.arrivals[leg.end as usize] = leg.arrival;
                self.frontier.push(leg.end);
            }
        }
    }
}
