//! A first walk over a TIFF file's list of pages.
//!
//! It counts them, since a volume's shape comes before its cells. It also finds those that are
//! marked as inverted or as having a palette. The decoder would invert the one kind and refuse the
//! other, so it is shown the file with both marked as plain grey.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use crate::format::Error;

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
    pub(super) is_whole: Vec<bool>,
}

impl<R: Read + Seek> Pages<R> {
    pub(super) fn new(mut input: R) -> Result<Self, Error> {
        let size = input.seek(SeekFrom::End(0))?;
        let mut pages =
            Self { input, position: 0, changed: BTreeSet::new(), size, is_whole: Vec::new() };
        match pages.walk().and_then(|()| pages.rewind()) {
            Ok(()) => Ok(pages),
            Err(error)
                if matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::InvalidData) =>
            {
                let number = pages.is_whole.len();
                Err(Error::new(format!(
                    "the file is broken or cut off; expected the entry of page {number}"
                )))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn walk(&mut self) -> io::Result<()> {
        let mut head = [0; 16];
        self.input.rewind()?;
        self.input.read_exact(&mut head)?;
        let is_big_endian = head[0] == b'M';
        let number = |bytes: &[u8]| {
            let join = |number: u64, &byte| number << 8 | u64::from(byte);
            if is_big_endian { bytes.iter().fold(0, join) } else { bytes.iter().rfold(0, join) }
        };
        // BigTIFF has wider offsets and counts.
        let (wide, counter) = if number(&head[2..4]) == 43 { (8, 8) } else { (4, 2) };
        let (mut offset, mut met) = (number(&head[wide..2 * wide]), HashSet::new());
        while offset != 0 {
            if offset >= self.size || !met.insert(offset) {
                return Err(ErrorKind::InvalidData.into());
            }
            let (mut bytes, entry, mut is_whole) = ([0; 20], 4 + 2 * wide, true);
            self.input.seek(SeekFrom::Start(offset))?;
            self.input.read_exact(&mut bytes[..counter])?;
            for index in 0..number(&bytes[..counter]) {
                self.input.read_exact(&mut bytes[..entry])?;
                let length = if number(&bytes[2..4]) == 3 { 2 } else { 4 };
                match (number(&bytes[..2]), number(&bytes[4 + wide..][..length])) {
                    (SUBFILE_TYPE, kind) => is_whole = kind & THUMBNAIL_OR_MASK == 0,
                    (PHOTOMETRIC, INVERTED | PALETTE) => {
                        let lowest = 4 + wide + if is_big_endian { length - 1 } else { 0 };
                        self.changed
                            .insert(offset + (counter + lowest) as u64 + index * entry as u64);
                    }
                    _ => {}
                }
            }
            self.input.read_exact(&mut bytes[..wide])?;
            offset = number(&bytes[..wide]);
            self.is_whole.push(is_whole);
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
