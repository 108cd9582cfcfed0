//! Text levels and the files of Tiled and LDtk give the level that was drawn, or an error.

// What the tests share.
mod reading;

mod games;
mod ldtk;
mod legends;
mod selectors;
mod shapes;
mod tiled;
mod tiled_errors;
mod worlds;
