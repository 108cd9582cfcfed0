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

mod budget;
pub(crate) mod builder;
mod check;
mod cuts;
mod flood;
mod goal;
mod grid;
mod metered;
mod options;
mod questions;
mod reach;
mod route;
mod states;
#[cfg(test)]
mod tests;
pub(crate) mod tile;

pub use check::{Cause, Check, OutOfReach, Round, ShutDoor, Verdict};
pub use goal::Goal;
pub use grid::Level;
pub use options::{Moves, Options, Start};
pub use reach::Reach;
pub use route::Route;
pub use tile::{Lock, Tile};
