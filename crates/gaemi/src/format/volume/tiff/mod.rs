//! TIFF files: one page is a 2D image, and several are a stack.
//!
//! A cell's value is the number stored, as in `tifffile` and ImageJ, whatever colour it stands for.

mod description;
mod pages;

use std::io::{Read, Seek, SeekFrom};

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, Tag};
use tiff::{ColorType, TiffError};

use super::dtype::Kind;
use super::samples::Samples;
use super::{Contents, Dtype, Options};
use crate::format::Error;
use crate::format::message::counted;
use description::announced_pages;
use pages::Pages;

/// The most bytes in one decoded page.
const MAX_PAGE: u64 = 1 << 31;

#[derive(Clone, Copy, PartialEq)]
struct Page {
    sides: [usize; 2],
    bits: usize,
    kind: Kind,
}

pub(super) fn read(input: impl Read + Seek, options: &Options) -> Result<Contents, Error> {
    let pages = Pages::new(input)?;
    let (is_whole, size) = (pages.is_whole.clone(), pages.size);
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_PAGE as usize;
    limits.intermediate_buffer_size = size.try_into().unwrap_or(usize::MAX);
    limits.ifd_value_size = limits.intermediate_buffer_size;
    let mut decoder = Decoder::new(pages).map_err(broken(0))?.with_limits(limits);

    let Some(first) = is_whole.iter().position(|&is_whole| is_whole) else {
        return Err(Error::new("the file has only thumbnails; expected a full image"));
    };
    decoder.seek_to_image(first).map_err(broken(first))?;
    let (page, listed) =
        (describe(&mut decoder, first)?, is_whole.iter().filter(|&&is| is).count());
    let announced = announced_pages(
        &decoder.get_tag_ascii_string(Tag::ImageDescription).unwrap_or_default(),
        listed,
    )?;
    let count = announced.unwrap_or(0).max(listed);
    let sides = [count, page.sides[0], page.sides[1]];
    // ImageJ lists only the first page of a stack beyond 4 GB, and stores the rest right after it.
    let is_packed = count > listed;
    let is_big_endian = match is_packed {
        true => decoder.byte_order() == ByteOrder::BigEndian,
        false => cfg!(target_endian = "big"),
    };
    let dtype = Dtype::new(page.kind, page.bits.div_ceil(8), is_big_endian)
        .ok_or_else(|| unusual(page.bits))?;
    let mut samples =
        Samples::new(&sides[usize::from(count == 1 && announced.is_none())..], dtype, options)?;

    if is_packed {
        let is_plain = decoder.get_tag_u32(Tag::Compression).unwrap_or(1) == 1 && page.bits >= 8;
        let start =
            decoder.get_tag_u64_vec(Tag::StripOffsets).ok().and_then(|all| all.first().copied());
        let fits = |start: &u64| size.saturating_sub(*start) >= samples.byte_count();
        let Some(start) = start.filter(|start| listed == 1 && is_plain && fits(start)) else {
            let found = counted(listed, "page");
            return Err(Error::new(format!("the file is cut off after {found}; expected {count}")));
        };
        decoder.inner().seek(SeekFrom::Start(start))?;
        samples.read(decoder.inner(), samples.byte_count())?;
        return samples.finish();
    }
    let mut buffer = DecodingResult::U8(Vec::new());
    for number in (first..is_whole.len()).filter(|&number| is_whole[number]) {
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

fn push_page(samples: &mut Samples, page: Page, bytes: &mut [u8]) -> Result<(), Error> {
    let (Page { sides: [height, width], bits, .. }, mut cells) = (page, Vec::new());
    for row in bytes.chunks_mut((width * bits).div_ceil(8)).take(height) {
        if bits >= 8 {
            samples.push(row)?;
        } else {
            cells.clear();
            cells.extend((0..width).map(|at| row[at * bits / 8] << (at * bits % 8) >> (8 - bits)));
            samples.push(&mut cells)?;
        }
    }
    Ok(())
}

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
        ColorType::Gray(bits) => return Err(unusual(bits.into())),
        other => {
            return Err(Error::new(format!(
                "page {number} has {} channels; expected one, as in a greyscale image. `tifffile` \
                 saves 3 or 4 slices as colour, unless told `photometric='minisblack'`",
                other.num_samples()
            )));
        }
    };
    if (u64::from(width) * bits as u64).div_ceil(8).saturating_mul(height.into()) > MAX_PAGE {
        let message = format!("page {number} is {width} x {height}; expected at most 2 GiB a page");
        return Err(Error::new(message));
    }
    let kind = match decoder.get_tag_u16_vec(Tag::SampleFormat).unwrap_or_default().first() {
        Some(2) => Kind::Signed,
        Some(3) => Kind::Float,
        _ => Kind::Unsigned,
    };
    Ok(Page { sides: [height as usize, width as usize], bits, kind })
}

fn unusual(bits: usize) -> Error {
    Error::new(format!("the samples have {bits} bits; expected 1, 2, 4, 8, 16, 32 or 64"))
}

fn broken(number: usize) -> impl Fn(TiffError) -> Error {
    move |error| match error {
        TiffError::UnsupportedError(cause) => Error::new(format!(
            "page {number} cannot be read: {cause}; expected no compression, LZW, Deflate, PackBits or Group 4"
        )),
        _ => Error::new(format!("page {number} is broken or cut off: {error}")),
    }
}
