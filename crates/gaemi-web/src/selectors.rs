//! Selectors, as a legend writes them.

use gaemi::format::level::sketch::Name;
use toml_edit::{InlineTable, Value};

/// The fields of a selector that do not say what it picks.
const EXTRAS: [&str; 3] = ["kind", "opens", "size"];

/// Returns what a legend writes to pick `name`.
pub(crate) fn selector_of(name: &Name) -> Value {
    let fields: Vec<(&str, Value)> = match name {
        Name::Symbol(symbol) => return symbol.to_string().into(),
        Name::Class(class) => vec![("class", class.into())],
        Name::Object(object) => vec![("name", object.into())],
        Name::Value(layer, value) => vec![("layer", layer.into()), ("value", (*value).into())],
        Name::Property(property, text) => {
            let is_bare =
                |value: &Value| (value.is_bool() || value.is_integer()) && plain(value) == *text;
            let value = text.parse().ok().filter(is_bare).unwrap_or_else(|| text.into());
            vec![("with", Value::from_iter([(property, value)]))]
        }
        Name::Collides => vec![("collides", true.into())],
        Name::Tile(set, number) => {
            vec![("tileset", set.into()), ("tile", i64::from(*number).into())]
        }
        Name::Layer(layer) => vec![("layer", layer.into())],
    };
    Value::from_iter(fields)
}

/// Returns true if `entry` picks what `selector` does, or that and others of one list.
pub(crate) fn lists(entry: &Value, selector: &Value) -> bool {
    match (entry, selector) {
        (Value::String(symbols), Value::String(symbol)) => symbols.value().contains(symbol.value()),
        (Value::InlineTable(entry), Value::InlineTable(selector)) => {
            let filters = Vec::from_iter(entry.iter().filter(|(key, _)| !EXTRAS.contains(key)));
            let has_wanted = |&(key, value): &(&str, &Value)| {
                let wanted = selector.get(key).map(plain);
                let items = value.as_array().filter(|_| key != "at").into_iter().flatten();
                items.chain([value]).any(|item| Some(plain(item)) == wanted)
            };
            let has_one_list = choices(entry).count() <= 1;
            filters.len() == selector.len() && filters.iter().all(has_wanted) && has_one_list
        }
        _ => false,
    }
}

/// Takes `selector` out of `entry`. Returns false if nothing is left of that.
pub(crate) fn take_out(entry: &mut Value, selector: &Value) -> bool {
    if let Value::Array(entries) = entry {
        let is_left = Vec::from_iter(entries.iter_mut().map(|entry| take_out(entry, selector)));
        let mut is_left = is_left.into_iter();
        entries.retain(|_| is_left.next() == Some(true));
        return !entries.is_empty();
    }
    if !lists(entry, selector) {
        return true;
    }
    let (Some(fields), Some(wanted)) = (entry.as_inline_table_mut(), selector.as_inline_table())
    else {
        let symbols = plain(entry).replace(&plain(selector), "");
        replace(entry, symbols.as_str().into());
        return !symbols.is_empty();
    };
    let Some(key) = choices(fields).next().map(String::from) else { return false };
    if let Some(list) = fields[&key].as_array_mut() {
        list.retain(|item| plain(item) != plain(&wanted[&key]));
        list.fmt();
    }
    true
}

/// Returns the fields that list several values.
fn choices(selector: &InlineTable) -> impl Iterator<Item = &str> {
    let is_list = |value: &Value| value.as_array().is_some_and(|list| list.len() > 1);
    let lists = selector
        .iter()
        .filter(move |(key, value)| *key != "at" && !EXTRAS.contains(key) && is_list(value));
    lists.map(|(key, _)| key)
}

/// Returns a value's text without quotes, spaces or comments. That is how selectors compare them.
pub(crate) fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Array(items) => format!("{:?}", Vec::from_iter(items.iter().map(plain))),
        Value::InlineTable(fields) => {
            format!("{:?}", Vec::from_iter(fields.iter().map(|(key, it)| (key, plain(it)))))
        }
        _ => value.clone().decorated("", "").to_string(),
    }
}

/// Replaces a value, and keeps the comment after it.
pub(crate) fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}
