//! Levels drawn as text.
//!
//! A level is rows of symbols, whose meaning a [`Legend`] gives. An empty line starts the next
//! floor. Short rows and floors are padded with wall, and nothing is de-indented.
//!
//! ```
//! use gaemi::format::level::{self, Legend};
//!
//! let contents = level::read("\n#a.@.A>\n".as_bytes(), &Legend::default())?;
//! assert_eq!(contents.level().shape(), [1, 1, 7]);
//! assert_eq!(contents.place([0, 0, 3]).unwrap().line(), 2);
//! # Ok::<(), gaemi::format::Error>(())
//! ```

mod legend;
#[cfg(feature = "legend")]
mod toml;

use std::io::Read;
use std::ops::Range;

pub use legend::Legend;

use super::message::{Message, quoted};
use super::text::{Scanner, Text};
use super::{Error, Place, Warning};
use crate::level::tile::code;
use crate::level::{Builder, Level, Tile};
use crate::shape::Sides;
use crate::{memory, shape};

/// Padding may make a level this large, or else this many times as large as its file.
const FREE_CELLS: usize = 1 << 26;
const MOST_PADDING: usize = 16;

/// A level, and where its cells are in the file.
#[derive(Clone, Debug)]
pub struct Contents {
    level: Level,
    rows: Rows,
    warnings: Vec<Warning>,
}

/// The rows as they were written.
#[derive(Clone, Debug, Default)]
struct Rows {
    text: String,
    /// The line number and the bytes of each row.
    rows: Vec<(u64, Range<usize>)>,
    /// The rows of each floor.
    floors: Vec<Range<usize>>,
}

impl Contents {
    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level alone.
    pub fn into_level(self) -> Level {
        self.level
    }

    /// What is doubtful.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Where `cell` is written, unless it is padding or outside.
    pub fn place(&self, [floor, row, column]: [usize; 3]) -> Option<Place> {
        self.rows.place(self.rows.floors.get(floor)?.clone().nth(row)?, column)
    }
}

impl Rows {
    fn line(&self, row: usize) -> &str {
        &self.text[self.rows[row].1.clone()]
    }

    fn place(&self, row: usize, column: usize) -> Option<Place> {
        let (start, symbol) = self.line(row).char_indices().nth(column)?;
        Some(Place::new(self.rows[row].0, self.line(row), start..start + symbol.len_utf8()))
    }
}

/// Reads a level.
///
/// A line of only spaces is an empty line, unless the legend makes a row of it: spaces are ground, or
/// they are wall and either fill the level's width or are in a level without stairs.
///
/// # Errors
/// If the file is empty or not text, has a symbol that the legend lacks, has several floors but no
/// stairs, or is nearly all padding.
pub fn read(input: impl Read, legend: &Legend) -> Result<Contents, Error> {
    let text: &mut Text = &mut Scanner::new(input);
    let (mut rows, space) = (Rows::default(), legend.code(' '));
    let (mut width, mut has_stairs) = (0, false);
    // For each line without a symbol: the rows before it, and its width.
    let mut gaps = Vec::new();
    while text.next_any()? {
        let is_padding = matches!(space, None | Some(code::WALL));
        let line = if is_padding { text.line().trim_ascii_end() } else { text.line() };
        if let Some(tab) = text.first_tab().filter(|&tab| tab < line.len()) {
            let message = "a tab has no certain width; expected spaces or other symbols";
            return Err(Error::at(text.place_of(&line[tab..=tab]), message));
        } else if let Some(stranger) = legend.first_stranger(line) {
            let message = Message::from(quoted(stranger))
                .text(" is not a symbol of the level; expected ")
                .then(legend.listed());
            return Err(Error::at(text.place_of(stranger), message));
        } else if line.is_empty() {
            gaps.push((rows.rows.len(), if space.is_some() { text.line().len() } else { 0 }));
        }
        width = width.max(line.chars().count());
        has_stairs = has_stairs || legend.has_stairs(line);
        rows.text
            .try_reserve(line.len())
            .map_err(|_| crate::Error::Memory { bytes: line.len() })?;
        memory::reserve(&mut rows.rows, 1)?;
        rows.rows.push((text.line_number(), rows.text.len()..rows.text.len() + line.len()));
        rows.text += line;
    }
    gaps.retain(|&(_, spaces)| spaces == 0 || has_stairs && spaces < width);
    let mut first = 0;
    for end in gaps.into_iter().map(|(row, _)| row).chain([rows.rows.len()]) {
        let is_filled = (first..end).any(|row| !rows.line(row).is_empty());
        rows.floors.extend((is_filled || has_stairs && first < end).then_some(first..end));
        first = end + 1;
    }
    if width == 0 {
        return Err(Error::new("the file is empty; expected the rows of a level"));
    } else if let Some(second) = rows.floors.get(1).filter(|_| !has_stairs) {
        let message = "an empty line starts a new floor here, but the level has no stairs; \
                       expected stairs, or no empty line";
        return Err(Error::at(
            Place::new(rows.rows[second.start].0, rows.line(second.start), 0..0),
            message,
        ));
    }
    let mut contents = Contents { level: build(&rows, width, legend)?, rows, warnings: Vec::new() };
    if let Some(place) = has_stairs.then(|| contents.place(lone_stairs(&contents.level)?)).flatten()
    {
        let message =
            "these stairs have none directly above or below; is an empty line or a column off?";
        contents.warnings.push(Warning::at(place, message));
    }
    Ok(contents)
}

/// The first stairs that lead nowhere.
fn lone_stairs(level: &Level) -> Option<[usize; 3]> {
    let mut stairs = level.find(code::STAIRS).map(|index| shape::cell_at(level.shape(), index));
    stairs.find(|&[floor, row, column]| {
        [floor.wrapping_sub(1), floor + 1]
            .iter()
            .all(|&other| level.tile([other, row, column]) != Tile::Stairs)
    })
}

fn build(rows: &Rows, width: usize, legend: &Legend) -> Result<Level, Error> {
    let shape = [rows.floors.len(), rows.floors.iter().map(Range::len).max().unwrap_or(0), width];
    if shape::cell_count(shape)? > FREE_CELLS.max(MOST_PADDING * rows.text.len()) {
        return Err(Error::new(format!(
            "padding would make the level {} cells; expected rows and floors of more even size",
            Sides(&shape)
        )));
    }
    let mut builder = Builder::new(shape)?;
    let codes = builder.spare_rows(shape[0] * shape[1])?;
    for (floor, codes) in rows.floors.iter().zip(codes.chunks_mut(shape[1] * width)) {
        for (row, codes) in floor.clone().zip(codes.chunks_mut(width)) {
            legend.translate(rows.line(row), codes);
        }
    }
    builder.keep_rows(shape[0] * shape[1]);
    Ok(builder.finish())
}
