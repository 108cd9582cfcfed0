//! What the path of an output leads to.

use std::fs;
use std::path::{Path, PathBuf};

/// More symbolic links in a row than any system follows: Linux stops at 40, and Windows at 63.
const MAX_LINKS: usize = 64;

const STDOUT_NAMES: [&str; 3] = ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

/// What a path stands for, at the end of its symbolic links.
pub(super) enum Target {
    /// The file to replace, so that the links to it stay links.
    File(PathBuf),
    Stdout,
    /// Another open descriptor, such as `/dev/fd/3`.
    Descriptor,
}

/// Unlike `fs::canonicalize`, this follows a link to a file that does not exist yet.
pub(super) fn follow_links(path: &Path) -> Target {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if STDOUT_NAMES.iter().any(|&name| path == *name) {
            return Target::Stdout;
        }
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return Target::Descriptor;
        }
        let Ok(link) = fs::read_link(&path) else { break };
        // A relative link counts from its own folder, and an absolute one replaces the whole path.
        path.pop();
        path.push(link);
    }
    Target::File(path)
}

/// The folder that holds `file`, which is `.` for a bare name.
pub(super) fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if folder != "" => folder,
        _ => Path::new("."),
    }
}
