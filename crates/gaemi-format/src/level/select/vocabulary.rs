//! The names that editors' files have, to tell a designer what a legend could select.

use std::collections::{BTreeMap, BTreeSet};

use super::pick::Selection;
use super::spelling::{MAX_NAME_BYTES, MAX_NAMES, are_numbered_alike, distance};
use super::thing::path_of;
use crate::level::editor::scene::{Attributes, Layer, Map, Scene};
use crate::level::selector::{Attribute, Condition, Grouping, Selector, matches_pattern};
use crate::message::quoted;

/// More names than this are no help in a message.
const MAX_LISTED: usize = 20;
/// The most letters by which a name is taken to be misspelled.
const MAX_TYPOS: usize = 2;

pub(in crate::level) type Names = BTreeSet<String>;

/// Which selectors picked something, and the names that might explain why the others did not.
#[derive(Clone, Debug)]
pub(in crate::level) struct Matches {
    /// Whether each selector has picked something.
    has_picked: Vec<bool>,
    /// Whether each would pick a tile that a tileset describes, if a map used it.
    fits_tileset: Vec<bool>,
    vocabulary: Vocabulary,
}

impl Matches {
    pub(in crate::level) fn new(selectors: &[Selector], described_tiles: &[Attributes]) -> Self {
        let conditions = selectors.iter().flat_map(|selector| selector.filter.all_conditions());
        let grouped = selectors.iter().filter_map(grouping_property);
        let attributes = conditions.map(|condition| condition.attribute.clone()).chain(grouped);
        let mut vocabulary = Vocabulary::of_attributes(attributes);
        let no_layer = Layer::default();
        for tile in described_tiles {
            vocabulary.add_attributes(tile, &no_layer);
        }
        let fits = |selector: &Selector| {
            selector.filter.at.is_empty()
                && described_tiles.iter().any(|tile| tile.may_pass(&selector.filter, &no_layer))
        };
        let fits_tileset = selectors.iter().map(fits).collect();
        Self { has_picked: vec![false; selectors.len()], fits_tileset, vocabulary }
    }

    pub(in crate::level) fn add(&mut self, selection: &Selection) {
        for pick in &selection.picks {
            self.has_picked[pick.selector] = true;
        }
        for map in selection.lattice.maps {
            self.vocabulary.add_map(map);
            if let Some(names) = self.vocabulary.values.get_mut(&Attribute::Layer) {
                map.layers.iter().for_each(|layer| add(names, &path_of(layer)));
            }
        }
    }

    pub(in crate::level) fn merge(&mut self, other: &Self) {
        let ours = self.has_picked.iter_mut().chain(&mut self.fits_tileset);
        for (here, &there) in ours.zip(other.has_picked.iter().chain(&other.fits_tileset)) {
            *here |= there;
        }
        for (attribute, names) in &other.vocabulary.values {
            let known = self.vocabulary.values.entry(attribute.clone()).or_default();
            names.iter().for_each(|name| add(known, name));
        }
        for name in &other.vocabulary.properties {
            add(&mut self.vocabulary.properties, name);
        }
    }

    /// Why the selector with this number picked nothing, if so.
    pub(in crate::level) fn explain(&self, number: usize, selector: &Selector) -> Option<String> {
        if *self.has_picked.get(number)? {
            return None;
        }
        Some(self.vocabulary.explain(selector))
    }

    pub(in crate::level) fn fits_unused_tile(&self, number: usize) -> bool {
        self.fits_tileset.get(number) == Some(&true)
    }

    pub(in crate::level) fn has_found_all(&self, selectors: &[Selector]) -> bool {
        !self.has_picked.contains(&false)
            && selectors.iter().all(|selector| self.vocabulary.lacking(selector).is_empty())
    }

    /// Says which name of `selector` is misspelled, if any is.
    ///
    /// A name that the `legend` has elsewhere is less suspect: a level with `KeyA` need not have `KeyB`.
    pub(in crate::level) fn misspelling(
        &self,
        selector: &Selector,
        legend: &[Selector],
    ) -> Option<String> {
        self.vocabulary.lacking(selector).into_iter().take(MAX_LISTED).find_map(|lack| {
            let is_meant = |name: &&String| {
                let Some(typos @ ..=MAX_TYPOS) = distance(lack.wanted, name) else { return false };
                let mut users =
                    legend.iter().filter(|other| lack.is_written_in(other, name)).peekable();
                match typos {
                    0 => true,
                    1 if !are_numbered_alike(lack.wanted, name) => {
                        !users.any(|other| other.role.is_like(selector.role))
                    }
                    _ => users.peek().is_none(),
                }
            };
            let name = lack
                .names
                .iter()
                .filter(is_meant)
                .min_by_key(|name| distance(lack.wanted, name))?;
            Some(format!("{}; did you mean {}?", lack.describe(), quoted(name)))
        })
    }
}

/// The property that `kind` or `opens` names.
fn grouping_property(selector: &Selector) -> Option<Attribute> {
    match &selector.grouping {
        Grouping::Together => None,
        Grouping::Kind(name) | Grouping::Opens(name) => Some(Attribute::Property(name.clone())),
    }
}

/// A name in a selector that no file has.
struct Lack<'a> {
    /// What it is a value of. Without one, it is the name of a property.
    attribute: Option<&'a Attribute>,
    wanted: &'a str,
    /// What the files have in its place.
    names: &'a Names,
}

impl Lack<'_> {
    fn describe(&self) -> String {
        let words = match self.attribute {
            None => "nothing has the property".into(),
            Some(Attribute::Layer) => "no layer is named".into(),
            Some(Attribute::Class) => "nothing has the class".into(),
            Some(Attribute::Name) => "no object is named".into(),
            Some(Attribute::Tileset) => "nothing is from the tileset".into(),
            Some(Attribute::Tile) => "nothing shows the tile".into(),
            Some(Attribute::Value) => "no cell has the value".into(),
            Some(Attribute::Collides) => "no tile's `collides` is".into(),
            Some(Attribute::Property(name)) => format!("no {} is", quoted(name)),
        };
        format!("{words} {}", quoted(self.wanted))
    }

    /// Whether `selector` has `name` in the same kind of place.
    fn is_written_in(&self, selector: &Selector, name: &str) -> bool {
        let mut conditions = selector.filter.all_conditions().into_iter();
        match self.attribute {
            Some(attribute) => conditions.any(|it| it.attribute == *attribute && it.accepts(name)),
            None => {
                let attributes = conditions.map(|condition| condition.attribute.clone());
                attributes
                    .chain(grouping_property(selector))
                    .any(|it| it == Attribute::Property(name.into()))
            }
        }
    }
}

/// What the scenes have for a selector to name, as in "the layers `a`, `b`; the classes `c`".
pub(in crate::level) fn inventory(scenes: &[Scene]) -> String {
    let headings = [
        ("layers", Attribute::Layer),
        ("classes", Attribute::Class),
        ("object names", Attribute::Name),
        ("IntGrid values", Attribute::Value),
        ("tilesets", Attribute::Tileset),
    ];
    let mut vocabulary =
        Vocabulary::of_attributes(headings.iter().map(|(_, attribute)| attribute.clone()));
    for map in scenes.iter().flat_map(|scene| &scene.maps) {
        vocabulary.add_map(map);
    }

    let lists =
        headings.iter().map(|(heading, attribute)| (*heading, &vocabulary.values[attribute]));
    let lists = lists.chain([("properties", &vocabulary.properties)]);
    let phrases: Vec<String> = lists
        .filter(|(_, names)| !names.is_empty())
        .map(|(heading, names)| format!("the {heading} {}", listed(names)))
        .collect();
    if phrases.is_empty() { "no layers".into() } else { phrases.join("; ") }
}

#[derive(Clone, Debug, Default)]
struct Vocabulary {
    /// The values of the attributes that are of interest.
    values: BTreeMap<Attribute, Names>,
    /// The names of the properties.
    properties: Names,
}

impl Vocabulary {
    fn of_attributes(attributes: impl Iterator<Item = Attribute>) -> Self {
        let values = attributes.map(|attribute| (attribute, Names::new())).collect();
        Self { values, properties: Names::new() }
    }

    fn add_map(&mut self, map: &Map) {
        let mut is_known = vec![false; map.tiles.len()];
        for layer in &map.layers {
            // An empty layer has a name and a class too.
            self.add_attributes(&Attributes::default(), layer);
            for tile in layer.cells.iter().map(|cell| cell.tile as usize) {
                if !is_known[tile] {
                    is_known[tile] = true;
                    self.add_attributes(&map.tiles[tile], layer);
                }
            }
            for object in &layer.objects {
                self.add_attributes(&object.attributes, layer);
            }
        }
    }

    fn add_attributes(&mut self, attributes: &Attributes, layer: &Layer) {
        for (attribute, names) in &mut self.values {
            attributes.texts(attribute, layer).iter().for_each(|text| add(names, text));
        }
        for name in attributes.property_names(layer).take(MAX_NAMES) {
            add(&mut self.properties, name);
        }
    }

    /// Returns the names in `selector` that no file has, as far as that is known.
    fn lacking<'a>(&'a self, selector: &'a Selector) -> Vec<Lack<'a>> {
        let of_property = |name: &'a String| {
            // A member of a class may have a value without being listed.
            let has_values = self
                .values
                .get(&Attribute::Property(name.clone()))
                .is_some_and(|it| !it.is_empty());
            let lack = Lack { attribute: None, wanted: name, names: &self.properties };
            (!has_values && !self.properties.contains(name)).then_some(lack)
        };
        let mut lacks = Vec::new();
        for Condition { attribute, patterns } in selector.filter.all_conditions() {
            if let Attribute::Property(name) = attribute {
                lacks.extend(of_property(name));
            }
            let Some(names) = self.values.get(attribute) else { continue };
            for wanted in patterns {
                if !names.iter().any(|name| matches_pattern(wanted, name)) {
                    lacks.push(Lack { attribute: Some(attribute), wanted, names });
                }
            }
        }
        if let Grouping::Kind(name) | Grouping::Opens(name) = &selector.grouping {
            lacks.extend(of_property(name));
        }
        lacks.retain(|lack| lack.names.len() < MAX_NAMES);
        lacks
    }

    /// The first name in `selector` that nothing has, and what was perhaps meant.
    fn explain(&self, selector: &Selector) -> String {
        match self.lacking(selector).first() {
            Some(lack) => format!("{}{}", lack.describe(), hint(lack.wanted, lack.names)),
            None if selector.picks_cells() => "`at` lies outside the map".into(),
            None => "no one tile or object in a map meets all of it".into(),
        }
    }
}

fn add(names: &mut Names, name: &str) {
    let is_name = (1..=MAX_NAME_BYTES).contains(&name.len());
    if is_name && names.len() < MAX_NAMES && !names.contains(name) {
        names.insert(name.into());
    }
}

/// The end of a message: the name that is nearest to `wanted`, or else all of them.
fn hint(wanted: &str, names: &Names) -> String {
    if let Some((_, name)) =
        names.iter().filter_map(|name| Some((distance(wanted, name)?, name))).min()
    {
        return format!("; did you mean {}?", quoted(name));
    }
    if names.is_empty() { String::new() } else { format!("; found {}", listed(names)) }
}

pub(in crate::level) fn listed(names: &Names) -> String {
    let shown: Vec<String> = names.iter().take(MAX_LISTED).map(|name| quoted(name)).collect();
    let more = if names.len() > MAX_LISTED { " and more" } else { "" };
    format!("{}{more}", shown.join(", "))
}
