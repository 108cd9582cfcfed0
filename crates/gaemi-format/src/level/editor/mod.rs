//! The files of level editors, read into scenes.
//!
//! | File | Job |
//! |---|---|
//! | `scene.rs`, `shape.rs` | the one model that both editors' files become |
//! | `tiled/`, `ldtk/` | the readers |
//! | `files.rs` | fetches the text of a file, and of those that it refers to |
//! | `source.rs` | parses that text as JSON, and turns positions in it into places for errors |
//! | `palette.rs` | numbers the different tiles of a map |
//! | `limits.rs` | says what is too large |

// Only Tiled's reader uses every part of these.
#![cfg_attr(not(feature = "tiled"), allow(dead_code, unused_imports, unused_mut, unused_variables))]

mod files;
#[cfg(feature = "ldtk")]
mod ldtk;
mod limits;
mod palette;
pub(super) mod scene;
pub(super) mod shape;
mod source;
#[cfg(feature = "tiled")]
mod tiled;

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use self::files::too_large;
use self::files::{Files, in_other_file};
use self::scene::{Attributes, Scene};
use super::open::{ending, normalized, resolve};
use crate::Error;

/// What was read from one file, or from several that are joined.
pub(super) struct Document {
    /// At least one.
    pub(super) scenes: Vec<Scene>,
    /// The tiles that the tilesets describe, whether a map uses them or not.
    pub(super) described_tiles: Vec<Attributes>,
}

pub(super) fn is_editors_file(path: &Path) -> bool {
    matches!(ending(path).as_str(), "tmx" | "tmj" | "json" | "world" | "ldtk")
}

/// Reads an editor's file. Every file is opened through `open`, also `path` itself.
pub(super) fn read<R: Read>(
    path: &Path,
    open: impl FnMut(&Path) -> io::Result<R>,
) -> Result<Document, Error> {
    let mut reader = Reader::new(open);
    let scenes = reader.scenes(path)?;
    Ok(reader.finish(scenes))
}

/// Reads several files as one scene, in which each of their scenes has floors of its own, with `gap`
/// empty floors before the next. A map that comes twice, or that one of the worlds has, counts once.
pub(super) fn read_joined<R: Read>(
    paths: &[&Path],
    gap: i64,
    mut open: impl FnMut(&Path) -> io::Result<R>,
) -> Result<Document, Error> {
    let worlds = paths.iter().filter(|path| ending(path) == "world");
    let in_worlds = worlds.flat_map(|path| maps_of_world(path, &mut open));
    let mut seen: BTreeSet<_> = in_worlds.map(|path| normalized(&path)).collect();

    let mut reader = Reader::new(open);
    let mut maps = Vec::new();
    let mut next_floor = 0;
    for path in paths.iter().filter(|path| seen.insert(normalized(path))) {
        let name = path.to_string_lossy();
        for scene in reader.scenes(path).map_err(|error| in_other_file(error, "file", &name))? {
            let lift = next_floor - scene.maps.iter().map(|map| map.floor).min().unwrap_or(0);
            for mut map in scene.maps {
                map.floor += lift;
                next_floor = next_floor.max(map.floor + 1 + gap);
                map.file.get_or_insert_with(|| name.as_ref().into());
                map.name.get_or_insert_with(|| file_name(path));
                maps.push(map);
            }
        }
    }
    if maps.is_empty() {
        return Err(Error::new("there is nothing to join; expected maps of Tiled or LDtk"));
    }
    Ok(reader.finish(vec![Scene { name: None, maps, is_split_by_starts: false }]))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Returns the paths of a world's maps, or none if it cannot be read.
pub(super) fn maps_of_world<R: Read>(
    path: &Path,
    open: impl FnMut(&Path) -> io::Result<R>,
) -> Vec<PathBuf> {
    #[cfg(feature = "tiled")]
    if let Ok(maps) = tiled::maps_of_world(path, &mut Files::new(open)) {
        return maps.iter().map(|(name, _)| resolve(path, name)).collect();
    }
    Vec::new()
}

/// Returns false if the JSON file at `path` is known to be no map of Tiled.
pub(super) fn may_be_map<R: Read>(path: &Path, open: impl FnMut(&Path) -> io::Result<R>) -> bool {
    #[cfg(feature = "tiled")]
    if let Ok(bytes) = Files::new(open).bytes(path) {
        return tiled::is_map(&String::from_utf8_lossy(&bytes));
    }
    true
}

struct Reader<'open> {
    files: Files<'open>,
    #[cfg(feature = "tiled")]
    tiled: tiled::Reader,
}

impl<'open> Reader<'open> {
    fn new<R: Read>(open: impl FnMut(&Path) -> io::Result<R> + 'open) -> Self {
        Self {
            files: Files::new(open),
            #[cfg(feature = "tiled")]
            tiled: tiled::Reader::default(),
        }
    }

    fn scenes(&mut self, path: &Path) -> Result<Vec<Scene>, Error> {
        match ending(path).as_str() {
            _ if !is_editors_file(path) => {
                Err(Error::new("it is no map; expected a .tmx, .tmj, .json, .world or .ldtk file"))
            }
            #[cfg(feature = "ldtk")]
            "ldtk" => ldtk::read(path, &mut self.files),
            #[cfg(feature = "tiled")]
            "tmx" | "tmj" | "json" | "world" => Ok(vec![self.tiled.scene(path, &mut self.files)?]),
            ending => Err(Error::new(format!(
                "this build cannot read such a file; expected one with the cargo feature `{}`",
                if ending == "ldtk" { "ldtk" } else { "tiled" }
            ))),
        }
    }

    fn finish(self, scenes: Vec<Scene>) -> Document {
        #[cfg(feature = "tiled")]
        let described_tiles = self.tiled.into_described_tiles();
        #[cfg(not(feature = "tiled"))]
        let described_tiles = Vec::new();
        Document { scenes, described_tiles }
    }
}
