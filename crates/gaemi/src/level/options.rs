//! The rules of play.

use super::Lock;

/// Where play begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// On the level's one [`Tile::Start`](super::Tile::Start).
    #[default]
    Tile,
    /// All around the first floor. The player may enter at any cell of its border, and leave again.
    Outside,
}

/// The rules of play. By default the player begins on the start tile with no keys, and steps to the
/// four cells that share a side.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) start: Start,
    pub(super) holding: u64,
}

impl Options {
    /// The default rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets where play begins.
    pub fn start(mut self, start: Start) -> Self {
        self.start = start;
        self
    }

    /// Sets the keys that the player begins with.
    pub fn holding(mut self, keys: impl IntoIterator<Item = Lock>) -> Self {
        self.holding = keys.into_iter().fold(0, |held, key| held | key.bit());
        self
    }
}
