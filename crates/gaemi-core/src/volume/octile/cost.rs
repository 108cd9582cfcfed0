//! Lengths as whole numbers.
//!
//! The costs of the two steps solve Pell's equation, so their ratio is nearer to the root of 2 than
//! that of any smaller numbers. Routes with fewer than [`STRAIGHT`] diagonal steps therefore compare
//! exactly as their lengths do, and a cost tells how many steps of each kind it is made of.

use super::lanes::Cell;
use crate::volume::rules::Rules;

pub(super) type Cost = u64;

pub(super) const STRAIGHT: Cost = 1_311_738_121;
pub(super) const DIAGONAL: Cost = 1_855_077_841;
const _: () = assert!(DIAGONAL * DIAGONAL + 1 == 2 * STRAIGHT * STRAIGHT);

/// The cost of a way that does not exist. The sum of two does not overflow.
pub(super) const NO_WAY: Cost = Cost::MAX / 2;

/// Returns the cost between two cells if nothing is in the way.
#[inline(always)]
pub(super) fn between(from: Cell, to: Cell) -> Cost {
    let [rows, columns] = [0, 1].map(|axis| Cost::from(from[axis].abs_diff(to[axis])));
    STRAIGHT * rows.max(columns) + (DIAGONAL - STRAIGHT) * rows.min(columns)
}

/// Returns the length of a route with this `cost`.
pub(super) fn length(cost: Cost, rules: &Rules) -> f64 {
    // Modulo `STRAIGHT`, the inverse of `DIAGONAL` is its negative.
    let diagonals = cost % STRAIGHT * (2 * STRAIGHT - DIAGONAL) % STRAIGHT;
    let straights = (cost - diagonals * DIAGONAL) / STRAIGHT;
    straights as f64 * rules.shortest_step + diagonals as f64 * rules.longest_step
}
