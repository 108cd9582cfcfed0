//! The shortest walk that wins a level.
//!
//! A flood rejects what cannot be won. A greedy walk and a spanning tree then bracket the answer in
//! about linear time, and often meet. If not, A* closes the gap on a small graph of the level.

mod astar;
mod board;
mod bound;
mod errands;
mod graph;
mod ground;
mod loops;
mod rules;
mod span;
mod spread;
mod sweep;
mod walker;

use super::budget::{Budget, Stop, unless_spent};
use super::fast_check::{RoomGraph, locks_in_reach, winning_order};
use super::metered;
use super::{Level, Options, Route};
use crate::{Error, Outcome, Partial, memory};
use astar::Search;
use board::Board;
use bound::Bound;
use graph::Graph;
use ground::Ground;
use rules::Rules;
use spread::Spread;
use sweep::Sweep;
use walker::Walker;

pub(super) fn find(level: &Level, options: &Options) -> Result<Outcome<Route>, Error> {
    match bracket_and_close(level, options) {
        // Cancelled before the first bound was known.
        Err(Error::Cancelled) => Ok(Outcome::stopped(0.0)),
        result => result,
    }
}

fn bracket_and_close(level: &Level, options: &Options) -> Result<Outcome<Route>, Error> {
    let map = RoomGraph::new(level, options)?;
    let Some(kinds) = locks_in_reach(&map, options)? else { return Ok(Outcome::Unreachable) };
    let spent = options.spent & map.door_locks;
    let mut budget = Budget::for_search(options);
    let mut order = Vec::new();
    if spent != 0 {
        match winning_order(&map, options, &mut budget) {
            Ok(Some(doors)) => order = doors,
            Ok(None) => return Ok(Outcome::Unreachable),
            // A greedy walk may still find an order.
            Err(Stop::Spent) => {}
            Err(Stop::Failed(error)) => return Err(error),
        }
    }
    let RoomGraph { goal_locks: goal_kinds, goal_targets: goal_prizes, .. } = map;
    let door_kinds = map.door_locks;
    drop(map);

    let keys = goal_kinds | door_kinds & (!options.held() | spent);
    let ground = Ground::new(level, options, keys, kinds)?;
    let rules = Rules { spent, held: options.held_counts(), goal_kinds, goal_prizes };
    let meter = &mut options.hook.meter("spanning", 2 * ground.codes.len() as u64);
    let mut bracket = Bracket {
        order: memory::collect(order.into_iter().map(|door| ground.index(door)))?,
        sweep: Sweep::new(&ground)?,
        lower_bound: span::spanning_length(&ground, &rules, meter)?,
        best: None,
        groundwork: Budget::for_groundwork(options),
        ground: &ground,
        rules: &rules,
        options,
    };
    let closing = unless_spent(bracket.close(&mut budget));
    let Bracket { lower_bound, best, .. } = bracket;

    let (is_exact, hook) = match closing {
        Ok(closed) => (closed.is_some(), Ok(options.hook.clone())),
        Err(Error::Cancelled) => {
            (false, metered::hook_after_cancelling(best.as_ref().map_or(0, Vec::len)))
        }
        Err(error) => return Err(error),
    };
    let lower_bound = lower_bound as f64;
    let Some(walk) = best else {
        return Ok(if is_exact { Outcome::Unreachable } else { Outcome::stopped(lower_bound) });
    };
    let cells = walk.iter().map(|&index| ground.cell(index as usize));
    let route = match hook.and_then(|hook| Route::new(level, cells, &hook)) {
        Err(Error::Cancelled) => return Ok(Outcome::stopped(lower_bound)),
        result => result?,
    };
    if is_exact || route.length() as f64 == lower_bound {
        Ok(Outcome::Found(route))
    } else {
        Ok(Outcome::Stopped(Partial { lower_bound, best: Some(route) }))
    }
}

/// What is known about the shortest walk so far.
struct Bracket<'a> {
    ground: &'a Ground,
    rules: &'a Rules,
    options: &'a Options,
    /// A winning order of single-use doors, if one is known.
    order: Vec<usize>,
    sweep: Sweep,
    groundwork: Budget,
    lower_bound: u64,
    best: Option<Vec<u32>>,
}

impl Bracket<'_> {
    fn to_beat(&self) -> u64 {
        self.best.as_ref().map_or(u64::MAX, |walk| walk.len() as u64 - 1)
    }

    /// Walks to `stops` and greedily on from there, and keeps that walk if it is the best.
    fn try_walk(&mut self, stops: &[usize]) -> Result<(), Stop> {
        let mut walker = Walker::new(self.ground, self.rules);
        self.groundwork.begin_phase(self.options, "walking");
        walker.visit(&mut self.sweep, stops, &mut self.groundwork.meter)?;
        let walk = walker.finish(&mut self.sweep, &self.order, &mut self.groundwork)?;
        self.best = walk.into_iter().chain(self.best.take()).min_by_key(Vec::len);
        Ok(())
    }

    fn close(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.try_walk(&[])?;
        if self.to_beat() == self.lower_bound {
            return Ok(());
        }
        let groundwork = &mut self.groundwork;
        groundwork.begin_phase(self.options, "shrinking");
        let graph = Graph::new(self.ground, self.rules, &mut self.sweep, groundwork)?;
        groundwork.begin_phase(self.options, "bounding");
        let board = Board::new(&graph, self.rules, &mut groundwork.meter)?;
        let mut spread = Spread::new(&graph, &mut groundwork.meter)?;
        let mut bound = Bound::new(&board, &mut spread, groundwork)?;

        let mut search = Search::new(&board, self.lower_bound);
        let result = search.run(&mut bound, &mut spread, self.to_beat(), budget);
        match result {
            // No walk beats the best one.
            Ok(false) => {}
            Err(Stop::Failed(_)) => self.lower_bound = search.lower_bound,
            // The search has a shorter walk, or the beginning of one that may be.
            Ok(true) | Err(Stop::Spent) => {
                self.lower_bound = search.lower_bound;
                self.try_walk(&search.stops()?)?;
            }
        }
        result.map(drop)
    }
}
