//! What A* knows about a volume's steps before it starts: their costs, a bound on the rest of the
//! way, and which steps are worth taking after which.

use std::array::from_fn;

use crate::kernel::ones;
use crate::volume::rules::{CENTRE, Rules, STEPS, axes, offset};

/// An item of the queue has a step in its lowest bits, and above them the cell that it reaches.
const STEP_BITS: u32 = STEPS.ilog2();

pub(super) struct Plan {
    pub(super) rules: Rules,
    /// Costs are whole numbers of this length, so sums are exact and equal routes really tie.
    pub(super) unit: f64,
    pub(super) costs: [u64; STEPS],
    /// For each set of axes, what every cell of the least gap along them adds to the bound.
    weights: [i64; 8],
    /// For each step, those worth taking next if all around is open.
    pub(super) onward: [u64; STEPS],
    /// The lowest bit of each coordinate in an item.
    shifts: [u32; 3],
    /// What each step adds to an item that has no step.
    pub(super) hops: [u64; STEPS],
}

impl Plan {
    pub(super) fn new(shape: [usize; 3], rules: &Rules) -> Self {
        // A step changes a key by at most twice its cost, which is well within the queue's reach.
        let unit = rules.longest / (super::queue::REACH / 8) as f64;
        let costs = rules.costs(unit);
        let [_, middle, last] = shape.map(|side| side.ilog2() + 1);
        let shifts = [STEP_BITS + last + middle, STEP_BITS + last, STEP_BITS];
        let hop = |step| (0..3).map(|a| (offset(step)[a] as i64) << shifts[a]).sum::<i64>();
        let hops = from_fn(|step| (hop(step) + step as i64) as u64);
        let mut onward = [rules.allowed; STEPS];
        // Without diagonals nearly all routes tie, and a search does best to dive along any of them.
        if !rules.is_straight() {
            ones(rules.allowed).for_each(|step| onward[step] = worth_taking(rules, &costs, step));
        }
        Self { rules: *rules, unit, costs, weights: weights(rules, &costs), onward, shifts, hops }
    }

    pub(super) fn item(&self, cell: [usize; 3]) -> u64 {
        (0..3).map(|axis| (cell[axis] as u64) << self.shifts[axis]).sum::<u64>() + CENTRE as u64
    }

    /// An item's cell and step, and the item without that step.
    #[inline(always)]
    pub(super) fn unpack(&self, item: u64) -> ([usize; 3], usize, u64) {
        let [first, middle, last] = self.shifts;
        let below = |bit: u32| item & ((1 << bit) - 1);
        let cell = [item >> first, below(first) >> middle, below(middle) >> last];
        let step = item % STEPS as u64;
        (cell.map(|at| at as usize), step as usize, item - step)
    }

    /// No route that crosses these `gaps` costs less. Its low 64 bits are cheap to compute alone.
    #[inline(always)]
    pub(super) fn bound(&self, [a, b, c]: [usize; 3]) -> u128 {
        let least = [0, a, b, a.min(b), c, a.min(c), b.min(c), a.min(b).min(c)];
        let term = |axes: usize| i128::from(self.weights[axes]) * least[axes] as i128;
        (term(1) + term(2) + term(3) + term(4) + term(5) + term(6) + term(7)) as u128
    }
}

/// The bound is the cost of going along all three axes until one gap is closed, then along two, and
/// then along one. Written by inclusion and exclusion, it needs no sorting of the gaps.
fn weights(rules: &Rules, costs: &[u64; STEPS]) -> [i64; 8] {
    let mut along = [0_i64; 8];
    for set in 1..8_usize {
        // Where no step goes along all of `set`, take the most that keeps the bound consistent.
        let pairs = [(1, 2), (1, 4), (2, 4)].into_iter().filter(|(a, b)| set & (a | b) == a | b);
        let joined = pairs.map(|(a, b)| along[set ^ a] + along[set ^ b] - along[set ^ a ^ b]).min();
        let step = ones(rules.allowed).find(|&step| axes(step) == set);
        along[set] = step.map(|step| costs[step] as i64).or(joined).unwrap_or(0);
    }
    for axis in [1, 2, 4] {
        (0..8).filter(|set| set & axis != 0).for_each(|set| along[set] -= along[set ^ axis]);
    }
    along
}

/// The steps worth taking after `last` when all around is open.
///
/// A step is left out if the cell before has another way to the same place that is shorter, or as
/// short and ends in a step of lower rank. So of all the last steps of shortest routes to a cell,
/// the lowest in rank is never left out, however the cell before it was reached.
fn worth_taking(rules: &Rules, costs: &[u64; STEPS], last: usize) -> u64 {
    let rank = |step: usize| (costs[step], step);
    let mut worth = rules.allowed;
    let before = 2 * CENTRE - last;
    for middle in ones(rules.inside & !(1 << CENTRE)) {
        let Some(first) = step_between(rules, before, middle) else { continue };
        for next in ones(worth) {
            let is_better = |second: usize| {
                (costs[first] + costs[second], rank(second))
                    < (costs[last] + costs[next], rank(next))
            };
            if step_between(rules, middle, next).is_some_and(is_better) {
                worth ^= 1 << next;
            }
        }
    }
    worth
}

/// The allowed step between two of the cells around, or [`CENTRE`] if they are the same.
fn step_between(rules: &Rules, from: usize, to: usize) -> Option<usize> {
    let is_near = offset(from).iter().zip(offset(to)).all(|(a, b)| a.abs_diff(b) <= 1);
    let step = is_near.then(|| CENTRE + to - from)?;
    (step == CENTRE || rules.allowed >> step & 1 != 0).then_some(step)
}
