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

mod classify;
mod contents;
mod dtype;
mod moving_ai;
#[cfg(feature = "npy")]
mod npy;
mod open;
mod options;
mod queries;
mod raw;
mod samples;
#[cfg(any(feature = "npy", feature = "tiff"))]
mod seekable;
mod sparse;
#[cfg(test)]
mod tests;
#[cfg(feature = "tiff")]
mod tiff;
mod vox;

use std::io::{Read, Seek};

pub use contents::Contents;
pub use dtype::Dtype;
pub use open::Open;
pub use options::Options;
pub use queries::{Query, queries};

use super::Error;
use super::message::Message;
use super::monitored::{Monitored, ReadMeter};
use super::peeked::{self, Peeked};
use super::signature::{self, Wanted};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Raw,
    Npy,
    Npz,
    Tiff,
    Vox,
    MovingAi,
}

/// Reads a volume, without holding the whole file. Only a TIFF or `.npz` file that turns out not
/// to seek, such as a pipe, is first read into memory. The [module's page](self) has an example.
///
/// # Errors
/// If the file is broken or beyond the limits, or an option is missing or does not apply to it. The
/// error names a format that is known but not read, such as DICOM.
pub fn read(mut input: impl Read + Seek, options: &Options) -> Result<Contents, Error> {
    let meter = ReadMeter::new(&options.hook, peeked::measure(&mut input)?);
    let input = Peeked::new(Monitored::with_meter(input, meter.clone()))?;
    if input.head().is_empty() {
        return Err(Error::new("the file is empty; expected a volume"));
    }
    let format = if options.shape.is_some() { Format::Raw } else { format_of(input.head()) };
    check_options_apply(options, format)?;

    // Raw samples may start with anything, and the other formats have signatures of their own.
    let refusal = match format {
        Format::MovingAi | Format::Npz => {
            signature::refusal(input.head(), input.size(), Wanted::Volume)
        }
        _ => None,
    };
    let result = match format {
        Format::Raw => raw::read(input.size(), input, options, &meter),
        Format::Vox => vox::read(input, options),
        Format::MovingAi => moving_ai::read(input, options),
        #[cfg(feature = "npy")]
        Format::Npy => npy::read(input.size(), input, options, &meter),
        #[cfg(feature = "npy")]
        Format::Npz => seekable::decode(input, |input| npy::read_archive(input, options, &meter)),
        #[cfg(feature = "tiff")]
        Format::Tiff => seekable::decode(input, |input| tiff::read(input, options, &meter)),
        #[allow(unreachable_patterns, reason = "it is reached when a feature is off")]
        _ => Err(Error::new("gaemi was built without the cargo feature for this format")),
    };
    match (result, refusal) {
        (Err(error), Some(refusal)) if error.is_bad_file() => Err(refusal),
        (result, _) => result,
    }
}

/// The format whose signature a file starts with.
fn format_of(head: &[u8]) -> Format {
    match head {
        [0x93, b'N', b'U', b'M', ..] => Format::Npy,
        // A zip archive starts with an entry, or with its closing record if it is empty.
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Format::Npz,
        // The byte order, and then 42 for TIFF or 43 for BigTIFF.
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::Tiff,
        [b'V', b'O', b'X', b' ', ..] => Format::Vox,
        // These are text and may have a title, so their reader tells whether the file is one.
        _ => Format::MovingAi,
    }
}

/// Refuses an option that would have no effect, since the caller then has another file in mind.
fn check_options_apply(options: &Options, format: Format) -> Result<(), Error> {
    let option = |name| Message::default().option(name);
    let message = if options.array.is_some() && format != Format::Npz {
        option("array").text(" is for .npz files, and this is not one")
    } else if options.model.is_some() && format != Format::Vox {
        option("model").text(" is for .vox files, and this is not one")
    } else if options.dtype.is_some() && format != Format::Raw {
        option("dtype").text(" is for raw files; expected ").option("shape").text(" too")
    } else {
        return Ok(());
    };
    Err(Error::bad_option(message))
}
