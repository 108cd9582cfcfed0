//! The top of a table: which line is the first row, and whether the rows begin with an index.
//!
//! An index numbers or names the rows, and is not data. Its writers mark it in these ways:
//!
//! | Writer | Header | First row |
//! |---|---|---|
//! | pandas, Fiji, R's `write.csv` | `,x,y` | `0,4,7` |
//! | pandas, with unnamed columns | `,0,1` | `0,4,7` |
//! | pandas, as text | `   x  y` | `0  4  7` |
//! | R's `write.table` | `"x" "y"` | `"1" 4 7` |

use std::mem;

use super::columns::{Header, has_coordinates, has_names, is_heading, starts_with_label};
use super::missing::{is_missing, is_value};
use super::row::{Layout, Row};
use super::{Table, decimals_of};
use crate::message::UNDECODABLE;
use crate::text::Text;
use crate::text::title::Title;
use crate::text::words::{starts_with_number, words};
use crate::{Error, Warning};

/// The columns at the start of a table that number or name its rows.
#[derive(Clone, Copy)]
enum Index {
    Absent,
    /// So many columns, which the header has cells for.
    Columns(usize),
    /// One column, which the header has no cell for.
    RowNames,
}

impl Table {
    /// Reads the title and the header, and leaves the first rows in `rows_ahead`.
    pub(super) fn read_header(&mut self, text: &mut Text) -> Result<(), Error> {
        // The header counts as the title's last line.
        let mut title = Title::default();
        let (mut above, mut row) = self.find_first_row(text, &mut title)?;
        let remark = self.remark.take();
        self.settle_separator(&row);

        // Only the next row can tell pandas' header from a row, or an index from data.
        let is_one_wider = above.as_ref().is_some_and(|line| line.width() + 1 == row.width());
        let mut next = if is_numbered(&row) || is_one_wider { self.next_line(text)? } else { None };
        if is_numbered(&row)
            && self.is_pandas_header(text, above.as_ref(), remark.is_some(), &row, next.as_ref())?
            && let Some(next) = next.take()
        {
            title.add_line(row.place(), &self.expected)?;
            above = Some(mem::replace(&mut row, next));
        }

        let index = find_index(above.as_ref(), &row, next.as_ref(), self.layout)?;
        self.index_width = match index {
            Index::Absent => 0,
            Index::Columns(count) => count,
            Index::RowNames => 1,
        };
        self.has_one_column = above.iter().chain([&row]).any(|line| line.width() == 1);
        if let Some(mut line) = above {
            if check_skipped(&line, &row)? || title.line_count() > 1 {
                text.warnings.extend(title.warning());
            }
            let spans_row = row.filled(line.width()).next().is_none();
            let names_columns = self.index_width > 0 || (spans_row && is_header(&line, &row));
            if let Index::Columns(count) = index {
                line.spans.drain(..count);
            }
            self.find_columns(text, &line, &row, false)?;
            if names_columns {
                self.header = line;
            }
        }
        if let Some(line) = remark {
            self.read_remark(text, line, &row)?;
        }
        self.rows_ahead.extend(next);
        self.rows_ahead.push(row);
        Ok(())
    }

    /// Adds the lines above the first row to `title`. Returns the last of them, and that row.
    fn find_first_row(
        &mut self,
        text: &mut Text,
        title: &mut Title,
    ) -> Result<(Option<Row>, Row), Error> {
        let mut above: Option<Row> = None;
        loop {
            let Some(line) = self.next_line(text)? else {
                return Err(mem::take(title).has_no_data(&self.expected));
            };
            if is_row(&line, above.as_ref()) {
                return Ok((above, line));
            }
            title.add_line(line.place(), &self.expected)?;
            self.lone_empty_cell = None;
            self.named_width = (line.is_delimited() && has_names(&line)).then_some(line.width());
            self.has_label_first = starts_with_label(&line);
            self.remark = above.replace(line).filter(has_names).or(self.remark.take());
        }
    }

    /// Returns whether `row`, which counts from 0, is pandas' header for unnamed columns.
    fn is_pandas_header(
        &self,
        text: &mut Text,
        above: Option<&Row>,
        has_remark: bool,
        row: &Row,
        next: Option<&Row>,
    ) -> Result<bool, Error> {
        let is_as_wide = |line: &Row| line.width() == row.width() && line.filled(0).count() > 1;
        if !above.is_some_and(is_as_wide) && next.is_some_and(|next| is_above_index(row, next)) {
            return Ok(true);
        }
        let count = row.filled(0).count();
        let is_header = |line: &Row| line.filled(0).count() + 1 >= count || has_names(line);
        if has_remark || above.is_some_and(is_header) {
            return Ok(false);
        }

        const WAY_OUT: &str = "if it is, remove it, and if not, write its 0 as 0.0";
        let next = next.filter(|next| next.filled(0).count() == count);
        if count >= 4 && (next.is_some() || !self.layout.is_list()) {
            let message = format!("this line may be pandas' header for unnamed columns; {WAY_OUT}");
            return Err(Error::at(row.place(), message));
        }
        // A shorter line is an ordinary row too. But a program writes decimals in all rows or none.
        let Some(next) = next else { return Ok(false) };
        let has_decimals =
            next.filled(0).all(|cell| cell.contains('.') || decimals_of(cell).is_some());
        if has_decimals {
            let message = "skipped this line as pandas' header; if it is a row, write its 0 as 0.0";
            text.warnings.push(Warning::at(row.place(), message));
        } else if !self.layout.is_list() {
            let message =
                format!("read this line as a row, though it may be pandas' header; {WAY_OUT}");
            text.warnings.push(Warning::at(row.place(), message));
        }
        Ok(has_decimals)
    }

    /// Takes the columns from a comment or an earlier `line`, unless the header has named them.
    fn read_remark(&mut self, text: &mut Text, mut line: Row, row: &Row) -> Result<(), Error> {
        if self.columns.is_none() {
            // The `#` of `# x y` is no name, but that of `#,x,y` is.
            if line.separator == b' ' && line.cell(0).bytes().all(|byte| byte == b'#') {
                line.spans.remove(0);
            }
            return self.find_columns(text, &line, row, true);
        }
        if !line.is_delimited() || line.width() != row.width() || line.cell(0).starts_with('#') {
            return Ok(());
        }
        // Of a header of two lines, only the lower is read. So the upper must change nothing.
        let upper =
            Header { line: &line, is_aligned: true, is_remark: true }.columns(self.layout)?;
        if upper.is_some_and(|upper| !(upper.may_hold_points && upper.picks.is_sorted())) {
            let message = "the header has two lines; expected one, with names such as `start_x`";
            return Err(Error::at(line.place(), message));
        }
        Ok(())
    }

    /// Sets the columns that `line` names, if any. `row` is the first row.
    fn find_columns(
        &mut self,
        text: &mut Text,
        line: &Row,
        row: &Row,
        is_remark: bool,
    ) -> Result<(), Error> {
        let is_aligned = line.width() + self.index_width == row.width()
            || (line.is_delimited() && line.separator == row.separator);
        self.has_coordinates |= is_aligned && has_coordinates(line);
        self.columns = Header { line, is_aligned, is_remark }.columns(self.layout)?;
        self.is_lps |= self.columns.as_ref().is_some_and(|columns| columns.are_lps);
        // With spaces between its names, a list's header looks like a phrase.
        if self.columns.is_some()
            && self.layout.is_list()
            && line.separator == b' '
            && !line.line.contains('"')
        {
            let message = "read only the named column; if this line is a title, remove it";
            text.warnings.push(Warning::at(line.place(), message));
        }
        Ok(())
    }
}

/// Whether `line` is a row, even a damaged one, rather than a title or a header.
fn is_row(line: &Row, above: Option<&Row>) -> bool {
    let value_count = words(&line.line).filter(|word| is_value(word)).count();
    // An index may be text.
    let has_index = |header: &Row| match blank_names(header) {
        0 => has_row_name(header, line) && line.filled(1).all(is_value),
        blanks => has_same_columns(header, line) && line.filled(blanks).all(is_value),
    };
    starts_with_number(&line.line)
        || 2 * value_count > words(&line.line).count()
        || (line.is_delimited() && line.filled(0).any(is_missing) && !has_coordinates(line))
        || line.line.contains("vertex:")
        || above.is_some_and(has_index)
        || above.is_some_and(|header| is_below_names(header, line, value_count > 0))
}

/// Whether `header` names columns and `line` fills them, though mostly with text.
fn is_below_names(header: &Row, line: &Row, has_value: bool) -> bool {
    let is_row = if has_value {
        header.width() > 1 && header.separator == line.separator
    } else {
        has_same_columns(header, line)
            && line.line.contains(char::is_alphabetic)
            && !has_names(line)
    };
    is_row && has_names(header) && !is_heading(header)
}

/// Returns whether skipping `line` needs a warning, since it is apart from the first `row` or holds
/// a number. Refuses it if it may be a damaged row.
fn check_skipped(line: &Row, row: &Row) -> Result<bool, Error> {
    let is_as_wide = line.width() == row.width();
    let is_apart = line.line_number + 1 < row.line_number && !(is_as_wide && line.width() > 1);
    let is_value =
        |name: &str| name.trim_matches(UNDECODABLE).parse::<f64>().is_ok() || is_missing(name);
    let has_value =
        is_as_wide && line.filled(0).any(is_value) && !is_numbered(line) && !has_names(line);
    if has_value && line.is_delimited() {
        let fault = "this line has both text and numbers; expected a row of numbers";
        return Err(Error::at(line.place(), format!("{fault}; if it is a title, remove it")));
    }
    Ok(is_apart || has_value)
}

/// Whether the cells are 0, 1, 2 and so on after any blank ones: pandas' names for unnamed columns.
fn is_numbered(line: &Row) -> bool {
    line.filled(blank_names(line)).enumerate().all(|(number, name)| name.parse() == Ok(number))
}

/// Whether `header` leaves room for an index, and `row` has one there.
fn is_above_index(header: &Row, row: &Row) -> bool {
    let fills_blank = (0..blank_names(header)).any(|column| !row.cell(column).is_empty());
    (fills_blank && has_same_columns(header, row)) || has_indented_index(header, row)
}

/// Whether `line` names the columns of the `row` below it, rather than being a title.
fn is_header(line: &Row, row: &Row) -> bool {
    // A spreadsheet pads a title with empty cells, and the rows reach past it.
    let first_name = (0..line.width()).find(|&column| !line.cell(column).is_empty());
    let is_outreached = first_name.is_some_and(|column| row.filled(column + 1).next().is_some());
    line.separator == row.separator && !(line.filled(0).count() == 1 && is_outreached)
}

/// Returns the index of a table with this `header` and this first `row`. `next` is the second row,
/// if the first is one cell wider than the header.
fn find_index(
    header: Option<&Row>,
    row: &Row,
    next: Option<&Row>,
    layout: Layout,
) -> Result<Index, Error> {
    let Some(header) = header else {
        let is_name = has_quoted_name(row) && row.cell(0).parse::<u64>().is_ok();
        let has_names = is_name && !row.cell(1).is_empty() && layout.allows(row.width() - 1);
        return Ok(if has_names { Index::RowNames } else { Index::Absent });
    };
    if blank_names(header) > 0 && is_header(header, row) {
        return Ok(Index::Columns(blank_names(header)));
    }
    let may_be_header = layout.allows(header.width()) || has_names(header);
    if may_be_header && has_row_name(header, row) {
        return Ok(Index::RowNames);
    }
    let is_full = header.filled(0).count() == header.width();
    // Between its ends, a row may have empty cells in columns that are passed over.
    let has_ends = !row.cell(0).is_empty() && row.filled_width() == row.width();
    let is_one_wider = row.width() == header.width() + 1 && is_full && has_ends;
    let count = row.filled(0).count();
    let is_whole_row = layout.allows(count) && (!layout.is_list() || count < row.width());
    if may_be_header && is_one_wider && !is_whole_row {
        return find_row_names(header, row, next, layout);
    }
    // In a list, such a column may be the one that is meant.
    let is_called_index = matches!(&*header.cell(0).to_ascii_lowercase(), "index" | "id");
    let is_index = is_called_index && header.width() > 1 && has_same_columns(header, row);
    Ok(if is_index && !layout.is_list() { Index::Columns(1) } else { Index::Absent })
}

/// Returns the index of a table whose first `row` has one cell more than its `header`. That cell
/// may be R's name for the row, a column without a name, or part of a list under a heading.
fn find_row_names(
    header: &Row,
    row: &Row,
    next: Option<&Row>,
    layout: Layout,
) -> Result<Index, Error> {
    if next.is_some_and(|next| next.width() != row.width()) {
        return Ok(Index::Absent);
    }
    let counts_rows =
        matches!((row.cell(0), next.map(|next| next.cell(0))), ("0", Some("1")) | ("1", Some("2")));
    let has_decimals = decimals_of(row.line.trim_ascii()).is_some() && row.cell(1) == "0";
    if layout.is_list() && is_heading(header) && !counts_rows {
        return Ok(Index::Absent);
    }
    let is_header = !layout.is_list() || (has_names(header) && !is_heading(header));
    // R quotes a row's name as it does text, and no number.
    let is_quoted = row.line.starts_with('"') && row.line.matches('"').count() < 2 * row.width();
    if is_header && !has_decimals && (counts_rows || is_quoted || !is_value(row.cell(0))) {
        return Ok(Index::RowNames);
    }
    let way_out = if has_decimals {
        "if the comma is decimal, remove the decimals"
    } else {
        "if the first column names the rows, remove it"
    };
    let line = header.line_number;
    let fault = format!("the row has one cell more than line {line} has names");
    Err(Error::at(
        row.place(),
        format!("{fault}; {way_out}, and if that line is a title, remove that"),
    ))
}

/// The number of unnamed columns at the start. `Unnamed: 0` is an index that pandas has read back.
fn blank_names(header: &Row) -> usize {
    let names = (0..header.width()).map(|column| header.cell(column));
    names.take_while(|name| name.is_empty() || name.starts_with("Unnamed: 0")).count()
}

fn has_same_columns(header: &Row, row: &Row) -> bool {
    header.separator == row.separator && header.width() == row.width()
}

/// Whether `row` begins with an index that `header` has no cell for.
fn has_row_name(header: &Row, row: &Row) -> bool {
    (has_quoted_name(row) && is_one_wider(row, header)) || has_indented_index(header, row)
}

/// Whether only the first cell is quoted, as R writes a row's name, and not for a comma in it.
fn has_quoted_name(row: &Row) -> bool {
    let is_quoted = |column| row.line[row.span(column)].starts_with('"');
    let is_name = is_quoted(0) && !row.cell(0).is_empty() && !row.cell(0).contains(',');
    // With nothing after it, only R's first name is likelier than a quoted number.
    let has_data = row.filled(1).next().is_some() || row.cell(0) == "1";
    is_name && has_data && !(1..row.width()).any(is_quoted)
}

/// Whether `row` begins with pandas' index, under the indent of `header`.
fn has_indented_index(header: &Row, row: &Row) -> bool {
    // A heading may be indented too. pandas starts at 0 unless rows were filtered out, and either
    // indents by one space or aligns the lines' ends.
    let is_aligned = header.line.trim_end().len() == row.line.trim_end().len();
    let is_from_pandas = row.cell(0) == "0" || header.span(0).start == 1 || is_aligned;
    is_from_pandas && starts_left_of(row, header) && is_one_wider(row, header)
}

/// Whether `row` has one cell more than `header`. Between single spaces, empty cells count too.
fn is_one_wider(row: &Row, header: &Row) -> bool {
    let is_spaced = row.separator == b' ' && !row.line.starts_with(' ');
    let width = header.width() + 1;
    row.width() == width || (is_spaced && row.line.split(' ').count() == width)
}

fn starts_left_of(row: &Row, header: &Row) -> bool {
    row.separator == b' ' && header.separator == b' ' && row.span(0).start < header.span(0).start
}
