//! Dominance pruning for the search for a soft-lock.
//!
//! A state is dominated if another differs from it only by having a subset of its treasure. Treasure
//! opens nothing, so the other has all the same moves, and is stuck wherever this one is. Without this
//! rule, each subset of the optional treasures would be a state.

use super::game::Move;
use super::player::Player;
use crate::level::bits;
use crate::level::budget::{Budget, Stop};
use crate::level::states::States;
use crate::memory;

/// The units of work in a lookup in a large table, which misses the cache.
const LOOKUP_WORK: usize = 8;

/// The states after all moves that were listed so far.
pub(super) struct Dominance {
    /// For each state without its treasure, the rows of those that differ only in that, end to end.
    groups: States<Vec<u64>>,
}

impl Dominance {
    pub(super) fn new(player: &Player) -> Self {
        Self { groups: States::new(player.state_width()) }
    }

    /// Drops the `moves` that lead to dominated states.
    pub(super) fn prune(
        &mut self,
        player: &Player,
        moves: &mut Vec<Move>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let treasure = &player.game.rules.goal_bits;
        if !player.game.rooms.has_leaps || treasure.len() < 2 {
            return Ok(());
        }
        let width = player.state_width();
        let mut row = memory::with_capacity(width)?;
        for step in std::mem::take(moves) {
            player.state_after(step, step.to, &mut row);
            let mut key = memory::copied(&row)?;
            bits::fill(&mut key, treasure);
            let group = match self.groups.find(&key) {
                Some(group) => group,
                None => self.groups.add(&key, Vec::new(), budget)?,
            };
            let rows = &mut self.groups.values[group];
            budget.spend(LOOKUP_WORK + rows.len())?;
            if !rows.chunks(width).any(|other| bits::is_subset(other, &row)) {
                budget.spend(2 * (LOOKUP_WORK + width))?;
                memory::extend(rows, row.iter().copied())?;
                memory::push(moves, step)?;
            }
        }
        Ok(())
    }
}
