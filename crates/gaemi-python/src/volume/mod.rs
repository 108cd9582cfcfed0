//! Volumes. A 2D array is a volume whose first side is 1, and only its answers lose that axis again.

mod ends;
mod grid;
mod mask;
mod placement;
mod read;
mod space;

pub(crate) use ends::Sources;
pub(crate) use grid::Grid;
pub(crate) use mask::MaskClassifier;
pub(crate) use placement::Placement;
pub(crate) use read::read_volume;
pub(crate) use space::{Routes, Volume};
