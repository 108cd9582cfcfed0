//! A file for each command, and the flows that several of them share.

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

mod batch;
mod contest;

use crate::lines::{json_line, plain_line};
use crate::status::Status;
