//! The escape problem: the way out of a building.
//!
//! A building is a line `L R C`, then L floors of R rows of C cells: `#` solid, `.` empty, `S` the
//! start and `E` the exit. `0 0 0` ends the file.
//!
//! ```
//! use gaemi::format::escape;
//! use gaemi::volume::Options;
//!
//! let file = "2 1 3\nS#E\n\n...\n\n0 0 0\n";
//! for case in escape::read(file.as_bytes()) {
//!     let case = case?;
//!     let route = case.volume().route(case.start(), case.exit(), &Options::new())?;
//!     assert_eq!(route.found().map(|route| route.length()), Some(4.0));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod building;
mod rows;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::io::Read;

use super::text::{Text, skip_title, whole_numbers};
use super::{Cases, Error};
use building::{ALPHABET, Building};
use gaemi_core::volume::{Field, Options, Route, Solver, Volume};

const HEADER: &str = "a building's floors, rows and columns, such as `3 4 5`";
/// The header that ends the file.
const TERMINATOR: [usize; 3] = [0, 0, 0];

/// One building. Its cells are `[floor, row, column]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    volume: Volume,
    start: [usize; 3],
    exit: [usize; 3],
}

impl Case {
    /// The building.
    pub fn volume(&self) -> &Volume {
        &self.volume
    }

    /// The cell marked `S`.
    pub fn start(&self) -> [usize; 3] {
        self.start
    }

    /// The cell marked `E`.
    pub fn exit(&self) -> [usize; 3] {
        self.exit
    }

    /// Returns the line that a judge expects: `Escaped in 11 minute(s).` or `Trapped!`.
    #[doc(hidden)]
    pub fn line(&self) -> Result<impl Display + use<>, gaemi_core::Error> {
        let mut solver = Solver::new(&self.volume, &Options::new())?;
        let minutes = solver.length(self.start, self.exit)?.found();
        Ok(fmt::from_fn(move |f| match minutes {
            Some(minutes) => write!(f, "Escaped in {} minute(s).", minutes as u64),
            None => f.write_str("Trapped!"),
        }))
    }

    /// Returns the route out, or else the field of all that the start reaches.
    #[doc(hidden)]
    pub fn route_or_reach(&self) -> Result<(Option<Route>, Option<Field>), gaemi_core::Error> {
        let options = Options::new();
        Ok(match self.volume.route(self.start, self.exit, &options)?.found() {
            Some(route) => (Some(route), None),
            None => (None, self.volume.field(self.start, &options)?.found()),
        })
    }
}

/// Reads the buildings of a file. The [module's page](self) has an example.
pub fn read<R: Read>(input: R) -> Cases<R, Case> {
    Cases::new(input, |text| {
        let Some(shape) = read_header(text)? else { return Ok(None) };
        let mut building = Building::new(text, shape)?;
        building.read_rows(text)?;
        building.check_floor_height(text)?;
        let start = building.start()?;
        let exit = building.exit()?;
        Ok(Some(Case { volume: building.into_volume()?, start, exit }))
    })
}

/// The next building's shape, or `None` at the end.
fn read_header(text: &mut Text) -> Result<Option<[usize; 3]>, Error> {
    let is_first = text.is_at_start();
    if is_first {
        skip_title(text, HEADER, |line| ALPHABET.is_row(line))?;
    }
    if !text.next_nonblank()? {
        return Ok(None);
    }
    match whole_numbers(text, HEADER) {
        Ok(TERMINATOR) => {
            skip_rest(text)?;
            Ok(None)
        }
        Ok(shape) => Ok(Some(shape)),
        Err(_) if ALPHABET.is_row(text.line()) => {
            let message = if is_first {
                format!("a row comes before any size; expected {HEADER}")
            } else {
                format!("the building above has a row too many; expected `0 0 0` or {HEADER}")
            };
            Err(text.error(message))
        }
        Err(error) => Err(error),
    }
}

/// Warns if anything follows the terminator, text or not, but never waits for it.
fn skip_rest(text: &mut Text) -> Result<(), Error> {
    if !text.has_buffered_text() {
        return Ok(());
    }
    let has_more = match text.next_nonblank() {
        Ok(has_line) => has_line,
        Err(error) if error.is_bad_file() => true,
        Err(error) => return Err(error),
    };
    if has_more {
        text.warn("skipped the text after `0 0 0`, from here on");
    }
    Ok(())
}
