//! Volumes from scans, voxel editors and benchmark maps.
//!
//! | Format | Coordinates | Open by default | Cargo feature |
//! |---|---|---|---|
//! | NumPy `.npy` and `.npz` | index order | `nonzero` | `npy` |
//! | TIFF stack | page, row, column | `nonzero` | `tiff` |
//! | raw samples | index order | `nonzero` | |
//! | MagicaVoxel `.vox` | x, y, z | `0` | |
//! | Moving AI `.3dmap` and `.map` | x, y, z | `0` | |
//!
//! The format is told from the contents. A 2D file gives a volume whose first side is 1.
//!
//! ```
//! use gaemi::format::volume::{self, Options};
//!
//! let file = std::io::Cursor::new([200, 90, 10, 20]);
//! let options = Options::new().shape(&[2, 2]).open("0:100".parse()?);
//! let contents = volume::read(file, &options)?;
//! assert_eq!((contents.volume().shape(), contents.volume().open_count()), ([1, 2, 2], 3));
//! # Ok::<(), gaemi::format::Error>(())
//! ```

mod dtype;
mod moving_ai;
#[cfg(feature = "npy")]
mod npy;
mod open;
mod queries;
mod samples;
#[cfg(feature = "tiff")]
mod tiff;
mod vox;

use std::io::{Read, Seek};

pub use dtype::Dtype;
pub use open::Open;
pub use queries::{Query, queries};

use super::message::Message;
use super::peeked::Peeked;
use super::{Error, Warning};
use crate::volume::{Moves, Volume};

/// What a file does not say about its volume.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    open: Option<Open>,
    array: Option<String>,
    model: Option<usize>,
    shape: Option<Vec<usize>>,
    dtype: Option<Dtype>,
}

impl Options {
    /// Each format's defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the values of the cells that can be entered. An array with more than two distinct
    /// values needs this.
    pub fn open(mut self, open: Open) -> Self {
        self.open = Some(open);
        self
    }

    /// Picks an array of an `.npz` file that holds several.
    pub fn array(mut self, name: &str) -> Self {
        self.array = Some(name.into());
        self
    }

    /// Picks a model of a `.vox` file that holds several, counting from 0.
    pub fn model(mut self, number: usize) -> Self {
        self.model = Some(number);
        self
    }

    /// Reads the file as raw samples with these two or three sides, the last changing fastest.
    pub fn shape(mut self, sides: &[usize]) -> Self {
        self.shape = Some(sides.into());
        self
    }

    /// Sets the type of raw samples. The default is `uint8`.
    pub fn dtype(mut self, dtype: Dtype) -> Self {
        self.dtype = Some(dtype);
        self
    }
}

/// A volume, with what its file says about it.
#[derive(Clone, Debug)]
pub struct Contents {
    volume: Volume,
    axes: usize,
    moves: Moves,
    warnings: Vec<Warning>,
}

impl Contents {
    fn new(volume: Volume, axes: usize) -> Self {
        Self { volume, axes, moves: Moves::Six, warnings: Vec::new() }
    }

    /// The volume.
    pub fn volume(&self) -> &Volume {
        &self.volume
    }

    /// The volume alone.
    pub fn into_volume(self) -> Volume {
        self.volume
    }

    /// The number of coordinates in the file: 2 or 3. Point `(a, b)` of a 2D file is `[0, a, b]`.
    pub fn axes(&self) -> usize {
        self.axes
    }

    /// The moves that are usual for the format: 26 for Moving AI's, and 6 for the others.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// What was skipped or is doubtful.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Raw,
    Npy,
    Npz,
    Tiff,
    Vox,
    Text,
}

/// Reads a volume, without holding the whole file. Only a TIFF or `.npz` file that turns out not
/// to seek, such as a pipe, is first read into memory.
///
/// # Errors
/// If the file is broken or beyond the limits, or an option is missing or does not apply to it.
pub fn read(input: impl Read + Seek, options: &Options) -> Result<Contents, Error> {
    let input = Peeked::new(input)?;
    let format = match input.head() {
        [] => return Err(Error::new("the file is empty; expected a volume")),
        _ if options.shape.is_some() => Format::Raw,
        [0x93, b'N', b'U', b'M', ..] => Format::Npy,
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Format::Npz,
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::Tiff,
        [b'V', b'O', b'X', b' ', ..] => Format::Vox,
        _ => Format::Text,
    };
    for (is_given, only, message) in [
        (
            options.array.is_some(),
            Format::Npz,
            Message::default().option("array").text(" is for .npz files, and this is not one"),
        ),
        (
            options.model.is_some(),
            Format::Vox,
            Message::default().option("model").text(" is for .vox files, and this is not one"),
        ),
        (
            options.dtype.is_some(),
            Format::Raw,
            Message::default()
                .option("dtype")
                .text(" is for raw files; expected ")
                .option("shape")
                .text(" too"),
        ),
    ] {
        if is_given && format != only {
            return Err(Error::bad_option(message));
        }
    }
    match format {
        Format::Raw => samples::read_raw(input, options),
        Format::Vox => vox::read(input, options),
        Format::Text => moving_ai::read(input, options),
        #[cfg(feature = "npy")]
        Format::Npy => npy::read(input.size(), input, options),
        #[cfg(feature = "npy")]
        Format::Npz => npy::read_archive(input.seekable()?, options),
        #[cfg(feature = "tiff")]
        Format::Tiff => tiff::read(input.seekable()?, options),
        #[allow(unreachable_patterns, reason = "it is reached when a feature is off")]
        _ => Err(Error::new("gaemi was built without the cargo feature for this format")),
    }
}
