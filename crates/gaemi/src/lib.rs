//! Exact shortest routes in three kinds of space.
//!
//! | Module | Space |
//! |---|---|
//! | [`volume`] | a 3D grid of open and solid cells |
//! | [`level`] | a grid with keys and doors |
//! | [`surface`] | a triangle mesh, or the outside of a box |
//!
//! A space is checked when it is built, never changes afterwards, and can be shared between
//! threads. `Err` means that the question is bad; whether there is a route is an [`Outcome`].
//! Which of several equally short routes you get may change between releases.
//!
//! ```
//! use gaemi::Outcome;
//! use gaemi::volume::{Options, Volume};
//!
//! // A wall across the middle, with one hole.
//! let volume = Volume::from_fn([9, 9, 9], |[i, j, k]| i != 4 || [j, k] == [8, 8])?;
//! match volume.route([0, 0, 0], [8, 0, 0], &Options::new())? {
//!     Outcome::Found(route) => assert_eq!(route.length(), 40.0),
//!     Outcome::Unreachable | Outcome::Stopped(_) => unreachable!(),
//! }
//! # Ok::<(), gaemi::Error>(())
//! ```
//!
//! The `format` module reads files. It comes with the default cargo features; turn them off to
//! compile the engines alone.

#[doc(inline)]
pub use gaemi_core::{Error, Outcome, Partial, Progress, level, surface, volume};
#[doc(hidden)]
pub use gaemi_core::{batch, memory, unit};
#[cfg(feature = "format")]
#[doc(inline)]
pub use gaemi_format as format;
