//! A first lower bound, in linear time: a minimum spanning tree of the start and all of the goal,
//! with every door open. A winning walk joins them all, so it is no shorter.
//!
//! The things to join are the *terminals*. All keys of a lock are one terminal, and so are all exits.
//! One breadth-first search spreads from all of them at once, and gives each cell to its nearest.
//! The tree needs only the edges between terminals whose Voronoi regions touch (Mehlhorn, 1988). The
//! search finds those in order of length, as Kruskal's algorithm takes them.

use crate::level::Options;
use crate::level::rulebook::{Board, Position};
use crate::level::tile::LOCKS;
use crate::memory::Zeroed;
use crate::sets::Sets;
use crate::{Error, memory};

/// The terminal of the start. The locks come before it, and the targets after it.
const START: u32 = LOCKS as u32;

/// A cell's nearest terminal and its *depth*, which is one more than the distance from that.
type Label = [u32; 2];
/// The depth of a cell that has not been reached.
const UNSEEN: u32 = 0;

/// Returns the length of the tree, or 0 for a level that has more than tiles.
pub(super) fn length(board: &Board, options: &Options) -> Result<u64, Error> {
    let Board { rules, steps, .. } = board;
    if !rules.level.has_only_tiles() {
        return Ok(0);
    }
    let meter = &mut options.hook.meter("spanning", steps.len() as u64);
    let mut labels = Zeroed::<Label>::new(steps.len())?;
    let labels = &mut *labels;
    let mut frontier: Vec<Position> = vec![steps.start];
    labels[steps.start as usize] = [START, 1];
    for &item in rules.things.iter().filter(|&&thing| rules.is_of_goal(thing)) {
        let target = || START as usize + 1 + item.bit().unwrap_or(0) - rules.goal_bits.start;
        labels[item.cell as usize] =
            [item.key().map_or_else(target, |lock| lock.index()) as u32, 1];
        memory::push(&mut frontier, item.cell)?;
    }
    let mut forest = Forest {
        terminals: Sets::new(START as usize + 1 + rules.goal_bits.len())?,
        missing_edges: rules.goal_kinds.count_ones() as usize + rules.goal_bits.len(),
        length: 0,
    };
    // Terminals that meet in a cell of the next frontier. Their edge is a step longer than those of
    // terminals that touch within this frontier, so it must wait for them.
    let mut longer_edges = Vec::new();
    let mut depth = 1;
    while forest.missing_edges > 0 && !frontier.is_empty() {
        let mut next_frontier = memory::with_capacity(frontier.len())?;
        for position in frontier {
            meter.advance(1)?;
            let [terminal, _] = labels[position as usize];
            for next in steps.after(position) {
                let [other, other_depth] = labels[next as usize];
                if other_depth == UNSEEN {
                    labels[next as usize] = [terminal, depth + 1];
                    memory::push(&mut next_frontier, next)?;
                } else if other != terminal && other_depth == depth {
                    forest.offer(terminal, other, 2 * depth - 1);
                } else if other != terminal && other_depth > depth {
                    memory::push(&mut longer_edges, [terminal, other])?;
                }
            }
        }
        for [terminal, other] in longer_edges.drain(..) {
            meter.advance_uneven(0, 1)?;
            forest.offer(terminal, other, 2 * depth);
        }
        frontier = next_frontier;
        depth += 1;
    }
    Ok(forest.length)
}

/// The growing forest of Kruskal's algorithm.
struct Forest {
    terminals: Sets,
    missing_edges: usize,
    length: u64,
}

impl Forest {
    /// Takes an edge if it joins two trees. No later edge may be shorter.
    #[inline(always)]
    fn offer(&mut self, one: u32, other: u32, steps: u32) {
        if self.terminals.merge(one, other) {
            self.length += u64::from(steps);
            self.missing_edges -= 1;
        }
    }
}
