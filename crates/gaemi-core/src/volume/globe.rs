//! Lengths on a map in degrees or in Web Mercator, which are those on the WGS 84 ellipsoid.
//!
//! A step is a geodesic. Its length depends only on the latitude, so it is worked out once for each
//! row of the map.

use geographiclib_rs::{Geodesic, InverseGeodesic};
use glam::{DMat3, DVec3};

use super::place::{Place, Projection};
use crate::memory;

/// WGS 84's radius at the equator, in metres. Web Mercator takes it for that of a sphere.
const RADIUS: f64 = 6_378_137.0;
/// WGS 84's flattening.
const FLATTENING: f64 = 1.0 / 298.257_223_563;
/// Cells that are centred on a pole coincide, and the searches need steps of some length.
const MIN_RUN: f64 = 1e-9;

/// The lengths of the steps from the cells of one latitude, in metres.
#[derive(Clone, Copy)]
pub(super) struct Runs {
    /// To the next longitude.
    pub(super) along: f64,
    /// To the next latitude.
    pub(super) across: f64,
    /// To the next of both.
    pub(super) diagonal: f64,
}

pub(super) struct Globe {
    place: Place,
    ellipsoid: Geodesic,
    /// The caller's axis along which the latitude changes.
    pub(super) axis: usize,
    /// One for each index along that axis.
    pub(super) runs: Vec<Runs>,
}

impl Globe {
    /// Measures a map of this `shape`. The error says why that cannot be done.
    pub(super) fn new(place: Place, shape: [usize; 3]) -> Result<Self, &'static str> {
        let is_along = |step: DVec3, axis: usize| step[1 - axis].abs() <= 1e-9 * step[axis].abs();
        let is_latitude =
            |&axis: &usize| is_along(place.steps[axis], 1) && is_along(place.steps[3 - axis], 0);
        let axis = [1, 2].into_iter().find(is_latitude).ok_or("it is rotated against the north")?;
        let ellipsoid = Geodesic::new(RADIUS, FLATTENING);
        let mut globe = Self { place, ellipsoid, axis, runs: Vec::new() };

        let cell = |latitude, longitude| match axis {
            1 => [0, latitude, longitude],
            _ => [0, longitude, latitude],
        };
        let is_on_earth = |index| {
            let [longitude, latitude] = globe.degrees(cell(index, 0));
            longitude.is_finite() && latitude.abs() <= 90.0 + 1e-6
        };
        if !is_on_earth(0) || !is_on_earth(shape[axis] - 1) {
            return Err("its latitudes go beyond a pole");
        }
        let run = |from, to| globe.distance(from, to).max(MIN_RUN);
        let runs = (0..shape[axis]).map(|index| Runs {
            along: run(cell(index, 0), cell(index, 1)),
            across: run(cell(index, 0), cell(index + 1, 0)),
            diagonal: run(cell(index, 0), cell(index + 1, 1)),
        });
        globe.runs = memory::collect(runs).map_err(|_| "it has too many rows for the memory")?;
        Ok(globe)
    }

    /// Returns the size of a cell at the middle latitude, along each of the caller's axes.
    pub(super) fn middle_cell_size(&self) -> [f64; 3] {
        let Runs { along, across, .. } = self.runs[(self.runs.len() - 1) / 2];
        let along = along.max(1e-6 * across);
        let across = across.max(1e-6 * along);
        if self.axis == 1 { [across, across, along] } else { [along, along, across] }
    }

    /// Returns the length of the step between two of the caller's cells that are neighbours.
    #[inline]
    pub(super) fn run(&self, from: [usize; 3], to: [usize; 3]) -> f64 {
        let runs = &self.runs[from[self.axis].min(to[self.axis])];
        let changes = |axis: usize| from[axis] != to[axis];
        match (changes(self.axis), changes(3 - self.axis)) {
            (false, _) => runs.along,
            (true, false) => runs.across,
            (true, true) => runs.diagonal,
        }
    }

    /// Returns the length of the geodesic between any two of the caller's cells.
    pub(super) fn distance(&self, from: [usize; 3], to: [usize; 3]) -> f64 {
        let [[x1, y1], [x2, y2]] = [from, to].map(|cell| self.degrees(cell));
        self.ellipsoid.inverse(y1.clamp(-90.0, 90.0), x1, y2.clamp(-90.0, 90.0), x2)
    }

    fn degrees(&self, cell: [usize; 3]) -> [f64; 2] {
        degrees(self.place.world.projection(), self.place.centre(cell))
    }
}

/// Returns the longitude and the latitude of a point on a map.
fn degrees(projection: Projection, DVec3 { x, y, .. }: DVec3) -> [f64; 2] {
    match projection {
        Projection::WebMercator => [x / RADIUS, (y / RADIUS).sinh().atan()].map(f64::to_degrees),
        _ => [x, y],
    }
}

/// Metres east, north and up from a point of the ellipsoid. A map with heights keeps its true shape
/// in them.
#[derive(Clone, Copy, Debug)]
pub struct Tangent {
    projection: Projection,
    longitude: f64,
    /// The point, and its three directions, on an Earth that is turned to give it the longitude 0.
    origin: DVec3,
    directions: DMat3,
}

impl Tangent {
    /// The square of WGS 84's eccentricity.
    const E2: f64 = FLATTENING * (2.0 - FLATTENING);

    /// Returns the system at a `point` of a map.
    pub fn at(projection: Projection, point: DVec3) -> Self {
        let [longitude, latitude] = degrees(projection, point).map(f64::to_radians);
        let (sin, cos) = latitude.sin_cos();
        let directions =
            DMat3::from_cols(DVec3::Y, DVec3::new(-sin, 0.0, cos), DVec3::new(cos, 0.0, sin));
        Self { projection, longitude, origin: Self::from_centre(0.0, latitude, 0.0), directions }
    }

    /// Converts a point of the map, with its height as z.
    pub fn to_metres(&self, point: DVec3) -> DVec3 {
        let [longitude, latitude] = degrees(self.projection, point).map(f64::to_radians);
        let from_centre = Self::from_centre(longitude - self.longitude, latitude, point.z);
        self.directions.transpose() * (from_centre - self.origin)
    }

    /// The inverse of [`Self::to_metres`].
    pub fn to_map(&self, point: DVec3) -> DVec3 {
        let DVec3 { x, y, z } = self.origin + self.directions * point;
        let from_axis = x.hypot(y);
        // Each round gains more than two digits.
        let mut latitude = z.atan2(from_axis * (1.0 - Self::E2));
        for _ in 0..5 {
            latitude =
                (z + Self::E2 * Self::normal_radius(latitude) * latitude.sin()).atan2(from_axis);
        }
        let (sin, cos) = latitude.sin_cos();
        let height = from_axis * cos + z * sin - RADIUS * RADIUS / Self::normal_radius(latitude);
        let longitude = self.longitude + y.atan2(x);
        match self.projection {
            Projection::WebMercator => {
                DVec3::new(RADIUS * longitude, RADIUS * latitude.tan().asinh(), height)
            }
            _ => DVec3::new(longitude.to_degrees(), latitude.to_degrees(), height),
        }
    }

    /// Returns the radius of curvature across the meridian.
    fn normal_radius(latitude: f64) -> f64 {
        RADIUS / (1.0 - Self::E2 * latitude.sin().powi(2)).sqrt()
    }

    /// Returns a point in metres from the Earth's centre. The angles are in radians.
    fn from_centre(longitude: f64, latitude: f64, height: f64) -> DVec3 {
        let radius = Self::normal_radius(latitude);
        let from_axis = (radius + height) * latitude.cos();
        let z = (radius * (1.0 - Self::E2) + height) * latitude.sin();
        DVec3::new(from_axis * longitude.cos(), from_axis * longitude.sin(), z)
    }
}
