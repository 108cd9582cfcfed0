//! Which of the files in a game's folder are its levels.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::editor;
use super::legend::Legend;
use super::open::{ending, normalized, resolve};

/// Far more than a list of rules takes.
const MAX_RULES_BYTES: u64 = 1 << 20;

/// Returns those of `files`, which lie at any depth in `folder`, that are levels. `open` is as for
/// [`read_with`](super::read_with).
///
/// These are passed over: other JSON than Tiled's maps, Tiled's `rules.txt` with the maps that it
/// lists, LDtk's backups, and text if the legend has no symbols. A `.world` stands for its maps, but
/// if they are to be joined, they stand for it. A file that cannot be read is kept, so that reading
/// it reports the fault.
pub fn levels_among<R: Read>(
    folder: &Path,
    mut files: Vec<PathBuf>,
    legend: &Legend,
    join: bool,
    mut open: impl FnMut(&Path) -> io::Result<R>,
) -> Vec<PathBuf> {
    let mut parts = BTreeSet::new();
    files.retain(|path| match ending(path).as_str() {
        "txt" if path.ends_with("rules.txt") => {
            parts.extend(rule_maps(path, &mut open).unwrap_or_default());
            false
        }
        "txt" => legend.has_symbols(),
        "json" => editor::may_be_map(path, &mut open),
        "world" if !join => {
            parts.extend(editor::maps_of_world(path, &mut open));
            true
        }
        "ldtk" => !is_backup(path.strip_prefix(folder).unwrap_or(path)),
        "tmx" | "tmj" => true,
        _ => false,
    });
    let parts: BTreeSet<_> = parts.iter().map(|path| normalized(path)).collect();
    files.retain(|path| !parts.contains(&normalized(path)));
    files
}

/// The maps that hold the rules of Tiled's automapping. Comments and filters name no file.
fn rule_maps<R: Read>(
    path: &Path,
    open: impl FnOnce(&Path) -> io::Result<R>,
) -> io::Result<Vec<PathBuf>> {
    let text = io::read_to_string(open(path)?.take(MAX_RULES_BYTES))?;
    Ok(text.lines().map(|line| resolve(path, line.trim())).collect())
}

fn is_backup(path: &Path) -> bool {
    path.iter().any(|name| name == "backups") || ending(&path.with_extension("")) == "backup"
}
