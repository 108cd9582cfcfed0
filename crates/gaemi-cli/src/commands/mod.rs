//! A file for each command, and the flows that several of them share.
//!
//! Every flow opens its outputs, reads and checks its input, answers, draws, and then puts its files
//! in place.

pub(crate) mod ant;
pub(crate) mod completions;
pub(crate) mod escape;
pub(crate) mod generate;
pub(crate) mod keys;
pub(crate) mod level;
pub(crate) mod man;
#[cfg(unix)]
pub(crate) mod stress;
pub(crate) mod surface;
pub(crate) mod volume;

mod contest;
mod field;
mod route;
mod table;
