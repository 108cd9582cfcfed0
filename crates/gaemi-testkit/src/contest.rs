//! The text of the contest problems, and a plain solver for keys.

use std::collections::HashSet;

use crate::{Grid, Rng};

/// One building of the escape problem. The ends must differ.
pub fn building(grid: &Grid, [start, exit]: [[usize; 3]; 2]) -> String {
    let [floors, rows, columns] = grid.shape;
    let mut symbols: Vec<_> = grid.open.iter().map(|&open| if open { '.' } else { '#' }).collect();
    (symbols[grid.index(start)], symbols[grid.index(exit)]) = ('S', 'E');
    let mut text = format!("{floors} {rows} {columns}\n");
    for floor in symbols.chunks(rows * columns) {
        for row in floor.chunks(columns) {
            text.extend(row.iter().chain(&['\n']));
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
        let mut symbol = |&open: &bool| match (open, rng.f64() < items, rng.u8(..3)) {
            (false, ..) => b'*',
            (true, false, _) => b'.',
            (true, true, 0) => b'$',
            (true, true, 1) => b'a' + rng.u8(..letters),
            (true, true, _) => b'A' + rng.u8(..letters),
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
        let (height, width) = (self.rows.len(), self.rows[0].len());
        let mut grid = Grid { shape: [1, height, width], open: Vec::new() };
        let symbols = self.rows.concat();
        let mut held: HashSet<u8> = self.held.bytes().collect();
        loop {
            let is_shut =
                |symbol: u8| symbol.is_ascii_uppercase() && !held.contains(&(symbol | 0x20));
            grid.open = symbols.iter().map(|&symbol| symbol != b'*' && !is_shut(symbol)).collect();
            let on_border =
                |&[_, r, c]: &[usize; 3]| r == 0 || c == 0 || r == height - 1 || c == width - 1;
            let steps = grid.steps_from(&grid.cells().filter(on_border).collect::<Vec<_>>());
            let reached = || {
                symbols.iter().zip(&steps).filter_map(|(&symbol, steps)| steps.and(Some(symbol)))
            };
            let before = held.len();
            held.extend(reached().filter(u8::is_ascii_lowercase));
            if held.len() == before {
                return reached().filter(|&symbol| symbol == b'$').count();
            }
        }
    }
}
