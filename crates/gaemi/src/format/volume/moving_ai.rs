//! Moving AI's benchmark maps. A cell's value is 0 if it is passable, and 1 if not.
//!
//! A `.3dmap` is a line `voxel X Y Z`, then one solid `x y z` a line. A `.map` is the lines `type
//! octile`, `height H`, `width W` and `map`, then H rows of W cells.

use std::io::Read;

use super::{Contents, Open, Options};
use crate::format::Error;
use crate::format::message::{Message, counted};
use crate::format::text::{Alphabet, Grid, Scanner, Text};
use crate::volume::{Builder, Moves, Sketch, Volume};

const FORMATS: &str = "a .npy, .npz, TIFF, .vox, .3dmap or .map file";
static ALPHABET: Alphabet = Alphabet::new(b".GS@OTW", "`.`, `G`, `S`, `@`, `O`, `T` or `W`");

pub(super) fn read(input: impl Read, options: &Options) -> Result<Contents, Error> {
    let text: &mut Text = &mut Scanner::new(input);
    let is_head = |line: &str| ["voxel", "type", "height", "width"].contains(&&*keyword(line).0);
    let unknown = || {
        Error::new(
            Message::from(format!("the format is not known; expected {FORMATS}, or "))
                .option("shape")
                .text(" for raw samples"),
        )
    };
    let titled = text.skip_title(FORMATS, is_head).and_then(|()| text.next_filled());
    titled.map_err(|error| if error.is_bad_file() { unknown() } else { error })?;
    let [empty, solid, ..] = Open::bytes(options.open.as_ref());
    let (volume, axes) = match &*keyword(text.line()).0 {
        "voxel" => (voxels(text, [empty, solid])?, 3),
        _ if is_head(text.line()) => (map(text, [empty, solid])?, 2),
        _ => return Err(unknown()),
    };
    let warnings = std::mem::take(&mut text.warnings);
    Ok(Contents { volume, axes, moves: Moves::TwentySix, warnings })
}

/// A line's first word in lower case, and the rest.
pub(super) fn keyword(line: &str) -> (String, &str) {
    let line = line.trim_start_matches([' ', '"']);
    let (word, rest) = line.split_at(line.find([' ', ',', ';', '"']).unwrap_or(line.len()));
    (word.to_ascii_lowercase(), rest)
}

fn voxels(text: &mut Text, [empty, solid]: [bool; 2]) -> Result<Volume, Error> {
    let shape = text.whole_numbers_in(keyword(text.line()).1, "the three sides")?;
    let mut sketch = Sketch::new(shape, empty).map_err(|error| text.locate(error))?;
    while text.next_filled()? {
        let cell = text.whole_numbers("a solid cell's `x y z`")?;
        sketch.set(cell, solid).map_err(|error| text.locate(error))?;
    }
    Ok(sketch.finish())
}

fn map(text: &mut Text, is_open: [bool; 2]) -> Result<Volume, Error> {
    const HEAD: &str = "`height H`, `width W` and `map`";
    let (mut height, mut width) = (None, None);
    let (height, width) = loop {
        let (word, rest) = keyword(text.line());
        match (&*word, height.zip(width)) {
            ("type", _) => {}
            ("height", _) => height = Some(text.whole_numbers_in::<1>(rest, "the height")?[0]),
            ("width", _) => width = Some(text.whole_numbers_in::<1>(rest, "the width")?[0]),
            ("map", Some(sides)) => break sides,
            _ => return Err(text.error(format!("the head is not complete; expected {HEAD}"))),
        }
        if !text.next_filled()? {
            return Err(text.error(format!("the file ends in its head; expected {HEAD}")));
        }
    };
    let mut builder = Builder::new([1, height, width]).map_err(|error| text.locate(error))?;
    let grid = Grid::new(text, &ALPHABET, height, width);
    for done in 0..height {
        let flag = |cell| u8::from(is_open[usize::from(!b".GS".contains(cell))]);
        builder.push_cells(&grid.next_row(text, done)?.iter().map(flag).collect::<Vec<_>>())?;
    }
    if text.next_filled()? {
        let rows = counted(height, "row");
        return Err(text.error(format!("there is more than {rows}; expected the end of the file")));
    }
    Ok(builder.finish()?.swapped_with_last(1)?)
}
