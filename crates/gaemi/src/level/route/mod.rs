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

use hashbrown::HashSet;

use super::budget::{Budget, Stop, unless_spent};
use super::check::{Map, kinds_in_reach, winning_order};
use super::{Level, Options, Start, Tile};
use crate::{Error, Outcome, Partial};
use astar::Search;
use board::Board;
use bound::Bound;
use graph::Graph;
use ground::Ground;
use rules::Rules;
use spread::Spread;
use sweep::Sweep;
use walker::Walker;

/// A walk that wins a level: see [`Level::route`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    points: Vec<[usize; 3]>,
    events: Vec<usize>,
}

impl Route {
    /// The number of steps.
    pub fn length(&self) -> usize {
        self.points.len() - 1
    }

    /// Every cell, from the start to the one that wins.
    pub fn points(&self) -> &[[usize; 3]] {
        &self.points
    }

    /// The [`points`](Self::points), without a copy.
    pub fn into_points(self) -> Vec<[usize; 3]> {
        self.points
    }

    /// The order of pick-ups and doors: the places in [`points`](Self::points) where the walk first
    /// steps on each key, door and treasure, and its end.
    pub fn events(&self) -> &[usize] {
        &self.events
    }

    fn new(level: &Level, points: Vec<[usize; 3]>) -> Self {
        let mut met = HashSet::new();
        let is_event = |&step: &usize| {
            let is_thing =
                matches!(level.tile(points[step]), Tile::Key(_) | Tile::Door(_) | Tile::Treasure);
            is_thing && met.insert(points[step]) || step + 1 == points.len()
        };
        Self { events: (0..points.len()).filter(is_event).collect(), points }
    }
}

pub(super) fn find(level: &Level, options: &Options) -> Result<Outcome<Route>, Error> {
    if options.start != Start::Tile {
        return Err(Error::invalid(
            "a route cannot start outside; expected it to start on the start tile",
        ));
    }
    let map = Map::new(level, options)?;
    let Some(kinds) = kinds_in_reach(&map, options)? else { return Ok(Outcome::Unreachable) };
    let (spent, mut budget) = (options.spent & map.door_kinds, Budget::for_search(options));
    let order =
        if spent == 0 { None } else { unless_spent(winning_order(&map, options, &mut budget))? };
    if order == Some(None) {
        return Ok(Outcome::Unreachable);
    }
    let Map { goal_kinds, goal_prizes, door_kinds, .. } = map;
    drop(map);
    let keys = goal_kinds | door_kinds & (!options.held() | spent);
    let ground = Ground::new(level, options, keys, kinds)?;
    let rules = Rules { spent, held: options.held_counts(), goal_kinds, goal_prizes };
    let mut bracket = Bracket {
        order: order.into_iter().flatten().flatten().map(|door| ground.index(door)).collect(),
        sweep: Sweep::new(&ground)?,
        lower_bound: span::spanning_length(&ground, &rules)?,
        best: None,
        groundwork: Budget::for_groundwork(options),
        ground: &ground,
        rules: &rules,
    };
    let is_exact = !budget.is_cancelled() && unless_spent(bracket.close(&mut budget))?.is_some();
    let points =
        |walk: Vec<u32>| walk.into_iter().map(|index| ground.cell(index as usize)).collect();
    Ok(match bracket.best.map(|walk| Route::new(level, points(walk))) {
        Some(route) if is_exact || route.length() as u64 == bracket.lower_bound => {
            Outcome::Found(route)
        }
        None if is_exact => Outcome::Unreachable,
        best => Outcome::Stopped(Partial { lower_bound: bracket.lower_bound as f64, best }),
    })
}

/// What is known about the shortest walk so far.
struct Bracket<'a> {
    ground: &'a Ground,
    rules: &'a Rules,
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
        walker.visit(&mut self.sweep, stops);
        let walk = walker.finish(&mut self.sweep, &self.order, &mut self.groundwork)?;
        self.best = walk.into_iter().chain(self.best.take()).min_by_key(Vec::len);
        Ok(())
    }

    fn close(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.try_walk(&[])?;
        if self.to_beat() == self.lower_bound {
            return Ok(());
        }
        let graph = Graph::new(self.ground, self.rules, &mut self.sweep, &mut self.groundwork)?;
        let (board, mut spread) = (Board::new(&graph, self.rules), Spread::new(&graph)?);
        let mut bound = Bound::new(&board, &mut spread, &mut self.groundwork)?;
        let mut search = Search::new(&board, self.lower_bound);
        let result = search.run(&mut bound, &mut spread, self.to_beat(), budget);
        if !matches!(result, Ok(false)) && !budget.is_cancelled() {
            self.lower_bound = search.lower_bound;
            self.try_walk(&search.stops())?;
        }
        result.map(drop)
    }
}
