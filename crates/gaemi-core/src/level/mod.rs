//! Levels: grids with keys and doors, on one floor or several.
//!
//! A cell is `[floor, row, column]`, counted from zero. A key opens every door of its [`Lock`],
//! unless that kind is [single-use](Options::spent).
//!
//! | Question | Answer |
//! |---|---|
//! | Can it be won? Can a player get stuck? What is out of reach, and why? | [`Level::check`] |
//! | What is the shortest way? | [`Level::route`] |
//! | What is in reach, as fast as possible? | [`Level::reach`] |
//!
//! ```
//! # use gaemi_core as gaemi;
//! use gaemi::level::{Level, Lock, Options, Tile, Verdict};
//!
//! let a = Lock::from_letter('a').unwrap();
//! let row = [Tile::Door(a), Tile::Key(a), Tile::Start, Tile::Door(a), Tile::Exit];
//! let level = Level::from_fn([1, 1, 5], |[_, _, column]| row[column])?;
//! assert_eq!(level.check(&Options::new())?.verdict(), Verdict::Safe);
//!
//! let options = Options::new().spent([a]);
//! assert_eq!(level.check(&options)?.soft_lock(), Some(&[[0, 0, 0]][..]));
//! assert_eq!(level.route(&options)?.found().unwrap().length(), 4);
//! # Ok::<(), gaemi::Error>(())
//! ```

// The space.
mod builder;
mod grid;
mod mechanics;
#[doc(hidden)]
pub mod rows;
#[doc(hidden)]
pub mod tile;

// Questions and answers. `questions` starts each.
mod answers;
mod check;
mod goal;
mod options;
mod questions;
mod reach;

// What the searches share.
mod bits;
mod budget;
mod cuts;
mod metered;
mod states;

// The engine, in the order of reading.
mod rulebook;

mod rooms;

mod play;

mod explain;

mod route;

// What is in reach with reusable keys, by a flood of whole patches.
mod flood;

#[cfg(test)]
mod tests;

pub use answers::{Cause, OutOfReach, Round, Route, ShutDoor, Verdict};
pub use builder::Builder;
pub use check::Check;
pub use goal::Goal;
pub use grid::Level;
pub use mechanics::{Direction, Link};
pub use options::{Moves, Options, Start};
pub use reach::Reach;
pub use tile::{Lock, Tile};
