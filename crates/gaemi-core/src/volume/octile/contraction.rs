//! Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008) of an undirected
//! graph.
//!
//! Nodes are *contracted* one by one: each is taken out, and a *shortcut* joins any two of its
//! neighbours that have no other way as short, no *witness*. The edges that a node has then lead *up*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use super::cost::{Cost, NO_WAY};
use crate::progress::Meter;
use crate::{Error, memory};

/// The nodes that the search for witnesses may settle. One that it misses only costs a shortcut.
const WITNESS_NODES: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    pub(super) cost: Cost,
}

/// Returns the edges that lead up from each node, or `None` if finding them takes more work than the
/// `budget`. Each of the `edges` must be listed at both its ends.
pub(super) fn upward_edges(
    mut edges: Vec<Vec<Edge>>,
    mut budget: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<Vec<Edge>>>, Error> {
    let mut witnesses = Dijkstra::new(edges.len())?;
    let mut shortcuts = Vec::new();
    // The most contracted nodes in a chain that leads up to each node. Low ones go first, which keeps
    // the hierarchy flat, and so do those with few edges, which need few shortcuts.
    let mut depths = memory::filled(edges.len(), 0)?;
    let by_degree = edges.iter().enumerate().map(|(node, edges)| Reverse((edges.len(), node)));
    let mut queue = BinaryHeap::from(memory::collect(by_degree)?);
    while let Some(Reverse((queued_as, node))) = queue.pop() {
        let rank = edges[node].len() + depths[node];
        if rank > queued_as {
            queue.push(Reverse((rank, node)));
            continue;
        }
        let mut own = take(&mut edges[node]);
        own.sort_unstable_by_key(|edge| edge.cost);
        for edge in &own {
            edges[edge.to as usize].retain(|back| back.to as usize != node);
            depths[edge.to as usize] = depths[edge.to as usize].max(depths[node] + 1);
        }
        for (place, first) in own.iter().enumerate() {
            let through = |second: &Edge| Edge { to: second.to, cost: first.cost + second.cost };
            memory::extend(&mut shortcuts, own[place + 1..].iter().map(through))?;
            let work = drop_witnessed(&mut shortcuts, first.to, &edges, &mut witnesses)?;
            meter.advance(work)?;
            let Some(left) = budget.checked_sub(work) else { return Ok(None) };
            budget = left;
            for shortcut in shortcuts.drain(..) {
                join(&mut edges[first.to as usize], shortcut)?;
                join(&mut edges[shortcut.to as usize], Edge { to: first.to, ..shortcut })?;
            }
        }
        edges[node] = own;
    }
    Ok(Some(edges))
}

/// Drops the `shortcuts` from `start` for which the `edges` have a way as short. They must be in the
/// order of their costs. Returns the work done.
fn drop_witnessed(
    shortcuts: &mut Vec<Edge>,
    start: u32,
    edges: &[Vec<Edge>],
    search: &mut Dijkstra,
) -> Result<usize, Error> {
    search.clear();
    search.relax(start, 0)?;
    let mut work = 0;
    for _ in 0..WITNESS_NODES {
        let Some(&Edge { cost: limit, .. }) = shortcuts.last() else { break };
        let Some((cost, node)) = search.pop_below(limit) else { break };
        for edge in edges[node].iter().filter(|edge| cost + edge.cost <= limit) {
            search.relax(edge.to, cost + edge.cost)?;
        }
        work += edges[node].len() + shortcuts.len();
        shortcuts.retain(|shortcut| shortcut.cost < search.costs[shortcut.to as usize]);
    }
    Ok(work)
}

/// Adds a `shortcut`, in place of any longer edge to the same node.
fn join(edges: &mut Vec<Edge>, shortcut: Edge) -> Result<(), Error> {
    edges.retain(|edge| edge.to != shortcut.to);
    memory::push(edges, shortcut)
}

/// The labels and the queue of Dijkstra's algorithm. A run costs only the nodes that it touches.
pub(super) struct Dijkstra {
    pub(super) costs: Vec<Cost>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<(Cost, u32)>>,
}

impl Dijkstra {
    pub(super) fn new(nodes: usize) -> Result<Self, Error> {
        Ok(Self {
            costs: memory::filled(nodes, NO_WAY)?,
            touched: memory::with_capacity(nodes)?,
            queue: BinaryHeap::new(),
        })
    }

    pub(super) fn clear(&mut self) {
        self.touched.drain(..).for_each(|node| self.costs[node as usize] = NO_WAY);
        self.queue.clear();
    }

    #[inline(always)]
    pub(super) fn relax(&mut self, node: u32, cost: Cost) -> Result<(), Error> {
        let known = &mut self.costs[node as usize];
        if cost >= *known {
            return Ok(());
        }
        if std::mem::replace(known, cost) == NO_WAY {
            self.touched.push(node);
        }
        memory::push_heap(&mut self.queue, Reverse((cost, node)))
    }

    /// Returns the next node and its cost, if that is below `limit`.
    #[inline(always)]
    pub(super) fn pop_below(&mut self, limit: Cost) -> Option<(Cost, usize)> {
        loop {
            let Reverse((cost, node)) = self.queue.pop().filter(|entry| entry.0.0 < limit)?;
            if cost == self.costs[node as usize] {
                return Some((cost, node as usize));
            }
        }
    }
}
