//! Which steps lie on a best route.
//!
//! A step is *tight* if it gives the cell that it enters exactly its distance. Every reached cell
//! but a source has one. Most have one from a nearer cell. Where steps are free, or so cheap that
//! they are lost in rounding, cells of equal distance form a *plateau*, on which tight steps go in
//! circles.

use std::array::from_fn;

use super::Settled;
use crate::kernel::ones;
use crate::volume::grid::Volume;
use crate::volume::rules::Rules;
use crate::volume::step::{ALL_CELLS, CENTRE, STEP_TABLE_LEN, axes_of, neighbour, with_whole_box};
use crate::volume::weights::Weights;

/// Sums that differ by at most this share are a tie. It covers the rounding of some hundreds of
/// steps such as 0.1 and 0.3, added in another order.
const TIE_SHARE: f64 = 256.0 * f64::EPSILON;

/// Returns the greatest cost that ties with `cost`.
pub(in crate::volume) fn with_ties(cost: f64) -> f64 {
    cost * (1.0 + TIE_SHARE)
}

/// The test for tight steps. A step into a cell is given as `back`, the opposite step.
pub(super) struct TightSteps<'a> {
    pub(super) volume: &'a Volume,
    pub(super) weights: Weights,
    /// The allowed steps, those along fewer axes first.
    pub(super) steps: Vec<usize>,
    axes: [usize; STEP_TABLE_LEN],
    /// For each step, the cells around that the corner rule needs open, besides its two ends.
    corners: [u64; STEP_TABLE_LEN],
}

impl<'a> TightSteps<'a> {
    pub(super) fn new(volume: &'a Volume, rules: &Rules, weights: Weights) -> Self {
        let mut steps: Vec<usize> = ones(rules.allowed).collect();
        steps.sort_by_key(|&step| axes_of(step).count_ones());

        let mut corners = [0; STEP_TABLE_LEN];
        if rules.has_corner_rule() {
            for &cell in &steps {
                let blocked = rules.allowed & !with_whole_box(ALL_CELLS & !(1 << cell));
                for step in ones(blocked & !(1 << cell)) {
                    corners[step] |= 1 << cell;
                }
            }
        }
        Self { volume, weights, steps, axes: from_fn(axes_of), corners }
    }

    /// Returns true if a step into `cell` is tight, given the distances of its two cells.
    /// `cost(step)` is the cost of the cell at `step` from `cell`, or infinity if it is solid.
    ///
    /// A step that gives less counts too. That happens only where a search has stopped before it
    /// passed on an improvement.
    #[inline(always)]
    pub(super) fn is_tight(
        &self,
        cell: [usize; 3],
        back: usize,
        [from, to]: [f64; 2],
        cost: impl Fn(usize) -> f64,
    ) -> bool {
        let costs = [cost(back), cost(CENTRE)];
        let offered = match &self.weights.terrain {
            Some(terrain) => from + terrain.cost(neighbour(cell, back), cell, costs),
            None => self.weights.after_step(from, costs, self.axes[back]),
        };
        offered <= to && ones(self.corners[back]).all(|corner| cost(corner) < f64::INFINITY)
    }

    /// Returns true if the step into `cell` from the one that `back` leads to is tight.
    pub(super) fn has_parent(
        &self,
        settled: &dyn Settled,
        cell: [usize; 3],
        distance: f64,
        back: usize,
    ) -> bool {
        let parent = neighbour(cell, back);
        if !self.volume.is_open_as_stored(parent) {
            return false;
        }
        let from = settled.at(parent);
        from <= distance
            && self.is_tight(cell, back, [from, distance], |step| self.cost(neighbour(cell, step)))
    }

    /// Returns the set of steps back from `cell` that are tight, or [tie](with_ties) with one.
    pub(super) fn to_parents(&self, settled: &dyn Settled, cell: [usize; 3]) -> u64 {
        let distance = with_ties(settled.at(cell));
        let is_tight = |&&back: &&usize| self.has_parent(settled, cell, distance, back);
        self.steps.iter().filter(is_tight).map(|back| 1 << back).sum()
    }

    /// Returns the cell's cost, or infinity if it is solid or outside.
    #[inline(always)]
    fn cost(&self, cell: [usize; 3]) -> f64 {
        if !self.volume.is_open_as_stored(cell) {
            return f64::INFINITY;
        }
        self.weights.cell_cost(cell)
    }
}
