//! Rows of numbers, as spreadsheets and scripts write them.

use super::numbers::words;
use super::{Numbers, Text, starts_with_number};
use crate::format::Error;
use crate::format::message::{counted, quoted};

/// A number, and the bytes of its line that it spans.
type Cell = (f64, [usize; 2]);

#[derive(Default)]
pub(in crate::format) struct Table {
    reader: Numbers,
    row: Vec<Cell>,
}

impl Table {
    /// Skips a header in silence, and a title above it with a warning.
    pub(in crate::format) fn skip_header(
        &mut self,
        text: &mut Text,
        expected: &str,
    ) -> Result<(), Error> {
        // A row with a damaged first cell is still a row.
        let is_row = |line: &str| {
            2 * words(line).filter(|word| starts_with_number(word)).count() > words(line).count()
        };
        text.skip_title(expected, |line| {
            !line.starts_with('#') && (is_row(line) || line.contains("vertex:"))
        })?;
        if text.warnings.last().and_then(|title| title.place()).is_some_and(|title| {
            title.line() + 1 == text.line_number() || title.excerpt().starts_with('#')
        }) {
            text.warnings.pop();
        }
        Ok(())
    }

    /// As [`Self::skip_header`]. The header that pandas writes by default cannot be told from a row.
    pub(in crate::format) fn skip_query_header(
        &mut self,
        text: &mut Text,
        expected: &str,
    ) -> Result<(), Error> {
        self.skip_header(text, expected)?;
        if text.line_number() == 1 && ["0,1,2,3", "0,1,2,3,4,5"].contains(&text.line()) {
            text.warn("read this line as a query; if it is a header, remove it");
        }
        Ok(())
    }

    /// The next row, which must have one of these `lengths`, if any are given.
    /// Lines that start with `#` are skipped.
    pub(in crate::format) fn next_row(
        &mut self,
        text: &mut Text,
        lengths: &[usize],
        expected: &str,
    ) -> Result<Option<&[Cell]>, Error> {
        loop {
            if !text.next_filled()? {
                return Ok(None);
            } else if !text.line().trim_start().starts_with('#') {
                break;
            }
        }
        // The count tells `1,2 3,4`, two points, from two numbers with decimal commas.
        let (line, fits) = (text.line(), |length| lengths.is_empty() || lengths.contains(&length));
        let cell = |word: &str| {
            let start = word.as_ptr().addr() - line.as_ptr().addr();
            let number = word.parse::<f64>().ok().filter(|number| number.is_finite())?;
            Some((number, [start, start + word.len()]))
        };
        match words(line).map(cell).collect::<Option<Vec<_>>>() {
            Some(row) if fits(row.len()) => self.row = row,
            _ => self.reader.read(text, &mut self.row)?,
        }
        if !fits(self.row.len()) {
            let found = counted(self.row.len(), "number");
            return Err(text.error(format!("the line has {found}; expected {expected}")));
        }
        Ok(Some(&self.row))
    }
}

impl Text<'_> {
    /// A number of the current row, as an index. NumPy writes even those with an exponent.
    pub(in crate::format) fn index(&self, (number, [start, end]): Cell) -> Result<usize, Error> {
        if number >= 0.0 && number.fract() == 0.0 {
            return Ok(number as usize);
        }
        let word = &self.line()[start..end];
        let message = format!("{} is not an index; expected a whole number from 0", quoted(word));
        Err(Error::at(self.place_of(word), message))
    }
}
