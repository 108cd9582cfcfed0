//! The three engines of gaemi. They read no file.
//!
//! Depend on the crate `gaemi`, which has the same items under the paths that the docs show.

pub mod level;
pub mod surface;
pub mod volume;

// Internal: public only for gaemi's other crates, and free to change in any release.
#[doc(hidden)]
pub mod batch;
#[doc(hidden)]
pub mod kernel;
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod progress;
#[doc(hidden)]
pub mod shape;
#[doc(hidden)]
pub mod unit;

mod error;
mod holder;
mod lists;
mod outcome;
mod sets;

pub use error::Error;
pub use outcome::{Outcome, Partial};
pub use progress::Progress;
