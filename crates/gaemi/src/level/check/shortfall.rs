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
pub(super) fn missed_cells(map: &Map, reached: &[bool], rounds: &Rounds) -> Vec<[usize; 3]> {
    let is_reachable = |item: &&Thing| reached[item.node as usize];
    let is_taken = |item: &&Thing| rounds.of_node[item.node as usize] != NEVER;

    if map.goal_kinds != 0 {
        // Any one key of a kind will do, so the parts of this goal are kinds, not cells.
        let kind_of = |item: &Thing| match map.tile(*item) {
            Tile::Key(lock) => lock.bit(),
            _ => 0,
        };
        let mut reachable_kinds = 0;
        let mut taken_kinds = 0;
        for item in map.items.iter().filter(is_reachable) {
            reachable_kinds |= kind_of(item);
            if is_taken(&item) {
                taken_kinds |= kind_of(item);
            }
        }
        if reachable_kinds != map.goal_kinds {
            return Vec::new();
        }
        let reachable = map.items.iter().filter(is_reachable);
        let missed = reachable.filter(|item| kind_of(item) & !taken_kinds != 0);
        return missed.map(|item| map.cell(item.index)).collect();
    }

    // The prizes are treasures or exits. An exit in any game's reach would win the level.
    let prizes = map.items.iter().filter(|&&item| map.tile(item).code() == map.prize_code);
    if !prizes.clone().all(|item| is_reachable(&item)) {
        return Vec::new();
    }
    prizes.filter(|item| !is_taken(item)).map(|item| map.cell(item.index)).collect()
}
