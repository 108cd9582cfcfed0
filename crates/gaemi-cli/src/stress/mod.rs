//! Testing someone's solution: valid inputs of the three problems, and a search for one that it fails.
//!
//! | Step | File |
//! |---|---|
//! | make cases, answer them, and make them simpler | `cases/` |
//! | run the program on an input | `program.rs`, `process.rs`, `hints.rs` |
//! | compare its output with the answer | `judge.rs`, `difference.rs` |
//! | try inputs until one fails, or a saved one | `search.rs`, `saved.rs` |
//! | make that one as simple as it can be | `shrink.rs`, `delta.rs` |
//! | tell the user | `report.rs` |
//!
//! Running a program needs Unix. Elsewhere only `generate` is left, which uses a part of `cases`.

#![cfg_attr(not(unix), allow(dead_code))]

pub(crate) mod cases;
mod delta;
#[cfg(unix)]
mod difference;
#[cfg(unix)]
pub(crate) mod hints;
#[cfg(unix)]
pub(crate) mod judge;
#[cfg(unix)]
mod process;
#[cfg(unix)]
pub(crate) mod program;
#[cfg(unix)]
pub(crate) mod report;
#[cfg(unix)]
pub(crate) mod saved;
#[cfg(unix)]
pub(crate) mod search;
#[cfg(unix)]
mod shrink;
