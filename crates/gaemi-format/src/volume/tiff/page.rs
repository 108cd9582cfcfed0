//! The pages of a file: all that is needed to decode them, checked before any is decoded.

use super::chunks::{Chunk, Chunks};
use super::codec::Compression;
use super::directory::{Directory, File};
use super::predictor::Predictor;
use super::tag;
use crate::Error;
use crate::message::counted;
use crate::volume::dtype::{Dtype, Kind};
use crate::volume::image::Pixels;
use gaemi_core::memory;

// Bits of NewSubfileType.
const REDUCED_RESOLUTION: u64 = 0b001;
const TRANSPARENCY_MASK: u64 = 0b100;

/// The value of FillOrder if each stored byte has its bits in reverse order.
const LOWEST_BIT_FIRST: u64 = 2;

/// With omitted or shared chunks, a few bytes can stand for any volume. A file may unpack to this
/// much, and to [`MAX_BYTES_PER_BYTE`] more for each of its own.
const SPARE_BYTES: u64 = 1 << 28;
/// Above what any compression reaches, and what GDAL does by omitting tiles of 512 x 512.
const MAX_BYTES_PER_BYTE: u64 = 1 << 16;
/// An omitted chunk counts a byte a pixel, and at least this much a row.
const MIN_OMITTED_ROW_BYTES: usize = 32;

pub(super) struct Page {
    /// Its index among all directories, for messages.
    pub(super) number: u64,
    pub(super) pixels: Pixels,
    pub(super) compression: Compression,
    pub(super) predictor: Predictor,
    pub(super) has_reversed_bits: bool,
    pub(super) has_description: bool,
    pub(super) chunks: Chunks,
}

/// The pages of full resolution.
pub(super) struct Pages {
    /// The images: at least one, and all with the same pixels.
    pub(super) list: Vec<Page>,
    /// The directory of the first page, which holds the metadata.
    pub(super) directory: Directory,
    /// The transparency masks, all with the same pixels. GDAL puts one after its image.
    pub(super) masks: Vec<Page>,
}

impl Pages {
    /// Follows the chain of directories.
    pub(super) fn read(file: &mut File) -> Result<Self, Error> {
        let mut list: Vec<Page> = Vec::new();
        let mut first_directory = None;
        let mut masks = Vec::new();

        let mut offset = file.first_directory;
        // Brent's cycle detection: a loop comes back to the offset kept at some power of two.
        let mut kept_offset = 0;
        let mut number = 0_u64;
        while offset != 0 {
            if offset == kept_offset {
                return Err(Error::new("the list of pages runs in a circle; expected it to end"));
            }
            if (number + 1).is_power_of_two() {
                kept_offset = offset;
            }
            let about_page = |error: Error| error.about("page", number);
            let directory = Directory::read(file, offset).map_err(about_page)?;
            offset = directory.next;

            let subfile_type = directory.number(file, tag::NEW_SUBFILE_TYPE).map_err(about_page)?;
            let subfile_type = subfile_type.unwrap_or(0);
            if subfile_type & REDUCED_RESOLUTION == 0 {
                let is_mask = subfile_type & TRANSPARENCY_MASK != 0;
                let list = if is_mask { &mut masks } else { &mut list };
                let page = Page::read(file, &directory, number).map_err(about_page)?;
                if let Some(first) = list.first()
                    && first.pixels != page.pixels
                {
                    return Err(Error::new(format!(
                        "page {number} differs from page {} in size or type; expected all alike",
                        first.number
                    )));
                }
                memory::push(list, page)?;
                if !is_mask {
                    first_directory.get_or_insert(directory);
                }
            }
            number += 1;
        }

        let Some(directory) = first_directory else {
            return Err(Error::new(
                "the file has no page, or only thumbnails; expected a full image",
            ));
        };
        check_unpacked_size(&list, file.size)?;
        check_unpacked_size(&masks, file.size)?;
        Ok(Self { list, directory, masks })
    }

    /// Makes a page of each plane of the only page. `tifffile` saves three or four slices that way.
    pub(super) fn split_planes(&mut self) -> Result<(), Error> {
        let [page] = &self.list[..] else { return Ok(()) };
        if page.pixels.planes > 1 {
            let pixels = Pixels { channels: 1, has_alpha: false, planes: 1, ..page.pixels };
            let plane = |plane| Ok(Page { pixels, chunks: page.chunks.of_plane(plane)?, ..*page });
            self.list = (0..page.pixels.planes).map(plane).collect::<Result<_, Error>>()?;
        }
        Ok(())
    }

    /// Extends the only page over the rows of all `depth` pages. ImageJ lists just the first page of
    /// a stack beyond 4 GB, and stores the rest right after it; so does `tifffile` if asked to.
    pub(super) fn add_unlisted(&mut self, depth: usize, file_size: u64) -> Result<(), Error> {
        if let [page] = &mut self.list[..]
            && let Some(start) = page.start_of_plain_rows()
            && let Some(height) = page.pixels.height.checked_mul(depth)
            && height as u64 <= (file_size - start) / page.chunks.row_bytes as u64
        {
            page.pixels.height = height;
            page.chunks = Chunks::of_plain_rows(&page.pixels, start)?;
            return Ok(());
        }
        let found = counted(self.list.len(), "page");
        Err(Error::new(format!("the file is cut off after {found}; expected {depth}")))
    }
}

impl Page {
    fn read(file: &mut File, directory: &Directory, number: u64) -> Result<Self, Error> {
        let pixels = Pixels::read(file, directory)?;
        let compression = Compression::new(directory.number(file, tag::COMPRESSION)?, &pixels)?;
        let predictor = Predictor::new(directory.number(file, tag::PREDICTOR)?, &pixels)?;
        let has_reversed_bits = directory.number(file, tag::FILL_ORDER)? == Some(LOWEST_BIT_FIRST);
        let chunks = Chunks::read(file, directory, &pixels, compression)?;
        let has_description = directory.has(tag::IMAGE_DESCRIPTION);
        Ok(Self {
            number,
            pixels,
            compression,
            predictor,
            has_reversed_bits,
            has_description,
            chunks,
        })
    }

    /// Where the page starts, if it is uncompressed rows of whole bytes.
    fn start_of_plain_rows(&self) -> Option<u64> {
        let is_plain = self.compression == Compression::None
            && self.pixels.bits >= 8
            && self.pixels.planes == 1
            && self.chunks.width == self.pixels.width;
        match self.chunks.list[0] {
            Chunk::Stored { offset, .. } if is_plain => Some(offset),
            _ => None,
        }
    }
}

/// Refuses a file that would take absurdly long for its size.
fn check_unpacked_size(pages: &[Page], file_size: u64) -> Result<(), Error> {
    let mut stored = 0_u64;
    let mut unpacked = 0_u64;
    for Page { chunks, pixels, compression, .. } in pages {
        for (index, chunk) in chunks.list.iter().enumerate() {
            let rows = chunks.rows_of(index, pixels) as u64;
            let row_bytes = chunks.row_bytes as u64;
            let bytes = match *chunk {
                // One row of it is made in full.
                Chunk::Omitted => {
                    row_bytes.max(rows * chunks.width.max(MIN_OMITTED_ROW_BYTES) as u64)
                }
                Chunk::Stored { length, .. } => {
                    stored = stored.saturating_add(length);
                    // Only zstd decodes the rows below the page.
                    if *compression == Compression::Zstd {
                        chunks.padded_bytes
                    } else {
                        rows * row_bytes
                    }
                }
            };
            unpacked = unpacked.saturating_add(bytes);
        }
    }
    if stored.saturating_sub(SPARE_BYTES) > file_size {
        return Err(Error::new(format!(
            "the strips or tiles overlap, and add up to {stored} bytes; expected about {file_size}"
        )));
    }
    let limit = file_size.saturating_mul(MAX_BYTES_PER_BYTE).saturating_add(SPARE_BYTES);
    if unpacked > limit {
        return Err(Error::new(format!(
            "the file's {file_size} bytes would unpack to {unpacked}; expected at most {limit}"
        )));
    }
    Ok(())
}

// Values of PhotometricInterpretation. Those above `PALETTE` with several channels are CMYK, YCbCr
// and Lab, in which grey does not have equal channels.
const RGB: u64 = 2;
pub(super) const PALETTE: u64 = 3;

/// Far more than the bands of a hyperspectral image.
const MAX_CHANNELS: u64 = 4096;

/// The values of ExtraSamples for an associated and an unassociated alpha channel.
const ALPHAS: [u64; 2] = [1, 2];

/// The value of PlanarConfiguration if each channel has chunks of its own.
const PLANAR: u64 = 2;

impl Pixels {
    /// Reads the size and the pixel type of a page. Its samples are decoded to native byte order.
    pub(super) fn read(file: &mut File, directory: &Directory) -> Result<Self, Error> {
        if directory.number(file, tag::IMAGE_DEPTH)?.is_some_and(|depth| depth > 1) {
            return Err(Error::new("it holds several slices; expected a page for each"));
        }
        let height = directory.side(file, tag::IMAGE_LENGTH)?;
        let width = directory.side(file, tag::IMAGE_WIDTH)?;
        let bits = directory.number(file, tag::BITS_PER_SAMPLE)?.unwrap_or(1);
        let dtype = dtype(directory.number(file, tag::SAMPLE_FORMAT)?.unwrap_or(1), bits)?;
        let mut pixels = Self {
            height,
            width,
            bits: bits as usize,
            dtype,
            channels: 1,
            has_alpha: false,
            planes: 1,
        };

        let channels = directory.number(file, tag::SAMPLES_PER_PIXEL)?.unwrap_or(1);
        if channels == 1 {
            return Ok(pixels);
        }
        let photometric = directory.number(file, tag::PHOTOMETRIC)?.unwrap_or(RGB);
        if !(2..=MAX_CHANNELS).contains(&channels) || photometric > PALETTE || bits < 8 {
            return Err(Error::new(format!(
                "it has {channels} channels that are not grey; expected one, or up to \
                 {MAX_CHANNELS} bands of at least 8 bits, not in CMYK, YCbCr or Lab"
            )));
        }
        pixels.channels = channels as usize;
        let extras = directory.numbers(file, tag::EXTRA_SAMPLES)?;
        pixels.has_alpha = extras.last().is_some_and(|extra| ALPHAS.contains(extra))
            || (photometric == RGB && pixels.channels == 4);
        if directory.number(file, tag::PLANAR_CONFIGURATION)? == Some(PLANAR) {
            pixels.planes = pixels.channels;
        }
        Ok(pixels)
    }
}

fn dtype(sample_format: u64, bits: u64) -> Result<Dtype, Error> {
    let kind = match sample_format {
        // 4 is "undefined", which TIFF 6 says to read as if the tag were absent.
        1 | 4 => Kind::Unsigned,
        2 => Kind::Signed,
        3 => Kind::Float,
        _ => {
            return Err(Error::new(format!(
                "SampleFormat is {sample_format}; expected integers or floats, not complex numbers"
            )));
        }
    };
    if matches!(bits, 1 | 2 | 4 | 8 | 16 | 32 | 64)
        && let Some(dtype) =
            Dtype::new(kind, bits.div_ceil(8) as usize, cfg!(target_endian = "big"))
    {
        return Ok(dtype);
    }
    let expected = if kind == Kind::Float { "16, 32 or 64" } else { "1, 2, 4, 8, 16, 32 or 64" };
    Err(Error::new(format!("the samples have {bits} bits; expected {expected}")))
}
