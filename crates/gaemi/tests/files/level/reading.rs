//! Reads files from memory, and draws what was read.

use std::collections::BTreeMap;

use gaemi::format::Error;
use gaemi::format::level::{self, Contents, Legend};
use gaemi::level::Tile;

/// Reads the first of `files`, each of which is a path and its contents.
pub(crate) fn read(
    files: &[(&str, impl AsRef<[u8]>)],
    legend: &str,
) -> Result<Vec<Contents>, Error> {
    let legend = Legend::read(legend.as_bytes()).unwrap();
    let by_path = BTreeMap::from_iter(files.iter().map(|(path, contents)| (path.into(), contents)));
    level::read_with(files[0].0, &legend, |path| level::open_in_memory(&by_path, path))
}

/// The picture of the only level in the first of `files`.
#[track_caller]
pub(crate) fn drawn(files: &[(&str, impl AsRef<[u8]>)], legend: &str) -> Vec<String> {
    let levels = read(files, legend).unwrap();
    assert_eq!(levels.len(), 1);
    picture(&levels[0])
}

/// The rows of every floor, with `k` for any key and `D` for any door.
pub(crate) fn picture(contents: &Contents) -> Vec<String> {
    let level = contents.level();
    let symbol = |cell| match level.tile(cell) {
        Tile::Wall => '#',
        Tile::Floor => '.',
        Tile::Start => '@',
        Tile::Exit => '>',
        Tile::Treasure => '$',
        Tile::Key(_) => 'k',
        Tile::Door(_) => 'D',
        _ => '?',
    };
    let [floors, rows, columns] = level.shape();
    let mut picture = Vec::new();
    for floor in 0..floors {
        for row in 0..rows {
            picture.push((0..columns).map(|column| symbol([floor, row, column])).collect());
        }
    }
    picture
}

/// Asserts that the first of `files` is refused with these `words`, and returns the error.
#[track_caller]
pub(crate) fn refused(files: &[(&str, impl AsRef<[u8]>)], legend: &str, words: &str) -> Error {
    let error = read(files, legend).unwrap_err();
    assert!(error.message().contains(words), "expected `{words}` in: {error}");
    assert!(!error.message().contains(char::is_control), "{error:?}");
    error
}
