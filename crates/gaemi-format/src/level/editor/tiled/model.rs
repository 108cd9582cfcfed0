//! What Tiled's files say, as they say it: nothing is unpacked, inherited or moved yet.
//!
//! The types mirror Tiled's JSON, as written since version 1.2: `.tmj` maps, `.tsj` tilesets and
//! `.tj` templates. Serde fills them from that, and `tmx.rs` from XML.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::DVec2;
use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::properties;
use crate::Place;
use crate::level::editor::scene::{Picture, Properties, Sheet};
use crate::level::editor::source::lenient;
use gaemi_core::memory;

#[derive(Deserialize)]
#[serde(expecting = "a map")]
pub(super) struct Map {
    pub(super) orientation: Option<String>,
    /// In cells. The width and height mean nothing if the map is infinite.
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    /// On an oblique map, the pixels by which each row and each column is shifted.
    #[serde(default)]
    pub(super) skewx: i32,
    #[serde(default)]
    pub(super) skewy: i32,
    #[serde(default)]
    pub(super) infinite: bool,
    #[serde(default)]
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(expecting = "a template")]
pub(super) struct Template {
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Object,
}

/// A tileset, or only the path of its file.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tileset")]
pub(super) struct Tileset {
    /// The global id by which a map or template knows the tileset's tile 0.
    pub(super) firstgid: Option<u32>,
    pub(super) source: Option<String>,
    #[serde(deserialize_with = "shared_text")]
    pub(super) name: Option<Arc<str>>,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    /// Its one image, if it is no collection, and how that is cut.
    #[serde(deserialize_with = "lenient")]
    pub(super) image: Option<String>,
    #[serde(deserialize_with = "lenient")]
    pub(super) columns: u32,
    #[serde(deserialize_with = "lenient")]
    pub(super) margin: f64,
    #[serde(deserialize_with = "lenient")]
    pub(super) spacing: f64,
    /// The library makes this of the four before.
    #[serde(skip)]
    pub(super) sheet: Option<Sheet>,
    /// How far its pictures are drawn from where they are put, in pixels.
    pub(super) tileoffset: Point,
    /// `grid` if a layer draws its pictures at the size of a cell.
    pub(super) tilerendersize: Option<String>,
    /// Which point of a tile object its x and y give, such as `bottomleft`.
    pub(super) objectalignment: Option<String>,
    /// The tiles that the file describes, by their numbers.
    #[serde(deserialize_with = "tiles_by_number")]
    pub(super) tiles: BTreeMap<u32, Tile>,
    /// Where the JSON of versions before 1.2 keeps the properties of tiles.
    pub(super) tileproperties: Option<IgnoredAny>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, expecting = "a point")]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl From<Point> for DVec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

/// The points of a polygon or a polyline, of which there is at least one.
#[derive(Deserialize)]
#[serde(from = "Vec<Point>")]
pub(super) struct Points(pub(super) Arc<[DVec2]>);

impl From<Vec<Point>> for Points {
    fn from(mut points: Vec<Point>) -> Self {
        if points.is_empty() {
            points.push(Point::default());
        }
        Self(points.into_iter().map(DVec2::from).collect())
    }
}

#[derive(Default)]
pub(super) struct Tile {
    pub(super) class: Option<Arc<str>>,
    pub(super) properties: Properties,
    /// In a collection of images, each tile has a size of its own.
    pub(super) size: Option<[f64; 2]>,
    /// Its own image, and where it begins in that. The library makes its `picture` of them.
    pub(super) image: Option<(String, [f64; 2])>,
    pub(super) picture: Option<Arc<Picture>>,
    /// Its collision shapes. The library empties this, and sets `collides`.
    pub(super) shapes: Vec<Object>,
    pub(super) collides: bool,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
struct JsonTile {
    id: u32,
    r#type: Option<String>,
    class: Option<String>,
    /// Of the part of its image that it shows, if that is not all.
    width: Option<f64>,
    height: Option<f64>,
    #[serde(default, deserialize_with = "lenient")]
    x: f64,
    #[serde(default, deserialize_with = "lenient")]
    y: f64,
    #[serde(default, deserialize_with = "lenient")]
    image: Option<String>,
    imagewidth: Option<f64>,
    imageheight: Option<f64>,
    #[serde(default, deserialize_with = "properties::from_json")]
    properties: Properties,
    objectgroup: Option<Layer>,
}

fn tiles_by_number<'de, D: Deserializer<'de>>(list: D) -> Result<BTreeMap<u32, Tile>, D::Error> {
    let mut tiles = BTreeMap::new();
    for tile in Vec::<JsonTile>::deserialize(list)? {
        let width = tile.width.or(tile.imagewidth);
        let height = tile.height.or(tile.imageheight);
        let size = width.zip(height).map(Into::into);
        let class = first_nonempty([tile.r#type, tile.class]).map(Arc::from);
        let shapes = tile.objectgroup.unwrap_or_default().objects;
        let properties = tile.properties;
        let image = tile.image.map(|image| (image, [tile.x, tile.y]));
        tiles.insert(tile.id, Tile { class, properties, size, image, shapes, ..Tile::default() });
    }
    Ok(tiles)
}

/// A layer of any type.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub(super) struct Layer {
    pub(super) r#type: Option<LayerType>,
    pub(super) name: String,
    #[serde(deserialize_with = "shared_text")]
    pub(super) class: Option<Arc<str>>,
    #[serde(deserialize_with = "properties::from_json")]
    pub(super) properties: Properties,
    #[serde(deserialize_with = "lenient")]
    pub(super) visible: Option<bool>,
    /// In pixels, from the group that it lies in.
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    /// JSON has the one chunk of a finite map in the layer itself: `x` to `data` are its fields.
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Option<Data>,
    pub(super) chunks: Vec<Chunk>,
    pub(super) compression: Option<String>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
    #[serde(skip)]
    pub(super) place: Option<Place>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum LayerType {
    TileLayer,
    ObjectGroup,
    Group,
    ImageLayer,
}

/// A rectangle of cells, whose top left one is at `x` and `y`.
#[derive(Deserialize)]
#[serde(expecting = "a chunk")]
pub(super) struct Chunk {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Data,
}

/// A global tile id for each cell, row by row.
pub(super) enum Data {
    Gids(Vec<u32>),
    /// Little-endian, four bytes each, with the layer's `compression`.
    Base64(String),
}

// Serde's untagged enums would copy the data first, and lose the place of a fault.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of tiles or a base64 string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Data, A::Error> {
        let mut gids = Vec::new();
        while let Some(gid) = items.next_element()? {
            memory::push(&mut gids, gid).map_err(de::Error::custom)?;
        }
        Ok(Data::Gids(gids))
    }
}

/// An object. What it leaves out comes from its template.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct Object {
    pub(super) id: Option<u32>,
    pub(super) template: Option<String>,
    #[serde(deserialize_with = "shared_text")]
    pub(super) name: Option<Arc<str>>,
    /// Tiled 1.9 calls it `class`, and the versions before and after call it `type`.
    #[serde(deserialize_with = "shared_text")]
    pub(super) r#type: Option<Arc<str>>,
    #[serde(deserialize_with = "shared_text")]
    pub(super) class: Option<Arc<str>>,
    pub(super) gid: Option<u32>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    /// In degrees.
    pub(super) rotation: Option<f64>,
    pub(super) point: bool,
    pub(super) ellipse: bool,
    pub(super) capsule: bool,
    pub(super) polygon: Option<Points>,
    pub(super) polyline: Option<Points>,
    #[serde(deserialize_with = "properties::from_json")]
    pub(super) properties: Properties,
    #[serde(skip)]
    pub(super) place: Option<Place>,
}

fn shared_text<'de, D: Deserializer<'de>>(text: D) -> Result<Option<Arc<str>>, D::Error> {
    Ok(Option::<String>::deserialize(text)?.map(Arc::from))
}

/// Returns the first of these names or classes that is set. Tiled writes an empty one for none.
pub(super) fn first_nonempty<T: AsRef<str>>(
    texts: impl IntoIterator<Item = Option<T>>,
) -> Option<T> {
    texts.into_iter().flatten().find(|text| !text.as_ref().is_empty())
}
