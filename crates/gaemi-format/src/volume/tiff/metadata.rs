//! The metadata of the whole file, from the first page's tags.
//!
//! Each of these tags can change the answer, so a broken one is an error.

use super::description::{ImageJ, Listed, Ome, Shaped};
use super::directory::{Directory, File};
use super::gdal::{self, NoData};
use super::page::PALETTE;
use super::{geotiff, spacing, tag};
use crate::message::Message;
use crate::volume::geometry::Geometry;
use crate::volume::image::Palette;
use crate::volume::samples::Scale;
use crate::{Error, Warning};

/// The values of Orientation that flip or turn the image. 1 is as stored, and others are not valid.
const TURNED: std::ops::RangeInclusive<u64> = 2..=8;

#[derive(Default)]
pub(super) struct Metadata {
    /// The number of pages, if the description is that of a stack. Then even one page is 3D.
    pub(super) announced_depth: Option<usize>,
    pub(super) geometry: Geometry,
    pub(super) no_data: NoData,
    pub(super) scale: Option<Scale>,
    pub(super) palette: Option<Palette>,
    pub(super) warning: Option<Warning>,
    /// Whether ImageJ or GDAL wrote the file. To them a palette only shows the values.
    is_palette_for_display: bool,
}

impl Metadata {
    pub(super) fn read(
        file: &mut File,
        directory: &Directory,
        listed: &Listed,
    ) -> Result<Self, Error> {
        let mut metadata = Self::default();
        metadata.read_description(file, directory, listed)?;
        let value_unit = metadata.read_gdal_tags(file, directory, listed.options.band_index())?;
        // GeoTIFF's pixel size comes before the description's, and that before the resolution tags.
        if let Some(geometry) = geotiff::geometry(file, directory)? {
            metadata.geometry = geometry;
            metadata.is_palette_for_display = true;
        } else if metadata.geometry.sizes == [None; 3] {
            let order = metadata.geometry.order;
            metadata.geometry = Geometry { order, ..spacing::for_printing(file, directory)? };
        }
        metadata.geometry.value_unit = value_unit.or(metadata.geometry.value_unit);
        if !metadata.is_palette_for_display && listed.pixels.bits <= 8 {
            metadata.palette = palette(file, directory)?.filter(|_| listed.pixels.channels == 1);
        }
        check_orientation(file, directory, listed)?;
        Ok(metadata)
    }

    /// Follows the first description that is of a known kind.
    fn read_description(
        &mut self,
        file: &mut File,
        directory: &Directory,
        listed: &Listed,
    ) -> Result<(), Error> {
        for description in directory.texts(file, tag::IMAGE_DESCRIPTION)? {
            if let Some(imagej) = ImageJ::recognise(&description) {
                self.announced_depth = imagej.depth(listed)?;
                self.scale = imagej.calibration()?;
                self.geometry = imagej.geometry(spacing::resolution(file, directory)?, listed);
                self.is_palette_for_display = true;
                break;
            }
            // JSON may quote XML, and XML may quote JSON.
            let is_json = description.starts_with('{');
            if !is_json && let Some(ome) = Ome::recognise(&description) {
                ome.check(listed)?;
                (self.geometry, self.warning) = ome.geometry(listed);
                break;
            }
            if let Some(shaped) = Shaped::recognise(&description) {
                self.announced_depth = shaped.depth(listed)?;
                self.geometry = shaped.geometry(spacing::resolution(file, directory)?, listed);
                break;
            }
        }
        Ok(())
    }

    /// Returns the unit of the values in `band`, if they have one.
    fn read_gdal_tags(
        &mut self,
        file: &mut File,
        directory: &Directory,
        band: usize,
    ) -> Result<Option<&'static str>, Error> {
        if let Some(text) = directory.texts(file, tag::GDAL_NODATA)?.first() {
            self.no_data = NoData::parse(text)?;
            self.is_palette_for_display = true;
        }
        let Some(xml) = directory.texts(file, tag::GDAL_METADATA)?.into_iter().next() else {
            return Ok(None);
        };
        let raster = gdal::raster(&xml, band)?;
        self.scale = raster.scale.or(self.scale);
        if let NoData::Undeclared = self.no_data {
            self.no_data = raster.no_data;
        }
        Ok(raster.unit)
    }
}

/// Returns the ColorMap, which lists all reds, then all greens, then all blues, in 16 bits.
fn palette(file: &mut File, directory: &Directory) -> Result<Option<Palette>, Error> {
    if directory.number(file, tag::PHOTOMETRIC)? != Some(PALETTE) {
        return Ok(None);
    }
    let parts = directory.numbers(file, tag::COLOR_MAP)?;
    let count = parts.len() / 3;
    // Some writers store 8 bits, which libtiff also recognises by their size.
    let shift = if parts.iter().all(|&part| part < 256) { 0 } else { 8 };
    let colour = |index| [0, 1, 2].map(|channel| (parts[channel * count + index] >> shift) as u8);
    Ok((count > 0).then(|| Palette::new((0..count.min(256)).map(colour).collect(), Vec::new())))
}

/// Refuses an Orientation that flips or turns the image. Some viewers follow it and others do not,
/// so a row and a column could mean either cell.
fn check_orientation(file: &mut File, directory: &Directory, listed: &Listed) -> Result<(), Error> {
    let orientation = directory.number(file, tag::ORIENTATION)?.unwrap_or(1);
    if !TURNED.contains(&orientation) || listed.options.axes.is_some() {
        return Ok(());
    }
    let fault =
        format!("Orientation {orientation} flips or turns the image in some viewers; give ");
    let axes = if listed.pages * listed.files > 1 { "zyx" } else { "yx" };
    let message = Message::from(fault).option_set_to("axes", axes);
    Err(Error::bad_option(message.text(" to count rows and columns as they are stored")))
}
