//! A *beam*: the straight rays from a vertex that have crossed the same triangles. These are unfolded
//! into one plane, with the vertex at its origin.
//!
//! ```text
//!             C  apex
//!            / \
//!           A-L=R-B      The beam enters by the edge from A to B, between the rays L and R.
//!             \ /
//!            origin
//! ```
//!
//! Unlike a window, a beam keeps its rays as it moves on, so a crossing takes no division and no root.

use glam::DVec2;

use super::gate::{Entry, Gate};
use crate::surface::tolerance::{NARROW, NEAR_MISS, TIE};
use crate::surface::topology::{HalfEdge, Topology};

#[derive(Clone, Copy)]
pub(super) struct Beam {
    pub(super) entry: Entry,
    /// Where A lies.
    left_end: DVec2,
    /// Unit vectors: from A to B, and along L and R.
    along: DVec2,
    left_ray: DVec2,
    right_ray: DVec2,
}

/// A path from the origin that is straight, or all but.
pub(super) struct Path {
    pub(super) length: f64,
    /// The directions in which it leaves and arrives.
    pub(super) departure: DVec2,
    arrival: DVec2,
}

impl Beam {
    /// Returns all rays from `corner`, as they enter the triangle opposite, if there is one. Its plane
    /// is the frame of `corner`.
    pub(super) fn from_corner(topology: &Topology, corner: HalfEdge) -> Option<Self> {
        let entry = Entry::beyond(topology, corner.next(), topology.start(corner.previous()));
        let [cosine, sine] = topology.side(corner.next()).angle;
        (entry != Entry::NONE).then(|| Self {
            entry,
            left_end: topology.apex(corner).into(),
            along: DVec2::new(cosine, -sine),
            left_ray: topology.side(corner).angle.into(),
            right_ray: DVec2::X,
        })
    }

    /// Returns true if paths to A and B of these lengths make each ray longer than the shortest way,
    /// by more than a tie and the `noise`. This is Xin and Wang's filter, multiplied out.
    #[inline(always)]
    pub(super) fn is_dominated(
        &self,
        gate: &Gate,
        [to_left, to_right]: [f64; 2],
        noise: f64,
    ) -> bool {
        let length = gate.rough_length();
        let through_left =
            to_left * self.along.perp_dot(self.right_ray) + self.right_ray.perp_dot(self.left_end);
        let through_right = (to_right + length) * self.along.perp_dot(self.left_ray)
            - self.left_ray.perp_dot(self.left_end);
        let depth = self.along.perp_dot(self.left_end) - (TIE * (to_left + length) + noise);
        (through_left < depth) | (through_right < depth)
    }

    /// Takes it into its next triangle, if it just passes on to one side. Returns `None` otherwise.
    #[inline(always)]
    pub(super) fn passed_on(&self, gate: &Gate) -> Option<Self> {
        let to_apex = self.left_side(gate);
        let apex = self.left_end + to_apex;
        let [left, right] = self.clearances(apex);
        let is_right = left < right;
        let entry = gate.beyond[usize::from(is_right)];
        if self.reaches(apex) | (entry == Entry::NONE) | gate.holds_target() {
            return None;
        }
        Some(Self {
            entry,
            left_end: self.left_end + to_apex * f64::from(u8::from(is_right)),
            along: self.along_exit(gate, is_right),
            ..*self
        })
    }

    /// Returns the rays that pass left and right of the apex, in their next triangles. A part that is
    /// only rounding noise is left out.
    #[inline(always)]
    pub(super) fn parts(&self, gate: &Gate) -> [Option<Self>; 2] {
        let apex = self.apex(gate);
        let distance = apex.length();
        let [left_clearance, right_clearance] = self.clearances(apex);
        let left = Self {
            entry: gate.beyond[0],
            along: self.along_exit(gate, false),
            right_ray: if right_clearance > 0.0 { apex / distance } else { self.right_ray },
            ..*self
        };
        let right = Self {
            entry: gate.beyond[1],
            left_end: apex,
            along: self.along_exit(gate, true),
            left_ray: if left_clearance > 0.0 { apex / distance } else { self.left_ray },
            ..*self
        };
        [(left, left_clearance), (right, right_clearance)].map(|(part, clearance)| {
            (clearance > NARROW * distance && part.entry != Entry::NONE).then_some(part)
        })
    }

    /// Returns the direction from C to B, or from A to C.
    #[inline(always)]
    fn along_exit(&self, gate: &Gate, is_right: bool) -> DVec2 {
        self.along.rotate(gate.turns[usize::from(is_right)].into())
    }

    /// Returns the vector from A to C.
    #[inline(always)]
    fn left_side(&self, gate: &Gate) -> DVec2 {
        self.along_exit(gate, false) * gate.left_length
    }

    #[inline(always)]
    pub(super) fn apex(&self, gate: &Gate) -> DVec2 {
        self.left_end + self.left_side(gate)
    }

    /// Returns where a point of its half-edge's frame lies.
    pub(super) fn unfold(&self, topology: &Topology, [x, y]: [f64; 2]) -> DVec2 {
        let length = topology.side(self.entry.edge()).length;
        let x = if self.entry.is_mirrored() { length - x } else { x };
        self.left_end + self.along.rotate(DVec2::new(x, y))
    }

    /// Returns how far `point` lies to the right of L, and to the left of R.
    #[inline(always)]
    fn clearances(&self, point: DVec2) -> [f64; 2] {
        [point.perp_dot(self.left_ray), self.right_ray.perp_dot(point)]
    }

    /// Returns true if a ray hits `point`, or misses it so narrowly that rounding may be the cause.
    #[inline(always)]
    fn reaches(&self, point: DVec2) -> bool {
        let [left, right] = self.clearances(point);
        let least = if left < right { left } else { right };
        least * least.abs() >= -NEAR_MISS * NEAR_MISS * point.length_squared()
    }

    /// Returns the path to `point`, if it reaches that. If no ray hits, the path bends on the edge.
    #[inline(always)]
    pub(super) fn path_to(&self, topology: &Topology, point: DVec2) -> Option<Path> {
        if !self.reaches(point) {
            return None;
        }
        let [left, right] = self.clearances(point);
        if left >= 0.0 && right >= 0.0 {
            return Some(Path { length: point.length(), departure: point, arrival: point });
        }
        let ray = if left < right { self.left_ray } else { self.right_ray };
        let offset = ray.perp_dot(self.left_end) / self.along.perp_dot(ray);
        let offset = offset.max(0.0).min(topology.side(self.entry.edge()).length);
        let bend = self.left_end + self.along * offset;
        let length = bend.length() + bend.distance(point);
        Some(Path { length, departure: ray, arrival: point - bend })
    }

    /// Returns the direction back along a `path` to the apex, in the frame of the apex's corner.
    #[inline(always)]
    pub(super) fn back_from_apex(&self, gate: &Gate, path: &Path) -> DVec2 {
        // The apex's own half-edge runs from C to A, or if mirrored, from C to B.
        let side = self.along_exit(gate, self.entry.is_mirrored());
        let up = if self.entry.is_mirrored() { -side } else { side };
        DVec2::new(up.dot(path.arrival), up.perp_dot(path.arrival).abs())
    }
}
