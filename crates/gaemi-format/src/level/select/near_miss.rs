//! Things that a selector misses only by letter case, or by space around a name.
//!
//! One gate of the class `gate` among many of the class `Gate` would be floor.

use super::spelling::MAX_NAMES;
use super::thing::path_of;
use crate::level::editor::scene::{Attributes, Layer};
use crate::level::role::Role;
use crate::level::selector::{Attribute, Condition, Grouping, Selector, matches_pattern};

/// A name or a value as the map has it, and as the legend has it.
pub(super) struct Misspelling {
    pub(super) found: String,
    pub(super) wanted: String,
}

/// Returns what keeps a `selector` of walls, doors, one-way cells or links from picking a tile or
/// object, if that is only spelling. A `not` is taken as it is written.
pub(super) fn near_miss(
    selector: &Selector,
    attributes: &Attributes,
    layer: &Layer,
) -> Option<Misspelling> {
    if !selector.role.bars() && !matches!(selector.role, Role::Link(..)) {
        return None;
    }
    let mut misspelling = None;
    for condition in &selector.filter.conditions {
        if !attributes.meets(condition, layer) {
            misspelling = Some(in_condition(condition, attributes, layer)?);
        }
    }
    if let Grouping::Kind(wanted) = &selector.grouping
        && attributes.property(wanted, layer).is_none()
        && let Some(found) = properties_like(wanted, attributes, layer).next()
    {
        misspelling = Some(Misspelling { found: found.into(), wanted: wanted.clone() });
    }
    misspelling.filter(|_| !attributes.is_left_out(&selector.filter, layer))
}

fn in_condition(
    condition: &Condition,
    attributes: &Attributes,
    layer: &Layer,
) -> Option<Misspelling> {
    let in_text = |text: &str| {
        let is_like = |pattern: &&String| matches_pattern(&folded(pattern), &folded(text));
        let wanted = condition.patterns.iter().find(is_like)?;
        Some(Misspelling { found: text.into(), wanted: wanted.clone() })
    };
    let in_values = |attribute: &Attribute| {
        attributes.texts(attribute, layer).iter().find_map(|text| in_text(text))
    };
    in_values(&condition.attribute).or_else(|| match &condition.attribute {
        Attribute::Layer if condition.has_path() => in_text(&path_of(layer)),
        Attribute::Property(wanted) => {
            let found = properties_like(wanted, attributes, layer)
                .find(|&name| in_values(&Attribute::Property(name.into())).is_some())?;
            Some(Misspelling { found: found.into(), wanted: wanted.clone() })
        }
        _ => None,
    })
}

fn properties_like<'a>(
    wanted: &str,
    attributes: &'a Attributes,
    layer: &'a Layer,
) -> impl Iterator<Item = &'a str> {
    let wanted = folded(wanted);
    attributes.property_names(layer).take(MAX_NAMES).filter(move |name| folded(name) == wanted)
}

fn folded(text: &str) -> String {
    text.trim().to_lowercase()
}
