//! The files of Tiled and LDtk give the level that the editor shows, and a damaged one an error.

#![cfg(all(feature = "ldtk", feature = "tiled"))]

// What the tests share.
mod reading;

mod ldtk;
mod tiled;
mod tiled_errors;
