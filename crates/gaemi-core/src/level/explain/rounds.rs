//! One playthrough, divided into rounds.
//!
//! A round opens all reusable doors whose keys are in hand. If there are none, it opens one
//! single-use door. The things are then sorted by round, with a counting sort.

use crate::level::budget::{Budget, within_budget};
use crate::level::play::{Game, Move, Survey};
use crate::level::rooms::{Node, NodeSet};
use crate::level::rulebook::Thing;
use crate::level::tile::{LOCKS, code};
use crate::level::{Options, Round, metered};
use crate::lists::Lists;
use crate::progress::Meter;
use crate::{Error, memory};

/// The lists of a [`Round`]: its doors, keys, treasures and exits.
const LISTS: usize = 4;

/// The round of a node that the game does not reach.
pub(in crate::level) const NEVER: u32 = u32::MAX;

pub(in crate::level) struct Rounds {
    /// The round in which each node is first reached.
    pub(in crate::level) of_node: Vec<u32>,
    /// [`LISTS`] lists of cells for each round, and then as many for what is never reached.
    cells: Lists<u32>,
}

impl Rounds {
    /// Plays a new greedy `game` to the end: by the moves of `plan`, and then by any. Only a level
    /// that has no moves may lack its `survey`.
    pub(in crate::level) fn new(
        game: &mut Game,
        plan: &[Move],
        survey: Option<&Survey>,
        options: &Options,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let mut of_node = metered::filled(game.rooms.len(), NEVER, meter)?;
        let mut wanderer = survey.map(|survey| Wanderer::new(game, survey, options)).transpose()?;
        let mut plan = plan.iter().copied();
        let mut round = 0;
        // The nodes of the trail that have their round.
        let mut done = 0;
        loop {
            let entered = &game.trail[done..];
            meter.advance(entered.len())?;
            let is_new_door =
                |&node: &Node| of_node[node as usize] == NEVER && game.rooms.lock(node).is_some();
            round += u32::from(done > 0 && entered.iter().any(is_new_door));
            for &node in entered {
                of_node[node as usize] = round.min(of_node[node as usize]);
            }
            done = game.trail.len();
            if game.next_round(meter)? {
                continue;
            }
            let step = match (plan.next(), &mut wanderer) {
                (None, Some(wanderer)) => wanderer.next_move(game, &of_node)?,
                (step, _) => step,
            };
            let Some(step) = step else { break };
            game.play(step, meter)?;
        }
        let cells = sort_by_round(game, &of_node, round + 1, meter)?;
        Ok(Self { of_node, cells })
    }

    pub(in crate::level) fn iter(
        &self,
        shape: [usize; 3],
    ) -> impl ExactSizeIterator<Item = Round<'_>> + Clone {
        let lists = move |round| std::array::from_fn(|list| &self.cells[LISTS * round + list]);
        let count = self.cells.len() / LISTS - 1;
        (0..count).map(move |round| Round { shape, lists: lists(round) })
    }
}

/// Chooses moves after the plan has ended.
struct Wanderer<'a> {
    survey: &'a Survey,
    /// For each lock, the waiting doors that have been found useless. Such a door stays useless, so
    /// each is looked at only once.
    passed: [usize; LOCKS],
    searched: NodeSet,
    budget: Budget,
}

impl<'a> Wanderer<'a> {
    fn new(game: &Game, survey: &'a Survey, options: &Options) -> Result<Self, Error> {
        let searched = NodeSet::new(game.rooms.len())?;
        Ok(Self {
            survey,
            passed: [0; LOCKS],
            searched,
            budget: Budget::for_preprocessing(options),
        })
    }

    /// Returns a move that leads somewhere new, or else opens any door while keys last.
    fn next_move(&mut self, game: &Game, of_node: &[u32]) -> Result<Option<Move>, Error> {
        let rooms = game.rooms;
        let is_new = |node: Node| of_node[node as usize] == NEVER;
        let is_worth_keys = |node| {
            self.survey.is_useful(node)
                && (rooms.has_items(node) || rooms.targets(node).any(is_new))
        };
        for list in game.affordable_locks().map(|lock| lock.index()) {
            while let Some(&door) = game.waiting[list].get(self.passed[list]) {
                if is_worth_keys(door) {
                    return Ok(Some(game.move_to(door, false)));
                }
                self.passed[list] += 1;
            }
        }
        if rooms.has_leaps && self.budget.left() > 0 {
            // All nodes that have been visited can be passed again, so one leap stands for the walk.
            let onward = |node| rooms.targets(node).filter(move |_| !is_new(node));
            let is_next = |node| {
                is_new(node)
                    && game.can_enter(node)
                    && (!game.move_to(node, true).uses_keys || is_worth_keys(node))
            };
            let (next, work) = self.searched.search([game.status.entry], onward, is_next);
            within_budget(self.budget.charge(work))?;
            if let Some(node) = next {
                self.passed = [0; LOCKS];
                return Ok(Some(game.move_to(node, true)));
            }
        }
        let door = game.affordable_locks().find_map(|lock| game.waiting[lock.index()].last());
        Ok(door.map(|&door| game.move_to(door, false)))
    }
}

/// The lists of [`Rounds::cells`].
fn sort_by_round(
    game: &Game,
    of_node: &[u32],
    round_count: u32,
    meter: &mut Meter,
) -> Result<Lists<u32>, Error> {
    let things = &game.rules.things;
    let mut lists: Vec<u32> = memory::with_capacity(things.len())?;
    for batch in metered::batches(0..things.len()) {
        meter.advance(batch.len())?;
        for number in batch {
            let Thing { cell, code, .. } = things[number];
            // 0 for a door, 1 for a key, 2 for a treasure and 3 for an exit, without a branch.
            let kind = u32::from(code / 64) + u32::from(code == code::EXIT);
            // What is never reached goes to a round after the last.
            let rounds = game.rooms.nodes_of[number].iter().map(|&node| of_node[node as usize]);
            let list = LISTS as u32 * rounds.fold(round_count, u32::min) + kind;
            // So does a second key on one cell.
            let mut earlier = (0..number).rev().take_while(|&other| things[other].cell == cell);
            let is_listed = earlier.any(|other| lists[other] == list);
            lists.push(if is_listed { LISTS as u32 * round_count } else { list });
        }
    }
    metered::grouped(LISTS * (round_count as usize + 1), things.len(), meter, |batch| {
        lists[batch.clone()].iter().zip(&things[batch]).map(|(&list, thing)| (list, thing.cell))
    })
}
