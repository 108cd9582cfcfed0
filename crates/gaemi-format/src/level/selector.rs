//! Selectors: what a legend has in place of symbols, to pick tiles and objects in an editor's file.

use super::role::Role;
use crate::Place;

/// One table such as `{ layer = "doors", with = { locked = true }, kind = "colour" }`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Selector {
    pub(super) role: Role,
    /// The role in words, for messages.
    pub(super) role_name: String,
    /// Where it stands in the legend.
    pub(super) place: Place,
    pub(super) filter: Filter,
    pub(super) grouping: Grouping,
    /// The width and height in cells that a door covers, in place of its own.
    pub(super) size: Option<[u32; 2]>,
}

/// What a thing must be like to be picked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Filter {
    /// All of them must hold.
    pub(super) conditions: Vec<Condition>,
    /// Each is an x and a y in the editor's grid. If there are none, any cell will do.
    pub(super) at: Vec<[i64; 2]>,
    /// It must pass none of these.
    pub(super) not: Vec<Filter>,
}

/// An attribute must match one of the patterns. Numbers and booleans are compared as they are
/// written, since a map may hold `3` as a number or as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Condition {
    pub(super) attribute: Attribute,
    pub(super) patterns: Vec<String>,
}

/// Something that a tile or an object may have.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Attribute {
    Layer,
    Class,
    Name,
    Tileset,
    Tile,
    Value,
    Collides,
    Property(String),
}

/// How the things that a selector picks fall into kinds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Grouping {
    /// All are of one kind.
    Together,
    /// Each value of this property is a kind.
    Kind(String),
    /// They are switches for the objects that this property refers to.
    Opens(String),
}

impl Selector {
    /// Whether it has nothing but `at`, so that it picks the cells themselves, whatever is on them.
    pub(super) fn picks_cells(&self) -> bool {
        !self.filter.has_conditions() && self.grouping == Grouping::Together
    }
}

impl Filter {
    /// Whether it asks more of a thing than where it lies.
    pub(super) fn has_conditions(&self) -> bool {
        !self.conditions.is_empty() || !self.not.is_empty()
    }

    /// Whether it has an `at`, at any depth.
    pub(super) fn has_cells(&self) -> bool {
        !self.at.is_empty() || self.not.iter().any(Self::has_cells)
    }

    /// Its conditions, and those in its `not`.
    pub(super) fn all_conditions(&self) -> Vec<&Condition> {
        self.conditions.iter().chain(self.not.iter().flat_map(Self::all_conditions)).collect()
    }
}

impl Condition {
    /// Whether it names a layer together with its groups.
    pub(super) fn has_path(&self) -> bool {
        self.patterns.iter().any(|pattern| pattern.contains('/'))
    }

    pub(super) fn accepts(&self, text: &str) -> bool {
        self.patterns.iter().any(|pattern| matches_pattern(pattern, text))
    }
}

/// Whether `text` is `pattern`, in which each `*` stands for any text.
pub(super) fn matches_pattern(pattern: &str, text: &str) -> bool {
    let Some((head, after_head)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, tail) = after_head.rsplit_once('*').unwrap_or(("", after_head));
    let Some(mut rest) = text.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail)) else {
        return false;
    };
    // The earliest match of each piece leaves the most room for the next.
    for piece in middle.split('*') {
        match rest.split_once(piece) {
            Some((_, after)) => rest = after,
            None => return false,
        }
    }
    true
}
