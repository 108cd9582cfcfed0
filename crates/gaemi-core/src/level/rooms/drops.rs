//! The steps that cannot be undone, and the items that can be lost by them.
//!
//! A one-way edge is harmless if every player who takes it can get back, as from a ledge that is a
//! short cut to the start. Any other is a *drop*.
//!
//! An item is *losable* if a player can pass it by, take a drop, and then still have a use for it.
//! Whether any other item is taken now or later makes no difference to winning. So the search for a
//! soft-lock branches only on losable items, and a level without drops has none.
//!
//! To take too much for a drop, or for losable, only makes that search longer.

use hashbrown::HashSet;

use super::flow::Flow;
use super::graph::{Node, Rooms};
use super::node_set::NodeSet;
use super::tarjan::components;
use crate::level::budget::{Budget, Stop, within_budget};
use crate::level::rulebook::Rules;
use crate::level::{Lock, Options, bits};
use crate::{Error, memory};

pub(super) struct Drops {
    /// Whether each node has a losable item.
    pub(super) is_losable: Vec<bool>,
    /// The one-way edges with a way back that passes no such node, and takes only free edges.
    free_edges: HashSet<[Node; 2]>,
}

impl Drops {
    /// In `rooms`, each item that matters must be a node of its own.
    pub(super) fn new(
        rules: &Rules,
        rooms: &Rooms,
        first_inventory: &[u64],
        options: &Options,
    ) -> Result<Self, Error> {
        let mut drops =
            Self { is_losable: memory::filled(rooms.len(), false)?, free_edges: HashSet::new() };
        let budget = &mut Budget::for_preprocessing(options);
        if rooms.has_leaps
            && within_budget(drops.find(rules, rooms, first_inventory, budget))?.is_none()
        {
            for (node, is_losable) in (0..).zip(&mut drops.is_losable) {
                *is_losable = rooms.has_new_items(rules, first_inventory, node);
            }
            drops.free_edges.clear();
        }
        Ok(drops)
    }

    pub(super) fn is_free(&self, from: Node, to: Node) -> bool {
        self.free_edges.contains(&[from, to])
    }

    fn find(
        &mut self,
        rules: &Rules,
        rooms: &Rooms,
        first_inventory: &[u64],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        // Two flows, with two units for each word.
        budget.spend(rooms.len().saturating_mul(4 * rules.width()))?;
        let mut ways_back = WaysBack::new(rules, rooms, first_inventory, budget)?;
        let useless = useless_kinds(rooms, budget)?;

        // For each node, what a player needs no more after each drop that lies ahead.
        let mut safe = Flow::new(rooms.len(), rules.width())?;
        let mut harmless = Vec::new();
        let mut has_drops = false;
        for from in 0..rooms.len() as Node {
            for edge in rooms.edges[from as usize]
                .iter()
                .filter(|edge| edge.leads_there && !edge.leads_back)
            {
                let Some(mut inventory) = ways_back.inventory_after([from, edge.to])? else {
                    break;
                };
                // A way to the start will do, since all that was walked before can be walked again.
                let ends = [from, rooms.start];
                if ways_back.exists(edge.to, &ends, &inventory, |_, _| true, budget)? {
                    memory::push(&mut harmless, [from, edge.to])?;
                    continue;
                }
                has_drops = true;
                let kinds = useless.at(edge.to).map_or(u64::MAX, |kinds| kinds[0]);
                for lock in Lock::all(kinds & rules.key_kinds & !rules.goal_kinds) {
                    bits::set(&mut inventory, rules.kinds[lock.index()].sated);
                }
                safe.meet(from, &inventory)?;
            }
        }
        safe.spread(|node| rooms.sources(node), |_, _| {}, |work| budget.spend(work))?;
        for (node, is_losable) in (0..).zip(&mut self.is_losable) {
            *is_losable = safe.at(node).is_some_and(|safe| rooms.has_new_items(rules, safe, node));
        }

        // One edge's way back may depend on another's, so they are dropped until none is left to drop.
        harmless
            .iter()
            .try_for_each(|&edge| memory::insert(&mut self.free_edges, edge).map(drop))?;
        let mut is_stable = !has_drops;
        while !std::mem::replace(&mut is_stable, true) {
            for &edge @ [from, to] in &harmless {
                let inventory = ways_back.inventory_after(edge)?.unwrap_or_default();
                let can_take = |from, to| {
                    (rooms.is_free(from, to) || self.is_free(from, to))
                        && !(self.is_losable[to as usize]
                            && rooms.has_new_items(rules, &inventory, to))
                };
                if self.is_free(from, to)
                    && !ways_back.exists(to, &[from], &inventory, can_take, budget)?
                {
                    self.free_edges.remove(&edge);
                    is_stable = false;
                }
            }
        }
        Ok(())
    }
}

/// Tests whether a one-way edge can be undone.
struct WaysBack<'a> {
    rules: &'a Rules<'a>,
    rooms: &'a Rooms,
    /// For each node, what every player who stands there has.
    certain: Flow,
    /// The strongly connected component of each node, with all doors open.
    part_of: Vec<u32>,
    flooded: NodeSet,
}

impl<'a> WaysBack<'a> {
    fn new(
        rules: &'a Rules<'a>,
        rooms: &'a Rooms,
        first_inventory: &[u64],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut certain = Flow::new(rooms.len(), rules.width())?;
        certain.meet(rooms.start, first_inventory)?;
        let enter = |inventory: &mut [u64], node| rooms.enter(rules, inventory, node);
        certain.spread(|node| rooms.targets(node), enter, |work| budget.spend(work))?;
        let next = |from, tried: &mut u32| rooms.next_target(from, tried);
        let (part_of, _) =
            components(rooms.len(), 0..rooms.len() as Node, &mut budget.meter, next)?;
        Ok(Self { rules, rooms, certain, part_of, flooded: NodeSet::new(rooms.len())? })
    }

    /// Returns what every player has who has taken an edge, or `None` if no way leads to it.
    fn inventory_after(&self, [from, to]: [Node; 2]) -> Result<Option<Vec<u64>>, Error> {
        let Some(before) = self.certain.at(from) else { return Ok(None) };
        let mut inventory = memory::copied(before)?;
        self.rooms.enter(self.rules, &mut inventory, to);
        Ok(Some(inventory))
    }

    /// Whether a player with `inventory` has a way from `start` to one of the `ends`, by edges that they
    /// `can_take`. It must stay in the component of the first end.
    fn exists(
        &mut self,
        start: Node,
        ends: &[Node],
        inventory: &[u64],
        can_take: impl Fn(Node, Node) -> bool,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let Self { rules, rooms, ref part_of, .. } = *self;
        let can_pass = |&node: &Node| {
            part_of[node as usize] == part_of[ends[0] as usize]
                && !rooms.is_shut(rules, inventory, node)
        };
        let can_take = &can_take;
        let onward =
            |from| rooms.targets(from).filter(can_pass).filter(move |&to| can_take(from, to));
        let (found, work) =
            self.flooded.search(Some(start).filter(can_pass), onward, |node| ends.contains(&node));
        budget.spend(work + inventory.len())?;
        Ok(found.is_some())
    }
}

/// Returns, for each node that leads to any door, the kinds of which it leads to none.
fn useless_kinds(rooms: &Rooms, budget: &mut Budget) -> Result<Flow, Stop> {
    let mut kinds = Flow::new(rooms.len(), 1)?;
    for node in 0..rooms.len() as Node {
        if let Some(lock) = rooms.lock(node) {
            kinds.meet(node, &[!lock.bit()])?;
        }
    }
    kinds.spread(|node| rooms.sources(node), |_, _| {}, |work| budget.spend(work))?;
    Ok(kinds)
}
