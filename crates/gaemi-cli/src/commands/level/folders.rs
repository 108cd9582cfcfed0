//! Finds the levels in folders.

use std::path::{Path, PathBuf};

use gaemi::format::level::{levels_among, open_on_disk};
use walkdir::WalkDir;

use super::rules::Rules;
use crate::failure::Failure;

/// The `paths`, with each folder replaced by the levels in it. No paths are standard input.
pub(super) fn expand(paths: &[PathBuf], rules: &Rules) -> Result<Vec<PathBuf>, Failure> {
    if paths.is_empty() {
        return Ok(vec!["-".into()]);
    }
    let mut files = Vec::new();
    for path in paths {
        if path != "-" && path.is_dir() {
            files.extend(levels_in(path, rules)?);
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}

/// At any depth, in the order of their names, so that a report is the same on every system.
fn levels_in(folder: &Path, rules: &Rules) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) => {
                if entry.file_type().is_file() {
                    files.push(entry.into_path());
                }
            }
            Err(error) => {
                // Without a cause, it is a link to a folder above, whose levels are found anyway.
                let Some(cause) = error.io_error() else { continue };
                let path = error.path().unwrap_or(folder);
                if path.is_dir() {
                    return Err(Failure::about(path.display(), format!("cannot open it: {cause}")));
                }
                // A level that goes unchecked must not pass. A broken link to a picture is no harm.
                files.push(path.to_owned());
            }
        }
    }
    let files = levels_among(folder, files, &rules.legend, rules.is_joined, open_on_disk);
    if files.is_empty() {
        let message = "the folder has no levels; expected maps of Tiled or LDtk, or .txt files";
        return Err(Failure::about(folder.display(), message));
    }
    Ok(files)
}
