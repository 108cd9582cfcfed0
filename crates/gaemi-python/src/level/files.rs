//! The files that a level is read from. They are kept, so that a pickle needs none of them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};

use gaemi::format::level::{Contents, Legend, read_with};
use gaemi::format::{self, Monitored};

use crate::watch::Watch;

/// The bytes of the tilesets, templates and levels that a file refers to.
pub(super) type ReferredFiles = BTreeMap<PathBuf, Vec<u8>>;

/// The levels in `text`, which is the file at `path`. What it refers to is taken from `referred`,
/// or else from the disk, and then added there.
pub(super) fn read(
    path: &Path,
    text: &[u8],
    legend: &Legend,
    referred: &mut ReferredFiles,
    watch: &Watch,
) -> Result<Vec<Contents>, format::Error> {
    read_with(path, legend, |wanted: &Path| {
        let input: Box<dyn io::Read> = if wanted == path {
            Box::new(text)
        } else {
            if !referred.contains_key(wanted) {
                referred.insert(wanted.to_owned(), read_ordinary_file(wanted)?);
            }
            Box::new(Cursor::new(referred[wanted].clone()))
        };
        Ok(Monitored::new(input, None, watch.hook()))
    })
}

/// A map may name any path, and a device or a pipe might never end.
fn read_ordinary_file(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not an ordinary file"));
    }
    fs::read(path)
}
