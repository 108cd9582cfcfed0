//! The shortest-path tree of a field, which gives the route to any vertex.
//!
//! A vertex keeps the [`Origin`] of the last leg of its route, and its [`Arrival`]. A ray of that is
//! walked back until it meets a triangle that holds the origin. Geometry cannot steer it in two cases:
//!
//! - In a sliver or at a non-manifold edge, the vertex's trail names the way.
//! - If the window is as narrow as rounding, the ray may *graze* a vertex. That vertex is then on the
//!   route, which goes on with its route.
//!
//! A leg is found by A* instead if a tie gave its grazed vertex to another source, or if it does not
//! come out with the field's length, as along a sliver of no area. The tests count those legs.

use std::{iter, mem};

use super::arrival::{Arrival, BackRay};
use super::state::WindowSearch;
use super::trace::{Tracer, Waypoint};
use super::trail::{Origin, Trail, Trails};
use crate::memory::Zeroed;
use crate::progress::Hook;
use crate::surface::tolerance::{GAIN, GRAZE};
use crate::surface::topology::{HalfEdge, SurfacePoint, Topology, TriangleKind};
use crate::{Error, memory};

pub(crate) struct Tree {
    sources: Vec<SurfacePoint>,
    distances: Vec<f64>,
    /// For each vertex, its index in `sources`.
    nearest: Vec<u32>,
    /// For each vertex, the trail of its last leg.
    last_legs: Vec<Trail>,
    trails: Trails,
    arrivals: Zeroed<Arrival>,
}

/// A straight part of a route.
struct Leg {
    origin: Origin,
    /// The half-edge by which it enters each triangle. The first only names the origin's triangle.
    edges: Vec<HalfEdge>,
}

impl WindowSearch {
    /// Returns the tree of the field that was just found from `sources`, if it kept its routes.
    pub(crate) fn take_tree(
        &mut self,
        sources: &[SurfacePoint],
        hook: &Hook,
    ) -> Result<Option<Tree>, Error> {
        let Some(arrivals) = self.arrivals.take() else { return Ok(None) };
        Ok(Some(Tree {
            sources: memory::copied(sources)?,
            distances: memory::copied(self.distances())?,
            nearest: self.nearest_sources(hook)?,
            last_legs: memory::copied(&self.labels.trails)?,
            trails: mem::take(&mut self.trails),
            arrivals,
        }))
    }
}

impl Tree {
    pub(crate) fn distance(&self, vertex: u32) -> f64 {
        self.distances[vertex as usize]
    }

    /// Returns the points of the route to `goal`, which must have its final distance.
    pub(crate) fn trace(&self, topology: &Topology, goal: u32) -> Result<Vec<Waypoint>, Error> {
        let hook = &Hook::default();
        let mut tracer = Tracer::new(topology, topology.point(goal), self.distance(goal), hook);
        let mut search = None;
        let mut origin = Origin::Vertex(goal);
        while let Origin::Vertex(vertex) = origin {
            origin = self.trails.origin(self.last_legs[vertex as usize]);
            if let Some(leg) = self.walk_back(topology, vertex, origin)? {
                let start = self.locate(topology, leg.origin).position;
                let length = self.distance(vertex) - self.distance_at(leg.origin);
                if tracer.try_add_leg(start, &leg.edges, length)? {
                    origin = leg.origin;
                    continue;
                }
            }
            #[cfg(test)]
            SEARCHED_LEGS.set(SEARCHED_LEGS.get() + 1);
            let search = match &mut search {
                Some(search) => search,
                None => search.insert(WindowSearch::new(topology)?),
            };
            let start = self.locate(topology, origin);
            search.route(topology, &[start], &[topology.at_vertex(vertex)], hook)?;
            search.add_legs(&mut tracer, start.position)?;
        }
        Ok(tracer.finish())
    }

    /// Returns the leg to `vertex` from its `origin`, or from a vertex that it grazes. Returns `None`
    /// if its ray cannot be followed.
    fn walk_back(
        &self,
        topology: &Topology,
        vertex: u32,
        origin: Origin,
    ) -> Result<Option<Leg>, Error> {
        let start = self.locate(topology, origin);
        let holds_start = |edge: &HalfEdge| topology.holds(*edge, &start);
        // Such a leg needs no window, so the vertex may have no arrival, or an outdated one.
        if let Some(edge) = topology.fans[vertex as usize].iter().copied().find(holds_start) {
            return Ok(Some(Leg { origin, edges: vec![edge] }));
        }

        let rounding = GRAZE * self.distance(vertex) + GAIN * topology.longest_edge;
        let mut ray = BackRay::new(topology, self.arrivals[vertex as usize]);
        let (_, mut irregular) = self.trails.follow(topology, self.last_legs[vertex as usize])?;
        irregular.pop_if(|entry| *entry == ray.edge);

        let mut edges = vec![ray.edge];
        // A shortest route enters no triangle twice.
        while edges.len() <= topology.triangles.len() {
            if let Some(first) = twins(topology, ray.edge).find(holds_start) {
                return Leg::new(origin, first, edges).map(Some);
            }
            let is_next = |twin: &HalfEdge| match topology.triangle(*twin).kind {
                TriangleKind::Irregular => {
                    irregular.last().is_some_and(|entry| entry.triangle() == twin.triangle())
                }
                TriangleKind::Regular | TriangleKind::Bundled => true,
            };
            let Some(twin) = twins(topology, ray.edge).find(is_next) else { break };
            ray.enter(topology, twin);

            let is_right = match irregular.pop_if(|entry| entry.triangle() == twin.triangle()) {
                Some(entry) => entry == twin.exit(true),
                None => {
                    let offset = ray.apex_offset(topology);
                    if offset.abs() <= rounding {
                        let apex = topology.start(twin.previous());
                        if self.precedes(apex, vertex) {
                            return Leg::new(Origin::Vertex(apex), twin, edges).map(Some);
                        }
                        break;
                    }
                    offset > 0.0
                }
            };
            ray.turn(topology, is_right);
            memory::push(&mut edges, ray.edge)?;
        }
        Ok(None)
    }

    /// Returns true if the routes to both vertices begin at one point, and that to `earlier` is
    /// shorter.
    fn precedes(&self, earlier: u32, later: u32) -> bool {
        let start = |vertex: u32| self.sources[self.nearest[vertex as usize] as usize].position;
        self.distance(earlier) < self.distance(later) && start(earlier) == start(later)
    }

    fn distance_at(&self, origin: Origin) -> f64 {
        match origin {
            Origin::Source(_) => 0.0,
            Origin::Vertex(vertex) => self.distance(vertex),
        }
    }

    fn locate(&self, topology: &Topology, origin: Origin) -> SurfacePoint {
        match origin {
            Origin::Source(number) => self.sources[number as usize],
            Origin::Vertex(vertex) => topology.at_vertex(vertex),
        }
    }
}

impl Leg {
    /// The leg from the triangle of `first` over the edges `crossed`, which are listed last first.
    fn new(origin: Origin, first: HalfEdge, mut crossed: Vec<HalfEdge>) -> Result<Self, Error> {
        memory::push(&mut crossed, first)?;
        crossed.reverse();
        Ok(Self { origin, edges: crossed })
    }
}

/// Returns the other half-edges in the ring of `edge`.
fn twins(topology: &Topology, edge: HalfEdge) -> impl Iterator<Item = HalfEdge> {
    let next =
        move |from: &HalfEdge| Some(topology.side(*from).link.edge()).filter(|&to| to != edge);
    iter::successors(next(&edge), next)
}

#[cfg(test)]
thread_local! {
    /// The number of legs that this thread has found by A*.
    pub(crate) static SEARCHED_LEGS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}
