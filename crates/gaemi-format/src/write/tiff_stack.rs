//! Arrays as uncompressed TIFF files, laid out and described as ImageJ does it.
//!
//! ```text
//! header | first directory | all the values | the other directories
//! ```
//!
//! A directory is followed by the values that do not fit its entries.
//!
//! Each page is one strip. ImageJ reads only the first directory, and takes the pages to follow each
//! other without gaps. Every offset is known beforehand, so the output need not seek.

use std::io::{self, Write};

use super::element::{Element, check_image, invalid};
use super::geotiff;
use super::tiff_tag::Tag;
use super::transpose::write_in_order;
use crate::volume::Placement;

/// Readers know ImageJ's description by this first line. The version is the one that tifffile gives.
const IMAGEJ: &str = "ImageJ=1.11a";
/// The room for the header, which is shorter in a classic file.
const HEADER_BYTES: u64 = 16;
/// The values start at a multiple of this, so that a reader can map them into memory.
const ALIGNMENT: u64 = 16;

/// Writes a 2D or 3D array as a TIFF file. `values` are in C order: the last index changes fastest.
///
/// If the axes of `placement` have names, z runs through the pages, y down and x across. If not, the
/// array's axes run that way, in their own order.
///
/// The file has the spacing and the unit of `placement`, where ImageJ and tifffile look for them. From
/// 4 GiB on it is a BigTIFF. ImageJ shows `i32` as floats, and does not open `i64`.
///
/// Over a map it is a GeoTIFF, with the map's CRS and transform. Infinity, or -1 among whole numbers,
/// is then declared as no data.
///
/// ```
/// use gaemi::format::volume::Placement;
///
/// let placement = Placement::new().with_spacing([2.0, 0.5, 0.5]);
/// let mut file = Vec::new();
/// gaemi::format::write::tiff(&mut file, &[2, 1, 2], &[0.0_f32, 0.5, 2.0, 2.5], &placement)?;
/// assert!(String::from_utf8_lossy(&file).contains("slices=2\nspacing=2\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// Those of `output`, or [`InvalidInput`](io::ErrorKind::InvalidInput) if `shape` is not that of so
/// many values in 2D or 3D, or the spacing is beyond what TIFF can store.
pub fn tiff<T: Element>(
    output: impl Write,
    shape: &[usize],
    values: &[T],
    placement: &Placement,
) -> io::Result<()> {
    check_image(shape, values.len(), placement)?;
    let mut stack = Stack::new::<T>(shape, placement)?;
    stack.is_big = stack.offsets().directory(stack.pages) > u64::from(u32::MAX);
    stack.write(output, shape, values)
}

/// What the directories say.
struct Stack {
    /// The volume's axes that run across, down and, in 3D, through the pages.
    axes: Vec<usize>,
    pages: u64,
    height: u32,
    width: u32,
    sample_bytes: u16,
    is_float: bool,
    /// The cells in a unit, across and down.
    resolutions: [[u32; 2]; 2],
    /// The tags that only the first page has.
    metadata: Vec<Tag>,
    /// Whether offsets have 8 bytes, and not 4.
    is_big: bool,
}

impl Stack {
    fn new<T: Element>(shape: &[usize], placement: &Placement) -> io::Result<Self> {
        const IMAGE_DESCRIPTION: u16 = 270;

        let first_axis = 3 - shape.len();
        let axes =
            placement.xyz_order(shape.len()).unwrap_or_else(|| (first_axis..3).rev().collect());
        let side = |axis: usize| shape[axis - first_axis];
        let spacing = placement.spacing();
        let pages = axes.get(2).map(|&axis| (side(axis), spacing[axis]));
        let (Ok(width), Ok(height)) = (side(axes[0]).try_into(), side(axes[1]).try_into()) else {
            return Err(invalid(format!("the shape {shape:?} has a side too long for TIFF")));
        };
        let mut metadata = geotiff::tags::<T>(placement, &axes);
        metadata.push(Tag::text(IMAGE_DESCRIPTION, &description(pages, placement.frame.unit())));
        Ok(Self {
            pages: pages.map_or(1, |(count, _)| count as u64),
            height,
            width,
            sample_bytes: size_of::<T>() as u16,
            is_float: T::IS_FLOAT,
            resolutions: [resolution(spacing[axes[0]])?, resolution(spacing[axes[1]])?],
            metadata,
            is_big: false,
            axes,
        })
    }

    fn write<T: Element>(
        &self,
        mut output: impl Write,
        shape: &[usize],
        values: &[T],
    ) -> io::Result<()> {
        let offsets = self.offsets();
        let mut start = self.header();
        start.extend(self.directory(0, &offsets));
        start.resize(offsets.strip(0) as usize, 0);
        output.write_all(&start)?;
        write_in_order(&mut output, shape, values, &self.axes)?;
        (1..self.pages).try_for_each(|page| output.write_all(&self.directory(page, &offsets)))
    }

    fn offsets(&self) -> Offsets {
        // The size of a directory does not depend on the offsets in it.
        let size_of_directory = |page| self.directory(page, &Offsets::default()).len() as u64;
        let first_strip = (HEADER_BYTES + size_of_directory(0)).next_multiple_of(ALIGNMENT);
        Offsets {
            first_strip,
            page_bytes: self.page_bytes(),
            second_directory: first_strip + self.pages * self.page_bytes(),
            directory_bytes: size_of_directory(1),
        }
    }

    fn header(&self) -> Vec<u8> {
        let mut header = Vec::from(if cfg!(target_endian = "big") { b"MM" } else { b"II" });
        // BigTIFF's version is followed by the size of an offset, and a reserved word.
        let version: &[u16] = if self.is_big { &[43, 8, 0] } else { &[42] };
        header.extend(version.iter().flat_map(|word| word.to_ne_bytes()));
        header.extend(self.wide(HEADER_BYTES));
        header.resize(HEADER_BYTES as usize, 0);
        header
    }

    fn tags(&self, page: u64, offsets: &Offsets) -> Vec<Tag> {
        const NO_COMPRESSION: u16 = 1;
        const BLACK_IS_ZERO: u16 = 1;
        const NO_UNIT: u16 = 1;
        const SIGNED: u16 = 2;
        const FLOAT: u16 = 3;

        let mut tags = vec![
            Tag::long(256, self.width.into(), false),   // ImageWidth
            Tag::long(257, self.height.into(), false),  // ImageLength
            Tag::shorts(258, &[8 * self.sample_bytes]), // BitsPerSample
            Tag::shorts(259, &[NO_COMPRESSION]),        // Compression
            Tag::shorts(262, &[BLACK_IS_ZERO]),         // PhotometricInterpretation
            Tag::long(273, offsets.strip(page), self.is_big), // StripOffsets
            Tag::shorts(277, &[1]),                     // SamplesPerPixel
            Tag::long(278, self.height.into(), false),  // RowsPerStrip
            Tag::long(279, self.page_bytes(), self.is_big), // StripByteCounts
            Tag::rational(282, self.resolutions[0]),    // XResolution
            Tag::rational(283, self.resolutions[1]),    // YResolution
            Tag::shorts(296, &[NO_UNIT]),               // ResolutionUnit
            Tag::shorts(339, &[if self.is_float { FLOAT } else { SIGNED }]), // SampleFormat
        ];
        if page == 0 {
            tags.extend_from_slice(&self.metadata);
            tags.sort_by_key(|tag| tag.number);
        }
        tags
    }

    /// Returns the count of a page's tags, an entry for each, the offset of the next directory, and
    /// the values that do not fit an entry.
    fn directory(&self, page: u64, offsets: &Offsets) -> Vec<u8> {
        let tags = self.tags(page, offsets);
        let count = tags.len() as u16;
        let mut bytes =
            if self.is_big { self.wide(count.into()) } else { count.to_ne_bytes().into() };
        let width = self.wide(0).len();
        let end =
            offsets.directory(page) + (bytes.len() + tags.len() * (4 + 2 * width) + width) as u64;

        let mut long_values = Vec::new();
        for Tag { number, value_type, count, bytes: mut value } in tags {
            if value.len() > width {
                let offset = end + long_values.len() as u64;
                long_values.append(&mut value);
                // An offset must be even.
                long_values.resize(long_values.len().next_multiple_of(2), 0);
                value = self.wide(offset);
            }
            value.resize(width, 0);
            bytes.extend([number, value_type].map(u16::to_ne_bytes).as_flattened());
            bytes.extend(self.wide(count as u64));
            bytes.extend(value);
        }
        let is_last = page + 1 == self.pages;
        bytes.extend(self.wide(if is_last { 0 } else { offsets.directory(page + 1) }));
        bytes.extend(long_values);
        bytes
    }

    /// Returns the bytes of `number` in the width of an offset.
    fn wide(&self, number: u64) -> Vec<u8> {
        if self.is_big { number.to_ne_bytes().into() } else { (number as u32).to_ne_bytes().into() }
    }

    fn page_bytes(&self) -> u64 {
        u64::from(self.height) * u64::from(self.width) * u64::from(self.sample_bytes)
    }
}

/// Where the parts of the file start.
#[derive(Default)]
struct Offsets {
    first_strip: u64,
    page_bytes: u64,
    second_directory: u64,
    /// The size of each directory but the first.
    directory_bytes: u64,
}

impl Offsets {
    fn strip(&self, page: u64) -> u64 {
        self.first_strip + page * self.page_bytes
    }

    /// For the page after the last, that is the file's length.
    fn directory(&self, page: u64) -> u64 {
        if page == 0 {
            HEADER_BYTES
        } else {
            self.second_directory + (page - 1) * self.directory_bytes
        }
    }
}

/// Returns ImageJ's lines of `key=value`. A stack has so many `pages`, so far apart.
fn description(pages: Option<(usize, f64)>, unit: Option<&str>) -> String {
    let mut text = format!("{IMAGEJ}\n");
    if let Some((count, spacing)) = pages {
        text += &format!("images={count}\nslices={count}\nspacing={spacing}\n");
    }
    if let Some(unit) = unit {
        // ImageJ takes only ASCII, with Java's escapes.
        let unit = unit.replace('\u{b5}', "\\u00B5").replace('Å', "\\u00C5");
        text += &format!("unit={unit}\n");
    }
    text
}

/// Returns the cells in a unit, as a fraction of two `u32`: the last convergent of the size's
/// continued fraction that fits, upside down. So a size such as 0.3 is stored as exactly 10 / 3.
fn resolution(size: f64) -> io::Result<[u32; 2]> {
    const MAX: f64 = u32::MAX as f64;
    if !(1.0 / MAX..=MAX).contains(&size) {
        return Err(invalid(format!(
            "TIFF cannot store a cell size of {size:e}; use another unit"
        )));
    }
    // Each is a numerator and a denominator.
    let mut previous = [0.0, 1.0];
    let mut current = [1.0, 0.0];
    let mut rest = size;
    while current[0] / current[1] != size {
        let whole = rest.floor();
        let next = [whole * current[0] + previous[0], whole * current[1] + previous[1]];
        if !next.iter().all(|&term| term <= MAX) {
            break;
        }
        previous = current;
        current = next;
        rest = (rest - whole).recip();
    }
    Ok([current[1] as u32, current[0] as u32])
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use ::tiff::decoder::{Decoder, DecodingResult};
    use ::tiff::tags::Tag;

    use super::*;

    #[test]
    fn a_bigtiff_has_the_same_pages_and_tags() {
        let placement = Placement::new().with_spacing([2.0, 0.3, 0.25]);
        let values: Vec<i32> = (0..24).collect();
        let mut stack = Stack::new::<i32>(&[4, 2, 3], &placement).unwrap();
        stack.is_big = true;
        let mut file = Vec::new();
        stack.write(&mut file, &[4, 2, 3], &values).unwrap();
        assert_eq!(file.len() as u64, stack.offsets().directory(4));

        let mut decoder = Decoder::new(Cursor::new(file)).unwrap();
        assert_eq!(decoder.get_tag_u32_vec(Tag::YResolution).unwrap(), [10, 3]);
        assert!(decoder.get_tag_ascii_string(Tag::ImageDescription).unwrap().contains("slices=4"));
        for (index, page) in values.chunks(6).enumerate() {
            decoder.seek_to_image(index).unwrap();
            assert!(matches!(decoder.read_image(), Ok(DecodingResult::I32(read)) if read == page));
        }
        assert!(!decoder.more_images());
    }
}
