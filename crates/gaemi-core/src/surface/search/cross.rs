//! The inner loop: takes windows across their next triangle.
//!
//! Most windows miss the apex, and just pass on to one side. These are *simple*. A chunk of windows
//! first crosses in vector code, as if all were simple. It is then partitioned into those that are
//! and the others, so that the loop over the simple ones has no branch to mispredict.

use std::ptr;

use super::arrival::Arrival;
use super::filter::{Surroundings, Visibility};
use super::labels::Split;
use super::lanes::Lanes;
use super::state::{WindowSearch, Workspace};
use super::trim::needs_trimming;
use super::window::{Window, clamp};
use crate::kernel::{ones, prefetch};
use crate::surface::tolerance::{NARROW, TIE};
use crate::surface::topology::{Topology, TriangleKind};

impl WindowSearch {
    /// Begins to load what `window` will need to cross its triangle.
    #[inline(always)]
    pub(super) fn prefetch_for(&self, topology: &Topology, window: &Window) {
        let triangle = ptr::from_ref(topology.triangle(window.edge())).addr();
        // A triangle fills two cache lines.
        prefetch(triangle);
        prefetch(triangle + 64);
        prefetch(ptr::from_ref(self.labels.split(window.edge())).addr());
    }

    /// Handles up to [`CHUNK`](super::lanes::CHUNK) windows and vertex events that were taken from the queue.
    #[inline(always)]
    pub(super) fn cross_chunk<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        chunk: &[Window],
        Workspace { lanes, kept }: &mut Workspace,
    ) {
        lanes.load(topology, &self.labels, chunk);
        let [simple, others] = lanes.cross(chunk.len(), !HAS_GOAL, self.noise);
        self.queue_simple::<HAS_GOAL>(topology, chunk, lanes, simple);

        for window in ones(others).map(|lane| &chunk[lane]) {
            if window.is_vertex_event() {
                self.add_pseudo_source::<HAS_GOAL>(topology, window);
            } else if needs_trimming(topology, window) {
                let tie = TIE * window.least_distance() + self.noise;
                let kind = topology.triangle(window.edge()).kind;
                if self.trimmer.trim(window, kind, tie, kept).is_err() {
                    self.queue.note_lost_window();
                    return;
                }
                let mut window = *window;
                if self.arrivals.is_some() && kind == TriangleKind::Irregular && !kept.is_empty() {
                    // No ray can be followed back through such a triangle by geometry alone.
                    window.trail = self.trails.new_block(window.trail, window.edge());
                }
                for &interval in &*kept {
                    self.cross::<HAS_GOAL>(topology, window.narrowed_to(interval));
                }
            } else {
                self.cross::<HAS_GOAL>(topology, *window);
            }
        }
    }

    /// Queues the windows of the `simple` lanes, which have crossed their triangles.
    #[inline(never)]
    fn queue_simple<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        chunk: &[Window],
        lanes: &Lanes,
        simple: u64,
    ) {
        for lane in ones(simple) {
            let entry = chunk[lane].edge();
            let beyond = lanes.window(lane, chunk[lane].trail);
            let fate = lanes.fates[lane];
            let key = lanes.least_distances[lane];
            if HAS_GOAL {
                self.queue_beyond::<HAS_GOAL>(topology, entry, fate.goes_right(), beyond);
                continue;
            }
            // A triangle with a non-manifold edge has no simple window, so one link is the whole ring.
            let next = fate.link().edge();
            if next.triangle() != entry.triangle() && key <= self.limit {
                self.queue.push(key, beyond.entering(next));
            }
        }
    }

    /// The general case: a window may reach the apex, and go on to both sides.
    #[inline(never)]
    fn cross<const HAS_GOAL: bool>(&mut self, topology: &Topology, window: Window) {
        let surroundings = Surroundings::of(topology, &self.labels, window.edge());
        let visibility = surroundings.visibility(&window, self.noise);
        let apex = topology.apex(window.edge());
        if visibility.reaches_apex() {
            self.relax_apex::<HAS_GOAL>(topology, &window, &visibility, apex);
        }

        let source = window.source;
        let [left, right] = window.interval;
        let sides = [
            (false, visibility.goes_left(), left, &visibility.left_ray),
            (true, visibility.goes_right(), right, &visibility.right_ray),
        ];
        for (is_right, goes_there, end, outer_ray) in sides {
            // The rays to this side lie between the outer ray and the apex. If the sine of that
            // angle is tiny, the angle is rounding noise, or else nearly π because the source lies
            // on the edge. The sign of the dot product distinguishes them.
            let dot =
                (end - source.x) * (apex[0] - source.x) + source.depth * (apex[1] + source.depth);
            let is_noise = (dot > 0.0) & outer_ray.is_within(NARROW);
            if goes_there & !is_noise & !visibility.is_cut_off(&window, is_right) {
                let (beyond, is_useful) =
                    surroundings.leave(window, is_right, visibility.cutoff, self.noise);
                if is_useful {
                    self.queue_beyond::<HAS_GOAL>(topology, window.edge(), is_right, beyond);
                }
            }
        }
    }

    /// Relaxes the `apex` by the path through a window that reaches it.
    #[inline(always)]
    fn relax_apex<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        window: &Window,
        visibility: &Visibility,
        apex: [f64; 2],
    ) {
        let edge = window.edge();
        let distance = if visibility.hits_apex() {
            window.source_distance + window.source.distance_squared(apex).sqrt()
        } else {
            window.distance_through(apex)
        };

        // The apex's own half-edge is the left side, but runs down from the apex.
        let corner = edge.previous();
        let from_left_side = window.source.rotated(topology.side(edge).angle);
        let back_direction =
            [topology.side(corner).length - from_left_side.x, from_left_side.depth];
        let is_shorter =
            self.relax_vertex::<HAS_GOAL>(topology, corner, distance, back_direction, window.trail);
        if !HAS_GOAL
            && is_shorter
            && let Some(arrivals) = &mut self.arrivals
        {
            arrivals[topology.start(corner) as usize] = Arrival::of(window);
        }

        if visibility.hits_apex() {
            let crossing = clamp(window.source.crossing(apex), window.interval);
            self.labels.improve_split(edge, Split { distance, crossing });
        }
    }
}
