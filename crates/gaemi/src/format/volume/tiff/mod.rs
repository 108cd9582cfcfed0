//! TIFF files: one page is a 2D image, and several are a stack.
//!
//! A cell's value is the number stored, as in `tifffile` and ImageJ, whatever colour it stands for.

mod description;
mod pages;

use std::io::{ErrorKind, Read, Seek, SeekFrom};

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, Tag};
use tiff::{ColorType, TiffError};

use super::contents::Contents;
use super::dtype::{Dtype, Kind};
use super::options::Options;
use super::samples::Samples;
use crate::format::Error;
use crate::format::message::counted;
use crate::format::monitored::ReadMeter;
use description::announced_pages;
use pages::Pages;

/// The most bytes in one decoded page.
const MAX_PAGE_BYTES: u64 = 1 << 31;

// The values of tags, from the TIFF 6 specification.
const NO_COMPRESSION: u32 = 1;
const SIGNED_SAMPLES: u16 = 2;
const FLOAT_SAMPLES: u16 = 3;

/// What all pages of a stack must have in common.
#[derive(Clone, Copy, PartialEq)]
struct Page {
    height: usize,
    width: usize,
    bits: usize,
    kind: Kind,
}

pub(super) fn read(
    input: impl Read + Seek,
    options: &Options,
    meter: &ReadMeter,
) -> Result<Contents, Error> {
    let pages = Pages::new(input)?;
    let file_size = pages.size;
    // The numbers of the pages that are not thumbnails or masks.
    let images: Vec<usize> =
        (0..pages.is_image.len()).filter(|&number| pages.is_image[number]).collect();
    let mut decoder = Decoder::new(pages).map_err(broken(0))?.with_limits(limits(file_size));

    let Some(&first) = images.first() else {
        return Err(Error::new("the file has only thumbnails; expected a full image"));
    };
    decoder.seek_to_image(first).map_err(broken(first))?;
    let page = describe(&mut decoder, first)?;
    let description = decoder.get_tag_ascii_string(Tag::ImageDescription).unwrap_or_default();
    let announced = announced_pages(&description, images.len())?;
    let depth = announced.unwrap_or(0).max(images.len());
    let sides: &[usize] = if depth == 1 && announced.is_none() {
        &[page.height, page.width]
    } else {
        &[depth, page.height, page.width]
    };

    // ImageJ lists only the first page of a stack beyond 4 GB, and stores the rest right after it.
    // Those are read past the decoder, which would have put the bytes in native order.
    let has_unlisted_pages = depth > images.len();
    let is_big_endian = if has_unlisted_pages {
        decoder.byte_order() == ByteOrder::BigEndian
    } else {
        cfg!(target_endian = "big")
    };
    let dtype = Dtype::new(page.kind, page.bits.div_ceil(8), is_big_endian)
        .ok_or_else(|| unusual_bits(page.bits))?;
    let mut samples = Samples::new(sides, dtype, options, meter)?;

    if has_unlisted_pages {
        if images.len() == 1
            && let Some(start) = start_of_plain_samples(&mut decoder, page)
            && file_size.saturating_sub(start) >= samples.byte_count()
        {
            decoder.inner().seek(SeekFrom::Start(start))?;
            samples.read_all(decoder.inner())?;
            return samples.finish();
        }
        let found = counted(images.len(), "page");
        return Err(Error::new(format!("the file is cut off after {found}; expected {depth}")));
    }

    let mut buffer = DecodingResult::U8(Vec::new());
    for number in images {
        decoder.seek_to_image(number).map_err(broken(number))?;
        if describe(&mut decoder, number)? != page {
            let message = format!(
                "page {number} differs from page {first} in size or type; expected all alike"
            );
            return Err(Error::new(message));
        }
        decoder.read_image_to_buffer(&mut buffer).map_err(broken(number))?;
        push_page(&mut samples, page, buffer.as_buffer(0).as_bytes_mut())?;
    }
    samples.finish()
}

/// No strip and no tag can be larger than the file.
fn limits(file_size: u64) -> Limits {
    let file_size = file_size.try_into().unwrap_or(usize::MAX);
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_PAGE_BYTES as usize;
    limits.intermediate_buffer_size = file_size;
    limits.ifd_value_size = file_size;
    limits
}

/// Where the samples of the current page start in the file, if they are uncompressed whole bytes.
fn start_of_plain_samples(decoder: &mut Decoder<impl Read + Seek>, page: Page) -> Option<u64> {
    let compression = decoder.get_tag_u32(Tag::Compression).unwrap_or(NO_COMPRESSION);
    if compression != NO_COMPRESSION || page.bits < 8 {
        return None;
    }
    decoder.get_tag_u64_vec(Tag::StripOffsets).ok()?.first().copied()
}

/// Adds a decoded page, whose rows are each padded to whole bytes.
fn push_page(samples: &mut Samples, page: Page, bytes: &mut [u8]) -> Result<(), Error> {
    let Page { height, width, bits, .. } = page;
    let mut unpacked = Vec::new();
    for row in bytes.chunks_mut((width * bits).div_ceil(8)).take(height) {
        if bits >= 8 {
            samples.push(row)?;
        } else {
            unpacked.clear();
            unpacked.extend((0..width).map(|column| small_sample(row, column, bits)));
            samples.push(&mut unpacked)?;
        }
    }
    Ok(())
}

/// A sample of 1, 2 or 4 `bits`. They fill each byte from its highest bit down.
#[inline]
fn small_sample(row: &[u8], column: usize, bits: usize) -> u8 {
    let first_bit = column * bits;
    (row[first_bit / 8] << (first_bit % 8)) >> (8 - bits)
}

/// The size and type of the current page, which has this `number`, if we can read it.
fn describe(decoder: &mut Decoder<impl Read + Seek>, number: usize) -> Result<Page, Error> {
    const IMAGE_DEPTH: Tag = Tag::Unknown(32997);
    for (tag, fault) in [
        (IMAGE_DEPTH, "holds several slices; expected a page for each"),
        (Tag::FillOrder, "has its bits in reverse order; expected the usual FillOrder of 1"),
    ] {
        if decoder.get_tag_u32(tag).is_ok_and(|value| value > 1) {
            return Err(Error::new(format!("page {number} {fault}")));
        }
    }
    let (width, height) = decoder.dimensions().map_err(broken(number))?;
    let bits = match decoder.colortype().map_err(broken(number))? {
        ColorType::Gray(bits @ (1 | 2 | 4 | 8 | 16 | 32 | 64)) => usize::from(bits),
        ColorType::Gray(bits) => return Err(unusual_bits(bits.into())),
        other => {
            return Err(Error::new(format!(
                "page {number} has {} channels; expected one, as in a greyscale image. `tifffile` \
                 saves 3 or 4 slices as colour, unless told `photometric='minisblack'`",
                other.num_samples()
            )));
        }
    };
    let row_bytes = (u64::from(width) * bits as u64).div_ceil(8);
    if row_bytes.saturating_mul(height.into()) > MAX_PAGE_BYTES {
        let message = format!("page {number} is {width} x {height}; expected at most 2 GiB a page");
        return Err(Error::new(message));
    }
    let kind = match decoder.get_tag_u16_vec(Tag::SampleFormat).unwrap_or_default().first() {
        Some(&SIGNED_SAMPLES) => Kind::Signed,
        Some(&FLOAT_SAMPLES) => Kind::Float,
        _ => Kind::Unsigned,
    };
    Ok(Page { height: height as usize, width: width as usize, bits, kind })
}

fn unusual_bits(bits: usize) -> Error {
    Error::new(format!("the samples have {bits} bits; expected 1, 2, 4, 8, 16, 32 or 64"))
}

/// Words the decoder's errors about the page with this `number`.
fn broken(number: usize) -> impl Fn(TiffError) -> Error {
    move |error| match error {
        TiffError::IoError(cause) if cause.kind() == ErrorKind::OutOfMemory => cause.into(),
        TiffError::UnsupportedError(cause) => {
            let expected = "no compression, LZW, Deflate, PackBits or Group 4";
            Error::new(format!("page {number} cannot be read: {cause}; expected {expected}"))
                .with_cause(cause)
        }
        _ => Error::new(format!("page {number} is broken or cut off: {error}")).with_cause(error),
    }
}
