//! Finds the triangles that a leg of a field's route crosses, from the window that its last vertex
//! keeps.
//!
//! All rays of a window have crossed the same triangles. The one that reached the vertex often
//! touches other vertices, and rounding would decide on which side it passes them. So the ray that
//! is walked back is the window's bisector, which is farthest from them.
//!
//! ```text
//!             C  the vertex
//!            / \
//!           A-=+=-B      the window's interval, with the bisector through it
//!            \ | /
//!             \|/
//!            origin
//! ```

use glam::DVec2;

use super::window::Window;
use crate::surface::topology::{HalfEdge, Topology};

/// The window that gave a vertex its distance.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Arrival {
    /// The window's source: its x, and its depth below the edge.
    source: [f64; 2],
    interval: [f64; 2],
    /// The number of the window's half-edge. It is widened, so that there is no padding.
    edge: u64,
}

impl Arrival {
    #[inline(always)]
    pub(super) fn of(window: &Window) -> Self {
        Self {
            source: [window.source.x, window.source.depth],
            interval: window.interval,
            edge: window.edge().0.into(),
        }
    }
}

/// A ray on its way back to its source. It is in the frame of the half-edge that it crosses next,
/// with the source above that.
pub(super) struct BackRay {
    pub(super) edge: HalfEdge,
    /// The vertex at the origin of the frame. It is either end of `edge`.
    start: u32,
    source: DVec2,
    /// A unit vector towards the source.
    direction: DVec2,
}

impl BackRay {
    pub(super) fn new(topology: &Topology, arrival: Arrival) -> Self {
        let edge = HalfEdge(arrival.edge as u32);
        let source = DVec2::from(arrival.source);
        let [left, right] = arrival.interval.map(|x| (source - DVec2::new(x, 0.0)).normalize());
        // Both terms lie along the bisector. The first vanishes at an angle of π, and the second at 0.
        let direction = ((left + right) + (left - right).perp()).normalize();
        Self { edge, start: topology.start(edge), source, direction }
    }

    /// Crosses its edge into the triangle of `twin`, which is another half-edge of that edge.
    pub(super) fn enter(&mut self, topology: &Topology, twin: HalfEdge) {
        self.edge = twin;
        if self.start != topology.start(twin) {
            self.mirror(topology);
        }
    }

    /// Returns how far to the left of it the apex of the triangle just entered lies.
    pub(super) fn apex_offset(&self, topology: &Topology) -> f64 {
        self.direction.perp_dot(DVec2::from(topology.apex(self.edge)) - self.source)
    }

    /// Goes on to the right or the left side of the triangle just entered.
    pub(super) fn turn(&mut self, topology: &Topology, is_right: bool) {
        if is_right {
            self.mirror(topology);
        }
        let [cosine, sine] = topology.side(self.edge.corner(is_right)).angle;
        let rotation = DVec2::new(cosine, -sine);
        self.source = rotation.rotate(self.source);
        self.direction = rotation.rotate(self.direction);
        self.edge = self.edge.exit(is_right);
    }

    /// Moves the origin of the frame to the other end of the edge.
    fn mirror(&mut self, topology: &Topology) {
        let [start, end] = topology.ends(self.edge);
        self.start = if self.start == start { end } else { start };
        self.source.x = topology.side(self.edge).length - self.source.x;
        self.direction.x = -self.direction.x;
    }
}
