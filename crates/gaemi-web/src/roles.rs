//! Reads and changes the roles that names have in a legend, as it is written.

use std::collections::BTreeMap;

use gaemi::format::level::sketch::Name;
use serde::{Deserialize, Serialize};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use crate::selectors::{lists, plain, replace, selector_of, take_out};

/// What a lock or a link holds besides its roles.
const RULES: [&str; 5] = ["spent", "need", "wide", "beside", "forced"];

/// A role, by the keys that lead to it, such as `locks`, `red` and `door`.
#[derive(PartialEq, Deserialize, Serialize)]
pub(crate) struct Role {
    pub(crate) path: Vec<String>,
    /// `kind` or `opens`, and the property that it names.
    pub(crate) grouping: Option<(String, String)>,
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
        roles.paths().iter().for_each(|path| _ = roles.make_inline(path));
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

    pub(crate) fn to_text(&self) -> String {
        self.document.to_string().trim_start().into()
    }

    /// Returns the roles that list this very `selector`.
    pub(crate) fn of_selector(&self, selector: &Value) -> Vec<Role> {
        let role = |path: Vec<String>| {
            let entry = self.entry(&path, selector)?;
            let field = |key: &str| Some((key.into(), plain(entry.as_inline_table()?.get(key)?)));
            Some(Role { grouping: field("kind").or_else(|| field("opens")), path })
        };
        self.paths().into_iter().filter_map(role).collect()
    }

    /// Returns the `size` that a door's `role` gives to `selector`.
    pub(crate) fn size_of(&self, role: &Role, selector: &Value) -> Option<Value> {
        self.entry(&role.path, selector)?.as_inline_table()?.get("size").cloned()
    }

    /// Returns the entry of the role at `path` that lists `selector`.
    fn entry(&self, path: &[String], selector: &Value) -> Option<&Value> {
        let item = path.iter().try_fold(self.document.as_item(), |item, key| item.get(key))?;
        let entries = item.as_array().into_iter().flatten();
        entries.chain(item.as_value()).find(|entry| lists(entry, selector))
    }

    /// Returns the path of each role, in the order of the text.
    fn paths(&self) -> Vec<Vec<String>> {
        let mut paths = Vec::new();
        let mut waiting = vec![(Vec::new(), self.document.as_item())];
        while let Some((path, item)) = waiting.pop() {
            let depth = match path.first().map(String::as_str) {
                Some("locks" | "links") => 3,
                Some("one-way") => 2,
                _ => 1,
            };
            if path.len() == depth {
                paths.push(path);
                continue;
            }
            for (key, inner) in item.as_table_like().into_iter().flat_map(TableLike::iter) {
                waiting.push(([&path[..], &[key.into()]].concat(), inner));
            }
        }
        paths.reverse();
        paths
    }

    /// Rewrites a role such as `[wall]` or `wall.class` as `wall = { ... }`.
    fn make_inline(&mut self, path: &[String]) -> Option<()> {
        let (key, tables) = path.split_last()?;
        let (mut key, item) = self.table_at(tables)?.get_key_value_mut(key)?;
        if !item.is_value() {
            key.fmt();
            item.make_value();
        }
        item.as_inline_table_mut()?.set_dotted(false);
        Some(())
    }

    /// Takes `selector` from the role at `path`.
    pub(crate) fn take_out(&mut self, path: &[String], selector: &Value) -> Option<()> {
        let (key, tables) = path.split_last()?;
        let entry = self.table_at(tables)?.get_mut(key)?.as_value_mut()?;
        if take_out(entry, selector) { Some(()) } else { self.remove(path) }
    }

    /// A level has one start, so a cell and a thing take each other's place as that.
    pub(crate) fn make_room_for(&mut self, role: &Role, selector: &Value) {
        let is_cell = |it: &Value| it.as_inline_table().is_some_and(|it| it.contains_key("at"));
        let start = self.document.get("start").and_then(Item::as_value);
        if role.path == ["start"] && (is_cell(selector) || start.is_some_and(is_cell)) {
            self.remove(&role.path);
        }
    }

    /// Sets or removes a rule of the lock or link that `role` belongs to.
    pub(crate) fn set_flag(&mut self, role: &Role, flag: &str, is_set: bool) -> Option<()> {
        let table = self.table_at(role.path.split_last()?.1)?;
        if is_set != (table.get(flag).and_then(Item::as_bool) == Some(true)) {
            let _ = if is_set { table.insert(flag, true.into()) } else { table.remove(flag) };
        }
        Some(())
    }

    /// Removes the tables on the way to a role that have no role left.
    pub(crate) fn prune(&mut self, role: &[String]) {
        for length in (1..role.len()).rev() {
            let is_idle = |table: &mut dyn TableLike| {
                table.iter().all(|(key, _)| length == 2 && RULES.contains(&key))
            };
            if self.table_at(&role[..length]).is_some_and(is_idle) {
                self.remove(&role[..length]);
            }
        }
    }

    fn remove(&mut self, path: &[String]) -> Option<()> {
        let (key, tables) = path.split_last()?;
        self.table_at(tables)?.remove(key).map(drop)
    }

    /// Returns the names of the tables in `section`, each with its flags that are set.
    pub(crate) fn tables(&self, section: &str) -> BTreeMap<&str, Vec<&str>> {
        let tables = self.document.get(section).and_then(Item::as_table_like);
        let flags = |table: &Item| {
            let is_set = |flag: &&str| table.get(flag).and_then(Item::as_bool) == Some(true);
            RULES.into_iter().filter(is_set).collect()
        };
        tables.iter().flat_map(|it| it.iter()).map(|(name, table)| (name, flags(table))).collect()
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

    pub(crate) fn add(&mut self, path: &[impl AsRef<str>], selector: Value) -> Option<()> {
        let (key, tables) = path.split_last()?;
        let table = self.table_at(tables)?;
        let Some(item) = table.get_mut(key.as_ref()) else {
            table.insert(key.as_ref(), selector.into());
            return Some(());
        };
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
