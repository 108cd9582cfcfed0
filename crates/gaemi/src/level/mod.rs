//! Levels: grids with keys and doors, on one floor or several.
//!
//! A cell is `[floor, row, column]`, counted from zero. A key opens every door of its [`Lock`].
//!
//! ```
//! use gaemi::level::{Level, Lock, Options, Tile};
//!
//! let (a, b) = (Lock::from_letter('a').unwrap(), Lock::from_letter('b').unwrap());
//! let row = [Tile::Treasure, Tile::Door(b), Tile::Start, Tile::Key(a), Tile::Door(a), Tile::Treasure];
//! let level = Level::from_fn([1, 1, 6], |[_, _, column]| row[column])?;
//!
//! let reach = level.reach(&Options::new())?;
//! assert!(reach.collected().eq([[0, 0, 5]]) && reach.missed().eq([[0, 0, 0]]));
//! assert_eq!(level.reach(&Options::new().holding([b]))?.collected().count(), 2);
//! # Ok::<(), gaemi::Error>(())
//! ```

mod builder;
mod flood;
mod grid;
mod options;
mod reach;
#[cfg(test)]
mod tests;
pub(crate) mod tile;

pub(crate) use builder::Builder;
pub use grid::Level;
pub use options::{Options, Start};
pub use reach::Reach;
pub use tile::{Lock, Tile};
