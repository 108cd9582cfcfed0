//! Drops states that have only put off an errand.
//!
//! A thing alone in a dead end costs the way in and out whenever it is fetched, unless the walk ends
//! there. So a state that lacks it is no better than the same state with it, if that one took no more
//! than this detour. Without this rule, each such thing that is passed twice would double the states.

use super::board::Board;
use crate::level::Tile;

/// An aim that lies alone in a dead end, and nowhere else.
pub(super) struct Errand {
    /// Its bit, in a state and among the aims.
    pub(super) bit: usize,
    /// The way in and out.
    pub(super) detour: u64,
}

/// The errands among `aims`.
pub(super) fn errands(board: &Board, aims: u128) -> Vec<Errand> {
    let graph = board.graph;
    let (mut once, mut twice) = (0, 0);
    for aim in (0..graph.len()).map(|site| board.aim_at(site)) {
        (once, twice) = (once | aim, twice | once & aim);
    }
    let is_errand = |&site: &usize| {
        let is_plain = graph.tiles[site] != Tile::Exit && !board.is_single_use(site);
        is_plain && graph.edges[site].len() == 1 && board.aim_at(site) & aims & !twice != 0
    };
    let errand = |site: usize| {
        let (mut from, mut edge, mut steps) = (site, graph.edges[site][0], 0);
        loop {
            steps += u64::from(edge.steps);
            match graph.edges[edge.to as usize] {
                [a, b] if !board.is_stop(edge.to as usize) => {
                    (from, edge) = (edge.to as usize, if a.to as usize == from { b } else { a })
                }
                _ => {
                    return Errand {
                        bit: board.aim_at(site).trailing_zeros() as usize,
                        detour: 2 * steps,
                    };
                }
            }
        }
    };
    (0..graph.len()).filter(is_errand).map(errand).collect()
}
