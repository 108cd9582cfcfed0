//! Shrinks a level to a small weighted graph with the same shortest walks.
//!
//! Each [site](super::sites) gets an edge to every site that it has a way to past no other, found by
//! one breadth-first search. The start and all things of use are sites, so an edge crosses only
//! plain floor, and its length is the same in every state.

use super::breadth_first::{Action, BreadthFirst};
use super::sites::Sites;
use crate::level::budget::{Budget, Stop};
use crate::level::rulebook::{Board, Position, Rules, Thing};
use crate::lists::Lists;
use crate::memory::Zeroed;
use crate::{Error, memory};

/// The units that a site costs, mostly for its memory in this and later stages.
const SITE_WORK: usize = 16;
/// The same for an edge.
const EDGE_WORK: usize = 4;

/// The length of a way that does not exist.
pub(super) const FAR: u32 = u32::MAX;

/// An edge is listed at both its ends, even if it leads only one way.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    /// The steps to there, and those from there.
    pub(super) there: u32,
    pub(super) back: u32,
}

/// Site 0 is the start.
pub(super) struct SiteGraph<'a> {
    pub(super) rules: &'a Rules<'a>,
    pub(super) positions: Vec<Position>,
    /// Those of each site that matter to a shortest walk.
    pub(super) things: Lists<Thing>,
    pub(super) edges: Lists<Edge>,
    pub(super) first_inventory: Vec<u64>,
}

impl<'a> SiteGraph<'a> {
    /// This may close dead ends of the `board`.
    pub(super) fn new(
        board: &mut Board<'a>,
        search: &mut BreadthFirst,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let sites = Sites::choose(board, budget)?;
        // For each position, the number of its site from 1, or else 0.
        let mut site_at = Zeroed::<u32>::sparse(board.steps.len())?;
        let site_at = &mut *site_at;
        let mut things = Lists::new();
        for (site, &position) in (1..).zip(&sites.positions) {
            budget.spend(SITE_WORK)?;
            site_at[position as usize] = site;
            things.push(memory::collect(sites.things_at(board, position))?.into_iter())?;
        }

        let mut edges = Lists::new();
        // A search comes to each site at most once.
        let mut found = memory::with_capacity(sites.positions.len())?;
        for &position in &sites.positions {
            let work = search.run(&board.steps, position, &mut budget.meter, |_, to, steps| {
                let Some(to) = site_at[to as usize].checked_sub(1) else { return Action::Expand };
                found.push(Edge { to, there: steps, back: steps });
                Action::Block
            })?;
            budget.charge(work)?;
            budget.spend(EDGE_WORK * found.len())?;
            edges.push(found.drain(..))?;
        }
        if !board.rules.level.is_two_way() {
            edges = at_both_ends(&edges)?;
        }
        let first_inventory = board.first_inventory()?;
        Ok(Self { rules: board.rules, positions: sites.positions, things, edges, first_inventory })
    }

    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether a move can end at `site`, so that the player of a state stands there.
    pub(super) fn is_stop(&self, site: usize) -> bool {
        let changes_state =
            |thing: &Thing| thing.door().is_none_or(|lock| self.rules.is_single_use(lock));
        site == 0 || self.things[site].iter().any(changes_state)
    }
}

/// Joins the edges that lead there and back between the same sites.
fn at_both_ends(edges: &Lists<Edge>) -> Result<Lists<Edge>, Error> {
    let mut all = Vec::new();
    for from in 0..edges.len() as u32 {
        for &Edge { to, there, .. } in &edges[from as usize] {
            let both = [
                (from, Edge { to, there, back: FAR }),
                (to, Edge { to: from, there: FAR, back: there }),
            ];
            memory::extend(&mut all, both)?;
        }
    }
    all.sort_unstable_by_key(|&(from, edge)| (from, edge.to));
    all.dedup_by(|(from, edge), (kept_from, kept)| {
        let is_same = (*from, edge.to) == (*kept_from, kept.to);
        if is_same {
            kept.there = kept.there.min(edge.there);
            kept.back = kept.back.min(edge.back);
        }
        is_same
    });
    Lists::grouped(edges.len(), all.iter().copied())
}
