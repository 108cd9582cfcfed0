//! A route over a mesh or a box.

use super::search::Waypoint;
use crate::{Error, memory};

/// A shortest route over a surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(super) length: f64,
    pub(super) points: Vec<[f64; 3]>,
    pub(super) faces: Vec<usize>,
}

impl Route {
    /// The route through `waypoints`, which are in a mesh's internal `unit`. Its `length` is in the
    /// caller's.
    pub(super) fn through(waypoints: &[Waypoint], unit: f64, length: f64) -> Result<Self, Error> {
        // Adding zero turns -0.0 into 0.0.
        let points =
            memory::collect(waypoints.iter().map(|point| (point.position * unit + 0.0).into()))?;
        let segments = &waypoints[..waypoints.len() - 1];
        let faces = memory::collect(segments.iter().map(|point| point.face as usize))?;
        Ok(Self { length, points, faces })
    }

    /// The length of the route.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The distance between its ends in a straight line through space.
    pub fn straight_distance(&self) -> f64 {
        distance(self.points[0], self.points[self.points.len() - 1])
    }

    /// Both ends, and between them a point at every edge crossed. No point comes twice in a row, so
    /// a route from a point to itself has one.
    pub fn points(&self) -> &[[f64; 3]] {
        &self.points
    }

    /// The face that each segment lies on, so one fewer than the points. On a mesh, that is its
    /// number as given. On a box, 0 and 1 are the faces at the low and high end of `x`, 2 and 3
    /// those of `y`, and 4 and 5 the floor and the top.
    pub fn faces(&self) -> &[usize] {
        &self.faces
    }

    /// The [`points`](Self::points) and the [`faces`](Self::faces), without a copy.
    pub fn into_parts(self) -> (Vec<[f64; 3]>, Vec<usize>) {
        (self.points, self.faces)
    }
}

/// Returns the Euclidean distance. It uses `hypot`, since the squares of the largest allowed
/// coordinates overflow.
pub(super) fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2])
}
