//! Dijkstra's algorithm on the graph of sites, with a binary heap and lazy deletion.
//!
//! A* runs it once for every state, so the buffers are kept, and a run costs only the sites that it
//! touches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::site_graph::{Edge, FAR, SiteGraph};
use crate::level::metered;
use crate::progress::Meter;
use crate::{Error, memory};

/// The units of work in taking an entry from the heap.
const POP_WORK: usize = 2;
/// The edges that can be relaxed in one unit of work.
const EDGES_PER_UNIT: usize = 4;

pub(super) struct Dijkstra {
    /// The least distance of each site so far.
    steps: Vec<u32>,
    /// The sites that have a distance. It has room for all.
    touched: Vec<u32>,
    /// An entry has a distance in its high half and a site in its low half.
    heap: BinaryHeap<Reverse<u64>>,
}

impl Dijkstra {
    pub(super) fn new(graph: &SiteGraph, meter: &mut Meter) -> Result<Self, Error> {
        Ok(Self {
            steps: metered::filled(graph.len(), FAR, meter)?,
            touched: memory::with_capacity(graph.len())?,
            heap: BinaryHeap::new(),
        })
    }

    /// Calls `should_expand` with each site and its distance, the nearest first, and follows the
    /// site's edges if it says so. `length` gives that of an edge from a site. Returns the work done.
    #[inline]
    pub(super) fn run(
        &mut self,
        SiteGraph { edges, .. }: &SiteGraph,
        sources: impl IntoIterator<Item = usize>,
        length: impl Fn(usize, &Edge) -> u32,
        meter: &mut Meter,
        mut should_expand: impl FnMut(usize, u32) -> bool,
    ) -> Result<usize, Error> {
        for &site in &self.touched {
            self.steps[site as usize] = FAR;
        }
        self.touched.clear();
        for site in sources {
            self.relax(site as u32, 0)?;
        }
        let mut work = 0;
        let mut reported = 0;
        while let Some(Reverse(entry)) = self.heap.pop() {
            let site = entry as u32 as usize;
            let steps = (entry >> 32) as u32;
            work += POP_WORK;
            let is_current = steps == self.steps[site];
            if is_current && should_expand(site, steps) {
                work += edges[site].len() / EDGES_PER_UNIT;
                for edge in &edges[site] {
                    self.relax(edge.to, steps.saturating_add(length(site, edge)))?;
                }
            }
            if work - reported >= metered::BATCH {
                meter.advance(work - reported)?;
                reported = work;
            }
        }
        meter.advance(work - reported)?;
        Ok(work)
    }

    #[inline(always)]
    fn relax(&mut self, site: u32, steps: u32) -> Result<(), Error> {
        let known = &mut self.steps[site as usize];
        if steps < *known {
            if std::mem::replace(known, steps) == FAR {
                self.touched.push(site);
            }
            let entry = (u64::from(steps) << 32) | u64::from(site);
            memory::push_heap(&mut self.heap, Reverse(entry))?;
        }
        Ok(())
    }
}
