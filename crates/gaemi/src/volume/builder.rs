//! Building a volume row by row.

use super::Volume;
use crate::{Error, memory, shape};

/// Builds a [`Volume`] from rows of bits. Memory grows with the rows given, not with the shape.
///
/// ```
/// use gaemi::volume::Builder;
///
/// let mut builder = Builder::new([1, 2, 10])?;
/// builder.push_row(&[0b0000_0001, 0b10])?;
/// builder.push_row(&[0xff, 0xff])?;
/// let volume = builder.finish()?;
/// assert!(volume.is_open([0, 0, 9]) && !volume.is_open([0, 0, 8]));
/// # Ok::<(), gaemi::Error>(())
/// ```
#[derive(Debug)]
pub struct Builder {
    volume: Volume,
    rows: usize,
    /// The cells given so far of a row that is not complete.
    #[cfg(feature = "format")]
    column: usize,
}

impl Builder {
    /// Starts a volume that takes `shape[0] * shape[1]` rows of `shape[2]` cells.
    ///
    /// # Errors
    /// If a side is 0 or the shape is beyond the limits.
    pub fn new(shape: [usize; 3]) -> Result<Self, Error> {
        shape::cell_count(shape)?;
        Ok(Self {
            volume: Volume { shape, words: Vec::new() },
            rows: 0,
            #[cfg(feature = "format")]
            column: 0,
        })
    }

    /// Adds the next row, in the order `[0, 0]`, `[0, 1]` and so on. Cell `k` is open if bit
    /// `k % 8` of `bits[k / 8]` is set. Spare bits in the last byte are ignored.
    ///
    /// # Errors
    /// If `bits` has the wrong length, every row was already given, or memory runs out.
    pub fn push_row(&mut self, bits: &[u8]) -> Result<(), Error> {
        let width = self.volume.shape[2];
        if bits.len() != width.div_ceil(8) {
            let (got, expected) = (bits.len(), width.div_ceil(8));
            return Err(Error::invalid(format!("a row has {got} bytes; expected {expected}")));
        }
        if self.missing_rows() == 0 {
            return Err(Error::invalid(format!("too many rows; expected {}", self.rows)));
        }
        let row = self.spare_rows(1)?;
        for (word, bytes) in row.iter_mut().zip(bits.chunks(4)) {
            *word = bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        }
        row[row.len() - 1] &= u32::MAX >> (row.len() * 32 - width);
        self.keep_rows(1);
        Ok(())
    }

    /// Adds cells in C order, a byte each that is 1 if open and else 0. They may end within a row.
    #[cfg(feature = "format")]
    pub(crate) fn push_cells(&mut self, mut flags: &[u8]) -> Result<(), Error> {
        let width = self.volume.shape[2];
        while !flags.is_empty() {
            let (column, now);
            (column, (now, flags)) =
                (self.column, flags.split_at(flags.len().min(width - self.column)));
            let row = self.spare_rows(1)?;
            let (head, rest) = now.split_at(now.len().min(column.wrapping_neg() % 32));
            row[column / 32] |= pack(head) << (column % 32);
            for (word, flags) in row[column.div_ceil(32)..].iter_mut().zip(rest.chunks(32)) {
                *word = pack(flags);
            }
            self.column = (column + now.len()) % width;
            self.keep_rows(usize::from(self.column == 0));
        }
        Ok(())
    }

    /// The finished volume.
    ///
    /// # Errors
    /// If rows are missing.
    pub fn finish(self) -> Result<Volume, Error> {
        match self.missing_rows() {
            0 => Ok(Volume::from_words(self.volume.shape, self.volume.words)),
            missing => {
                let (got, expected) = (self.rows, self.rows + missing);
                Err(Error::invalid(format!("the volume has {got} rows; expected {expected}")))
            }
        }
    }

    #[inline]
    pub(crate) fn missing_rows(&self) -> usize {
        self.volume.shape[0] * self.volume.shape[1] - self.rows
    }

    /// The words of the next `count` rows, to be written in place with their padding left at zero.
    #[inline]
    pub(crate) fn spare_rows(&mut self, count: usize) -> Result<&mut [u32], Error> {
        debug_assert!(count <= self.missing_rows());
        let [start, end] = [self.rows, self.rows + count].map(|row| row * self.volume.row_words());
        memory::grow(&mut self.volume.words, end, 0)?;
        Ok(&mut self.volume.words[start..end])
    }

    /// Adds the first `count` of the spare rows.
    #[inline]
    pub(crate) fn keep_rows(&mut self, count: usize) {
        self.rows += count;
    }
}

/// Up to 32 bytes that are each 0 or 1, as bits.
#[cfg(feature = "format")]
#[inline]
fn pack(flags: &[u8]) -> u32 {
    let (groups, rest) = flags.as_chunks();
    let word = rest.iter().rfold(0, |word, &flag| word << 1 | u32::from(flag));
    groups
        .iter()
        .rfold(word, |word, &group| word << 8 | crate::kernel::portable::pack(group) as u32)
}
