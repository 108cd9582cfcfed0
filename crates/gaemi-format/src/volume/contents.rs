//! What a volume's reader returns.

use std::sync::Arc;

use super::geometry::Geometry;
use super::layout::Layout;
use super::placement::Placement;
use crate::message::Message;
use crate::{Error, Warning};
use gaemi_core::volume::{Frame, Moves, Options, Question, Volume};

/// A volume with its file's metadata.
#[derive(Clone, Debug)]
pub struct Contents {
    pub(super) volume: Volume,
    pub(super) geometry: Geometry,
    pub(super) placement: Placement,
    /// The names that the options gave to axes. They hold for an array of sources too.
    pub(super) given_axes: Option<String>,
    /// The cell size that the options gave.
    given_spacing: Option<Vec<f64>>,
    /// Whether lists of cells hold points in the world.
    is_world: bool,
    /// The moves that the format prescribes, if any.
    pub(super) moves: Option<Moves>,
    /// If a label image was read, the labels of the open cells in C order.
    pub(super) labels: Vec<i64>,
    /// The readers of queries share it.
    pub(super) water: Option<Arc<Volume>>,
    pub(super) warnings: Vec<Warning>,
}

impl Contents {
    /// Gives `volume` its frame. `axes` is the bare frame of its file.
    pub(super) fn new(
        volume: Volume,
        axes: Frame,
        geometry: Geometry,
        options: &super::Options,
    ) -> Result<Self, Error> {
        let frame = geometry.frame(&Layout::of(volume.shape(), axes), options)?;
        if options.is_world && frame.place().is_none() {
            let fault = " needs a place in the world, and the file gives none; expected a GeoTIFF of \
                         one page, or a scan with an affine";
            return Err(Error::bad_option(Message::default().option("world").text(fault)));
        }
        Ok(Self {
            volume: volume.with_frame(frame),
            placement: Placement { map: geometry.map.clone(), ..Placement::of(frame) },
            geometry,
            given_axes: options.axes.clone(),
            given_spacing: options.spacing.clone(),
            is_world: options.is_world,
            moves: None,
            labels: Vec::new(),
            water: None,
            warnings: Vec::new(),
        })
    }

    pub(super) fn frame(&self) -> &Frame {
        &self.placement.frame
    }

    pub(super) fn layout(&self) -> Layout {
        Layout { is_world: self.is_world, ..Layout::of(self.volume.shape(), *self.frame()) }
    }

    /// Returns the volume.
    pub fn volume(&self) -> &Volume {
        &self.volume
    }

    /// Returns the volume by value.
    pub fn into_volume(self) -> Volume {
        self.volume
    }

    /// Returns the water of a Moving AI map, as a volume in which only the water is open. It is
    /// `None` if the map has no water, or if [`Options::open`](super::Options::open) was set.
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

    /// Returns the number of coordinates in the file: 2 or 3. Point `(a, b)` of a 2D file is `[0,
    /// a, b]`.
    pub fn axes(&self) -> usize {
        self.frame().axes()
    }

    /// Returns the default moves: 26 for Moving AI's formats, and else [those of the
    /// volume](Options::moves).
    pub fn moves(&self) -> Moves {
        self.search_options().moves_for(Question::Distance, &self.volume)
    }

    /// Returns the size of a cell that a search takes by default: the one given to the reader, or
    /// else the stored one, or else 1. On the globe, it is the metres at the middle latitude.
    pub fn spacing(&self) -> [f64; 3] {
        let mut sizes = self.search_options().cell_size(&self.volume);
        sizes[..self.frame().first_axis()].fill(1.0);
        sizes
    }

    /// Returns the options of a search with the format's default moves, as the command and Python
    /// start from them.
    ///
    /// ```
    /// use gaemi::format::volume::{self, Options};
    ///
    /// let file = std::io::Cursor::new("type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
    /// let map = volume::read(file, &Options::new())?;
    /// let route = map.volume().route([0, 0, 0], [0, 1, 1], &map.search_options())?;
    /// assert_eq!(route.found().unwrap().points().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search_options(&self) -> Options {
        let options = self.moves.map_or_else(Options::new, |moves| Options::new().moves(moves));
        // The frame has this size too, but cannot say that it was the caller's choice.
        match &self.given_spacing {
            Some(sizes) => options.spacing(sizes),
            None => options,
        }
    }

    /// As [`Self::search_options`], with the stored size of each of the file's axes, for
    /// `--spacing file`. Fails if an axis has none.
    #[doc(hidden)]
    pub fn options_with_stored_spacing(&self) -> Result<Options, Error> {
        if self.frame().is_on_globe() || self.frame().cell_size().is_some() {
            return Ok(self.search_options());
        }
        Ok(self.search_options().spacing(self.geometry.require_sizes(&self.layout())?))
    }

    /// Returns the size of a cell along each axis, as far as the file stores it, even if that is only
    /// as dots per inch. All are in one unit, and a 2D file has none for the first axis.
    pub fn stored_spacing(&self) -> [Option<f64>; 3] {
        self.geometry.sizes
    }

    /// Returns what the [writers](crate::write) need to lay an answer over this volume.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// Returns the reader's warnings.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
