//! The targets of a matrix, with the indexes that its rows need.

use std::mem;
use std::ops::Range;

use crate::lists::Lists;
use crate::progress::Hook;
use crate::surface::mesh::{LOCATING_EFFORT, Location, Mesh};
use crate::surface::options::UnusedVertex;
use crate::surface::search::Targets;
use crate::surface::topology::{SurfacePoint, Topology};
use crate::{Error, memory};

pub(super) struct Columns {
    pub(super) count: usize,
    /// The surface points of the columns, in the order of their components. A vertex is there once.
    /// A point on an edge is there for each of its triangles.
    pub(super) targets: Targets,
    /// For each vertex, the columns that are at it or inside its triangles, and how far from it. Then
    /// for each target that is no vertex, its own column.
    pub(super) near_node: Lists<(usize, f64)>,
}

impl Columns {
    pub(super) fn new(
        mesh: &Mesh,
        locations: impl Iterator<Item = Location>,
        hook: &Hook,
    ) -> Result<Self, Error> {
        let topology = &mesh.topology;
        let expected = locations.size_hint().0;
        let mut meter = hook.meter("indexing", expected as u64);
        let mut count = 0;
        let mut points = Vec::new();
        let mut near = memory::with_capacity(expected)?;
        let mut is_target = memory::filled(topology.points.len(), false)?;
        for (column, location) in locations.enumerate() {
            for point in mesh.locate_or_skip(location, UnusedVertex::Skipped)? {
                let corners = [point.edge, point.edge.next(), point.edge.previous()];
                let corners = corners.map(|corner| topology.start(corner));
                for &vertex in &corners[..if point.is_vertex { 1 } else { 3 }] {
                    let offset = topology.point(vertex).distance(point.position);
                    memory::push(&mut near, (vertex, (column, offset)))?;
                }
                let is_repeated =
                    point.is_vertex && mem::replace(&mut is_target[corners[0] as usize], true);
                if !is_repeated {
                    memory::push(&mut points, (column, point))?;
                }
            }
            count += 1;
            let is_point = matches!(location, Location::Point(_));
            meter.advance_uneven(1, if is_point { LOCATING_EFFORT } else { 0 })?;
        }

        points.sort_unstable_by_key(|(_, point)| topology.component(point));
        let first_target = topology.points.len();
        for (node, &(column, point)) in (first_target as u32..).zip(&points) {
            if !point.is_vertex {
                memory::push(&mut near, (node, (column, 0.0)))?;
            }
        }
        Ok(Self {
            count,
            targets: Targets::new(memory::collect(points.iter().map(|&(_, point)| point))?, hook)?,
            near_node: Lists::grouped(first_target + points.len(), near.iter().copied())?,
        })
    }

    /// Returns the indices of the targets in the component of `start`. If that lies where
    /// components touch, the range spans them all, and perhaps others.
    pub(super) fn reachable_from(
        &self,
        topology: &Topology,
        start: &[SurfacePoint],
    ) -> Range<usize> {
        let components = start.iter().map(|point| topology.component(point));
        let (Some(first), Some(last)) = (components.clone().min(), components.max()) else {
            return 0..0;
        };
        let points = &self.targets.points;
        points.partition_point(|point| topology.component(point) < first)
            ..points.partition_point(|point| topology.component(point) <= last)
    }
}
