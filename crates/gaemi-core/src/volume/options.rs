//! The options of a search.

use std::ops::ControlFlow;

use super::frame::along_three_axes;
use super::grid::Volume;
use super::moves::{Moves, Question};
use crate::progress::Hook;
use crate::{Error, Progress};

/// What a step costs in a volume [with costs](Volume::from_costs).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// Its length times the mean of its two cells, as in scikit-image's `MCP_Geometric`.
    #[default]
    Mean,
    /// The cost of the cell that it enters, whatever its length, as in dijkstra3d and most games.
    Enter,
}

/// How the slope of a step sets its cost, in a volume [with heights](Volume::with_heights).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slope {
    /// A step costs its seconds on foot: its run at 6 exp(-3.5 |rise / run + 0.05|) km/h, by
    /// Tobler's hiking function. Lengths are in the [frame's unit](super::Frame::unit), and with
    /// another spacing or no unit in metres.
    Tobler,
}

/// The rules of a search. In a bare mask, a step goes by default to one of the six cells that share a
/// face, and costs 1. With costs or a cell size, routes run at [any angle](Moves::Any).
///
/// ```
/// # use gaemi_core as gaemi;
/// use gaemi::volume::{Moves, Options, Volume};
///
/// let options = Options::new().moves(Moves::Eight).spacing([3.0, 4.0]);
/// let volume = Volume::from_fn([1, 2, 2], |_| true)?;
/// let route = volume.route([0, 0, 0], [0, 1, 1], &options)?.found().unwrap();
/// assert_eq!(route.length(), 5.0);
/// # Ok::<(), gaemi::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    /// `None` takes the default for the question.
    pub(super) moves: Option<Moves>,
    pub(super) cut_corners: bool,
    /// `None` takes the cell size of the volume's frame.
    pub(super) spacing: Option<[f64; 3]>,
    /// The number of sizes that the caller gave for `spacing`.
    pub(super) size_count: usize,
    pub(super) max_distance: f64,
    pub(super) step: Step,
    pub(super) slope: Option<Slope>,
    pub(super) nearest: bool,
    pub(super) routes: bool,
    pub(super) threads: usize,
    pub(super) hook: Hook,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            moves: None,
            cut_corners: false,
            spacing: None,
            size_count: 3,
            max_distance: f64::INFINITY,
            step: Step::Mean,
            slope: None,
            nearest: false,
            routes: false,
            threads: 0,
            hook: Hook::default(),
        }
    }
}

impl Options {
    /// Returns the default rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the cells that one step can reach.
    ///
    /// The default is [`Moves::Any`] where a length is measured: with [`Step::Mean`] over costs, with
    /// a cell size, and for [tortuosity](Volume::tortuosity). A bare mask and [`Step::Enter`] count
    /// steps, and take [`Moves::Six`]. With heights, and on a map in degrees or in Web Mercator, the
    /// default is [`Moves::TwentySix`], and any angle is refused.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.moves = Some(moves);
        self
    }

    /// Allows a diagonal step whenever its destination is open. By default, every cell of its
    /// bounding box must be open.
    pub fn cut_corners(mut self, cut: bool) -> Self {
        self.cut_corners = cut;
        self
    }

    /// Sets the size of a cell: one size for all axes, two for a 2D grid, or three. A step costs its
    /// Euclidean length. The default is the size in the volume's [frame](Volume::frame), or else 1.
    /// On a map in degrees or in Web Mercator, it is each step's metres on the WGS 84 ellipsoid.
    ///
    /// Each size must be from 1e-20 to 1e20, and at most 1e9 times another.
    pub fn spacing(mut self, sizes: impl AsRef<[f64]>) -> Self {
        let sizes = sizes.as_ref();
        self.size_count = sizes.len();
        // `check_axes` refuses a wrong count.
        self.spacing = along_three_axes(sizes);
        self
    }

    /// Sets what a step costs in a volume with costs. Without costs, only the default is allowed.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{Options, SliceOptions, Step, Volume};
    ///
    /// let volume = Volume::from_costs([1, 1, 3], &[1.0, 2.0, 7.0], &SliceOptions::new())?;
    /// let mean = volume.field([0, 0, 0], &Options::new())?.found().unwrap();
    /// assert_eq!(mean.distances(), [0.0, 1.5, 6.0]);
    /// let enter = volume.field([0, 0, 0], &Options::new().step(Step::Enter))?.found().unwrap();
    /// assert_eq!(enter.distances(), [0.0, 2.0, 9.0]);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn step(mut self, step: Step) -> Self {
        self.step = step;
        self
    }

    /// Makes the cost of a step depend on its slope, so that the way there and the way back differ.
    /// The volume must have heights. If it has costs too, their mean multiplies a step's.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{Options, SliceOptions, Slope, Solver, Volume};
    ///
    /// let flat = Volume::from_fn([1, 1, 2], |_| true)?;
    /// let ramp = flat.with_heights(&[0.0, 5.0], &SliceOptions::new())?;
    /// let mut solver = Solver::new(&ramp, &Options::new().spacing([100.0]).slope(Slope::Tobler))?;
    /// assert_eq!(solver.cost([0, 0, 0], [0, 0, 1])?.found().map(f64::round), Some(85.0));
    /// assert_eq!(solver.cost([0, 0, 1], [0, 0, 0])?.found().map(f64::round), Some(60.0));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn slope(mut self, slope: Slope) -> Self {
        self.slope = Some(slope);
        self
    }

    /// Makes a field keep each cell's [nearest source](super::Field::nearest).
    pub fn nearest(mut self, keep: bool) -> Self {
        self.nearest = keep;
        self
    }

    /// Makes a field keep the [route to](super::Field::route_to) each cell, at a byte a cell.
    pub fn routes(mut self, keep: bool) -> Self {
        self.routes = keep;
        self
    }

    /// Limits a [field](super::Solver::field) to this distance or cost, inclusive. Routes ignore
    /// it.
    pub fn max_distance(mut self, distance: f64) -> Self {
        self.max_distance = distance;
        self
    }

    /// Sets the maximum number of threads for one call. The default, 0, is one for each core. The
    /// answer is the same on any number.
    ///
    /// [`Volume::distances`](Volume::distances) uses them, and so does a large search with
    /// costs, nearest sources or steps of different lengths. Give 1 to solvers that each run on a
    /// thread of your own.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Calls `hook` at least every few milliseconds in each phase of a long search, on the
    /// calling thread. If it returns `Break`, the search ends as
    /// [`Stopped`](crate::Outcome::Stopped).
    pub fn on_progress(
        mut self,
        hook: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.hook = Hook::new(hook);
        self
    }

    /// Returns the moves that were set, or else the default for `question` in `volume`. The fronts
    /// have no default of their own.
    #[doc(hidden)]
    #[inline]
    pub fn moves_for(&self, question: Question, volume: &Volume) -> Moves {
        let measures_length = || {
            question == Question::Tortuosity || volume.has_costs() || self.sizes(volume).is_some()
        };
        match self.moves {
            Some(moves) => moves,
            None if self.step == Step::Mean && self.is_uneven(volume) => Moves::TwentySix,
            None if self.step == Step::Mean && measures_length() => Moves::Any,
            None => Moves::Six,
        }
    }

    /// Returns true if a search in `volume` measures its steps on the ellipsoid.
    #[doc(hidden)]
    #[inline]
    pub fn is_on_globe(&self, volume: &Volume) -> bool {
        self.spacing.is_none() && volume.globe.is_some()
    }

    /// Returns true if steps of one direction differ in length in `volume`.
    #[doc(hidden)]
    #[inline]
    pub fn is_uneven(&self, volume: &Volume) -> bool {
        volume.has_heights() || self.is_on_globe(volume)
    }

    /// Returns true if costs depend on the slope.
    #[doc(hidden)]
    pub fn has_slope(&self) -> bool {
        self.slope.is_some()
    }

    /// Returns the symbol of the unit of lengths in `volume`, if it is known.
    #[doc(hidden)]
    pub fn unit(&self, volume: &Volume) -> Option<&'static str> {
        self.spacing.map_or(volume.frame().unit(), |sizes| volume.frame().unit_at(sizes))
    }

    /// Returns the size of a cell, if these options or the frame of `volume` give one. On the globe
    /// it is that at the middle latitude.
    #[inline]
    fn sizes(&self, volume: &Volume) -> Option<[f64; 3]> {
        let in_frame = || volume.frame.as_ref()?.sizes;
        self.spacing.or_else(in_frame).or_else(|| Some(volume.globe()?.middle_cell_size()))
    }

    /// Returns the size of a cell along each of the three axes of `volume`.
    #[doc(hidden)]
    #[inline]
    pub fn cell_size(&self, volume: &Volume) -> [f64; 3] {
        self.sizes(volume).unwrap_or([1.0; 3])
    }

    /// Checks that the moves and the number of sizes suit the axes of `volume`.
    #[inline]
    pub(super) fn check_axes(&self, volume: &Volume) -> Result<(), Error> {
        let is_2d = volume.shape()[0] == 1;
        let message = match (self.moves, self.size_count) {
            (Some(moves @ (Moves::Four | Moves::Eight)), _) if !is_2d => {
                format!("{} moves need a volume whose first side is 1", moves.name())
            }
            (_, 2) if !is_2d => {
                "a spacing of two sizes needs a volume whose first side is 1".into()
            }
            (_, 1..=3) => return Ok(()),
            (_, count) => format!("the spacing has {count} sizes; expected 1, 2 or 3"),
        };
        Err(Error::invalid(message))
    }
}
