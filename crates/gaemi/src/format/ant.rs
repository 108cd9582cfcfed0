//! The ant problem: the shortest walk over a box.
//!
//! A case is three lines of three numbers: the box's size, the start and the goal. A file may hold
//! many, one after another.
//!
//! ```
//! use gaemi::format::ant::{self, Options};
//!
//! let file = "2 3 4\n1 0 3\n1 3 3\n";
//! for case in ant::read(file.as_bytes(), &Options::new()) {
//!     let case = case?;
//!     assert_eq!(case.cuboid().route(case.start(), case.goal())?.length(), 5.0);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::Read;

use super::message::counted;
use super::text::{Numbers, Text, starts_with_number};
use super::{Cases, Error, Place, Warning};
use crate::surface::Cuboid;

const SIZE: &str = "the box's three sides, such as `2 3 4`";
const START: &str = "the start's three coordinates";
const GOAL: &str = "the goal's three coordinates";

/// One box, with two points on its open surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    cuboid: Cuboid,
    ends: [[f64; 3]; 2],
}

impl Case {
    /// The box.
    pub fn cuboid(&self) -> &Cuboid {
        &self.cuboid
    }

    /// Where the ant is.
    pub fn start(&self) -> [f64; 3] {
        self.ends[0]
    }

    /// Where it is going.
    pub fn goal(&self) -> [f64; 3] {
        self.ends[1]
    }
}

/// What the file does not say about its boxes.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    floor_open: bool,
}

impl Options {
    /// The problem's own rule: the floor is closed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Closes or opens the floor of every box. A point on a closed floor is an error.
    pub fn floor_closed(mut self, closed: bool) -> Self {
        self.floor_open = !closed;
        self
    }
}

/// Reads the cases of a file.
pub fn read<R: Read>(input: R, options: &Options) -> Cases<R, Case> {
    let (floor_closed, mut triples) = (!options.floor_open, Triples::default());
    Cases::new(input, move |text| {
        if text.line_number() == 0 {
            text.skip_title(SIZE, |_| false)?;
        } else if triples.used == triples.numbers.len() && skip_ending(text)? {
            return Ok(None);
        }
        let Some(size) = triples.next(text, SIZE)? else { return Ok(None) };
        let cuboid = Cuboid::new(size)
            .map_err(|error| Error::from(error).with_place(triples.place(text)))?;
        let mut case = Case { cuboid: cuboid.floor_closed(floor_closed), ends: [[0.0; 3]; 2] };
        for (end, expected) in case.ends.iter_mut().zip([START, GOAL]) {
            let point = triples.next(text, expected)?.ok_or_else(|| cut_off(text, expected))?;
            *end = case
                .cuboid
                .snap(point)
                .map_err(|error| Error::from(error).with_place(triples.place(text)))?;
        }
        Ok(Some(case))
    })
}

/// Skips text after the last case, with a warning, and tells whether the file has ended.
fn skip_ending(text: &mut Text) -> Result<bool, Error> {
    if !text.next_filled()? {
        return Ok(true);
    } else if starts_with_number(text.line()) {
        text.put_back();
        return Ok(false);
    }
    let place = text.place();
    while text.next_filled()? {
        let words = text.line().split([' ', ',', ';']);
        if words.filter(|word| starts_with_number(word)).count() >= 3 {
            return Err(Error::at(place, format!("there is text between cases; expected {SIZE}")));
        }
    }
    text.warnings.push(Warning::at(place, "skipped the text after the last case, from here on"));
    Ok(true)
}

fn cut_off(text: &Text, expected: &str) -> Error {
    text.error(format!("the file ends in the middle of a case; expected {expected}"))
}

/// Takes numbers three at a time. A line holds whole triples or a single number, so that a missing
/// number is caught on its own line instead of shifting all that follow.
#[derive(Default)]
struct Triples {
    reader: Numbers,
    /// The numbers of the current line with the bytes that they span, and how many are used up.
    numbers: Vec<(f64, [usize; 2])>,
    used: usize,
}

impl Triples {
    fn next(&mut self, text: &mut Text, expected: &str) -> Result<Option<[f64; 3]>, Error> {
        let mut triple = [0.0; 3];
        // Where the triple began, if that was on a line of one number.
        let mut lone: Option<Place> = None;
        for (index, slot) in triple.iter_mut().enumerate() {
            if self.used == self.numbers.len() {
                if !text.next_filled()? {
                    return if index == 0 { Ok(None) } else { Err(cut_off(text, expected)) };
                }
                self.reader.read(text, &mut self.numbers)?;
                self.used = 0;
                let miscount = |place, count| {
                    let found = counted(count, "number");
                    Err(Error::at(place, format!("the line has {found}; expected {expected}")))
                };
                match (self.numbers.len(), &lone) {
                    (1, Some(_)) => {}
                    (1, None) => lone = Some(text.place()),
                    (_, Some(place)) => return miscount(place.clone(), 1),
                    (count, None) if count > 0 && count % 3 == 0 => {}
                    (count, None) => return miscount(text.place(), count),
                }
            }
            *slot = self.numbers[self.used].0;
            self.used += 1;
        }
        Ok(Some(triple))
    }

    /// The place of the last triple, or of as much of it as is on the current line.
    fn place(&self, text: &Text) -> Place {
        let (first, last) =
            (self.numbers[self.used.saturating_sub(3)], self.numbers[self.used - 1]);
        text.place_of(&text.line()[first.1[0]..last.1[1]])
    }
}
