//! What a search knows about vertices and half-edges. Forgetting it costs only what was touched.

use super::rivals::Rivals;
use super::trail::Trail;
use crate::Error;
use crate::memory::{self, Zeroed};
use crate::surface::mesh::topology::Topology;
use crate::surface::tolerance::GAIN;

pub(super) struct Labels {
    /// The shortest way so far to each vertex.
    pub(super) distances: Vec<f64>,
    pub(super) trails: Zeroed<Trail>,
    pub(super) reached: Vec<u32>,
    /// For each half-edge, the shortest straight way across it to its apex: its length, or 0 if there is
    /// none, and where it crosses.
    pub(super) splits: Zeroed<[f64; 2]>,
    split_edges: Vec<u32>,
    pub(super) rivals: Rivals,
}

impl Labels {
    pub(super) fn new(topology: &Topology) -> Result<Self, Error> {
        let vertices = topology.points.len();
        Ok(Self {
            distances: memory::filled(vertices, f64::INFINITY)?,
            trails: Zeroed::new(vertices)?,
            reached: Vec::new(),
            splits: Zeroed::new(4 * topology.triangles.len())?,
            split_edges: Vec::new(),
            rivals: Rivals::default(),
        })
    }

    pub(super) fn clear(&mut self) {
        let splits = &mut *self.splits;
        self.reached.drain(..).for_each(|vertex| self.distances[vertex as usize] = f64::INFINITY);
        self.split_edges.drain(..).for_each(|edge| splits[edge as usize] = [0.0; 2]);
        self.rivals = Rivals::default();
    }

    /// Tells whether `distance` is a gain for `vertex`, and then keeps it.
    #[inline(always)]
    pub(super) fn offer(&mut self, vertex: u32, distance: f64) -> bool {
        let known = &mut self.distances[vertex as usize];
        let is_gain = distance < *known * (1.0 - GAIN);
        if is_gain && std::mem::replace(known, distance) == f64::INFINITY {
            self.reached.push(vertex);
        }
        is_gain
    }

    #[inline(always)]
    pub(super) fn offer_split(&mut self, edge: u32, distance: f64, crossing: f64) {
        let known = &mut self.splits[edge as usize];
        if known[0] == 0.0 {
            self.split_edges.push(edge);
        } else if known[0] <= distance {
            return;
        }
        *known = [distance, crossing];
    }
}
