//! Decoding a page, a band at a time, into runs of pixels in C order.
//!
//! ```text
//! +-----+-----+---:-+
//! | 1 > | 2 > | 3 : |   A band of three tiles is decoded, and then
//! | 4 > | 5 > | 6 : |   passed on in these runs, without the padding.
//! +-----+-----+---:-+
//! ```

use super::chunks::{Chunk, Chunks};
use super::codec::{Codecs, Compression};
use super::directory::File;
use super::page::Page;
use crate::Error;
use crate::volume::image::Grey;
use gaemi_core::memory;

/// The decoder of bands. Its buffers are reused for all pages of a stack.
#[derive(Default)]
pub(super) struct Bands {
    codecs: Codecs,
    /// The current chunk, as it is in the file.
    stored: Vec<u8>,
    /// The stored chunks of the current band, one after the other.
    decoded: Vec<u8>,
    /// For each chunk of the band, plane by plane: where it starts in `decoded`, unless it is omitted.
    starts: Vec<Option<usize>>,
    /// The bytes that omitted chunks repeat.
    blank: Vec<u8>,
    /// A row of an omitted chunk.
    blank_row: Vec<u8>,
}

impl Bands {
    /// Omitted chunks repeat the bytes of `blank`.
    pub(super) fn new(blank: Vec<u8>) -> Self {
        Self { blank, ..Self::default() }
    }

    pub(super) fn read_page(
        &mut self,
        file: &mut File,
        page: &Page,
        grey: &mut Grey,
    ) -> Result<(), Error> {
        for band in 0..page.chunks.down {
            let rows = page.chunks.rows_in_band(band, &page.pixels);
            self.decode_band(file, page, band, rows)?;
            self.push_band(page, rows, grey)?;
        }
        Ok(())
    }

    fn decode_band(
        &mut self,
        file: &mut File,
        page: &Page,
        band: usize,
        rows: usize,
    ) -> Result<(), Error> {
        let chunks = &page.chunks;
        self.starts.clear();
        let mut start = 0;
        for plane in 0..page.pixels.planes {
            for column in 0..chunks.across {
                let Chunk::Stored { offset, length } = chunks.get(plane, band, column) else {
                    self.make_blank_row(chunks.row_bytes)?;
                    memory::push(&mut self.starts, None)?;
                    continue;
                };
                let end = start + rows * chunks.row_bytes;
                memory::grow(&mut self.decoded, end, 0)?;
                let decoded = &mut self.decoded[start..end];

                if page.compression == Compression::None && !page.has_reversed_bits {
                    file.read(offset, decoded)?;
                } else {
                    let length = usize::try_from(length).unwrap_or(usize::MAX);
                    memory::grow(&mut self.stored, length, 0)?;
                    let stored = &mut self.stored[..length];
                    file.read(offset, stored)?;
                    if page.has_reversed_bits {
                        reverse_bits(stored);
                    }
                    let Chunks { width, padded_bytes, .. } = *chunks;
                    self.codecs.decompress(
                        page.compression,
                        stored,
                        decoded,
                        width,
                        padded_bytes,
                    )?;
                }
                page.predictor.undo(decoded, chunks.row_bytes, &page.pixels, file.is_big_endian)?;
                memory::push(&mut self.starts, Some(start))?;
                start = end;
            }
        }
        Ok(())
    }

    fn make_blank_row(&mut self, row_bytes: usize) -> Result<(), Error> {
        let missing = row_bytes.saturating_sub(self.blank_row.len());
        memory::reserve(&mut self.blank_row, missing)?;
        // Both lengths are whole samples, so the pattern stays aligned.
        self.blank_row.extend(self.blank.iter().cycle().take(missing));
        Ok(())
    }

    fn push_band(&mut self, page: &Page, rows: usize, grey: &mut Grey) -> Result<(), Error> {
        let Page { pixels, chunks, .. } = page;
        // A strip of plain grey samples needs no conversion.
        if self.starts == [Some(0)]
            && chunks.width == pixels.width
            && pixels.channels == 1
            && pixels.bits >= 8
        {
            return grey.push_samples(&mut self.decoded[..rows * chunks.row_bytes]);
        }

        let mut planes: Vec<&[u8]> = vec![&[]; pixels.planes];
        for row in 0..rows {
            for column in 0..chunks.across {
                for (plane, bytes) in planes.iter_mut().enumerate() {
                    *bytes = match self.starts[plane * chunks.across + column] {
                        Some(start) => &self.decoded[start + row * chunks.row_bytes..],
                        None => &self.blank_row,
                    };
                }
                let count = chunks.width.min(pixels.width - column * chunks.width);
                grey.push_pixels(&planes, count)?;
            }
        }
        Ok(())
    }
}

fn reverse_bits(bytes: &mut [u8]) {
    for byte in bytes {
        *byte = byte.reverse_bits();
    }
}
