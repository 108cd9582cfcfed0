//! The labels of vertices and half-edges. Clearing them takes time only for those that were set.

use super::trail::Trail;
use crate::Error;
use crate::memory::{self, Zeroed};
use crate::progress::Meter;
use crate::surface::tolerance::GAIN;
use crate::surface::topology::{HalfEdge, Topology};

pub(super) struct Labels {
    /// The length of the shortest path so far to each vertex.
    pub(super) distances: Vec<f64>,
    /// The trail of that path.
    pub(super) trails: Zeroed<Trail>,
    /// The vertices that have a distance.
    pub(super) reached: Vec<u32>,
    splits: Zeroed<Split>,
    /// The half-edges that have a split.
    split_edges: Vec<HalfEdge>,
    /// What has changed, while another search shares the field.
    pub(super) news: Option<News>,
}

/// The vertices and the half-edges whose labels have changed.
#[derive(Default)]
pub(super) struct News {
    pub(super) vertices: Vec<u32>,
    pub(super) edges: Vec<HalfEdge>,
    /// Whether some was lost for lack of memory.
    pub(super) is_incomplete: bool,
}

/// The shortest ray so far through a half-edge to its apex.
///
/// This is Chen and Han's "one angle, one split". Of all windows on a half-edge that see its apex,
/// only the nearest needs to go on to both sides. The others lose the rays that cross this one.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Split {
    /// The distance that it gives the apex, or 0 if there is no such ray yet.
    pub(super) distance: f64,
    /// Where it crosses the half-edge.
    pub(super) crossing: f64,
}

impl Split {
    const NONE: Self = Self { distance: 0.0, crossing: 0.0 };
}

impl Labels {
    pub(super) fn new(topology: &Topology) -> Result<Self, Error> {
        let vertex_count = topology.points.len();
        let edge_count = HalfEdge::PER_TRIANGLE * topology.triangles.len();
        // The lists get all the room that they can need, so that the inner loop never allocates.
        // The system provides only the pages that a search touches.
        Ok(Self {
            distances: memory::filled(vertex_count, f64::INFINITY)?,
            trails: Zeroed::new(vertex_count)?,
            reached: memory::with_capacity(vertex_count)?,
            splits: Zeroed::new(edge_count)?,
            split_edges: memory::with_capacity(edge_count)?,
            news: None,
        })
    }

    /// Returns the number of labels that [`Self::clear`] has to reset.
    pub(super) fn touched_count(&self) -> usize {
        self.reached.len() + self.split_edges.len()
    }

    /// Returns all labels that are set, as news.
    pub(super) fn all_as_news(&self) -> Result<News, Error> {
        let vertices = memory::copied(&self.reached)?;
        Ok(News { vertices, edges: memory::copied(&self.split_edges)?, is_incomplete: false })
    }

    /// Resets all labels. After a cancellation, the next call resets the rest.
    pub(super) fn clear(&mut self, meter: &mut Meter) -> Result<(), Error> {
        while let Some(vertex) = self.reached.pop() {
            self.distances[vertex as usize] = f64::INFINITY;
            meter.advance(1)?;
        }
        let splits = &mut *self.splits;
        while let Some(edge) = self.split_edges.pop() {
            splits[edge.index()] = Split::NONE;
            meter.advance(1)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn distance(&self, vertex: u32) -> f64 {
        self.distances[vertex as usize]
    }

    /// Lowers the distance of `vertex` to `distance`. Returns false if that is not shorter by
    /// [`GAIN`].
    #[inline(always)]
    pub(super) fn improve(&mut self, vertex: u32, distance: f64) -> bool {
        let known = &mut self.distances[vertex as usize];
        let is_gain = distance < *known * (1.0 - GAIN);
        if is_gain {
            let is_new = *known == f64::INFINITY;
            *known = distance;
            if is_new {
                self.reached.push(vertex);
            }
            if let Some(news) = &mut self.news {
                news.is_incomplete |= memory::push(&mut news.vertices, vertex).is_err();
            }
        }
        is_gain
    }

    #[inline(always)]
    pub(super) fn split(&self, edge: HalfEdge) -> &Split {
        &self.splits[edge.index()]
    }

    /// Sets the split of `edge`, unless it has one that is as short.
    #[inline(always)]
    pub(super) fn improve_split(&mut self, edge: HalfEdge, split: Split) {
        let known = &mut self.splits[edge.index()];
        if known.distance == Split::NONE.distance {
            self.split_edges.push(edge);
        } else if known.distance <= split.distance {
            return;
        }
        *known = split;
        if let Some(news) = &mut self.news {
            news.is_incomplete |= memory::push(&mut news.edges, edge).is_err();
        }
    }
}
