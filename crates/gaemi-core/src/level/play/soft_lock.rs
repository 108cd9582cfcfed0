//! The search for a soft-lock: a state that a careless player reaches, and cannot win from.

use super::dominance::Dominance;
use super::game::{Game, Move, Style};
use super::player::Player;
use super::search::{Memo, Order};
use super::winning::Wins;
use crate::level::Tile;
use crate::level::budget::{Budget, Stop};
use crate::memory;

/// Returns the moves of a lost game, if there is one.
///
/// A lost game can be played on until it leaps or has no move left, so only such states are tested.
pub(super) fn find(
    player: &mut Player,
    wins: &mut Wins,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let mut dominance = Dominance::new(player);
    let mut found = None;
    let manner = (Style::Careless, Order::DepthFirst);
    Memo::new(player).search(player, manner, budget, |player, moves, budget| {
        let has_leapt = player.game.moves.last().is_some_and(|step| step.is_leap);
        if !player.game.has_won() {
            player.open_forced_doors(&mut budget.meter)?;
        }
        if player.game.has_won() {
            return Ok(false);
        }
        player.all_moves(moves)?;
        dominance.prune(player, moves, budget)?;
        if (has_leapt || moves.is_empty()) && !wins.can_win(player, budget)? {
            found = Some(memory::copied(&player.game.moves)?);
        }
        Ok(found.is_some())
    })?;
    Ok(found)
}

/// Replaces the moves of a `lost` game by the fewest that lose. Its last move is then the fatal one.
pub(super) fn shorten(
    player: &mut Player,
    wins: &mut Wins,
    lost: &mut Vec<Move>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    // The game is first cut where it was lost. That is quick, and of use even if the budget then ends.
    let mut checkpoints = memory::with_capacity(lost.len())?;
    for &step in lost.iter() {
        checkpoints.push(player.game.checkpoint());
        player.play(step, &mut budget.meter)?;
    }
    for &checkpoint in checkpoints.iter().rev() {
        player.undo(checkpoint);
        if wins.can_win(player, budget)? {
            break;
        }
        lost.pop();
    }
    checkpoints.first().into_iter().for_each(|&first| player.undo(first));

    let mut dominance = Dominance::new(player);
    let manner = (Style::Careless, Order::BreadthFirst);
    Memo::new(player).search(player, manner, budget, |player, moves, budget| {
        if player.game.has_won() {
            return Ok(false);
        }
        if !wins.can_win(player, budget)? {
            *lost = memory::copied(&player.game.moves)?;
            return Ok(true);
        }
        if player.game.moves.len() + 1 < lost.len() {
            player.all_moves(moves)?;
            dominance.prune(player, moves, budget)?;
        }
        Ok(false)
    })?;
    Ok(())
}

/// Sets `items` to the keys and treasures that could be had before the last of the `lost` moves, and
/// not after it. If any one of them would have been enough to win, only such ones are kept.
pub(super) fn find_left_behind(
    player: &mut Player,
    wins: &mut Wins,
    lost: &[Move],
    items: &mut Vec<u32>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let Game { rules, rooms, .. } = player.game;
    let Some((&last, earlier)) = lost.split_last().filter(|_| rooms.has_leaps) else {
        return Ok(());
    };
    let meter = &mut budget.meter;
    earlier.iter().try_for_each(|&step| player.play(step, meter))?;
    let before = player.imagine(Style::Greedy, meter, |game| memory::copied(game.zone()))??;
    player.play(last, meter)?;
    let after = player.imagine(Style::Relaxed, meter, |game| memory::copied(&game.inventory))??;
    let is_lost = |&&item: &&u32| {
        let item = rules.things[item as usize];
        item.code != Tile::Exit.code() && rules.is_new(&after, item)
    };
    let in_zone = before.iter().flat_map(|&node| &rooms.items[node as usize]);
    *items = memory::collect(in_zone.filter(is_lost).copied())?;

    let mut sufficient = Vec::new();
    for &item in items.iter() {
        let checkpoint = player.game.checkpoint();
        player.game.take(item)?;
        if wins.can_win(player, budget)? {
            memory::push(&mut sufficient, item)?;
        }
        player.undo(checkpoint);
    }
    if !sufficient.is_empty() {
        *items = sufficient;
    }
    Ok(())
}
