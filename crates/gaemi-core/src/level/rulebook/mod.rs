//! The rules of play, stated once.
//!
//! A *state* of play is a position and an inventory.
//!
//! | File | Says |
//! |---|---|
//! | `things` | which doors and items there are, and which bit of an inventory stands for each |
//! | `rules` | whether they can be stepped on, what that does, and when the level is won |
//! | `steps` | where one step leads from a position: walls, stairs, one-way cells and links |
//! | `board` | what lies at each position |
//!
//! Two facts follow from the rules, and every search relies on them. A door that has been passed can
//! always be passed again. And having taken more never makes a state worse.

mod board;
mod rules;
mod steps;
mod things;

pub(super) use board::Board;
pub(super) use steps::{Position, Steps, border, forced_position};
pub(super) use things::{Rules, Thing, things_among};
