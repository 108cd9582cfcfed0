//! Readers of files.
//!
//! [`escape`], [`keys`] and [`ant`] read the three contest problems, case by case, from anything
//! that implements [`Read`](std::io::Read). They buffer by themselves, and take text as people save
//! it: with any line ends, in UTF-8, UTF-16 or CP949, with stray spaces, or under a title.
//!
//! [`volume`] reads scans and voxel maps, [`level`] levels drawn as text, and [`surface`] meshes.
//!
//! The wording of errors and warnings is for people, and may change between releases.

pub mod ant;
pub mod escape;
pub mod keys;
pub mod level;
pub mod surface;
pub mod volume;
pub mod write;

mod cases;
mod error;
mod message;
mod peeked;
mod place;
mod text;

pub use cases::Cases;
pub use error::{Error, ErrorKind, Warning};
pub use place::Place;
