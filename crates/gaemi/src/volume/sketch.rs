//! Building a volume from a list of the cells that differ from the rest.

use super::Volume;
use crate::Error;
use crate::shape::{self, Sides};

/// A few bytes of such a list can ask for any size, so there is a limit below the system's.
const MAX_BYTES: u64 = 4 << 30;

/// Until it is finished, it takes memory only where cells were set.
pub(crate) struct Sketch {
    /// A set bit is a cell that differs from the background.
    volume: Volume,
    background: bool,
}

impl Sketch {
    /// `background` tells whether the cells that are never set are open.
    pub(crate) fn new(shape: [usize; 3], background: bool) -> Result<Self, Error> {
        shape::cell_count(shape)?;
        let mut volume = Volume { shape, words: Vec::new() };
        let count = shape[0] * shape[1] * volume.row_words();
        if count as u64 > MAX_BYTES / 4 {
            return Err(Error::invalid(format!(
                "a volume of {} cells is too large; expected one that fits 4 GiB at a bit a cell",
                Sides(&shape)
            )));
        }
        volume.words =
            bytemuck::try_zeroed_vec(count).map_err(|()| Error::Memory { bytes: 4 * count })?;
        Ok(Self { volume, background })
    }

    pub(crate) fn set(&mut self, cell: [usize; 3], is_open: bool) -> Result<(), Error> {
        let ([i, j, k], shape) = (cell, self.volume.shape);
        if !shape::contains(shape, cell) {
            return Err(Error::Outside { cell, shape });
        }
        let index = (i * shape[1] + j) * self.volume.row_words() + k / 32;
        let word = &mut self.volume.words[index];
        *word = *word & !(1 << (k % 32)) | u32::from(is_open != self.background) << (k % 32);
        Ok(())
    }

    pub(crate) fn finish(self) -> Volume {
        let Self { mut volume, background } = self;
        let (row_words, width) = (volume.row_words(), volume.shape[2]);
        for row in volume.words.chunks_mut(row_words).filter(|_| background) {
            row.iter_mut().for_each(|word| *word = !*word);
            row[row_words - 1] &= u32::MAX >> (row_words * 32 - width);
        }
        volume
    }
}
