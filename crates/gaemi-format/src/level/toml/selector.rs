//! One selector of a legend.

use toml::de::DeValue;

use super::source::{Field, Source, Value, fields, integer, items};
use crate::Error;
use crate::level::role::Role;
use crate::level::selector::{Attribute, Condition, Filter, Grouping, Selector};
use gaemi_core::level::Tile;

const FILTER_FIELDS: &str = "layer, class, name, tileset, tile, value, collides, with, at or not";
const FIELDS: &str =
    "layer, class, name, tileset, tile, value, collides, with, at, not, kind, opens or size";

/// The longest side of a door, in cells.
const MAX_SIDE: i64 = 1000;

/// Reads the table `value`, which has these `fields`.
pub(super) fn read_selector(
    source: &Source,
    value: &Value,
    fields: &[Field],
    role: Role,
    role_name: &str,
) -> Result<Selector, Error> {
    let mut selector = Selector {
        role,
        role_name: role_name.into(),
        place: source.place(value.span()),
        filter: Filter::default(),
        grouping: Grouping::Together,
        size: None,
    };
    for field in fields {
        match field.name {
            "kind" | "opens" => selector.grouping = grouping(source, field, &selector)?,
            "size" => selector.size = Some(size(source, field, role)?),
            _ => add_to_filter(source, field, FIELDS, &mut selector.filter)?,
        }
    }
    if selector.picks_cells() && selector.filter.at.is_empty() {
        let message = format!("this selector would pick everything; expected {FILTER_FIELDS}");
        return Err(source.error(value.span(), message));
    }
    Ok(selector)
}

/// `expected` lists the fields that may stand where `field` does.
fn add_to_filter(
    source: &Source,
    field: &Field,
    expected: &str,
    filter: &mut Filter,
) -> Result<(), Error> {
    let attribute = match field.name {
        "layer" => Attribute::Layer,
        "class" => Attribute::Class,
        "name" => Attribute::Name,
        "tileset" => Attribute::Tileset,
        "tile" => Attribute::Tile,
        "value" => Attribute::Value,
        "collides" => source.boolean_of(field).map(|_| Attribute::Collides)?,
        "with" => return add_properties(source, field, "", &mut filter.conditions),
        "at" => return cells(source, field).map(|cells| filter.at = cells),
        "not" => return exclusions(source, field).map(|filters| filter.not = filters),
        _ => return Err(source.unknown_field(field, expected)),
    };
    filter.conditions.push(Condition { attribute, patterns: patterns(source, field)? });
    Ok(())
}

/// What `not` says: a selector, or a list of them.
fn exclusions(source: &Source, field: &Field) -> Result<Vec<Filter>, Error> {
    let mut filters = Vec::new();
    for item in items(field.value) {
        let mut filter = Filter::default();
        for field in item.get_ref().as_table().map(fields).unwrap_or_default() {
            add_to_filter(source, &field, FILTER_FIELDS, &mut filter)?;
        }
        if filter == Filter::default() {
            let message = "this is not a selector; expected one such as { class = \"Ladder\" }";
            return Err(source.error(item.span(), message));
        }
        filters.push(filter);
    }
    Ok(filters)
}

fn size(source: &Source, field: &Field, role: Role) -> Result<[u32; 2], Error> {
    if !matches!(role, Role::Tile(Tile::Door(_))) {
        let message = "only a door takes a size; expected `size` on a `door`";
        return Err(source.error(field.name_span.clone(), message));
    }
    let side = |value| integer(value).filter(|side| (1..=MAX_SIDE).contains(side));
    if let [width, height] = items(field.value)
        && let (Some(width), Some(height)) = (side(width), side(height))
    {
        return Ok([width as u32, height as u32]);
    }
    let message =
        "this is not a size; expected a width and a height from 1 to 1000, as in `[3, 1]`";
    Err(source.error(field.value.span(), message))
}

/// Adds a condition for each field of `table`. The member of a property is named `outer.inner`.
fn add_properties(
    source: &Source,
    table: &Field,
    prefix: &str,
    conditions: &mut Vec<Condition>,
) -> Result<(), Error> {
    for field in source.fields_of(table, "one such as `{ locked = true }`")? {
        let name = format!("{prefix}{}", field.name);
        if field.value.get_ref().is_table() {
            add_properties(source, &field, &format!("{name}."), conditions)?;
        } else {
            let attribute = Attribute::Property(name);
            conditions.push(Condition { attribute, patterns: patterns(source, &field)? });
        }
    }
    Ok(())
}

fn patterns(source: &Source, field: &Field) -> Result<Vec<String>, Error> {
    let list = items(field.value);
    if list.is_empty() {
        let message = "nothing can match an empty list; expected a value or more";
        return Err(source.error(field.value.span(), message));
    }
    let message = "no map has such a value; expected text, a number, true or false";
    list.iter()
        .map(|item| as_text(item).ok_or_else(|| source.error(item.span(), message)))
        .collect()
}

fn as_text(value: &Value) -> Option<String> {
    match value.get_ref() {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Boolean(truth) => Some(truth.to_string()),
        DeValue::Integer(_) => Some(integer(value)?.to_string()),
        DeValue::Float(number) => Some(number.as_str().parse::<f64>().ok()?.to_string()),
        _ => None,
    }
}

/// `[x, y]`, or a list of them.
fn cells(source: &Source, field: &Field) -> Result<Vec<[i64; 2]>, Error> {
    let cell = |value: &Value| {
        if let [x, y] = items(value)
            && let (Some(x), Some(y)) = (integer(x), integer(y))
        {
            return Ok([x, y]);
        }
        let message = "this is not a cell; expected two whole numbers, as in `[12, 7]`";
        Err(source.error(value.span(), message))
    };
    match items(field.value) {
        list @ [first, ..] if first.get_ref().is_array() => list.iter().map(cell).collect(),
        _ => Ok(vec![cell(field.value)?]),
    }
}

/// What `kind` or `opens` says.
fn grouping(source: &Source, field: &Field, so_far: &Selector) -> Result<Grouping, Error> {
    let refuse = |message| Err(source.error(field.name_span.clone(), message));
    if so_far.grouping != Grouping::Together {
        return refuse("this selector has both `kind` and `opens`; expected one of them");
    }
    let Some(property) = field.value.get_ref().as_str() else {
        let message = "this is not a string; expected the name of a property, in quotes";
        return Err(source.error(field.value.span(), message));
    };
    match (field.name, so_far.role) {
        ("opens", Role::Tile(Tile::Key(_))) => Ok(Grouping::Opens(property.into())),
        ("opens", _) => refuse("only a key opens something; expected `opens` on a `key`"),
        (_, Role::Tile(Tile::Key(_) | Tile::Door(_)) | Role::Link(..)) => {
            Ok(Grouping::Kind(property.into()))
        }
        _ => refuse("this has no kinds; expected `kind` on a key, a door or a link"),
    }
}
