//! A grid as text: its floors side by side, and its legend.
//!
//! A cell takes one column for its symbol and, if the terminal has room, more for a suffix: its
//! number, a change of floor or a jump, `*` if it is to blame, `!` if it is missed, or a second thing.
//! A floor that is too wide is cut into bands.

use std::ops::Range;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::layout::{GAP, Panel, Terminal};
use crate::figure::cell::{Background, Cell, Marker, MarkerKind};
use crate::figure::grid::{Floor, Grid};
use crate::figure::legend::{self, Entry};
use crate::palette::{Colour, FAULT, INK, ROUTE};
use crate::text::wrapped;

/// Raised, a marker's number stands apart from the rounds around it.
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const ROUND_DIGITS: &str = "123456789";
/// For a level whose markers have digits as their symbols.
const ROUND_SUBSCRIPTS: &str = "₁₂₃₄₅₆₇₈₉";
const LATER_ROUND: char = '+';
const MISSED: char = '!';
const BLAMED: char = '*';
/// Tells where a link lands from where it starts, which has the same letter.
const LANDING: char = '°';

// The ink in the text of a bare cell, which is otherwise the colour of its background.
const WALL_INK: f64 = 0.4;
const FLOOR_INK: f64 = 0.6;

pub(super) fn draw(terminal: Terminal, grid: &Grid) -> String {
    let painter = Painter::new(terminal, grid);
    let mut panels = Vec::new();
    for floor in &grid.floors {
        let band_columns = room_for_cells(terminal, floor) / painter.cell_width;
        let column_count = floor.columns.len();
        for first in (0..column_count).step_by(band_columns) {
            let mut heading = Vec::new();
            if !floor.name.is_empty() {
                heading.push(floor.name.clone());
            }
            if column_count > band_columns && floor.origin.is_none() {
                heading.push(format!("column {first} on"));
            }
            let columns = first..column_count.min(first + band_columns);
            panels.push(painter.panel(&heading.join(", "), floor, columns));
        }
    }
    terminal.side_by_side(&panels) + &painter.legend()
}

/// The terminal's columns for the numbers to the left of a floor.
fn gutter(floor: &Floor) -> usize {
    floor.origin.map_or(0, |[first_row, _]| floor.rows.label_width(first_row) + 1)
}

fn room_for_cells(terminal: Terminal, floor: &Floor) -> usize {
    terminal.width.saturating_sub(gutter(floor)).max(1)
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
        let highest_number = grid.cells().filter_map(|cell| cell.number).max();
        let suffix_width = highest_number.map_or(1, |number| number.to_string().len());
        let mut markers = grid.cells().flat_map(Cell::markers);
        let uses_digits = markers.any(|marker| marker.symbol.is_ascii_digit());
        let widths =
            grid.floors.iter().map(|floor| room_for_cells(terminal, floor) / floor.columns.len());
        Self {
            terminal,
            grid,
            cell_width: widths.min().unwrap_or(1).clamp(1, 1 + suffix_width),
            round_symbols: if uses_digits { ROUND_SUBSCRIPTS } else { ROUND_DIGITS },
        }
    }

    /// Some `columns` of a floor, below the `heading` unless that is empty.
    fn panel(&self, heading: &str, floor: &Floor, columns: Range<usize>) -> Panel {
        let gutter = gutter(floor);
        let cells_width = gutter + columns.len() * self.cell_width;
        let mut above = Vec::new();
        if !heading.is_empty() {
            above = wrapped(heading, self.terminal.width);
        }
        let mut row_labels = vec![String::new(); floor.rows.len()];
        if let Some([first_row, first_column]) = floor.origin {
            above.push(self.ruler(floor, first_column, &columns));
            for tick in floor.rows.ticks(first_row, 1) {
                row_labels[tick.position] = tick.label + " ";
            }
        }

        let width = above.iter().map(|line| line.width()).fold(cells_width, usize::max);
        let padded = |line: &String| format!("{line}{}", " ".repeat(width - line.width()));
        let mut lines: Vec<_> = above.iter().map(padded).collect();
        for (cells, label) in floor.lines().zip(row_labels) {
            let cells = cells[columns.clone()].iter();
            let line: String = cells.map(|cell| self.cell(cell, self.cell_width)).collect();
            lines.push(format!("{label:>gutter$}{line}{}", " ".repeat(width - cells_width)));
        }
        Panel { width, lines }
    }

    /// The numbers of some `columns`, each beginning above its cell.
    fn ruler(&self, floor: &Floor, origin: i64, columns: &Range<usize>) -> String {
        let spacing = (floor.columns.label_width(origin) + 1).div_ceil(self.cell_width);
        let mut line = String::new();
        for tick in floor.columns.ticks(origin, spacing) {
            if columns.contains(&tick.position) {
                let start = gutter(floor) + (tick.position - columns.start) * self.cell_width;
                if start + tick.label.len() <= self.terminal.width {
                    line = format!("{line:start$}{}", tick.label);
                }
            }
        }
        line
    }

    fn legend(&self) -> String {
        let mut text = String::new();
        // The columns taken on the last line.
        let mut used = 0;
        for Entry { sample, meaning } in legend::entries(self.grid) {
            let has_suffix = sample.marker.and_then(|marker| own_suffix(&sample, marker)).is_some();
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
            let colour = if cell.blame.is_some() { FAULT } else { marker.colour };
            return paint(marker_text(cell, marker, width), colour.contrasting(), colour);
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
            Background::Nothing => (String::new(), INK),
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

/// The suffix that a marker has whatever the route does.
fn own_suffix(cell: &Cell, marker: Marker) -> Option<char> {
    if cell.blame.is_some() {
        Some(BLAMED)
    } else if marker.is_missed {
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
    } else if let Some(suffix) = own_suffix(cell, marker) {
        whole.push(suffix);
    } else if let Some(second) = cell.second_marker {
        whole.push(second.symbol);
    }
    if whole.width() <= width {
        whole
    } else if cell.blame.is_some() {
        BLAMED.into()
    } else if marker.is_missed {
        MISSED.into()
    } else {
        symbol.into()
    }
}
