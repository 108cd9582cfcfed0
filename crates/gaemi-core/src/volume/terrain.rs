//! Steps that differ in length though they have one direction: over heights, and on the globe.
//!
//! A step's *run* is its length in the grid, and its *rise* the difference of its two heights.

use std::array::from_fn;
use std::sync::Arc;

use super::costs::Costs;
use super::globe::Globe;
use super::grid::Volume;
use super::orientation::Orientation;
use super::rules::{Gait, Rules};
use super::step::{AXIS_SETS, axes_between};
use crate::kernel::Number;
use crate::shape;

/// Tobler's hiking function (1993) is a speed of 6 exp(-3.5 |slope + 0.05|) km/h.
const TOP_SPEED: f64 = 6.0 / 3.6;
const STEEPNESS: f64 = 3.5;
const FASTEST_DESCENT: f64 = 0.05;
/// A step with a greater exponent is beyond every limit on distances, and this keeps it finite.
const MAX_EXPONENT: f64 = 500.0;

/// What a step needs to know of one of its cells, or of a vector of them.
#[derive(Clone, Copy)]
pub(super) struct Ground<T> {
    /// It is finite, also in a solid cell.
    pub(super) height: T,
    /// Its share in the mean cost: half its cost, and infinity if it is solid.
    pub(super) share: T,
}

impl Gait {
    /// Returns the cost of a step.
    #[inline(always)]
    pub(super) fn cost<T: Number>(self, run: f64, from: Ground<T>, to: Ground<T>) -> T {
        self.effort(run, to.height - from.height) * (from.share + to.share)
    }

    /// Returns the length of a step, or its seconds on foot.
    #[inline(always)]
    fn effort<T: Number>(self, run: f64, rise: T) -> T {
        match self {
            Self::Level => rise.constant(run),
            Self::Climb => (rise * rise + rise.constant(run * run)).sqrt(),
            Self::Hike { metres, direction } => {
                let offset = rise.constant(direction * STEEPNESS * FASTEST_DESCENT);
                let exponent = (rise * rise.constant(STEEPNESS / run) + offset).abs();
                let most = rise.constant(MAX_EXPONENT);
                let slowing = exponent.if_below(most, exponent, most).exponential();
                slowing * rise.constant(run * metres * TOP_SPEED.recip())
            }
        }
    }
}

/// The heights and the runs of one volume, for cells of its stored shape.
#[derive(Clone)]
pub(super) struct Terrain {
    pub(super) gait: Gait,
    pub(super) heights: Option<Arc<Costs>>,
    pub(super) globe: Option<Arc<Globe>>,
    /// The run of a step along each set of axes, unless there is a globe.
    pub(super) runs: [f64; AXIS_SETS],
    /// The share of an open cell in a volume without costs, where it counts as costing 0; else 0.
    pub(super) least_share: f64,
    shape: [usize; 3],
    orientation: Orientation,
}

impl Terrain {
    /// Returns `None` if all steps of one direction are equally long.
    pub(super) fn new(volume: &Volume, rules: &Rules) -> Option<Self> {
        rules.is_uneven().then(|| Self {
            gait: rules.gait,
            heights: volume.heights.clone(),
            globe: volume.globe().filter(|_| rules.is_on_globe).cloned(),
            runs: from_fn(|axes| rules.step_length(axes)),
            least_share: if volume.has_costs() { 0.0 } else { 0.5 },
            shape: volume.shape,
            orientation: volume.orientation,
        })
    }

    /// Returns the terrain for a search from the goal, which takes each step backwards.
    pub(super) fn reversed(mut self) -> Self {
        if let Gait::Hike { direction, .. } = &mut self.gait {
            *direction = -*direction;
        }
        self
    }

    /// Returns the [share](Ground::share) of a cell with this `cost`.
    #[inline(always)]
    pub(super) fn share<T: Number>(&self, cost: T) -> T {
        cost * cost.constant(0.5) + cost.constant(self.least_share)
    }

    /// Returns the cost of the step between two neighbours, which have these `costs`.
    #[inline]
    pub(super) fn cost(&self, from: [usize; 3], to: [usize; 3], costs: [f64; 2]) -> f64 {
        let ground = |cell, cost| Ground { height: self.height(cell), share: self.share(cost) };
        self.gait.cost(self.run(from, to), ground(from, costs[0]), ground(to, costs[1]))
    }

    /// Returns the length of the step between two neighbours.
    pub(super) fn length(&self, from: [usize; 3], to: [usize; 3]) -> f64 {
        Gait::Climb.effort(self.run(from, to), self.height(to) - self.height(from))
    }

    /// Returns the straight distance between two open cells that are so far apart in the grid. On
    /// the globe, their geodesic counts instead.
    pub(super) fn straight_distance(&self, from: [usize; 3], to: [usize; 3], in_grid: f64) -> f64 {
        let given = |cell| self.orientation.to_given(cell);
        let on_globe = self.globe.as_ref().map(|globe| globe.distance(given(from), given(to)));
        on_globe.unwrap_or(in_grid).hypot(self.height(to) - self.height(from))
    }

    #[inline(always)]
    fn run(&self, from: [usize; 3], to: [usize; 3]) -> f64 {
        match &self.globe {
            Some(globe) => {
                globe.run(self.orientation.to_given(from), self.orientation.to_given(to))
            }
            None => self.runs[axes_between(from, to)],
        }
    }

    #[inline(always)]
    fn height(&self, cell: [usize; 3]) -> f64 {
        self.heights.as_ref().map_or(0.0, |heights| heights.at(shape::index_of(self.shape, cell)))
    }
}
