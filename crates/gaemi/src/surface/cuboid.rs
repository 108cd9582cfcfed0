//! A box, and which points lie on it.

use super::Route;
use super::unfold::{self, Face};
use crate::Error;

/// Keeps the sum of the sides that a walk passes finite, and their differences precise.
const SIDES: std::ops::RangeInclusive<f64> = 1e-300..=1e300;
/// How far off a face a point may be, as a share of the side across that face: enough for a
/// coordinate that has been through an `f32`.
const ROUNDING: f64 = f32::EPSILON as f64;

/// The surface of a box from the origin to a far corner, with `z` pointing up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    size: [f64; 3],
    floor_closed: bool,
}

impl Cuboid {
    /// A box with these sides along `x`, `y` and `z`, and all six faces open.
    ///
    /// # Errors
    /// If a side is not a number from 1e-300 to 1e300.
    pub fn new(size: [f64; 3]) -> Result<Self, Error> {
        match size.into_iter().find(|side| !SIDES.contains(side)) {
            None => Ok(Self { size, floor_closed: false }),
            Some(side) => Err(Error::invalid(format!(
                "a side of the box is {side:?}; expected a positive length, from {:e} to {:e}",
                SIDES.start(),
                SIDES.end()
            ))),
        }
    }

    /// Closes or opens the face at `z = 0`. Its four edges always stay open.
    #[must_use]
    pub fn floor_closed(mut self, closed: bool) -> Self {
        self.floor_closed = closed;
        self
    }

    /// The sides along `x`, `y` and `z`.
    pub fn size(&self) -> [f64; 3] {
        self.size
    }

    /// Finds a shortest walk, in constant time. On a box there always is one.
    ///
    /// An end that misses a face by no more than rounding, 1.2e-7 of the side across that face, is
    /// moved onto it.
    ///
    /// # Errors
    /// If an end is not on an open face.
    pub fn route(&self, from: [f64; 3], to: [f64; 3]) -> Result<Route, Error> {
        Ok(unfold::shortest(self, self.snap(from)?, self.snap(to)?))
    }

    pub(super) fn open_faces(&self) -> impl Iterator<Item = Face> {
        Face::all().filter(|&face| !self.floor_closed || face != Face::FLOOR)
    }

    /// The coordinate that all points of `face` share.
    pub(super) fn plane(&self, face: Face) -> f64 {
        if face.far { self.size[face.axis] } else { 0.0 }
    }

    /// The point of the open surface that `point` stands for.
    pub(crate) fn snap(&self, point: [f64; 3]) -> Result<[f64; 3], Error> {
        let refuse = |whereabouts| Err(Error::OffSurface { point, whereabouts });
        // Adding zero turns -0.0 into 0.0.
        let mut inside = [0, 1, 2].map(|axis| point[axis].clamp(0.0, self.size[axis]) + 0.0);
        let excess = |axis: usize| (point[axis] - inside[axis]).abs();
        if let Some(axis) =
            (0..3).find(|&axis| excess(axis).is_nan() || excess(axis) > ROUNDING * self.size[axis])
        {
            return refuse(format!(
                "outside the box, where {} runs from 0 to {:?}",
                ["x", "y", "z"][axis],
                self.size[axis]
            ));
        }
        let gap = |face: Face| (inside[face.axis] - self.plane(face)).abs();
        let touches = |&face: &Face| gap(face) <= ROUNDING * self.size[face.axis];
        match self.open_faces().filter(touches).min_by(|&a, &b| gap(a).total_cmp(&gap(b))) {
            Some(face) => {
                inside[face.axis] = self.plane(face);
                Ok(inside)
            }
            None if touches(&Face::FLOOR) => refuse("on the closed floor of the box".into()),
            None => {
                let depth = self.open_faces().map(gap).fold(f64::INFINITY, f64::min);
                refuse(format!("inside the box, {:?} from the nearest open face", depth as f32))
            }
        }
    }
}
