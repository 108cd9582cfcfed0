//! The search over states of play, depth first or breadth first.
//!
//! All orders of moves that come to the same inventory and zone share one state. The searches differ
//! only in their `expand` function, which tests whether a state is a goal, and lists the moves to try
//! from it. There is only one game, which goes from state to state by taking moves back and making
//! others.

use std::collections::VecDeque;

use super::game::{Checkpoint, Move, Style};
use super::player::Player;
use crate::level::budget::{Budget, Stop};
use crate::level::states::States;
use crate::{Error, memory};

/// The units of work in looking a state up, besides one for each of its words.
const LOOKUP_WORK: usize = 8;
/// The units that an entry of the tree or of the queue costs, mostly for its memory.
const ENTRY_WORK: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// The last move of a list is tried first.
    DepthFirst,
    /// `expand` must then leave the game as it is.
    BreadthFirst,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    LeadsToGoal,
    Fails,
    /// It was last visited by the search with this number, which may still be running.
    Open(u32),
}

/// What searches for one kind of goal have learnt.
pub(super) struct Memo {
    states: States<Fate>,
    search_count: u32,
}

/// A move from a state in the tree of the search.
#[derive(Clone, Copy)]
struct Branch {
    parent: u32,
    step: Move,
}

/// A state in that tree.
struct Visit {
    /// The root has none.
    branch: Option<Branch>,
    depth: u32,
    /// Its number in the memo, if it is worth remembering.
    state: Option<u32>,
}

#[derive(Default)]
struct Tree {
    visits: Vec<Visit>,
    /// The visits from the root to the game's present state.
    path: Vec<(u32, Checkpoint)>,
    untried: VecDeque<Branch>,
}

impl Memo {
    pub(super) fn new(player: &Player) -> Self {
        Self { states: States::new(player.state_width()), search_count: 0 }
    }

    /// Searches in one `style` from the state of `player`, and leaves that as it was. Returns true if
    /// it comes to a goal, or to a state that is known to lead to one.
    ///
    /// `expand` may make forced moves. It returns true for a goal, and otherwise lists the moves to try.
    pub(super) fn search(
        &mut self,
        player: &mut Player,
        (style, order): (Style, Order),
        budget: &mut Budget,
        expand: impl FnMut(&mut Player, &mut Vec<Move>, &mut Budget) -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        let root = player.game.checkpoint();
        player.game.settle(Some(style), &mut budget.meter)?;
        let mut tree = Tree::default();
        let result = self.grow(&mut tree, player, order, budget, expand);
        // After an error the game is never used again, and undoing would delay a cancelled call.
        if !matches!(result, Err(Stop::Failed(_))) {
            player.undo(root);
        }

        let is_found = result?;
        let mut decide = |visit: &Visit, fate| {
            visit.state.into_iter().for_each(|state| self.states.values[state as usize] = fate);
        };
        // With leaps, states form cycles, and one is known to fail only if the whole search has.
        if !is_found || !player.game.rooms.has_leaps {
            tree.visits.iter().for_each(|visit| decide(visit, Fate::Fails));
        }
        if is_found {
            tree.path
                .iter()
                .for_each(|&(at, _)| decide(&tree.visits[at as usize], Fate::LeadsToGoal));
        }
        Ok(is_found)
    }

    fn grow(
        &mut self,
        tree: &mut Tree,
        player: &mut Player,
        order: Order,
        budget: &mut Budget,
        mut expand: impl FnMut(&mut Player, &mut Vec<Move>, &mut Budget) -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        self.search_count += 1;
        let mut visit = Visit { branch: None, depth: 0, state: None };
        let mut moves = Vec::new();
        let mut row = memory::with_capacity(player.game.inventory.len() + 1)?;
        loop {
            moves.clear();
            let is_goal = expand(player, &mut moves, budget)?;
            let parent = tree.visits.len() as u32;
            memory::push(&mut tree.visits, visit)?;
            memory::push(&mut tree.path, (parent, player.game.checkpoint()))?;
            if is_goal {
                return Ok(true);
            }
            for &step in &moves {
                memory::push_back(&mut tree.untried, Branch { parent, step })?;
            }
            player.work += ENTRY_WORK * (1 + moves.len());

            visit = loop {
                let is_depth_first = order == Order::DepthFirst;
                let next =
                    if is_depth_first { tree.untried.pop_back() } else { tree.untried.pop_front() };
                let Some(branch @ Branch { step, .. }) = next else { return Ok(false) };
                player.pay(budget)?;
                tree.return_to(branch.parent, player, budget)?;
                let mut state = None;
                // The one move of a state is not worth remembering, unless it may close a cycle.
                if step.is_leap || branch.parent != parent || moves.len() > 1 {
                    let entry = if step.is_leap { step.to } else { player.game.status.entry };
                    player.state_after(step, entry, &mut row);
                    player.work += LOOKUP_WORK + row.len();
                    let open = Fate::Open(self.search_count);
                    let known = self.states.find(&row);
                    let number = match known.map(|number| (number, self.states.values[number])) {
                        Some((_, Fate::LeadsToGoal)) => return Ok(true),
                        Some((_, fate)) if fate == Fate::Fails || fate == open => continue,
                        Some((number, _)) => number,
                        None => self.states.add(&row, open, budget)?,
                    };
                    self.states.values[number] = open;
                    state = Some(number as u32);
                }
                player.play(step, &mut budget.meter)?;
                break Visit { branch: Some(branch), depth: tree.path.len() as u32, state };
            };
        }
    }
}

impl Tree {
    /// Brings the game to the state of an earlier visit.
    fn return_to(
        &mut self,
        mut visit: u32,
        player: &mut Player,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let mut way = Vec::new();
        while let Visit { branch: Some(branch), depth, .. } = self.visits[visit as usize]
            && self.path.get(depth as usize).is_none_or(|&(on_path, _)| on_path != visit)
        {
            memory::push(&mut way, (visit, branch.step))?;
            visit = branch.parent;
        }
        let depth = self.visits[visit as usize].depth as usize;
        self.path.truncate(depth + 1);
        player.undo(self.path[depth].1);
        for (visit, step) in way.into_iter().rev() {
            player.play(step, &mut budget.meter)?;
            memory::push(&mut self.path, (visit, player.game.checkpoint()))?;
        }
        Ok(())
    }
}
