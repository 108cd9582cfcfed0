//! Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008) of an undirected
//! graph.
//!
//! Nodes are *contracted* one by one: each is taken out, and a *shortcut* joins any two of its
//! neighbours that have no other way as short, no *witness*. The edges that a node has then lead *up*.
//! Once the rest of the graph is dense, it stays as a *core*, in which all edges lead up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use super::cost::{Cost, NO_WAY};
use crate::progress::Meter;
use crate::{Error, memory};

/// A node with more edges than this stays in the core.
const MAX_DEGREE: usize = 64;
/// The nodes that the search for witnesses may settle. One that it misses only costs a shortcut.
const WITNESS_NODES: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    pub(super) cost: Cost,
}

/// Returns the edges that lead up from each node. Each of the `edges` must be listed at both its ends.
pub(super) fn upward_edges(
    mut edges: Vec<Vec<Edge>>,
    meter: &mut Meter,
) -> Result<Vec<Vec<Edge>>, Error> {
    let mut witnesses = Dijkstra::new(edges.len())?;
    // The most contracted nodes in a chain that leads up to each node. Low ones go first, which keeps
    // the hierarchy flat, and so do those with few edges, which need few shortcuts.
    let mut depths = memory::filled(edges.len(), 0)?;
    let priority = |edges: &[Edge], depth: usize| Reverse(edges.len() + depth);
    let mut queue: BinaryHeap<_> =
        memory::collect((0..edges.len()).map(|node| (priority(&edges[node], 0), node)))?.into();
    while let Some((queued_as, node)) = queue.pop() {
        let now = priority(&edges[node], depths[node]);
        if now < queued_as {
            queue.push((now, node));
            continue;
        }
        if edges[node].len() > MAX_DEGREE {
            continue;
        }
        let own = take(&mut edges[node]);
        for edge in &own {
            edges[edge.to as usize].retain(|back| back.to as usize != node);
            depths[edge.to as usize] = depths[edge.to as usize].max(depths[node] + 1);
        }
        for (place, &first) in own.iter().enumerate() {
            let later = &own[place + 1..];
            let Some(farthest) = later.iter().map(|edge| first.cost + edge.cost).max() else {
                break;
            };
            witnesses.clear();
            witnesses.relax(first.to, 0)?;
            for _ in 0..WITNESS_NODES {
                let Some((cost, from)) = witnesses.pop_below(farthest) else { break };
                meter.advance(edges[from].len())?;
                edges[from]
                    .iter()
                    .try_for_each(|edge| witnesses.relax(edge.to, cost + edge.cost))?;
            }
            for second in later {
                let cost = first.cost + second.cost;
                if cost < witnesses.costs[second.to as usize] {
                    join(&mut edges[first.to as usize], Edge { to: second.to, cost })?;
                    join(&mut edges[second.to as usize], Edge { to: first.to, cost })?;
                }
            }
        }
        edges[node] = own;
    }
    Ok(edges)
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
