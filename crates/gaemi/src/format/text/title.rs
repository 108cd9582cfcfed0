//! The title that a pasted file may have above its data, such as `Sample Input`.

use super::scanner::Text;
use super::words::starts_with_number;
use crate::format::{Error, Place, Warning};

/// More lines than this are more likely a file of another kind.
const MAX_TITLE_LINES: usize = 3;

/// Skips a title, with a warning, so that the next line is the first of the data.
///
/// The data begins at the first line that starts with a number or that `is_data`. `expected`
/// describes that line, for an error.
pub(crate) fn skip_title(
    text: &mut Text,
    expected: &str,
    is_data: impl Fn(&str) -> bool,
) -> Result<(), Error> {
    let mut first_line: Option<Place> = None;
    let mut line_count = 0;
    while text.next_nonblank()? {
        if starts_with_number(text.line()) || is_data(text.line()) {
            if let Some(place) = first_line {
                text.warnings.push(skipped(place, line_count));
            }
            text.put_back();
            return Ok(());
        }
        if line_count == MAX_TITLE_LINES {
            let message =
                format!("a title has at most {MAX_TITLE_LINES} lines; expected {expected}");
            return Err(text.error(message));
        }
        first_line.get_or_insert_with(|| text.place());
        line_count += 1;
    }
    Err(match first_line {
        Some(place) => Error::at(place, format!("the file has only a title; expected {expected}")),
        None => Error::new(format!("the file is empty; expected {expected}")),
    })
}

fn skipped(first_line: Place, line_count: usize) -> Warning {
    if line_count == 1 {
        Warning::at(first_line, "skipped this line as a title")
    } else {
        Warning::at(first_line, format!("skipped {line_count} lines as a title"))
    }
}
