//! The tables that A* works out once for a volume's shape and its rules.

use super::entry::Encoding;
use super::heuristic::Heuristic;
use super::pruning::Successors;
use super::radix_heap::MAX_KEY_RISE;
use crate::Error;
use crate::volume::rules::Rules;
use crate::volume::step::STEP_TABLE_LEN;

/// The cost of the longest step. A step raises a key by at most twice its cost: its own, and as
/// much again if it leads away from the goal. This keeps that well within what the queue allows.
const LONGEST_STEP_COST: u64 = MAX_KEY_RISE / 8;

pub(super) struct Plan {
    pub(super) rules: Rules,
    /// The length that a cost of 1 stands for.
    unit: f64,
    pub(super) costs: [u64; STEP_TABLE_LEN],
    pub(super) heuristic: Heuristic,
    /// For each step, those worth taking next. Without diagonals nothing is pruned: nearly all routes
    /// then tie, and a search does best to be free to follow any.
    pub(super) successors: Option<Vec<Successors>>,
    pub(super) encoding: Encoding,
}

impl Plan {
    pub(super) fn new(shape: [usize; 3], rules: &Rules) -> Result<Self, Error> {
        let unit = rules.longest_step / LONGEST_STEP_COST as f64;
        let costs = rules.step_costs(unit);
        Ok(Self {
            rules: *rules,
            unit,
            costs,
            heuristic: Heuristic::new(rules, &costs),
            successors: rules
                .has_diagonals()
                .then(|| Successors::of_all(rules, &costs))
                .transpose()?,
            encoding: Encoding::new(shape),
        })
    }

    /// Returns what `step` adds to a key, from the gaps to the goals `before` and `after` it.
    #[inline(always)]
    pub(super) fn key_rise(&self, step: usize, before: [usize; 3], after: [usize; 3]) -> u64 {
        // Estimates of neighbours differ by little, so their low 64 bits give the difference.
        let before = self.heuristic.estimate(before) as u64;
        let after = self.heuristic.estimate(after) as u64;
        let rise = self.costs[step].wrapping_add(after).wrapping_sub(before);
        // With very uneven spacing, the rounding of costs can make it slightly negative.
        rise.cast_signed().max(0).cast_unsigned()
    }

    /// Returns the length that a key or a cost stands for.
    #[inline(always)]
    pub(super) fn length_of(&self, cost: u128) -> f64 {
        cost as f64 * self.unit
    }
}
