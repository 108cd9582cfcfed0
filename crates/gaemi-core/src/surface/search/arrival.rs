//! Finds the triangles that a leg of a field's route crosses, from one ray that its last vertex
//! keeps.
//!
//! All rays of a window have crossed the same triangles. The one that reached the vertex often
//! touches other vertices, and rounding would decide on which side it passes them. So a vertex keeps
//! the window's middle ray, which is farthest from them, and that is walked back.
//!
//! ```text
//!             C  the vertex
//!            / \
//!           A-=M=-B      M is the middle of the window's interval.
//!            \ | /
//!             \|/
//!            origin
//! ```

use glam::DVec2;

use super::window::Window;
use crate::surface::topology::{HalfEdge, Topology};

/// The middle ray of the window that gave a vertex its distance.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Arrival {
    /// The window's source: its x, and its depth below the edge.
    source: [f64; 2],
    /// The x at which the ray crosses the edge.
    middle: f64,
    /// The number of the window's half-edge. It is widened, so that there is no padding.
    edge: u64,
}

impl Arrival {
    #[inline(always)]
    pub(super) fn of(window: &Window) -> Self {
        let [left, right] = window.interval;
        Self {
            source: [window.source.x, window.source.depth],
            middle: 0.5 * (left + right),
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
        let direction = (source - DVec2::new(arrival.middle, 0.0)).normalize();
        Self { edge, start: topology.start(edge), source, direction }
    }

    /// Crosses its edge into the triangle of `twin`, which is another half-edge of that edge.
    pub(super) fn enter(&mut self, topology: &Topology, twin: HalfEdge) {
        self.edge = twin;
        if self.start != topology.start(twin) {
            self.mirror(topology);
        }
    }

    /// Returns the apex of the triangle just entered: how far it is to the left of the ray, and how
    /// far from the source along it.
    pub(super) fn apex(&self, topology: &Topology) -> [f64; 2] {
        let offset = DVec2::from(topology.apex(self.edge)) - self.source;
        [self.direction.perp_dot(offset), -self.direction.dot(offset)]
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
