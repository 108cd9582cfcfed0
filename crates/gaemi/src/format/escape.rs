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

use std::io::Read;

use super::error::counted;
use super::text::{Alphabet, Grid, Text};
use super::{Cases, Error, Place, Warning};
use crate::kernel::{Simd, dispatch};
use crate::volume::{Builder, Volume};

const HEADER: &str = "a building's floors, rows and columns, such as `3 4 5`";
const ALPHABET: Alphabet = Alphabet {
    contains: |symbol| matches!(symbol, b'#' | b'.' | b'S' | b'E' | b's' | b'e'),
    names: "`#`, `.`, `S` or `E`",
};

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
        dispatch!(simd => building.read_rows(simd, text))?;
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
    /// The start and the exit, each with its line.
    ends: [Option<([usize; 3], u64)>; 2],
    /// The rows that follow a blank line in the middle of a floor: the first, and how many.
    breaks: Option<(usize, usize)>,
}

impl Building {
    fn new(text: &Text, shape: [usize; 3]) -> Result<Self, Error> {
        let builder = Builder::new(shape).map_err(|error| text.error(error))?;
        let (rows, header) = (builder.missing_rows(), text.place());
        let grid = Grid { alphabet: ALPHABET, rows, width: shape[2], header };
        Ok(Self { shape, grid, builder, ends: [None; 2], breaks: None })
    }

    fn done(&self) -> usize {
        self.grid.rows - self.builder.missing_rows()
    }

    #[inline(always)]
    fn read_rows<S: Simd>(&mut self, simd: S, text: &mut Text) -> Result<(), Error> {
        let [_, height, width] = self.shape;
        let row_words = width.div_ceil(32);
        let last_word = u32::MAX >> (row_words * 32 - width);
        // The rows of the current floor that are still to come.
        let mut left = height;
        while self.builder.missing_rows() > 0 {
            let at_hand = self.builder.missing_rows().min(text.buffered_rows(width));
            let mut words = self.builder.spare_rows(at_hand)?;
            let mut total = 0;
            while total < at_hand {
                if left == height {
                    text.skip_empty_line();
                }
                let taken = text.clean_rows(
                    width,
                    left,
                    #[inline(always)]
                    |row, bytes| match row_words {
                        1 => parse_word(simd, bytes, last_word, &mut words[row]),
                        _ => parse_row(
                            simd,
                            bytes,
                            last_word,
                            &mut words[row * row_words..][..row_words],
                        ),
                    },
                );
                words = &mut words[taken * row_words..];
                total += taken;
                if taken < left {
                    left -= taken;
                    break;
                }
                left = height;
            }
            self.builder.keep_rows(total);
            if self.builder.missing_rows() > 0 {
                self.read_odd_row(text)?;
                left = if left == 1 { height } else { left - 1 };
            }
        }
        Ok(())
    }

    /// Reads one row of any kind.
    #[inline(never)]
    fn read_odd_row(&mut self, text: &mut Text) -> Result<(), Error> {
        let (done, line_before) = (self.done(), text.line_number());
        let (floor, row) = (done / self.shape[1], done % self.shape[1]);
        let cells = self.grid.next_row(text, done)?;
        let words = self.builder.spare_rows(1)?;
        words.fill(0);
        let mut marks = Vec::new();
        for (column, (at, symbol)) in cells.enumerate() {
            words[column / 32] |= u32::from(symbol != b'#') << (column % 32);
            // Three marks are enough to hold a repeated one.
            if symbol.is_ascii_alphabetic() && marks.len() < 3 {
                marks.push((usize::from(symbol | 0x20 == b'e'), column, at));
            }
        }
        self.builder.keep_rows(1);
        for (end, column, at) in marks {
            let mark = ([floor, row, column], text.line_number());
            if let Some((_, line)) = self.ends[end].replace(mark) {
                let name = ["start", "exit"][end];
                let message =
                    format!("a second {name}, after the one on line {line}; expected one");
                return Err(Error::at(text.place_of(&text.line()[at..=at]), message));
            }
        }
        if row > 0 && text.line_number() > line_before + 1 {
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
        let missing = |place: Place, what| Error::at(place, format!("the building has no {what}"));
        match self.ends {
            [Some((start, _)), Some((exit, _))] => {
                Ok(Case { volume: self.builder.finish()?, ends: [start, exit] })
            }
            [None, _] => Err(missing(self.grid.header, "start; expected one `S`")),
            [_, None] => Err(missing(self.grid.header, "exit; expected one `E`")),
        }
    }
}

/// Reads the cells that `wanted` marks among the first 32 bytes, if they are all `.` or `#`.
#[inline(always)]
fn parse_word<S: Simd>(simd: S, bytes: &[u8], wanted: u32, word: &mut u32) -> bool {
    let Some(bytes) = bytes.first_chunk() else { return false };
    *word = simd.equal(bytes, b'.') & wanted;
    *word | simd.equal(bytes, b'#') & wanted == wanted
}

#[inline(always)]
fn parse_row<S: Simd>(simd: S, bytes: &[u8], last_word: u32, words: &mut [u32]) -> bool {
    let (last, mut clean) = (words.len() - 1, true);
    for (index, word) in words.iter_mut().enumerate() {
        let wanted = if index == last { last_word } else { u32::MAX };
        clean &= parse_word(simd, &bytes[index * 32..], wanted, word);
    }
    clean
}
