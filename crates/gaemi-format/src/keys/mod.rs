//! The keys problem: how many documents can be reached from outside.
//!
//! The file begins with the number of cases. A case is a line `h w`, then h rows of w cells (`*`
//! wall, `.` floor, `$` document, `A` to `Z` doors, `a` to `z` keys), then the keys already held,
//! or `0` for none.
//!
//! ```
//! use gaemi::format::keys;
//!
//! let file = "1\n3 5\n*****\naA$B$\n*****\n0\n";
//! for case in keys::read(file.as_bytes()) {
//!     let case = case?;
//!     assert_eq!(case.level().reach(&case.options())?.collected_count(), 2);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod held;
mod rows;
#[cfg(test)]
mod tests;

use std::io::Read;

use super::message::counted;
use super::text::{Grid, Text, skip_title, whole_numbers};
use super::{Cases, Error, Place, Warning};
use gaemi_core::level::rows::RowBuilder;
use gaemi_core::level::{Check, Goal, Level, Lock, Options, Start};
use held::{KeyLines, is_prose};
use rows::ALPHABET;

// What each line should hold, for messages.
const COUNT: &str = "the number of cases";
const HEADER: &str = "a map's height and width, such as `5 17`";

/// One map, with the keys held at the start. Its cells are `[0, row, column]`, and its documents
/// are [treasure](gaemi_core::level::Tile::Treasure).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    level: Level,
    held: Vec<Lock>,
}

impl Case {
    /// The map.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The problem's rules: play begins outside, with the keys of the case's last line.
    pub fn options(&self) -> Options {
        Options::new().start(Start::Outside).holding(self.held.iter().copied())
    }

    /// Returns a check that has the rounds in which the doors open. There is none if the map has no
    /// document and no key, or is too large to check.
    #[doc(hidden)]
    pub fn rounds(&self) -> Result<Option<Check<'_>>, gaemi_core::Error> {
        // A check needs a goal.
        for goal in [Goal::Treasure, Goal::Keys] {
            match self.level.check(&self.options().goal(goal)) {
                Ok(check) => return Ok(Some(check)),
                Err(error @ gaemi_core::Error::Memory { .. }) => return Err(error),
                Err(_) => {}
            }
        }
        Ok(None)
    }
}

/// Reads the maps of a file. The [module's page](self) has an example.
pub fn read<R: Read>(input: R) -> Cases<R, Case> {
    let mut parser = None;
    Cases::new(input, move |text| {
        let parser = match &mut parser {
            Some(parser) => parser,
            None => parser.insert(Parser::start(text)?),
        };
        parser.next_case(text)
    })
}

/// What is remembered from one case of a file to the next.
struct Parser {
    /// The number of cases that the first line announces, and that line.
    case_count: usize,
    count_line: Place,
    cases_read: usize,
    key_lines: KeyLines,
}

impl Parser {
    /// Reads the number of cases.
    fn start(text: &mut Text) -> Result<Self, Error> {
        // A title that is a file's name, such as `INPUT.TXT`, is made of cells too.
        skip_title(text, COUNT, |line| ALPHABET.is_row(line) && !has_long_word(line))?;
        text.next_nonblank()?;
        let [case_count] = whole_numbers(text, COUNT)?;
        Ok(Self {
            case_count,
            count_line: text.place(),
            cases_read: 0,
            key_lines: KeyLines::default(),
        })
    }

    fn next_case(&mut self, text: &mut Text) -> Result<Option<Case>, Error> {
        if self.cases_read == self.case_count {
            self.check_end(text)?;
            return Ok(None);
        }
        if !text.next_nonblank()? {
            let read = self.cases_read;
            let cases = counted(self.case_count, "case");
            let message = format!("the file ends after {read} of its {cases}; expected {HEADER}");
            return Err(Error::at(self.count_line.clone(), message));
        }
        self.cases_read += 1;

        let [height, width] = whole_numbers(text, HEADER)?;
        let mut builder =
            RowBuilder::new([1, height, width]).map_err(|error| text.locate(error))?;
        let grid = Grid::new(text, &ALPHABET, height, width);
        rows::read(text, &grid, width, &mut builder)?;
        let held = self.key_lines.read(text, &grid)?;
        Ok(Some(Case { level: builder.finish(), held }))
    }

    /// After the last case, prose is skipped with a warning. Anything else, or a map below the
    /// prose, shows that the number of cases is wrong.
    fn check_end(&self, text: &mut Text) -> Result<(), Error> {
        if !text.next_nonblank()? {
            return Ok(());
        }
        let prose = text.place();
        if is_prose(text.line()) && !find_map(text)? {
            let message = "skipped the text after the last case, from here on";
            text.warnings.push(Warning::at(prose, message));
            return Ok(());
        }
        let cases = counted(self.case_count, "case");
        let line = self.count_line.line();
        Err(text.error(format!(
            "there is more than the {cases} that line {line} announces; expected the end of the file"
        )))
    }
}

/// Moves on to the first row of the next map, and returns whether there is one.
fn find_map(text: &mut Text) -> Result<bool, Error> {
    let mut follows_sizes = false;
    while text.next_nonblank()? {
        if follows_sizes && ALPHABET.is_row(text.line()) {
            return Ok(true);
        }
        follows_sizes = whole_numbers::<2>(text, HEADER).is_ok();
    }
    Ok(false)
}

/// Whether `line` has more than three letters in a row.
fn has_long_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3)
}
