//! The arithmetic of the inner loop, for a chunk of windows at once.
//!
//! Each number of a window and of its triangle is copied to an array of its own, with a *lane* for
//! each window. The loop over the lanes has no branch, so the compiler turns it into the vector
//! code of each back end. It rounds exactly as the same functions do for a single window.

use std::array;

use super::filter::Surroundings;
use super::trail::Trail;
use super::window::{Source, Window};
use crate::kernel::dispatch;

/// The number of lanes. They stay in the first-level cache, and an index into them fits a byte.
pub(super) const CHUNK: usize = 64;

/// The number of lanes in the widest vector.
const VECTOR: usize = 8;

/// `N` numbers in each lane.
#[repr(align(64))]
struct Numbers<const N: usize>([[f64; CHUNK]; N]);

impl<const N: usize> Numbers<N> {
    const ZERO: Self = Self([[0.0; CHUNK]; N]);

    #[inline(always)]
    fn get(&self, lane: usize) -> [f64; N] {
        array::from_fn(|index| self.0[index][lane % CHUNK])
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, values: [f64; N]) {
        for (numbers, value) in self.0.iter_mut().zip(values) {
            numbers[lane % CHUNK] = value;
        }
    }
}

/// What has become of a window, as four flags.
#[derive(Clone, Copy)]
pub(super) struct Fate(u64);

impl Fate {
    pub(super) const IS_DOMINATED: u64 = 1;
    pub(super) const REACHES_APEX: u64 = 2;
    pub(super) const GOES_RIGHT: u64 = 4;
    /// Some of its rays leave by that one side, and are not dominated there.
    pub(super) const PASSES_ON: u64 = 8;

    #[inline(always)]
    pub(super) fn has(self, flag: u64) -> bool {
        self.0 & flag != 0
    }
}

pub(super) struct Lanes {
    /// The rays as they enter their triangles, and after [`Self::cross`] as they leave.
    rays: Numbers<5>,
    surroundings: Numbers<{ size_of::<Surroundings>() / size_of::<f64>() }>,
    pub(super) fates: [Fate; CHUNK],
    /// The least distance of the rays as they leave.
    pub(super) least_distances: [f64; CHUNK],
}

impl Lanes {
    pub(super) fn new() -> Self {
        Self {
            rays: Numbers::ZERO,
            surroundings: Numbers::ZERO,
            fates: [Fate(0); CHUNK],
            least_distances: [0.0; CHUNK],
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, window: &Window, surroundings: Surroundings) {
        self.set_window(lane, window);
        self.surroundings.set(lane, bytemuck::cast(surroundings));
    }

    #[inline(always)]
    fn set_window(&mut self, lane: usize, window: &Window) {
        let Window { source, source_distance, interval: [left, right], .. } = *window;
        self.rays.set(lane, [source.x, source.depth, source_distance, left, right]);
    }

    #[inline(always)]
    pub(super) fn window(&self, lane: usize, trail: Trail) -> Window {
        let [x, depth, source_distance, left, right] = self.rays.get(lane);
        Window::new(Source { x, depth }, source_distance, [left, right], trail)
    }

    /// Takes the windows of the first `count` lanes across their triangles, as if none reached its
    /// apex, and finds their fates.
    pub(super) fn cross(&mut self, count: usize, noise: f64) {
        dispatch!(_simd => self.cross_each(count, noise));
    }

    #[inline(always)]
    fn cross_each(&mut self, count: usize, noise: f64) {
        // The lanes that fill the last vector hold old numbers, which do no harm.
        for lane in 0..count.next_multiple_of(VECTOR).min(CHUNK) {
            let window = self.window(lane, Trail::default());
            let surroundings: Surroundings = bytemuck::cast(self.surroundings.get(lane));
            let visibility = surroundings.visibility(&window, noise);
            let is_right = visibility.goes_right();
            let (beyond, is_useful) =
                surroundings.leave(window, is_right, visibility.cutoff, noise);
            let passes_on = is_useful & !visibility.is_cut_off(&window, is_right);
            self.set_window(lane, &beyond);
            self.least_distances[lane] = beyond.least_distance();
            self.fates[lane] = Fate(
                (u64::from(visibility.is_dominated) * Fate::IS_DOMINATED)
                    | (u64::from(visibility.reaches_apex()) * Fate::REACHES_APEX)
                    | (u64::from(is_right) * Fate::GOES_RIGHT)
                    | (u64::from(passes_on) * Fate::PASSES_ON),
            );
        }
    }
}

/// The buffers for partitioning a chunk.
pub(super) struct Partition {
    pub(super) lanes: Lanes,
    /// The indices in the chunk of the simple windows that pass on, and of those that are not simple.
    pub(super) simple: [u8; CHUNK],
    pub(super) others: [u8; CHUNK],
    /// The intervals that trimming has left of the current window.
    pub(super) kept: Vec<[f64; 2]>,
}

impl Partition {
    pub(super) fn new() -> Self {
        Self { lanes: Lanes::new(), simple: [0; CHUNK], others: [0; CHUNK], kept: Vec::new() }
    }
}
