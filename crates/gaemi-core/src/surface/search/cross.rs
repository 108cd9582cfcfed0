//! The inner loop: takes windows across their next triangle.
//!
//! Most windows miss the apex, and just pass on to one side. These are *simple*. A chunk of windows
//! first crosses in vector code, as if all were simple. It is then partitioned into those that are
//! and the others, so that the loop over the simple ones has no branch to mispredict.

use std::ptr;

use super::arrival::Arrival;
use super::filter::{Surroundings, Visibility};
use super::labels::Split;
use super::lanes::{CHUNK, Fate, Partition};
use super::state::WindowSearch;
use super::trim::needs_trimming;
use super::window::{Window, clamp};
use crate::kernel::prefetch;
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

    /// Handles up to [`CHUNK`] windows and vertex events that were taken from the queue.
    #[inline(always)]
    pub(super) fn cross_chunk<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        chunk: &[Window],
        partition: &mut Partition,
    ) {
        let lanes = &mut partition.lanes;
        for (index, window) in chunk.iter().enumerate() {
            lanes.set(index, window, Surroundings::of(topology, &self.labels, window.edge()));
        }
        lanes.cross(chunk.len(), self.noise);

        let mut simple_count = 0;
        let mut other_count = 0;
        for (index, (window, fate)) in chunk.iter().zip(&lanes.fates).enumerate() {
            let is_event = window.is_vertex_event();
            let is_simple =
                !(is_event | fate.has(Fate::REACHES_APEX) | needs_trimming(topology, window));
            let is_alive = is_event | !fate.has(Fate::IS_DOMINATED);
            // Write each window to both lists, and advance only one count. The remainders change
            // nothing, but remove the bounds checks.
            partition.simple[simple_count % CHUNK] = index as u8;
            partition.others[other_count % CHUNK] = index as u8;
            simple_count += usize::from(is_alive & is_simple & fate.has(Fate::PASSES_ON));
            other_count += usize::from(is_alive & !is_simple);
        }

        for &index in &partition.simple[..simple_count] {
            let index = usize::from(index);
            let beyond = lanes.window(index, chunk[index].trail);
            let is_right = lanes.fates[index].has(Fate::GOES_RIGHT);
            self.queue_beyond::<HAS_GOAL>(
                topology,
                chunk[index].edge(),
                is_right,
                beyond,
                lanes.least_distances[index],
            );
        }

        for &index in &partition.others[..other_count] {
            let window = &chunk[usize::from(index)];
            if window.is_vertex_event() {
                self.add_pseudo_source::<HAS_GOAL>(topology, window);
            } else if needs_trimming(topology, window) {
                let tie = TIE * window.least_distance() + self.noise;
                let kind = topology.triangle(window.edge()).kind;
                if self.trimmer.trim(window, kind, tie, &mut partition.kept).is_err() {
                    self.queue.note_lost_window();
                    return;
                }
                let mut window = *window;
                if self.arrivals.is_some()
                    && kind == TriangleKind::Irregular
                    && !partition.kept.is_empty()
                {
                    // No ray can be followed back through such a triangle by geometry alone.
                    window.trail = self.trails.new_block(window.trail, window.edge());
                }
                for &interval in &partition.kept {
                    self.cross::<HAS_GOAL>(topology, window.narrowed_to(interval));
                }
            } else {
                self.cross::<HAS_GOAL>(topology, *window);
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
                    self.queue_beyond::<HAS_GOAL>(
                        topology,
                        window.edge(),
                        is_right,
                        beyond,
                        beyond.least_distance(),
                    );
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
