//! Reads and changes the role that a name has in the text of a legend. Comments and all else that
//! was typed stay as they are.

use std::collections::BTreeMap;
use std::path::Path;

use gaemi::format::level::Legend;
use gaemi::format::level::sketch::{Name, sketch};
use serde::{Deserialize, Serialize};
use toml_edit::{Array, Decor, DocumentMut, Item, Table, TableLike, Value};

use crate::game::Files;
use crate::selectors::{lists, plain, replace, selector_of, take_out};

/// What a lock or a link holds besides its roles.
const RULES: [&str; 5] = ["spent", "need", "wide", "beside", "forced"];

/// A role, by the keys that lead to it, such as `locks`, `red` and `door`.
#[derive(Deserialize, Serialize)]
pub(crate) struct Role {
    path: Vec<String>,
    /// `kind` or `opens`, and the property that it names.
    grouping: Option<(String, String)>,
}

/// A legend as it is written.
pub(crate) struct Roles {
    document: DocumentMut,
}

impl Roles {
    /// A blank `legend` stands for what the default says of the symbols among `names`. One that is no
    /// TOML has no roles.
    pub(crate) fn of(legend: &str, names: &[&Name]) -> Self {
        let mut roles = Self { document: legend.parse().unwrap_or_default() };
        if legend.trim().is_empty() {
            names.iter().for_each(|name| roles.add_default(name));
        }
        roles
    }

    fn add_default(&mut self, name: &Name) {
        let Name::Symbol(symbol) = *name else { return };
        let lock = symbol.to_ascii_lowercase().to_string();
        let path = match symbol {
            '#' | '*' | ' ' => &["wall"][..],
            '.' => &["floor"],
            '@' => &["start"],
            '>' => &["exit"],
            '$' => &["treasure"],
            '%' => &["stairs"],
            'a'..='z' => &["locks", &lock, "key"],
            'A'..='Z' => &["locks", &lock, "door"],
            _ => return,
        };
        self.add(path, selector_of(name));
    }

    /// Returns the first role that lists this very `selector`.
    pub(crate) fn of_selector(&self, selector: &Value) -> Option<Role> {
        self.entries().into_iter().find_map(|(path, entries)| {
            let entries = entries.as_array().into_iter().flatten().chain([entries]);
            let entry = entries.into_iter().find(|entry| lists(entry, selector))?;
            let field = |key: &str| Some((key.into(), plain(entry.as_inline_table()?.get(key)?)));
            Some(Role { path, grouping: field("kind").or_else(|| field("opens")) })
        })
    }

    /// Returns the path of each role, with its selector or its list of them.
    fn entries(&self) -> Vec<(Vec<String>, &Value)> {
        let mut entries = Vec::new();
        let mut waiting = vec![(Vec::new(), self.document.as_item())];
        while let Some((path, item)) = waiting.pop() {
            let depth = match path.first().map(String::as_str) {
                Some("locks" | "links") => 3,
                Some("one-way") => 2,
                _ => 1,
            };
            if path.len() == depth {
                entries.extend(item.as_value().map(|value| (path, value)));
                continue;
            }
            for (key, inner) in item.as_table_like().into_iter().flat_map(TableLike::iter) {
                waiting.push(([&path[..], &[key.into()]].concat(), inner));
            }
        }
        entries
    }

    /// Takes `selector` from every role. Returns the paths of the roles that are now gone.
    fn take_out(&mut self, selector: &Value) -> Vec<Vec<String>> {
        let mut paths = Vec::from_iter(self.entries().into_iter().map(|(path, _)| path));
        paths.retain(|path| {
            let item = path.iter().fold(self.document.as_item_mut(), |item, key| &mut item[key]);
            item.as_value_mut().is_some_and(|entry| !take_out(entry, selector))
        });
        paths.iter().for_each(|path| _ = self.remove(path));
        paths
    }

    /// Removes the tables on the way to a role that have no role left.
    fn prune(&mut self, role: &[String]) {
        for length in (1..role.len()).rev() {
            let is_idle = |table: &mut dyn TableLike| {
                table.iter().all(|(key, _)| length == 2 && RULES.contains(&key))
            };
            if self.table_at(&role[..length]).is_some_and(is_idle) {
                self.remove(&role[..length]);
            }
        }
    }

    /// Removes what is at `path`. Its comments move to the end.
    fn remove(&mut self, path: &[impl AsRef<str>]) -> Option<()> {
        let (key, tables) = path.split_last()?;
        let table = self.table_at(tables)?;
        let before = table.key(key.as_ref())?.leaf_decor().clone();
        let item = table.remove(key.as_ref())?;
        let own = item.as_value().map(Value::decor).or(item.as_table().map(Table::decor));
        let decors = [Some(&before), own].into_iter().flatten();
        let texts = decors.flat_map(|it| [Decor::prefix(it), it.suffix()]).flatten();
        let lines = texts.filter_map(|text| text.as_str()).flat_map(str::lines).map(str::trim);
        let mut trailing = self.document.trailing().as_str().unwrap_or_default().to_owned();
        trailing.extend(lines.filter(|line| !line.is_empty()).map(|line| format!("{line}\n")));
        self.document.set_trailing(trailing);
        Some(())
    }

    /// Returns the names of the tables in `section`, each with its `flag`.
    pub(crate) fn tables(&self, section: &str, flag: &str) -> BTreeMap<&str, bool> {
        let tables = self.document.get(section).and_then(Item::as_table_like);
        let is_set = |table: &Item| table.get(flag).and_then(Item::as_bool) == Some(true);
        tables.iter().flat_map(|it| it.iter()).map(|(name, it)| (name, is_set(it))).collect()
    }

    /// Returns the table at `path`, which it adds if need be. Fails if something else is there.
    fn table_at(&mut self, path: &[impl AsRef<str>]) -> Option<&mut dyn TableLike> {
        let mut table: &mut dyn TableLike = self.document.as_table_mut();
        for key in path {
            let mut new = Table::new();
            new.set_implicit(true);
            table = table.entry(key.as_ref()).or_insert(new.into()).as_table_like_mut()?;
        }
        Some(table)
    }

    fn add(&mut self, path: &[impl AsRef<str>], selector: Value) -> Option<()> {
        let (key, tables) = path.split_last()?;
        let table = self.table_at(tables)?;
        let Some(item) = table.get_mut(key.as_ref()) else {
            table.insert(key.as_ref(), selector.into());
            return Some(());
        };
        item.make_value();
        match (item.as_value_mut()?, selector.as_str()) {
            (Value::Array(list), _) => list.push(selector),
            (old, Some(symbol)) if old.is_str() => replace(old, (plain(old) + symbol).into()),
            (old, _) => {
                replace(old, Array::from_iter([old.clone().decorated("", ""), selector]).into())
            }
        }
        Some(())
    }
}

/// A click: `selector` is to have this `role` and no other, or none at all.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Assignment {
    legend: String,
    selector: String,
    role: Option<Role>,
    /// `spent` or `forced`, and its value for the role's lock or link.
    flag: Option<(String, bool)>,
}

impl Assignment {
    /// Returns the new legend, or `None` if the old one has a fault that must be mended first.
    pub(crate) fn apply(self, files: &Files) -> Option<String> {
        self.legend.parse::<DocumentMut>().ok()?;
        let mut selector: Value = self.selector.parse().ok()?;
        // The first click on a text writes out the default legend.
        let is_default = selector.is_str() && self.legend.trim().is_empty();
        let symbols = if is_default { symbols_in(files) } else { Vec::new() };
        let mut roles = Roles::of(&self.legend, &Vec::from_iter(&symbols));
        let is_start = self.role.as_ref().is_some_and(|role| role.path == ["start"]);
        if is_start && selector.as_inline_table().is_some_and(|it| it.contains_key("at")) {
            // A level has one start, so a click on a cell moves it.
            roles.remove(&["start"]);
        }
        let emptied = roles.take_out(&selector);

        if let Some(Role { path, grouping }) = self.role {
            if let (Some(fields), Some((key, property))) =
                (selector.as_inline_table_mut(), grouping)
            {
                fields.insert(key, property.into());
                fields.fmt();
            }
            roles.add(&path, selector)?;
            if let Some((flag, is_set)) = self.flag {
                let table = roles.table_at(path.split_last()?.1)?;
                let _ = if is_set { table.insert(&flag, true.into()) } else { table.remove(&flag) };
            }
        }
        emptied.iter().for_each(|path| roles.prune(path));
        Some(roles.document.to_string().trim_start().into())
    }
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
