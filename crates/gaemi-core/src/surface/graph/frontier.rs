//! The labels and the queue of a search over nodes. A new search clears only those that were set.
//!
//! Nodes are taken in batches of about equal distance, as in Meyer and Sanders's delta-stepping. One
//! that is taken too early gets a shorter distance later, and is then queued again.

use std::mem;

use crate::progress::Meter;
use crate::{Error, memory};

/// Looking at this many queued nodes counts as one unit of a meter's work.
const LOOKS_PER_UNIT: usize = 64;

pub(super) struct Frontier {
    distances: Vec<f64>,
    /// The nodes that have a distance.
    reached: Vec<u32>,
    /// The queued nodes, in no order.
    queue: Vec<u32>,
    is_queued: Vec<bool>,
    /// How far apart the distances of a batch may be.
    batch_width: f64,
}

impl Frontier {
    pub(super) fn new(node_count: usize, batch_width: f64) -> Result<Self, Error> {
        Ok(Self {
            distances: memory::filled(node_count, f64::INFINITY)?,
            reached: memory::with_capacity(node_count)?,
            queue: memory::with_capacity(node_count)?,
            is_queued: memory::filled(node_count, false)?,
            batch_width,
        })
    }

    /// Begins a search in which only `source` has a distance, and the queue is empty.
    pub(super) fn begin_at(&mut self, source: u32) {
        for node in self.reached.drain(..) {
            self.distances[node as usize] = f64::INFINITY;
        }
        for node in self.queue.drain(..) {
            self.is_queued[node as usize] = false;
        }
        self.improve(source, 0.0);
    }

    #[inline(always)]
    pub(super) fn distance(&self, node: u32) -> f64 {
        self.distances[node as usize]
    }

    /// Lowers the distance of `node` to `distance`. Returns false if that is not shorter.
    #[inline(always)]
    pub(super) fn improve(&mut self, node: u32, distance: f64) -> bool {
        let known = &mut self.distances[node as usize];
        let is_shorter = distance < *known;
        if is_shorter {
            if *known == f64::INFINITY {
                self.reached.push(node);
            }
            *known = distance;
        }
        is_shorter
    }

    #[inline(always)]
    pub(super) fn push(&mut self, node: u32) {
        if !mem::replace(&mut self.is_queued[node as usize], true) {
            self.queue.push(node);
        }
    }

    /// Replaces `batch` with the nearest nodes of the queue. Returns false if that is empty.
    pub(super) fn pop_batch(
        &mut self,
        batch: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let count = self.queue.len();
        // The bits of a distance sort as it does.
        let least = self.queue.iter().map(|&node| self.distance(node).to_bits()).min();
        let most = least.map_or(0.0, f64::from_bits) + self.batch_width;

        // Each node is written to both lists, and stays in one. A branch would be mispredicted.
        batch.clear();
        memory::extend(batch, self.queue.iter().copied())?;
        let mut taken = 0;
        for index in 0..count {
            let node = self.queue[index];
            let is_taken = self.distance(node) <= most;
            batch[taken] = node;
            self.queue[index - taken] = node;
            self.is_queued[node as usize] = !is_taken;
            taken += usize::from(is_taken);
        }
        batch.truncate(taken);
        self.queue.truncate(count - taken);
        meter.advance_uneven(taken, count / LOOKS_PER_UNIT)?;
        Ok(taken > 0)
    }

    /// Returns the nodes that have a distance, with it.
    pub(super) fn reached(&self) -> impl ExactSizeIterator<Item = (u32, f64)> {
        self.reached.iter().map(|&node| (node, self.distance(node)))
    }
}
