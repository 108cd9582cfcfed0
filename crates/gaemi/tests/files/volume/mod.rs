//! Every volume format gives the cells that were saved, and a damaged file gives an error.

// What the tests share.
mod reading;
mod saving;

mod costs;
mod errors;
mod folders;
mod frames;
mod maps;
mod numpy;
mod pgm;
mod png;
mod scans;
mod sources;
mod stacks;
mod tiff;
mod values;
mod world;
