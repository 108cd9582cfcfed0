//! From a stream of samples to a volume, a piece at a time.
//!
//! ```text
//! bytes -> samples in native byte order -> a flag for each -> a bit for each
//! ```
//!
//! Only the bits are kept, so a scan of any type takes an eighth of a byte for each cell.

use std::io::{ErrorKind, Read};

use super::classify::{Classifier, classifier};
use super::contents::Contents;
use super::dtype::Dtype;
use super::open::Number;
use super::options::Options;
use crate::format::message::Message;
use crate::format::monitored::ReadMeter;
use crate::format::{Error, Warning};
use crate::shape;
use crate::volume::Builder;

/// The samples in a piece: few enough to stay in the cache from one step to the next.
const PIECE: usize = 1 << 14;

/// Takes the samples of an array in C order.
pub(super) struct Samples {
    builder: Builder,
    axes: usize,
    cell_count: usize,
    dtype: Dtype,
    classifier: Box<dyn Classifier>,
    no_data: Option<Number>,
    /// Those of the current piece.
    flags: Vec<u8>,
    meter: ReadMeter,
    /// The samples since the meter was last told. A TIFF file comes in rows, which can be too short
    /// to be worth its lock.
    uncounted: usize,
}

impl Samples {
    pub(super) fn new(
        sides: &[usize],
        dtype: Dtype,
        options: &Options,
        meter: &ReadMeter,
    ) -> Result<Self, Error> {
        let axes = sides.len();
        let shape = match *sides {
            [height, width] => [1, height, width],
            [depth, height, width] => [depth, height, width],
            _ => {
                let noun = if axes == 1 { "axis" } else { "axes" };
                let message =
                    format!("the array of shape {sides:?} has {axes} {noun}; expected 2 or 3");
                return Err(Error::new(message));
            }
        };
        Ok(Self {
            builder: Builder::new(shape)?,
            axes,
            cell_count: shape::cell_count(shape)?,
            dtype,
            classifier: classifier(dtype, options.open.as_ref(), None),
            no_data: None,
            flags: Vec::new(),
            meter: meter.clone(),
            uncounted: 0,
        })
    }

    /// Declares the value that stands for "no data". No sample may have been taken yet.
    #[cfg(feature = "tiff")]
    pub(super) fn set_no_data(&mut self, value: Number, options: &Options) {
        self.no_data = Some(value);
        self.classifier = classifier(self.dtype, options.open.as_ref(), self.no_data);
    }

    /// The size of all the samples.
    pub(super) fn byte_count(&self) -> u64 {
        self.cell_count as u64 * self.dtype.bytes as u64
    }

    /// Takes all the samples from `input`, and nothing after them.
    pub(super) fn read_all(&mut self, input: &mut dyn Read) -> Result<(), Error> {
        let mut buffer = vec![0; PIECE * self.dtype.bytes];
        for first in (0..self.cell_count).step_by(PIECE) {
            let count = PIECE.min(self.cell_count - first);
            let piece = &mut buffer[..count * self.dtype.bytes];
            input.read_exact(piece).map_err(|error| match error.kind() {
                ErrorKind::UnexpectedEof => self.cut_off(),
                _ => error.into(),
            })?;
            self.push(piece)?;
        }
        Ok(())
    }

    fn cut_off(&self) -> Error {
        let needed = self.byte_count();
        Error::new(format!("the file is cut off; expected {needed} bytes of samples"))
    }

    /// Takes the next samples, which must be whole. It may swap their bytes in place.
    pub(super) fn push(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        let size = self.dtype.bytes;
        let needs_swap = size > 1 && self.dtype.is_big_endian != cfg!(target_endian = "big");
        for piece in bytes.chunks_mut(PIECE * size) {
            if needs_swap {
                for sample in piece.chunks_exact_mut(size) {
                    sample.reverse();
                }
            }
            self.flags.clear();
            self.flags.resize(piece.len() / size, 0);
            self.classifier.classify(piece, &mut self.flags)?;
            self.builder.push_cells(&self.flags)?;

            self.uncounted += self.flags.len();
            if self.uncounted >= PIECE {
                self.meter.count_samples(self.uncounted)?;
                self.uncounted = 0;
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Contents, Error> {
        let mut contents = Contents::new(self.builder.finish()?, self.axes);
        // A mask of 1 and 2, say, was hardly meant to be all open.
        if let Some([first, second]) = self.classifier.both_open_values() {
            let is_all_open = contents.volume.open_count() == self.cell_count;
            let outcome = if is_all_open { "all is open" } else { "both are open" };
            let doubt = format!("the values are {first} and {second}, so {outcome}");
            let message = Message::from(doubt).text("; pick one with ").option("open");
            contents.warnings.push(Warning::new(message));
        }
        // A mask of 0 and 255, say, may have been given 255 as its no-data value by mistake.
        if let Some(Number { real, .. }) = self.no_data
            && contents.volume.open_count() == 0
        {
            let doubt = format!("no cell is open; the no-data value {real:?} is solid unless ");
            let message = Message::from(doubt).option("open").text(" names it by itself");
            contents.warnings.push(Warning::new(message));
        }
        Ok(contents)
    }
}
