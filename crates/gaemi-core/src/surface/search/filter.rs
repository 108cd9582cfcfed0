//! Step 4 for one window: on which side of the apex its rays pass, and which of them are
//! *dominated*, that is, longer than a known path to the same point.
//!
//! ```text
//!             C  apex
//!            / \
//!      left /   \ right
//!          A-L===R-B        L and R are the ends of the window's interval.
//! ```
//!
//! Xin and Wang's filter: if the path through A and along the edge is shorter at R, then it is
//! shorter at every point from L to R, and the window is of no use. The same holds for B and L.
//!
//! All of this runs for every window. It uses `&` and `|` in place of `&&` and `||`, because the
//! outcomes are as good as random and a branch would often be mispredicted.

use std::hint::select_unpredictable;

use super::labels::{Labels, Split};
use super::window::{Window, clamp};
use crate::surface::tolerance::{NEAR_MISS, TIE};
use crate::surface::topology::{HalfEdge, Topology};

pub(super) struct Visibility {
    /// Whether a path through an end of the edge dominates the whole window.
    pub(super) is_dominated: bool,
    pub(super) left_ray: Ray,
    pub(super) right_ray: Ray,
    /// Where a shorter ray to the apex crosses the edge: see [`Split`]. It
    /// dominates each of this window's rays that crosses it. If there is none this is NaN, for
    /// which every comparison is false.
    pub(super) cutoff: f64,
}

/// The direction of the ray at one end of a window, relative to the apex.
pub(super) struct Ray {
    /// How far to the right of the apex it passes: see
    /// [`Source::miss`](super::window::Source::miss).
    miss: f64,
    /// What the square of `miss` would be at a right angle.
    scale_squared: f64,
}

impl Ray {
    /// Returns true if the sine of its angle to the apex is at most `sine`. Squares save two roots.
    #[inline(always)]
    pub(super) fn is_within(&self, sine: f64) -> bool {
        self.miss * self.miss <= sine * sine * self.scale_squared
    }
}

impl Visibility {
    /// Returns true if some ray leaves the triangle by its left side.
    #[inline(always)]
    pub(super) fn goes_left(&self) -> bool {
        self.left_ray.miss < 0.0
    }

    /// Returns true if some ray leaves the triangle by its right side.
    #[inline(always)]
    pub(super) fn goes_right(&self) -> bool {
        self.right_ray.miss > 0.0
    }

    /// Returns true if a ray hits the apex. A window that goes to neither side is that one ray.
    #[inline(always)]
    pub(super) fn hits_apex(&self) -> bool {
        self.goes_left() == self.goes_right()
    }

    /// Returns true if a ray hits the apex, or misses it so narrowly that rounding may be the
    /// cause.
    #[inline(always)]
    pub(super) fn reaches_apex(&self) -> bool {
        self.hits_apex() | self.left_ray.is_within(NEAR_MISS) | self.right_ray.is_within(NEAR_MISS)
    }

    /// Returns true if each ray of `window` would cross the shorter ray on its way to the right or
    /// left side.
    #[inline(always)]
    pub(super) fn is_cut_off(&self, window: &Window, is_right: bool) -> bool {
        let [left, right] = window.interval;
        (is_right & (self.cutoff > right)) | (!is_right & (self.cutoff < left))
    }
}

/// All that the filters need of the triangle that a window enters.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Surroundings {
    /// The lengths of A B, A C and B C.
    length: f64,
    left_length: f64,
    right_length: f64,
    /// The cosine and the sine of the angles at A and B.
    start_angle: [f64; 2],
    end_angle: [f64; 2],
    /// The labels of A and B, and of the half-edge between them.
    start_distance: f64,
    end_distance: f64,
    split: Split,
}

impl Surroundings {
    #[inline(always)]
    pub(super) fn of(topology: &Topology, labels: &Labels, edge: HalfEdge) -> Self {
        let [entry, right, left] = topology.sides_from(edge);
        Self {
            length: entry.length,
            left_length: left.length,
            right_length: right.length,
            start_angle: entry.angle,
            end_angle: right.angle,
            start_distance: labels.distance(entry.start),
            end_distance: labels.distance(right.start),
            split: *labels.split(edge),
        }
    }

    #[inline(always)]
    pub(super) fn exit_length(&self, is_right: bool) -> f64 {
        select_unpredictable(is_right, self.right_length, self.left_length)
    }

    /// Applies the filters to `window`. For a vertex event the result is meaningless, but harmless
    /// to compute.
    #[inline(always)]
    pub(super) fn visibility(&self, window: &Window, noise: f64) -> Visibility {
        let apex = [self.start_angle[0] * self.left_length, self.start_angle[1] * self.left_length];
        let source = window.source;
        let [left, right] = window.interval;
        let to_left_squared = source.distance_squared([left, 0.0]);
        let to_right_squared = source.distance_squared([right, 0.0]);
        let to_apex_squared = source.distance_squared(apex);

        let through_start = self.start_distance + right;
        let through_end = self.end_distance + (self.length - left);
        let is_dominated = dominates(through_start, window, to_right_squared, noise)
            | dominates(through_end, window, to_left_squared, noise);

        let split = self.split;
        let is_split_shorter =
            (split.distance > 0.0) & dominates(split.distance, window, to_apex_squared, noise);

        Visibility {
            is_dominated,
            left_ray: Ray {
                miss: source.miss(left, apex),
                scale_squared: to_left_squared * to_apex_squared,
            },
            right_ray: Ray {
                miss: source.miss(right, apex),
                scale_squared: to_right_squared * to_apex_squared,
            },
            cutoff: select_unpredictable(is_split_shorter, split.crossing, f64::NAN),
        }
    }

    /// Returns the rays of `window` that leave by the right or the left side, and do not cross the
    /// shorter ray that enters at `cutoff`. They are in a frame that runs along that side, towards
    /// the apex. The flag is false if they are dominated there.
    #[inline(always)]
    pub(super) fn leave(
        &self,
        window: Window,
        is_right: bool,
        cutoff: f64,
        noise: f64,
    ) -> (Window, bool) {
        let length = self.length;
        let pick = |left: f64, right: f64| select_unpredictable(is_right, right, left);
        // Mirror the right side onto the left, so that one piece of code serves both without a
        // branch. From here on, the exit runs from the origin to the apex at this angle.
        let mut window = window.mirrored_if(is_right, length);
        let cutoff = pick(cutoff, length - cutoff);
        let exit_length = self.exit_length(is_right);
        let cosine = pick(self.start_angle[0], self.end_angle[0]);
        let sine = pick(self.start_angle[1], self.end_angle[1]);
        let apex = [cosine * exit_length, sine * exit_length];
        let source = window.source;

        // Where the ray through `at` meets the exit. It divides the exit in the ratio of its
        // distances from the two ends. A ray to the right of the apex is taken to hit the apex.
        let hit = |at: f64| {
            let origin_miss = at * source.depth;
            let apex_miss = clamp(source.miss(at, apex), [f64::MIN, -f64::MIN_POSITIVE]);
            exit_length * (origin_miss / (origin_miss - apex_miss))
        };
        let [left, right] = window.interval;
        let right = if cutoff < right { cutoff } else { right };
        window.interval = [hit(left), hit(right)];

        // Xin and Wang's filter again, for the corner opposite to the exit. A path from there to
        // the leftmost ray's exit crosses all the other rays, so if it dominates that one, it
        // dominates them all.
        let leftmost = [cosine * window.interval[0], sine * window.interval[0]];
        let across = length - leftmost[0];
        let from_opposite = (across * across + leftmost[1] * leftmost[1]).sqrt();
        let through_opposite = pick(self.end_distance, self.start_distance) + from_opposite;
        let is_dominated =
            dominates(through_opposite, &window, source.distance_squared(leftmost), noise);

        window.source = source.rotated([cosine, sine]);
        (window, !is_dominated)
    }
}

/// Returns true if a path of this `length` to some point is shorter, by more than a tie and the
/// `noise`, than the ray of `window` to it. `ray_squared` is the square of that point's distance
/// from the window's source.
#[inline(always)]
fn dominates(length: f64, window: &Window, ray_squared: f64, noise: f64) -> bool {
    let beyond_source = length * (1.0 + TIE) + (noise - window.source_distance);
    // Comparing signed squares saves a square root.
    beyond_source * beyond_source.abs() < ray_squared
}
