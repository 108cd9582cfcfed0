//! Text around the data: a title above it, and whatever follows its end.

use super::{Text, starts_with_number};
use crate::format::{Error, Warning};

const MAX_TITLE_LINES: usize = 3;

impl Text<'_> {
    /// Skips a title, with a warning, so that the next line is the first of the data. No line of a
    /// title starts with a number or `is_data`. `expected` describes the data's first line.
    pub(in crate::format) fn skip_title(
        &mut self,
        expected: &str,
        is_data: impl Fn(&str) -> bool,
    ) -> Result<(), Error> {
        let mut title = None;
        for lines in 0..=MAX_TITLE_LINES {
            if !self.next_filled()? {
                break;
            } else if starts_with_number(self.line()) || is_data(self.line()) {
                let message = match lines {
                    1 => "skipped this line as a title".to_string(),
                    _ => format!("skipped {lines} lines as a title"),
                };
                self.warnings.extend(title.map(|place| Warning::at(place, message)));
                self.put_back();
                return Ok(());
            } else if lines == MAX_TITLE_LINES {
                return Err(self.error(format!(
                    "a title has at most {MAX_TITLE_LINES} lines; expected {expected}"
                )));
            }
            title.get_or_insert_with(|| self.place());
        }
        Err(match title {
            Some(place) => {
                Error::at(place, format!("the file has only a title; expected {expected}"))
            }
            None => Error::new(format!("the file is empty; expected {expected}")),
        })
    }
}
