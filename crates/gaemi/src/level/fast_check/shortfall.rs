//! Why a level is lost although every part of its goal is in some game's reach: the single-use keys
//! do not last for all of it in one game.

use super::map::Map;
use super::rooms::Thing;
use super::rounds::{NEVER, Rounds};
use crate::level::Tile;

/// The cells of the goal that the game of `rounds` misses and another game reaches, row by row.
/// There are none if some part of the goal is out of every game's reach, since that is then the
/// better explanation.
///
/// The level must be unwinnable, and `reached` must tell exactly which nodes some game reaches.
pub(super) fn missed_cells<'a>(
    map: &'a Map<'a>,
    reached: &'a [bool],
    rounds: &'a Rounds,
) -> impl Iterator<Item = [usize; 3]> + Clone {
    let is_reachable = move |item: &Thing| reached[item.node as usize];
    let is_taken = move |item: &Thing| rounds.of_node[item.node as usize] != NEVER;
    // The prizes are treasures or exits. An exit in any game's reach would win the level.
    let is_prize = move |item: &Thing| map.tile(*item).code() == map.prize_code;
    // Any one key of a kind will do, so the parts of a goal of keys are kinds, not cells.
    let goal_kind_of = move |item: &Thing| match map.tile(*item) {
        Tile::Key(lock) => lock.bit() & map.goal_kinds,
        _ => 0,
    };

    let mut are_prizes_reachable = true;
    let mut reachable_kinds = 0;
    let mut taken_kinds = 0;
    for item in &map.items {
        if is_reachable(item) {
            reachable_kinds |= goal_kind_of(item);
            if is_taken(item) {
                taken_kinds |= goal_kind_of(item);
            }
        } else if is_prize(item) {
            are_prizes_reachable = false;
        }
    }

    let is_goal_reachable = are_prizes_reachable && reachable_kinds == map.goal_kinds;
    let items = if is_goal_reachable { &map.items[..] } else { &[] };
    let is_missed = move |item: &&Thing| {
        let is_missed_key = is_reachable(item) && goal_kind_of(item) & !taken_kinds != 0;
        is_missed_key || (is_prize(item) && !is_taken(item))
    };
    items.iter().filter(is_missed).map(|item| map.cell(item.index))
}
