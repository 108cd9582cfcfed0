//! A first walk over a TIFF file's list of pages.
//!
//! It counts them, since a volume's shape comes before its cells. It also finds those that are
//! marked as inverted or as having a palette. The decoder would invert the one kind and refuse the
//! other, so it is shown the file with both marked as plain grey.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use crate::format::Error;

const BIG_TIFF_VERSION: u64 = 43;
const SHORT_TYPE: u64 = 3;

// Two tags of the TIFF 6 specification, each followed by its values.
const SUBFILE_TYPE: u64 = 254;
const THUMBNAIL_OR_MASK: u64 = 0b101;
const PHOTOMETRIC: u64 = 262;
const INVERTED: u64 = 0;
const GREY: u8 = 1;
const PALETTE: u64 = 3;

/// Reads as the file, with the changes above.
pub(super) struct Pages<R> {
    input: R,
    position: u64,
    /// The bytes that read as [`GREY`].
    changed: BTreeSet<u64>,
    pub(super) size: u64,
    /// For each page, whether it is an image in its own right.
    pub(super) is_image: Vec<bool>,
}

impl<R: Read + Seek> Pages<R> {
    pub(super) fn new(mut input: R) -> Result<Self, Error> {
        let size = input.seek(SeekFrom::End(0))?;
        let mut pages =
            Self { input, position: 0, changed: BTreeSet::new(), size, is_image: Vec::new() };
        match pages.walk().and_then(|()| pages.rewind()) {
            Ok(()) => Ok(pages),
            Err(error)
                if matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::InvalidData) =>
            {
                let number = pages.is_image.len();
                Err(Error::new(format!(
                    "the file is broken or cut off; expected the entry of page {number}"
                )))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Follows the chain of directories. Each is a count, that many entries, and the offset of the
    /// next, or 0. An entry is a tag, a type, a count and a value.
    fn walk(&mut self) -> io::Result<()> {
        let mut header = [0; 16];
        self.input.rewind()?;
        self.input.read_exact(&mut header)?;
        let is_big_endian = header[0] == b'M';
        let number = |bytes: &[u8]| {
            let join = |number: u64, &byte| number << 8 | u64::from(byte);
            if is_big_endian { bytes.iter().fold(0, join) } else { bytes.iter().rfold(0, join) }
        };
        let is_big_tiff = number(&header[2..4]) == BIG_TIFF_VERSION;
        let offset_size = if is_big_tiff { 8 } else { 4 };
        let count_size = if is_big_tiff { 8 } else { 2 };
        let value_start = 4 + offset_size;
        let entry_size = value_start + offset_size;

        let mut directory = number(&header[offset_size..2 * offset_size]);
        let mut visited = HashSet::new();
        // Room for the largest entry.
        let mut bytes = [0; 20];
        while directory != 0 {
            if directory >= self.size || !visited.insert(directory) {
                return Err(ErrorKind::InvalidData.into());
            }
            self.input.seek(SeekFrom::Start(directory))?;
            self.input.read_exact(&mut bytes[..count_size])?;
            let mut is_image = true;
            for index in 0..number(&bytes[..count_size]) {
                self.input.read_exact(&mut bytes[..entry_size])?;
                let tag = number(&bytes[..2]);
                let value_size = if number(&bytes[2..4]) == SHORT_TYPE { 2 } else { 4 };
                let value = number(&bytes[value_start..][..value_size]);
                if tag == SUBFILE_TYPE {
                    is_image = value & THUMBNAIL_OR_MASK == 0;
                } else if tag == PHOTOMETRIC && matches!(value, INVERTED | PALETTE) {
                    let entry = directory + count_size as u64 + index * entry_size as u64;
                    let low_byte = value_start + if is_big_endian { value_size - 1 } else { 0 };
                    self.changed.insert(entry + low_byte as u64);
                }
            }
            self.input.read_exact(&mut bytes[..offset_size])?;
            directory = number(&bytes[..offset_size]);
            self.is_image.push(is_image);
        }
        Ok(())
    }
}

impl<R: Read> Read for Pages<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        let end = self.position + count as u64;
        for at in self.changed.range(self.position..end) {
            buffer[(at - self.position) as usize] = GREY;
        }
        self.position = end;
        Ok(count)
    }
}

impl<R: Seek> Seek for Pages<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.input.seek(to)?;
        Ok(self.position)
    }
}
