//! The inner loop: windows across their next triangle.
//!
//! Most windows just pass on to one side. A batch is sorted into those and the others first, so that
//! the loops over it have no branch to mispredict, and the work on many windows overlaps.

use std::hint::select_unpredictable;

use super::window::{Window, clamp};
use super::{Search, VERTEX};
use crate::surface::mesh::topology::turned;
use crate::surface::tolerance::{NARROW, NEAR_MISS, TIE};

const CHUNK: usize = 128;

/// How a window lies to the apex of its triangle.
struct View {
    /// Whether a known way to a corner beats all of it.
    is_beaten: bool,
    /// For the ray at each end: how far to the right of the apex it passes, and the square of that
    /// for a right angle.
    misses: [f64; 2],
    scales: [f64; 2],
    /// Where a shorter way to the apex enters the triangle, or NaN. It beats every ray that crosses it.
    fence: f64,
}

impl View {
    #[inline(always)]
    fn is_within(&self, end: usize, angle: f64) -> bool {
        self.misses[end] * self.misses[end] <= angle * angle * self.scales[end]
    }

    /// Whether some ray leaves by the left side, and by the right.
    #[inline(always)]
    fn sides(&self) -> [bool; 2] {
        [self.misses[0] < 0.0, self.misses[1] > 0.0]
    }

    #[inline(always)]
    fn sees_apex(&self) -> bool {
        (self.sides()[0] == self.sides()[1])
            | self.is_within(0, NEAR_MISS)
            | self.is_within(1, NEAR_MISS)
    }
}

impl Search<'_> {
    #[inline(always)]
    pub(super) fn advance<const AIMED: bool>(&mut self, batch: &[Window]) {
        let (mut plain, mut others) = ([(0, false, 0.0); CHUNK], [0; CHUNK]);
        for chunk in batch.chunks(CHUNK) {
            let (mut plain_count, mut other_count) = (0, 0);
            for (nth, window) in chunk.iter().enumerate() {
                let (edge, is_vertex) = (window.edge & !VERTEX, window.edge & VERTEX != 0);
                let view = self.view(edge, window);
                let is_plain =
                    !(is_vertex | view.sees_apex() | self.topology.triangle(edge).is_irregular);
                let is_right = view.sides()[1];
                let is_fenced = is_right & (view.fence > window.span[1])
                    | !is_right & (view.fence < window.span[0]);
                (plain[plain_count % CHUNK], others[other_count % CHUNK]) =
                    ((nth as u8, is_right, view.fence), nth as u8);
                plain_count += usize::from(is_plain & !view.is_beaten & !is_fenced);
                other_count += usize::from(!is_plain & (is_vertex | !view.is_beaten));
            }
            for &(nth, is_right, fence) in &plain[..plain_count] {
                self.pass::<AIMED>(chunk[usize::from(nth)], is_right, fence);
            }
            for window in others[..other_count].iter().map(|&nth| &chunk[usize::from(nth)]) {
                if window.edge & VERTEX != 0 {
                    self.go_on::<AIMED>(window);
                } else if self.topology.triangle(window.edge).is_irregular {
                    let spans =
                        self.labels.rivals.contest(window, TIE * window.least() + self.noise);
                    spans
                        .into_iter()
                        .for_each(|span| self.cross::<AIMED>(Window { span, ..*window }));
                } else {
                    self.cross::<AIMED>(*window);
                }
            }
        }
    }

    /// Whether a way of this `length` beats the one through a window's source, given the `square` of
    /// its straight part.
    #[inline(always)]
    fn beats(&self, length: f64, window: &Window, square: f64) -> bool {
        let rest = length * (1.0 + TIE) + (self.noise - window.base);
        rest * rest.abs() < square
    }

    #[inline(always)]
    fn view(&self, edge: u32, window: &Window) -> View {
        let (base, apex) = (self.topology.side(edge), self.topology.apex(edge));
        let beats = |length, square| self.beats(length, window, square);
        let ([x, depth], [low, high], to_apex) =
            (window.source, window.span, window.square_to(apex));
        let squares = [window.square_to([low, 0.0]), window.square_to([high, 0.0])];
        let [to_a, to_b] =
            self.topology.ends(edge).map(|vertex| self.labels.distances[vertex as usize]);
        let [best, crossing] = self.labels.splits[edge as usize];
        let miss = |at: f64| (at - x) * (apex[1] + depth) - depth * (apex[0] - x);
        let is_beaten =
            beats(to_a + high, squares[1]) | beats(to_b + (base.length - low), squares[0]);
        View {
            is_beaten,
            misses: [miss(low), miss(high)],
            scales: [squares[0] * to_apex, squares[1] * to_apex],
            fence: select_unpredictable((best > 0.0) & beats(best, to_apex), crossing, f64::NAN),
        }
    }

    /// All that can happen to a window.
    #[inline(never)]
    fn cross<const AIMED: bool>(&mut self, window: Window) {
        let (topology, edge) = (self.topology, window.edge);
        let (view, apex, [x, depth]) =
            (self.view(edge, &window), topology.apex(edge), window.source);
        if view.sees_apex() {
            let is_straight = view.sides()[0] == view.sides()[1];
            let distance = if is_straight {
                window.base + window.square_to(apex).sqrt()
            } else {
                window.through_to(apex)
            };
            let ([along, back], corner) =
                (window.source_beyond(topology.side(edge).angle), turned(edge, 2));
            self.reach::<AIMED>(
                corner,
                distance,
                [topology.side(corner).length - along, back],
                window.trail,
            );
            if is_straight {
                self.labels.offer_split(edge, distance, clamp(window.crossing(apex), window.span));
            }
        }
        for (end, goes) in view.sides().into_iter().enumerate() {
            // A small sine may also be half a turn, for a source on the edge.
            let is_ahead = (window.span[end] - x) * (apex[0] - x) + depth * (apex[1] + depth) > 0.0;
            let is_fenced =
                if end == 0 { view.fence < window.span[0] } else { view.fence > window.span[1] };
            if goes & !(is_ahead & view.is_within(end, NARROW)) & !is_fenced {
                self.pass::<AIMED>(window, end == 1, view.fence);
            }
        }
    }

    /// Passes on the rays that leave by the left or the right side, and do not cross the `fence`.
    #[inline(always)]
    fn pass<const AIMED: bool>(&mut self, window: Window, is_right: bool, fence: f64) {
        let (topology, edge) = (self.topology, window.edge);
        let (length, angle) =
            (topology.side(edge).length, topology.side(turned(edge, is_right.into())).angle);
        let exit = topology.side(turned(edge, 2 - u32::from(is_right))).length;
        // In a mirror, the right side is the left.
        let (mut window, fence) = (
            window.reversed_if(is_right, length),
            select_unpredictable(is_right, length - fence, fence),
        );
        let ([x, depth], [low, high]) = (window.source, window.span);
        let hit = |at: f64| {
            let (near, miss) =
                (at * depth, (at - x) * (angle[1] * exit + depth) - depth * (angle[0] * exit - x));
            exit * (near / (near - clamp(miss, [f64::MIN, -f64::MIN_POSITIVE])))
        };
        window.span = [hit(low), hit(if fence < high { fence } else { high })];
        // A way from the corner left behind to the first ray crosses all the others.
        let first = angle.map(|part| part * window.span[0]);
        let behind = self.labels.distances
            [topology.side(turned(edge, u32::from(!is_right))).corner as usize];
        let across = ((length - first[0]) * (length - first[0]) + first[1] * first[1]).sqrt();
        if self.beats(behind + across, &window, window.square_to(first)) {
            return;
        }
        window.source = window.source_beyond(angle);
        self.leave::<AIMED>(edge, is_right, window);
    }
}
