//! Chooses the cells that become the nodes of the small graph.
//!
//! The start and the things must be sites. Any other choice keeps the graph exact, and only decides
//! its size: few sites need many edges and long searches to find them.
//!
//! Dead ends with nothing of use are filled. In what is left of a maze, the forks are sites. In an
//! open hall nearly every cell is a fork, so there only the ways in and out are kept, each joined
//! straight to all the others. A level that is too large to study in this way, or has one-way
//! steps, keeps only its things.

use crate::level::Lock;
use crate::level::budget::{Budget, Stop};
use crate::level::cuts::Cuts;
use crate::level::metered::{self, BATCH, batches};
use crate::level::rulebook::{Board, Position, Thing};
use crate::progress::Meter;
use crate::{Error, memory};

/// The units of work for each cell in finding the dead ends and bridges of a level.
const CUTS_WORK: usize = 8;
/// That is done only if the budget covers it so many times, since the edges are yet to be paid for.
const CUTS_MARGIN: u64 = 4;
/// About the edges that each fork adds to the graph if it is a site.
const EDGES_PER_FORK: u64 = 4;

pub(super) struct Sites {
    /// The start comes first.
    pub(super) positions: Vec<Position>,
    /// The kinds whose keys a shortest walk may have a use for.
    locks: u64,
}

impl Sites {
    pub(super) fn choose(board: &mut Board, budget: &mut Budget) -> Result<Self, Stop> {
        let start = board.steps.start;
        let mut sites = Self { positions: vec![start], locks: u64::MAX };
        let cuts_work = CUTS_WORK * board.steps.len();
        if !board.rules.level.is_two_way() || CUTS_MARGIN * cuts_work as u64 > budget.left() {
            let spots = board.spots.iter().copied();
            let others = memory::collect(
                spots.filter(|&spot| spot != start && sites.has_things(board, spot)),
            )?;
            memory::extend(&mut sites.positions, others)?;
            return Ok(sites);
        }
        budget.charge(cuts_work)?;
        let next =
            |cell, tried: &mut u32| board.steps.next(cell as Position, tried).map(|to| to as usize);
        let cuts = Cuts::new(board.steps.len(), start as usize, &mut budget.meter, next)?;
        let visits = sites.find_useful(board, &cuts, budget)?;
        sites.positions =
            sites.forks_and_portals(board, &cuts, &visits, budget.left(), &mut budget.meter)?;
        Ok(sites)
    }

    /// The things at `position` that matter to a shortest walk.
    #[inline]
    pub(super) fn things_at(
        &self,
        board: &Board,
        position: Position,
    ) -> impl Iterator<Item = Thing> {
        let is_of_use = |thing: &Thing| {
            thing.bit().is_some() && thing.key().is_none_or(|lock| self.locks & lock.bit() != 0)
        };
        board.things_at(position).iter().copied().filter(is_of_use)
    }

    #[inline]
    fn has_things(&self, board: &Board, position: Position) -> bool {
        board.is_spot(position) && self.things_at(board, position).next().is_some()
    }

    /// Returns the visits of the cells outside the dead ends that hold nothing of use, in rising order.
    /// The locks of use are those of the goal, and those with a door on such a cell. Each depends on
    /// the other, so both grow until they reach a fixed point.
    fn find_useful(
        &mut self,
        board: &Board,
        cuts: &Cuts,
        budget: &mut Budget,
    ) -> Result<Vec<u32>, Stop> {
        self.locks = board.rules.goal_kinds;
        loop {
            budget.charge(cuts.len())?;
            let is_useful = cuts.useful(&mut budget.meter, |cell| {
                board.is_spot(cell as Position)
                    && self.things_at(board, cell as Position).any(Thing::is_item)
            })?;
            let locks_before = self.locks;
            let mut visits = Vec::new();
            for batch in batches(0..cuts.len()) {
                budget.meter.advance(batch.len())?;
                for visit in batch.filter(|&visit| is_useful[visit]) {
                    memory::push(&mut visits, visit as u32)?;
                    let things = board.things_at(cuts.node(visit) as Position);
                    self.locks |= Lock::set(things.iter().filter_map(|thing| thing.door()));
                }
            }
            if self.locks == locks_before {
                return Ok(visits);
            }
        }
    }

    /// Closes all but the cells of `visits`, and returns the sites among those, in their order.
    fn forks_and_portals(
        &self,
        board: &mut Board,
        cuts: &Cuts,
        visits: &[u32],
        units_left: u64,
        meter: &mut Meter,
    ) -> Result<Vec<Position>, Error> {
        // A component begins behind each bridge. The cells of no use stay in number 0.
        let mut component_of = metered::filled(board.steps.len(), 0_u32, meter)?;
        let mut count = 1;
        for visit in visits.iter().map(|&visit| visit as usize) {
            meter.advance(1)?;
            let is_new = visit == 0 || cuts.is_behind_bridge(visit);
            component_of[cuts.node(visit)] =
                if is_new { count } else { component_of[cuts.node(cuts.parent(visit))] };
            count += u32::from(is_new);
        }
        let component_of = |cell: Position| component_of[cell as usize] as usize;

        let mut components = metered::filled(count as usize, Component::default(), meter)?;
        let mut candidates = Vec::new();
        for cell in visits.iter().map(|&visit| cuts.node(visit as usize) as Position) {
            meter.advance(1)?;
            board.steps.close_ways(cell, |next| component_of(next) == 0);
            let is_thing = cell == board.steps.start || self.has_things(board, cell);
            let is_fork = board.steps.way_count(cell) > 2;
            let is_outside = |next| component_of(next) != component_of(cell);
            let is_portal = is_thing || (is_fork && board.steps.after(cell).any(is_outside));
            let component = &mut components[component_of(cell)];
            component.cells += 1;
            component.forks += u64::from(is_fork);
            component.portals += u64::from(is_portal);
            component.has_things |= is_thing;
            if is_portal || is_fork {
                memory::push(&mut candidates, (cell, is_portal))?;
            }
        }

        let is_site = |&&(cell, is_portal): &&(Position, bool)| {
            let component = &components[component_of(cell)];
            !component.is_passage() && (is_portal || !component.is_hall(units_left))
        };
        let mut sites = Vec::new();
        for batch in candidates.chunks(BATCH) {
            meter.advance(batch.len())?;
            memory::extend(&mut sites, batch.iter().filter(is_site).map(|&(cell, _)| cell))?;
        }
        Ok(sites)
    }
}

/// A 2-edge-connected component of the grid: a part that no single step cuts in two.
#[derive(Clone, Copy, Default)]
struct Component {
    cells: u64,
    forks: u64,
    /// Its things, and its forks with a step out of it.
    portals: u64,
    has_things: bool,
}

impl Component {
    /// Whether it only leads from one place to another, so that one edge can cross it.
    fn is_passage(&self) -> bool {
        self.portals == 2 && !self.has_things
    }

    /// Whether to join its portals straight to each other, and drop its other forks. That must make
    /// no more edges, and its search from each portal must fit in three quarters of the budget.
    fn is_hall(&self, units_left: u64) -> bool {
        self.portals * self.portals <= EDGES_PER_FORK * self.forks
            && self.portals * self.cells <= units_left / 4 * 3
    }
}
