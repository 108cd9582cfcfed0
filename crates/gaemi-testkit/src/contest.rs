//! The text of the contest problems, and a plain solver for keys.

use std::collections::HashSet;

use fastrand::Rng;

use crate::grid::Grid;

const WALL: u8 = b'*';
const FLOOR: u8 = b'.';
const DOCUMENT: u8 = b'$';

/// One building of the escape problem. The ends must differ.
pub fn building(grid: &Grid, [start, exit]: [[usize; 3]; 2]) -> String {
    let [floors, rows, columns] = grid.shape;
    let mut symbols: Vec<_> = grid.open.iter().map(|&open| if open { '.' } else { '#' }).collect();
    symbols[grid.index(start)] = 'S';
    symbols[grid.index(exit)] = 'E';
    let mut text = format!("{floors} {rows} {columns}\n");
    for floor in symbols.chunks(rows * columns) {
        for row in floor.chunks(columns) {
            text.extend(row);
            text.push('\n');
        }
        text.push('\n');
    }
    text
}

/// One case of the keys problem.
#[derive(Clone, Debug)]
pub struct Vault {
    /// The map's symbols.
    pub rows: Vec<Vec<u8>>,
    /// The letters of the keys held at the start.
    pub held: String,
}

impl Vault {
    /// Makes the share `items` of the open cells of a one-floor grid into keys, doors and
    /// documents, a third each, using the first `letters` letters. No keys are held.
    pub fn furnish(rng: &mut Rng, grid: &Grid, items: f64, letters: u8) -> Self {
        let mut symbol = |&open: &bool| {
            let has_item = rng.f64() < items;
            let kind = rng.u8(..3);
            if !open {
                return WALL;
            }
            if !has_item {
                return FLOOR;
            }
            match kind {
                0 => DOCUMENT,
                1 => b'a' + rng.u8(..letters),
                _ => b'A' + rng.u8(..letters),
            }
        };
        let rows = grid.open.chunks(grid.shape[2]).map(|row| row.iter().map(&mut symbol).collect());
        Self { rows: rows.collect(), held: String::new() }
    }

    /// The case as a file has it.
    pub fn text(&self) -> String {
        let rows = String::from_utf8(self.rows.join(&b'\n')).expect("symbols are ASCII");
        let held = if self.held.is_empty() { "0" } else { &self.held };
        format!("{} {}\n{rows}\n{held}\n", self.rows.len(), self.rows[0].len())
    }

    /// The documents in reach, by flooding from scratch until no new key turns up.
    pub fn documents(&self) -> usize {
        let mut held: HashSet<u8> = self.held.bytes().collect();
        loop {
            let reached = self.symbols_in_reach(&held);
            let held_before = held.len();
            held.extend(reached.iter().filter(|symbol| symbol.is_ascii_lowercase()));
            if held.len() == held_before {
                return reached.iter().filter(|&&symbol| symbol == DOCUMENT).count();
            }
        }
    }

    /// The symbol of each cell that can be reached from outside with just the `held` keys.
    fn symbols_in_reach(&self, held: &HashSet<u8>) -> Vec<u8> {
        let height = self.rows.len();
        let width = self.rows[0].len();
        let symbols = self.rows.concat();
        let is_shut = |symbol: u8| {
            symbol.is_ascii_uppercase() && !held.contains(&symbol.to_ascii_lowercase())
        };
        let open = symbols.iter().map(|&symbol| symbol != WALL && !is_shut(symbol)).collect();
        let grid = Grid { shape: [1, height, width], open };
        let is_on_border = |&[_, row, column]: &[usize; 3]| {
            row == 0 || column == 0 || row == height - 1 || column == width - 1
        };
        let border: Vec<_> = grid.cells().filter(is_on_border).collect();
        let steps = grid.steps_from(&border);
        let reached = (0..symbols.len()).filter(|&index| steps[index].is_some());
        reached.map(|index| symbols[index]).collect()
    }
}
