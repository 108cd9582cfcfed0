//! A level as its symbols, and the rules of play, one step at a time.

use std::collections::BTreeSet;

use crate::grid::{Grid, neighbourhood};

pub(super) type Cell = [usize; 3];
/// The state of a game, but for where the player is: the keys, single-use doors and cells of the goal
/// that have been stepped on.
pub(super) type Used = BTreeSet<Cell>;

pub(super) const WALL: u8 = b'#';
pub(super) const FLOOR: u8 = b'.';
pub(super) const START: u8 = b'@';
pub(super) const EXIT: u8 = b'>';
pub(super) const TREASURE: u8 = b'$';
pub(super) const STAIRS: u8 = b'%';
/// The goal of a key of every lock.
pub(super) const ALL_KEYS: u8 = b'a';

/// A level with its rules. A small letter is a key, and its capital a door of the same lock.
#[derive(Clone, Debug)]
pub struct Dungeon {
    /// The number of floors, rows and columns.
    pub shape: [usize; 3],
    /// The symbol of each cell, in C order.
    pub symbols: Vec<u8>,
    /// `>` for an exit, `$` for all treasure, or `a` for a key of every lock.
    pub goal: u8,
    /// The small letters of the locks whose keys are single-use.
    pub spent: Vec<u8>,
    /// The keys held at the start.
    pub holding: Vec<u8>,
    /// Whether there are eight moves.
    pub diagonals: bool,
}

impl Dungeon {
    /// The level as a file has it.
    pub fn text(&self) -> String {
        let [_, rows, columns] = self.shape;
        let floor_text = |floor: &[u8]| floor.chunks(columns).collect::<Vec<_>>().join(&b'\n');
        let floors: Vec<_> = self.symbols.chunks(rows * columns).map(floor_text).collect();
        String::from_utf8(floors.join(b"\n\n".as_slice())).expect("symbols are ASCII") + "\n"
    }

    /// The symbol at a cell; wall outside.
    pub fn at(&self, [floor, row, column]: Cell) -> u8 {
        let [floors, rows, columns] = self.shape;
        if floor < floors && row < rows && column < columns {
            self.symbols[(floor * rows + row) * columns + column]
        } else {
            WALL
        }
    }

    /// The cells whose symbol is wanted, row by row.
    pub fn cells(&self, wanted: impl Fn(u8) -> bool) -> Vec<Cell> {
        let grid = Grid { shape: self.shape, open: vec![true; self.symbols.len()] };
        grid.cells().filter(|&cell| wanted(self.at(cell))).collect()
    }

    /// The cells one step away that are not wall.
    pub fn beside(&self, cell: Cell) -> Vec<Cell> {
        let is_step = |next: Cell| match [0, 1, 2].map(|axis| cell[axis].abs_diff(next[axis])) {
            [0, 1, 0] | [0, 0, 1] => true,
            [0, 1, 1] => self.diagonals,
            [1, 0, 0] => self.at(cell) == STAIRS && self.at(next) == STAIRS,
            _ => false,
        };
        neighbourhood(cell).filter(|&next| self.at(next) != WALL && is_step(next)).collect()
    }

    /// Whether `cell` has a key or a door of a single-use lock.
    pub(super) fn is_single_use(&self, cell: Cell) -> bool {
        self.spent.contains(&self.at(cell).to_ascii_lowercase())
    }

    /// Whether `cell` has a door that has not used up a key yet.
    pub(super) fn is_unopened_door(&self, cell: Cell, used: &Used) -> bool {
        self.at(cell).is_ascii_uppercase() && !used.contains(&cell)
    }

    /// Whether `cell`, which is not wall, is free or has a door that a key at hand opens.
    pub(super) fn can_enter(&self, cell: Cell, used: &Used) -> bool {
        if !self.is_unopened_door(cell, used) {
            return true;
        }
        let door = self.at(cell);
        let key = door.to_ascii_lowercase();
        let used_count = |symbol| used.iter().filter(|&&at| self.at(at) == symbol).count();
        let keys_gained =
            used_count(key) + self.holding.iter().filter(|&&held| held == key).count();
        let keys_spent = if self.is_single_use(cell) { used_count(door) } else { 0 };
        keys_gained > keys_spent
    }

    pub(super) fn step_on(&self, cell: Cell, used: &mut Used) {
        let symbol = self.at(cell);
        if symbol.is_ascii_lowercase() || symbol == self.goal || self.is_single_use(cell) {
            used.insert(cell);
        }
    }

    pub(super) fn has_won(&self, used: &Used) -> bool {
        let met: Vec<_> = used.iter().map(|&cell| self.at(cell)).collect();
        let treasure_in =
            |symbols: &[u8]| symbols.iter().filter(|&&symbol| symbol == TREASURE).count();
        match self.goal {
            EXIT => met.contains(&EXIT),
            TREASURE => treasure_in(&met) == treasure_in(&self.symbols),
            _ => {
                let mut keys = self.symbols.iter().filter(|symbol| symbol.is_ascii_lowercase());
                keys.all(|key| met.contains(key))
            }
        }
    }

    /// Whether `walk` keeps the rules, and wins with its last step.
    pub fn is_won_by(&self, walk: &[Cell]) -> bool {
        if self.at(walk[0]) != START {
            return false;
        }
        let mut used = Used::new();
        for &[from, to] in walk.array_windows() {
            let is_allowed = self.beside(from).contains(&to) && self.can_enter(to, &used);
            if !is_allowed || self.has_won(&used) {
                return false;
            }
            self.step_on(to, &mut used);
        }
        self.has_won(&used)
    }
}
