//! A level's things and places, as its file or its editor calls them.
//!
//! All words from here are safe to print: control characters in users' names are spelled out.

use gaemi::Error;
use gaemi::format::Place;
use gaemi::format::level::Contents;
use gaemi::level::{Goal, Level, Lock, Tile};

use crate::text::{file_and_place, listed, printable};

/// A switch may be a key of dozens of kinds, and a line names only so many.
const MOST_NAMES: usize = 3;

/// A level, and the name of the file that it came from.
pub struct NamedLevel {
    /// What messages call the file.
    pub file: String,
    /// What was read.
    pub contents: Contents,
}

/// An error in the terms of the level's file.
pub struct LevelError {
    /// Where in the file, if that is known.
    pub place: Option<Place>,
    /// The cause, and what was expected.
    pub message: String,
}

/// Which of the things on a cell are meant.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Start,
    Exit,
    Treasure,
    Key,
    Door,
    /// What can be out of reach: an exit, a treasure or a key.
    Item,
    /// An item or a door.
    Thing,
}

impl Role {
    pub(super) fn includes(self, tile: Tile) -> bool {
        match tile {
            Tile::Start => matches!(self, Self::Start),
            Tile::Exit => matches!(self, Self::Exit | Self::Item | Self::Thing),
            Tile::Treasure => matches!(self, Self::Treasure | Self::Item | Self::Thing),
            Tile::Key(_) => matches!(self, Self::Key | Self::Item | Self::Thing),
            Tile::Door(_) => matches!(self, Self::Door | Self::Thing),
            _ => false,
        }
    }
}

impl NamedLevel {
    /// The level itself.
    pub fn level(&self) -> &Level {
        self.contents.level()
    }

    /// The file's name, and the level's if the file holds several.
    pub fn title(&self) -> String {
        match self.contents.name() {
            Some(name) => printable(&format!("{}, level `{name}`", self.file)),
            None => printable(&self.file),
        }
    }

    /// The name of a lock, as it is in the legend. It is not made printable.
    pub fn lock_name(&self, lock: Lock) -> &str {
        self.contents.legend().name(lock).unwrap_or_default()
    }

    /// Restates an error of the engine in the terms of the file. `goal_option` is how the user sets
    /// the goal.
    pub fn explain(&self, error: &Error, goal_option: &str) -> LevelError {
        let mut place = None;
        let mut message = match *error {
            Error::SecondStart { first, second, .. } => {
                place = self.place_of_start(second);
                let first = self.thing_at(first, Role::Start);
                match self.contents.describe(second, Some(Tile::Start)) {
                    Some(second) => {
                        format!("there is a second start {second}, after {first}; expected one")
                    }
                    None => format!("this is a second start, after {first}; expected one"),
                }
            }
            Error::Solid { cell, .. } => {
                place = self.place_of_start(cell);
                let start = self.thing_at(cell, Role::Start);
                format!("{start} is in a wall; expected it on open ground")
            }
            Error::NoStart => {
                format!("the level has no start; expected {}", self.expected(Tile::Start))
            }
            Error::NoGoal { goal, .. } => {
                let (noun, expected) = match goal {
                    Goal::Exit => ("exit", self.expected(Tile::Exit)),
                    Goal::Treasure => ("treasure", self.expected(Tile::Treasure)),
                    _ => ("key", "one".into()),
                };
                format!("the level has no {noun}; expected {expected}, or another `{goal_option}`")
            }
            _ => error.to_string(),
        };
        if let Some(name) = self.contents.name() {
            message = format!("level `{name}`: {message}");
        }
        LevelError { place, message }
    }

    /// Where the start on `cell` is written, if that is in the main file.
    fn place_of_start(&self, cell: [usize; 3]) -> Option<Place> {
        let (other_file, place) = self.contents.locate(cell, Some(Tile::Start));
        place.filter(|_| other_file.is_none())
    }

    fn expected(&self, tile: Tile) -> String {
        if self.is_from_editor() {
            return "a selector in the legend that picks one".into();
        }
        match self.contents.legend().symbol(tile) {
            Some(symbol) => format!("`{symbol}`"),
            None => "a symbol for it in the legend".into(),
        }
    }

    pub(super) fn is_from_editor(&self) -> bool {
        self.contents.origin().is_some()
    }

    /// The tiles of `cell` that have this `role`.
    pub(super) fn tiles(&self, cell: [usize; 3], role: Role) -> impl Iterator<Item = Tile> {
        self.level().tiles(cell).filter(move |&tile| role.includes(tile))
    }

    /// A tile in words such as `door A` or `red key`.
    pub(super) fn tile_name(&self, tile: Tile) -> String {
        let (noun, lock) = match tile {
            Tile::Key(lock) => ("key", lock),
            Tile::Door(lock) => ("door", lock),
            Tile::Treasure => return "treasure".into(),
            Tile::Exit => return "exit".into(),
            _ => return "start".into(),
        };
        let lock_name = self.lock_name(lock);
        if !self.goes_by_letter(tile) {
            return printable(&format!("{lock_name} {noun}"));
        }
        // In text, one letter says less than the symbol that the designer sees.
        match self.contents.legend().symbol(tile) {
            Some(symbol) if !self.is_from_editor() => printable(&format!("{noun} {symbol}")),
            _ => printable(&format!("{noun} {lock_name}")),
        }
    }

    /// As [`Self::tile_name`], inside a sentence: `door A`, but `the red key`.
    pub(super) fn the(&self, tile: Tile) -> String {
        let article = if self.goes_by_letter(tile) { "" } else { "the " };
        format!("{article}{}", self.tile_name(tile))
    }

    fn goes_by_letter(&self, tile: Tile) -> bool {
        matches!(tile, Tile::Key(lock) | Tile::Door(lock) if self.lock_name(lock).len() == 1)
    }

    /// The start of a line of a list, which an editor can follow: `crypt.txt:3:5: door A`.
    pub(super) fn mention(&self, cell: [usize; 3], role: Role) -> String {
        let names = self.tiles(cell, role).map(|tile| self.tile_name(tile));
        self.mention_as(cell, self.tiles(cell, role).next(), &listed(names, "and", MOST_NAMES))
    }

    /// As [`Self::mention`], with the `noun` given. No `tile` means a link or a one-way cell.
    pub(super) fn mention_as(&self, cell: [usize; 3], tile: Option<Tile>, noun: &str) -> String {
        let (file, place) = self.contents.locate(cell, tile);
        let place = file_and_place(file.unwrap_or(&self.file), place.as_ref());
        match self.contents.describe(cell, tile) {
            Some(description) => format!("{place}: {noun} {description}"),
            None => format!("{place}: {noun}"),
        }
    }

    /// A thing inside a sentence: `door A at line 3, column 5`.
    pub(super) fn thing_at(&self, cell: [usize; 3], role: Role) -> String {
        let tile = self.tiles(cell, role).next();
        let noun = tile.map_or("the cell".into(), |tile| self.the(tile));
        format!("{noun} {}", self.whereabouts(cell, tile))
    }

    /// What follows a noun: the editor's object if there is one, and where it is.
    pub(super) fn whereabouts(&self, cell: [usize; 3], tile: Option<Tile>) -> String {
        let description = self.contents.describe(cell, tile);
        description.unwrap_or_else(|| format!("at {}", self.position(cell)))
    }

    /// A cell in the editor's grid, or in the text.
    pub(super) fn position(&self, cell: [usize; 3]) -> String {
        // No object is floor, so this describes the bare cell.
        if let Some(description) = self.contents.describe(cell, Some(Tile::Floor)) {
            return description.trim_start_matches("at ").to_owned();
        }
        match self.contents.place(cell) {
            Some(place) => format!("line {}, column {}", place.line(), place.column()),
            None => format!("cell {cell:?}"),
        }
    }
}
