//! Finds the legs from one vertex, by following its beams until a known path dominates them.
//!
//! This takes a small part of the time of window propagation. But it relies on bounds that are known
//! beforehand, and on a mesh without irregular triangles.

use std::mem;

use glam::DVec2;

use super::beam::Beam;
use super::frontier::Frontier;
use super::scene::Scene;
use crate::progress::Hook;
use crate::surface::tolerance::TIE;
use crate::surface::topology::HalfEdge;
use crate::{Error, memory};

/// This many crossings count as one unit of a meter's work.
const CROSSINGS_PER_UNIT: usize = 8;

/// A straight path from a vertex to a node.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) length: f64,
    pub(super) end: u32,
    /// The bearing in which it leaves, and that from which it arrives.
    pub(super) departure: u16,
    pub(super) arrival: u16,
}

impl Leg {
    /// A sentinel. No node has this number.
    pub(super) const LIST_END: Self = Self { length: 0.0, end: u32::MAX, departure: 0, arrival: 0 };
}

/// A direction, in the frame of a corner.
type Heading = (HalfEdge, DVec2);

/// The shortest leg so far to a node. Its bearings are found only if it stays the shortest.
#[derive(Clone, Copy)]
struct Hit {
    end: u32,
    length: f64,
    departure: Heading,
    arrival: Heading,
}

impl Hit {
    /// No route goes on from a target, so its arrival is never read.
    fn on_target(end: u32, length: f64, departure: Heading) -> Self {
        Self { end, length, departure, arrival: departure }
    }
}

/// Keeps its buffers from one vertex to the next.
pub(super) struct LegFinder {
    bounds: Frontier,
    hits: Vec<Hit>,
    /// For each node, its index in `hits`. That of a node without a hit means nothing.
    hit_indices: Vec<u32>,
    /// The beams that are being followed, and the memory for those that need more care.
    beams: Vec<Beam>,
    rest: Vec<Beam>,
    /// How many triangles the beams of the last vertex have crossed.
    pub(super) crossings: usize,
}

impl LegFinder {
    pub(super) fn new(scene: &Scene) -> Result<Self, Error> {
        Ok(Self {
            bounds: scene.new_frontier()?,
            hits: Vec::new(),
            hit_indices: memory::filled(scene.node_count(), 0)?,
            beams: Vec::new(),
            rest: Vec::new(),
            crossings: 0,
        })
    }

    /// Returns the legs from `vertex` that may be shortest routes, or `None` if its beams run away.
    pub(super) fn legs_from(
        &mut self,
        scene: &Scene,
        vertex: u32,
        hook: &Hook,
    ) -> Result<Option<impl ExactSizeIterator<Item = Leg>>, Error> {
        let meter = &mut hook.meter("searching", scene.topology.points.len() as u64);
        scene.hops.search(vertex, scene.limit, &mut self.bounds, meter)?;
        self.hits.clear();
        self.beams.clear();
        self.crossings = 0;
        for &corner in &scene.topology.fans[vertex as usize] {
            self.emit(scene, corner)?;
            while !self.beams.is_empty() {
                self.crossings += self.beams.len();
                if self.crossings > scene.max_crossings {
                    return Ok(None);
                }
                meter.advance_uneven(0, self.beams.len().div_ceil(CROSSINGS_PER_UNIT))?;
                self.cross_all(scene, corner)?;
            }
        }
        Ok(Some(self.hits.iter().map(|hit| Leg {
            length: hit.length,
            end: hit.end,
            departure: scene.bearings.of(hit.departure.0, hit.departure.1),
            arrival: scene.bearings.of(hit.arrival.0, hit.arrival.1),
        })))
    }

    /// Returns how many nodes were within the limit of the last one.
    pub(super) fn reached_count(&self) -> usize {
        self.bounds.reached().len()
    }

    /// Records the legs within the triangle of `corner`, and starts the beam that leaves it.
    fn emit(&mut self, scene: &Scene, corner: HalfEdge) -> Result<(), Error> {
        let [outgoing, opposite, incoming] =
            [corner, corner.next(), corner.previous()].map(|edge| scene.topology.side(edge));
        let ahead = Hit {
            end: opposite.start,
            length: outgoing.length,
            departure: (corner, DVec2::X),
            arrival: (corner.next(), opposite.angle.into()),
        };
        let behind = Hit {
            end: incoming.start,
            length: incoming.length,
            departure: (corner, outgoing.angle.into()),
            arrival: (corner.previous(), DVec2::X),
        };
        self.record(scene, ahead)?;
        self.record(scene, behind)?;
        for (node, point) in scene.targets_inside(corner) {
            let point = DVec2::from(point);
            self.record(scene, Hit::on_target(node, point.length(), (corner, point)))?;
        }
        memory::extend(&mut self.beams, Beam::from_corner(scene.topology, corner))
    }

    /// Takes each beam across one triangle. They all left by `corner`.
    fn cross_all(&mut self, scene: &Scene, corner: HalfEdge) -> Result<(), Error> {
        let topology = scene.topology;
        let mut rest = mem::take(&mut self.rest);
        memory::reserve(&mut rest, self.beams.len())?;
        scene.pass_on(&self.bounds, &mut self.beams, &mut rest);
        for beam in rest.drain(..) {
            let gate = &scene.gates[beam.entry.index()];
            let edge = beam.entry.edge();
            for (node, point) in scene.targets_inside(edge) {
                if let Some(path) = beam.path_to(topology, beam.unfold(topology, point)) {
                    self.record(
                        scene,
                        Hit::on_target(node, path.length, (corner, path.departure)),
                    )?;
                }
            }
            if let Some(path) = beam.path_to(topology, beam.apex(gate)) {
                let hit = Hit {
                    end: gate.vertices[2],
                    length: path.length,
                    departure: (corner, path.departure),
                    arrival: (edge.previous(), beam.back_from_apex(gate, &path)),
                };
                self.record(scene, hit)?;
            }
            for part in beam.parts(gate).into_iter().flatten() {
                memory::push(&mut self.beams, part)?;
            }
        }
        self.rest = rest;
        Ok(())
    }

    /// Keeps `hit`, unless a shorter path to its end is known.
    #[inline(always)]
    fn record(&mut self, scene: &Scene, hit: Hit) -> Result<(), Error> {
        if hit.length > scene.bound(&self.bounds, hit.end) * (1.0 + TIE) + scene.noise {
            return Ok(());
        }
        self.bounds.improve(hit.end, hit.length);
        let index = &mut self.hit_indices[hit.end as usize];
        match self.hits.get_mut(*index as usize).filter(|known| known.end == hit.end) {
            Some(known) if known.length <= hit.length => {}
            Some(known) => *known = hit,
            None => {
                *index = self.hits.len() as u32;
                memory::push(&mut self.hits, hit)?;
            }
        }
        Ok(())
    }
}
