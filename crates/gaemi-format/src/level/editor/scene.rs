//! What a level editor's file shows, in terms that fit both Tiled and LDtk.
//!
//! A scene knows nothing of walls, keys or doors: a legend picks those out of it. Every position is
//! in its map's pixels, with y pointing down, and has all offsets, pivots and alignments applied.
//! Every coordinate is finite and at most a few [`MAX_PIXELS`] from zero. Text is as the file has it, so
//! it must be made printable before it goes into a message.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::{DMat2, DVec2};

use super::shape::Shape;
use crate::Place;

/// The bound on coordinates. Far below it an `f64` still tells fractions of a pixel apart, and
/// sums of cell numbers fit an `i64`.
pub(crate) const MAX_PIXELS: f64 = 1e12;

/// The maps that are played as one level.
pub(crate) struct Scene {
    /// Its name, if the file can hold several scenes: a level of a linear world, or one of several
    /// worlds.
    pub(crate) name: Option<String>,
    /// At least one.
    pub(crate) maps: Vec<Map>,
    /// Whether each map is a level of its own if several have a start, as in LDtk.
    pub(crate) is_split_by_starts: bool,
}

/// A map of Tiled, or a level of LDtk.
pub(crate) struct Map {
    /// LDtk's identifier, or the name of a Tiled map's file if it is one of several.
    pub(crate) name: Option<String>,
    /// The path of its file, if that is not the one that errors are about.
    pub(crate) file: Option<Arc<str>>,
    /// Where its x 0, y 0 is in the world.
    pub(crate) position: DVec2,
    /// LDtk's `worldDepth`, which may be negative.
    pub(crate) floor: i64,
    /// The top left and the bottom right corner of the area that it covers. For an infinite map,
    /// that is the whole cells around all that is drawn.
    pub(crate) bounds: [DVec2; 2],
    pub(crate) is_infinite: bool,
    /// The width and height of a cell where no layer says otherwise. Neither is 0.
    pub(crate) cell_size: [u32; 2],
    /// Hidden layers count too, since games often hide their collisions.
    pub(crate) layers: Vec<Layer>,
    /// Whether the first layer is drawn over the others, as in LDtk.
    pub(crate) has_top_layer_first: bool,
    /// The different tiles that [`Cell::tile`] counts in. Each is used by some cell.
    pub(crate) tiles: Vec<Attributes>,
}

/// A layer of cells or of objects.
#[derive(Default)]
pub(crate) struct Layer {
    pub(crate) name: String,
    /// The names of the groups that it lies in, outermost first.
    pub(crate) groups: Vec<Arc<str>>,
    /// The classes of those groups, and its own.
    pub(crate) classes: Vec<Arc<str>>,
    /// Its own, over those of its groups. Its tiles and objects inherit them.
    pub(crate) properties: Properties,
    /// The width and height of a cell. Neither is 0.
    pub(crate) cell_size: [u32; 2],
    /// The top left corner of its cell `[0, 0]`. An offset can put it between the map's cells.
    pub(crate) origin: DVec2,
    /// Those that are not empty. LDtk may stack several on one spot.
    pub(crate) cells: Vec<Cell>,
    pub(crate) objects: Vec<Object>,
    /// The tiles that an IntGrid's rules have painted. No selector sees them.
    pub(crate) decoration: Vec<Cell>,
    pub(crate) is_hidden: bool,
}

/// One use of a tile in a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    /// Its x and y in the layer, in cells.
    pub(crate) at: [i32; 2],
    /// An index into [`Map::tiles`].
    pub(crate) tile: u32,
}

/// What a selector can ask of an object, a tile of a tileset, or a value of an IntGrid.
#[derive(Clone, Default)]
pub(crate) struct Attributes {
    /// Only an object has one.
    pub(crate) name: Option<Arc<str>>,
    /// An object's own, or else its template's, or else its tile's.
    pub(crate) class: Option<Arc<str>>,
    /// The tile that it shows.
    pub(crate) source: Option<TileSource>,
    /// The IntGrid value.
    pub(crate) value: Option<i64>,
    pub(crate) properties: Properties,
    /// What its flips and its rotation do to a direction.
    pub(crate) turn: DMat2,
    /// What a tile covers around the top left corner of its cell, if it is larger than that.
    pub(crate) large_shape: Option<Arc<Shape>>,
    pub(crate) picture: Option<Arc<Picture>>,
}

/// A part of an image file. It changes no answer, so a reader leaves out one that it cannot make out.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// It may have `..` in it.
    pub image: Arc<Path>,
    /// Its x, y, width and height in pixels.
    pub area: [f64; 4],
}

/// An image that is cut into tiles of one size.
#[derive(Clone)]
pub(crate) struct Sheet {
    pub(crate) image: Arc<Path>,
    pub(crate) columns: u32,
    pub(crate) tile_size: DVec2,
    pub(crate) margin: f64,
    pub(crate) spacing: f64,
}

impl Sheet {
    pub(crate) fn picture(&self, number: u32) -> Option<Arc<Picture>> {
        let place = [number.checked_rem(self.columns)?, number / self.columns].map(f64::from);
        let corner = self.margin + DVec2::from(place) * (self.tile_size + self.spacing);
        let area = [corner.x, corner.y, self.tile_size.x, self.tile_size.y];
        Some(Arc::new(Picture { image: self.image.clone(), area }))
    }
}

/// Which tile of which tileset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TileSource {
    /// The tileset's name.
    pub(crate) tileset: Arc<str>,
    /// The tile's number in it, from 0.
    pub(crate) number: u32,
    /// Whether it has a collision shape over its centre.
    pub(crate) collides: bool,
}

/// An object of Tiled, or an entity of LDtk.
pub(crate) struct Object {
    /// What a [`Value::Reference`] to it holds: Tiled's number or LDtk's `iid`. Old files have none.
    pub(crate) id: Option<String>,
    pub(crate) attributes: Attributes,
    pub(crate) shape: Shape,
    /// The x and y that the editor shows for it, in pixels of its map.
    pub(crate) shown_at: DVec2,
    /// Where it is written in its map's file.
    pub(crate) place: Option<Place>,
}

/// Properties by their names. A member of one that is a class goes by `property.member`.
pub(crate) type Table = BTreeMap<String, Value>;

/// The defaults of each class.
pub(crate) type Classes = BTreeMap<String, Arc<Table>>;

/// The properties or fields of a tile or object, with those that it inherits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties {
    /// Later tables override earlier ones. They are shared, since one template may have thousands
    /// of instances.
    tables: Vec<Arc<Table>>,
    classes: Option<Arc<Classes>>,
}

impl Properties {
    pub(crate) fn new(table: Table) -> Self {
        if table.is_empty() {
            return Self::default();
        }
        Self { tables: vec![Arc::new(table)], classes: None }
    }

    /// These properties, and those of `inherited` that they do not override.
    pub(crate) fn over(&self, inherited: &Self) -> Self {
        let tables = inherited.tables.iter().chain(&self.tables).cloned().collect();
        Self { tables, classes: self.classes.clone() }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.look_up(&self.tables, name)
    }

    /// Looks for `name` in `tables`, and then among the defaults of the property that it is a member of.
    fn look_up<'a>(&'a self, tables: &'a [Arc<Table>], name: &str) -> Option<&'a Value> {
        let written = |name| tables.iter().rev().find_map(|table| table.get(name));
        written(name).or_else(|| {
            let (class, member) = name.match_indices('.').find_map(|(dot, _)| {
                let Value::Class(class) = written(&name[..dot])? else { return None };
                Some((class, &name[dot + 1..]))
            })?;
            self.look_up(std::slice::from_ref(self.classes.as_ref()?.get(class)?), member)
        })
    }

    /// The name of each property. One that overrides another comes twice.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().flat_map(|table| table.keys()).map(String::as_str)
    }

    /// Adds the defaults of their owner's `class`, and of their own classes.
    pub(crate) fn with_defaults(mut self, class: Option<&str>, classes: &Arc<Classes>) -> Self {
        if let Some(defaults) = class.and_then(|class| classes.get(class)) {
            self.tables.insert(0, defaults.clone());
        }
        self.classes = Some(classes.clone());
        self
    }
}

impl Attributes {
    /// Adds the defaults of its class, and of its properties' classes.
    pub(crate) fn with_defaults(self, classes: &Arc<Classes>) -> Self {
        Self { properties: self.properties.with_defaults(self.class.as_deref(), classes), ..self }
    }

    /// Returns its own property of this name, or else that of the `layer` that it is in.
    pub(crate) fn property<'a>(&'a self, name: &str, layer: &'a Layer) -> Option<&'a Value> {
        self.properties.get(name).or_else(|| layer.properties.get(name))
    }

    /// Returns the names that [`property`](Self::property) knows, some perhaps twice.
    pub(crate) fn property_names<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = &'a str> {
        self.properties.names().chain(layer.properties.names())
    }
}

/// The value of a property or field.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Bool(bool),
    /// A whole or a real number.
    Number(f64),
    /// Also a colour, a file's name, or a member of an enum. It may be empty.
    Text(String),
    /// The [`Object::id`] of another object, which may be in another scene or deleted.
    Reference(String),
    /// An array. LDtk's null and Tiled's reference to no object are empty ones.
    List(Vec<Value>),
    /// A property with members, and the name of their class.
    Class(String),
}
