//! The graph of rooms, with the things that lie in each node.

use std::hint::{black_box, select_unpredictable};

use super::runs::Runs;
use super::tarjan::NO_COMPONENT;
use crate::Error;
use crate::level::rulebook::{Position, Rules, Thing};
use crate::level::{Lock, Tile, metered};
use crate::lists::Lists;
use crate::progress::{Hook, Meter};

/// The most passes over the graph that one phase takes, for the total of its progress.
const PASSES: u64 = 16;

pub(in crate::level) type Node = u32;

/// An edge is listed at both its ends, even if it leads only one way.
#[derive(Clone, Copy)]
pub(in crate::level) struct Edge {
    pub(in crate::level) to: Node,
    pub(in crate::level) leads_there: bool,
    pub(in crate::level) leads_back: bool,
    /// Whether it leads there, and whoever takes it can return without taking an optional item. One
    /// that leads there and is not free is a *leap*.
    pub(in crate::level) is_free: bool,
}

/// The door of a node.
#[derive(Clone, Copy)]
pub(in crate::level) struct Door {
    pub(in crate::level) lock: Lock,
    /// Its number among the things.
    pub(in crate::level) thing: u32,
}

/// The node of each position.
pub(super) enum Labels {
    Runs(Runs),
    Positions(Vec<Node>),
}

pub(in crate::level) struct Rooms {
    pub(super) labels: Labels,
    /// No two join the same nodes.
    pub(in crate::level) edges: Lists<Edge>,
    /// The nodes at which each thing is met. One in a wall has none.
    pub(in crate::level) nodes_of: Lists<Node>,
    /// The numbers of the items of each node.
    pub(in crate::level) items: Lists<u32>,
    pub(in crate::level) doors: Vec<Option<Door>>,
    pub(in crate::level) is_optional: Vec<bool>,
    pub(in crate::level) start: Node,
    pub(in crate::level) has_leaps: bool,
    /// The kinds that have a key or a door on several nodes.
    pub(in crate::level) spread_kinds: u64,
}

impl Rooms {
    /// No node is optional yet.
    pub(super) fn new(
        rules: &Rules,
        labels: Labels,
        edges: Lists<Edge>,
        nodes_of: Lists<Node>,
        start: Node,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let things = &rules.things;
        let mut doors = metered::filled(edges.len(), None, meter)?;
        let mut spread_kinds = 0;
        for (cell, _) in rules.level.later_cells_of_doors() {
            if let Tile::Door(lock) = rules.level.tile(cell) {
                spread_kinds |= lock.bit();
            }
        }
        for batch in metered::batches(0..things.len()) {
            meter.advance(batch.len())?;
            for number in batch {
                let (thing, nodes) = (things[number], &nodes_of[number]);
                let door = Door { lock: thing.lock(), thing: number as u32 };
                for &node in nodes {
                    let known = &mut doors[node as usize];
                    *known = select_unpredictable(thing.is_item(), *known, Some(door));
                }
                if nodes.len() > 1 {
                    spread_kinds |= Lock::set(thing.door().or(thing.key()));
                }
            }
        }
        // The doors go to a spare list after the last, which takes no branch.
        let spare = edges.len() as Node;
        let places = |number: usize| {
            let list = move |node| select_unpredictable(things[number].is_item(), node, spare);
            nodes_of[number].iter().map(move |&node| (list(node), number as u32))
        };
        let items =
            metered::grouped(edges.len() + 1, things.len(), meter, |batch| batch.flat_map(places))?;
        let is_optional = metered::filled(edges.len(), false, meter)?;
        let has_leaps = edges.items().iter().any(|edge| edge.leads_there && !edge.is_free);
        Ok(Self {
            labels,
            edges,
            nodes_of,
            items,
            doors,
            is_optional,
            start,
            has_leaps,
            spread_kinds,
        })
    }

    /// The number of nodes.
    pub(in crate::level) fn len(&self) -> usize {
        self.doors.len()
    }

    /// A meter for a phase that takes a few passes over the graph.
    pub(in crate::level) fn meter(&self, hook: &Hook, phase: &'static str) -> Meter {
        let one_pass = self.len() + self.edges.items().len() + self.nodes_of.len();
        hook.meter(phase, PASSES * one_pass as u64)
    }

    /// Returns `None` in a wall.
    #[inline]
    pub(in crate::level) fn node_at(&self, position: Position) -> Option<Node> {
        match &self.labels {
            Labels::Runs(runs) => runs.node_of_cell(position),
            Labels::Positions(nodes) => {
                Some(nodes[position as usize]).filter(|&node| node != NO_COMPONENT)
            }
        }
    }

    /// The nodes that an edge leads to from `node`.
    #[inline]
    pub(in crate::level) fn targets(&self, node: Node) -> impl Iterator<Item = Node> + Clone {
        self.edges[node as usize].iter().filter(|edge| edge.leads_there).map(|edge| edge.to)
    }

    /// The nodes from which an edge leads to `node`.
    #[inline]
    pub(in crate::level) fn sources(&self, node: Node) -> impl Iterator<Item = Node> + Clone {
        self.edges[node as usize].iter().filter(|edge| edge.leads_back).map(|edge| edge.to)
    }

    /// As [`targets`](Self::targets), one at a time. `tried` keeps the place among them, from 0.
    pub(in crate::level) fn next_target(&self, node: Node, tried: &mut u32) -> Option<Node> {
        let untried = &self.edges[node as usize][*tried as usize..];
        let place = untried.iter().position(|edge| edge.leads_there)?;
        *tried += place as u32 + 1;
        Some(untried[place].to)
    }

    /// Reads what entering the `nodes` will read. A flood has too many branches to wait for several
    /// cache misses at once, and on a large level those take most of its time.
    pub(in crate::level) fn warm_up(&self, rules: &Rules, nodes: &[Node]) {
        for &node in nodes {
            let item = self.items.at_start_of(node as usize).copied().unwrap_or(0);
            let next = self.edges.at_start_of(node as usize).map_or(node, |edge| edge.to);
            black_box((rules.things[item as usize].code, self.lock(next)));
        }
    }

    /// Whether the edge between two nodes that touch is free.
    pub(in crate::level) fn is_free(&self, from: Node, to: Node) -> bool {
        // Only the general builder makes leaps, and it lists edges in the order of their ends.
        let edges = &self.edges[from as usize];
        !self.has_leaps
            || edges.binary_search_by_key(&to, |edge| edge.to).is_ok_and(|at| edges[at].is_free)
    }

    pub(in crate::level) fn lock(&self, node: Node) -> Option<Lock> {
        self.doors[node as usize].map(|door| door.lock)
    }

    pub(in crate::level) fn door(&self, rules: &Rules, node: Node) -> Option<Thing> {
        self.doors[node as usize].map(|door| rules.things[door.thing as usize])
    }

    pub(in crate::level) fn items_in(
        &self,
        rules: &Rules,
        node: Node,
    ) -> impl Iterator<Item = Thing> {
        self.items[node as usize].iter().map(|&number| rules.things[number as usize])
    }

    pub(in crate::level) fn has_items(&self, node: Node) -> bool {
        !self.items[node as usize].is_empty()
    }

    /// Whether `node` has an item that would still make a difference to `inventory`.
    pub(in crate::level) fn has_new_items(
        &self,
        rules: &Rules,
        inventory: &[u64],
        node: Node,
    ) -> bool {
        self.items_in(rules, node).any(|item| rules.is_new(inventory, item))
    }

    /// Whether `node` has a door that `inventory` leaves shut.
    pub(in crate::level) fn is_shut(&self, rules: &Rules, inventory: &[u64], node: Node) -> bool {
        self.door(rules, node).is_some_and(|door| rules.is_new(inventory, door))
    }

    /// Adds to `inventory` what every player has who has entered `node`.
    pub(in crate::level) fn enter(&self, rules: &Rules, inventory: &mut [u64], node: Node) {
        for thing in self.door(rules, node).into_iter().chain(self.items_in(rules, node)) {
            rules.take(inventory, thing);
        }
    }
}
