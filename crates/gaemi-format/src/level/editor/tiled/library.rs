//! The tilesets and templates that a map refers to. Each file is read once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::DVec2;
use serde::de::DeserializeOwned;

use super::model::{self, Tileset};
use super::object::{FoundTile, Template, covers_centre};
use super::tmx;
use super::xml::{self, Element};
use crate::Error;
use crate::level::editor::files::{Files, in_other_file};
use crate::level::editor::scene::{Attributes, Picture, Sheet, TileSource};
use crate::level::editor::source::Source;
use crate::level::open::resolve;

/// Parses a `map`, `tileset` or `template`, as `root` says. The text decides between XML and JSON,
/// since tilesets and templates are saved under many extensions.
pub(super) fn parse<T: DeserializeOwned>(
    source: &Source,
    root: &str,
    from_xml: fn(&Element) -> Result<T, Error>,
) -> Result<T, Error> {
    match source.text().trim_start().chars().next() {
        Some('<') => from_xml(&xml::parse(source, root)?),
        Some('{') => source.parse_json(&format!("a Tiled {root}")),
        _ => Err(Error::new("it is no file of Tiled; expected XML or JSON")),
    }
}

/// A global tile id without its top four bits, which flip and turn the picture within its cell.
/// What is left is 0 for no tile.
pub(super) fn unflipped(gid: u32) -> u32 {
    gid & 0x0fff_ffff
}

impl Tileset {
    fn attributes(&self, number: u32) -> Attributes {
        let plain = model::Tile::default();
        let model::Tile { class, properties, collides, picture, .. } =
            self.tiles.get(&number).unwrap_or(&plain);
        let tileset = self.name.clone().unwrap_or_default();
        Attributes {
            class: class.clone(),
            source: Some(TileSource { tileset, number, collides: *collides }),
            properties: properties.clone(),
            picture: picture.clone().or_else(|| self.sheet.as_ref()?.picture(number)),
            ..Attributes::default()
        }
    }

    fn size(&self, own_size: Option<[f64; 2]>) -> DVec2 {
        own_size.unwrap_or([self.tilewidth, self.tileheight]).into()
    }
}

/// The tilesets of one map or template, by their first global ids.
pub(super) struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    /// The tile with a global id.
    ///
    /// It belongs to the last tileset that starts at or before it. The tileset's count of tiles is
    /// no bound: a collection of images has gaps, and an image may have grown since it was counted.
    pub(super) fn tile(&self, gid: u32) -> Result<FoundTile, Error> {
        let flipped_gid = gid;
        let gid = unflipped(gid);
        let Some((first_gid, tileset)) = self.0.range(..=gid).next_back() else {
            return Err(Error::new(format!(
                "tile {gid} is in no tileset; expected one with a `firstgid` of at most {gid}"
            )));
        };
        let number = gid - first_gid;
        Ok(FoundTile {
            gid: flipped_gid,
            tileset: tileset.clone(),
            attributes: tileset.attributes(number),
            size: tileset.size(tileset.tiles.get(&number).and_then(|tile| tile.size)),
        })
    }

    /// The tile that `object` shows, if it names one itself.
    pub(super) fn tile_of(&self, object: &model::Object) -> Result<Option<FoundTile>, Error> {
        let gid = object.gid.filter(|&gid| unflipped(gid) != 0);
        gid.map(|gid| self.tile(gid)).transpose()
    }
}

#[derive(Default)]
pub(super) struct Library {
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Template>>,
    /// The tiles that the tilesets describe.
    pub(super) described_tiles: Vec<Attributes>,
}

impl Library {
    /// The tilesets that the file at `referrer` lists.
    pub(super) fn tilesets(
        &mut self,
        referrer: &Path,
        listed: impl IntoIterator<Item = Tileset>,
        files: &mut Files,
    ) -> Result<Tilesets, Error> {
        let mut tilesets = BTreeMap::new();
        for tileset in listed {
            let Some(first_gid) = tileset.firstgid else {
                return Err(Error::new("a tileset has no `firstgid`; expected a whole number"));
            };
            let tileset = match &tileset.source {
                Some(reference) => self
                    .load_tileset(resolve(referrer, reference), files)
                    .map_err(|error| in_other_file(error, "tileset", reference))?,
                None => self.add_tileset(referrer, tileset)?,
            };
            tilesets.insert(first_gid, tileset);
        }
        Ok(Tilesets(tilesets))
    }

    /// The template that the map at `referrer` calls `reference`.
    pub(super) fn template(
        &mut self,
        referrer: &Path,
        reference: &str,
        files: &mut Files,
    ) -> Result<Rc<Template>, Error> {
        self.load_template(resolve(referrer, reference), files)
            .map_err(|error| in_other_file(error, "template", reference))
    }

    fn load_tileset(&mut self, path: PathBuf, files: &mut Files) -> Result<Rc<Tileset>, Error> {
        if let Some(tileset) = self.tilesets.get(&path) {
            return Ok(tileset.clone());
        }
        let tileset =
            self.add_tileset(&path, parse(&files.source(&path)?, "tileset", tmx::tileset)?)?;
        self.tilesets.insert(path, tileset.clone());
        Ok(tileset)
    }

    fn load_template(&mut self, path: PathBuf, files: &mut Files) -> Result<Rc<Template>, Error> {
        if let Some(template) = self.templates.get(&path) {
            return Ok(template.clone());
        }
        let source = files.source(&path)?;
        let model::Template { tileset, object } = parse(&source, "template", tmx::template)?;
        let tile = self.tilesets(&path, tileset, files)?.tile_of(&object)?;
        let template = Rc::new(Template { object, tile });
        self.templates.insert(path, template.clone());
        Ok(template)
    }

    /// `path` is that of the file which holds the tileset.
    fn add_tileset(&mut self, path: &Path, mut tileset: Tileset) -> Result<Rc<Tileset>, Error> {
        if tileset.name.is_none() {
            return Err(Error::new("a tileset has no `name`; expected one"));
        }
        if tileset.tileproperties.is_some() {
            return Err(Error::new("a tileset is in an old form; expected Tiled 1.2 or later"));
        }
        let usual_size = tileset.size(None);
        let Tileset { columns, margin, spacing, .. } = tileset;
        tileset.sheet = tileset.image.as_ref().map(|image| {
            let image = resolve(path, image).into();
            Sheet { image, columns, tile_size: usual_size, margin, spacing }
        });
        for (number, tile) in &mut tileset.tiles {
            let size = tile.size.map_or(usual_size, DVec2::from);
            tile.picture = tile.image.take().map(|(image, [x, y])| {
                Picture { image: resolve(path, &image).into(), area: [x, y, size.x, size.y] }.into()
            });
            tile.collides = covers_centre(std::mem::take(&mut tile.shapes), size)
                .map_err(|error| error.about("tile", (*number).into()))?;
        }
        self.described_tiles.extend(tileset.tiles.keys().map(|&number| tileset.attributes(number)));
        Ok(Rc::new(tileset))
    }
}
