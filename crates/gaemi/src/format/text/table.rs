//! Rows of numbers, as spreadsheets and scripts write them.

use super::numbers::words;
use super::{Numbers, Text};
use crate::format::Error;
use crate::format::error::counted;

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
        text.skip_title(expected, |_| false)?;
        if text.warnings.last().and_then(|title| title.place()).is_some_and(|title| {
            title.line() + 1 == text.line_number() || title.excerpt().starts_with('#')
        }) {
            text.warnings.pop();
        }
        Ok(())
    }

    /// The next row, which must have one of these `lengths`. Lines that start with `#` are skipped.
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
        let line = text.line();
        let cell = |word: &str| {
            let start = word.as_ptr().addr() - line.as_ptr().addr();
            let number = word.parse::<f64>().ok().filter(|number| number.is_finite())?;
            Some((number, [start, start + word.len()]))
        };
        match words(line).map(cell).collect::<Option<Vec<_>>>() {
            Some(row) if lengths.contains(&row.len()) => self.row = row,
            _ => self.reader.read(text, &mut self.row)?,
        }
        if !lengths.contains(&self.row.len()) {
            let found = counted(self.row.len(), "number");
            return Err(text.error(format!("the line has {found}; expected {expected}")));
        }
        Ok(Some(&self.row))
    }
}
