//! The level that a command works on, and its tiles in the words and the lines of its file.

use gaemi::Error;
use gaemi::format::level::{Contents, Legend};
use gaemi::level::{Check, Goal, Level, Lock, Route, Tile};
use gaemi_draw::Figure;

use crate::failure::Failure;
use crate::report::{file_and_place, plain};

pub(super) struct Space<'a> {
    /// What messages call the file.
    pub(super) name: String,
    pub(super) contents: Contents,
    pub(super) legend: &'a Legend,
}

impl Space<'_> {
    pub(super) fn level(&self) -> &Level {
        self.contents.level()
    }

    pub(super) fn lock_name(&self, lock: Lock) -> &str {
        self.legend.name(lock).unwrap_or_default()
    }

    /// A tile that a report can mention, in words such as `door A` or `red key`.
    pub(super) fn tile_name(&self, tile: Tile) -> String {
        let (noun, lock) = match tile {
            Tile::Key(lock) => ("key", lock),
            Tile::Door(lock) => ("door", lock),
            Tile::Treasure => return "treasure".into(),
            Tile::Exit => return "exit".into(),
            _ => return "start".into(),
        };
        let lock_name = self.lock_name(lock);
        match self.legend.symbol(tile) {
            // One letter says less than the symbol that the designer sees.
            Some(symbol) if lock_name.len() == 1 => plain(&format!("{noun} {symbol}")),
            _ => plain(&format!("{lock_name} {noun}")),
        }
    }

    /// Where a cell is in the file, and what is on it: `crypt.txt:3:5: door A`.
    pub(super) fn mention(&self, cell: [usize; 3]) -> String {
        let place = file_and_place(&self.name, self.contents.place(cell).as_ref());
        format!("{place}: {}", self.tile_name(self.level().tile(cell)))
    }

    pub(super) fn check_figure(&self, check: &Check) -> Figure {
        gaemi_draw::level::check_figure(&self.name, self.level(), self.legend, check)
    }

    pub(super) fn route_figure(&self, route: &Route, is_shortest: bool) -> Result<Figure, Error> {
        gaemi_draw::level::route_figure(&self.name, self.level(), self.legend, route, is_shortest)
    }

    /// An error of the engine, in the terms of the file and the flags.
    pub(super) fn failure(&self, error: Error) -> Failure {
        match error {
            Error::SecondStart { first, second, .. } => {
                let line = self.contents.place(first).map_or(0, |place| place.line());
                let message =
                    format!("this is a second start, after the one on line {line}; expected one");
                Failure::at(&self.name, self.contents.place(second).as_ref(), message)
            }
            Error::NoStart => {
                let expected = self.expected_symbol(Tile::Start);
                Failure::about(&self.name, format!("the level has no start; expected {expected}"))
            }
            Error::NoGoal { goal, .. } => {
                let (noun, expected) = match goal {
                    Goal::Exit => ("exit", self.expected_symbol(Tile::Exit)),
                    Goal::Treasure => ("treasure", self.expected_symbol(Tile::Treasure)),
                    _ => ("key", "one".into()),
                };
                let message =
                    format!("the level has no {noun}; expected {expected}, or another `--goal`");
                Failure::about(&self.name, message)
            }
            other => Failure::about(&self.name, other),
        }
    }

    fn expected_symbol(&self, tile: Tile) -> String {
        match self.legend.symbol(tile) {
            Some(symbol) => format!("`{symbol}`"),
            None => "a symbol for it in the legend".into(),
        }
    }
}
