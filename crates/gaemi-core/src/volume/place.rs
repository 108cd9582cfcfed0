//! Where a volume lies in the world.

use glam::{DMat4, DVec3};

/// Two axes count as orthogonal if the cosine between them is below this: DICOM often keeps only
/// four to six digits of a direction.
const MAX_COSINE: f64 = 1e-3;

/// The affine map from a cell to its centre in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The vector from one cell to the next, along each of the volume's three axes. On a map, the
    /// first is zero.
    pub steps: [DVec3; 3],
    /// The centre of the first cell.
    pub origin: DVec3,
    /// The coordinate system of those.
    pub world: World,
}

/// A coordinate system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum World {
    /// A scanner's, with x, y and z growing to the patient's right, front and head (RAS).
    Scanner,
    /// A map's.
    Map {
        /// The number of its CRS in the EPSG registry, if the file gives one.
        epsg: Option<u16>,
        /// What its coordinates are.
        projection: Projection,
    },
}

/// What a map's coordinates mean for lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Projection {
    /// They count as lengths.
    Planar,
    /// They are the longitude and the latitude.
    Degrees,
    /// They are metres only at the equator.
    WebMercator,
}

impl World {
    /// Returns what its coordinates mean for lengths.
    pub fn projection(self) -> Projection {
        match self {
            Self::Scanner => Projection::Planar,
            Self::Map { projection, .. } => projection,
        }
    }
}

impl Place {
    /// Returns the centre of `cell`.
    pub fn centre(&self, cell: [usize; 3]) -> DVec3 {
        self.point(cell.map(|index| index as f64))
    }

    /// Returns the point at these `indices`.
    pub fn point(&self, indices: [f64; 3]) -> DVec3 {
        (0..3).fold(self.origin, |point, axis| point + self.steps[axis] * indices[axis])
    }

    /// Returns the indices of `point`, or NaN if the cells have no volume.
    pub fn indices(&self, point: DVec3) -> [f64; 3] {
        // Cramer's rule, on the offset from the origin, which keeps the digits that matter.
        let [first, second, third] = self.spanning_steps();
        let normals = [second.cross(third), third.cross(first), first.cross(second)];
        normals.map(|normal| normal.dot(point - self.origin) / normals[0].dot(first))
    }

    /// Returns the map as a matrix.
    pub(super) fn matrix(&self) -> DMat4 {
        let [first, second, third] = self.spanning_steps().map(|step| step.extend(0.0));
        DMat4::from_cols(first, second, third, self.origin.extend(1.0))
    }

    /// Returns the steps, with z for the first one of a map.
    fn spanning_steps(&self) -> [DVec3; 3] {
        let [first, second, third] = self.steps;
        [if first == DVec3::ZERO { DVec3::Z } else { first }, second, third]
    }
}

/// Returns true if some two of the steps are not orthogonal.
pub fn is_sheared(steps: &[DVec3]) -> bool {
    let is_skew = |a: &DVec3, b: &DVec3| a.dot(*b).abs() > MAX_COSINE * a.length() * b.length();
    (0..steps.len()).any(|axis| steps[..axis].iter().any(|other| is_skew(other, &steps[axis])))
}
