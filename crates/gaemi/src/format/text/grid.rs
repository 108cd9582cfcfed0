//! Rows of cells that the vector kernels declined: spaced out, indented, or wrong.

use std::borrow::Cow;

use super::{Text, starts_with_number};
use crate::format::message::{counted, quoted};
use crate::format::{Error, Place};

/// The symbols of a format's cells.
pub(in crate::format) struct Alphabet {
    members: [bool; 256],
    /// The symbols, for a message.
    names: &'static str,
}

impl Alphabet {
    pub(in crate::format) const fn new(mut symbols: &[u8], names: &'static str) -> Self {
        let mut members = [false; 256];
        while let [symbol, rest @ ..] = symbols {
            members[*symbol as usize] = true;
            symbols = rest;
        }
        Self { members, names }
    }

    fn contains(&self, symbol: u8) -> bool {
        self.members[usize::from(symbol)]
    }

    /// Whether `line` reads as a row of cells rather than as words.
    pub(in crate::format) fn is_row(&self, line: &str) -> bool {
        let symbols = || cells(line).map(|(_, symbol)| symbol);
        let mut words = line.split_ascii_whitespace();
        (words.clone().count() == 1 || words.all(|word| word.len() == 1))
            && symbols().all(|symbol| self.contains(symbol))
            && !symbols().all(|symbol| symbol.is_ascii_alphabetic())
    }
}

/// The bytes of a row that stand for cells, with their places. Spaces never do. Nor do a table's
/// separators and quotes, around the row or between all of its cells; anywhere else, a comma is
/// more likely a mistyped dot.
fn cells(line: &str) -> impl Iterator<Item = (usize, u8)> {
    let is_table_mark = |c: char| matches!(c, ' ' | ',' | ';' | '"');
    let start = line.len() - line.trim_start_matches(is_table_mark).len();
    let row = line.trim_matches(is_table_mark);
    let is_table = row.split(is_table_mark).all(|cell| cell.len() <= 1);
    let is_cell =
        move |&(_, byte): &(usize, u8)| byte != b' ' && !(is_table && is_table_mark(byte.into()));
    (start..).zip(row.bytes()).filter(is_cell)
}

/// A grid that a header has announced.
pub(in crate::format) struct Grid {
    alphabet: &'static Alphabet,
    pub(in crate::format) rows: usize,
    width: usize,
    pub(in crate::format) header: Place,
}

impl Grid {
    /// The header is the current line.
    pub(in crate::format) fn new(
        text: &Text,
        alphabet: &'static Alphabet,
        rows: usize,
        width: usize,
    ) -> Self {
        Self { alphabet, rows, width, header: text.place() }
    }

    /// Moves to the next line that is not blank and returns its cells, when `done` rows have been
    /// read.
    pub(in crate::format) fn next_row<'t>(
        &self,
        text: &'t mut Text,
        done: usize,
    ) -> Result<Cow<'t, [u8]>, Error> {
        if !text.next_filled_of(self.width)? {
            let message = self.too_few("the file ends", done, "announced here");
            return Err(Error::at(self.header.clone(), message));
        }
        let is_valid = |row: &[u8]| {
            row.len() == self.width && row.iter().all(|&cell| self.alphabet.contains(cell))
        };
        let trimmed = text.line().trim_ascii().as_bytes();
        if is_valid(trimmed) {
            return Ok(trimmed.into());
        }
        let row: Vec<_> = cells(text.line()).map(|(_, symbol)| symbol).collect();
        if is_valid(&row) { Ok(row.into()) } else { Err(self.fault(text, &row, done)) }
    }

    /// The place of a cell of the current row.
    pub(in crate::format) fn place_of(text: &Text, column: usize) -> Place {
        text.place_of(Self::symbol(text.line(), column))
    }

    fn symbol(line: &str, column: usize) -> &str {
        cells(line).nth(column).map_or(line, |(at, _)| &line[at..line.ceil_char_boundary(at + 1)])
    }

    /// What is wrong with the current line, whose cells are `row`.
    fn fault(&self, text: &Text, row: &[u8], done: usize) -> Error {
        let announces = format!("line {} announces", self.header.line());
        match row.iter().position(|&cell| !self.alphabet.contains(cell)) {
            Some(_)
                if starts_with_number(text.line()) && !text.line().contains(['.', '#', '*']) =>
            {
                text.error(self.too_few("the rows stop", done, &format!("that {announces}")))
            }
            Some(column) => {
                let (symbol, names) =
                    (quoted(Self::symbol(text.line(), column)), self.alphabet.names);
                Error::at(
                    Self::place_of(text, column),
                    format!("{symbol} is not a cell; expected {names}"),
                )
            }
            None => {
                let (found, width) = (counted(row.len(), "cell"), self.width);
                text.error(format!("the row has {found}; expected {width}, as {announces}"))
            }
        }
    }

    fn too_few(&self, event: &str, done: usize, source: &str) -> String {
        let (rows, cells) = (counted(self.rows, "row"), counted(self.width, "cell"));
        format!("{event} after {done} of the {rows} {source}; expected a row of {cells}")
    }
}
