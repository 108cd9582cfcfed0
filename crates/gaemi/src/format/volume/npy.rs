//! NumPy's `.npy` files, and `.npz` archives of them.

use std::io::{Read, Seek};

use npyz::{DType, NpyHeader, Order};
use zip::ZipArchive;

use super::samples::Samples;
use super::{Contents, Options};
use crate::format::message::{Message, quoted};
use crate::format::{Error, ErrorKind, Warning};

/// A plain array's header takes about a hundred bytes.
const MAX_HEADER: usize = 4096;

/// `size` is the length of the file, if that is known.
pub(super) fn read(
    size: Option<u64>,
    mut input: impl Read,
    options: &Options,
) -> Result<Contents, Error> {
    let bytes = header_bytes(&mut input)?;
    let header = NpyHeader::from_reader(&bytes[..]).map_err(|_| broken_header())?;
    let dtype = match header.dtype() {
        DType::Plain(name) => {
            name.to_string().parse().map_err(|error: Error| error.with_kind(ErrorKind::BadFile))?
        }
        _ => return Err(Error::new("the array holds records; expected plain numbers")),
    };
    let mut sides: Vec<_> =
        header.shape().iter().map(|&side| side.try_into().unwrap_or(usize::MAX)).collect();
    let mut warnings = Vec::new();
    if sides.len() > 3 && sides.iter().filter(|&&side| side != 1).count() == 3 {
        warnings
            .push(Warning::new(format!("left out the axes of length 1 in the shape {sides:?}")));
        sides.retain(|&side| side != 1);
    }
    // An array in Fortran order is its transpose in C order.
    let is_transposed = header.order() == Order::Fortran && sides.len() <= 3;
    if is_transposed {
        sides.reverse();
    }

    let mut samples = Samples::new(&sides, dtype, options)?;
    let (needed, found) =
        (samples.byte_count(), size.map(|size| size.saturating_sub(bytes.len() as u64)));
    if let Some(found) = found.filter(|&found| found < needed) {
        return Err(Error::new(format!(
            "the file is cut off after {found} bytes of samples; expected {needed}, for the shape {:?}",
            header.shape()
        )));
    }
    samples.read(&mut input, needed)?;
    // Reading on also makes an archive compare its checksum.
    if input.read(&mut [0])? > 0 {
        warnings.push(Warning::new("skipped the bytes after the array"));
    }
    let mut contents = samples.finish()?;
    if is_transposed {
        contents.volume = contents.volume.swapped_with_last(3 - contents.axes)?;
    }
    contents.warnings.extend(warnings);
    Ok(contents)
}

/// All that comes before the samples, once it is known to be harmless to parse.
fn header_bytes(input: &mut impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    input.take(12).read_to_end(&mut bytes)?;
    let length = match bytes[..] {
        [.., 1, _, a, b, _, _] if bytes.len() == 12 => 10 + u64::from(u16::from_le_bytes([a, b])),
        [.., a, b, c, d] => 12 + u64::from(u32::from_le_bytes([a, b, c, d])),
        _ => 0,
    };
    if !(12..=MAX_HEADER as u64).contains(&length) {
        return Err(broken_header());
    }
    input.take(length - 12).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes[10.min(bytes.len())..]);
    if text.contains("[(") {
        return Err(Error::new("the array holds records; expected plain numbers"));
    }
    // The parser takes exponential time on nested brackets, and multiplies the sides unchecked.
    let shape = text.split_once('(').map_or("", |(_, rest)| rest);
    let sides = shape.split(|c: char| !c.is_ascii_digit()).filter_map(|side| side.parse().ok());
    if text.matches(['(', '[', '{']).count() > 4 {
        return Err(broken_header());
    } else if sides.map(|side: f64| side.max(1.0)).product::<f64>() > 1e18 {
        return Err(Error::new("the array's shape is absurdly large; expected at most 2^40 cells"));
    }
    Ok(bytes)
}

fn broken_header() -> Error {
    Error::new("the header is broken or cut off; expected one that `numpy.save` writes")
}

pub(super) fn read_archive(input: impl Read + Seek, options: &Options) -> Result<Contents, Error> {
    let broken = |error| Error::new(format!("the archive is broken or cut off: {error}"));
    let mut archive = ZipArchive::new(input).map_err(broken)?;
    let entries = archive.file_names().flatten().filter(|name| !name.starts_with("__MACOSX/"));
    let names: Vec<String> =
        entries.filter_map(|name| Some(name.strip_suffix(".npy")?.into())).collect();
    let listed = || {
        const MOST: usize = 12;
        let shown: Vec<_> = names.iter().take(MOST).map(|name| quoted(name)).collect();
        shown.join(", ") + if names.len() > MOST { ", …" } else { "" }
    };
    let wanted = options.array.as_deref().map(|name| name.strip_suffix(".npy").unwrap_or(name));
    let name = match (wanted, &names[..]) {
        (_, []) => {
            Err(Error::new("the archive has no array; expected one that `numpy.savez` writes"))
        }
        (None, [only]) => Ok(only.as_str()),
        (None, _) => Err(Error::bad_option(
            Message::from("there are several arrays; expected ")
                .option("array")
                .text(format!(" with one of {}", listed())),
        )),
        (Some(name), _) if names.iter().any(|known| known == name) => Ok(name),
        (Some(name), _) => Err(Error::bad_option(format!(
            "there is no array {}; expected one of {}",
            quoted(name),
            listed()
        ))),
    };
    let entry = archive.by_name(&format!("{}.npy", name?)).map_err(broken)?;
    read(Some(entry.size()), entry, options)
}
