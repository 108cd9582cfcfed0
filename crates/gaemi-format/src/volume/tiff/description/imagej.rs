//! ImageJ's description, which `tifffile` can write too.

use super::{Axis, Listed};
use crate::Error;
use crate::volume::geometry::Geometry;
use crate::volume::samples::Scale;
use crate::volume::tiff::spacing::{self, Length};
use gaemi_core::unit;
use gaemi_core::volume::are_same_sizes;

/// The version that `tifffile` gives in place of ImageJ's own.
const TIFFFILE_VERSION: &str = "1.11a";

/// The value of `cf` for the calibration `c0 + c1 * stored`.
const STRAIGHT_LINE: &str = "0";

/// ImageJ's description: lines of `key=value`, of which the first is `ImageJ=` and a version.
pub(in crate::volume::tiff) struct ImageJ<'a>(&'a str);

impl<'a> ImageJ<'a> {
    pub(in crate::volume::tiff) fn recognise(description: &'a str) -> Option<Self> {
        description.starts_with("ImageJ=").then_some(Self(description))
    }

    fn value(&self, key: &str) -> Option<&'a str> {
        self.0.lines().find_map(|line| Some(line.strip_prefix(key)?.strip_prefix('=')?.trim()))
    }

    fn count(&self, key: &str) -> Option<usize> {
        self.value(key)?.parse().ok()
    }

    fn real(&self, key: &str) -> Option<f64> {
        self.value(key)?.parse().ok()
    }

    /// Returns the number of pages, if it describes a stack.
    pub(in crate::volume::tiff) fn depth(&self, listed: &Listed) -> Result<Option<usize>, Error> {
        let size = |key| self.count(key).unwrap_or(1);
        listed.check_axes(&[
            (Axis::Channel, size("channels")),
            (Axis::Depth, size("slices")),
            (Axis::Time, size("frames")),
        ])?;
        let Some(pages @ 2..) = self.count("images") else { return Ok(None) };
        listed.check_one_series(pages, listed.pages)?;
        Ok(Some(pages))
    }

    /// Returns the scale from the stored values to those that ImageJ shows. It has no signed type,
    /// and so stores `int16` data with 32768 added and a calibration that undoes that.
    pub(in crate::volume::tiff) fn calibration(&self) -> Result<Option<Scale>, Error> {
        let finite = |key| self.real(key).filter(|number| number.is_finite());
        match (self.value("cf"), finite("c1"), finite("c0")) {
            (None, ..) => Ok(None),
            (Some(STRAIGHT_LINE), Some(slope), Some(intercept)) => Ok(Scale::new(slope, intercept)),
            _ => Err(Error::new(
                "ImageJ's calibration of the values is a curve; expected a straight line, so \
                 convert the image to 32-bit there, which applies it",
            )),
        }
    }

    /// Returns the size of a cell, given the pixels in a unit down and across, from the resolution
    /// tags.
    pub(in crate::volume::tiff) fn geometry(
        &self,
        resolution: [Option<f64>; 2],
        listed: &Listed,
    ) -> Geometry {
        let unit = self.value("unit").unwrap_or("");
        let [down, across] = resolution.map(|pixels| pixels.map_or(1.0, f64::recip));
        let depth = self.real("spacing");
        let is_unscaled = [down, across] == [1.0; 2];
        if is_unscaled && depth.is_none_or(|size| size == 1.0) && unit::symbol(unit).is_none() {
            return Geometry::default();
        }

        // ImageJ leaves out a depth of 1. So does `tifffile` one that it was not told, and ImageJ
        // that of a single slice, or of pictures whose inches are only their dots per inch.
        let is_left_out_as_1 =
            self.value("ImageJ") != Some(TIFFFILE_VERSION) && listed.files == 1 && unit != "inch";
        let depth = depth.or((is_unscaled || is_left_out_as_1).then_some(1.0));
        // It also leaves out a unit that is the same as that across.
        let length = |size, key| Length { size, unit: self.value(key).unwrap_or(unit) };
        let mut geometry = spacing::of_lengths([
            depth.map(|size| length(size, "zunit")),
            Some(length(down, "yunit")),
            Some(length(across, "unit")),
        ]);
        // The resolution is rounded, which would make a cube's sides differ.
        if let [Some(depth), Some(down), Some(across)] = geometry.sizes
            && are_same_sizes(&[depth], &[down, across])
        {
            geometry.sizes = [Some(depth); 3];
        }
        geometry
    }
}
