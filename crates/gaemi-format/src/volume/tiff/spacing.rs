//! The size of a cell, from the resolution tags or as a description gives it.

use super::directory::{Directory, File};
use super::tag;
use crate::Error;
use crate::volume::geometry::{Geometry, cell_size};
use gaemi_core::unit;

/// The dots per inch that programs write when they know nothing of the image's size.
const SCREEN_RESOLUTIONS: [f64; 2] = [72.0, 96.0];
/// The tolerance for those, which may have been rounded as dots per centimetre.
const RESOLUTION_ROUNDING: f64 = 0.05;
const CENTIMETRES_PER_INCH: f64 = 2.54;

/// A size along one axis.
#[derive(Clone, Copy)]
pub(super) struct Length<'a> {
    pub(super) size: f64,
    /// Empty if it is not known.
    pub(super) unit: &'a str,
}

/// Returns the geometry with these `lengths` along pages, rows and columns, in the unit of the last.
/// Drops those that are no size, or whose unit cannot be converted.
pub(super) fn of_lengths(lengths: [Option<Length>; 3]) -> Geometry {
    let last_unit = lengths.iter().flatten().last().map_or("", |length| length.unit);
    let convert = |length: Option<Length>| {
        let Length { size, unit } = length?;
        cell_size(unit::convert(size, unit, last_unit)?)
    };
    Geometry { sizes: lengths.map(convert), unit: unit::symbol(last_unit), ..Geometry::default() }
}

/// Returns the pixel size of TIFF 6, unless it is only a writer's default or is broken.
pub(super) fn for_printing(file: &mut File, directory: &Directory) -> Result<Geometry, Error> {
    let tags = resolution(file, directory)
        .and_then(|pixels| Ok((pixels, directory.number(file, tag::RESOLUTION_UNIT)?)));
    let (down, across, unit_code) = match tags {
        Ok(([Some(down), Some(across)], unit_code)) => (down, across, unit_code),
        Err(error) if !error.is_bad_file() => return Err(error),
        _ => return Ok(Geometry::default()),
    };
    let (unit, per_inch) = match unit_code {
        None | Some(2) => ("inch", across),
        Some(3) => ("cm", across * CENTIMETRES_PER_INCH),
        // `tifffile` adds these two.
        Some(4) => ("mm", f64::NAN),
        Some(5) => ("µm", f64::NAN),
        Some(_) => ("", across),
    };
    let is_screen = |screen: &f64| (per_inch - screen).abs() < RESOLUTION_ROUNDING;
    if down == across && (across == 1.0 || SCREEN_RESOLUTIONS.iter().any(is_screen)) {
        return Ok(Geometry::default());
    }
    let length = |pixels: f64| Some(Length { size: pixels.recip(), unit });
    Ok(Geometry { is_for_printing: true, ..of_lengths([None, length(down), length(across)]) })
}

/// Returns the pixels per unit, down and across.
pub(super) fn resolution(
    file: &mut File,
    directory: &Directory,
) -> Result<[Option<f64>; 2], Error> {
    let mut read = |tag| -> Result<Option<f64>, Error> {
        let values = directory.reals(file, tag)?;
        Ok(values.first().copied().filter(|value| value.is_finite() && *value > 0.0))
    };
    Ok([read(tag::Y_RESOLUTION)?, read(tag::X_RESOLUTION)?])
}
