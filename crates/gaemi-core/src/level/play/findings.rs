//! Runs the searches of a check, and notes each answer as soon as it is known.

use std::mem::replace;

use super::game::{Game, Move, Style};
use super::player::Player;
use super::search::{Memo, Order};
use super::soft_lock;
use super::survey::Survey;
use super::winning::{Wins, is_worth_relaxing};
use crate::level::budget::{Budget, Stop, within_budget};
use crate::level::rooms::{Node, NodeSet, Rooms};
use crate::level::rulebook::Rules;
use crate::level::{Options, metered};
use crate::progress::Hook;
use crate::{Error, memory};

/// What depends on the order of play. A verdict is `None` until it is known.
#[derive(Default)]
pub(in crate::level) struct Findings {
    pub(in crate::level) is_winnable: Option<bool>,
    pub(in crate::level) can_get_stuck: Option<bool>,
    /// The moves of a winning game, and those of a lost one. There are none if no such game is known.
    pub(in crate::level) plan: Vec<Move>,
    pub(in crate::level) lost: Vec<Move>,
    /// The numbers of the items that the last of those moves loses.
    pub(in crate::level) left_behind: Vec<u32>,
    /// For each node, whether some game may reach it. Dead ends without items may be left out.
    pub(in crate::level) reached: Vec<bool>,
    /// Whether every search ran to its end.
    pub(in crate::level) is_exact: bool,
}

impl Findings {
    /// If `hook` cancels a search, the findings so far are kept, and `hook` is replaced by a silent one
    /// for the rest of the check.
    pub(in crate::level) fn new(
        rules: &Rules,
        rooms: &Rooms,
        survey: &Survey,
        options: &Options,
        hook: &mut Hook,
    ) -> Result<Self, Error> {
        let meter = &mut rooms.meter(hook, "exploring");
        let player = &mut Player::new(rules, rooms, survey, meter)?;
        let relaxation = |game: &Game| (game.has_won(), memory::copied(&game.trail));
        let (may_win, possible) = player.imagine(Style::Relaxed, meter, relaxation)?;
        let possible = possible?;
        player.game.work = 0;

        let mut findings =
            Self { reached: metered::filled(rooms.len(), false, meter)?, ..Self::default() };
        let mut has_marked_all = false;
        let mut search = || {
            let budget = &mut Budget::for_search(options);
            let has_judged = within_budget(findings.judge(player, may_win, budget))?.is_some();
            let player = &mut Player::new(rules, rooms, survey, &mut budget.meter)?;
            let budget = &mut Budget::for_search(options);
            has_marked_all =
                within_budget(findings.mark_reached(player, &possible, budget))?.is_some();
            findings.is_exact = has_judged && has_marked_all;
            Ok(())
        };
        match search() {
            Err(Error::Cancelled) => {
                *hook = metered::hook_after_cancelling(rooms.len() + rules.things.len())?
            }
            result => result?,
        }
        if !has_marked_all {
            // Only what even the relaxation misses is known to be out of reach.
            possible.iter().for_each(|&node| findings.reached[node as usize] = true);
        }
        Ok(findings)
    }

    /// Finds the verdicts. The level is lost unless its relaxation `may_win`.
    fn judge(
        &mut self,
        player: &mut Player,
        may_win: bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let wins = &mut Wins::new(player);
        let plan = if may_win { wins.plan(player, budget)? } else { None };
        self.is_winnable = Some(plan.is_some());
        // Only a level that can be won has soft-locks.
        let lost = match plan {
            Some(plan) => {
                self.plan = plan;
                soft_lock::find(player, wins, budget)?
            }
            None => None,
        };
        self.can_get_stuck = Some(lost.is_some());
        let Some(lost) = lost else { return Ok(()) };
        self.lost = lost;
        soft_lock::shorten(player, wins, &mut self.lost, budget)?;
        soft_lock::find_left_behind(player, wins, &self.lost, &mut self.left_behind, budget)
    }

    /// Marks the useful nodes that some game reaches. It ends early once it has all that are `possible`,
    /// or all with items that are not walled off.
    fn mark_reached(
        &mut self,
        player: &mut Player,
        possible: &[Node],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (rooms, survey) = (player.game.rooms, player.survey);
        let mut not_walled_off = NodeSet::new(rooms.len())?;
        budget.meter.advance(not_walled_off.flood([rooms.start], |node| rooms.targets(node)))?;
        let mut with_items =
            not_walled_off.members.iter().filter(|&&node| rooms.has_items(node)).count();
        let mut useful = possible.iter().filter(|&&node| survey.is_useful(node)).count();

        let reached = &mut self.reached;
        let manner = (Style::Greedy, Order::DepthFirst);
        Memo::new(player).search(player, manner, budget, |player, moves, budget| {
            player.open_free_doors(&mut budget.meter)?;
            player.all_moves(moves)?;
            let game = &mut player.game;
            let unchanged = replace(&mut game.unchanged_trail, game.trail.len());
            // A node that a move enters is in reach, even if the search never makes that move.
            for node in
                game.trail[unchanged..].iter().copied().chain(moves.iter().map(|step| step.to))
            {
                if !replace(&mut reached[node as usize], true) {
                    useful -= usize::from(survey.is_useful(node));
                    with_items -= usize::from(rooms.has_items(node));
                }
            }
            player.keep_useful(moves);
            // Those that lead somewhere new are tried first.
            moves.sort_by_cached_key(|step| rooms.targets(step.to).any(|to| !reached[to as usize]));

            let is_new = |&node: &Node| survey.is_useful(node) && !reached[node as usize];
            let finds_more = |game: &Game| game.zone().iter().any(is_new);
            if is_worth_relaxing(player, moves)
                && !player.imagine(Style::Relaxed, &mut budget.meter, finds_more)?
            {
                moves.clear();
            }
            Ok(useful == 0 || with_items == 0)
        })?;
        Ok(())
    }
}
