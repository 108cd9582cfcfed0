//! The arithmetic of the inner loop, for a chunk of windows at once.
//!
//! Each number of a window and of its triangle is copied to an array of its own, with a *lane* for
//! each window. The loop over the lanes has no branch, so the compiler turns it into the vector
//! code of each back end. It rounds exactly as the same functions do for a single window.

use std::array;
use std::hint::select_unpredictable;

use super::filter::Surroundings;
use super::labels::Labels;
use super::trail::Trail;
use super::trim::needs_trimming;
use super::window::{Source, Window};
use crate::kernel::{dispatch, low_bits};
use crate::surface::topology::{Link, Topology};

/// The number of lanes. They stay in the first-level cache, and a word has a bit for each.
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

/// What becomes of a window: some flags, and in the upper half the link by which it leaves.
#[derive(Clone, Copy)]
pub(super) struct Fate(u64);

impl Fate {
    /// It just passes on to one side, and is not dominated there.
    const SIMPLE: u64 = 1;
    /// It is an event, or is not dominated and must be trimmed or may reach the apex.
    const OTHER: u64 = 2;
    const GOES_RIGHT: u64 = 4;
    // These two are known before it crosses.
    const IS_EVENT: u64 = 8;
    const NEEDS_TRIMMING: u64 = 16;

    #[inline(always)]
    fn has(self, flag: u64) -> bool {
        self.0 & flag != 0
    }

    #[inline(always)]
    pub(super) fn goes_right(self) -> bool {
        self.has(Self::GOES_RIGHT)
    }

    #[inline(always)]
    pub(super) fn link(self) -> Link {
        Link((self.0 >> u32::BITS) as u32)
    }
}

pub(super) struct Lanes {
    /// The rays as they enter their triangles, and after [`Self::cross`] as they leave.
    rays: Numbers<5>,
    surroundings: Numbers<{ size_of::<Surroundings>() / size_of::<f64>() }>,
    /// The link of the left side, and in the upper half that of the right.
    links: [u64; CHUNK],
    pub(super) fates: [Fate; CHUNK],
    /// The least distance of the rays as they leave.
    pub(super) least_distances: [f64; CHUNK],
}

impl Lanes {
    pub(super) fn new() -> Self {
        Self {
            rays: Numbers::ZERO,
            surroundings: Numbers::ZERO,
            links: [0; CHUNK],
            fates: [Fate(0); CHUNK],
            least_distances: [0.0; CHUNK],
        }
    }

    /// Copies a `chunk` of windows and their triangles into the lanes.
    #[inline(never)]
    pub(super) fn load(&mut self, topology: &Topology, labels: &Labels, chunk: &[Window]) {
        for (lane, window) in (0..CHUNK).zip(chunk) {
            let surroundings = Surroundings::of(topology, labels, window.edge());
            let [_, right, left] = topology.sides_from(window.edge());
            self.set_window(lane, window);
            self.surroundings.set(lane, bytemuck::cast(surroundings));
            self.links[lane] = u64::from(left.link.0) | (u64::from(right.link.0) << u32::BITS);
            self.fates[lane] = Fate(
                (u64::from(window.is_vertex_event()) * Fate::IS_EVENT)
                    | (u64::from(needs_trimming(topology, window)) * Fate::NEEDS_TRIMMING),
            );
        }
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
    /// apex. Returns the lanes that are simple and the others, as bits.
    ///
    /// If it `enters_next`, each is then in the frame of the half-edge that its link leads to.
    /// Otherwise its frame runs along the side by which it leaves, towards the apex.
    pub(super) fn cross(&mut self, count: usize, enters_next: bool, noise: f64) -> [u64; 2] {
        dispatch!(_simd => self.cross_each(count, enters_next, noise))
    }

    #[inline(always)]
    fn cross_each(&mut self, count: usize, enters_next: bool, noise: f64) -> [u64; 2] {
        // The lanes that fill the last vector hold old numbers, which do no harm.
        for lane in 0..count.next_multiple_of(VECTOR).min(CHUNK) {
            let window = self.window(lane, Trail::default());
            let surroundings: Surroundings = bytemuck::cast(self.surroundings.get(lane));
            let visibility = surroundings.visibility(&window, noise);
            let is_right = visibility.goes_right();
            let (beyond, is_useful) =
                surroundings.leave(window, is_right, visibility.cutoff, noise);
            self.least_distances[lane] = beyond.least_distance();

            let links = self.links[lane];
            let upper_half = u64::MAX << u32::BITS;
            let exit = Fate(select_unpredictable(is_right, links & upper_half, links << u32::BITS));
            let is_mirrored = enters_next & (is_right == exit.link().reverses());
            let beyond = beyond.mirrored_if(is_mirrored, surroundings.exit_length(is_right));
            self.set_window(lane, &beyond);

            let known = self.fates[lane];
            let is_alive = known.has(Fate::IS_EVENT) | !visibility.is_dominated;
            let needs_care =
                known.has(Fate::IS_EVENT | Fate::NEEDS_TRIMMING) | visibility.reaches_apex();
            let passes_on = is_useful & !visibility.is_cut_off(&window, is_right);
            self.fates[lane] = Fate(
                exit.0
                    | (u64::from(is_alive & !needs_care & passes_on) * Fate::SIMPLE)
                    | (u64::from(is_alive & needs_care) * Fate::OTHER)
                    | (u64::from(is_right) * Fate::GOES_RIGHT),
            );
        }
        [self.with(Fate::SIMPLE) & low_bits(count), self.with(Fate::OTHER) & low_bits(count)]
    }

    /// Returns a bit for each lane whose fate has this `flag`.
    #[inline(always)]
    fn with(&self, flag: u64) -> u64 {
        let mut lanes = 0;
        for (lane, fate) in self.fates.iter().enumerate() {
            lanes |= u64::from(fate.has(flag)) << lane;
        }
        lanes
    }
}
