//! Dijkstra's search over the graph. A run costs only the sites that it touches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Edge, Graph};
use crate::level::metered;
use crate::lists::Lists;
use crate::progress::Meter;
use crate::{Error, memory};

pub(super) struct Spread {
    steps: Vec<u32>,
    /// The sites that have a distance. It has room for all.
    touched: Vec<u32>,
    heap: BinaryHeap<Reverse<u64>>,
}

impl Spread {
    pub(super) fn new(graph: &Graph, meter: &mut Meter) -> Result<Self, Error> {
        Ok(Self {
            steps: metered::filled(graph.len(), u32::MAX, meter)?,
            touched: memory::with_capacity(graph.len())?,
            heap: BinaryHeap::new(),
        })
    }

    /// Calls `goes_on` with each site and its distance, the nearest first. Returns the work done.
    #[inline]
    pub(super) fn run(
        &mut self,
        edges: &Lists<Edge>,
        sources: impl IntoIterator<Item = usize>,
        meter: &mut Meter,
        mut goes_on: impl FnMut(usize, u32) -> bool,
    ) -> Result<usize, Error> {
        self.touched.drain(..).for_each(|site| self.steps[site as usize] = u32::MAX);
        for site in sources {
            self.offer(site as u32, 0)?;
        }
        let mut work = 0;
        let mut reported = 0;
        while let Some(Reverse(entry)) = self.heap.pop() {
            let (site, steps) = (entry as u32 as usize, (entry >> 32) as u32);
            work += 2;
            if steps == self.steps[site] && goes_on(site, steps) {
                work += edges[site].len() / 4;
                for edge in &edges[site] {
                    self.offer(edge.to, steps + edge.steps)?;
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
    fn offer(&mut self, site: u32, steps: u32) -> Result<(), Error> {
        let known = &mut self.steps[site as usize];
        if steps < *known {
            if std::mem::replace(known, steps) == u32::MAX {
                self.touched.push(site);
            }
            memory::push_heap(&mut self.heap, Reverse(u64::from(steps) << 32 | u64::from(site)))?;
        }
        Ok(())
    }
}
