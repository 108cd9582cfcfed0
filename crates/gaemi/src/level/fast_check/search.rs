//! Depth-first searches over the sets of opened single-use doors.

use super::game::Game;
use crate::level::budget::{Budget, Stop};
use crate::level::states::States;
use crate::memory;

pub(super) struct Search<'a> {
    pub(super) game: Game<'a>,
    /// Whether the level can be won from each state.
    wins: States<bool>,
    /// The shortest order of doors known to leave the level unwinnable.
    pub(super) soft_lock: Option<Vec<u32>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(game: Game<'a>) -> Self {
        Self { wins: States::new(game.opened.len()), game, soft_lock: None }
    }

    /// This must be the first search, while no state is known to win.
    pub(super) fn winning_order(&mut self, budget: &mut Budget) -> Result<Option<Vec<u32>>, Stop> {
        find(&mut self.game, &mut self.wins, budget, toward_the_goal)
    }

    /// Looks for any game that ends without a win.
    pub(super) fn find_soft_lock(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut seen = States::new(self.game.opened.len());
        self.soft_lock = find(&mut self.game, &mut seen, budget, |game, choices, budget| {
            let first = choices.len();
            if !game.play.has_won() {
                game.open_certain_doors(&mut budget.meter)?;
            }
            if !game.play.has_won() {
                game.all_choices(choices)?;
            }
            Ok(!game.play.has_won() && choices.len() == first)
        })?;
        Ok(())
    }

    /// Makes the soft-lock a shortest one. Short ones are tried first, since they are far fewer.
    pub(super) fn shorten_soft_lock(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let Self { game, wins, soft_lock: Some(best) } = self else { return Ok(()) };
        // No order of up to so many doors is a soft-lock that is shorter than `best`.
        let mut cleared = 0;
        while cleared + 1 < best.len() {
            cleared = (cleared + 1).max(cleared * 3 / 2);
            let mut seen = States::new(game.opened.len());
            find(game, &mut seen, budget, |game, choices, budget| {
                if game.order.len() >= best.len() || game.play.has_won() {
                } else if find(game, wins, budget, toward_the_goal)?.is_none() {
                    *best = memory::copied(&game.order)?;
                } else if game.order.len() < cleared {
                    game.all_choices(choices)?;
                }
                Ok(false)
            })?;
        }
        Ok(())
    }

    /// Marks in `reached` the useful nodes that some game reaches. It may leave out doors that open
    /// nothing new, and ends early once it has all that are `possible` or all with items.
    pub(super) fn mark_reachable(
        &mut self,
        possible: &[u32],
        rooms_with_items: usize,
        reached: &mut [bool],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let map = self.game.play.map;
        let mut nodes_left = possible.iter().filter(|&&node| self.game.is_useful(node)).count();
        let (mut rooms_left, mut trail) = (rooms_with_items, Vec::<u32>::new());
        let mut seen = States::new(self.game.opened.len());
        find(&mut self.game, &mut seen, budget, |game, choices, budget| {
            game.open_free_doors(&mut budget.meter)?;
            game.useful_choices(choices)?;
            let play = &game.play;
            let same = trail.iter().zip(&play.trail).take_while(|(a, b)| a == b).count();
            trail.truncate(same);
            memory::extend(&mut trail, play.trail[same..].iter().copied())?;
            let doors = play.affordable().flat_map(|kind| &play.waiting[kind]);
            for &node in trail[same..].iter().chain(doors) {
                if !std::mem::replace(&mut reached[node as usize], true) {
                    nodes_left -= usize::from(game.is_useful(node));
                    rooms_left -= usize::from(map.nodes[node as usize].has_items);
                }
            }
            game.work += trail.len() / 8;
            Ok(nodes_left == 0 || rooms_left == 0)
        })
        .map(drop)
    }
}

fn toward_the_goal(
    game: &mut Game,
    choices: &mut Vec<u32>,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    if !game.play.has_won() {
        game.open_free_doors(&mut budget.meter)?;
        game.useful_choices(choices)?;
    }
    Ok(game.play.has_won())
}

/// Searches from where `game` stands, and leaves it there. `judge` may play on; it tells whether the
/// search has hit its mark, and else appends the doors to try, the best last.
///
/// Returns the doors opened at the hit. `known` tells which states lead to one, and is kept up.
fn find(
    game: &mut Game,
    known: &mut States<bool>,
    budget: &mut Budget,
    mut judge: impl FnMut(&mut Game, &mut Vec<u32>, &mut Budget) -> Result<bool, Stop>,
) -> Result<Option<Vec<u32>>, Stop> {
    // Where the search has choices left: the moment, its first choice, and its state.
    let mut forks = Vec::new();
    let (root, mut choices) = (game.play.mark(), Vec::new());
    let mut search = || loop {
        let first = choices.len();
        let mut is_hit = judge(game, &mut choices, budget)?;
        // A state with one choice is not worth remembering.
        if !is_hit && choices.len() > first + 1 {
            game.work += 8 + game.opened.len();
            if let Some(state) = known.find(&game.opened) {
                is_hit = known.values[state];
                choices.truncate(first);
            } else {
                let state = known.add(&game.opened, false, budget)?;
                memory::push(&mut forks, (game.play.mark(), first, state))?;
            }
        }
        if is_hit {
            forks.iter().for_each(|&(.., state)| known.values[state] = true);
            return Ok(Some(memory::copied(&game.order)?));
        }
        if choices.len() == first {
            while forks.pop_if(|&mut (_, start, _)| start == choices.len()).is_some() {}
            forks.last().inspect(|&&(mark, ..)| game.undo(mark));
        }
        let Some(door) = choices.pop() else { return Ok(None) };
        game.open(door, &mut budget.meter)?;
        game.pay(budget)?;
    };
    let result = search();
    // After an error no one plays on, and a cancelled caller should not wait.
    if !matches!(result, Err(Stop::Failed(_))) {
        game.undo(root);
    }
    result
}
