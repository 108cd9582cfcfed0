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

mod drawing;
mod editor;
mod legend;
#[cfg(test)]
mod tests;
#[cfg(feature = "legend")]
mod toml;
mod unknown;

use std::io::Read;

pub use legend::Legend;

use super::text::Scanner;
use super::{Error, Place, Warning};
use crate::level::tile::code;
use crate::level::{Level, Tile};
use crate::shape;
use drawing::Drawing;

/// A level, and where its cells are in the file.
#[derive(Clone, Debug)]
pub struct Contents {
    level: Level,
    drawing: Drawing,
    warnings: Vec<Warning>,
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
    pub fn place(&self, cell: [usize; 3]) -> Option<Place> {
        self.drawing.place(cell)
    }
}

/// Reads a level. The [module's page](self) has an example.
///
/// A line of only spaces is an empty line, unless the legend makes a row of it: spaces are ground, or
/// they are wall and either fill the level's width or are in a level without stairs.
///
/// # Errors
/// If the file is empty or not text, has a symbol that the legend lacks, has several floors but no
/// stairs, or is nearly all padding.
pub fn read(input: impl Read, legend: &Legend) -> Result<Contents, Error> {
    let drawing = Drawing::read(&mut Scanner::new(input), legend)?;
    let level = drawing.to_level(legend)?;

    let mut warnings = Vec::new();
    if drawing.has_stairs()
        && let Some(cell) = first_lone_stairs(&level)
        && let Some(place) = drawing.place(cell)
    {
        let message =
            "these stairs have none directly above or below; is an empty line or a column off?";
        warnings.push(Warning::at(place, message));
    }
    Ok(Contents { level, drawing, warnings })
}

/// The first stairs that lead nowhere.
fn first_lone_stairs(level: &Level) -> Option<[usize; 3]> {
    let mut stairs = level.find(code::STAIRS).map(|index| shape::cell_at(level.shape(), index));
    stairs.find(|&[floor, row, column]| {
        let has_stairs = |floor| level.tile([floor, row, column]) == Tile::Stairs;
        let leads_back = floor > 0 && has_stairs(floor - 1);
        !leads_back && !has_stairs(floor + 1)
    })
}
