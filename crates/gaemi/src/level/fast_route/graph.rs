//! Shrinks the ground to a small graph with the same shortest walks.
//!
//! Dead ends with nothing of use are filled. The sites that remain are the start, the things, and
//! the forks. In an open room nearly every cell is a fork, so there only the ways in and out are
//! kept, each joined straight to all the others. A level too large to look for rooms in keeps only
//! its things.

use super::ground::Ground;
use super::rules::Rules;
use super::sweep::{Sweep, Then};
use crate::level::Tile;
use crate::level::budget::{Budget, Stop};
use crate::level::cuts::Cuts;
use crate::level::metered::{self, BATCH, batches};
use crate::level::tile::code;
use crate::lists::Lists;
use crate::progress::Meter;
use crate::{Error, memory};

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    pub(super) steps: u32,
}

/// Site 0 is the start.
pub(super) struct Graph {
    pub(super) cells: Vec<usize>,
    pub(super) tiles: Vec<Tile>,
    pub(super) edges: Lists<Edge>,
}

/// A part of the ground that no single step cuts in two.
#[derive(Clone, Copy, Default)]
struct Room {
    cells: u64,
    forks: u64,
    /// Its things, and its forks with a step out of it.
    portals: u64,
    has_things: bool,
}

impl Graph {
    pub(super) fn new(
        ground: &Ground,
        rules: &Rules,
        sweep: &mut Sweep,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (filled, cells) = if ground.codes.len() as u64 <= budget.left() / 32 {
            budget.charge(8 * ground.codes.len())?;
            let next = |index, tried: &mut u32| ground.next_beside(index, tried);
            let cuts = Cuts::new(ground.codes.len(), ground.start, &mut budget.meter, next)?;
            let (filled, visits) = fill_dead_ends(ground, &cuts, rules, budget)?;
            let cells = choose_sites(&filled, &cuts, &visits, budget.left(), &mut budget.meter)?;
            (Some(filled), cells)
        } else {
            let mut cells = vec![ground.start];
            for batch in batches(0..ground.codes.len()) {
                budget.meter.advance(batch.len())?;
                let before = cells.len();
                memory::extend(&mut cells, batch.filter(|&index| is_thing(ground, index)))?;
                budget.charge(8 * (cells.len() - before))?;
            }
            (None, cells)
        };
        Self::link(filled.as_ref().unwrap_or(ground), cells, sweep, budget)
    }

    /// Joins each site to those that it has a way to past no other.
    fn link(
        ground: &Ground,
        cells: Vec<usize>,
        sweep: &mut Sweep,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        const NONE: u32 = u32::MAX;
        let mut site_of = metered::filled(ground.codes.len(), NONE, &mut budget.meter)?;
        let mut tiles = memory::with_capacity(cells.len())?;
        for (site, &index) in cells.iter().enumerate() {
            budget.meter.advance(1)?;
            site_of[index] = site as u32;
            tiles.push(ground.tile(index));
        }
        let mut edges = Lists::new();
        // A sweep comes to each site at most once.
        let mut found = memory::with_capacity(cells.len())?;
        for &index in &cells {
            found.clear();
            let work =
                sweep.run(ground, index, &mut budget.meter, |next, steps| match site_of[next] {
                    NONE => Then::GoOn,
                    to => {
                        found.push(Edge { to, steps });
                        Then::TurnBack
                    }
                })?;
            budget.charge(work)?;
            budget.spend(16 + 4 * found.len())?;
            edges.push(found.iter().copied())?;
        }
        Ok(Self { tiles, cells, edges })
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }
}

fn is_thing(ground: &Ground, index: usize) -> bool {
    !matches!(ground.codes[index], code::WALL | code::FLOOR | code::STAIRS)
}

/// Returns the new ground, and the visits of `cuts` that are still on it. A key is of use only if it
/// is of the goal, or opens a door on the way to something of use.
fn fill_dead_ends(
    ground: &Ground,
    cuts: &Cuts,
    rules: &Rules,
    budget: &mut Budget,
) -> Result<(Ground, Vec<u32>), Stop> {
    let mut kinds = rules.goal_kinds;
    let visits = loop {
        budget.charge(cuts.len())?;
        let useful = cuts.useful(&mut budget.meter, |index| match ground.tile(index) {
            Tile::Key(lock) => kinds & lock.bit() != 0,
            tile => matches!(tile, Tile::Exit | Tile::Treasure),
        })?;
        let before = kinds;
        let mut visits = Vec::new();
        for batch in batches(0..cuts.len()) {
            budget.meter.advance(batch.len())?;
            for visit in batch.filter(|&visit| useful[visit]) {
                memory::push(&mut visits, visit as u32)?;
                if let Tile::Door(lock) = ground.tile(cuts.node(visit)) {
                    kinds |= lock.bit();
                }
            }
        }
        if kinds == before {
            break visits;
        }
    };
    let meter = &mut budget.meter;
    let mut codes = metered::filled(ground.codes.len(), code::WALL, meter)?;
    for batch in visits.chunks(BATCH) {
        meter.advance(batch.len())?;
        for index in batch.iter().map(|&visit| cuts.node(visit as usize)) {
            let is_needless =
                matches!(ground.tile(index), Tile::Key(lock) if kinds & lock.bit() == 0);
            codes[index] = if is_needless { code::FLOOR } else { ground.codes[index] };
        }
    }
    Ok((ground.with_codes(codes, meter)?, visits))
}

/// The cells of the sites, in the order of `cuts`. Joining a room's portals takes a search of the room
/// from each, which is done only if there is the `budget` for it.
fn choose_sites(
    ground: &Ground,
    cuts: &Cuts,
    visits: &[u32],
    budget: u64,
    meter: &mut Meter,
) -> Result<Vec<usize>, Error> {
    let mut room_of = metered::filled(ground.codes.len(), 0_u32, meter)?;
    let mut count = 1;
    for &visit in &visits[1..] {
        meter.advance(1)?;
        let visit = visit as usize;
        let is_new = cuts.is_behind_bridge(visit);
        room_of[cuts.node(visit)] =
            if is_new { count } else { room_of[cuts.node(cuts.parent(visit))] };
        count += u32::from(is_new);
    }
    let mut rooms = metered::filled(count as usize, Room::default(), meter)?;
    let mut candidates = Vec::new();
    for index in visits.iter().map(|&visit| cuts.node(visit as usize)) {
        meter.advance(1)?;
        let is_thing = index == ground.start || is_thing(ground, index);
        let is_fork = ground.ways[index].count_ones() > 2;
        let is_portal =
            is_thing || is_fork && ground.beside(index).any(|next| room_of[next] != room_of[index]);
        let room = &mut rooms[room_of[index] as usize];
        room.cells += 1;
        room.forks += u64::from(is_fork);
        room.portals += u64::from(is_portal);
        room.has_things |= is_thing;
        if is_portal || is_fork {
            memory::push(&mut candidates, (index as u32, is_portal))?;
        }
    }
    let is_site = |&&(index, is_portal): &&(u32, bool)| {
        let Room { cells, forks, portals, has_things } = rooms[room_of[index as usize] as usize];
        let is_passage = portals == 2 && !has_things;
        let is_open = portals * portals <= 4 * forks && portals * cells <= budget / 4 * 3;
        !is_passage && (is_portal || !is_open)
    };
    let mut sites = Vec::new();
    for batch in candidates.chunks(BATCH) {
        meter.advance(batch.len())?;
        memory::extend(&mut sites, batch.iter().filter(is_site).map(|&(index, _)| index as usize))?;
    }
    Ok(sites)
}
