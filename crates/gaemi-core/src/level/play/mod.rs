//! Searches over the states of play on the graph of rooms: can a level be won, can a player get stuck,
//! and what does any play reach?
//!
//! A player is, in effect, everywhere that they can walk to and return from: in their *zone*. Walking,
//! opening reusable doors and taking items that cannot be lost never hurt, so they are done at once.
//! What is left are the *moves*: to open a single-use door, to take an optional item, or to leave the
//! zone by a leap. A level without those is decided by one game, in linear time.
//!
//! | File | Job |
//! |---|---|
//! | `game` | a game in progress, whose moves can be taken back |
//! | `survey`, `player` | the moves that are worth trying |
//! | `search`, `dominance` | the one search, depth first or breadth first |
//! | `winning` | can a state be won? |
//! | `soft_lock` | can a player get stuck, in how few moves, and without what? |
//! | `findings` | runs those, and finds what is in reach |

mod dominance;
mod findings;
mod game;
mod player;
mod search;
mod soft_lock;
mod survey;
mod winning;

pub(super) use findings::Findings;
pub(super) use game::{Game, Move, Style};
pub(super) use survey::Survey;
pub(super) use winning::winning_plan;
