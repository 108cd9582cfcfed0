//! The one scanner under every text format.
//!
//! It has two speeds. [`Raw`] hands rows straight from the read buffer to a vector
//! kernel. Any line that the kernel declines is decoded and tidied on its own, and parsed by the
//! helpers here, so forgiving odd files costs clean ones nothing.

mod decode;
mod grid;
mod numbers;
mod raw;
mod scanner;
mod table;
mod title;

pub(super) use decode::Decoded;
pub(super) use grid::{Alphabet, Grid};
pub(super) use numbers::{Numbers, starts_with_number};
pub(super) use raw::Raw;
pub(super) use scanner::{Scanner, Text};
pub(super) use table::Table;
