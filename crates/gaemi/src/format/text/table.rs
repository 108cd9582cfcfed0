//! Rows of numbers, as spreadsheets and scripts write them.

use super::reals::{Real, RealReader};
use super::scanner::Text;
use super::title::skip_title;
use super::words::{starts_with_number, words, wrong_count};
use crate::format::Error;
use crate::format::message::quoted;

/// The headers that pandas writes for unnamed columns, which cannot be told from a query.
const NUMBERED_HEADERS: [&str; 2] = ["0,1,2,3", "0,1,2,3,4,5"];

/// Reads the rows of one table. In each method, `expected` describes a row, for an error.
#[derive(Default)]
pub(crate) struct Table {
    reader: RealReader,
    row: Vec<Real>,
}

impl Table {
    /// Skips a header in silence, and a title above it with a warning.
    pub(crate) fn skip_header(text: &mut Text, expected: &str) -> Result<(), Error> {
        skip_title(text, expected, is_row)?;
        // That took the header, or a comment, for a title too.
        if let Some(title) = text.warnings.last().and_then(|warning| warning.place()) {
            let is_header = title.line() + 1 == text.line_number();
            if is_header || title.excerpt().starts_with('#') {
                text.warnings.pop();
            }
        }
        Ok(())
    }

    /// As [`Self::skip_header`], with a warning if the first query may be a header.
    pub(crate) fn skip_query_header(text: &mut Text, expected: &str) -> Result<(), Error> {
        Self::skip_header(text, expected)?;
        if text.line_number() == 1 && NUMBERED_HEADERS.contains(&text.line()) {
            text.warn("read this line as a query; if it is a header, remove it");
        }
        Ok(())
    }

    /// The next row, which must have one of these `lengths`, if any are given.
    /// Lines that start with `#` are skipped.
    pub(crate) fn next_row(
        &mut self,
        text: &mut Text,
        lengths: &[usize],
        expected: &str,
    ) -> Result<Option<&[Real]>, Error> {
        loop {
            if !text.next_nonblank()? {
                return Ok(None);
            }
            if !text.line().trim_start().starts_with('#') {
                break;
            }
        }
        // The count tells `1,2 3,4`, two points, from two numbers with decimal commas.
        let fits = |row: &[Real]| lengths.is_empty() || lengths.contains(&row.len());
        match split_at_every_comma(text) {
            Some(row) if fits(&row) => self.row = row,
            _ => self.reader.read(text, &mut self.row)?,
        }
        if !fits(&self.row) {
            return Err(text.error(wrong_count(self.row.len(), expected)));
        }
        Ok(Some(&self.row))
    }

    /// A number of the current row, as an index. NumPy writes even those with an exponent.
    pub(crate) fn index(text: &Text, number: &Real) -> Result<usize, Error> {
        if number.value >= 0.0 && number.value.fract() == 0.0 {
            return Ok(number.value as usize);
        }
        let word = &text.line()[number.span.clone()];
        let message = format!("{} is not an index; expected a whole number from 0", quoted(word));
        Err(text.error_in(word, message))
    }
}

/// Whether `line` is meant as a row. One with a damaged first cell still is.
fn is_row(line: &str) -> bool {
    let numbers = words(line).filter(|word| starts_with_number(word)).count();
    let is_mostly_numbers = 2 * numbers > words(line).count();
    !line.starts_with('#') && (is_mostly_numbers || line.contains("vertex:"))
}

/// The numbers of the current line if no comma is decimal, unless a word is then not a number.
fn split_at_every_comma(text: &Text) -> Option<Vec<Real>> {
    let parse = |word: &str| {
        let value = word.parse::<f64>().ok().filter(|value| value.is_finite())?;
        Some(Real { value, span: text.span_of(word) })
    };
    words(text.line()).map(parse).collect()
}
