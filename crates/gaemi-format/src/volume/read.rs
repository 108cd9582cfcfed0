//! Opens a volume's file or folder, and calls its format's reader.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use super::contents::Contents;
use super::format::{Format, check_options_apply, format_of, missing_feature, read_picture};
use super::options::{Options, Purpose};
use super::{folder, heights, moving_ai, raw, vox};
use crate::Error;
use crate::peeked::{self, Peeked};
use crate::signature::{self, Wanted};

/// Reads a volume as a stream. Only a TIFF, PNG or `.npz` input that cannot seek, such as a pipe,
/// is first read into memory. The [module's page](super) has an example.
///
/// # Errors
/// If the file is broken or beyond the limits, or an option is missing or does not apply to it. The
/// error names a format that is known but not read, such as DICOM.
pub fn read(input: impl Read + Seek, options: &Options) -> Result<Contents, Error> {
    add_heights(read_in(None, input, options)?, false, options)
}

/// Reads the file of heights that the `options` name, if any, and lays it over the volume.
fn add_heights(
    contents: Contents,
    is_own_file: bool,
    options: &Options,
) -> Result<Contents, Error> {
    let Some(path) = &options.height else { return Ok(contents) };
    let array = read_array(path, &heights::options_for(&contents, options, is_own_file));
    let result = array.and_then(|array| heights::lay_over(contents, array, options));
    result.map_err(|error| error.about_file(&path.to_string_lossy()))
}

fn read_in(
    path: Option<&Path>,
    mut input: impl Read + Seek,
    options: &Options,
) -> Result<Contents, Error> {
    let options = options.metered(peeked::measure(&mut input)?);
    decode(Peeked::new(options.meter.monitor(input))?, path, &options)
}

/// Reads a volume of any format. `path` is `None` for a stream.
pub(super) fn decode(
    input: Peeked<impl Read + Seek>,
    path: Option<&Path>,
    options: &Options,
) -> Result<Contents, Error> {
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
        Format::Raw => raw::read(input.size(), input, options),
        Format::Vox => vox::read(input, options),
        Format::MovingAi => moving_ai::read(input, options),
        #[cfg(feature = "npy")]
        Format::Npy | Format::Npz => super::npy::read(input, options),
        Format::Tiff | Format::Png | Format::Netpbm => read_picture(format, input, path, options),
        #[cfg(feature = "nifti")]
        Format::Nifti => super::nifti::read(input, options),
        #[cfg(feature = "nrrd")]
        Format::Nrrd => {
            super::nrrd::read(input.size(), input, path.and_then(Path::parent), options)
        }
        _ => Err(missing_feature()),
    };
    result.map_err(|error| error.or_refusal(refusal))
}

/// As [`read`](read()), for the file at `path`. It also reads a volume that is spread over
/// several files: a folder of slices, an NRRD header with its data beside it, or a picture with
/// a `.msk`, `.aux.xml` or world file beside it.
///
/// A folder's slices are its files named `.tif`, `.tiff`, `.png` or `.pgm`, unless the name starts
/// with a dot. Numbers in names count by their value, so `2.tif` comes before `10.tif`.
///
/// ```
/// use gaemi::format::volume::{self, Options};
///
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("9.pgm"), "P2 2 1 255 0 255")?;
/// std::fs::write(folder.path().join("10.pgm"), "P2 2 1 255 255 255")?;
/// let scan = volume::read_path(&folder, &Options::new())?.into_volume();
/// assert_eq!(scan.shape(), [2, 1, 2]);
/// assert!(!scan.is_open([0, 0, 0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a file cannot be opened, or the slices differ in size or type, and as
/// [`read`](read()).
pub fn read_path(path: impl AsRef<Path>, options: &Options) -> Result<Contents, Error> {
    let path = path.as_ref();
    let resolved = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let is_own_file =
        options.height.as_deref().is_some_and(|other| resolved(other) == resolved(path));
    if is_own_file && matches!(options.purpose, Purpose::Mask) {
        let options = Options { purpose: Purpose::Heights { volume: None }, ..options.clone() };
        let contents = read_array(path, &options)?;
        return heights::check_has_heights(&contents).map(|()| contents);
    }
    add_heights(read_array(path, options)?, is_own_file, options)
}

/// Reads an array whose values are the heights of its own cells. `path` is `None` for a stream.
pub(crate) fn read_heights(
    input: Peeked<impl Read + Seek>,
    path: Option<&Path>,
) -> Result<Contents, Error> {
    decode(input, path, &Options { purpose: Purpose::Heights { volume: None }, ..Options::new() })
}

/// Reads the one array at `path`.
fn read_array(path: &Path, options: &Options) -> Result<Contents, Error> {
    if path.is_dir() {
        return folder::read(path, options);
    }
    read_in(Some(path), File::open(path)?, options)
}

/// Returns the files besides `path` that [`read_path`] would open, so that a program can avoid
/// overwriting them: a folder's slices in order, the data file of an NRRD header, or the files
/// beside a picture. It reads no samples and opens no pipe, and ignores errors.
pub fn files_of(path: impl AsRef<Path>) -> Vec<PathBuf> {
    let path = path.as_ref();
    if path.is_dir() {
        return folder::paths(path);
    }
    #[cfg(feature = "nrrd")]
    if let Some(data) = super::nrrd::data_file(path) {
        return vec![data];
    }
    #[cfg(feature = "tiff")]
    return super::sidecar::paths(path).into_iter().flatten().collect();
    #[cfg(not(feature = "tiff"))]
    Vec::new()
}
