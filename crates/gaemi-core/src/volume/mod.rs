//! Shortest routes through a 3D grid of open and solid cells.
//!
//! Build a [`Volume`], then ask it for one [`route`](Volume::route) or [`field`](Volume::field), or
//! give it to a [`Solver`] for many. A cell is `[i, j, k]`, counted from zero.
//!
//! ```
//! # use gaemi_core as gaemi;
//! use gaemi::volume::{Options, Solver, Volume};
//!
//! let volume = Volume::from_fn([3, 3, 3], |cell| cell != [1, 1, 1])?;
//! let mut solver = Solver::new(&volume, &Options::new())?;
//! let route = solver.route([1, 1, 0], [1, 1, 2])?.found().unwrap();
//! assert_eq!((route.length(), route.points().len()), (4.0, 5));
//! assert_eq!(solver.length([0, 0, 0], [2, 2, 2])?.found(), Some(6.0));
//! # Ok::<(), gaemi::Error>(())
//! ```

// The space.
mod alignment;
mod builder;
mod costs;
mod frame;
mod from_costs;
mod globe;
mod grid;
mod orientation;
mod place;
mod transpose;
mod world;

// Questions and answers.
mod corners;
mod field;
mod moves;
mod nearest;
mod one_call;
mod options;
mod probes;
mod region;
mod route;
mod shut_in;
mod solver;
mod sources;
mod tortuosity;
mod tree;

// What the searches share.
mod metered;
mod query;
mod rules;
mod seeds;
mod step;
mod terrain;
mod weights;

// The searches. `choice` chooses among them, and is the place to start reading.
mod any_angle;
mod astar;
mod breadth_first;
mod choice;
mod components;
mod dial;
mod dijkstra;
mod flood;
mod octile;
mod overlap;
mod searches;
mod settled;
mod small;
mod straight;
mod tiled;

#[cfg(test)]
mod tests;

pub use builder::{Builder, Flag, SliceOptions};
pub use field::{Distances, Field, Nearest, Summary};
pub use frame::Frame;
pub use from_costs::Cost;
pub use grid::Volume;
pub use moves::Moves;
pub use options::{Options, Slope, Step};
pub use region::Region;
pub use route::Route;
pub use shut_in::{End, ShutIn};
pub use solver::Solver;
pub use sources::Sources;
pub use tortuosity::Tortuosity;
#[doc(hidden)]
pub use {
    alignment::Alignment, alignment::Misfit, frame::are_same_sizes, globe::Tangent,
    moves::Question, place::Place, place::Projection, place::World, place::is_sheared,
    tree::Routes,
};
