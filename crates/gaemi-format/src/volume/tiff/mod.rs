//! TIFF files: one page is a 2D image, and several are a stack.
//!
//! ```text
//! file -> directory -> page -> chunks -> codec -> predictor -> grey -> samples
//!             |
//!             +-> metadata: description (ImageJ, OME, tifffile), GeoTIFF's and GDAL's tags
//! ```
//!
//! A *page* is one image, and its *directory* is the list of its tags. A *chunk* is a strip or a
//! tile: the piece of a page that is compressed on its own. A *band* is the chunks that hold the
//! same rows. All pages and the metadata are checked before any pixel is decoded.

mod bands;
mod chunks;
mod codec;
mod description;
mod directory;
pub(super) mod gdal;
mod geotiff;
mod metadata;
mod page;
mod predictor;
mod spacing;
mod tag;

use self::bands::Bands;
use self::description::Listed;
use self::directory::File;
use self::gdal::NoData;
use self::metadata::Metadata;
use self::page::{Page, Pages};
use crate::Error;
use crate::message::Message;
use crate::volume::image::{Grey, Slice, Stack};
use crate::volume::options::Options;
use crate::volume::seekable::Seekable;
use gaemi_core::volume::Volume;

/// Reads all pages into `stack`. A file in a folder must have only one.
pub(super) fn read(input: &mut dyn Seekable, stack: &mut Stack) -> Result<(), Error> {
    let options = stack.options;
    let mut file = File::open(input)?;
    let mut pages = Pages::read(&mut file)?;
    if options.are_pages_slices() && !stack.is_folder() {
        pages.split_planes()?;
    }
    let mut pixels = pages.list[0].pixels;
    if options.band.is_some() {
        // To GDAL, a fourth band of no stated kind is data, such as infrared.
        pixels.has_alpha &=
            pages.directory.numbers(&mut file, tag::EXTRA_SAMPLES)?.last() != Some(&0);
    }
    let listed = Listed {
        pixels,
        pages: pages.list.len(),
        files: stack.depth.unwrap_or(1),
        are_all_described: pages.list.iter().all(|page| page.has_description),
        options,
    };
    let metadata = Metadata::read(&mut file, &pages.directory, &listed)?;

    let depth = listed.pages.max(metadata.announced_depth.unwrap_or(0));
    if stack.is_folder() && depth > 1 {
        return Err(Error::new(format!(
            "it has {depth} pages; expected one slice in each file, so read a stack by its own name"
        )));
    }
    if !stack.is_folder() && (depth > 1 || metadata.announced_depth.is_some()) {
        stack.depth = Some(depth);
    }
    if depth > listed.pages {
        pages.add_unlisted(depth, file.size)?;
    }

    stack.warning = metadata.warning;
    let mut grey = stack.begin(Slice {
        pixels,
        no_data: metadata.no_data.value(),
        scale: metadata.scale,
        palette: metadata.palette,
        mask: read_mask(&mut file, &pages.masks, options)?,
        geometry: metadata.geometry,
    })?;
    grey.advice = if pixels.planes > 1 {
        Message::from(", or ")
            .option_set_to("axes", "zyx")
            .text(" if they are slices and not bands")
    } else {
        ". `tifffile` takes a last side of 3 or 4 for colour, unless told \
         `photometric='minisblack'`"
            .into()
    };
    decode(&mut file, &pages.list, metadata.no_data, &mut grey)
}

/// Returns the volume that is solid where the mask `pages` are 0, if there are any.
fn read_mask(file: &mut File, pages: &[Page], options: &Options) -> Result<Option<Volume>, Error> {
    let Some(first) = pages.first() else { return Ok(None) };
    let options = options.for_mask();
    let mut stack = Stack::of_file(&options);
    stack.depth = Some(pages.len());
    decode(file, pages, NoData::Undeclared, &mut stack.begin(Slice::new(first.pixels))?)?;
    Ok(Some(stack.finish()?.into_volume()))
}

/// Decodes `pages`, of which there is at least one.
fn decode(file: &mut File, pages: &[Page], no_data: NoData, grey: &mut Grey) -> Result<(), Error> {
    let mut bands = Bands::new(no_data.blank(&pages[0].pixels));
    for page in pages {
        bands.read_page(file, page, grey).map_err(|error| {
            if error.is_bad_file() { error.about("page", page.number) } else { error }
        })?;
    }
    grey.flush()
}
