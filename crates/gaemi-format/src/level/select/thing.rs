//! Tiles and objects as a selector sees them, and as a message names them.

use std::borrow::Cow;

use glam::{DMat2, DVec2};

use crate::level::editor::scene::{Attributes, Layer, Map, Object, Value};
use crate::level::selector::{Attribute, Condition, Filter};
use crate::message::quoted;
use crate::{Error, Place, Warning};
use gaemi_core::level::Direction;

impl Attributes {
    /// Returns the values of `attribute` as text, for a tile or object in `layer`. A property can
    /// have several, and the classes include those of the layer.
    pub(super) fn texts<'a>(
        &'a self,
        attribute: &Attribute,
        layer: &'a Layer,
    ) -> Vec<Cow<'a, str>> {
        let source = self.source.as_ref();
        let text = match attribute {
            Attribute::Layer => Some(layer.name.as_str().into()),
            Attribute::Class => {
                return self
                    .class
                    .iter()
                    .chain(&layer.classes)
                    .map(|class| Cow::from(&**class))
                    .collect();
            }
            Attribute::Name => self.name.as_deref().map(Cow::from),
            Attribute::Tileset => source.map(|source| Cow::from(&*source.tileset)),
            Attribute::Tile => source.map(|source| source.number.to_string().into()),
            Attribute::Value => self.value.map(|value| value.to_string().into()),
            Attribute::Collides => source.map(|source| source.collides.to_string().into()),
            Attribute::Property(name) => {
                return values(self.property(name, layer)).into_iter().map(as_text).collect();
            }
        };
        Vec::from_iter(text)
    }

    /// Tests those parts of `filter` that do not depend on where the tile or object lies.
    pub(super) fn may_pass(&self, filter: &Filter, layer: &Layer) -> bool {
        filter.conditions.iter().all(|condition| self.meets(condition, layer))
            && !self.is_left_out(filter, layer)
    }

    /// Whether a `not` of `filter` matches it, wherever it lies.
    pub(super) fn is_left_out(&self, filter: &Filter, layer: &Layer) -> bool {
        filter.not.iter().any(|other| !other.has_cells() && self.may_pass(other, layer))
    }

    pub(super) fn meets(&self, condition: &Condition, layer: &Layer) -> bool {
        self.texts(&condition.attribute, layer).iter().any(|text| condition.accepts(text))
            || (condition.attribute == Attribute::Layer && meets_by_path(layer, condition))
    }
}

fn meets_by_path(layer: &Layer, condition: &Condition) -> bool {
    condition.has_path() && condition.accepts(&path_of(layer))
}

/// Layers in different groups may share a name, so `cellar/walls` names one of them.
pub(super) fn path_of(layer: &Layer) -> String {
    let groups = layer.groups.iter().map(|group| &**group);
    Vec::from_iter(groups.chain([layer.name.as_str()])).join("/")
}

/// The value of a property, or the items of its list.
fn values(property: Option<&Value>) -> Vec<&Value> {
    let mut found = Vec::new();
    let mut waiting = Vec::from_iter(property);
    while let Some(value) = waiting.pop() {
        match value {
            Value::List(items) => waiting.extend(items.iter().rev()),
            Value::Class(_) => {}
            _ => found.push(value),
        }
    }
    found
}

/// One of [`values`], as a legend writes it.
pub(super) fn as_text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Bool(truth) => truth.to_string().into(),
        Value::Number(number) => number.to_string().into(),
        Value::Text(text) | Value::Reference(text) => text.into(),
        Value::List(_) | Value::Class(_) => "".into(),
    }
}

/// One object, one use of a tile, or one cell.
#[derive(Clone, Copy)]
pub(super) struct Thing<'a> {
    /// Unique within the level.
    pub(super) number: usize,
    /// Among the maps of the level.
    pub(super) map_index: usize,
    pub(super) map: &'a Map,
    pub(super) form: Form<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Form<'a> {
    Object {
        object: &'a Object,
        layer: &'a Layer,
    },
    /// `at` is in cells of the layer.
    Tile {
        tile: &'a Attributes,
        layer: &'a Layer,
        at: [i32; 2],
    },
    /// A cell of the editor's grid, picked by nothing but `at`.
    Cell([i64; 2]),
}

impl<'a> Thing<'a> {
    pub(super) fn attributes(&self) -> Option<&'a Attributes> {
        match self.form {
            Form::Object { object, .. } => Some(&object.attributes),
            Form::Tile { tile, .. } => Some(tile),
            Form::Cell(_) => None,
        }
    }

    pub(super) fn object(&self) -> Option<&'a Object> {
        if let Form::Object { object, .. } = self.form { Some(object) } else { None }
    }

    pub(super) fn layer(&self) -> Option<&'a Layer> {
        match self.form {
            Form::Object { layer, .. } | Form::Tile { layer, .. } => Some(layer),
            Form::Cell(_) => None,
        }
    }

    /// Its layer, if it is a tile.
    pub(super) fn tile_layer(&self) -> Option<&'a Layer> {
        self.layer().filter(|_| self.object().is_none())
    }

    /// Returns where a `direction` in its picture points after its flips and its rotation, if that is
    /// near an axis.
    pub(super) fn turned(&self, direction: Direction) -> Option<Direction> {
        const VECTORS: [(Direction, DVec2); 4] = [
            (Direction::Left, DVec2::NEG_X),
            (Direction::Right, DVec2::X),
            (Direction::Up, DVec2::NEG_Y),
            (Direction::Down, DVec2::Y),
        ];
        /// That of about 30 degrees.
        const MIN_COSINE: f64 = 0.86;
        let turn = self.attributes().map_or(DMat2::IDENTITY, |attributes| attributes.turn);
        let (_, vector) = VECTORS.into_iter().find(|&(other, _)| other == direction)?;
        let turned = (turn * vector).normalize_or_zero();
        Some(VECTORS.into_iter().find(|(_, axis)| axis.dot(turned) >= MIN_COSINE)?.0)
    }

    pub(super) fn property(&self, name: &str) -> Option<&'a Value> {
        self.attributes()?.property(name, self.layer()?)
    }

    /// Returns the values of a property, without empty text, which is how an editor leaves it unset.
    pub(super) fn values(&self, name: &str) -> Vec<&'a Value> {
        let mut values = values(self.property(name));
        values.retain(|value| !as_text(value).is_empty());
        values
    }

    /// Returns its name and position as the editor shows them.
    pub(super) fn describe(&self) -> String {
        let words = match self.form {
            Form::Object { object, .. } => describe_object(object),
            Form::Tile { layer, at: [x, y], .. } => {
                format!("the tile of {} at x {x}, y {y}", quoted(&layer.name))
            }
            // That grid is the world's, and not the map's.
            Form::Cell([x, y]) => return format!("the cell at x {x}, y {y}"),
        };
        match &self.map.name {
            Some(name) => format!("{words} in {}", quoted(name)),
            None => words,
        }
    }

    /// An error in which `rest` follows the thing's description.
    pub(super) fn error(&self, rest: &str) -> Error {
        match self.note(rest) {
            (Some(place), message) => Error::at(place, message),
            (None, message) => Error::new(message),
        }
    }

    /// As [`error`](Self::error).
    pub(super) fn warning(&self, rest: &str) -> Warning {
        match self.note(rest) {
            (Some(place), message) => Warning::at(place, message),
            (None, message) => Warning::new(message),
        }
    }

    /// A place always refers to the main file, so the line in another goes into the message.
    fn note(&self, rest: &str) -> (Option<Place>, String) {
        match self.object().and_then(|object| object.place.clone()) {
            Some(place) if self.map.file.is_some() => {
                (None, format!("{} (line {}){rest}", self.describe(), place.line()))
            }
            place => (place, format!("{}{rest}", self.describe())),
        }
    }
}

fn describe_object(object: &Object) -> String {
    let Attributes { name, class, .. } = &object.attributes;
    let title = [name, class].into_iter().flatten().find(|text| !text.is_empty());
    // Tiled shows its numbers. LDtk's ids are long, and no help to a reader.
    let number = object.id.as_ref().and_then(|id| id.parse::<u64>().ok());
    let name = match (title, number) {
        (Some(title), Some(number)) => format!("{} (object {number})", quoted(title)),
        (Some(title), None) => quoted(title),
        (None, Some(number)) => format!("object {number}"),
        (None, None) => "the object".into(),
    };
    let [x, y] = object.shown_at.to_array().map(|pixels| (pixels * 100.0).round() / 100.0);
    format!("{name} at x {x}, y {y}")
}
