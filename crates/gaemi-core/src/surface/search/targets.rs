//! The *targets* of a search from one start to many points. It ends when all have their distances.
//!
//! A vertex gets its distance as in any field. A point inside a triangle is reached through a
//! window that enters that triangle, from one of its corners, or straight from a start in the same
//! triangle.

use std::ops::Range;

use hashbrown::HashMap;

use super::labels::Labels;
use super::window::Window;
use crate::progress::Hook;
use crate::surface::topology::{HalfEdge, SurfacePoint, Topology};
use crate::{Error, memory};

/// Points with an index by triangle. Any number of searches can share them.
pub(crate) struct Targets {
    pub(crate) points: Vec<SurfacePoint>,
    /// The indices of those inside each triangle.
    by_triangle: HashMap<usize, Vec<usize>>,
}

impl Targets {
    pub(crate) fn new(points: Vec<SurfacePoint>, hook: &Hook) -> Result<Self, Error> {
        let mut meter = hook.meter("indexing", points.len() as u64);
        let mut by_triangle: HashMap<usize, Vec<usize>> = HashMap::new();
        for (index, point) in points.iter().enumerate().filter(|(_, point)| !point.is_vertex) {
            let refused = memory::refused::<(usize, Vec<usize>)>(2 * by_triangle.len() + 1);
            by_triangle.try_reserve(1).map_err(|_| refused)?;
            memory::push(by_triangle.entry(point.edge.triangle()).or_default(), index)?;
            meter.advance(1)?;
        }
        Ok(Self { points, by_triangle })
    }

    fn are_all_vertices(&self) -> bool {
        self.by_triangle.is_empty()
    }

    /// Returns the indices of those inside the triangle of `edge`.
    #[inline(always)]
    pub(crate) fn inside(&self, edge: HalfEdge) -> &[usize] {
        self.by_triangle.get(&edge.triangle()).map_or(&[], Vec::as_slice)
    }
}

/// What one search knows of its targets. Clearing it takes time only for those that were reached.
#[derive(Default)]
pub(super) struct TargetLabels {
    /// For each point inside a triangle, the shortest path so far whose last segment does not start
    /// at a corner of that triangle.
    pub(super) direct: Vec<f64>,
    /// The indices of the points that have such a path.
    pub(super) reached: Vec<usize>,
    /// The indices of the points that the search still waits for.
    pending: Range<usize>,
}

impl TargetLabels {
    /// Begins a search from `start`, which waits for the `wanted` targets.
    pub(super) fn begin(
        &mut self,
        start: &[SurfacePoint],
        targets: &Targets,
        wanted: Range<usize>,
    ) -> Result<(), Error> {
        self.pending = wanted;
        for index in self.reached.drain(..) {
            self.direct[index] = f64::INFINITY;
        }
        if targets.are_all_vertices() {
            return Ok(());
        }
        memory::grow(&mut self.direct, targets.points.len(), f64::INFINITY)?;
        memory::reserve(&mut self.reached, targets.points.len())?;
        for from in start {
            for &index in targets.inside(from.edge) {
                self.improve(index, from.position.distance(targets.points[index].position));
            }
        }
        Ok(())
    }

    /// Relaxes the points in the triangles that `windows` enter. Returns the number of relaxations.
    pub(super) fn relax(
        &mut self,
        topology: &Topology,
        targets: &Targets,
        windows: &[Window],
    ) -> usize {
        if targets.are_all_vertices() {
            return 0;
        }
        let mut relaxations = 0;
        for window in windows.iter().filter(|window| !window.is_vertex_event()) {
            for &index in targets.inside(window.edge()) {
                let point = topology.to_frame(window.edge(), targets.points[index].position);
                self.improve(index, window.distance_through(point));
                relaxations += 1;
            }
        }
        relaxations
    }

    #[inline(always)]
    fn improve(&mut self, index: usize, distance: f64) {
        let known = &mut self.direct[index];
        if *known == f64::INFINITY && distance.is_finite() {
            self.reached.push(index);
        }
        *known = known.min(distance);
    }

    /// Returns true if all that are wanted lie within `settled`, the distance up to which the
    /// search is complete.
    pub(super) fn are_settled(
        &mut self,
        topology: &Topology,
        targets: &Targets,
        labels: &Labels,
        settled: f64,
    ) -> bool {
        while !self.pending.is_empty() {
            if self.distance(topology, targets, labels, self.pending.start) > settled {
                return false;
            }
            self.pending.start += 1;
        }
        true
    }

    /// Returns the shortest distance so far to the target with this `index`.
    pub(super) fn distance(
        &self,
        topology: &Topology,
        targets: &Targets,
        labels: &Labels,
        index: usize,
    ) -> f64 {
        let point = &targets.points[index];
        if point.is_vertex {
            return labels.distance(topology.start(point.edge));
        }
        let corners = topology.triangle(point.edge).sides.iter().map(|side| side.start);
        let from_corner =
            |vertex| labels.distance(vertex) + topology.point(vertex).distance(point.position);
        corners.map(from_corner).fold(self.direct[index], f64::min)
    }
}
