//! Finds the levels in folders.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::failure::Failure;

const EXTENSIONS: [&str; 4] = ["txt", "tmx", "tmj", "ldtk"];

/// The `paths`, with each folder replaced by the levels in it. No paths are standard input.
pub(super) fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    if paths.is_empty() {
        return Ok(vec!["-".into()]);
    }
    let mut files = Vec::new();
    for path in paths {
        if path != "-" && path.is_dir() {
            files.extend(levels_in(path)?);
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}

/// At any depth, in the order of their names, so that a report is the same on every system.
fn levels_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) => {
                if entry.file_type().is_file() && has_level_extension(entry.path()) {
                    files.push(entry.into_path());
                }
            }
            Err(error) => {
                // Without a cause, it is a link to a folder above, whose levels are found anyway.
                let Some(cause) = error.io_error() else { continue };
                let path = error.path().unwrap_or(folder);
                // A level that goes unchecked must not pass. A broken link to a picture is no harm.
                if path.is_dir() || has_level_extension(path) {
                    return Err(Failure::about(path.display(), format!("cannot open it: {cause}")));
                }
            }
        }
    }
    if files.is_empty() {
        let message = "the folder has no levels; expected .txt, .tmx, .tmj or .ldtk files";
        return Err(Failure::about(folder.display(), message));
    }
    Ok(files)
}

fn has_level_extension(path: &Path) -> bool {
    let Some(extension) = path.extension() else { return false };
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
