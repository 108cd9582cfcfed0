//! Shortest routes through a 3D grid of open and solid cells.
//!
//! Build a [`Volume`], then ask it for one [`route`](Volume::route) or [`field`](Volume::field), or
//! give it to a [`Solver`] for many. A cell is `[i, j, k]`, counted from zero.
//!
//! ```
//! use gaemi::volume::{Options, Solver, Volume};
//!
//! let volume = Volume::from_fn([3, 3, 3], |cell| cell != [1, 1, 1])?;
//! let mut solver = Solver::new(&volume, &Options::new())?;
//! let route = solver.route([1, 1, 0], [1, 1, 2])?.found().unwrap();
//! assert_eq!((route.length(), route.points().len()), (4.0, 5));
//! assert_eq!(solver.length([0, 0, 0], [2, 2, 2])?.found(), Some(6.0));
//! # Ok::<(), gaemi::Error>(())
//! ```

mod astar;
mod buckets;
mod builder;
mod field;
mod grid;
mod one_call;
mod options;
mod region;
mod route;
mod rules;
#[cfg(feature = "format")]
mod sketch;
mod slice;
mod small;
mod solver;
#[cfg(test)]
mod tests;
mod transpose;
mod wave;

pub use builder::Builder;
pub use field::Field;
pub use grid::Volume;
pub use options::{Moves, Options};
pub use region::Region;
pub use route::Route;
#[cfg(feature = "format")]
pub(crate) use sketch::Sketch;
pub use slice::{Flag, SliceOptions};
pub use solver::Solver;
