//! The main loop, for a field, for many targets and for a route.
//!
//! If the hook cancels, these functions fail with [`Error::Cancelled`]. The search is then left in
//! a state that the next one can reset.

use std::ops::Range;

use super::lanes::CHUNK;
use super::queue::Popped;
use super::state::{Buffers, Goal, WindowSearch};
use super::targets::Targets;
use super::trail::{Origin, START};
use crate::memory::Zeroed;
use crate::progress::{Hook, Meter};
use crate::surface::topology::{SurfacePoint, Topology};
use crate::{Error, memory};

/// The width of a bucket for a field, in typical steps. Narrower buckets make fewer useless
/// windows, and wider ones make longer batches for the inner loop.
const FIELD_BUCKET_WIDTH: f64 = 2.0;

/// The same for a route. A* keys grow far more slowly than distances.
const ROUTE_BUCKET_WIDTH: f64 = 0.25;

/// This many windows or comparisons count as one unit of a meter's work, which gives a report every
/// few milliseconds.
const WINDOWS_PER_UNIT: usize = 4;

/// The effort of starting at one source, in those units: it makes a window for each of its
/// triangles.
const SOURCE_EFFORT: usize = 4;

impl WindowSearch {
    /// Returns the distance from the nearest of `sources` to each vertex. Only those up to `limit`
    /// are final. The work depends on the area within it, and not on the size of the mesh.
    ///
    /// If it `keeps_routes`, [`Self::take_tree`] returns them afterwards. A large one uses up to two
    /// of `threads` threads.
    pub(crate) fn field(
        &mut self,
        topology: &Topology,
        sources: &[SurfacePoint],
        limit: f64,
        keeps_routes: bool,
        threads: usize,
        hook: &Hook,
    ) -> Result<&[f64], Error> {
        self.begin_field(topology, sources, limit, hook)?;
        if keeps_routes {
            self.arrivals = Some(Zeroed::new(topology.points.len())?);
        }
        let progress = &mut VertexMeter::new(topology, hook);
        let is_large = |search: &mut Self| search.is_worth_halving();
        if self.propagate::<false>(topology, None, progress, &is_large)? {
            self.finish_in_halves(topology, threads, progress)?;
        }
        self.trails.check()?;
        Ok(self.distances())
    }

    /// Returns the distances of the last [field](Self::field).
    pub(crate) fn distances(&self) -> &[f64] {
        &self.labels.distances
    }

    /// Returns the vertices that the last field reached, finally or not, in no order.
    pub(crate) fn reached(&self) -> &[u32] {
        &self.labels.reached
    }

    /// Returns for each vertex the index of the last field's source at which its route begins. For
    /// a vertex that was not reached it means nothing.
    pub(crate) fn nearest_sources(&self, hook: &Hook) -> Result<Vec<u32>, Error> {
        const UNKNOWN: u32 = u32::MAX;
        let mut meter = hook.meter("collecting", self.reached().len() as u64);
        let mut nearest = memory::filled(self.distances().len(), UNKNOWN)?;
        // The vertices of one route, back to the first whose source is known.
        let mut chain = Vec::new();
        for &last in self.reached() {
            let mut origin = Origin::Vertex(last);
            let source = loop {
                match origin {
                    Origin::Source(source) => break source,
                    Origin::Vertex(vertex) if nearest[vertex as usize] != UNKNOWN => {
                        break nearest[vertex as usize];
                    }
                    Origin::Vertex(vertex) => {
                        memory::push(&mut chain, vertex)?;
                        origin = self.trails.origin(self.labels.trails[vertex as usize]);
                    }
                }
            };
            while let Some(vertex) = chain.pop() {
                nearest[vertex as usize] = source;
            }
            meter.advance(1)?;
        }
        Ok(nearest)
    }

    /// Returns the distance from `start` to each of `targets`, by one search that ends at the
    /// farthest. An unreachable target gets infinity, and makes the search cover the whole
    /// component.
    pub(crate) fn distances_to(
        &mut self,
        topology: &Topology,
        start: &[SurfacePoint],
        targets: Vec<SurfacePoint>,
        hook: &Hook,
    ) -> Result<Vec<f64>, Error> {
        let all = 0..targets.len();
        let targets = &Targets::new(targets, hook)?;
        self.field_to(topology, start, f64::INFINITY, targets, all.clone(), hook)?;
        let distance = |index| self.target_labels.distance(topology, targets, &self.labels, index);
        memory::collect(all.map(distance))
    }

    /// As [`Self::field`], but it also finds paths to `targets`, and ends when the `wanted` ones
    /// have their final distances. It takes no time to set up, however many they are.
    pub(crate) fn field_to(
        &mut self,
        topology: &Topology,
        start: &[SurfacePoint],
        limit: f64,
        targets: &Targets,
        wanted: Range<usize>,
        hook: &Hook,
    ) -> Result<(), Error> {
        self.target_labels.begin(start, targets, wanted)?;
        self.begin_field(topology, start, limit, hook)?;
        let are_settled = |search: &mut Self| {
            let settled = search.queue.least_key();
            search.target_labels.are_settled(topology, targets, &search.labels, settled)
        };
        let progress = &mut VertexMeter::new(topology, hook);
        self.propagate::<false>(topology, Some(targets), progress, &are_settled)?;
        Ok(())
    }

    /// Returns the targets inside triangles that the last [search](Self::field_to) reached other
    /// than from a corner, each with the length of that path.
    pub(crate) fn direct_paths(&self) -> impl Iterator<Item = (usize, f64)> {
        let labels = &self.target_labels;
        labels.reached.iter().map(|&index| (index, labels.direct[index]))
    }

    pub(super) fn begin_field(
        &mut self,
        topology: &Topology,
        sources: &[SurfacePoint],
        limit: f64,
        hook: &Hook,
    ) -> Result<(), Error> {
        self.reset(hook)?;
        self.queue.reset(0.0, FIELD_BUCKET_WIDTH * topology.typical_step);
        self.limit = limit;
        let mut meter = hook.meter("starting", sources.len() as u64);
        for (source, number) in sources.iter().zip(0..) {
            self.add_source::<false>(topology, source, number);
            meter.advance_uneven(1, SOURCE_EFFORT)?;
        }
        Ok(())
    }

    /// Returns the length of a shortest route, or infinity if there is none. Each end must have at
    /// least one point, and all at the same position to within rounding.
    pub(crate) fn route(
        &mut self,
        topology: &Topology,
        start: &[SurfacePoint],
        goal: &[SurfacePoint],
        hook: &Hook,
    ) -> Result<f64, Error> {
        self.reset(hook)?;
        self.goal = Goal::new(goal)?;
        self.limit = f64::INFINITY;
        let straight = start[0].position.distance(self.goal.position);
        self.queue.reset(straight, ROUTE_BUCKET_WIDTH * topology.typical_step);

        if let Some(beside_goal) =
            start.iter().find(|point| self.goal.is_in_triangle_of(point.edge))
        {
            let trail = self.trails.begin(START, beside_goal.edge);
            self.arrive(straight, trail);
        } else {
            for point in start {
                self.add_source::<true>(topology, point, 0);
            }
            self.propagate::<true>(topology, None, &mut VertexMeter::new(topology, hook), &|_| {
                false
            })?;
        }
        self.trails.check()?;
        self.lower_bound = self.limit;
        Ok(self.limit)
    }

    /// Clears the state of the last search.
    fn reset(&mut self, hook: &Hook) -> Result<(), Error> {
        let touched = self.labels.touched_count() + self.trimmer.touched_count();
        let meter = &mut hook.meter("resetting", touched as u64);
        self.trails.clear();
        self.arrivals = None;
        self.labels.clear(meter)?;
        self.trimmer.clear(meter)
    }

    /// Takes windows from the queue until none is left within the limit, or the search `is_over`.
    /// Returns true in that case.
    fn propagate<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        targets: Option<&Targets>,
        progress: &mut VertexMeter,
        is_over: &dyn Fn(&mut Self) -> bool,
    ) -> Result<bool, Error> {
        let mut buffers = self.take_buffers();
        let is_over = loop {
            if is_over(self) {
                break true;
            }
            match self.queue.pop_batch(&mut buffers.batch, self.limit)? {
                Popped::Batch => {
                    let report = |search: &mut Self, effort| search.report(progress, effort);
                    self.cross_batch::<HAS_GOAL>(topology, targets, &mut buffers, report)?;
                }
                Popped::Lap { looked_at } => self.report(progress, looked_at)?,
                Popped::Exhausted => break false,
            }
        };
        self.buffers = Some(buffers);
        Ok(is_over)
    }

    /// Takes the batch in `buffers` across its triangles. It calls `report` after each chunk, with
    /// the number of windows, comparisons and relaxations.
    #[inline(always)]
    pub(super) fn cross_batch<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        targets: Option<&Targets>,
        Buffers { batch, workspace }: &mut Buffers,
        mut report: impl FnMut(&mut Self, usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for (index, chunk) in batch.chunks(CHUNK).enumerate() {
            for window in batch.iter().skip((index + 1) * CHUNK).take(CHUNK) {
                self.prefetch_for(topology, window);
            }
            let relax = |targets| self.target_labels.relax(topology, targets, chunk);
            let relaxations = targets.map_or(0, relax);
            self.cross_chunk::<HAS_GOAL>(topology, chunk, workspace);
            self.windows_taken += chunk.len();
            let comparisons = self.trimmer.take_comparisons();
            report(self, chunk.len() + comparisons + relaxations)?;
        }
        Ok(())
    }

    /// Counts this many `windows` or like steps as effort. Fails if the hook cancels.
    #[inline(always)]
    pub(super) fn report(
        &mut self,
        progress: &mut VertexMeter,
        windows: usize,
    ) -> Result<(), Error> {
        let newly_reached = self.labels.reached.len() - progress.reached;
        progress.reached = self.labels.reached.len();
        if progress.meter.cancelled_after_uneven(newly_reached, windows.div_ceil(WINDOWS_PER_UNIT))
        {
            self.lower_bound = self.queue.least_key().min(self.limit);
            return Err(Error::Cancelled);
        }
        Ok(())
    }
}

/// Reports progress in vertices reached, since the number of windows is not known in advance.
pub(super) struct VertexMeter {
    meter: Meter,
    /// The number of vertices already counted.
    reached: usize,
}

impl VertexMeter {
    pub(super) fn new(topology: &Topology, hook: &Hook) -> Self {
        Self { meter: hook.meter("searching", topology.points.len() as u64), reached: 0 }
    }
}
