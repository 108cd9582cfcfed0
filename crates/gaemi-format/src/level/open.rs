//! Openers for [`read_with`](super::read_with), and the paths that they are asked for.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

/// Opens a file on the disk, or lists a folder, as [`read_with`](super::read_with) asks.
///
/// # Errors
/// If that fails, or the file is not a regular one. A map may name any path, and a device or a pipe
/// might never end.
pub fn open_on_disk(path: &Path) -> io::Result<Box<dyn Read>> {
    if let Some((folder, ending)) = as_listing(path) {
        let entries = fs::read_dir(Path::new(".").join(folder))?;
        let names = entries.map(|entry| Ok(PathBuf::from(entry?.file_name())));
        return Ok(listing(&names.collect::<io::Result<Vec<_>>>()?, ending));
    }
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a regular file"));
    }
    Ok(Box::new(File::open(path)?))
}

/// As [`open_on_disk`], for `files` in memory, whose paths have no `.` or `..`.
///
/// # Errors
/// If there is no such file.
pub fn open_in_memory<'a>(
    files: &'a BTreeMap<PathBuf, impl AsRef<[u8]>>,
    path: &Path,
) -> io::Result<Box<dyn Read + 'a>> {
    let path = normalized(path);
    if let Some((folder, ending)) = as_listing(&path) {
        return Ok(listing(files.keys().filter(|file| file.parent() == Some(folder)), ending));
    }
    Ok(Box::new(files.get(&path).ok_or(ErrorKind::NotFound)?.as_ref()))
}

/// Splits a path such as `maps/*.tiled-project` into the folder and the ending.
fn as_listing(path: &Path) -> Option<(&Path, &str)> {
    Some((path.parent()?, path.file_name()?.to_str()?.strip_prefix('*')?))
}

fn listing<'a>(files: impl IntoIterator<Item = &'a PathBuf>, ending: &str) -> Box<dyn Read> {
    let names = files.into_iter().filter_map(|file| file.file_name()?.to_str());
    let lines: Vec<_> = names.filter(|name| name.ends_with(ending)).collect();
    Box::new(Cursor::new(lines.join("\n")))
}

/// The path of the file that the one at `path` calls `reference`.
pub(super) fn resolve(path: &Path, reference: &str) -> PathBuf {
    let folder = path.parent().unwrap_or(Path::new(""));
    // The editors write slashes everywhere, but scripts on Windows do not.
    folder.join(reference.replace('\\', "/"))
}

/// Returns `path` without `.`, and with each `..` taken off the folder before it.
pub(super) fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            _ => normal.push(component),
        }
    }
    normal
}

/// The ending of the file's name in lower case, without the dot.
pub(super) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
