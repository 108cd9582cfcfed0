//! What the writers of images need to lay an answer over its volume.

use glam::DVec3;

#[cfg(feature = "nifti")]
use super::affine::Affines;
use super::crs::Map;
use gaemi_core::volume::{Frame, World};

/// A volume's [frame](Frame), with the header fields that an answer copies from a scan or a map.
///
/// It goes from [`Contents::placement`](super::Contents::placement) to the
/// [writers](crate::write), so that a viewer lays an answer over its input.
///
/// ```
/// use gaemi::format::volume::{self, Options};
/// use gaemi::format::write;
///
/// let scan = volume::read(std::io::Cursor::new([1, 1]), &Options::new().shape(&[1, 2]))?;
/// let placement = scan.placement().with_spacing([1.0, 0.5, 0.5]);
/// write::tiff(Vec::new(), &[1, 2], &[0.0_f32, 0.5], &placement)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Placement {
    pub(crate) frame: Frame,
    /// The affines of a NIfTI or NRRD file.
    #[cfg(feature = "nifti")]
    pub(crate) affines: Option<Affines>,
    pub(crate) map: Option<Map>,
}

impl Placement {
    /// Returns a placement with unnamed axes, cells of size 1, no unit and no position.
    pub fn new() -> Self {
        Self::of(Frame::THREE_AXES)
    }

    /// Returns the placement of a volume with this `frame`, which did not come from a file.
    pub fn of(frame: Frame) -> Self {
        Self {
            frame,
            #[cfg(feature = "nifti")]
            affines: None,
            map: None,
        }
    }

    /// Returns the volume's frame.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Sets the size of a cell along each axis of the volume, as in a search's
    /// [`spacing`](gaemi_core::volume::Options::spacing). A 2D array has the last two.
    ///
    /// The unit is kept only if the sizes stay as they are. A place in the world is always kept,
    /// and it is what a NIfTI file or a GeoTIFF gets.
    pub fn with_spacing(&self, spacing: [f64; 3]) -> Self {
        let frame = self.frame;
        let sizes = frame.coordinates(&spacing);
        let mut placement = self.clone();
        placement.frame = frame
            .with_cell_size(sizes, frame.unit_at(spacing))
            .expect("there is a size for each axis");
        placement
    }

    /// Returns the size of a cell along each of the volume's three axes.
    pub(crate) fn spacing(&self) -> [f64; 3] {
        let mut spacing = [1.0; 3];
        if let Some(sizes) = self.frame.cell_size() {
            spacing[self.frame.first_axis()..].copy_from_slice(sizes);
        }
        spacing
    }

    /// Returns true if it is that of a scan, whose world is RAS.
    pub(crate) fn is_scan(&self) -> bool {
        #[cfg(feature = "nifti")]
        if self.affines.is_some() {
            return true;
        }
        self.frame.place().is_some_and(|place| place.world == World::Scanner)
    }

    /// Returns where a viewer of scans shows the cells: the step along each of the user's axes, and
    /// the centre of the first cell.
    pub(crate) fn display(&self) -> ([DVec3; 3], DVec3) {
        #[cfg(feature = "nifti")]
        if let Some(shown) = self.affines.as_ref().and_then(Affines::steps_and_origin) {
            return shown;
        }
        let first_axis = self.frame.first_axis();
        let axes = self.xyz_order(3 - first_axis).unwrap_or_else(|| (first_axis..3).collect());
        let mut steps = [DVec3::ZERO; 3];
        for (direction, axis) in DVec3::AXES.into_iter().zip(axes) {
            steps[axis - first_axis] = direction * self.spacing()[axis];
        }
        (steps, DVec3::ZERO)
    }

    /// Returns the volume's axes that an array of so many `axes` has, in the order x, y, z. Returns
    /// `None` if they have no names.
    pub(crate) fn xyz_order(&self, axes: usize) -> Option<Vec<usize>> {
        Some(self.frame.xyz_order()?.into_iter().filter(|&axis| axis >= 3 - axes).collect())
    }
}

impl Default for Placement {
    fn default() -> Self {
        Self::new()
    }
}
