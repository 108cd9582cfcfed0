//! A window: a stretch of an edge that straight rays from one source pass through.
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

/// Keeps a source off its edge, so that every ray has a side.
pub(super) const LEAST_DEPTH: f64 = 1e-120;

#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The source's x, and how far below the edge it lies.
    pub(super) source: [f64; 2],
    /// The distance to the source itself.
    pub(super) base: f64,
    pub(super) span: [f64; 2],
    /// The half-edge by which the rays enter their next triangle.
    pub(super) edge: u32,
    pub(super) trail: Trail,
    /// Its bucket in the queue.
    pub(super) due: u32,
}

impl Window {
    /// The square of the distance from the source to a point of the frame.
    #[inline(always)]
    pub(super) fn square_to(&self, [x, y]: [f64; 2]) -> f64 {
        let (across, up) = (x - self.source[0], y + self.source[1]);
        across * across + up * up
    }

    /// The distance at a place on the edge.
    #[inline(always)]
    pub(super) fn at(&self, x: f64) -> f64 {
        self.base + self.square_to([x, 0.0]).sqrt()
    }

    #[inline(always)]
    pub(super) fn least(&self) -> f64 {
        self.at(clamp(self.source[0], self.span))
    }

    /// Where the line from the source to a point above the edge crosses it.
    #[inline(always)]
    pub(super) fn crossing(&self, [x, y]: [f64; 2]) -> f64 {
        let [from, depth] = self.source;
        from + (x - from) * (depth / (depth + y))
    }

    /// The shortest way through the window to a point above the edge, bent if it must be.
    #[inline(always)]
    pub(super) fn through_to(&self, [x, y]: [f64; 2]) -> f64 {
        let bend = clamp(self.crossing([x, y]), self.span);
        self.at(bend) + ((x - bend) * (x - bend) + y * y).sqrt()
    }

    /// The same rays in the frame of the opposite half-edge, if `is_reversed`.
    #[inline(always)]
    pub(super) fn reversed_if(self, is_reversed: bool, length: f64) -> Self {
        let ([x, depth], [low, high]) = (self.source, self.span);
        let pick = |kept: f64, other: f64| {
            std::hint::select_unpredictable(is_reversed, length - other, kept)
        };
        Self { source: [pick(x, x), depth], span: [pick(low, high), pick(high, low)], ..self }
    }

    /// The source in the frame of the side that leaves the origin at this angle.
    #[inline(always)]
    pub(super) fn source_beyond(&self, [cosine, sine]: [f64; 2]) -> [f64; 2] {
        let [x, depth] = self.source;
        [x * cosine - depth * sine, clamp(x * sine + depth * cosine, [LEAST_DEPTH, f64::INFINITY])]
    }
}

/// As `f64::clamp`, without its checks. NaN gives the low end.
#[inline(always)]
pub(super) fn clamp(value: f64, [low, high]: [f64; 2]) -> f64 {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}
