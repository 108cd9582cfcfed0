//! Builds a walk over cells from the moves that a search has planned.
//!
//! Each leg goes to the nearest of the things that are worth most, as in the nearest-neighbour
//! heuristic of the travelling salesman. That walk may be far from the shortest, but one that wins is
//! a real one, so its length is an upper bound.

use super::breadth_first::{Action, BreadthFirst};
use crate::level::budget::{Budget, Stop, within_budget};
use crate::level::play::Move;
use crate::level::rooms::Rooms;
use crate::level::rulebook::{Board, Position, Rules, Thing};
use crate::level::tile::LOCKS;
use crate::level::{Options, Route};
use crate::progress::{Hook, Meter};
use crate::{Error, memory};

/// A walk prefers what is worth more to what is nearer, until it has searched the whole level this
/// many times. A search for what is not there floods all in reach, once for each lock.
const FULL_SEARCHES: usize = LOCKS;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    Win,
    /// To take no optional item that the plan does not, and to end with its last move.
    GetStuck,
}

/// What a step is worth, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    /// The next move, if it is a leap: all that may be needed is fetched first.
    Leap,
    /// A single-use key, or a door beyond the plan.
    Spare,
    /// A key that may open the way.
    Helps,
    /// The next move, or a key that pays for it.
    Next,
    /// A part of the goal.
    Goal,
}

/// Returns a walk that makes the `lost` moves of a careless game, and ends with the last.
pub(in crate::level) fn stuck_route(
    rules: &Rules,
    rooms: &Rooms,
    lost: &[Move],
    options: &Options,
) -> Result<Option<Route>, Error> {
    let board = &Board::new(rules, options)?;
    let search = &mut BreadthFirst::new(&board.steps)?;
    let walker = Walker::new(board, rooms, Aim::GetStuck)?;
    let walk = within_budget(walker.finish(search, lost, &mut Budget::unlimited(options)))?;
    walk.flatten().map(|walk| route_of(board, &walk, &options.hook)).transpose()
}

pub(super) fn route_of(board: &Board, walk: &[Position], hook: &Hook) -> Result<Route, Error> {
    Route::new(board.rules.level, walk.iter().map(|&position| board.cell(position)), hook)
}

pub(super) struct Walker<'a> {
    board: &'a Board<'a>,
    rooms: &'a Rooms,
    aim: Aim,
    /// The positions so far, from the start.
    walk: Vec<Position>,
    inventory: Vec<u64>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(board: &'a Board<'a>, rooms: &'a Rooms, aim: Aim) -> Result<Self, Error> {
        Ok(Self {
            board,
            rooms,
            aim,
            walk: vec![board.steps.start],
            inventory: board.first_inventory()?,
        })
    }

    fn position(&self) -> Position {
        self.walk[self.walk.len() - 1]
    }

    /// Lets a search pass all but the doors that are shut, so that no key is spent by accident.
    #[inline(always)]
    fn passage(&self, position: Position) -> Action {
        let is_shut = self.board.is_spot(position)
            && self
                .board
                .rules
                .shut_lock(&self.inventory, self.board.things_at(position))
                .is_some();
        if is_shut { Action::Block } else { Action::Expand }
    }

    /// Follows the last run of `search` to `end`, or until the game is won. Returns true if it is.
    fn follow(
        &mut self,
        search: &BreadthFirst,
        end: Position,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let Board { rules, .. } = self.board;
        for position in memory::collect(search.way_back(end))?.into_iter().rev() {
            meter.advance(1)?;
            memory::push(&mut self.walk, position)?;
            if self.board.is_spot(position) {
                rules.enter(&mut self.inventory, self.board.things_at(position));
                if rules.has_won(&self.inventory) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Takes a shortest way to each of `stops`, opening no single-use door but those.
    pub(super) fn visit(
        &mut self,
        search: &mut BreadthFirst,
        stops: &[Position],
        meter: &mut Meter,
    ) -> Result<(), Error> {
        for &stop in stops {
            let visit = |_, to, _| if to == stop { Action::Stop } else { self.passage(to) };
            search.run(&self.board.steps, self.position(), meter, visit)?;
            if self.follow(search, stop, meter)? {
                break;
            }
        }
        Ok(())
    }

    /// Goes on by the moves of `plan`. Returns the walk if that achieves its aim.
    pub(super) fn finish(
        mut self,
        search: &mut BreadthFirst,
        mut plan: &[Move],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Position>>, Stop> {
        let Self { board, rooms, aim, .. } = self;
        let mut is_done = board.rules.has_won(&self.inventory);
        // The positions that may still be searched before the walk settles for what helps.
        let mut lookahead = FULL_SEARCHES * board.steps.len();
        while !is_done {
            let is_made = |step: &&Move| {
                let is_open = !rooms.is_shut(board.rules, &self.inventory, step.to);
                rooms.node_at(self.position()) == Some(step.to)
                    || (step.uses_keys && !step.is_leap && is_open)
            };
            plan = &plan[plan.iter().take_while(is_made).count()..];
            if aim == Aim::GetStuck && plan.is_empty() {
                break;
            }
            let enough = match aim {
                _ if lookahead == 0 => Worth::Helps,
                Aim::Win => Worth::Goal,
                Aim::GetStuck => Worth::Next,
            };
            let mut best = None;
            let work =
                search.run(&board.steps, self.position(), &mut budget.meter, |from, to, _| {
                    if !rooms.has_leaps && !board.is_spot(to) {
                        return Action::Expand;
                    }
                    let (worth, action) = self.judge(from, to, plan);
                    if worth > best.map(|(worth, _)| worth) {
                        best = worth.map(|worth| (worth, to));
                    }
                    if worth >= Some(enough) { Action::Stop } else { action }
                })?;
            let Some((_, end)) = best else { return Ok(None) };
            is_done = self.follow(search, end, &mut budget.meter)?;
            lookahead = lookahead.saturating_sub(work);
            if !is_done {
                budget.charge(work)?;
            }
        }
        Ok(Some(self.walk))
    }

    /// Returns what a step is worth, and whether to go on from there.
    #[inline]
    fn judge(&self, from: Position, to: Position, plan: &[Move]) -> (Option<Worth>, Action) {
        let Self { board, rooms, aim, ref inventory, .. } = *self;
        let rules = board.rules;
        let things = board.things_at(to);
        let Some(node) = rooms.node_at(to) else { return (None, Action::Skip) };
        let leaps = |before| before != node && !rooms.is_free(before, node);
        let is_leap = rooms.has_leaps && rooms.node_at(from).is_some_and(leaps);
        let next = plan.first();
        // Nothing need be fetched before the fatal move: with fewer items the player is stuck too.
        let fetches_all =
            next.is_some_and(|step| step.is_leap) && (aim == Aim::Win || plan.len() > 1);

        let can_enter = rules.can_enter(inventory, things);
        if next.is_some_and(|step| step.to == node && (step.is_leap || !is_leap)) {
            let worth = if fetches_all { Worth::Leap } else { Worth::Next };
            return (can_enter.then_some(worth), Action::Block);
        }
        if is_leap {
            return (None, Action::Skip);
        }
        if rules.shut_lock(inventory, things).is_some() {
            return ((can_enter && next.is_none()).then_some(Worth::Spare), Action::Block);
        }
        let mut new_items =
            things.iter().filter(|&&thing| rules.is_new(inventory, thing)).peekable();
        if aim == Aim::GetStuck && rooms.is_optional[node as usize] && new_items.peek().is_some() {
            return (None, Action::Block);
        }
        let worth = |&item: &Thing| {
            let Some(lock) = item.key().filter(|_| aim == Aim::GetStuck || !rules.is_of_goal(item))
            else {
                return (aim == Aim::Win).then_some(Worth::Goal);
            };
            let pays = |step: &Move| step.uses_keys && rooms.lock(step.to) == Some(lock);
            Some(if next.is_some_and(pays) && !rules.can_pay(inventory, lock) {
                Worth::Next
            } else if fetches_all || !rules.is_single_use(lock) {
                Worth::Helps
            } else {
                Worth::Spare
            })
        };
        (new_items.map(worth).max().flatten(), Action::Expand)
    }
}
