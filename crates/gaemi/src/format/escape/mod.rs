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

mod rows;

use std::io::Read;

use super::message::counted;
use super::text::{Alphabet, Grid, Text};
use super::{Cases, Error, Warning};
use crate::volume::{Builder, Volume};

const HEADER: &str = "a building's floors, rows and columns, such as `3 4 5`";
const ENDS: [&str; 2] = ["start; expected one `S`", "exit; expected one `E`"];
static ALPHABET: Alphabet = Alphabet::new(b"#.SEse", "`#`, `.`, `S` or `E`");

/// One building. Its cells are `[floor, row, column]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    volume: Volume,
    ends: [[usize; 3]; 2],
}

impl Case {
    /// The building.
    pub fn volume(&self) -> &Volume {
        &self.volume
    }

    /// The cell marked `S`.
    pub fn start(&self) -> [usize; 3] {
        self.ends[0]
    }

    /// The cell marked `E`.
    pub fn exit(&self) -> [usize; 3] {
        self.ends[1]
    }
}

/// Reads the buildings of a file.
pub fn read<R: Read>(input: R) -> Cases<R, Case> {
    let mut warned = false;
    Cases::new(input, move |text| {
        let Some(shape) = header(text)? else { return Ok(None) };
        let mut building = Building::new(text, shape)?;
        building.read_rows(text)?;
        if let Some(warning) = building.odd_floors().filter(|_| !warned) {
            text.warnings.push(warning);
            warned = true;
        }
        building.finish().map(Some)
    })
}

/// The next building's shape, or `None` at the end.
fn header(text: &mut Text) -> Result<Option<[usize; 3]>, Error> {
    let is_first = text.line_number() == 0;
    if is_first {
        text.skip_title(HEADER, |line| ALPHABET.is_row(line))?;
    }
    if !text.next_filled()? {
        return Ok(None);
    }
    match text.whole_numbers(HEADER) {
        Ok([0, 0, 0]) if !text.has_more_at_hand() => Ok(None),
        Ok([0, 0, 0]) => {
            match text.next_filled() {
                Ok(false) => {}
                Err(error) if error.io_error().is_some() => return Err(error),
                Ok(true) | Err(_) => text.warn("skipped the text after `0 0 0`, from here on"),
            }
            Ok(None)
        }
        Err(_) if ALPHABET.is_row(text.line()) => Err(text.error(match is_first {
            true => format!("a row comes before any size; expected {HEADER}"),
            false => format!("the building above has a row too many; expected `0 0 0` or {HEADER}"),
        })),
        shape => shape.map(Some),
    }
}

/// A building that is being read.
struct Building {
    shape: [usize; 3],
    grid: Grid,
    builder: Builder,
    ends: rows::Ends,
    /// The rows that follow a blank line in the middle of a floor: the first, and how many.
    breaks: Option<(usize, usize)>,
}

impl Building {
    fn new(text: &Text, shape: [usize; 3]) -> Result<Self, Error> {
        let builder = Builder::new(shape).map_err(|error| text.locate(error))?;
        let grid = Grid::new(text, &ALPHABET, builder.missing_rows(), shape[2]);
        Ok(Self { shape, grid, builder, ends: [None; 2], breaks: None })
    }

    fn done(&self) -> usize {
        self.grid.rows - self.builder.missing_rows()
    }

    fn read_rows(&mut self, text: &mut Text) -> Result<(), Error> {
        let [_, height, width] = self.shape;
        loop {
            let (mut raw, done) = (text.raw(), self.done());
            let most = self.builder.missing_rows().min(raw.most_rows(width));
            let words = self.builder.spare_rows(most)?;
            let taken = rows::parse(&mut raw, [height, width], done, words, &mut self.ends);
            text.advance(raw.finish());
            self.builder.keep_rows(taken);
            if self.builder.missing_rows() == 0 {
                return Ok(());
            }
            self.read_odd_row(text)?;
        }
    }

    /// Reads one row of any kind.
    fn read_odd_row(&mut self, text: &mut Text) -> Result<(), Error> {
        let (done, line_before) = (self.done(), text.line_number());

        let cells = self.grid.next_row(text, done)?;
        let words = self.builder.spare_rows(1)?;
        for (word, cells) in words.iter_mut().zip(cells.chunks(32)) {
            *word = cells.iter().rfold(0, |word, &cell| word << 1 | u32::from(cell != b'#'));
        }
        self.builder.keep_rows(1);
        for (column, cell) in
            cells.iter().enumerate().filter(|(_, cell)| cell.is_ascii_alphabetic())
        {
            let is_exit = cell.eq_ignore_ascii_case(&b'E');
            if self.ends[usize::from(is_exit)].replace([done, column]).is_some() {
                let message = format!("the building has a second {}", ENDS[usize::from(is_exit)]);
                return Err(Error::at(Grid::place_of(text, column), message));
            }
        }
        if !done.is_multiple_of(self.shape[1]) && text.line_number() > line_before + 1 {
            self.breaks.get_or_insert((done, 0)).1 += 1;
        }
        Ok(())
    }

    /// Blank lines are skipped wherever they stand. But if they mark out floors of another height
    /// than the header's, two of its numbers were probably swapped.
    fn odd_floors(&self) -> Option<Warning> {
        let (height, count) = self.breaks.filter(|&(height, _)| height > 1)?;
        let breaks = (height..self.grid.rows).step_by(height);
        let expected = breaks.filter(|row| !row.is_multiple_of(self.shape[1])).count();
        (self.grid.rows.is_multiple_of(height) && count == expected).then(|| {
            let announced = counted(self.shape[1], "row");
            let message =
                format!("read floors of {announced}, though blank lines come every {height} rows");
            Warning::at(self.grid.header.clone(), message)
        })
    }

    fn finish(self) -> Result<Case, Error> {
        let end = |index: usize| match self.ends[index] {
            Some([row, column]) => Ok([row / self.shape[1], row % self.shape[1], column]),
            None => Err(Error::at(
                self.grid.header.clone(),
                format!("the building has no {}", ENDS[index]),
            )),
        };
        Ok(Case { ends: [end(0)?, end(1)?], volume: self.builder.finish()? })
    }
}
