//! A window: an interval of an edge that straight rays from one source pass through.
//!
//! ```text
//!             C  apex
//!            / \
//!           /   \         The triangles that the rays have crossed are unfolded into the
//!          A-=====-B      frame of the half-edge A B, so the source lies below it.
//!             \  /
//!              \/
//!            source
//! ```

use super::trail::Trail;
use crate::surface::topology::HalfEdge;

/// Keeps a source off its edge, so that every ray has a side.
const MIN_DEPTH: f64 = 1e-120;

/// Where a source or a pseudo-source lies, unfolded into the frame of a half-edge.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Source {
    pub(super) x: f64,
    /// How far below the edge it lies.
    pub(super) depth: f64,
}

impl Source {
    /// A source at `x` along the edge, and `depth` away from it.
    #[inline(always)]
    pub(super) fn new([x, depth]: [f64; 2]) -> Self {
        Self { x, depth: depth.max(MIN_DEPTH) }
    }

    /// The square of its distance from a point of the frame.
    #[inline(always)]
    pub(super) fn distance_squared(self, [x, y]: [f64; 2]) -> f64 {
        let across = x - self.x;
        let up = y + self.depth;
        across * across + up * up
    }

    /// Returns where the line from it to a point above the edge crosses the edge.
    #[inline(always)]
    pub(super) fn crossing(self, [x, y]: [f64; 2]) -> f64 {
        self.x + (x - self.x) * (self.depth / (self.depth + y))
    }

    /// How far to the right of `point` its ray through `at` on the edge passes, as a cross product:
    /// the sine of the angle between them, times the distances to both.
    #[inline(always)]
    pub(super) fn miss(self, at: f64, [x, y]: [f64; 2]) -> f64 {
        (at - self.x) * (y + self.depth) - self.depth * (x - self.x)
    }

    /// If `is_mirrored`, the same source as seen from the other end of an edge of this `length`.
    #[inline(always)]
    pub(super) fn mirrored_if(self, is_mirrored: bool, length: f64) -> Self {
        Self { x: blend(is_mirrored, length - self.x, self.x), ..self }
    }

    /// The same source in the frame of the triangle's left side, which leaves the origin at this
    /// angle. This rotation is what unfolds one more triangle.
    #[inline(always)]
    pub(super) fn rotated(self, [cosine, sine]: [f64; 2]) -> Self {
        let x = self.x * cosine - self.depth * sine;
        let depth = self.x * sine + self.depth * cosine;
        Self { x, depth: clamp(depth, [MIN_DEPTH, f64::INFINITY]) }
    }
}

/// A window, or a *vertex event*: a vertex that waits for its turn to become a pseudo-source. Both
/// have one type, so that the queue and the inner loop need not tell them apart.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) source: Source,
    /// The distance from the start to the source, which is 0 unless that is a pseudo-source.
    pub(super) source_distance: f64,
    /// The x of the leftmost and the rightmost ray on the edge.
    pub(super) interval: [f64; 2],
    /// The number of a half-edge, and perhaps [`Self::VERTEX_EVENT`].
    tagged_edge: u32,
    pub(super) trail: Trail,
    /// The low bits of the number of its bucket, once it is in the queue.
    pub(super) bucket: u32,
}

impl Window {
    /// A bit that the number of no half-edge has.
    const VERTEX_EVENT: u32 = 1 << 31;

    /// A window that has yet to be put on a half-edge with [`Self::entering`].
    #[inline(always)]
    pub(super) fn new(
        source: Source,
        source_distance: f64,
        interval: [f64; 2],
        trail: Trail,
    ) -> Self {
        Self { source, source_distance, interval, tagged_edge: 0, trail, bucket: 0 }
    }

    /// The event for the vertex at `corner`, which has been reached at `distance`. `back_direction`
    /// is the direction that it was reached from, in the frame of `corner`.
    #[inline(always)]
    pub(super) fn vertex_event(corner: HalfEdge, distance: f64, back_direction: [f64; 2]) -> Self {
        let source = Source { x: back_direction[0], depth: back_direction[1] };
        let event = Self::new(source, distance, [0.0; 2], Trail::default());
        Self { tagged_edge: corner.0 | Self::VERTEX_EVENT, ..event }
    }

    #[inline(always)]
    pub(super) fn is_vertex_event(&self) -> bool {
        self.tagged_edge & Self::VERTEX_EVENT != 0
    }

    /// The angle from the corner of a vertex event to its back direction.
    pub(super) fn back_direction_angle(&self) -> f64 {
        self.source.depth.atan2(self.source.x)
    }

    /// The half-edge by which the rays enter their next triangle, or the corner of a vertex event.
    #[inline(always)]
    pub(super) fn edge(&self) -> HalfEdge {
        HalfEdge(self.tagged_edge & !Self::VERTEX_EVENT)
    }

    /// The same window on the half-edge `edge`, whose frame it must be in.
    #[inline(always)]
    pub(super) fn entering(self, edge: HalfEdge) -> Self {
        Self { tagged_edge: edge.0, ..self }
    }

    /// The same window with only the rays through `interval`.
    #[inline(always)]
    pub(super) fn narrowed_to(mut self, interval: [f64; 2]) -> Self {
        self.interval = interval;
        self
    }

    /// The distance from the start to `x` on the edge.
    #[inline(always)]
    pub(super) fn distance_at(&self, x: f64) -> f64 {
        self.source_distance + self.source.distance_squared([x, 0.0]).sqrt()
    }

    /// The distance from the start to the nearest point of the interval.
    #[inline(always)]
    pub(super) fn least_distance(&self) -> f64 {
        self.distance_at(clamp(self.source.x, self.interval))
    }

    /// The distance from the start through the window to a point above the edge. If no ray hits
    /// that point, the path bends at an end of the interval.
    #[inline(always)]
    pub(super) fn distance_through(&self, [x, y]: [f64; 2]) -> f64 {
        let bend = clamp(self.source.crossing([x, y]), self.interval);
        let across = x - bend;
        self.distance_at(bend) + (across * across + y * y).sqrt()
    }

    /// If `is_mirrored`, the same rays as seen from the other end of an edge of this `length`. The
    /// choice is as good as random, so it is made without a branch.
    #[inline(always)]
    pub(super) fn mirrored_if(self, is_mirrored: bool, length: f64) -> Self {
        let [left, right] = self.interval;
        let interval =
            [blend(is_mirrored, length - right, left), blend(is_mirrored, length - left, right)];
        Self { source: self.source.mirrored_if(is_mirrored, length), interval, ..self }
    }
}

/// Chooses between finite numbers without a branch, which the compiler makes even of
/// `select_unpredictable` here. A sum with weights of 0 and 1 is as exact.
#[inline(always)]
fn blend(condition: bool, then: f64, otherwise: f64) -> f64 {
    let weight = f64::from(u8::from(condition));
    weight * then + (1.0 - weight) * otherwise
}

/// As `f64::clamp`, but two instructions, since it checks nothing. NaN gives the low end.
#[inline(always)]
pub(super) fn clamp(value: f64, [low, high]: [f64; 2]) -> f64 {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}
