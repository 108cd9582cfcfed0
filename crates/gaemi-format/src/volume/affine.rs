//! The position of a scan, in NIfTI's terms.
//!
//! An *affine* takes a cell's indices to a point whose x, y and z grow to the patient's right, front
//! and head (RAS). NIfTI stores two, each with a code that says to which space it leads, or 0 if it
//! is absent. The *sform* is any matrix. The *qform* is the cell's sizes, a mirroring of the third
//! axis or none, a rotation and an offset, so it cannot shear.

use glam::{DMat3, DQuat, DVec3};

use super::geometry::{Geometry, Order};
use gaemi_core::volume::{Place, World, is_sheared};

/// The code of a space that is aligned with another file's.
pub(crate) const ALIGNED: i16 = 2;

/// NIfTI's units of length, for the codes from 1.
const UNITS: [&str; 3] = ["m", "mm", "\u{b5}m"];

/// Both affines of a file. Their axes are the file's, so a 2D array lies along the first two.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Affines {
    /// The positive size of a cell along each axis.
    pub(crate) sizes: [f64; 3],
    /// The code of the unit, or 0 if it is not known.
    pub(crate) unit_code: u8,
    pub(crate) qform_code: i16,
    pub(crate) is_mirrored: bool,
    /// The imaginary part of the rotation's unit quaternion, whose real part is not negative.
    pub(crate) quaternion: [f64; 3],
    pub(crate) offset: [f64; 3],
    pub(crate) sform_code: i16,
    /// A row for each of x, y and z: the step along each axis, and then the offset.
    pub(crate) sform: [[f64; 4]; 3],
}

impl Affines {
    /// Builds both affines from the nonzero step along each axis and the centre of the first cell.
    pub(crate) fn new(steps: [DVec3; 3], origin: DVec3, code: i16, unit: Option<&str>) -> Self {
        let [first, second, mut third] = steps.map(DVec3::normalize);
        let is_mirrored = first.cross(second).dot(third) < 0.0;
        if is_mirrored {
            third = -third;
        }
        let rotation = DQuat::from_mat3(&DMat3::from_cols(first, second, third)).normalize();
        // A quaternion and its negative are the same rotation.
        let rotation = if rotation.w < 0.0 { -rotation } else { rotation };
        let has_qform = rotation.is_finite() && !is_sheared(&steps);

        let row = |row: usize| [steps[0][row], steps[1][row], steps[2][row], origin[row]];
        let unit_index = UNITS.iter().position(|&known| Some(known) == unit);
        Self {
            sizes: steps.map(DVec3::length),
            unit_code: unit_index.map_or(0, |index| index as u8 + 1),
            qform_code: if has_qform { code } else { 0 },
            is_mirrored,
            quaternion: if has_qform { rotation.xyz().to_array() } else { [0.0; 3] },
            offset: origin.to_array(),
            sform_code: code,
            sform: [row(0), row(1), row(2)],
        }
    }

    /// Returns the step along each axis and the centre of the first cell, by the sform or else the
    /// qform, as nibabel does. Returns `None` if there is neither.
    pub(crate) fn steps_and_origin(&self) -> Option<([DVec3; 3], DVec3)> {
        if self.sform_code > 0 {
            let column = |index: usize| DVec3::from_array(self.sform.map(|row| row[index]));
            return Some(([0, 1, 2].map(column), column(3)));
        }
        let imaginary = DVec3::from_array(self.quaternion);
        let real = (1.0 - imaginary.length_squared()).max(0.0).sqrt();
        let rotation = DQuat::from_vec4(imaginary.extend(real)).normalize();
        let signs = [1.0, 1.0, if self.is_mirrored { -1.0 } else { 1.0 }];
        let step = |axis: usize| rotation * DVec3::AXES[axis] * self.sizes[axis] * signs[axis];
        (self.qform_code > 0).then(|| ([0, 1, 2].map(step), DVec3::from_array(self.offset)))
    }

    /// Returns the geometry of a scan with these affines. `sizes` has an entry for each of the
    /// file's axes.
    pub(super) fn geometry(&self, sizes: &[Option<f64>]) -> Geometry {
        // The axes of a 2D file are the volume's last two.
        let first_axis = 3 - sizes.len();
        let mut geometry = Geometry::of_order(Order::Xyz);
        geometry.sizes[first_axis..].copy_from_slice(sizes);
        geometry.unit = UNITS.get(usize::from(self.unit_code).wrapping_sub(1)).copied();
        geometry.place = self.steps_and_origin().map(|(mut steps, origin)| {
            steps.rotate_right(first_axis);
            Place { steps, origin, world: World::Scanner }
        });
        geometry
    }
}
