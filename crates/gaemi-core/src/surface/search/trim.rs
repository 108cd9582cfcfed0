//! Trims the windows on one half-edge against each other, as in the algorithm of Mitchell, Mount
//! and Papadimitriou ("The discrete geodesic problem", 1987). A window keeps only the parts of its
//! interval on which no other window is shorter.
//!
//! Elsewhere only a path through a vertex can dominate a window, which is too weak in two cases.
//! Rays can cross thousands of thin triangles, as round the centre of a fan, and hardly get longer.
//! And a non-manifold edge copies a window into each triangle, so the copies multiply from edge to
//! edge.

use std::collections::VecDeque;
use std::mem;

use super::window::{Source, Window};
use crate::memory::Zeroed;
use crate::progress::Meter;
use crate::surface::tolerance::NARROW;
use crate::surface::topology::{HalfEdge, Topology, TriangleKind};
use crate::{Error, memory};

/// The most steps of the root finder for the point where two windows tie. It needs far fewer,
/// unless rounding hides that point.
const MAX_STEPS: usize = 40;

/// The root finder stops within this fraction of the tolerance for ties.
const CLOSE_ENOUGH: f64 = 0.25;

/// In a bundle, a window is *wide* if this many times its width would reach an end of its edge.
const WIDTHS_TO_END: f64 = 16.0;

/// An edge of a bundle clears its envelope when that has more windows. This can only cost work, and
/// costs little: a window is nearly always dominated by a recent one.
const MAX_BUNDLED_WINDOWS: usize = 12;

type Interval = [f64; 2];

/// Returns true if `window` is to be trimmed against the others on its half-edge.
///
/// An edge of a bundle may have thousands of narrow windows side by side that are all needed. But
/// only a few wide ones fit without overlapping, so only those are worth comparing.
#[inline(always)]
pub(super) fn needs_trimming(topology: &Topology, window: &Window) -> bool {
    let edge = window.edge();
    match topology.triangle(edge).kind {
        TriangleKind::Regular => false,
        TriangleKind::Irregular => true,
        TriangleKind::Bundled => {
            let [left, right] = window.interval;
            WIDTHS_TO_END * (right - left) >= left.min(topology.side(edge).length - right)
        }
    }
}

pub(super) struct Trimmer {
    /// For each half-edge, 1 more than its index in `windows`, or 0 if it has none.
    indices: Zeroed<u32>,
    /// The half-edge of each used entry of `windows`.
    edges: Vec<HalfEdge>,
    /// The entries beyond those in use are empty, and keep their memory for the next search.
    windows: Vec<EdgeWindows>,
    /// The number of comparisons since [`Self::take_comparisons`].
    comparisons: usize,
}

#[derive(Default)]
struct EdgeWindows {
    /// Those that are in the queue.
    queued: Vec<Window>,
    /// The lower envelope of those that have crossed the triangle.
    crossed: Envelope,
}

impl Trimmer {
    pub(super) fn new(topology: &Topology) -> Result<Self, Error> {
        // The system provides only the pages that a search touches.
        let indices = Zeroed::new(HalfEdge::PER_TRIANGLE * topology.triangles.len())?;
        Ok(Self { indices, edges: Vec::new(), windows: Vec::new(), comparisons: 0 })
    }

    /// Returns the number of half-edges that [`Self::clear`] has to reset.
    pub(super) fn touched_count(&self) -> usize {
        self.edges.len()
    }

    /// Removes all windows. After a cancellation, the next call removes the rest.
    pub(super) fn clear(&mut self, meter: &mut Meter) -> Result<(), Error> {
        while let Some(edge) = self.edges.pop() {
            self.indices[edge.index()] = 0;
            let windows = &mut self.windows[self.edges.len()];
            windows.queued.clear();
            windows.crossed.clear();
            meter.advance(1)?;
        }
        Ok(())
    }

    /// Returns the index of `edge` in `windows`, and adds an entry if it has none.
    fn index_of(&mut self, edge: HalfEdge) -> Result<usize, Error> {
        let index = &mut self.indices[edge.index()];
        if *index == 0 {
            if self.windows.len() == self.edges.len() {
                memory::push(&mut self.windows, EdgeWindows::default())?;
            }
            memory::push(&mut self.edges, edge)?;
            *index = self.edges.len() as u32;
        }
        Ok(*index as usize - 1)
    }

    /// Returns the number of comparisons since the last call. One window can take thousands.
    #[inline(always)]
    pub(super) fn take_comparisons(&mut self) -> usize {
        mem::take(&mut self.comparisons)
    }

    /// Records a window that joins the queue, so that it can trim those ahead of it. Returns false
    /// if memory has run out.
    #[inline(always)]
    #[must_use]
    pub(super) fn note_queued(&mut self, window: Window) -> bool {
        let Ok(index) = self.index_of(window.edge()) else { return false };
        memory::push(&mut self.windows[index].queued, window).is_ok()
    }

    /// Fills `kept` with the parts of `window`'s interval that are not dominated, from left to
    /// right. Distances within `tie` of each other are equal.
    pub(super) fn trim(
        &mut self,
        window: &Window,
        kind: TriangleKind,
        tie: f64,
        kept: &mut Vec<Interval>,
    ) -> Result<(), Error> {
        let index = self.index_of(window.edge())?;
        let EdgeWindows { queued, crossed } = &mut self.windows[index];
        self.comparisons += queued.len();
        let is_itself = |other: &Window| {
            other.interval == window.interval
                && other.source == window.source
                && other.source_distance == window.source_distance
        };
        if let Some(index) = queued.iter().position(is_itself) {
            queued.swap_remove(index);
        }

        // Only a window that has already crossed wins a tie, so tied windows cannot all drop each
        // other.
        let winning_ties = crossed.overlapping(window.interval).map(|other| (other, tie));
        let losing_ties = queued.iter().map(|other| (other, -tie));
        kept.clear();
        memory::push(kept, window.interval)?;
        for (other, margin) in winning_ties.chain(losing_ties) {
            let (Some(&[leftmost, _]), Some(&[_, rightmost])) = (kept.first(), kept.last()) else {
                break;
            };
            let left = leftmost.max(other.interval[0]);
            let right = rightmost.min(other.interval[1]);
            if left <= right {
                self.comparisons += 1;
                let comparison = Comparison { window, other, margin };
                for dominated in comparison.dominated_parts([left, right]).into_iter().flatten() {
                    subtract(kept, dominated, window.source)?;
                }
            }
        }

        // A window that is narrower than rounding can circle a ring of flat slivers and return just
        // beside its own earlier passes. No other window would ever overlap it, so drop it here.
        kept.retain(|&interval| is_wider_than_noise(interval, window.source));
        if kind == TriangleKind::Bundled && crossed.len() > MAX_BUNDLED_WINDOWS {
            crossed.clear();
        }
        kept.iter().try_for_each(|&interval| crossed.insert(window.narrowed_to(interval)))
    }
}

/// Returns true if the angle of an interval, seen from `source`, is more than [`NARROW`].
fn is_wider_than_noise([left, right]: Interval, Source { x, depth }: Source) -> bool {
    // The tangent of the angle between its outer rays is their cross product over their dot
    // product.
    let cross = (right - left) * depth;
    let dot = (left - x) * (right - x) + depth * depth;
    cross > NARROW * dot
}

/// Two windows on the same half-edge.
struct Comparison<'a> {
    window: &'a Window,
    other: &'a Window,
    /// How much longer `other` may be and still dominate. It is negative if `other` loses ties.
    margin: f64,
}

/// The comparison at one point of the edge.
#[derive(Clone, Copy)]
struct Sample {
    x: f64,
    /// The distance by `other`, minus that by `window` and the margin. If it is not positive,
    /// `window` is dominated.
    advantage: f64,
}

impl Sample {
    fn is_dominated(self) -> bool {
        self.advantage <= 0.0
    }
}

impl Comparison<'_> {
    fn sample(&self, x: f64) -> Sample {
        Sample {
            x,
            advantage: self.other.distance_at(x) - self.window.distance_at(x) - self.margin,
        }
    }

    /// Returns the parts of `overlap` on which the window is dominated. There are at most two.
    fn dominated_parts(&self, overlap: Interval) -> [Option<Interval>; 2] {
        // The advantage has one extremum, where the line through both sources meets the edge. On
        // either side of that it is monotonic, and so changes its sign at most once.
        let own = self.window.source;
        let other = self.other.source;
        let extreme = (own.x * other.depth - other.x * own.depth) / (other.depth - own.depth);
        let left = self.sample(overlap[0]);
        let right = self.sample(overlap[1]);
        let has_extreme = left.x < extreme && extreme < right.x;
        if !has_extreme {
            return [self.dominated_between(left, right), None];
        }
        let middle = self.sample(extreme);
        match [self.dominated_between(left, middle), self.dominated_between(middle, right)] {
            [Some([from, _]), Some([_, to])] if middle.is_dominated() => [Some([from, to]), None],
            apart => apart,
        }
    }

    /// Returns the dominated part of an interval on which the advantage is monotonic.
    fn dominated_between(&self, left: Sample, right: Sample) -> Option<Interval> {
        if !left.is_dominated() && !right.is_dominated() {
            return None;
        }
        let from = if left.is_dominated() { left.x } else { self.tie_point(right, left) };
        let to = if right.is_dominated() { right.x } else { self.tie_point(left, right) };
        Some([from, to])
    }

    /// Returns the root of the advantage between a `dominated` and an `undominated` point.
    ///
    /// This is the Illinois variant of regula falsi: the value at an end that is kept twice in a
    /// row is halved, so that both ends converge.
    fn tie_point(&self, mut dominated: Sample, mut undominated: Sample) -> f64 {
        let mut was_dominated = None;
        for _ in 0..MAX_STEPS {
            let span = undominated.x - dominated.x;
            let difference = dominated.advantage - undominated.advantage;
            let next = self.sample(dominated.x + span * dominated.advantage / difference);
            if next.advantage.abs() <= CLOSE_ENOUGH * self.margin.abs() {
                return next.x;
            }
            let (moved, stayed) = if next.is_dominated() {
                (&mut dominated, &mut undominated)
            } else {
                (&mut undominated, &mut dominated)
            };
            *moved = next;
            if was_dominated == Some(next.is_dominated()) {
                stayed.advantage /= 2.0;
            }
            was_dominated = Some(next.is_dominated());
        }
        // Keeping too much of a window costs only time.
        dominated.x
    }
}

/// Subtracts an interval from the sorted intervals that a window from `source` has `kept`. Overlaps
/// and remainders within rounding are ignored.
fn subtract(
    kept: &mut Vec<Interval>,
    [dominated_left, dominated_right]: Interval,
    source: Source,
) -> Result<(), Error> {
    let noise = NARROW * (dominated_right + source.depth);
    for index in (0..kept.len()).rev() {
        let [left, right] = kept[index];
        if right < dominated_left - noise {
            break;
        }
        let is_covered = dominated_left <= left + noise && dominated_right >= right - noise;
        let overlap = dominated_right.min(right) - dominated_left.max(left);
        if is_covered || overlap > noise {
            kept.remove(index);
            // The right one goes in first, so that the left one ends up before it.
            for [from, to] in [[dominated_right, right], [left, dominated_left]] {
                if to - from > noise {
                    memory::reserve(kept, 1)?;
                    kept.insert(index, [from, to]);
                }
            }
        }
    }
    Ok(())
}

/// The lower envelope of the distances of some windows: their best parts from left to right, whose
/// intervals share at most their ends.
///
/// An edge of a sliver can have thousands. They mostly arrive in order along the edge, in either
/// direction, so a deque inserts them with little shifting.
#[derive(Default)]
struct Envelope {
    windows: VecDeque<Window>,
}

impl Envelope {
    fn len(&self) -> usize {
        self.windows.len()
    }

    fn clear(&mut self) {
        self.windows.clear();
    }

    /// Returns the windows that overlap an interval, from left to right.
    fn overlapping(&self, [left, right]: [f64; 2]) -> impl Iterator<Item = &Window> {
        let first = self.windows.partition_point(|window| window.interval[1] < left);
        self.windows.range(first..).take_while(move |window| window.interval[0] <= right)
    }

    /// Inserts `window`, and cuts its interval out of the others.
    fn insert(&mut self, window: Window) -> Result<(), Error> {
        let windows = &mut self.windows;
        windows.try_reserve(2).map_err(|_| memory::refused::<Window>(2 * windows.len() + 2))?;
        let [left, right] = window.interval;

        // One that begins further left keeps that part, and also any part that lies further right.
        let mut index = windows.partition_point(|other| other.interval[0] < left);
        if let Some(before) = index.checked_sub(1).map(|before| &mut windows[before]) {
            let end = before.interval[1];
            before.interval[1] = end.min(left);
            if end > right {
                let rest = before.narrowed_to([right, end]);
                windows.insert(index, rest);
            }
        }

        let covered = windows.range(index..).take_while(|other| other.interval[1] <= right).count();
        if covered == 0 {
            windows.insert(index, window);
        } else {
            windows[index] = window;
            windows.drain(index + 1..index + covered);
        }

        index += 1;
        if let Some(after) = windows.get_mut(index) {
            after.interval[0] = after.interval[0].max(right);
        }
        Ok(())
    }
}
