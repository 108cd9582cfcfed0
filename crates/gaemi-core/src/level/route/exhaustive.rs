//! A breadth-first search over every position with every inventory.
//!
//! A state of A* takes the work of many plain ones. Where its bounds prune little, this search may
//! finish within a budget that A* does not.

use crate::level::budget::{Budget, Stop};
use crate::level::rulebook::{Board, Position};
use crate::level::states::States;
use crate::memory;

/// Returns a shortest walk that wins, if it has fewer steps than `upper_bound`.
pub(super) fn shortest_walk(
    board: &Board,
    upper_bound: u64,
    budget: &mut Budget,
) -> Result<Option<Vec<Position>>, Stop> {
    let Board { rules, steps, .. } = board;
    // A row is an inventory and then a position. Its value is the state before it.
    let mut row = board.first_inventory()?;
    let place = row.len();
    memory::push(&mut row, steps.start.into())?;
    let mut states = States::new(row.len());
    states.add(&row, 0, budget)?;

    let mut frontier = 0..1;
    for _ in 1..upper_bound {
        for state in frontier.clone() {
            for to in steps.after(states.row(state)[place] as Position) {
                row.copy_from_slice(states.row(state));
                if !rules.can_enter(&row, board.things_at(to)) {
                    continue;
                }
                rules.enter(&mut row, board.things_at(to));
                row[place] = to.into();
                if states.find(&row).is_some() {
                    continue;
                }
                let last = states.add(&row, state as u32, budget)?;
                if rules.has_won(&row) {
                    let before =
                        |&state: &usize| (state > 0).then(|| states.values[state] as usize);
                    let way_back = std::iter::successors(Some(last), before);
                    let mut walk = memory::collect(
                        way_back.map(|state| states.row(state)[place] as Position),
                    )?;
                    walk.reverse();
                    return Ok(Some(walk));
                }
            }
        }
        frontier = frontier.end..states.values.len();
        if frontier.is_empty() {
            break;
        }
    }
    Ok(None)
}
