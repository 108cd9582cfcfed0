//! What a volume's reader returns.

use std::sync::Arc;

use crate::format::Warning;
use crate::volume::{Moves, Volume};

/// A volume, with what its file says about it.
#[derive(Clone, Debug)]
pub struct Contents {
    pub(super) volume: Volume,
    pub(super) axes: usize,
    /// Whether the format calls its axes x, y and z, in that order.
    pub(super) is_xyz: bool,
    pub(super) moves: Moves,
    pub(super) stored_spacing: [Option<f64>; 3],
    /// It is shared with the readers of queries.
    pub(super) water: Option<Arc<Volume>>,
    pub(super) warnings: Vec<Warning>,
}

impl Contents {
    pub(super) fn new(volume: Volume, axes: usize) -> Self {
        Self {
            volume,
            axes,
            is_xyz: false,
            moves: Moves::Six,
            stored_spacing: [None; 3],
            water: None,
            warnings: Vec::new(),
        }
    }

    /// The volume.
    pub fn volume(&self) -> &Volume {
        &self.volume
    }

    /// The volume alone.
    pub fn into_volume(self) -> Volume {
        self.volume
    }

    /// The water of a Moving AI map, as a volume in which only the water is open. There is none if
    /// the map has no water, or if [`Options::open`](super::Options::open) was set.
    ///
    /// Water can be crossed but not entered from land, so a route between two cells of it never
    /// leaves it.
    ///
    /// ```
    /// use gaemi::format::volume::{self, Options};
    ///
    /// let file = std::io::Cursor::new("type octile\nheight 1\nwidth 3\nmap\n.WW\n");
    /// let map = volume::read(file, &Options::new())?;
    /// let scenario = "version 1\n0 lake.map 3 1 1 0 2 0 1\n";
    /// let query = volume::queries(scenario.as_bytes(), &map).next().unwrap()?;
    /// assert!(query.is_on_water());
    /// assert!(map.water().unwrap().is_open(query.start()));
    /// # Ok::<(), gaemi::format::Error>(())
    /// ```
    pub fn water(&self) -> Option<&Volume> {
        self.water.as_deref()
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
