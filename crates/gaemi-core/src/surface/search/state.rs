//! The state of a search.

use glam::DVec3;

use super::arrival::Arrival;
use super::labels::Labels;
use super::lanes::Lanes;
use super::queue::BucketQueue;
use super::targets::TargetLabels;
use super::trail::{Trail, Trails};
use super::trim::Trimmer;
use super::window::Window;
use crate::memory::Zeroed;
use crate::surface::tolerance::GAIN;
use crate::surface::topology::{HalfEdge, SurfacePoint, Topology};
use crate::{Error, memory};

/// Keeps its buffers from one search to the next. It borrows nothing, so a solver can own it beside
/// its mesh. Each method must be given the topology that it was made for.
pub(crate) struct WindowSearch {
    pub(super) labels: Labels,
    pub(super) target_labels: TargetLabels,
    pub(super) queue: BucketQueue,
    /// They are kept because clearing new ones would be much of a short search.
    pub(super) buffers: Option<Box<Buffers>>,
    pub(super) trimmer: Trimmer,
    pub(super) trails: Trails,
    /// One for each vertex, during a field that keeps its routes.
    pub(super) arrivals: Option<Zeroed<Arrival>>,
    pub(super) goal: Goal,
    /// Windows with a greater key are dropped. With a goal, it is the length of the best route so
    /// far.
    pub(super) limit: f64,
    /// The rounding that the longest edge can leave in a distance.
    pub(super) noise: f64,
    /// No route is shorter than this. It is the answer if the search is cancelled.
    pub(crate) lower_bound: f64,
    /// How many windows and vertex events have been taken from the queue, in all searches.
    pub(crate) windows_taken: usize,
}

/// The memory of the main loop.
pub(super) struct Buffers {
    /// The windows that have been taken from the queue.
    pub(super) batch: Vec<Window>,
    pub(super) workspace: Workspace,
}

/// The memory for one chunk of them.
pub(super) struct Workspace {
    pub(super) lanes: Lanes,
    /// The intervals that trimming has left of the current window.
    pub(super) kept: Vec<[f64; 2]>,
}

/// The end of a route.
#[derive(Default)]
pub(super) struct Goal {
    pub(super) position: DVec3,
    /// A half-edge of each triangle that it lies in.
    edges: Vec<HalfEdge>,
    /// The trail of the last straight part of the shortest path there so far.
    pub(super) arrival: Trail,
}

impl WindowSearch {
    pub(crate) fn new(topology: &Topology) -> Result<Self, Error> {
        Ok(Self {
            labels: Labels::new(topology)?,
            target_labels: TargetLabels::default(),
            queue: BucketQueue::new(),
            buffers: None,
            trimmer: Trimmer::new(topology)?,
            trails: Trails::default(),
            arrivals: None,
            goal: Goal::default(),
            limit: 0.0,
            noise: GAIN * topology.longest_edge,
            lower_bound: 0.0,
            windows_taken: 0,
        })
    }

    pub(super) fn take_buffers(&mut self) -> Box<Buffers> {
        self.buffers.take().unwrap_or_else(|| {
            let workspace = Workspace { lanes: Lanes::new(), kept: Vec::new() };
            Box::new(Buffers { batch: Vec::new(), workspace })
        })
    }

    /// Records a route to the goal that is no longer than any before it.
    #[inline(always)]
    pub(super) fn arrive(&mut self, length: f64, trail: Trail) {
        self.limit = length;
        self.goal.arrival = trail;
    }
}

impl Goal {
    /// There must be at least one of `points`, and all at the same position to within rounding.
    pub(super) fn new(points: &[SurfacePoint]) -> Result<Self, Error> {
        Ok(Self {
            position: points[0].position,
            edges: memory::collect(points.iter().map(|point| point.edge))?,
            arrival: Trail::default(),
        })
    }

    /// Returns true if it lies in the triangle of `edge`.
    #[inline(always)]
    pub(super) fn is_in_triangle_of(&self, edge: HalfEdge) -> bool {
        self.edges.iter().any(|own| own.triangle() == edge.triangle())
    }

    /// A half-edge of a triangle that holds both the goal and `vertex`, if there is one.
    #[inline(always)]
    pub(super) fn shared_triangle(&self, topology: &Topology, vertex: u32) -> Option<HalfEdge> {
        let has_vertex = |&edge: &HalfEdge| {
            let [a, b, c] = &topology.triangle(edge).sides;
            a.start == vertex || b.start == vertex || c.start == vertex
        };
        self.edges.iter().copied().find(has_vertex)
    }
}
