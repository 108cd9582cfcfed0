//! Where answers go, so that a run loses nothing.
//!
//! | Promise | File |
//! |---|---|
//! | no output is an input, or another output | `overlap.rs` |
//! | a closed pipe changes neither the status nor a file | `sink.rs` |
//! | files are replaced together at the end, or not at all | `draft.rs` |
//! | Ctrl-C leaves no temporary file | `draft.rs`, `signals.rs` |

mod draft;
mod kind;
mod overlap;
mod signals;
mod sink;
mod target;

pub(crate) use kind::FileKind;
pub(crate) use overlap::Files;
pub(crate) use sink::{Output, finish_all};
