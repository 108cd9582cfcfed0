//! The tables of a legend: roles, locks, one-way cells and links.

use std::collections::HashMap;
use std::io::Read;

use toml::de::DeValue;

use super::selector::read_selector;
use super::source::{Field, Source, Value, fields, integer, items};
use crate::Error;
use crate::level::legend::Legend;
use crate::level::role::{End, NamedLink, NamedLock, Role};
use crate::level::selector::Grouping;
use crate::message::quoted;
use crate::text::Scanner;
use gaemi_core::level::{Direction, Lock, Tile};

const TILES: [(&str, Tile); 6] = [
    ("wall", Tile::Wall),
    ("floor", Tile::Floor),
    ("start", Tile::Start),
    ("exit", Tile::Exit),
    ("treasure", Tile::Treasure),
    ("stairs", Tile::Stairs),
];

// What each table may hold, for messages.
const LEGEND_FIELDS: &str =
    "wall, floor, bridge, start, exit, treasure, stairs, locks, one-way or links";
const LOCK_FIELDS: &str = "key, door, spent, need, wide or beside";
const ONE_WAY_FIELDS: &str = "left, right, up or down";
const LINK_FIELDS: &str = "ends, from, to or forced";

/// Each selector is tried on every object of a map. A real legend has a dozen.
const MAX_SELECTORS: usize = 1000;
/// Each new role of a symbol is compared with its others. A real symbol has one or two.
const MAX_ROLES: usize = 16;
/// The most that [`Builder::need`](gaemi_core::level::Builder::need) takes.
const MAX_NEED: i64 = 1 << 30;

impl Legend {
    /// Reads a legend that replaces the default. Each string lists the symbols of one role, and roles
    /// may be left out. Locks are numbered in the order of the file.
    ///
    /// ```
    /// # use gaemi::format::level::Legend;
    /// let legend = Legend::read(r#"
    ///     wall = "w"
    ///     floor = ".-"
    ///     start = "A"
    ///     exit = "eE"     # E is also a door, so it is a locked exit
    ///     treasure = "c"
    ///     stairs = "="
    ///
    ///     [locks.red]
    ///     key = "r"
    ///     door = "1E"
    ///     spent = true    # a door uses up its keys
    ///     need = 3        # it needs so many in hand
    ///     wide = true     # door cells that share a side are one door
    ///     beside = true   # a key is also taken from the next cell, so it may be a wall too
    ///
    ///     [one-way]       # entered from any side, and left only this way
    ///     left = "<"      # also right, up and down
    ///
    ///     [links.blue]
    ///     ends = "b"      # two cells, one step from each other
    ///
    ///     [links.pit]
    ///     from = "o"      # any number of cells, each one step from
    ///     to = "x"        # this one
    ///     forced = true   # a player who walks onto it must take the link next
    /// "#.as_bytes())?;
    /// assert!(legend.spent().eq(legend.lock("red")));
    /// # Ok::<(), gaemi::format::Error>(())
    /// ```
    ///
    /// For an editor's file, a role has a selector or a list of them: see the
    /// [module's page](crate::level). A list may also hold symbols, to serve both kinds of
    /// file.
    ///
    /// # Errors
    /// If the file is not TOML of that form, gives a symbol roles that cannot share a cell, or has
    /// more than 64 locks or 1000 selectors.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let source = Source::read(&mut Scanner::new(input))?;
        let table = source.parse()?;
        let mut parser = Parser { source: &source, legend: Self::empty(), roles: HashMap::new() };
        for field in fields(table.get_ref()) {
            parser.add_field(&field)?;
        }
        if parser.roles.is_empty() && parser.legend.selectors.is_empty() {
            let message = "the legend has no symbol; expected lines such as `wall = \"#\"`";
            return Err(Error::new(message));
        }
        Ok(parser.legend)
    }
}

struct Parser<'a> {
    source: &'a Source,
    legend: Legend,
    /// The roles of each symbol so far, each also in words.
    roles: HashMap<char, Vec<(Role, String)>>,
}

impl Parser<'_> {
    /// Adds a field from the top of the file.
    fn add_field(&mut self, field: &Field) -> Result<(), Error> {
        match field.name {
            "locks" => {
                let locks = self.source.fields_of(field, "tables such as `[locks.red]`")?;
                locks.iter().try_for_each(|lock| self.add_lock(lock))
            }
            "links" => {
                let links = self.source.fields_of(field, "tables such as `[links.blue]`")?;
                links.iter().try_for_each(|link| self.add_link(link))
            }
            "bridge" => self.add_role(field, Role::Bridge, "bridge"),
            "one-way" => self.add_one_ways(field),
            _ => match TILES.iter().find(|(name, _)| *name == field.name) {
                Some(&(name, tile)) => self.add_role(field, Role::Tile(tile), name),
                None => Err(self.source.unknown_field(field, LEGEND_FIELDS)),
            },
        }
    }

    fn add_lock(&mut self, table: &Field) -> Result<(), Error> {
        let Some(lock) = Lock::new(self.legend.locks.len()) else {
            let message = "this is the 65th lock; expected at most 64";
            return Err(self.source.error(table.name_span.clone(), message));
        };
        if table.name.contains(',') {
            let message = "a comma would split this name in a list; expected none";
            return Err(self.source.error(table.name_span.clone(), message));
        }

        // The rules come first, because they say whether a key may be a wall.
        let fields = self.source.fields_of(table, &format!("one with {LOCK_FIELDS}"))?;
        let mut rules = NamedLock::plain(table.name.into());
        for field in &fields {
            match field.name {
                "key" | "door" => {}
                "spent" => rules.is_single_use = self.source.boolean_of(field)?,
                "need" => rules.need = self.need_of(field)?,
                "wide" => rules.is_wide = self.source.boolean_of(field)?,
                "beside" => rules.is_taken_from_beside = self.source.boolean_of(field)?,
                _ => return Err(self.source.unknown_field(field, LOCK_FIELDS)),
            }
        }
        self.legend.locks.push(rules);

        for field in &fields {
            let tile = match field.name {
                "key" => Tile::Key(lock),
                "door" => Tile::Door(lock),
                _ => continue,
            };
            let role_name = format!("the {} of {}", field.name, quoted(table.name));
            self.add_role(field, Role::Tile(tile), &role_name)?;
        }
        Ok(())
    }

    fn need_of(&self, field: &Field) -> Result<usize, Error> {
        match integer(field.value) {
            Some(keys @ 1..=MAX_NEED) => Ok(keys as usize),
            _ => {
                let message =
                    "this is not a number of keys; expected a whole number from 1 to 2^30";
                Err(self.source.error(field.value.span(), message))
            }
        }
    }

    fn add_one_ways(&mut self, table: &Field) -> Result<(), Error> {
        for field in self.source.fields_of(table, &format!("one with {ONE_WAY_FIELDS}"))? {
            let direction = match field.name {
                "left" => Direction::Left,
                "right" => Direction::Right,
                "up" => Direction::Up,
                "down" => Direction::Down,
                _ => return Err(self.source.unknown_field(&field, ONE_WAY_FIELDS)),
            };
            self.add_role(&field, Role::OneWay(direction), &format!("one-way {}", field.name))?;
        }
        Ok(())
    }

    fn add_link(&mut self, table: &Field) -> Result<(), Error> {
        let number = self.legend.links.len();
        let name = quoted(table.name);
        let fields = self.source.fields_of(table, &format!("one with {LINK_FIELDS}"))?;
        let mut is_forced = false;
        for field in &fields {
            let end = match field.name {
                "ends" => End::Either,
                "from" => End::From,
                "to" => End::To,
                "forced" => {
                    is_forced = self.source.boolean_of(field)?;
                    continue;
                }
                _ => return Err(self.source.unknown_field(field, LINK_FIELDS)),
            };
            let role_name = format!("the `{}` of the link {name}", field.name);
            self.add_role(field, Role::Link(number, end), &role_name)?;
        }
        self.legend.links.push(NamedLink { name: table.name.into(), is_forced });

        let has = |name| fields.iter().any(|field| field.name == name);
        // The `kind` of a `from` may refer to the object that it leads to.
        let may_name_its_own_to = self.legend.selectors.iter().any(|selector| {
            selector.role == Role::Link(number, End::From)
                && selector.grouping != Grouping::Together
        });
        let fault = match (has("from"), has("to")) {
            (true, false) if !may_name_its_own_to => "has a `from` but no `to`; expected both",
            (false, true) => "has a `to` but no `from`; expected both",
            (false, false) if !has("ends") => "joins nothing; expected `ends`, or `from` and `to`",
            _ => return Ok(()),
        };
        Err(self.source.error(table.name_span.clone(), format!("the link {name} {fault}")))
    }

    /// Gives `role`, which messages call `role_name`, to the field's symbols and selectors.
    fn add_role(&mut self, field: &Field, role: Role, role_name: &str) -> Result<(), Error> {
        let mut has_symbols = false;
        let mut has_selectors = false;
        let mut needs_editor = false;
        for item in items(field.value) {
            match item.get_ref() {
                DeValue::String(symbols) => {
                    has_symbols |= !symbols.is_empty();
                    // A symbol has no wall under it.
                    let role = if role == Role::Bridge { Role::Tile(Tile::Floor) } else { role };
                    for symbol in symbols.chars() {
                        self.add_symbol(symbol, item, role, role_name)?;
                    }
                }
                DeValue::Table(table) => {
                    if self.legend.selectors.len() == MAX_SELECTORS {
                        let message = "there are too many selectors; expected at most 1000";
                        return Err(self.source.error(item.span(), message));
                    }
                    has_selectors = true;
                    let selector =
                        read_selector(self.source, item, &fields(table), role, role_name)?;
                    needs_editor |= !selector.picks_cells();
                    self.legend.selectors.push(selector);
                }
                _ => {
                    let message = "this is not a string or a selector; expected symbols in quotes, \
                                   as in \"#*\", or a table, as in { layer = \"walls\" }";
                    return Err(self.source.error(item.span(), message));
                }
            }
        }

        // An editor's file needs no selector for floor.
        if has_symbols && !has_selectors && role != Role::Tile(Tile::Floor) {
            self.legend.role_without_selectors.get_or_insert_with(|| role_name.into());
        }
        if needs_editor && !has_symbols {
            self.legend.role_without_symbols.get_or_insert_with(|| role_name.into());
        }
        Ok(())
    }

    fn add_symbol(
        &mut self,
        symbol: char,
        written_in: &Value,
        role: Role,
        role_name: &str,
    ) -> Result<(), Error> {
        let roles = self.roles.entry(symbol).or_default();
        // A symbol may be listed twice for one role.
        if roles.iter().any(|&(earlier, _)| earlier == role) {
            return Ok(());
        }
        let refuse = |fault: String| {
            let message = format!("{} {fault}", quoted(&symbol.to_string()));
            Err(self.source.error(written_in.span(), message))
        };
        for (earlier, earlier_name) in roles.iter() {
            if let Some(expected) = conflict(*earlier, role, &self.legend.locks) {
                return refuse(format!(
                    "is both {earlier_name} and {role_name}; expected {expected}"
                ));
            }
        }
        if roles.len() == MAX_ROLES {
            return refuse(format!("has too many roles; expected at most {MAX_ROLES}"));
        }
        roles.push((role, role_name.into()));
        self.legend.add_role(symbol, role);
        Ok(())
    }
}

/// What is expected instead, if one symbol cannot have both roles.
fn conflict(one: Role, other: Role, locks: &[NamedLock]) -> Option<&'static str> {
    const ONE_ROLE: &str = "one role for a symbol";
    match (one, other) {
        (Role::Tile(one), Role::Tile(other)) => match (one, other) {
            (Tile::Exit, Tile::Door(_)) | (Tile::Door(_), Tile::Exit) => None,
            (Tile::Wall, Tile::Key(lock)) | (Tile::Key(lock), Tile::Wall) => {
                let is_button = locks[lock.index()].is_taken_from_beside;
                (!is_button).then_some("one role for a symbol, or `beside = true` for a button")
            }
            _ => Some(ONE_ROLE),
        },
        (Role::Tile(Tile::Wall), _) | (_, Role::Tile(Tile::Wall)) => Some(ONE_ROLE),
        (Role::OneWay(_), Role::OneWay(_)) => Some("one direction for a symbol"),
        (Role::Link(link, _), Role::Link(other_link, _)) => {
            let both_depart = one.is_departure() && other.is_departure();
            (link == other_link || both_depart).then_some(ONE_ROLE)
        }
        _ => None,
    }
}
