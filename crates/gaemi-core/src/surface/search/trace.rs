//! Turns the trails of a finished search into a polyline.
//!
//! A route is a chain of *legs*, each of which is straight when unfolded, from the start or a
//! pseudo-source to the next. It is traced backwards from the goal. A leg's trail lists the edges
//! that it crosses, and each crossing lies on the line from the leg's source to the point after it.

use glam::DVec3;

use super::state::WindowSearch;
use super::trail::START;
use super::window::Source;
use crate::progress::{Hook, Meter};
use crate::surface::tolerance::{LEG, ON_SURFACE, TIE};
use crate::surface::topology::{HalfEdge, Topology};
use crate::{Error, memory};

/// A point of a route.
#[derive(Clone, Copy)]
pub(crate) struct Waypoint {
    pub(crate) position: DVec3,
    /// The face of the segment that leaves it. At the goal it means nothing.
    pub(crate) face: u32,
}

impl WindowSearch {
    /// Returns the points of the route that was just found, which began at `start`.
    pub(crate) fn trace(
        &self,
        topology: &Topology,
        start: DVec3,
        hook: &Hook,
    ) -> Result<Vec<Waypoint>, Error> {
        let mut tracer = Tracer::new(topology, self.goal.position, self.limit, hook);
        self.add_legs(&mut tracer, start)?;
        Ok(tracer.finish())
    }

    /// Adds the legs of the route that was just found to `tracer`, which must be at its goal.
    pub(super) fn add_legs(&self, tracer: &mut Tracer, start: DVec3) -> Result<(), Error> {
        let topology = tracer.topology;
        let mut trail = self.goal.arrival;
        loop {
            let (vertex, edges) = self.trails.follow(topology, trail)?;
            if vertex == START {
                return tracer.add_leg(start, &edges);
            }
            tracer.add_leg(topology.point(vertex), &edges)?;
            trail = self.labels.trails[vertex as usize];
        }
    }
}

pub(super) struct Tracer<'a> {
    topology: &'a Topology,
    route_length: f64,
    /// From the goal backwards. There is always at least the goal.
    waypoints: Vec<Waypoint>,
    meter: Meter,
}

/// What to do where a leg's line passes outside an edge that it should cross. That happens after a
/// near miss: the path then really bends at the end of that edge.
#[derive(Clone, Copy, PartialEq)]
enum OnMiss {
    /// Draw the crossings after that edge again, on the line from its end.
    Redraw,
    /// Just go through its end. Redrawing within a redrawing could take exponential time.
    Bend,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(topology: &'a Topology, goal: DVec3, route_length: f64, hook: &Hook) -> Self {
        Self {
            topology,
            route_length,
            waypoints: vec![Waypoint { position: goal, face: 0 }],
            meter: hook.meter("tracing", topology.triangles.len() as u64),
        }
    }

    /// Adds the leg from `source` to the latest point. It enters its triangles by `edges`.
    fn add_leg(&mut self, source: DVec3, edges: &[HalfEdge]) -> Result<(), Error> {
        self.add_crossings(source, edges, OnMiss::Redraw)?;
        self.add(source, edges[0])
    }

    /// As [`Self::add_leg`], if the leg comes out with this `length`. Returns false if it does not.
    pub(super) fn try_add_leg(
        &mut self,
        source: DVec3,
        edges: &[HalfEdge],
        length: f64,
    ) -> Result<bool, Error> {
        let count = self.waypoints.len();
        self.add_leg(source, edges)?;
        let segments = self.waypoints[count - 1..].array_windows();
        let drawn: f64 = segments.map(|[a, b]| a.position.distance(b.position)).sum();
        let rounding = TIE * self.route_length + ON_SURFACE * edges.len() as f64;
        let fits = (drawn - length).abs() <= LEG * length + rounding;
        if !fits {
            self.waypoints.truncate(count);
        }
        Ok(fits)
    }

    /// Returns the points from the start to the goal, without repeats.
    pub(super) fn finish(mut self) -> Vec<Waypoint> {
        self.waypoints.dedup_by_key(|waypoint| waypoint.position);
        self.waypoints.reverse();
        self.waypoints
    }

    /// Adds a point from which the route goes on through the triangle of `edge`.
    fn add(&mut self, position: DVec3, edge: HalfEdge) -> Result<(), Error> {
        let face = self.topology.triangle(edge).face;
        memory::push(&mut self.waypoints, Waypoint { position, face })?;
        self.meter.advance(1)
    }

    /// Adds the points at which a leg crosses `edges`, last first. The first of `edges` is not
    /// crossed: it only names the triangle that holds `source`.
    fn add_crossings(
        &mut self,
        source: DVec3,
        edges: &[HalfEdge],
        on_miss: OnMiss,
    ) -> Result<(), Error> {
        let topology = self.topology;
        // A redrawing goes back to the last bend, which had these numbers of waypoints and of
        // edges.
        let mut settled_waypoints = self.waypoints.len();
        let mut unsettled_edges = edges.len();

        let unfolded = unfold(topology, source, &edges[1..])?;
        for index in (1..edges.len()).rev() {
            let edge = edges[index];
            let side = topology.side(edge);
            let ahead = topology.to_frame(edge, self.latest());
            let fraction = unfolded[index - 1].crossing(ahead) * side.inverse_length;
            let crossing = point_on_edge(topology, edge, fraction);

            let is_miss = !(-TIE..=1.0 + TIE).contains(&fraction);
            if is_miss && on_miss == OnMiss::Redraw {
                self.waypoints.truncate(settled_waypoints);
                self.add_crossings(crossing, &edges[index..unsettled_edges], OnMiss::Bend)?;
                settled_waypoints = self.waypoints.len() + 1;
                unsettled_edges = index;
            }

            // A crossing that differs from a neighbour only by rounding becomes that very point, so
            // that it is dropped as a repeat in the end.
            let noise = TIE * side.length.min(self.route_length);
            let neighbours = [self.latest(), source];
            let same = neighbours.into_iter().find(|point| point.distance(crossing) <= noise);
            self.add(same.unwrap_or(crossing), edge)?;
        }
        Ok(())
    }

    /// The position that was added last.
    fn latest(&self) -> DVec3 {
        self.waypoints[self.waypoints.len() - 1].position
    }
}

/// The point at this `fraction` of a half-edge. Beyond an end, or within rounding of it, it is that
/// end.
fn point_on_edge(topology: &Topology, edge: HalfEdge, fraction: f64) -> DVec3 {
    let [start, end] = topology.ends(edge).map(|vertex| topology.point(vertex));
    if fraction < TIE {
        start
    } else if fraction > 1.0 - TIE {
        end
    } else {
        start + (end - start) * fraction
    }
}

/// Returns `source` in the frame of each of the `edges` that its rays cross in turn. It repeats the
/// unfolding that the search did.
fn unfold(topology: &Topology, source: DVec3, edges: &[HalfEdge]) -> Result<Vec<Source>, Error> {
    let Some(&first) = edges.first() else { return Ok(Vec::new()) };
    let mut unfolded = Source::new(topology.to_frame(first, source));
    let mut all = memory::with_capacity(edges.len())?;
    all.push(unfolded);
    for &[entry, next] in edges.array_windows() {
        let next_ends = topology.ends(next);
        let is_right = !next_ends.contains(&topology.start(entry));
        let starts_at_apex = next_ends[0] == topology.start(entry.previous());
        unfolded = unfolded
            .mirrored_if(is_right, topology.side(entry).length)
            .rotated(topology.side(entry.corner(is_right)).angle)
            .mirrored_if(starts_at_apex, topology.side(next).length);
        all.push(unfolded);
    }
    Ok(all)
}
