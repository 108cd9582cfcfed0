//! One cell of a drawn grid: a background, and on it perhaps a marker, an arrow and a number.

use std::cmp::Ordering::{Equal, Greater, Less};

use crate::palette::{self, Colour};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Background {
    /// Between maps, or where rows or columns are left out.
    Nothing,
    Wall,
    /// Open, in a figure that does not show what is reached.
    #[default]
    Plain,
    Unreached,
    /// Reached in this round, from 0.
    Round(usize),
}

/// In order of importance: a block shows the first kind that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MarkerKind {
    Start,
    Exit,
    /// An exit that is also a door.
    LockedExit,
    Treasure,
    Key,
    /// A key that is also taken from beside it.
    Button,
    Door,
    /// Where a link leads from.
    Link,
    /// Where a link leads to, with none back.
    Landing,
    OneWay,
    Stairs,
}

impl MarkerKind {
    /// The other kinds are part of the way, and nothing that a player could miss.
    pub(crate) fn can_be_missed(self) -> bool {
        !matches!(self, Self::Link | Self::Landing | Self::OneWay | Self::Stairs)
    }
}

/// A symbol on a disc or a square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Marker {
    pub(crate) kind: MarkerKind,
    pub(crate) symbol: char,
    pub(crate) colour: Colour,
    /// Out of reach, or for a door, shut.
    pub(crate) is_missed: bool,
}

impl Marker {
    pub(crate) fn new(kind: MarkerKind, symbol: char) -> Self {
        let colour = match kind {
            MarkerKind::Start => palette::START,
            MarkerKind::Exit => palette::INK,
            MarkerKind::Link => palette::LINK,
            _ => palette::WHITE,
        };
        Self { kind, symbol, colour, is_missed: false }
    }
}

/// The way that a route leaves a cell, or fails to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arrow {
    /// To a floor with a higher number.
    Up,
    Down,
    /// Within the floor, as this character points.
    Flat(char),
    /// By a link.
    Jump,
    /// The walk has got stuck here.
    Stuck,
}

impl Arrow {
    /// The step between two different cells, each a floor, a row and a column.
    pub(crate) fn between(from: [usize; 3], to: [usize; 3]) -> Self {
        match [0, 1, 2].map(|axis| to[axis].cmp(&from[axis])) {
            [Greater, _, _] => Self::Up,
            [Less, _, _] => Self::Down,
            [Equal, Less, Less] => Self::Flat('↖'),
            [Equal, Less, Equal] => Self::Flat('↑'),
            [Equal, Less, Greater] => Self::Flat('↗'),
            [Equal, Equal, Less] => Self::Flat('←'),
            [Equal, Equal, _] => Self::Flat('→'),
            [Equal, Greater, Less] => Self::Flat('↙'),
            [Equal, Greater, Equal] => Self::Flat('↓'),
            [Equal, Greater, Greater] => Self::Flat('↘'),
        }
    }

    /// Whether it is an ordinary step, which the cells around it make plain.
    pub(crate) fn is_flat(self) -> bool {
        matches!(self, Self::Flat(_))
    }

    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Up => '▲',
            Self::Down => '▼',
            Self::Flat(symbol) => symbol,
            Self::Jump => '»',
            Self::Stuck => '×',
        }
    }
}

/// Why a cell is set apart. The first kinds get the best places for their captions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Blame {
    Stuck,
    /// The door at which a player gets stuck.
    LastDoor,
    /// A single-use door on the way there.
    SpendingDoor,
    SpentKey,
    LeftBehind,
    DoorWithoutKey,
    DoorWithTooFewKeys,
    DoorWithKeyOutOfReach,
    DoorWithKeyBehindIt,
    KeyOfShutDoor,
    WalledOff,
    LockedAway,
    /// A part of the goal that can be reached, but not together with the rest.
    Shortfall,
}

impl Blame {
    pub(crate) fn caption(self) -> &'static str {
        match self {
            Self::Stuck => "stuck from here",
            Self::LastDoor => "stuck after this door",
            Self::SpendingDoor => "uses up a key",
            Self::SpentKey => "spent key",
            Self::LeftBehind => "left behind",
            Self::DoorWithoutKey => "shut: there is no key",
            Self::DoorWithTooFewKeys => "shut: too few keys",
            Self::DoorWithKeyOutOfReach => "shut: key out of reach",
            Self::DoorWithKeyBehindIt => "shut: key behind its own door",
            Self::KeyOfShutDoor => "key of a shut door",
            Self::WalledOff => "walled off",
            Self::LockedAway => "locked away",
            Self::Shortfall => "no game gets all",
        }
    }
}

/// What is drawn for one cell of the input, or for a block of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    pub(crate) background: Background,
    /// Whether it is a block with both wall and open cells in it.
    pub(crate) is_partly_wall: bool,
    pub(crate) marker: Option<Marker>,
    /// The next most important, on a cell that holds several things.
    pub(crate) second_marker: Option<Marker>,
    pub(crate) arrow: Option<Arrow>,
    /// Its place, from 1, in a list below the drawing.
    pub(crate) number: Option<usize>,
    pub(crate) blame: Option<Blame>,
}

impl Cell {
    pub(crate) fn of(background: Background) -> Self {
        Self { background, ..Self::default() }
    }

    /// Its markers, the more important first.
    pub(crate) fn markers(&self) -> impl Iterator<Item = Marker> + use<> {
        self.marker.into_iter().chain(self.second_marker)
    }

    /// Keeps the two most important of its markers and this one.
    pub(crate) fn add_marker(&mut self, marker: Marker) {
        if self.marker.is_none_or(|own| marker.kind < own.kind) {
            self.second_marker = self.marker.replace(marker);
        } else if self.second_marker.is_none_or(|own| marker.kind < own.kind) {
            self.second_marker = Some(marker);
        }
    }

    /// Takes another cell into this block. Reached counts for more than unreached, and that for more
    /// than wall.
    pub(crate) fn merge(&mut self, other: Self) {
        let is_wall = self.background == Background::Wall;
        let other_is_wall = other.background == Background::Wall;
        self.is_partly_wall |= is_wall != other_is_wall;
        if is_wall || (self.background == Background::Unreached && !other_is_wall) {
            self.background = other.background;
        }
        if let Some(marker) = other.marker
            && self.marker.is_none_or(|own| marker.kind < own.kind)
        {
            self.marker = Some(marker);
            self.second_marker = other.second_marker;
        }
    }
}
