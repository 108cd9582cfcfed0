//! Keeps a lower bound and the best walk so far, and closes the gap between them.
//!
//! Both bounds hold at all times, so a search that is stopped still has a true answer to give.

use super::astar::AStar;
use super::breadth_first::BreadthFirst;
use super::dijkstra::Dijkstra;
use super::heuristic::Heuristic;
use super::site_graph::{FAR, SiteGraph};
use super::walker::{Aim, Walker, route_of};
use super::{exhaustive, spanning_tree};
use crate::level::budget::{Budget, Stop, within_budget};
use crate::level::play::{Game, Move, Style, winning_plan};
use crate::level::rooms::{self, Rooms};
use crate::level::rulebook::{Board, Position, Rules};
use crate::level::{Level, Options, Route, metered};
use crate::{Error, Outcome, Partial, memory};

/// The answer of [`Level::route`]. Play must begin on the start tile.
pub(in crate::level) fn find_route(
    level: &Level,
    options: &Options,
) -> Result<Outcome<Route>, Error> {
    match branch_and_bound(level, options) {
        // Cancelled before the first bound was known.
        Err(Error::Cancelled) => Ok(Outcome::stopped(0.0)),
        result => result,
    }
}

fn branch_and_bound(level: &Level, options: &Options) -> Result<Outcome<Route>, Error> {
    let rules = &Rules::new(level, options)?;
    let rooms = &rooms::build(rules, options)?;
    let meter = &mut rooms.meter(&options.hook, "exploring");
    let mut relaxed = Game::new(rules, rooms, Style::Relaxed, meter)?;
    relaxed.settle(None, meter)?;
    if !relaxed.has_won() {
        return Ok(Outcome::Unreachable);
    }
    let mut plan = Vec::new();
    if rules.single_use != 0 || rooms.has_leaps {
        // Without a plan, a greedy walk may still win.
        match within_budget(winning_plan(rules, rooms, &mut Budget::for_search(options)))? {
            Some(None) => return Ok(Outcome::Unreachable),
            found => plan = found.flatten().unwrap_or_default(),
        }
    }

    let mut board = Board::new(rules, options)?;
    let is_never_opened =
        |&spot: &Position| rooms.node_at(spot).is_some_and(|node| !relaxed.is_in_zone(node));
    for spot in memory::collect(board.spots.iter().copied().filter(is_never_opened))? {
        for side in memory::collect(board.steps.after(spot))? {
            board.steps.close_ways(side, |to| to == spot);
        }
    }
    drop(relaxed);

    let mut bounds = Bounds {
        lower_bound: spanning_tree::length(&board, options)?,
        search: BreadthFirst::new(&board.steps)?,
        preprocessing: Budget::for_preprocessing(options),
        best: None,
        board,
        rooms,
        plan,
        options,
    };
    let closing = match bounds.close() {
        Err(Stop::OutOfBudget) if bounds.lower_bound < bounds.upper_bound() => {
            bounds.search_every_state()
        }
        result => result,
    };
    bounds.into_outcome(within_budget(closing))
}

/// What is known about the shortest walk so far.
struct Bounds<'a> {
    board: Board<'a>,
    rooms: &'a Rooms,
    options: &'a Options,
    /// The moves of a winning game, if one is known.
    plan: Vec<Move>,
    search: BreadthFirst,
    /// Pays for all but the searches over states.
    preprocessing: Budget,
    lower_bound: u64,
    /// The shortest winning walk so far.
    best: Option<Vec<Position>>,
}

impl Bounds<'_> {
    /// The steps of the best walk.
    fn upper_bound(&self) -> u64 {
        self.best.as_ref().map_or(FAR.into(), |walk| walk.len() as u64 - 1)
    }

    /// Walks to `stops` and greedily on from there, and keeps that walk if it is the best.
    fn try_walk(&mut self, stops: &[Position]) -> Result<(), Stop> {
        let mut walker = Walker::new(&self.board, self.rooms, Aim::Win)?;
        self.preprocessing.begin_phase(self.options, "walking");
        walker.visit(&mut self.search, stops, &mut self.preprocessing.meter)?;
        if let Some(walk) = walker.finish(&mut self.search, &self.plan, &mut self.preprocessing)?
            && walk.len() as u64 <= self.upper_bound() + 1
        {
            self.best = Some(walk);
        }
        Ok(())
    }

    /// If this succeeds, the best walk is a shortest one, and there is none only if none wins.
    fn close(&mut self) -> Result<(), Stop> {
        self.try_walk(&[])?;
        if self.upper_bound() == self.lower_bound {
            return Ok(());
        }
        let preprocessing = &mut self.preprocessing;
        preprocessing.begin_phase(self.options, "shrinking");
        let graph = &SiteGraph::new(&mut self.board, &mut self.search, preprocessing)?;
        preprocessing.begin_phase(self.options, "bounding");
        let mut dijkstra = Dijkstra::new(graph, &mut preprocessing.meter)?;
        let mut heuristic = Heuristic::new(graph, &mut dijkstra, preprocessing)?;

        let mut astar = AStar::new(graph, self.lower_bound);
        let budget = &mut Budget::for_search(self.options);
        let result = astar.run(&mut heuristic, &mut dijkstra, self.upper_bound(), budget);
        self.lower_bound = astar.lower_bound.min(self.upper_bound());
        // The search has a shorter walk, or the beginning of one that may be.
        if matches!(result, Ok(true) | Err(Stop::OutOfBudget)) {
            self.try_walk(&astar.stops()?)?;
        }
        result.map(drop)
    }

    /// As [`close`](Self::close), with a budget of its own.
    fn search_every_state(&mut self) -> Result<(), Stop> {
        let budget = &mut Budget::for_search(self.options);
        let shorter = exhaustive::shortest_walk(&self.board, self.upper_bound(), budget)?;
        self.best = shorter.or(self.best.take());
        Ok(())
    }

    /// `closing` is how the searches ended, with `None` for a spent budget.
    fn into_outcome(self, closing: Result<Option<()>, Error>) -> Result<Outcome<Route>, Error> {
        let is_exact = matches!(closing, Ok(Some(())));
        let was_cancelled = match closing {
            Ok(_) => false,
            Err(Error::Cancelled) => true,
            Err(error) => return Err(error),
        };
        let lower_bound = self.lower_bound as f64;
        let Some(walk) = self.best else {
            return Ok(if is_exact { Outcome::Unreachable } else { Outcome::stopped(lower_bound) });
        };
        let hook = if was_cancelled {
            metered::hook_after_cancelling(walk.len())
        } else {
            Ok(self.options.hook.clone())
        };
        let route = match hook.and_then(|hook| route_of(&self.board, &walk, &hook)) {
            Err(Error::Cancelled) => return Ok(Outcome::stopped(lower_bound)),
            result => result?,
        };
        if is_exact || route.length() as f64 == lower_bound {
            Ok(Outcome::Found(route))
        } else {
            Ok(Outcome::Stopped(Partial { lower_bound, best: Some(route) }))
        }
    }
}
