//! A level as it was read.

use super::drawing::Drawing;
use super::legend::Legend;
use crate::format::{Place, Warning};
use crate::level::Level;

/// A level, and where its cells are in the file.
#[derive(Clone, Debug)]
pub struct Contents {
    pub(super) level: Level,
    pub(super) legend: Legend,
    pub(super) drawing: Drawing,
    pub(super) warnings: Vec<Warning>,
}

impl Contents {
    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level alone.
    pub fn into_level(self) -> Level {
        self.level
    }

    /// The legend of this level, which names its locks.
    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    /// What is doubtful.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Where `cell` is written, unless it is padding or outside.
    pub fn place(&self, cell: [usize; 3]) -> Option<Place> {
        self.drawing.place(cell)
    }

    /// A symbol to draw `cell` with.
    pub fn symbol(&self, cell: [usize; 3]) -> char {
        self.drawing.symbol(cell).unwrap_or(' ')
    }
}
