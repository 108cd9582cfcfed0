//! The files that a level is read from. They are kept, so that a pickle needs none of them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};

use gaemi::format::level::{self as reader, Contents, Legend, open_on_disk};
use gaemi::format::{self, Monitored};
use pyo3::prelude::*;

use crate::errors::{Fallible, Fault};
use crate::watch::Watch;

/// The bytes of the maps, tilesets, templates and projects that belong to a file.
pub(super) type ReferredFiles = BTreeMap<PathBuf, Vec<u8>>;

/// The path and the bytes of a TOML file.
pub(super) type LegendFile = (PathBuf, Vec<u8>);

pub(super) struct Opener<'a> {
    pub(super) path: &'a Path,
    /// The file at `path`. Maps that are joined have none.
    pub(super) text: &'a [u8],
    pub(super) referred: ReferredFiles,
    /// False for a pickle, which has all its files.
    pub(super) uses_disk: bool,
    pub(super) watch: &'a Watch,
}

impl Opener<'_> {
    /// Returns the levels of the file, or the one `level` of it, or the maps that are `joined`.
    pub(super) fn read(
        &mut self,
        legend: &Legend,
        level: Option<&str>,
        joined: &[PathBuf],
    ) -> Result<Vec<Contents>, format::Error> {
        let Self { path, text, referred, uses_disk, watch } = self;
        let open = |wanted: &Path| {
            if joined.is_empty() && wanted == *path {
                return Ok(Monitored::new(Box::new(*text) as Box<dyn Read>, None, watch.hook()));
            }
            if *uses_disk && !referred.contains_key(wanted) {
                let mut bytes = Vec::new();
                open_on_disk(wanted)?.read_to_end(&mut bytes)?;
                referred.insert(wanted.to_owned(), bytes);
            }
            let bytes = referred.get(wanted).ok_or(ErrorKind::NotFound)?.clone();
            io::Result::Ok(Monitored::new(Box::new(Cursor::new(bytes)) as _, None, watch.hook()))
        };
        match level {
            Some(level) => Ok(vec![reader::read_level(*path, level, legend, open)?]),
            None if joined.is_empty() => reader::read_with(*path, legend, open),
            None => Ok(vec![reader::read_joined(joined, legend, open)?]),
        }
    }
}

/// Returns the legend's name for messages, and the legend.
pub(super) fn read_legend(file: Option<LegendFile>) -> Fallible<(String, Legend)> {
    let Some((path, toml)) = file else { return Ok(Default::default()) };
    let name = path.to_string_lossy().into_owned();
    let legend = Legend::read(&toml[..]).map_err(|error| Fault::reading(&name, &error))?;
    Ok((name, legend))
}

/// Returns those of the `files` in `folder` that are maps to join.
#[pyfunction]
pub(crate) fn maps_among(
    py: Python<'_>,
    folder: PathBuf,
    files: Vec<PathBuf>,
    legend: Option<LegendFile>,
) -> Fallible<Vec<OsString>> {
    let (_, legend) = read_legend(legend)?;
    let maps = py.detach(|| reader::levels_among(&folder, files, &legend, true, open_on_disk));
    Ok(maps.into_iter().map(PathBuf::into_os_string).collect())
}
