//! One line of a table, split into cells by the `csv` parser. Unlike a word, a cell may be empty.

use std::mem;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::text::Text;
use crate::{Error, Place};
use gaemi_core::memory;
use gaemi_core::volume::World;

/// What each row of a table holds. `ends` is 2 for a start and a goal, and else 1.
#[derive(Clone, Copy, Default)]
pub(crate) enum Layout {
    /// Cells of a volume. `letters` are the names of its axes in index order, if they are known.
    Cells { ends: usize, axes: usize, letters: &'static [&'static str] },
    /// Points in the world of a scan or a map, whose coordinates have this `unit`.
    Points { ends: usize, axes: usize, world: World, unit: Option<&'static str> },
    /// Points or vertices of a mesh. A lone vertex needs a header that says so.
    Locations { ends: usize },
    /// Any number of vertices.
    #[default]
    Vertices,
    /// Any number of faces.
    Faces,
}

impl Layout {
    /// Whether a row may have `count` numbers.
    pub(super) fn allows(self, count: usize) -> bool {
        match self {
            Self::Cells { ends, axes, .. } | Self::Points { ends, axes, .. } => {
                count == ends * axes
            }
            Self::Locations { ends } => count == 3 * ends || (ends == 2 && count == 2),
            Self::Vertices | Self::Faces => true,
        }
    }

    pub(super) fn is_list(self) -> bool {
        matches!(self, Self::Vertices | Self::Faces)
    }
}

/// A line and its cells.
#[derive(Default)]
pub(super) struct Row {
    pub(super) line: String,
    pub(super) line_number: u64,
    /// A space stands for any run of spaces.
    pub(super) separator: u8,
    /// The bytes of each cell, with its quotes.
    pub(super) spans: Vec<Range<usize>>,
}

impl Row {
    pub(super) fn width(&self) -> usize {
        self.spans.len()
    }

    /// The width without the empty cells at the end.
    pub(super) fn filled_width(&self) -> usize {
        (0..self.width()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// The bytes of the cell in `column`, or the end of the line if there is none.
    pub(super) fn span(&self, column: usize) -> Range<usize> {
        self.spans.get(column).cloned().unwrap_or(self.line.len()..self.line.len())
    }

    /// The cell in `column` without its quotes. It is empty past the last cell.
    #[inline]
    pub(super) fn cell(&self, column: usize) -> &str {
        let cell = &self.line[self.span(column)];
        // Most cells are bare, and trimming is slow beside this test.
        match cell.as_bytes() {
            [b' ' | b'"', ..] | [.., b' ' | b'"'] => cell.trim_matches([' ', '"']),
            _ => cell,
        }
    }

    /// The cells from column `first` on that are not empty.
    pub(super) fn filled(&self, first: usize) -> impl Iterator<Item = &str> + Clone {
        (first..self.width()).map(|column| self.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// Whether it has several cells, with more than spaces between them.
    pub(super) fn is_delimited(&self) -> bool {
        self.separator != b' ' && self.width() > 1
    }

    pub(super) fn place(&self) -> Place {
        let end = self.line.trim_ascii_end().len();
        Place::new(self.line_number, &self.line, end - self.line.trim_ascii().len()..end)
    }

    pub(super) fn place_of(&self, column: usize) -> Place {
        Place::new(self.line_number, &self.line, self.span(column))
    }
}

/// Splits lines into cells.
#[derive(Default)]
pub(super) struct Splitter {
    parser: Reader,
    /// The separator that `parser` was built for.
    separator: u8,
    /// A row that is no longer needed, whose memory the next one takes.
    pub(super) spare: Row,
    /// The parser's input, which is the line with its tabs, and its output.
    input: Vec<u8>,
    unquoted: Vec<u8>,
}

impl Splitter {
    /// Splits the current line at `separator`.
    pub(super) fn split(&mut self, text: &Text, separator: u8) -> Result<Row, Error> {
        if separator != self.separator {
            self.parser = ReaderBuilder::new().delimiter(separator).build();
            self.separator = separator;
        }
        self.parser.reset();
        let mut row =
            Row { line_number: text.line_number(), separator, ..mem::take(&mut self.spare) };
        row.line.clear();
        row.spans.clear();
        memory::push_str(&mut row.line, text.line())?;
        memory::grow(&mut self.input, row.line.len(), 0)?;
        memory::grow(&mut self.unquoted, row.line.len(), 0)?;
        let input = &mut self.input[..row.line.len()];
        input.copy_from_slice(row.line.as_bytes());
        if separator == b'\t' {
            text.tabs().iter().for_each(|&tab| input[tab] = b'\t');
        }

        // Only the bounds of a cell are kept, so that an error can point at it.
        let mut start = 0;
        loop {
            start += input[start..].iter().take_while(|&&byte| byte == b' ').count();
            let (result, length, _) = self.parser.read_field(&input[start..], &mut self.unquoted);
            if result != (ReadFieldResult::Field { record_end: false }) {
                break;
            }
            memory::push(&mut row.spans, start..start + length - 1)?;
            start += length;
        }
        if start < input.len() || separator != b' ' {
            memory::push(&mut row.spans, start..input.len())?;
        }
        Ok(row)
    }
}

/// The separator that the current line shows: a semicolon, or else a tab, a comma or a space.
/// `above` is that of the line above.
pub(super) fn separator_of(text: &Text, above: u8) -> u8 {
    let line = text.line().trim_ascii_end();
    let has_unquoted = |mark: u8| {
        let parts = line.as_bytes().split(|&byte| byte == b'"');
        parts.step_by(2).any(|part| part.contains(&mark))
    };
    // Beside commas, a tab may only indent the line, trail it or follow a comma.
    let follows_cell = |&tab: &usize| {
        tab < line.len() && !matches!(line.as_bytes()[..tab].last(), None | Some(b' ' | b','))
    };
    // As in `0,5 1,5`.
    let has_spaced_decimals = || {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_decimal =
            |(at, _)| line[..at].ends_with(is_digit) && line[at + 1..].starts_with(is_digit);
        line.trim_ascii().contains(' ') && line.match_indices(',').all(is_decimal)
    };
    if has_unquoted(b';') {
        b';'
    } else if text.tabs().iter().any(follows_cell) {
        b'\t'
    } else if has_unquoted(b',') {
        if above != b',' && has_spaced_decimals() { b' ' } else { b',' }
    } else if text.tabs().is_empty() {
        b' '
    } else {
        b'\t'
    }
}
