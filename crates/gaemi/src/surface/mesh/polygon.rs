//! Splits polygons into triangles.
//!
//! A polygon becomes a fan from its first corner, unless it is flat and that fan would spill out of
//! it. Then it is split by ear clipping. An *ear* is a convex corner whose triangle with its two
//! neighbours holds no other corner. By Meisters' two ears theorem, every simple polygon of more than
//! three corners has one, and cutting it off leaves a simple polygon.
//!
//! Every corner is used, even one on a straight side, so a polygon stays joined to its neighbours.

use glam::{DVec2, DVec3};

use crate::progress::Meter;
use crate::surface::tolerance::{AREA_NOISE, FLAT_POLYGON, FOLDED_FAN};
use crate::surface::topology::IndexedTriangle;
use crate::{Error, memory};

/// Checking so many corners against an ear takes about as long as splitting off one triangle.
const CHECKS_PER_TRIANGLE: usize = 8;

/// Keeps its buffers from one polygon to the next. It knows a corner by its place in the polygon.
#[derive(Default)]
pub(super) struct Triangulator {
    /// The corners in the polygon's plane, anticlockwise and within the unit circle.
    flat: Vec<DVec2>,
    /// What is left of the polygon, as a doubly linked list.
    nodes: Vec<Node>,
    /// The corners that are not strictly convex, sorted by x. If any corner lies in the triangle of
    /// an ear, one of these does.
    reflex: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Node {
    before: usize,
    after: usize,
    is_clipped: bool,
}

impl Triangulator {
    /// Appends the triangles of a `face` with at least three `corners`, which are numbers of `points`.
    pub(super) fn split(
        &mut self,
        points: &[DVec3],
        face: u32,
        corners: &[u32],
        triangles: &mut Vec<IndexedTriangle>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        memory::reserve(triangles, corners.len() - 2)?;
        if corners.len() > 3
            && let Some(normal) = normal_if_fan_spills(points, corners)
            && self.lay_flat(points, corners, normal)?
        {
            return self.clip_ears(meter, |ear| {
                triangles.push(IndexedTriangle { corners: ear.map(|place| corners[place]), face });
            });
        }
        for &[b, c] in corners[1..].array_windows() {
            triangles.push(IndexedTriangle { corners: [corners[0], b, c], face });
        }
        Ok(())
    }

    /// Projects the polygon along its `normal`, and tells whether it is flat enough for that.
    fn lay_flat(
        &mut self,
        points: &[DVec3],
        corners: &[u32],
        normal: DVec3,
    ) -> Result<bool, Error> {
        let origin = points[corners[0] as usize];
        let offsets = || corners.iter().map(|&corner| points[corner as usize] - origin);
        let size = offsets().map(DVec3::length).fold(0.0, f64::max);
        let (x_axis, y_axis) = normal.any_orthonormal_pair();
        self.flat.clear();
        memory::reserve(&mut self.flat, corners.len())?;
        for offset in offsets() {
            self.flat.push(DVec2::new(offset.dot(x_axis), offset.dot(y_axis)) / size);
        }
        Ok(offsets().all(|offset| offset.dot(normal).abs() <= FLAT_POLYGON * size))
    }

    /// Goes round and round the flat polygon, and gives each ear that it cuts off to `emit`.
    fn clip_ears(
        &mut self,
        meter: &mut Meter,
        mut emit: impl FnMut([usize; 3]),
    ) -> Result<(), Error> {
        self.link_corners()?;
        let mut corner = 0;
        let mut remaining = self.flat.len();
        let mut failed_in_a_row = 0;
        let mut is_out_of_ears = false;
        while remaining > 2 {
            let Node { before, after, .. } = self.nodes[corner];
            // After a whole round without an ear, the polygon must cross itself. It has no inside to
            // stay in then, so any corner will do.
            is_out_of_ears |= failed_in_a_row > remaining;
            let mut checks = 0;
            if is_out_of_ears || self.is_ear([before, corner, after], &mut checks) {
                emit([before, corner, after]);
                self.nodes[corner].is_clipped = true;
                self.nodes[before].after = after;
                self.nodes[after].before = before;
                remaining -= 1;
                failed_in_a_row = 0;
                // Skipping a corner makes small ears all round, instead of a fan of long ones.
                corner = self.nodes[after].after;
            } else {
                failed_in_a_row += 1;
                corner = after;
            }
            if meter.cancelled_after_uneven(0, 1 + checks / CHECKS_PER_TRIANGLE) {
                return Err(Error::Cancelled);
            }
        }
        Ok(())
    }

    /// Sets up the list of all corners, and that of the reflex ones.
    fn link_corners(&mut self) -> Result<(), Error> {
        let count = self.flat.len();
        self.nodes.clear();
        self.reflex.clear();
        memory::reserve(&mut self.nodes, count)?;
        memory::reserve(&mut self.reflex, count)?;
        for corner in 0..count {
            let before = (corner + count - 1) % count;
            let after = (corner + 1) % count;
            self.nodes.push(Node { before, after, is_clipped: false });
            if self.signed_area(before, corner, after) <= AREA_NOISE {
                self.reflex.push(corner);
            }
        }
        self.reflex.sort_unstable_by(|&a, &b| self.flat[a].x.total_cmp(&self.flat[b].x));
        Ok(())
    }

    /// Whether the middle one of three consecutive corners is an ear. Counts the corners that it
    /// looks at in `checks`.
    fn is_ear(&self, [a, b, c]: [usize; 3], checks: &mut usize) -> bool {
        let area = self.signed_area(a, b, c);
        if area <= AREA_NOISE {
            // A corner on a straight side covers nothing, so it can always be cut off.
            return area >= -AREA_NOISE;
        }
        let ear = [self.flat[a], self.flat[b], self.flat[c]];
        let low = ear[0].min(ear[1]).min(ear[2]) - AREA_NOISE;
        let high = ear[0].max(ear[1]).max(ear[2]) + AREA_NOISE;
        let first = self.reflex.partition_point(|&corner| self.flat[corner].x < low.x);
        for &corner in &self.reflex[first..] {
            let point = self.flat[corner];
            if point.x > high.x {
                break;
            }
            *checks += 1;
            let is_left_of = |from, to| self.signed_area(from, to, corner) >= -AREA_NOISE;
            // Points are compared, not places: an outline with a bridge to a hole passes some twice.
            if !self.nodes[corner].is_clipped
                && (low.y..=high.y).contains(&point.y)
                && !ear.contains(&point)
                && is_left_of(a, b)
                && is_left_of(b, c)
                && is_left_of(c, a)
            {
                return false;
            }
        }
        true
    }

    /// Twice the area of a triangle of corners. It is negative if they run clockwise.
    fn signed_area(&self, a: usize, b: usize, c: usize) -> f64 {
        (self.flat[b] - self.flat[a]).perp_dot(self.flat[c] - self.flat[a])
    }
}

/// The polygon's normal, if some triangle of its fan faces the other way.
fn normal_if_fan_spills(points: &[DVec3], corners: &[u32]) -> Option<DVec3> {
    let offset = |corner: u32| points[corner as usize] - points[corners[0] as usize];
    let vector_areas = || corners[1..].array_windows().map(|&[b, c]| offset(b).cross(offset(c)));
    let total: DVec3 = vector_areas().sum();
    let normal = total.try_normalize()?;
    let stays_inside = vector_areas().all(|area| area.dot(normal) >= -FOLDED_FAN * total.length());
    if stays_inside { None } else { Some(normal) }
}
