//! A board as text: its floors side by side, and its legend.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Terminal;
use crate::board::{Board, Cell, DOWN, Ground, UP};
use crate::palette::{INK, ROUTE};

/// Raised, a thing's number stands apart from the rounds around it.
const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub(crate) fn draw(screen: Terminal, board: &Board) -> String {
    // A cell is its symbol, and then as much of a mark or a number as there is room for.
    let digits = board
        .cells
        .iter()
        .filter_map(|cell| cell.number)
        .max()
        .map_or(1, |number| number.ilog10() as usize + 1);
    let width = (screen.width / board.columns).clamp(1, 1 + digits);
    let has_digits =
        board.cells.iter().filter_map(|cell| cell.thing).any(|thing| thing.symbol.is_ascii_digit());
    let rounds = if has_digits { "₁₂₃₄₅₆₇₈₉" } else { "123456789" };
    let (mut blocks, band) = (Vec::new(), screen.width / width);
    for (nth, floor) in board.floors.iter().enumerate() {
        for first in (0..board.columns).step_by(band) {
            let columns = first..board.columns.min(first + band);
            let parts = [
                (board.floors.len() > 1).then(|| floor.clone()),
                (board.columns > band).then(|| format!("column {first} on")),
            ];
            let label = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
            let block_width = label.len().max(columns.len() * width);
            let line = |row| {
                let cells = board.row(nth, row)[columns.clone()]
                    .iter()
                    .map(|cell| letters(screen, board, rounds, cell, width));
                cells.collect::<String>() + &" ".repeat(block_width - columns.len() * width)
            };
            let label = (!label.is_empty()).then(|| format!("{label:block_width$}"));
            blocks
                .push((block_width, label.into_iter().chain((0..board.rows).map(line)).collect()));
        }
    }
    let (mut text, mut used) = (screen.tiled(&blocks), 0);
    for (cell, meaning) in board.legend() {
        let is_marked = cell.thing.is_some_and(|thing| thing.is_missed);
        let width = 1 + usize::from(is_marked && width > 1);
        text += match used {
            0 => "",
            _ if used + 4 + width + meaning.len() <= screen.width => "   ",
            _ => "\n",
        };
        used = if text.ends_with('\n') { 0 } else { used + 3 } + width + 1 + meaning.len();
        text += &format!("{} {meaning}", letters(screen, board, rounds, &cell, width));
    }
    text + "\n"
}

fn letters(screen: Terminal, board: &Board, rounds: &str, cell: &Cell, width: usize) -> String {
    let ground = board.ground_colour(cell);
    let (text, ink, paper) = match (cell.thing, cell.arrow, cell.ground) {
        (Some(thing), ..) => {
            let mark: String = match (cell.number, cell.arrow) {
                (Some(number), _) => number
                    .to_string()
                    .bytes()
                    .map(|digit| RAISED[usize::from(digit - b'0')])
                    .collect(),
                (_, Some(arrow @ (UP | DOWN))) => arrow.into(),
                _ => if thing.is_missed { "!" } else { "" }.into(),
            };
            let symbol = if (1..=width).contains(&thing.symbol.width().unwrap_or(0)) {
                thing.symbol
            } else {
                '?'
            };
            let texts =
                [format!("{symbol}{mark}"), if thing.is_missed { '!' } else { symbol }.into()];
            (
                texts.into_iter().find(|text| text.width() <= width).unwrap_or_default(),
                thing.colour.ink(),
                thing.colour,
            )
        }
        (_, Some(arrow), _) => (arrow.into(), ROUTE, ground),
        _ if cell.is_mixed => (":".into(), INK, ground),
        (.., Ground::Wall) => {
            (board.wall.to_string().repeat(width), ground.mixed(INK, 0.4), ground)
        }
        (.., Ground::Round(_)) if board.rounds == 1 => ("o".into(), INK, ground),
        (.., Ground::Round(round)) => {
            (rounds.chars().nth(round).unwrap_or('+').into(), ground.mixed(INK, 0.6), ground)
        }
        _ => (".".into(), ground.mixed(INK, 0.6), ground),
    };
    screen.painted(&format!("{text}{}", " ".repeat(width - text.width())), ink, paper)
}
