//! The geometric tortuosity of a porous sample: how much longer the paths through it are than a
//! straight line.
//!
//! Take the field from the open cells of the first face, and divide each distance by the straight
//! distance from that face. A slice's tortuosity is the mean of that ratio over its reached cells,
//! and the sample's is that of its last slice.
//!
//! ```text
//! slice     0   1   2
//!           0   1   2       distances; # is solid
//!           0   #   3
//! profile       1   1.25    = 1 / 1, and (2 + 3) / 2 / 2
//! ```

use super::corners;
use super::field::Field;
use super::grid::Volume;
use super::moves::Question;
use super::options::Options;
use super::region::{CellBox, cells_of};
use crate::progress::Meter;
use crate::{Error, Outcome, memory};

/// The tortuosity of a volume along one axis, from [`Volume::tortuosity`].
///
/// The ratios come from a [`Field`], so they are good to about seven digits.
#[derive(Clone, Debug, PartialEq)]
pub struct Tortuosity {
    axis: usize,
    reached: f64,
    needs_corners_cut: bool,
    /// `None` if no cell of the last face is reached, or if that face is also the first.
    ratios: Option<Ratios>,
    profile: Vec<Option<f64>>,
}

/// The ratios at the reached cells of the last face.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Ratios {
    mean: f64,
    std: f64,
    min: f64,
}

impl Tortuosity {
    /// Returns the axis that it was measured along.
    pub fn axis(&self) -> usize {
        self.axis
    }

    /// Returns true if any cell of the last face is reached from the first.
    pub fn percolates(&self) -> bool {
        self.reached > 0.0
    }

    /// Returns true if it does not percolate, but would with [corners cut](Options::cut_corners).
    pub fn needs_corners_cut(&self) -> bool {
        self.needs_corners_cut
    }

    /// Returns the mean over the reached cells of the last face, which is what papers call the
    /// tortuosity.
    ///
    /// It is `None` if no cell is reached, or if the axis has length 1, where the straight distance
    /// is 0.
    pub fn mean(&self) -> Option<f64> {
        self.ratios.map(|ratios| ratios.mean)
    }

    /// Returns the population standard deviation of the ratios that the [`mean`](Self::mean)
    /// averages.
    pub fn std(&self) -> Option<f64> {
        self.ratios.map(|ratios| ratios.std)
    }

    /// Returns the least ratio, which is the tortuosity of the shortest route from face to face.
    pub fn min(&self) -> Option<f64> {
        self.ratios.map(|ratios| ratios.min)
    }

    /// Returns the share of the last face's open cells that are reached, or 0 if it has none.
    pub fn reached(&self) -> f64 {
        self.reached
    }

    /// Returns the mean of each slice from the second to the last, or `None` where no cell is
    /// reached.
    pub fn profile(&self) -> &[Option<f64>] {
        &self.profile
    }
}

impl Volume {
    /// Measures the geometric tortuosity along `axis`: the distance from the first face through the
    /// open cells, over the straight distance from it.
    ///
    /// The outcome is never `Unreachable`: a sample that does not percolate has figures too.
    /// [`Options::max_distance`] is ignored.
    ///
    /// The default moves are at [any angle](super::Moves::Any). With 26 moves, a straight line through
    /// open space measures up to 13% too long, and with six moves 73%.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{Moves, Options, Volume};
    ///
    /// let sample = Volume::from_fn([1, 2, 3], |cell| cell != [0, 1, 1])?;
    /// let tortuosity = sample.tortuosity(2, &Options::new().moves(Moves::Eight))?.found().unwrap();
    /// assert_eq!(tortuosity.profile(), [Some(1.0), Some(1.25)]);
    /// assert_eq!((tortuosity.mean(), tortuosity.min()), (Some(1.25), Some(1.0)));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `axis` is not 0, 1 or 2, if the volume has costs or uneven steps, or as [`Volume::field`],
    /// except that the first face may be solid.
    pub fn tortuosity(&self, axis: usize, options: &Options) -> Result<Outcome<Tortuosity>, Error> {
        if axis >= 3 {
            return Err(Error::invalid(format!("there is no axis {axis}; expected 0, 1 or 2")));
        }
        if self.has_costs() {
            let message = "tortuosity compares lengths; expected a volume without costs";
            return Err(Error::invalid(message));
        }
        if options.is_uneven(self) {
            let message = "tortuosity needs a flat grid; expected no heights, and for a map in \
                           degrees or in Web Mercator a spacing";
            return Err(Error::invalid(message));
        }
        let options = options.clone().moves(options.moves_for(Question::Tortuosity, self));
        let options = options.max_distance(f64::INFINITY).nearest(false).routes(false);
        let field = match self.field(slice(self.shape(), axis, 0), &options) {
            Ok(Outcome::Found(field)) => field,
            Ok(Outcome::Stopped(_)) => return Ok(Outcome::stopped(0.0)),
            Ok(Outcome::Unreachable) | Err(Error::NoOpenCell) => {
                let profile = memory::filled(self.shape()[axis] - 1, None)?;
                return Ok(Outcome::Found(Tortuosity {
                    axis,
                    reached: 0.0,
                    needs_corners_cut: false,
                    ratios: None,
                    profile,
                }));
            }
            Err(error) => return Err(error),
        };
        match measure(self, &field, axis, &options) {
            Ok(tortuosity) => Ok(Outcome::Found(tortuosity)),
            Err(Error::Cancelled) => Ok(Outcome::stopped(0.0)),
            Err(error) => Err(error),
        }
    }
}

/// The sum and the count of the finite distances in one slice.
#[derive(Clone, Copy, Default)]
struct Total {
    sum: f64,
    count: usize,
}

impl Total {
    #[inline(always)]
    fn add(&mut self, distance: f32) {
        // Open and solid cells alternate at random, so a branch here would often be mispredicted.
        let is_reached = distance.is_finite();
        self.sum += if is_reached { f64::from(distance) } else { 0.0 };
        self.count += usize::from(is_reached);
    }

    fn mean(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

/// Returns the figures of a `field` from the first face across `axis`.
fn measure(
    volume: &Volume,
    field: &Field,
    axis: usize,
    options: &Options,
) -> Result<Tortuosity, Error> {
    let last = volume.shape()[axis] - 1;
    let cell_count = field.distances().len();
    let face_cell_count = cell_count / volume.shape()[axis];
    let mut meter = options.hook.meter("measuring", (cell_count + face_cell_count) as u64);
    // Round to `f32` as the field does, so that a straight channel gives exactly 1.
    let size = options.cell_size(volume)[axis];
    let straight = |index: usize| f64::from((index as f64 * size) as f32);

    let totals = slice_totals(field, axis, &mut meter)?;
    let mean_ratio = |index: usize| totals[index].mean().map(|mean| mean / straight(index));
    let profile = memory::collect((1..=last).map(mean_ratio))?;

    let mean = totals[last].mean().unwrap_or(0.0);
    let mut open_count = 0_usize;
    let mut squared_deviations = 0.0;
    let mut least = f64::INFINITY;
    for cell in cells_of(slice(volume.shape(), axis, last)) {
        meter.advance(1)?;
        open_count += usize::from(volume.is_open(cell));
        if let Some(distance) = field.distance(cell) {
            squared_deviations += (f64::from(distance) - mean).powi(2);
            least = least.min(f64::from(distance));
        }
    }

    let reached_count = totals[last].count as f64;
    let has_ratios = reached_count > 0.0 && last > 0;
    let ratios = has_ratios.then(|| Ratios {
        mean: mean / straight(last),
        std: (squared_deviations / reached_count).sqrt() / straight(last),
        min: least / straight(last),
    });
    let reached = reached_count / open_count.max(1) as f64;
    let faces = [0, last].map(|index| slice(volume.shape(), axis, index));
    let needs_corners_cut =
        reached == 0.0 && open_count > 0 && corners::cutting_joins(volume, options, faces)?;
    Ok(Tortuosity { axis, reached, needs_corners_cut, ratios, profile })
}

/// Adds up each slice across `axis`, in one pass over the field in the order of its memory.
fn slice_totals(field: &Field, axis: usize, meter: &mut Meter) -> Result<Vec<Total>, Error> {
    let shape = field.shape();
    let mut totals = memory::filled(shape[axis], Total::default())?;
    // A run of this many consecutive cells lies in one slice, and the next run in the next slice.
    let run_length: usize = shape[axis + 1..].iter().product();
    for runs in field.distances().chunks_exact(run_length * shape[axis]) {
        for (total, run) in totals.iter_mut().zip(runs.chunks_exact(run_length)) {
            for &distance in run {
                total.add(distance);
                meter.advance(1)?;
            }
        }
    }
    Ok(totals)
}

/// Returns the cells that have this `index` along `axis`.
fn slice(shape: [usize; 3], axis: usize, index: usize) -> CellBox {
    let mut ranges = shape.map(|side| 0..side);
    ranges[axis] = index..index + 1;
    ranges
}
