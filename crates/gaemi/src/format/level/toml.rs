//! A legend from a TOML file.

use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Legend;
use crate::format::message::{Message, quoted};
use crate::format::text::{Scanner, Text};
use crate::format::{Error, Place};
use crate::level::{Lock, Tile};

const MAX_BYTES: usize = 1 << 20;
const ROLES: [(&str, Tile); 6] = [
    ("wall", Tile::Wall),
    ("floor", Tile::Floor),
    ("start", Tile::Start),
    ("exit", Tile::Exit),
    ("treasure", Tile::Treasure),
    ("stairs", Tile::Stairs),
];

type Entry<'a> = (Spanned<&'a str>, &'a Spanned<DeValue<'a>>);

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
    ///     exit = "e"
    ///     treasure = "c"
    ///     stairs = "="
    ///     [locks.red]
    ///     key = "r"
    ///     door = "1"
    ///     spent = true
    /// "#.as_bytes())?;
    /// assert!(legend.spent().eq(legend.lock("red")));
    /// # Ok::<(), gaemi::format::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file is not TOML of that form, gives a symbol two roles, or has more than 64 locks.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let (text, mut source): (&mut Text, _) = (&mut Scanner::new(input), String::new());
        while text.next_any()? {
            source.extend([text.line(), "\n"]);
            if source.len() > MAX_BYTES {
                return Err(text.error("the file is too long for a legend; expected at most 1 MiB"));
            }
        }
        let mut reader = Reader { source: &source, legend: Self::empty(), roles: HashMap::new() };
        let table = DeTable::parse(&source).map_err(|error| {
            let cause = error.message().trim().replace('\n', "; ");
            reader.fault(error.span().unwrap_or(0..0), format!("this is not TOML: {cause}"))
        })?;
        for (key, value) in entries(table.get_ref()) {
            match ROLES.iter().find(|(name, _)| name == key.get_ref()) {
                Some(&(name, tile)) => reader.add(value, tile, name)?,
                None if *key.get_ref() == "locks" => {
                    let locks = reader.table(value, "tables such as `[locks.red]`")?;
                    locks.into_iter().try_for_each(|lock| reader.add_lock(lock))?;
                }
                None => {
                    return Err(
                        reader.unknown(&key, "wall, floor, start, exit, treasure, stairs or locks")
                    );
                }
            }
        }
        if reader.roles.is_empty() {
            return Err(Error::new(
                "the legend has no symbol; expected lines such as `wall = \"#\"`",
            ));
        }
        Ok(reader.legend)
    }
}

/// The entries of a table, in the order of the file.
fn entries<'a>(table: &'a DeTable) -> Vec<Entry<'a>> {
    let entry = |(key, value): (&'a Spanned<std::borrow::Cow<str>>, _)| {
        (Spanned::new(key.span(), &**key.get_ref()), value)
    };
    let mut entries: Vec<Entry> = table.iter().map(entry).collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

struct Reader<'a> {
    source: &'a str,
    legend: Legend,
    /// The role of each symbol so far, in words.
    roles: HashMap<char, String>,
}

impl Reader<'_> {
    fn fault(&self, span: Range<usize>, message: impl Into<Message>) -> Error {
        let start =
            self.source.floor_char_boundary(span.start.min(self.source.len().saturating_sub(1)));
        let first = self.source[..start].rfind('\n').map_or(0, |end| end + 1);
        let line = self.source[first..].lines().next().unwrap_or_default();
        let span = start - first..line.floor_char_boundary(span.end.max(start) - first);
        Error::at(Place::new(self.source[..first].lines().count() as u64 + 1, line, span), message)
    }

    fn unknown(&self, key: &Spanned<&str>, expected: &str) -> Error {
        self.fault(
            key.span(),
            format!("{} means nothing here; expected {expected}", quoted(key.get_ref())),
        )
    }

    fn table<'a>(
        &self,
        value: &'a Spanned<DeValue>,
        expected: &str,
    ) -> Result<Vec<Entry<'a>>, Error> {
        let fault =
            || self.fault(value.span(), format!("this is not a table; expected {expected}"));
        value.get_ref().as_table().map(entries).ok_or_else(fault)
    }

    fn add(&mut self, value: &Spanned<DeValue>, tile: Tile, role: &str) -> Result<(), Error> {
        let Some(symbols) = value.get_ref().as_str() else {
            return Err(self.fault(
                value.span(),
                "this is not a string; expected symbols in quotes, as in \"#*\"",
            ));
        };
        for symbol in symbols.chars() {
            match self.roles.insert(symbol, role.into()) {
                None => self.legend.add(symbol, tile),
                Some(other) if other == role => {}
                Some(other) => {
                    let symbol = quoted(symbol.encode_utf8(&mut [0; 4]));
                    let message = format!(
                        "{symbol} is both {other} and {role}; expected one role for a symbol"
                    );
                    return Err(self.fault(value.span(), message));
                }
            }
        }
        Ok(())
    }

    fn add_lock(&mut self, (name, value): Entry) -> Result<(), Error> {
        const FIELDS: &str = "key, door or spent";
        let Some(lock) = Lock::new(self.legend.locks.len()) else {
            return Err(self.fault(name.span(), "this is the 65th lock; expected at most 64"));
        };
        if name.get_ref().contains(',') {
            return Err(
                self.fault(name.span(), "a comma would split this name in a list; expected none")
            );
        }
        let (shown, mut is_spent) = (quoted(name.get_ref()), false);
        for (key, value) in self.table(value, &format!("one with {FIELDS}"))? {
            match *key.get_ref() {
                "key" => self.add(value, Tile::Key(lock), &format!("the key of {shown}"))?,
                "door" => self.add(value, Tile::Door(lock), &format!("the door of {shown}"))?,
                "spent" => {
                    let fault = || {
                        self.fault(value.span(), "this is not a boolean; expected true or false")
                    };
                    is_spent = value.get_ref().as_bool().ok_or_else(fault)?;
                }
                _ => return Err(self.unknown(&key, FIELDS)),
            }
        }
        self.legend.locks.push((name.into_inner().into(), is_spent));
        Ok(())
    }
}
