//! The formats of volumes: their signatures, their options, and the readers of pictures.

use std::io::{Read, Seek};
use std::path::Path;

use super::contents::Contents;
use super::image::{Stack, netpbm};
use super::options::{Options, Purpose};
use super::seekable::{self, Seekable};
use crate::Error;
use crate::message::Message;
use crate::peeked::Peeked;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Raw,
    Npy,
    Npz,
    Tiff,
    Png,
    Netpbm,
    Folder,
    Nifti,
    Nrrd,
    Vox,
    MovingAi,
}

/// Reads a TIFF, PNG or Netpbm file by itself. `path` is `None` for a stream.
pub(super) fn read_picture(
    format: Format,
    input: Peeked<impl Read + Seek>,
    path: Option<&Path>,
    options: &Options,
) -> Result<Contents, Error> {
    let mut stack = Stack::of_file(options);
    if format == Format::Netpbm {
        netpbm::read(input, &mut stack)?;
        return stack.finish();
    }
    seekable::decode(input, |input| stack.read_with(|stack| decode(format, input, path, stack)))
}

/// Reads the next file of a folder into `stack`.
pub(super) fn read_slice(
    format: Format,
    input: Peeked<impl Read + Seek>,
    path: &Path,
    stack: &mut Stack,
) -> Result<(), Error> {
    if format == Format::Netpbm {
        return netpbm::read(input, stack);
    }
    seekable::decode(input, |input| decode(format, input, Some(path), stack))
}

/// Reads a TIFF or PNG file into `stack`, with the files beside it.
#[cfg_attr(not(feature = "tiff"), allow(unused_variables, reason = "the formats are features"))]
fn decode(
    format: Format,
    input: &mut dyn Seekable,
    path: Option<&Path>,
    stack: &mut Stack,
) -> Result<(), Error> {
    #[cfg(feature = "tiff")]
    if let Some(path) = path {
        stack.sidecars = super::sidecar::read(path, stack.options)?;
    }
    match format {
        #[cfg(feature = "png")]
        Format::Png => super::image::png::read(input, stack),
        #[cfg(feature = "tiff")]
        Format::Tiff => super::tiff::read(input, stack),
        _ => Err(missing_feature()),
    }
}

pub(super) fn missing_feature() -> Error {
    Error::new("gaemi was built without the cargo feature for this format")
}

pub(crate) fn is_tiff(head: &[u8]) -> bool {
    format_of(head) == Format::Tiff
}

/// Returns the format whose signature a file starts with.
pub(super) fn format_of(head: &[u8]) -> Format {
    match head {
        [0x93, b'N', b'U', b'M', ..] => Format::Npy,
        // A zip archive starts with an entry, or with its closing record if it is empty.
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Format::Npz,
        // The byte order, and then 42 for TIFF or 43 for BigTIFF.
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::Tiff,
        // The length of the header, 348 or 540, in either byte order.
        [0x5c, 1, 0, 0, ..] | [0, 0, 1, 0x5c, ..] => Format::Nifti,
        [0x1c, 2, 0, 0, ..] | [0, 0, 2, 0x1c, ..] => Format::Nifti,
        // No other format is read from inside gzip.
        [0x1f, 0x8b, ..] => Format::Nifti,
        // An editor may have put a byte-order mark before the header.
        [b'N', b'R', b'R', b'D', b'0', ..] => Format::Nrrd,
        [0xef, 0xbb, 0xbf, b'N', b'R', b'R', b'D', b'0', ..] => Format::Nrrd,
        [b'V', b'O', b'X', b' ', ..] => Format::Vox,
        [0x89, b'P', b'N', b'G', ..] => Format::Png,
        _ if netpbm::is_netpbm(head) => Format::Netpbm,
        // NIfTI's name, in a header whose start is damaged.
        _ if head.get(344..348) == Some(b"n+1\0") => Format::Nifti,
        // Moving AI's maps may start with a title, so only their reader can recognise them.
        _ => Format::MovingAi,
    }
}

/// Refuses an option that does not apply to `format`, since the caller must mean another file.
pub(super) fn check_options_apply(options: &Options, format: Format) -> Result<(), Error> {
    let option = |name| Message::default().option(name);
    let is_picture = matches!(format, Format::Tiff | Format::Png | Format::Netpbm | Format::Folder);
    let message = if options.shape.is_some() && format == Format::Folder {
        option("shape").text(" is for raw files, and this is a folder")
    } else if options.array.is_some() && format != Format::Npz {
        option(options.purpose.array_option()).text(" is for .npz files, and this is not one")
    } else if options.model.is_some() && format != Format::Vox {
        option("model").text(" is for .vox files, and this is not one")
    } else if options.band.is_some() && !is_picture {
        option("band").text(" is for TIFF and PNG files, and this is neither")
    } else if options.dtype.is_some() && format != Format::Raw {
        option("dtype").text(" is for raw files; expected ").option("shape").text(" too")
    } else if matches!(options.purpose, Purpose::Costs) && format == Format::Vox {
        option("costs").text(" is for arrays of numbers, and a .vox file has only colours")
    } else {
        return Ok(());
    };
    Err(Error::bad_option(message))
}
