//! Which steps are worth taking after which.
//!
//! This is the neighbour pruning of jump point search (Harabor and Grastien, 2011), worked out from
//! the costs so that it holds for any spacing and either rule for corners.
//!
//! A step is pruned if the cell before has a *detour*: another way to the same place that is shorter,
//! or as short and ends in a step of lower *rank*. So of all the last steps of shortest routes to a
//! cell, the lowest in rank is never pruned, however the cell before it was reached.
//!
//! A step with no detour is *natural*. One whose detour is blocked by a solid cell is *forced*. Only
//! the detour that needs the fewest open cells is tried, since more prune little more.

use std::array::from_fn;

use crate::kernel::ones;
use crate::volume::rules::Rules;
use crate::volume::step::{ALL_CELLS, CENTRE, STEP_TABLE_LEN, STRIDES, offset, opposite};
use crate::{Error, memory};

/// The first of each row of three cells around a cell, numbered as steps.
const ROWS: [usize; 9] = [0, 4, 8, 16, 20, 24, 32, 36, 40];
/// In place of the cells that a detour needs.
const NO_DETOUR: u64 = u64::MAX;

/// The steps worth taking after one step.
pub(super) struct Successors {
    pub(super) natural: u64,
    /// For each of the [`ROWS`], the steps that each set of solid cells in it forces.
    forced: [[u64; 8]; ROWS.len()],
}

impl Successors {
    /// Returns the successors of each step, in the order of their numbers. From a source, all steps are
    /// natural.
    pub(super) fn of_all(rules: &Rules, costs: &[u64; STEP_TABLE_LEN]) -> Result<Vec<Self>, Error> {
        let needs = from_fn(|step| cells_needed(rules, step));
        let of_step = |step: usize| {
            if (rules.allowed >> step) & 1 == 0 {
                return Self { natural: rules.allowed, forced: [[0; 8]; _] };
            }
            Self::new(rules, &detours(rules, costs, &needs, step))
        };
        memory::collect((0..opposite(0) + 1).map(of_step))
    }

    fn new(rules: &Rules, detours: &[u64; STEP_TABLE_LEN]) -> Self {
        let mut natural = 0;
        let mut forced_by = [0; STEP_TABLE_LEN];
        for next in ones(rules.allowed) {
            match detours[next] {
                NO_DETOUR => natural |= 1 << next,
                needed => ones(needed).for_each(|cell| forced_by[cell] |= 1 << next),
            }
        }
        let of_row = |first: usize| {
            let [a, b, c] = from_fn(|column| forced_by[first + column]);
            [0, a, b, a | b, c, a | c, b | c, a | b | c]
        };
        Self { natural, forced: ROWS.map(of_row) }
    }

    /// Returns the natural and the forced steps, if `open` is the set of open cells around. Some of
    /// them may not be possible.
    #[inline(always)]
    pub(super) fn among(&self, open: u64) -> u64 {
        let mut steps = self.natural;
        for (forced, first) in self.forced.iter().zip(ROWS) {
            steps |= forced[(!open >> first) as usize % 8];
        }
        steps
    }
}

/// Returns, for each step after `last_step`, the cells that its detour needs open and those two steps do
/// not. It compares the path `previous`, centre, `next` with each path `previous`, `via`, `next`. All
/// are cells around the centre.
fn detours(
    rules: &Rules,
    costs: &[u64; STEP_TABLE_LEN],
    needs: &[u64; STEP_TABLE_LEN],
    last_step: usize,
) -> [u64; STEP_TABLE_LEN] {
    let rank = |step: usize| (costs[step], step);
    let within_a_step = |cell| moved(rules.allowed | (1 << CENTRE), cell);
    let previous = opposite(last_step);

    let mut detours = [NO_DETOUR; STEP_TABLE_LEN];
    for via in ones(within_a_step(previous) & !(1 << CENTRE)) {
        let first_step = CENTRE + via - previous;
        for next in ones(within_a_step(via) & rules.allowed) {
            let second_step = CENTRE + next - via;
            let by_detour = (costs[first_step] + costs[second_step], rank(second_step));
            let by_centre = (costs[last_step] + costs[next], rank(next));
            let needed = moved(needs[first_step], previous) | moved(needs[second_step], via);
            let needed = needed & !(needs[previous] | needs[next]);
            if by_detour < by_centre && needed.count_ones() < detours[next].count_ones() {
                detours[next] = needed;
            }
        }
    }
    detours
}

/// Returns the cells that must be open for `step` from the centre.
fn cells_needed(rules: &Rules, step: usize) -> u64 {
    if rules.cut_corners || (rules.allowed >> step) & 1 == 0 {
        return (1 << CENTRE) | (1 << step);
    }
    let offset = offset(step);
    let along = |axis: usize| CENTRE.wrapping_add_signed(offset[axis] * STRIDES[axis] as isize);
    (0..3).fold(1 << CENTRE, |cells, axis| cells | moved(cells, along(axis)))
}

/// Returns `cells` moved by `step`, less those that are then not around the centre.
fn moved(cells: u64, step: usize) -> u64 {
    // Those land in the gaps of the numbering, or beyond its ends.
    ((u128::from(cells) << step) >> CENTRE) as u64 & ALL_CELLS
}
