//! The camera: an orthographic projection, with z up.

use glam::DVec3;

/// A direction to look from, without perspective.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The unit vector that points right in the picture.
    right: DVec3,
    /// The one that points down.
    down: DVec3,
    /// The unit vector from the scene toward the eye.
    pub(crate) toward_eye: DVec3,
}

impl View {
    /// Both angles are in degrees: the `azimuth` about z from the x axis, and the `elevation` above
    /// the ground.
    pub fn new(azimuth: f64, elevation: f64) -> Self {
        let (sin_azimuth, cos_azimuth) = azimuth.to_radians().sin_cos();
        let (sin_elevation, cos_elevation) = elevation.to_radians().sin_cos();
        let right = DVec3::new(-sin_azimuth, cos_azimuth, 0.0);
        let toward_eye =
            DVec3::new(cos_azimuth * cos_elevation, sin_azimuth * cos_elevation, sin_elevation);
        Self { right, down: right.cross(toward_eye), toward_eye }
    }

    /// The same view of points that have their x, y and z at the indices in `order`.
    pub(crate) fn with_axes(self, order: [usize; 3]) -> Self {
        let [x, y, z] = order.map(|axis| DVec3::AXES[axis]);
        let [right, down, toward_eye] = [self.right, self.down, self.toward_eye]
            .map(|direction| direction.x * x + direction.y * y + direction.z * z);
        Self { right, down, toward_eye }
    }

    /// Straight down, with x to the right and y up.
    pub(crate) fn from_above() -> Self {
        Self::new(-90.0, 90.0)
    }

    /// How far `point` lies to the right, down, and toward the eye.
    pub(crate) fn project(self, point: DVec3) -> DVec3 {
        DVec3::new(point.dot(self.right), point.dot(self.down), point.dot(self.toward_eye))
    }
}

impl Default for View {
    /// An azimuth of -60 degrees and an elevation of 30, as in Matplotlib.
    fn default() -> Self {
        Self::new(-60.0, 30.0)
    }
}
