//! Expands `*` and `?` in arguments, which the shells of Windows leave to each program.
//!
//! Windows allows neither character in a file's name, and no number or region has one. So an argument
//! with one is a pattern however it was quoted, and the Python package, which sees no quotes, gets the
//! same expansion as the executable.

use std::ffi::OsString;

use glob::MatchOptions;

/// Replaces each pattern by the paths that match it, in alphabetical order. A pattern that matches
/// nothing stays, as in a Unix shell, so that the error names it.
pub(crate) fn expand(arguments: Vec<OsString>) -> Vec<OsString> {
    let mut expanded = Vec::new();
    for argument in arguments {
        let paths = argument.to_str().map(matching_paths).unwrap_or_default();
        if paths.is_empty() {
            expanded.push(argument);
        } else {
            expanded.extend(paths);
        }
    }
    expanded
}

fn matching_paths(argument: &str) -> Vec<OsString> {
    if !argument.contains(['*', '?']) {
        return Vec::new();
    }
    // On Windows a bracket is part of a name, and does not open a set of characters.
    let pattern = argument.replace('[', "[[]");
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    match glob::glob_with(&pattern, options) {
        Ok(paths) => paths.flatten().map(OsString::from).collect(),
        Err(_) => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::OsString;
    use std::fs;

    use super::expand;

    #[test]
    fn a_pattern_becomes_its_files_in_order() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| OsString::from(folder.path().join(name));
        for name in ["b.txt", "a.TXT", "[1].txt", "1.txt", "c.toml"] {
            fs::write(path(name), "").unwrap();
        }
        assert_eq!(expand(vec![path("?.txt")]), ["1.txt", "a.TXT", "b.txt"].map(path));
        assert_eq!(expand(vec![path("[1]*"), path("*.toml")]), ["[1].txt", "c.toml"].map(path));
    }

    #[test]
    fn everything_else_passes_through() {
        let arguments =
            ["0,:,:", "[5,0,7]", "-", "", ">int16", "*.nothing", "a***b", r"\\?\C:\no\such.txt"];
        let arguments = arguments.map(OsString::from);
        assert_eq!(expand(arguments.to_vec()), arguments);
    }
}
