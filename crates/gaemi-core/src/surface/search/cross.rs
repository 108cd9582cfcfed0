//! The inner loop: takes windows across their next triangle.
//!
//! Most windows miss the apex, and just pass on to one side. These are *simple*. A chunk of windows
//! is first partitioned into the simple ones and the others, so that the loops over it have no
//! branch to mispredict, and the processor can overlap the work on many windows.

use std::hint::select_unpredictable;

use super::arrival::Arrival;
use super::filter::Visibility;
use super::labels::Split;
use super::state::WindowSearch;
use super::trim::needs_trimming;
use super::window::{Window, clamp};
use crate::surface::tolerance::{NARROW, TIE};
use crate::surface::topology::{Topology, TriangleKind};

/// The number of windows that are partitioned at a time. They stay in the first-level cache with
/// their triangles, and an index into them fits a byte.
pub(super) const CHUNK: usize = 128;

/// The buffers for partitioning a chunk. They are allocated once for a whole search.
pub(super) struct Partition {
    simple: [SimpleWindow; CHUNK],
    /// The indices of the others in the chunk.
    others: [u8; CHUNK],
    /// The intervals that trimming has left of the current window.
    kept: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Default)]
struct SimpleWindow {
    /// Its index in the chunk.
    index: u8,
    is_right: bool,
    cutoff: f64,
}

impl Partition {
    pub(super) fn new() -> Self {
        Self { simple: [SimpleWindow::default(); CHUNK], others: [0; CHUNK], kept: Vec::new() }
    }
}

impl WindowSearch {
    /// Handles up to [`CHUNK`] windows and vertex events that were taken from the queue.
    #[inline(always)]
    pub(super) fn cross_chunk<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        chunk: &[Window],
        partition: &mut Partition,
    ) {
        let mut simple_count = 0;
        let mut other_count = 0;
        for (index, window) in chunk.iter().enumerate() {
            let index = index as u8;
            let visibility = self.visibility(topology, window);
            let is_event = window.is_vertex_event();
            let is_simple =
                !(is_event | visibility.reaches_apex() | needs_trimming(topology, window));
            let is_right = visibility.goes_right();
            // Write each window to both lists, and advance only one count. The remainders change
            // nothing, but remove the bounds checks.
            partition.simple[simple_count % CHUNK] =
                SimpleWindow { index, is_right, cutoff: visibility.cutoff };
            partition.others[other_count % CHUNK] = index;
            simple_count += usize::from(
                is_simple & !visibility.is_dominated & !visibility.is_cut_off(window, is_right),
            );
            other_count += usize::from(!is_simple & (is_event | !visibility.is_dominated));
        }

        for &SimpleWindow { index, is_right, cutoff } in &partition.simple[..simple_count] {
            self.pass_on::<HAS_GOAL>(topology, chunk[usize::from(index)], is_right, cutoff);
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
        let visibility = self.visibility(topology, &window);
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
                self.pass_on::<HAS_GOAL>(topology, window, is_right, visibility.cutoff);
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

    /// Propagates the rays of `window` that leave by the right or the left side, and do not cross
    /// the shorter ray that enters at `cutoff`.
    #[inline(always)]
    fn pass_on<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        window: Window,
        is_right: bool,
        cutoff: f64,
    ) {
        let edge = window.edge();
        let length = topology.side(edge).length;
        let exit_length = topology.side(edge.exit(is_right)).length;
        // Mirror the right side onto the left, so that one piece of code serves both without a
        // branch. From here on, the exit runs from the origin to the apex at this angle.
        let mut window = window.mirrored_if(is_right, length);
        let cutoff = select_unpredictable(is_right, length - cutoff, cutoff);
        let [cosine, sine] = topology.side(edge.corner(is_right)).angle;
        let apex = [cosine * exit_length, sine * exit_length];
        let source = window.source;

        // Where the ray through `at` meets the exit. It divides the exit in the ratio of its
        // distances from the two ends. A ray to the right of the apex is taken to hit the apex.
        let hit = |at: f64| {
            let origin_miss = at * source.depth;
            let apex_miss = clamp(source.miss(at, apex), [f64::MIN, -f64::MIN_POSITIVE]);
            exit_length * (origin_miss / (origin_miss - apex_miss))
        };
        let [left, right] = window.interval;
        let right = if cutoff < right { cutoff } else { right };
        window.interval = [hit(left), hit(right)];

        // Xin and Wang's filter again, for the corner opposite to the exit. A path from there to
        // the leftmost ray's exit crosses all the other rays, so if it dominates that one, it
        // dominates them all.
        let leftmost = [cosine * window.interval[0], sine * window.interval[0]];
        let opposite = topology.start(edge.corner(!is_right));
        let across = length - leftmost[0];
        let from_opposite = (across * across + leftmost[1] * leftmost[1]).sqrt();
        let through_opposite = self.labels.distance(opposite) + from_opposite;
        if self.dominates(through_opposite, &window, source.distance_squared(leftmost)) {
            return;
        }

        window.source = source.rotated([cosine, sine]);
        self.queue_beyond::<HAS_GOAL>(topology, edge, is_right, window);
    }
}
