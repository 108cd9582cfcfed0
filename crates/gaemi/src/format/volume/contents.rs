//! What a volume's reader returns.

use crate::format::Warning;
use crate::volume::{Moves, Volume};

/// A volume, with what its file says about it.
#[derive(Clone, Debug)]
pub struct Contents {
    pub(super) volume: Volume,
    pub(super) axes: usize,
    pub(super) moves: Moves,
    pub(super) stored_spacing: [Option<f64>; 3],
    pub(super) warnings: Vec<Warning>,
}

impl Contents {
    pub(super) fn new(volume: Volume, axes: usize) -> Self {
        Self { volume, axes, moves: Moves::Six, stored_spacing: [None; 3], warnings: Vec::new() }
    }

    /// The volume.
    pub fn volume(&self) -> &Volume {
        &self.volume
    }

    /// The volume alone.
    pub fn into_volume(self) -> Volume {
        self.volume
    }

    /// The number of coordinates in the file: 2 or 3. Point `(a, b)` of a 2D file is `[0, a, b]`.
    pub fn axes(&self) -> usize {
        self.axes
    }

    /// The moves that are usual for the format: 26 for Moving AI's, and 6 for the others.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The size of a cell along each axis of the volume, as far as the file stores it. All are in one
    /// unit, and a 2D file has none for the first axis. A search does not use them unless they are
    /// given as its [`spacing`](crate::volume::Options::spacing).
    pub fn stored_spacing(&self) -> [Option<f64>; 3] {
        self.stored_spacing
    }

    /// What was skipped or is doubtful.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
