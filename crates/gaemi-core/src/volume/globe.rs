//! The lengths of steps on a map in degrees or in Web Mercator: geodesics on the WGS 84 ellipsoid.
//!
//! They depend only on the latitude, so they are worked out once for each row of the map.

use geographiclib_rs::{Geodesic, InverseGeodesic};
use glam::DVec3;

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
