//! Whether a state can be won. Having more items never hurts, so the search takes them all in passing.

use super::game::{Game, Move, Style};
use super::player::Player;
use super::search::{Memo, Order};
use super::survey::Survey;
use crate::level::budget::{Budget, Stop};
use crate::level::rooms::Rooms;
use crate::level::rulebook::Rules;
use crate::memory;

/// Returns the moves of a greedy game that wins, if there is one.
pub(in crate::level) fn winning_plan(
    rules: &Rules,
    rooms: &Rooms,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let survey = &Survey::new(rules, rooms, &mut budget.meter)?;
    let player = &mut Player::new(rules, rooms, survey, &mut budget.meter)?;
    Wins::new(player).plan(player, budget)
}

/// Remembers which states can be won.
pub(super) struct Wins(Memo);

impl Wins {
    pub(super) fn new(player: &Player) -> Self {
        Self(Memo::new(player))
    }

    /// Returns the moves that win. This must be the first search: a later one could end early, at a
    /// state that is known to win.
    pub(super) fn plan(
        &mut self,
        player: &mut Player,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let mut plan = None;
        self.0.search(
            player,
            (Style::Greedy, Order::DepthFirst),
            budget,
            |player, moves, budget| {
                let has_won = expand(player, moves, budget)?;
                if has_won {
                    plan = Some(memory::copied(&player.game.moves)?);
                }
                Ok(has_won)
            },
        )?;
        Ok(plan)
    }

    pub(super) fn can_win(
        &mut self,
        player: &mut Player,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.0.search(player, (Style::Greedy, Order::DepthFirst), budget, expand)
    }
}

fn expand(player: &mut Player, moves: &mut Vec<Move>, budget: &mut Budget) -> Result<bool, Stop> {
    if !player.game.has_won() {
        player.open_free_doors(&mut budget.meter)?;
    }
    if player.game.has_won() {
        return Ok(true);
    }
    player.all_moves(moves)?;
    player.keep_useful(moves);
    if is_worth_relaxing(player, moves)
        && !player.imagine(Style::Relaxed, &mut budget.meter, |game: &Game| game.has_won())?
    {
        moves.clear();
    }
    Ok(false)
}

/// Whether to test if even the relaxation fails from this state. That takes a flood of the whole
/// graph, and mostly shows what a leap has cut off. States can multiply only where things are taken.
pub(super) fn is_worth_relaxing(player: &Player, moves: &[Move]) -> bool {
    player.game.rooms.has_leaps && player.game.gains > 0 && moves.len() > 1
}
