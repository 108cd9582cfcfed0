//! The steps from one row of a window on a [terrain](crate::volume::terrain), eight at once.
//!
//! Such a step's cost does not split into a part for each of its cells. So each of the three steps
//! into a lane is worked out on its own, from the row as it is or shifted by a lane.

use crate::kernel::{Number, Reals, Simd};
use crate::volume::rules::Gait;
use crate::volume::terrain::Ground;

/// The ground of a row, as each lane sees it.
pub(super) struct Row<S: Simd> {
    own: Ground<Reals<S>>,
    before: Ground<Reals<S>>,
    after: Ground<Reals<S>>,
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    pub(super) fn new(own: Ground<Reals<S>>) -> Self {
        let heights = own.height.beside(own.height.constant(0.0));
        let shares = beside(own.share);
        let before = Ground { height: heights[0], share: shares[0] };
        Self { own, before, after: Ground { height: heights[1], share: shares[1] } }
    }

    /// Returns the row's `distances` after all steps along it, which have this `run`.
    #[inline(always)]
    pub(super) fn settle(&self, gait: Gait, run: f64, mut distances: Reals<S>) -> Reals<S> {
        let from_before = gait.cost(run, self.before, self.own);
        let from_after = match gait {
            Gait::Hike { .. } => gait.cost(run, self.after, self.own),
            // The step back costs the same.
            Gait::Level | Gait::Climb => beside(from_before)[1],
        };
        loop {
            let [before, after] = beside(distances);
            let offered = (before + from_before).min(after + from_after);
            if offered.below(distances) == 0 {
                return distances;
            }
            distances = distances.min(offered);
        }
    }

    /// Returns the least distances that steps from this row give to another, with the ground `to`.
    ///
    /// The runs are those of the step that stays in its lane, and of the two beside if they are
    /// allowed. `walls` are infinite in the lanes that no step may leave or enter, and else 0.
    #[inline(always)]
    pub(super) fn offers(
        &self,
        gait: Gait,
        (straight_run, slanted_run): (f64, Option<f64>),
        distances: Reals<S>,
        walls: Reals<S>,
        to: Ground<Reals<S>>,
    ) -> Reals<S> {
        let start = distances + walls;
        let straight = start + gait.cost(straight_run, self.own, to);
        let Some(run) = slanted_run else { return straight };
        let [before, after] = beside(start);
        let from_before = before + gait.cost(run, self.before, to);
        let from_after = after + gait.cost(run, self.after, to);
        straight.min(from_before.min(from_after) + walls)
    }
}

/// Returns for each lane the least of its distance and the two beside it.
#[inline(always)]
pub(super) fn least_around<S: Simd>(distances: Reals<S>) -> Reals<S> {
    distances.min(distances.least_beside(distances.constant(f64::INFINITY)))
}

#[inline(always)]
fn beside<S: Simd>(values: Reals<S>) -> [Reals<S>; 2] {
    values.beside(values.constant(f64::INFINITY))
}
