//! The roles that a legend gives to symbols and selectors, and the rules of its locks and links.

use std::mem::discriminant;

use gaemi_core::level::{Direction, Tile};

/// What a symbol, or a thing that a selector picks, is in the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Tile(Tile),
    /// Floor that takes away a wall.
    Bridge,
    OneWay(Direction),
    /// An end of the legend's link with this number.
    Link(usize, End),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum End {
    /// One of two `ends`, which lead to each other.
    Either,
    From,
    To,
}

/// A table such as `[locks.red]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct NamedLock {
    pub(super) name: String,
    pub(super) is_single_use: bool,
    pub(super) need: usize,
    pub(super) is_wide: bool,
    pub(super) is_taken_from_beside: bool,
}

/// A table such as `[links.blue]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct NamedLink {
    pub(super) name: String,
    pub(super) is_forced: bool,
}

impl Role {
    /// Whether it says only where a player can stand.
    pub(super) fn is_ground(self) -> bool {
        matches!(self, Self::Tile(Tile::Wall | Tile::Floor) | Self::Bridge)
    }

    /// Whether a level would be easier if its selector missed something.
    pub(super) fn bars(self) -> bool {
        matches!(self, Self::Tile(Tile::Wall | Tile::Door(_)) | Self::OneWay(_))
    }

    /// Whether they are the same but for their lock, link or direction.
    pub(super) fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Tile(one), Self::Tile(other)) => discriminant(&one) == discriminant(&other),
            _ => discriminant(&self) == discriminant(&other),
        }
    }

    /// Whether a link leads away from here.
    pub(super) fn is_departure(self) -> bool {
        matches!(self, Self::Link(_, End::Either | End::From))
    }
}

impl NamedLock {
    /// A lock whose one key opens every door for good.
    pub(super) fn plain(name: String) -> Self {
        Self { name, is_single_use: false, need: 1, is_wide: false, is_taken_from_beside: false }
    }

    /// Whether a level needs more than its tiles to follow this lock's rules.
    pub(super) fn needs_builder(&self) -> bool {
        self.need != 1 || self.is_wide || self.is_taken_from_beside
    }
}
