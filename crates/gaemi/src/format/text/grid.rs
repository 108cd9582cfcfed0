//! Rows of cells that the vector kernels declined: spaced out, indented, or wrong.

use super::{Text, starts_with_number};
use crate::format::error::{counted, quoted};
use crate::format::{Error, Place};

/// The symbols of a format's cells.
#[derive(Clone, Copy)]
pub(in crate::format) struct Alphabet {
    pub(in crate::format) contains: fn(u8) -> bool,
    /// The symbols, for a message.
    pub(in crate::format) names: &'static str,
}

impl Alphabet {
    /// Whether `line` reads as a row of cells rather than as words.
    pub(in crate::format) fn is_row(self, line: &str) -> bool {
        let symbols = || cells(line).map(|(_, symbol)| symbol);
        let mut words = line.split_ascii_whitespace();
        (words.clone().count() == 1 || words.all(|word| word.len() == 1))
            && symbols().all(self.contains)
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
    pub(in crate::format) alphabet: Alphabet,
    pub(in crate::format) rows: usize,
    pub(in crate::format) width: usize,
    pub(in crate::format) header: Place,
}

impl Grid {
    /// Moves to the next line that is not blank and checks it as a row, when `done` rows have been
    /// read. Returns each cell's byte on the line and its symbol.
    pub(in crate::format) fn next_row<'t>(
        &self,
        text: &'t mut Text,
        done: usize,
    ) -> Result<impl Iterator<Item = (usize, u8)> + use<'t>, Error> {
        let progress = || format!("after {done} of the {}", counted(self.rows, "row"));
        let header_line = self.header.line();
        if !text.next_filled_of(self.width)? {
            let message = format!(
                "the file ends {} announced here; expected a row of {}",
                progress(),
                counted(self.width, "cell")
            );
            return Err(Error::at(self.header.clone(), message));
        }
        let line = text.line();
        let mut count = 0;
        for (at, symbol) in cells(line) {
            if !(self.alphabet.contains)(symbol) {
                let is_header = starts_with_number(line) && !line.contains(['.', '#', '*']);
                let cell = &line[at..line.ceil_char_boundary(at + 1)];
                return Err(if is_header {
                    text.error(format!(
                        "the rows stop {} that line {header_line} announces; expected a row of {}",
                        progress(),
                        counted(self.width, "cell")
                    ))
                } else {
                    let message =
                        format!("{} is not a cell; expected {}", quoted(cell), self.alphabet.names);
                    Error::at(text.place_of(cell), message)
                });
            }
            count += 1;
        }
        if count != self.width {
            let (found, width) = (counted(count, "cell"), self.width);
            return Err(text.error(format!(
                "the row has {found}; expected {width}, as line {header_line} announces"
            )));
        }
        Ok(cells(text.line()))
    }
}
