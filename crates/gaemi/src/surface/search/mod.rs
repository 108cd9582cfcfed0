//! Exact distances over a mesh, by passing [windows](window) from triangle to triangle.
//!
//! This is Chen and Han's algorithm with Xin and Wang's filter. A shortest route is straight once its
//! triangles are unfolded, and bends only at saddles, boundaries and the like. Such a vertex becomes a
//! source of its own. A window is dropped when a known way to a vertex beats all of it.
//!
//! For one target the windows are taken in A* order, by their distance plus the straight way on through
//! space. Every distance is that of a real walk, so rounding can only cost its own size.

mod cross;
mod emit;
mod labels;
mod queue;
mod rivals;
mod trace;
mod trail;
mod window;

use glam::DVec3;
use labels::Labels;
use queue::Queue;
use trail::{START, Trail, Trails};
use window::Window;

use super::mesh::Place;
use super::mesh::topology::{Onward, Topology, turned};
use super::tolerance::GAIN;
use crate::Error;
use crate::progress::Meter;

/// In a window's `edge`, marks a vertex that waits to become a source. The rest is a half-edge that
/// starts at it, and the window's source is the way back in that frame.
const VERTEX: u32 = 1 << 31;

/// The widths of the queue's buckets, in strides. A* keys grow far more slowly than distances.
const FIELD_BUCKET: f64 = 2.0;
const ROUTE_BUCKET: f64 = 0.25;

/// `AIMED` functions are for one target: they use A*, and keep trails.
pub(super) struct Search<'a> {
    topology: &'a Topology,
    labels: Labels,
    queue: Queue,
    batch: Vec<Window>,
    trails: Trails,
    /// The rounding that a long edge can leave in a distance.
    noise: f64,
    target: DVec3,
    /// The triangles that the target is in, and each of their corners with a half-edge there.
    target_triangles: Vec<u32>,
    target_corners: Vec<(u32, u32)>,
    /// Nothing with a greater key matters. For a target, it is the shortest way there so far.
    limit: f64,
    /// The last straight part of that way.
    arrival: Trail,
}

/// How a search ended.
pub(super) enum End {
    Done,
    /// No route is shorter than this.
    Cancelled(f64),
}

impl<'a> Search<'a> {
    pub(super) fn new(topology: &'a Topology) -> Result<Self, Error> {
        Ok(Self {
            topology,
            labels: Labels::new(topology)?,
            queue: Queue::new(),
            batch: Vec::new(),
            trails: Trails::default(),
            noise: GAIN * topology.longest_edge,
            target: DVec3::ZERO,
            target_triangles: Vec::new(),
            target_corners: Vec::new(),
            limit: 0.0,
            arrival: Trail::default(),
        })
    }

    /// The distance to each vertex. Only those up to the last field's limit are final.
    pub(super) fn distances(&self) -> &[f64] {
        &self.labels.distances
    }

    /// The length of the last route.
    pub(super) fn length(&self) -> f64 {
        self.limit
    }

    pub(super) fn field(
        &mut self,
        sources: &[Place],
        limit: f64,
        meter: Meter,
    ) -> Result<End, Error> {
        self.labels.clear();
        self.queue.reset(0.0, FIELD_BUCKET * self.topology.stride);
        self.limit = limit;
        sources.iter().for_each(|&source| self.start::<false>(source));
        self.run::<false>(meter)
    }

    /// The places of each end are one point, to within rounding.
    pub(super) fn route(
        &mut self,
        from: &[Place],
        to: &[Place],
        meter: Meter,
    ) -> Result<End, Error> {
        let (topology, straight) = (self.topology, from[0].point.distance(to[0].point));
        self.labels.clear();
        self.trails.clear();
        self.queue.reset(straight, ROUTE_BUCKET * topology.stride);
        self.target_triangles = to.iter().map(|place| place.edge / 4).collect();
        let corners = |place: &Place| {
            topology.triangle(place.edge).sides.map(|side| (side.corner, place.edge))
        };
        self.target_corners = to.iter().flat_map(corners).collect();
        (self.target, self.limit) = (to[0].point, f64::INFINITY);
        match from.iter().find(|place| self.target_triangles.contains(&(place.edge / 4))) {
            Some(place) => {
                (self.limit, self.arrival) = (straight, self.trails.begin(START, place.edge))
            }
            None => from.iter().for_each(|&place| self.start::<true>(place)),
        }
        let end = self.run::<true>(meter)?;
        if self.trails.has_failed {
            Err(Error::Memory { bytes: size_of::<Trail>() })
        } else {
            Ok(end)
        }
    }

    fn run<const AIMED: bool>(&mut self, mut meter: Meter) -> Result<End, Error> {
        let (mut batch, mut reached) = (std::mem::take(&mut self.batch), 0);
        while self.queue.next_batch(&mut batch, self.limit)? {
            self.advance::<AIMED>(&batch);
            let gained = self.labels.reached.len()
                - std::mem::replace(&mut reached, self.labels.reached.len());
            if meter.cancelled_after_uneven(gained, batch.len() / 4) {
                return Ok(End::Cancelled(self.queue.least().min(self.limit)));
            }
        }
        self.batch = batch;
        Ok(End::Done)
    }

    /// Offers a way to the vertex at which `corner` starts. `back` is the way back, in that frame.
    #[inline(always)]
    fn reach<const AIMED: bool>(
        &mut self,
        corner: u32,
        distance: f64,
        back: [f64; 2],
        trail: Trail,
    ) {
        let vertex = self.topology.side(corner).corner;
        if !self.labels.offer(vertex, distance) {
            return;
        }
        let mut key = distance;
        if AIMED {
            self.labels.trails[vertex as usize] = trail;
            key += self.topology.points[vertex as usize].distance(self.target);
            if key < self.limit
                && let Some(&(_, edge)) =
                    self.target_corners.iter().find(|&&(corner, _)| corner == vertex)
            {
                (self.limit, self.arrival) = (key, self.trails.begin(vertex, edge));
            }
        }
        if self.topology.onward[vertex as usize] != Onward::Nowhere {
            let edge = corner | VERTEX;
            self.queue.push(
                key,
                Window { source: back, base: distance, span: [0.0; 2], edge, trail, due: 0 },
            );
        }
    }

    /// Sends a window out of the triangle of `entry` by its left or right side, into every triangle
    /// there. Its frame runs along that side, from the end of `entry` to the apex.
    #[inline(always)]
    fn leave<const AIMED: bool>(&mut self, entry: u32, is_right: bool, window: Window) {
        let (topology, exit) = (self.topology, turned(entry, 2 - u32::from(is_right)));
        let (side, apex) = (topology.side(exit), topology.side(turned(entry, 2)).corner);
        let from = topology.side(turned(entry, is_right.into())).corner;
        let mut key = window.least();
        if AIMED {
            let [x, y] = topology.project(exit, self.target);
            key = window
                .through_to([std::hint::select_unpredictable(is_right, x, side.length - x), y]);
        }
        let mut link = side.link;
        while link.edge() != exit && key <= self.limit {
            let mut next = window.reversed_if(!link.starts_at(from, apex), side.length);
            next.edge = link.edge();
            if AIMED {
                next.trail = match link.is_crowded() {
                    true => self.trails.jump(window.trail, next.edge),
                    false => self.trails.turn(window.trail, is_right, next.edge),
                };
                if self.target_triangles.contains(&(next.edge / 4)) {
                    (self.limit, self.arrival) = (key, next.trail);
                }
            }
            self.queue.push(key, next);
            if !link.is_crowded() {
                return;
            }
            self.labels.rivals.announce(next);
            link = topology.side(link.edge()).link;
        }
    }
}
