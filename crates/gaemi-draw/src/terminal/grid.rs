//! A grid as text: its floors side by side, and its legend.
//!
//! A cell takes one column for its symbol and, if the terminal has room, more for a suffix: its
//! number, a change of floor or a jump, `!` if it is missed, or a second thing. A floor that is too
//! wide is cut into bands.

use std::ops::Range;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::layout::{GAP, Panel, Terminal};
use crate::figure::cell::{Background, Cell, Marker, MarkerKind};
use crate::figure::grid::Grid;
use crate::figure::legend::{self, Entry};
use crate::palette::{Colour, INK, ROUTE};

/// Raised, a marker's number stands apart from the rounds around it.
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const ROUND_DIGITS: &str = "123456789";
/// For a level whose markers have digits as their symbols.
const ROUND_SUBSCRIPTS: &str = "₁₂₃₄₅₆₇₈₉";
const LATER_ROUND: char = '+';
const MISSED: char = '!';
/// Tells where a link lands from where it starts, which has the same letter.
const LANDING: char = '°';

// The ink in the text of a bare cell, which is otherwise the colour of its background.
const WALL_INK: f64 = 0.4;
const FLOOR_INK: f64 = 0.6;

pub(super) fn draw(terminal: Terminal, grid: &Grid) -> String {
    let painter = Painter::new(terminal, grid);
    let band_columns = terminal.width / painter.cell_width;
    let mut panels = Vec::new();
    for (floor, name) in grid.floor_names.iter().enumerate() {
        for first in (0..grid.columns).step_by(band_columns) {
            let mut heading = Vec::new();
            if grid.floor_names.len() > 1 {
                heading.push(name.clone());
            }
            if grid.columns > band_columns {
                heading.push(format!("column {first} on"));
            }
            let columns = first..grid.columns.min(first + band_columns);
            panels.push(painter.panel(&heading.join(", "), floor, columns));
        }
    }
    terminal.side_by_side(&panels) + &painter.legend()
}

/// Turns the cells of one grid into text.
struct Painter<'a> {
    terminal: Terminal,
    grid: &'a Grid,
    /// The terminal's columns for a cell.
    cell_width: usize,
    round_symbols: &'static str,
}

impl<'a> Painter<'a> {
    fn new(terminal: Terminal, grid: &'a Grid) -> Self {
        let highest_number = grid.cells.iter().filter_map(|cell| cell.number).max();
        let suffix_width = highest_number.map_or(1, |number| number.to_string().len());
        let mut markers = grid.cells.iter().flat_map(Cell::markers);
        let uses_digits = markers.any(|marker| marker.symbol.is_ascii_digit());
        Self {
            terminal,
            grid,
            cell_width: (terminal.width / grid.columns).clamp(1, 1 + suffix_width),
            round_symbols: if uses_digits { ROUND_SUBSCRIPTS } else { ROUND_DIGITS },
        }
    }

    /// Some `columns` of a floor, below the `heading` unless that is empty.
    fn panel(&self, heading: &str, floor: usize, columns: Range<usize>) -> Panel {
        let cells_width = columns.len() * self.cell_width;
        let width = cells_width.max(heading.len());
        let mut lines = Vec::new();
        if !heading.is_empty() {
            lines.push(format!("{heading:width$}"));
        }
        for row in 0..self.grid.rows {
            let cells = &self.grid.row(floor, row)[columns.clone()];
            let line: String = cells.iter().map(|cell| self.cell(cell, self.cell_width)).collect();
            lines.push(line + &" ".repeat(width - cells_width));
        }
        Panel { width, lines }
    }

    fn legend(&self) -> String {
        let mut text = String::new();
        // The columns taken on the last line.
        let mut used = 0;
        for Entry { sample, meaning } in legend::entries(self.grid) {
            let has_suffix = sample.marker.and_then(own_suffix).is_some();
            let sample_width = if has_suffix && self.cell_width > 1 { 2 } else { 1 };
            let entry_width = sample_width + 1 + meaning.len();
            if used > 0 && used + GAP.len() + entry_width <= self.terminal.width {
                text.push_str(GAP);
                used += GAP.len();
            } else if used > 0 {
                text.push('\n');
                used = 0;
            }
            text.push_str(&format!("{} {meaning}", self.cell(&sample, sample_width)));
            used += entry_width;
        }
        text + "\n"
    }

    /// A cell as exactly `width` columns of coloured text.
    fn cell(&self, cell: &Cell, width: usize) -> String {
        let paint = |text: String, foreground, background| {
            let padding = " ".repeat(width - text.width());
            self.terminal.painted(&(text + &padding), foreground, background)
        };
        if let Some(marker) = cell.marker {
            return paint(
                marker_text(cell, marker, width),
                marker.colour.contrasting(),
                marker.colour,
            );
        }
        let background = self.grid.background_colour(cell);
        let (text, foreground) = self.bare_text(cell, width, background);
        paint(text, foreground, background)
    }

    /// The text of a cell without a marker, and the colour of that text.
    fn bare_text(&self, cell: &Cell, width: usize, background: Colour) -> (String, Colour) {
        if let Some(arrow) = cell.arrow {
            return (arrow.symbol().into(), ROUTE);
        }
        if cell.is_partly_wall {
            return (":".into(), INK);
        }
        match cell.background {
            Background::Wall => {
                let text = self.grid.wall_symbol.to_string().repeat(width);
                (text, background.mixed(INK, WALL_INK))
            }
            Background::Round(_) if self.grid.round_count == 1 => ("o".into(), INK),
            Background::Round(round) => {
                let symbol = self.round_symbols.chars().nth(round).unwrap_or(LATER_ROUND);
                (symbol.into(), background.mixed(INK, FLOOR_INK))
            }
            Background::Plain | Background::Unreached => {
                (".".into(), background.mixed(INK, FLOOR_INK))
            }
        }
    }
}

/// The suffix that a marker has whatever its cell.
fn own_suffix(marker: Marker) -> Option<char> {
    if marker.is_missed {
        Some(MISSED)
    } else if marker.kind == MarkerKind::Landing {
        Some(LANDING)
    } else {
        None
    }
}

/// A marker's symbol with its suffix, or as much of that as fits in `width` columns.
fn marker_text(cell: &Cell, marker: Marker, width: usize) -> String {
    let symbol_fits = (1..=width).contains(&marker.symbol.width().unwrap_or(0));
    let symbol = if symbol_fits { marker.symbol } else { '?' };
    let mut whole = String::from(symbol);
    if let Some(number) = cell.number {
        let superscript = |digit: u8| SUPERSCRIPTS[usize::from(digit - b'0')];
        whole.extend(number.to_string().bytes().map(superscript));
    } else if let Some(arrow) = cell.arrow.filter(|arrow| !arrow.is_flat()) {
        whole.push(arrow.symbol());
    } else if let Some(suffix) = own_suffix(marker) {
        whole.push(suffix);
    } else if let Some(second) = cell.second_marker {
        whole.push(second.symbol);
    }
    if whole.width() <= width {
        whole
    } else if marker.is_missed {
        MISSED.into()
    } else {
        symbol.into()
    }
}
