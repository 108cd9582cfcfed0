//! A legend from a TOML file.
//!
//! The file is parsed to a tree that keeps each item's place, and walked by hand. That way every
//! error points at its line, and locks are numbered in the order of the file.

use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::legend::{Legend, NamedLock};
use crate::format::message::{Message, quoted};
use crate::format::text::{Scanner, Text};
use crate::format::{Error, Place};
use crate::level::{Lock, Tile};

/// A real legend takes a few hundred bytes.
const MAX_BYTES: usize = 1 << 20;

const ROLES: [(&str, Tile); 6] = [
    ("wall", Tile::Wall),
    ("floor", Tile::Floor),
    ("start", Tile::Start),
    ("exit", Tile::Exit),
    ("treasure", Tile::Treasure),
    ("stairs", Tile::Stairs),
];

// What each table may hold, for messages.
const LEGEND_FIELDS: &str = "wall, floor, start, exit, treasure, stairs or locks";
const LOCK_FIELDS: &str = "key, door or spent";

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
        let source = read_source(&mut Scanner::new(input))?;
        let mut parser = Parser { source: &source, legend: Self::empty(), roles: HashMap::new() };
        let table = DeTable::parse(&source).map_err(|error| parser.not_toml(error))?;
        for field in fields(table.get_ref()) {
            parser.add_field(&field)?;
        }
        if parser.roles.is_empty() {
            let message = "the legend has no symbol; expected lines such as `wall = \"#\"`";
            return Err(Error::new(message));
        }
        Ok(parser.legend)
    }
}

/// The whole file, tidied as a level is, so that a symbol reads the same in both.
fn read_source(text: &mut Text) -> Result<String, Error> {
    let mut source = String::new();
    while text.next_line()? {
        source.push_str(text.line());
        source.push('\n');
        if source.len() > MAX_BYTES {
            return Err(text.error("the file is too long for a legend; expected at most 1 MiB"));
        }
    }
    Ok(source)
}

/// One `name = value` of a table.
struct Field<'a> {
    name: &'a str,
    name_span: Range<usize>,
    value: &'a Spanned<DeValue<'a>>,
}

/// The fields of a table, in the order of the file.
fn fields<'a>(table: &'a DeTable) -> Vec<Field<'a>> {
    let mut fields = Vec::new();
    for (name, value) in table {
        fields.push(Field { name: name.get_ref(), name_span: name.span(), value });
    }
    fields.sort_by_key(|field| field.name_span.start);
    fields
}

struct Parser<'a> {
    source: &'a str,
    legend: Legend,
    /// The role of each symbol so far, in words.
    roles: HashMap<char, String>,
}

impl Parser<'_> {
    /// Adds a field from the top of the file.
    fn add_field(&mut self, field: &Field) -> Result<(), Error> {
        if field.name == "locks" {
            for lock in self.fields_of(field, "tables such as `[locks.red]`")? {
                self.add_lock(&lock)?;
            }
            return Ok(());
        }
        match ROLES.iter().find(|(role, _)| *role == field.name) {
            Some(&(role, tile)) => self.add_symbols(field, tile, role),
            None => Err(self.unknown_field(field, LEGEND_FIELDS)),
        }
    }

    fn add_lock(&mut self, table: &Field) -> Result<(), Error> {
        let Some(lock) = Lock::new(self.legend.locks.len()) else {
            let message = "this is the 65th lock; expected at most 64";
            return Err(self.error(table.name_span.clone(), message));
        };
        if table.name.contains(',') {
            let message = "a comma would split this name in a list; expected none";
            return Err(self.error(table.name_span.clone(), message));
        }
        let name = quoted(table.name);
        let mut is_single_use = false;
        for field in self.fields_of(table, &format!("one with {LOCK_FIELDS}"))? {
            match field.name {
                "key" => {
                    self.add_symbols(&field, Tile::Key(lock), &format!("the key of {name}"))?
                }
                "door" => {
                    self.add_symbols(&field, Tile::Door(lock), &format!("the door of {name}"))?;
                }
                "spent" => is_single_use = self.boolean_of(&field)?,
                _ => return Err(self.unknown_field(&field, LOCK_FIELDS)),
            }
        }
        self.legend.locks.push(NamedLock { name: table.name.into(), is_single_use });
        Ok(())
    }

    /// Makes each symbol of the field's string stand for `tile`, which messages call `role`.
    fn add_symbols(&mut self, field: &Field, tile: Tile, role: &str) -> Result<(), Error> {
        let Some(symbols) = field.value.get_ref().as_str() else {
            let message = "this is not a string; expected symbols in quotes, as in \"#*\"";
            return Err(self.error(field.value.span(), message));
        };
        for symbol in symbols.chars() {
            match self.roles.insert(symbol, role.into()) {
                None => self.legend.add(symbol, tile),
                // A symbol may be listed twice for one role.
                Some(earlier) if earlier == role => {}
                Some(earlier) => {
                    let symbol = quoted(&symbol.to_string());
                    let message = format!(
                        "{symbol} is both {earlier} and {role}; expected one role for a symbol"
                    );
                    return Err(self.error(field.value.span(), message));
                }
            }
        }
        Ok(())
    }

    fn fields_of<'a>(&self, field: &Field<'a>, expected: &str) -> Result<Vec<Field<'a>>, Error> {
        let Some(table) = field.value.get_ref().as_table() else {
            let message = format!("this is not a table; expected {expected}");
            return Err(self.error(field.value.span(), message));
        };
        Ok(fields(table))
    }

    fn boolean_of(&self, field: &Field) -> Result<bool, Error> {
        let message = "this is not a boolean; expected true or false";
        field.value.get_ref().as_bool().ok_or_else(|| self.error(field.value.span(), message))
    }

    fn unknown_field(&self, field: &Field, expected: &str) -> Error {
        let message = format!("{} means nothing here; expected {expected}", quoted(field.name));
        self.error(field.name_span.clone(), message)
    }

    fn not_toml(&self, cause: toml::de::Error) -> Error {
        let fault = cause.message().trim().replace('\n', "; ");
        let span = cause.span().unwrap_or(0..0);
        self.error(span, format!("this is not TOML: {fault}")).with_cause(cause)
    }

    /// An error about the bytes `span` of the file, or as many of them as are on one line.
    fn error(&self, span: Range<usize>, message: impl Into<Message>) -> Error {
        // An unexpected end is reported just past the file. It belongs to the last line.
        let last_byte = self.source.len().saturating_sub(1);
        let start = self.source.floor_char_boundary(span.start.min(last_byte));
        let end = span.end.max(start);

        let line_start = self.source[..start].rfind('\n').map_or(0, |line_end| line_end + 1);
        let line_number = self.source[..line_start].lines().count() as u64 + 1;
        let line = self.source[line_start..].lines().next().unwrap_or_default();
        let span_in_line = start - line_start..line.floor_char_boundary(end - line_start);
        Error::at(Place::new(line_number, line, span_in_line), message)
    }
}
