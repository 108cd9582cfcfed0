//! A level as it is written: its lines, and how they fall into floors.
//!
//! No header gives the shape, so all lines are checked and kept first, and translated to tiles
//! afterwards. They stay, so that a message about a cell can show its line.

use std::ops::Range;

use super::legend::Legend;
use super::unknown::unknown_symbols;
use crate::text::Text;
use crate::{Error, Place};
use gaemi_core::level::Level;
use gaemi_core::level::rows::RowBuilder;
use gaemi_core::level::tile::code;
use gaemi_core::memory;
use gaemi_core::shape;
use gaemi_core::shape::Sides;

/// With one very long row and many short ones, a small file would pad out to a huge level. So a
/// level may have this many cells, or else [`MAX_CELLS_PER_BYTE`] for each byte of its rows.
const ALWAYS_ALLOWED_CELLS: usize = 1 << 26;
const MAX_CELLS_PER_BYTE: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Drawing {
    /// All lines, one after another, without their line ends and trailing padding.
    text: String,
    lines: Vec<Line>,
    /// The rows of each floor, as indices of `lines`.
    floors: Vec<Range<usize>>,
    /// The number of symbols in the longest line.
    width: usize,
    has_stairs: bool,
}

#[derive(Clone, Debug)]
struct Line {
    number: u64,
    /// Where the line is in the drawing's `text`.
    bytes: Range<usize>,
}

/// A line with nothing but padding. It is either a break between floors or a row of wall.
struct BlankLine {
    index: usize,
    /// The number of spaces in it that stand for wall.
    walls: usize,
}

impl Drawing {
    pub(super) fn read(text: &mut Text, legend: &Legend) -> Result<Self, Error> {
        let drawing = Self::read_lines(text, legend, true)?;
        // A link may join floors too, which shows only once the level is built.
        if legend.links.is_empty() {
            drawing.refuse_floors_without_stairs()?;
        }
        Ok(drawing)
    }

    /// Unless it `checks_symbols`, the `legend` only says where the floors end.
    pub(super) fn read_lines(
        text: &mut Text,
        legend: &Legend,
        checks_symbols: bool,
    ) -> Result<Self, Error> {
        let space_is_wall = legend.code(' ') == Some(code::WALL);
        let space_is_padding = space_is_wall || legend.code(' ').is_none();

        let mut drawing = Self::default();
        let mut blank_lines = Vec::new();
        while text.next_line()? {
            let line = if space_is_padding { text.line().trim_ascii_end() } else { text.line() };
            text.check_encoding()?;
            refuse_tabs(text, line)?;
            if checks_symbols && let Some(unknown) = legend.first_unknown(line) {
                let first = text.place_of(unknown);
                return Err(unknown_symbols(text, first, legend));
            }
            if line.is_empty() {
                let walls = if space_is_wall { text.line().len() } else { 0 };
                memory::push(&mut blank_lines, BlankLine { index: drawing.lines.len(), walls })?;
            }
            drawing.has_stairs = drawing.has_stairs || legend.has_stairs(line);
            drawing.push_line(text.line_number(), line)?;
        }
        if drawing.width == 0 {
            return Err(Error::new("the file is empty; expected the rows of a level"));
        }

        drawing.split_into_floors(&blank_lines)?;
        Ok(drawing)
    }

    pub(super) fn refuse_floors_without_stairs(&self) -> Result<(), Error> {
        if self.floors.len() > 1 && !self.has_stairs {
            let message = "an empty line starts a new floor here, but the level has no stairs; \
                           expected stairs, or no empty line";
            return Err(Error::at(self.place_in(self.floors[1].start, 0..0), message));
        }
        Ok(())
    }

    pub(super) fn has_stairs(&self) -> bool {
        self.has_stairs
    }

    pub(super) fn shape(&self) -> [usize; 3] {
        [self.floors.len(), self.floors.iter().map(Range::len).max().unwrap_or(0), self.width]
    }

    /// Where `cell` is written, unless it is padding or outside.
    pub(super) fn place(&self, [floor, row, column]: [usize; 3]) -> Option<Place> {
        let index = self.floors.get(floor)?.clone().nth(row)?;
        let (start, symbol) = self.line(index).char_indices().nth(column)?;
        Some(self.place_in(index, start..start + symbol.len_utf8()))
    }

    /// Each cell that is written, in order, and its symbol.
    pub(super) fn symbols(&self) -> impl Iterator<Item = ([usize; 3], char)> {
        self.floors.iter().enumerate().flat_map(move |(floor, lines)| {
            lines.clone().enumerate().flat_map(move |(row, index)| {
                let symbols = self.line(index).chars().enumerate();
                symbols.map(move |(column, symbol)| ([floor, row, column], symbol))
            })
        })
    }

    /// The level of each symbol's first tile, with short rows and floors padded with wall. The
    /// `bridges` take away the walls on their cells.
    pub(super) fn to_level(&self, legend: &Legend, bridges: &[[usize; 3]]) -> Result<Level, Error> {
        let shape @ [_, height, _] = self.shape();
        let max_cells = ALWAYS_ALLOWED_CELLS.max(MAX_CELLS_PER_BYTE * self.text.len());
        if shape::cell_count(shape)? > max_cells {
            return Err(Error::new(format!(
                "padding would make the level {} cells; expected rows and floors of more even size",
                Sides(&shape)
            )));
        }

        let row_count = self.floors.len() * height;
        let mut builder = RowBuilder::new(shape)?;
        // These start as wall.
        let codes = builder.spare_rows(row_count)?;
        for (floor, floor_codes) in self.floors.iter().zip(codes.chunks_mut(height * self.width)) {
            for (index, row_codes) in floor.clone().zip(floor_codes.chunks_mut(self.width)) {
                legend.translate(self.line(index), row_codes);
            }
        }
        for &cell in bridges {
            let code = &mut codes[shape::index_of(shape, cell)];
            if *code == code::WALL {
                *code = code::FLOOR;
            }
        }
        builder.keep_rows(row_count);
        Ok(builder.finish())
    }

    fn line(&self, index: usize) -> &str {
        &self.text[self.lines[index].bytes.clone()]
    }

    fn place_in(&self, index: usize, span: Range<usize>) -> Place {
        Place::new(self.lines[index].number, self.line(index), span)
    }

    fn push_line(&mut self, number: u64, line: &str) -> Result<(), gaemi_core::Error> {
        let start = self.text.len();
        memory::push_str(&mut self.text, line)?;
        let width = line.chars().count();
        memory::push(&mut self.lines, Line { number, bytes: start..self.text.len() })?;
        self.width = self.width.max(width);
        Ok(())
    }

    fn split_into_floors(&mut self, blank_lines: &[BlankLine]) -> Result<(), gaemi_core::Error> {
        let mut start = 0;
        for blank in blank_lines {
            // A few spaces are more likely an editor's leftovers than a row. But a level without
            // stairs has no use for a second floor.
            let is_row = blank.walls > 0 && (blank.walls >= self.width || !self.has_stairs);
            if !is_row {
                self.push_floor(start..blank.index)?;
                start = blank.index + 1;
            }
        }
        self.push_floor(start..self.lines.len())
    }

    /// Adds the lines between two breaks as a floor, if they make one.
    fn push_floor(&mut self, lines: Range<usize>) -> Result<(), gaemi_core::Error> {
        let has_symbols = lines.clone().any(|index| !self.line(index).is_empty());
        // A floor of only wall counts where it could stand between stairs.
        if has_symbols || (self.has_stairs && !lines.is_empty()) {
            memory::push(&mut self.floors, lines)?;
        }
        Ok(())
    }
}

/// Refuses a tab in `line`, which is the current line without its padding.
fn refuse_tabs(text: &Text, line: &str) -> Result<(), Error> {
    if let Some(&tab) = text.tabs().first()
        && tab < line.len()
    {
        let message = "a tab has no certain width; expected spaces or other symbols";
        return Err(text.error_in(&line[tab..=tab], message));
    }
    Ok(())
}
