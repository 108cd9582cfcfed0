//! Placing a volume in the world, and finding the cell that holds a point there.

use glam::DVec3;

use super::frame::Frame;
use super::grid::Volume;
use super::place::{Place, Projection, World, is_sheared};
use crate::Error;

/// A point this near a cell's border, in cells, is on it. It then belongs to the later cell, however
/// its coordinates were rounded.
const BORDER: f64 = 1e-9;

impl Volume {
    /// Places the volume in a scanner's world. `affine` takes a cell `[i, j, k, 1]` to its centre
    /// `[x, y, z, 1]`, as in NIfTI. The lengths of its columns become the cell size.
    /// [`to_cell`](Self::to_cell) has an example.
    ///
    /// # Errors
    /// If the matrix is not affine, or the cells would not be boxes.
    pub fn with_affine(self, affine: [[f64; 4]; 4]) -> Result<Self, Error> {
        let column = |index: usize| DVec3::from([0, 1, 2].map(|row| affine[row][index]));
        let steps = [0, 1, 2].map(column);
        let sizes = steps.map(DVec3::length);
        let is_affine = affine[3] == [0.0, 0.0, 0.0, 1.0] && column(3).is_finite();
        if !is_affine || !sizes.iter().all(|size| size.is_normal()) || is_sheared(&steps) {
            return Err(Error::invalid(format!(
                "the affine is {affine:?}; expected three steps at right angles, and a last row of \
                 0, 0, 0, 1"
            )));
        }
        let frame = self.frame();
        let sized = frame.with_cell_size(frame.coordinates(&sizes), None).unwrap_or(frame);
        let place = Place { steps, origin: column(3), world: World::Scanner };
        Ok(self.with_frame(sized.with_place(Some(place))))
    }

    /// Returns the cell that holds `point`, which has the [coordinates of the
    /// world](super::Frame::world_axes). A longitude may be off by a whole turn.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// let affine = [[2., 0., 0., 10.], [0., -2., 0., 0.], [0., 0., 5., 0.], [0., 0., 0., 1.]];
    /// let scan = gaemi::volume::Volume::from_fn([4, 4, 4], |_| true)?.with_affine(affine)?;
    /// assert_eq!(scan.to_cell(&[12.4, -6.0, 1.0])?, [1, 3, 0]);
    /// assert_eq!(scan.frame().to_world([1.0, 3.0, 0.0]), Some([12.0, -6.0, 0.0]));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the volume has no place in the world, or the point is outside it or has another number of
    /// coordinates.
    pub fn to_cell(&self, point: &[f64]) -> Result<[usize; 3], Error> {
        self.frame().to_cell(self.shape(), point)
    }
}

impl Frame {
    /// As [`Volume::to_cell`], for a volume of this `shape`.
    #[doc(hidden)]
    pub fn to_cell(&self, shape: [usize; 3], point: &[f64]) -> Result<[usize; 3], Error> {
        let (Some(place), Some(axes)) = (self.place(), self.world_axes()) else {
            let message = "the volume has no place in the world; expected the indices of a cell";
            return Err(Error::invalid(message));
        };
        if point.len() != axes {
            let names = ["x and y", "x, y and z"][axes - 2];
            return Err(Error::invalid(format!("expected {axes} coordinates: {names}")));
        }
        let point = DVec3::new(point[0], point[1], point.get(2).copied().unwrap_or(0.0));
        cell_at(&place, shape, point)
            .ok_or_else(|| Error::invalid(explain_outside(&place, shape, point, axes)))
    }
}

fn cell_at(place: &Place, shape: [usize; 3], point: DVec3) -> Option<[usize; 3]> {
    let is_in_degrees = place.world.projection() == Projection::Degrees;
    let turns: &[f64] = if is_in_degrees { &[0.0, 360.0, -360.0] } else { &[0.0] };
    turns.iter().find_map(|turn| {
        let indices = place.indices(point + turn * DVec3::X).map(|index| index + 0.5 + BORDER);
        let is_inside = |axis: usize| (0.0..shape[axis] as f64).contains(&indices[axis]);
        (0..3).all(is_inside).then(|| indices.map(|index| index as usize))
    })
}

/// Returns the volume's extent in words, and the likely mistake behind `point`.
fn explain_outside(place: &Place, shape: [usize; 3], point: DVec3, axes: usize) -> String {
    let corners = (0..8).map(|ends: usize| {
        let index = |axis: usize| ((ends >> axis) & 1) * shape[axis];
        place.point([0, 1, 2].map(|axis| index(axis) as f64 - 0.5))
    });
    let low = corners.clone().fold(DVec3::INFINITY, DVec3::min);
    let high = corners.fold(DVec3::NEG_INFINITY, DVec3::max);
    let rounded = |value: f64| format!("{value:.8e}").parse().unwrap_or(value);
    let span = |axis: usize| {
        format!("{} from {} to {}", ["x", "y", "z"][axis], rounded(low[axis]), rounded(high[axis]))
    };
    let extent = (0..axes).map(span).collect::<Vec<_>>().join(", ");

    let DVec3 { x, y, z } = point;
    let fits = |x, y| cell_at(place, shape, DVec3::new(x, y, z)).is_some();
    let nudge = 1e-6 * place.steps.iter().sum::<DVec3>();
    let (noun, advice) = match place.world {
        World::Map { .. } if fits(x - nudge.x, y - nudge.y) => {
            ("map", ". It is on the far edge of the last row or column, which no cell holds")
        }
        World::Scanner if fits(-x, -y) => {
            ("volume", ". It would be inside as LPS, which ITK uses: for RAS, negate x and y")
        }
        World::Scanner => ("volume", ""),
        World::Map { .. } if fits(y, x) => {
            ("map", ". Swapped, it would be inside: x, the longitude or easting, comes first")
        }
        World::Map { projection, .. }
            if projection != Projection::Degrees && x.abs() <= 360.0 && y.abs() <= 90.0 =>
        {
            ("map", ". If it is in degrees, convert it to the map's CRS")
        }
        World::Map { .. } => ("map", ""),
    };
    format!("the point is outside the {noun}; expected one within {extent}{advice}")
}
