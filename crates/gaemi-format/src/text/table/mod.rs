//! Rows of numbers, as spreadsheets, data frames and scripts write them.
//!
//! ```text
//! Pairs to try          a title
//! # from the notebook   a comment
//! ,x0,y0,x1,y1          the header; its first name is blank, so that column is an index
//! 0,4,4,9,2             a row of five cells, of which four are data
//! ```
//!
//! Answers are matched to rows by their order, and numbers to coordinates by the header's names or
//! else by their position. So whatever could skip or shift a row or a cell is an error.
//!
//! | File | Job |
//! |---|---|
//! | `row.rs` | splits a line into cells |
//! | `header.rs` | finds the header, the first row and the index |
//! | `names.rs` | takes one name apart |
//! | `columns.rs` | maps the names to the columns that are read |
//! | `world.rs` | does the same for points in the world |
//! | `missing.rs` | recognises the marks for a missing value |

mod columns;
mod header;
mod missing;
mod names;
mod row;
mod world;

use std::mem;

use super::reals::{Real, RealReader};
use super::scanner::{Text, is_blank};
use super::words::{words, wrong_count};
use crate::message::{counted, quoted};
use crate::{Error, Place};
pub(crate) use columns::unknown_axes;
use columns::{Columns, has_names};
use gaemi_core::memory;
use gaemi_core::volume::World;
use missing::{is_comment, is_missing};
pub(crate) use row::Layout;
use row::{Row, Splitter, separator_of};

const EMPTY_CELL: &str = "the cell is empty; expected a number";

/// Reads the rows of one table.
#[derive(Default)]
pub(crate) struct Table {
    layout: Layout,
    /// A row in words, for messages.
    expected: String,
    splitter: Splitter,
    /// The separator of the last line that was not a comment.
    separator: u8,
    is_separator_settled: bool,
    has_read_header: bool,
    /// The names of the columns of data. It has no cells if the table has no header.
    header: Row,
    /// The columns that the header names. Without them, columns count by position.
    columns: Option<Columns>,
    /// The width of a header with names and with more than spaces between them.
    named_width: Option<usize>,
    /// Whether that header's first column is one that is passed over.
    has_label_first: bool,
    has_coordinates: bool,
    /// Whether the points are in LPS, as 3D Slicer saves them. RAS has x and y negated.
    is_lps: bool,
    /// The number of cells at the start of each row that are an index.
    index_width: usize,
    has_one_column: bool,
    /// The widest row so far and the last of the others, which show the columns that are in use.
    widest: Row,
    previous: Row,
    /// The rows that were read to find the header, the last first.
    rows_ahead: Vec<Row>,
    /// The last comment or earlier title line that has names, such as `numpy.savetxt`'s header.
    remark: Option<Row>,
    /// A line of only `""`: pandas' empty cell in a list of one column, and else an empty row.
    lone_empty_cell: Option<Place>,
    /// The number of rows so far that are like `3,0`.
    rows_ending_in_zero: usize,
    reals: RealReader,
    numbers: Vec<Real>,
}

impl Table {
    /// `expected` describes a row, for errors.
    pub(crate) fn new(layout: Layout, expected: &str) -> Self {
        Self { layout, expected: expected.into(), ..Self::default() }
    }

    /// Whether the header that has been read names the coordinates of a point, rightly or not.
    pub(crate) fn has_coordinates(&self) -> bool {
        self.has_coordinates
    }

    /// Whether the header that has been read is that of Fiji's results, which are in the image's unit.
    /// Their first name is a space if the rows are numbered.
    pub(crate) fn is_from_fiji(&self) -> bool {
        let has = |names: &[&str]| self.header.filled(0).any(|name| names.contains(&name));
        let is_numbered = ["  ", " ,"].iter().any(|start| self.header.line.starts_with(start));
        has(&["XM", "BX", "POSITION_X"])
            || (has(&["X"]) && (is_numbered || has(&["Area", "Mean", "Slice"])))
    }

    /// Moves `text` to the next row, and returns its numbers: a start before a goal, each in index
    /// order.
    pub(crate) fn next_row(&mut self, text: &mut Text) -> Result<Option<&[Real]>, Error> {
        if !self.has_read_header {
            self.read_header(text)?;
            self.has_read_header = true;
        }
        let row = if let Some(row) = self.rows_ahead.pop() {
            text.return_to(row.line_number, &row.line)?;
            Some(row)
        } else {
            self.next_line(text)?
        };
        if let Some(place) = self.lone_empty_cell.take()
            && self.has_one_column
            && self.layout.is_list()
        {
            return Err(Error::at(place, EMPTY_CELL));
        }
        let Some(mut row) = row else { return self.reals.check_commas().map(|()| None) };

        self.settle_separator(&row);
        row.spans.drain(..self.index_width.min(row.width()));
        self.numbers.clear();
        if self.columns.as_ref().is_some_and(|columns| columns.width.is_some()) {
            self.read_named_cells(text, &row)?;
        } else {
            self.read_whole_row(text, &row)?;
        }
        for &position in self.columns.iter().flat_map(|columns| &columns.from_one) {
            let slice = &mut self.numbers[position];
            if slice.value < 1.0 {
                let message =
                    "Fiji's `Slice` counts from 1; if this column counts from 0, name it `z`";
                return Err(text.error_in(&text.line()[slice.span.clone()], message));
            }
            slice.value -= 1.0;
        }
        if let (Layout::Points { axes, world: World::Scanner, .. }, true) =
            (self.layout, self.is_lps)
        {
            for point in self.numbers.chunks_mut(axes) {
                point[..2].iter_mut().for_each(|number| number.value = -number.value);
            }
        }
        let kept =
            if row.width() > self.widest.width() { &mut self.widest } else { &mut self.previous };
        self.splitter.spare = mem::replace(kept, row);
        Ok(Some(&self.numbers))
    }

    /// Reads the named columns of a row that has others too.
    fn read_named_cells(&mut self, text: &Text, row: &Row) -> Result<(), Error> {
        let Some(Columns { picks, width: Some(width), may_hold_points, .. }) = &self.columns else {
            return Ok(());
        };
        let last_cell = &row.line[row.span(row.width().saturating_sub(1))];
        if last_cell.starts_with('"') && last_cell.matches('"').count() % 2 == 1 {
            return Err(text
                .error("a cell in quotes runs past the line's end; expected a row on each line"));
        }
        // Where cells are missing, only those at the start are sure to be in their columns.
        let are_first = picks.iter().all(|&column| column < picks.len());
        if row.filled_width() > *width || (row.width() < *width && !are_first) {
            let cells = counted(row.filled_width(), "cell");
            let columns = counted(*width, "column");
            return Err(text.error(format!("the row has {cells}; expected the header's {columns}")));
        }
        let has_decimal_commas = !(*may_hold_points && matches!(self.layout, Layout::Cells { .. }));
        let mut cell_size = (!may_hold_points).then_some(1);
        for &column in picks {
            if row.cell(column).is_empty() {
                return Err(Error::at(row.place_of(column), EMPTY_CELL));
            }
            check_present(text, &text.line()[row.span(column)])?;
            let count_before = self.numbers.len();
            self.reals.read(text, row.span(column), has_decimal_commas, &mut self.numbers)?;
            let count = self.numbers.len() - count_before;
            let size = *cell_size.get_or_insert(count);
            if count != size {
                let message = format!("the cell has {}; expected {size}", counted(count, "number"));
                return Err(Error::at(row.place_of(column), message));
            }
        }
        if *may_hold_points && !self.layout.allows(self.numbers.len()) {
            return Err(text.error(wrong_count(self.numbers.len(), &self.expected)));
        }
        Ok(())
    }

    /// Reads all numbers of a row, and puts them in the order that the header gives.
    fn read_whole_row(&mut self, text: &Text, row: &Row) -> Result<(), Error> {
        check_filled(row, &self.header)?;
        for other in [&self.widest, &self.previous] {
            check_filled(row, other)?;
            check_filled(other, row)?;
        }
        self.read_numbers(text, row)?;
        self.check_count(text, row)?;

        let Some(Columns { picks, may_hold_points, .. }) = &self.columns else { return Ok(()) };
        let count = self.numbers.len();
        let size = if *may_hold_points { count / picks.len() } else { 1 };
        if count != size * picks.len() {
            return Err(text.error(wrong_count(count, &format!("the header's {}", picks.len()))));
        }
        for &pick in picks {
            self.numbers.extend_from_within(pick * size..(pick + 1) * size);
        }
        self.numbers.drain(..count);
        Ok(())
    }

    /// Returns the next line that is neither empty nor a comment.
    fn next_line(&mut self, text: &mut Text) -> Result<Option<Row>, Error> {
        while text.next_line()? {
            if text.line().trim_ascii() == "\"\"" {
                self.lone_empty_cell.get_or_insert_with(|| text.place());
            }
            if is_blank(text.line()) {
                continue;
            }
            let shown = separator_of(text, self.separator);
            if text.line().trim_ascii_start().starts_with('#') && self.skip_comment(text, shown)? {
                continue;
            }
            // The text in a column that is passed over may hold another separator.
            if shown != self.separator && self.named_width.is_some() {
                let row = self.splitter.split(text, self.separator)?;
                // The rows may have names, which the header has no cell for.
                if self.named_width.is_some_and(|width| (width..=width + 1).contains(&row.width()))
                {
                    return Ok(Some(row));
                }
            }
            let separator = if self.is_separator_settled { self.separator } else { shown };
            let row = self.splitter.split(text, separator)?;
            // With another separator, a comma may be decimal or not, and an index has no known end.
            let is_ambiguous = row.line.contains([',', ';'])
                || (self.index_width > 0 && row.width() == 1 && words(&row.line).count() > 1);
            if shown != separator && is_ambiguous {
                let expected = separator.escape_ascii();
                let fault = "the row has another separator than those above";
                return Err(text.error(format!("{fault}; expected `{expected}` between its cells")));
            }
            self.separator = separator;
            return Ok(Some(row));
        }
        Ok(None)
    }

    /// Returns whether the current line, which starts with `#`, is a comment.
    fn skip_comment(&mut self, text: &Text, separator: u8) -> Result<bool, Error> {
        let line = self.splitter.split(text, separator)?;
        if !is_comment(&line, self.layout) {
            return Ok(false);
        }
        // As in 3D Slicer's `.fcsv` files.
        self.is_lps |=
            matches!(line.line.trim().strip_prefix("# CoordinateSystem = "), Some("LPS" | "1"));
        let is_label = self.has_label_first && !line.cell(0).starts_with("# ");
        if is_label && self.named_width == Some(line.width()) {
            let way_out = "put a space after the `#` of a comment, or a row's first cell in quotes";
            return Err(text.error(format!("this line may be a comment or a row; {way_out}")));
        }
        if !self.has_read_header && has_names(&line) {
            self.remark = Some(line);
        }
        Ok(true)
    }

    /// The first row with more than spaces between its cells decides the table's separator.
    fn settle_separator(&mut self, row: &Row) {
        self.is_separator_settled |= row.is_delimited() && row.filled(0).nth(1).is_some();
    }

    fn read_numbers(&mut self, text: &Text, row: &Row) -> Result<(), Error> {
        let start = row.span(0).start;
        let has_decimal_commas = self.has_decimal_commas(row);
        let mut is_all_numbers = true;
        for word in words(&text.line()[start..]) {
            if let Some(value) = word.parse().ok().filter(|value: &f64| value.is_finite()) {
                memory::push(&mut self.numbers, Real { value, span: text.span_of(word) })?;
            } else {
                check_present(text, word)?;
                is_all_numbers = false;
            }
        }
        // The count tells `1,2 3,4`, which is two points, from two numbers with decimal commas.
        if has_decimal_commas || !is_all_numbers || !self.layout.allows(self.numbers.len()) {
            self.numbers.clear();
            return self.reals.read(
                text,
                start..row.line.len(),
                has_decimal_commas,
                &mut self.numbers,
            );
        }
        // In a list of one column, `3,0` may have a decimal comma. A true list has 0 only once.
        if self.layout.is_list() && decimals_of(row.line.trim_ascii()).is_some_and(is_zero) {
            self.rows_ending_in_zero += 1;
            if self.rows_ending_in_zero == 2 {
                let way_out = "if it is, remove the decimals, and if not, put each number in a row";
                return Err(text.error(format!("the comma may be decimal; {way_out}")));
            }
        }
        Ok(())
    }

    /// Whether a cell such as `3,0` is one number, even if the row could have two there.
    fn has_decimal_commas(&self, row: &Row) -> bool {
        let mut decimals = row.filled(0).filter_map(decimals_of).peekable();
        if decimals.peek().is_none() {
            return false;
        }
        match self.layout {
            // With fewer cells, each is a whole point.
            Layout::Cells { ends, .. }
            | Layout::Points { ends, .. }
            | Layout::Locations { ends } => row.is_delimited() && row.filled(0).count() > ends,
            // A data frame writes whole numbers with decimals once their column has had a gap.
            Layout::Vertices | Layout::Faces => {
                self.index_width > 0
                    || self.header.filled(1).next().is_some()
                    || decimals.all(is_zero)
            }
        }
    }

    fn check_count(&self, text: &Text, row: &Row) -> Result<(), Error> {
        let count = self.numbers.len();
        let has_index = self.index_width > 0;
        if !self.layout.allows(count) || (has_index && count == 0) {
            let note = if has_index { ", beside the index" } else { "" };
            let has_others = self.columns.is_none() && (1..count).any(|n| self.layout.allows(n));
            let hint = if has_others { ", or a header that names those columns" } else { "" };
            return Err(text.error(wrong_count(count, &format!("{}{note}{hint}", self.expected))));
        }
        // Without an index, a list's rows may differ in length.
        if !has_index && self.layout.is_list() {
            return Ok(());
        }
        let names = self.header.filled(0).count();
        let found = if has_index { row.filled(0).count() } else { count };
        if found < names && (has_index || self.layout.allows(names)) {
            let columns = counted(names, "column");
            return Err(
                text.error(format!("the row lacks a cell; expected the header's {columns}"))
            );
        }
        Ok(())
    }
}

/// Refuses `word`, a slice of the current line, if it marks a missing value.
fn check_present(text: &Text, word: &str) -> Result<(), Error> {
    if is_missing(word) {
        let message = format!("{} marks a missing value; expected a number", quoted(word));
        return Err(text.error_in(word, message));
    }
    Ok(())
}

/// Refuses an empty cell of `row` in a column that `other` fills.
fn check_filled(row: &Row, other: &Row) -> Result<(), Error> {
    let is_gap = |&column: &usize| row.cell(column).is_empty() && !other.cell(column).is_empty();
    let Some(column) = (0..row.width().min(other.width())).find(is_gap) else { return Ok(()) };
    // Tabs may align, and a separator may close a line. That is a gap only in a program's output,
    // whose lines are equally wide, and not in a typed list such as `[1, 2, 3,`.
    let closes_line =
        column + 1 == row.width() && (column == 0 || !row.cell(column - 1).is_empty());
    let is_typed =
        row.separator == b',' && (row.line.trim().contains(", ") || row.line.contains('['));
    let is_output = !is_typed
        && row.separator == other.separator
        && row.width() == other.width()
        && row.filled(0).count() < other.filled(0).count();
    if (closes_line || row.separator == b'\t') && !is_output {
        return Ok(());
    }
    let line = other.line_number;
    let message =
        format!("the cell is empty, though line {line} fills its column; expected a number");
    Err(Error::at(row.place_of(column), message))
}

/// The digits after the comma, if `cell` could be a number with a decimal comma.
fn decimals_of(cell: &str) -> Option<&str> {
    let (whole, decimals) = cell.split_once(',')?;
    let is_number = whole.parse::<i64>().is_ok() && decimals.parse::<f64>().is_ok();
    (is_number && !decimals.contains(['.', '-'])).then_some(decimals)
}

fn is_zero(digits: &str) -> bool {
    digits.bytes().all(|digit| digit == b'0')
}
