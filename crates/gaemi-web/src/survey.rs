//! The levels of a game, and the sketch of one with the names in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gaemi::format::level::sketch::{Look, Mark, Name, Sketch, sketch};
use gaemi_draw::text::printable;
use serde_json::{Value, json};

use crate::game::{Files, Question, name_of};
use crate::message::Message;
use crate::roles::Roles;
use crate::selectors::selector_of;

/// Chooses the level, since the legend decides which files are levels. Its marks are left out if the
/// page has them already: that is, if they are in the `known_frame`.
pub(crate) fn survey(files: &Files, question: &Question, known_frame: &str) -> Value {
    // The level is drawn also while its legend is half typed.
    let legend = question.legend().unwrap_or_default();
    let all = files.levels(&legend, question.is_joined);
    let paths = chosen(&all, question);
    let mut answer = json!({ "files": all, "paths": paths, "levels": [], "names": [] });
    if paths.is_empty() {
        return answer;
    }

    let borrowed = Vec::from_iter(paths.iter().map(PathBuf::as_path));
    match sketch(&borrowed, question.index, &legend, files.opener()) {
        Ok((sketch, levels)) => {
            let names = counted_names(&sketch);
            let roles = Roles::of(&question.legend, &names.keys().copied().collect::<Vec<_>>());
            let Sketch { shape, origin, marks, .. } = &sketch;
            let counts = [question.index, levels.len(), names.len(), marks.len()];
            let first_area = marks.first().map(|mark| mark.area);
            let frame = json!([paths, counts, shape, origin, first_area]).to_string();
            if frame != known_frame {
                answer["sketch"] = described(&sketch, &names);
            }
            let describe = |(name, &count)| entry(name, count, &roles);
            answer["names"] = names.iter().map(|(&name, count)| describe((name, count))).collect();
            answer["locks"] = json!(roles.tables("locks"));
            answer["links"] = json!(roles.tables("links"));
            answer["levels"] = levels.iter().map(|name| name.as_deref().map(printable)).collect();
            answer["frame"] = frame.into();
        }
        Err(error) => answer["error"] = json!(Message::reading(&name_of(&paths), &error)),
    }
    answer
}

/// Returns the file that was asked for, or else the first, or all if they are joined.
fn chosen(all: &[PathBuf], question: &Question) -> Vec<PathBuf> {
    let is_text = |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
    // Beside maps, a text is more likely a licence than a level.
    let mut maps = all.iter().filter(|path| !is_text(path));
    if question.is_joined && maps.clone().next().is_some() {
        return maps.cloned().collect();
    }
    let asked = question.paths.iter().find(|path| all.contains(path));
    asked.or_else(|| maps.next()).or(all.first()).cloned().into_iter().collect()
}

/// Returns each name with the number of things that have it.
fn counted_names(sketch: &Sketch) -> BTreeMap<&Name, usize> {
    let mut counts = BTreeMap::new();
    for look in &sketch.looks {
        for name in &look.names {
            *counts.entry(name).or_default() += look.count;
        }
    }
    counts
}

fn entry(name: &Name, count: usize, roles: &Roles) -> Value {
    let (group, label) = match name {
        Name::Symbol(symbol) => ("symbol", symbol.to_string()),
        Name::Class(class) => ("class", class.clone()),
        Name::Object(object) => ("name", object.clone()),
        Name::Value(layer, value) => ("value", format!("{layer} {value}")),
        Name::Property(property, value) => ("property", format!("{property} = {value}")),
        Name::Collides => ("property", "has a collision shape".into()),
        Name::Tile(tileset, number) => ("tile", format!("{tileset} {number}")),
        Name::Layer(layer) => ("layer", layer.clone()),
    };
    let property = if let Name::Property(property, _) = name { Some(property) } else { None };
    let selector = selector_of(name);
    json!({
        "group": group,
        "label": printable(&label),
        "count": count,
        "property": property,
        "selector": selector.to_string(),
        "roles": roles.of_selector(&selector),
    })
}

/// A look has the indices of its names among the `names`.
fn described(sketch: &Sketch, names: &BTreeMap<&Name, usize>) -> Value {
    let indices: BTreeMap<_, usize> = names.keys().copied().zip(0..).collect();
    let look = |Look { names, picture, turn, .. }: &Look| {
        json!({
            "names": Vec::from_iter(names.iter().map(|name| indices[name])),
            "picture": picture.as_ref().map(|it| json!({ "image": *it.image, "area": it.area })),
            "turn": turn,
        })
    };
    let mark = |Mark { look, floor, area, outline }: &Mark| json!([look, floor, area, outline]);
    json!({
        "shape": sketch.shape,
        "origin": sketch.origin,
        "looks": Value::from_iter(sketch.looks.iter().map(look)),
        "marks": Value::from_iter(sketch.marks.iter().map(mark)),
        "isPartial": sketch.is_partial(),
    })
}
