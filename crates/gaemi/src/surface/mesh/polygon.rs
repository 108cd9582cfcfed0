//! Splits polygons into triangles: as a fan, or by clipping ears if a flat one's fan would spill out.
//!
//! Every corner is used, even one on a straight side, so a polygon stays joined to its neighbours.

use glam::{DVec2, DVec3};

use crate::surface::tolerance::{FLAT_POLYGON, WELD};

#[derive(Default)]
pub(super) struct Splitter {
    /// The corners in the polygon's plane, turning left.
    flat: Vec<DVec2>,
    /// The corners before and after each one that is not yet clipped.
    links: Vec<Option<[usize; 2]>>,
    /// The corners that may lie in an ear, from left to right.
    hollows: Vec<usize>,
}

impl Splitter {
    pub(super) fn split(
        &mut self,
        points: &[DVec3],
        corners: &[u32],
        mut push: impl FnMut([u32; 3]),
    ) {
        if corners.len() > 3 && self.flatten_if_fan_spills(points, corners) {
            self.clip_ears(|triangle| push(triangle.map(|at| corners[at])));
        } else {
            corners[1..].array_windows().for_each(|&[b, c]| push([corners[0], b, c]));
        }
    }

    fn flatten_if_fan_spills(&mut self, points: &[DVec3], corners: &[u32]) -> bool {
        let spoke = |corner: u32| points[corner as usize] - points[corners[0] as usize];
        let areas = || corners[1..].array_windows().map(|&[b, c]| spoke(b).cross(spoke(c)));
        let area: DVec3 = areas().sum();
        let Some(normal) = area.try_normalize() else { return false };
        if areas().all(|part| part.dot(normal) >= -WELD * area.length()) {
            return false;
        }
        let spokes = || corners.iter().map(|&corner| spoke(corner));
        let size = spokes().map(DVec3::length).fold(0.0, f64::max);
        let (across, up) = normal.any_orthonormal_pair();
        self.flat.clear();
        self.flat.extend(spokes().map(|spoke| DVec2::new(spoke.dot(across), spoke.dot(up)) / size));
        spokes().all(|spoke| spoke.dot(normal).abs() <= FLAT_POLYGON * size)
    }

    /// Twice the area of a triangle, which is negative if it turns right.
    fn turn(&self, a: usize, b: usize, c: usize) -> f64 {
        (self.flat[b] - self.flat[a]).perp_dot(self.flat[c] - self.flat[a])
    }

    fn clip_ears(&mut self, mut push: impl FnMut([usize; 3])) {
        let count = self.flat.len();
        let around = |at: usize| [(at + count - 1) % count, (at + 1) % count];
        self.links = (0..count).map(|at| Some(around(at))).collect();
        self.hollows =
            (0..count).filter(|&at| self.turn(around(at)[0], at, around(at)[1]) <= NOISE).collect();
        self.hollows.sort_unstable_by(|&a, &b| self.flat[a].x.total_cmp(&self.flat[b].x));
        let (mut at, mut left, mut misses, mut is_forced) = (0, count, 0, false);
        while let Some([before, after]) = self.links[at].filter(|_| left > 2) {
            // A polygon that crosses itself runs out of ears, and has no inside to stay in.
            is_forced |= misses > left;
            if is_forced || self.is_ear(before, at, after) {
                push([before, at, after]);
                self.links[at] = None;
                self.links[before].iter_mut().for_each(|links| links[1] = after);
                self.links[after].iter_mut().for_each(|links| links[0] = before);
                // Skipping a corner makes small ears all round, instead of a fan of long ones.
                (at, left, misses) =
                    (self.links[after].map_or(after, |links| links[1]), left - 1, 0);
            } else {
                (at, misses) = (after, misses + 1);
            }
        }
    }

    fn is_ear(&self, a: usize, b: usize, c: usize) -> bool {
        let (ear, area) = ([a, b, c].map(|at| self.flat[at]), self.turn(a, b, c));
        if area <= NOISE {
            return area >= -NOISE;
        }
        let (low, high) =
            (ear[0].min(ear[1]).min(ear[2]) - NOISE, ear[0].max(ear[1]).max(ear[2]) + NOISE);
        let first = self.hollows.partition_point(|&at| self.flat[at].x < low.x);
        let mut near = self.hollows[first..].iter().take_while(|&&at| self.flat[at].x <= high.x);
        !near.any(|&at| {
            let is_inside = || {
                [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| self.turn(from, to, at) >= -NOISE)
            };
            self.links[at].is_some()
                && (low.y..=high.y).contains(&self.flat[at].y)
                && !ear.contains(&self.flat[at])
                && is_inside()
        })
    }
}

/// The rounding in an area, for corners within the unit circle.
const NOISE: f64 = 8.0 * f64::EPSILON;
