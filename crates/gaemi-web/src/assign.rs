//! Turns a click into the text of a legend. What was typed there stays.

use std::collections::BTreeMap;
use std::path::Path;

use gaemi::format::level::Legend;
use gaemi::format::level::sketch::{Name, sketch};
use serde::Deserialize;
use toml_edit::{DocumentMut, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::game::Files;
use crate::roles::{Role, Roles};

/// A click: `selector` is to have this `role`, or none. It loses its others, unless it has that one
/// already.
#[derive(Deserialize)]
pub(crate) struct Assignment {
    legend: String,
    selector: String,
    role: Option<Role>,
    /// The rules of the role's lock or link, such as `spent`.
    flags: BTreeMap<String, bool>,
}

impl Assignment {
    /// Returns the new legend, or `None` if the old one has a fault that must be mended first.
    pub(crate) fn apply(&self, files: &Files) -> Option<String> {
        self.legend.parse::<DocumentMut>().ok()?;
        let selector: Value = self.selector.parse().ok()?;
        // The first click on a text writes out the default legend.
        let is_default = selector.is_str() && self.legend.trim().is_empty();
        let symbols = if is_default { symbols_in(files) } else { Vec::new() };
        let mut roles = Roles::of(&self.legend, &Vec::from_iter(&symbols));

        let wanted = self.role.as_ref();
        let mut lost = roles.of_selector(&selector);
        let is_wanted = |role: &Role| Some(&role.path) == wanted.map(|wanted| &wanted.path);
        if lost.iter().any(is_wanted) {
            lost.retain(is_wanted);
        }
        if wanted.is_none() || lost.first() != wanted {
            let size = lost.iter().find_map(|role| roles.size_of(role, &selector));
            lost.iter().for_each(|role| _ = roles.take_out(&role.path, &selector));
            if let Some(role) = wanted {
                roles.make_room_for(role, &selector);
                roles.add(&role.path, with_extras(selector, role, size))?;
            }
            lost.iter().for_each(|role| roles.prune(&role.path));
        }
        for (flag, &is_set) in &self.flags {
            roles.set_flag(wanted?, flag, is_set)?;
        }
        Some(with_comments_of(&self.legend, roles.to_text()))
    }
}

/// Adds to `selector` the grouping of its `role`, and if that is a door, its `size`.
fn with_extras(mut selector: Value, role: &Role, size: Option<Value>) -> Value {
    if let Some(fields) = selector.as_inline_table_mut() {
        let is_door = role.path.last().is_some_and(|part| part == "door");
        fields.extend(role.grouping.iter().map(|(key, property)| (key, property)));
        fields.extend(size.filter(|_| is_door).map(|size| ("size", size)));
        fields.fmt();
    }
    selector
}

/// Appends to `new` each comment of `old` that has gone with its line.
fn with_comments_of(old: &str, mut new: String) -> String {
    for token in Source::new(old).lex().filter(|token| token.kind() == TokenKind::Comment) {
        let comment = &old[token.span().start()..token.span().end()];
        if !new.contains(comment) {
            new += &format!("{comment}\n");
        }
    }
    new
}

/// Returns the names in all levels.
fn symbols_in(files: &Files) -> Vec<Name> {
    let legend = Legend::default();
    let sketch = |path: &Path| sketch(&[path], 0, &legend, files.opener()).ok();
    let paths = files.levels(&legend, false);
    let looks = paths.iter().filter_map(|path| sketch(path)).flat_map(|(sketch, _)| sketch.looks);
    let mut names = Vec::from_iter(looks.flat_map(|look| look.names));
    names.sort();
    names.dedup();
    names
}
