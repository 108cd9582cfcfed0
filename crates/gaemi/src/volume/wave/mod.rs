//! Breadth-first search with six equal moves, 512 cells at a time, for volumes of any size.
//!
//! A route is sought from both ends, always moving the cheaper frontier. That also makes quick work
//! of an end that is sealed in: its side runs out first.

mod front;
mod tiles;
mod trail;

use front::{Front, Record};
use tiles::{Store, Tiles};
use trail::Trail;

use super::{Region, Volume};
use crate::kernel::{Block, Simd, dispatch};
use crate::memory::Zeroed;
use crate::progress::Hook;
use crate::{Error, Outcome};

pub(super) struct Wave<'a> {
    store: Store<'a>,
    fronts: [Front; 2],
    trail: Zeroed<[Block; 2]>,
}

impl<'a> Wave<'a> {
    pub(super) fn new(volume: &'a Volume) -> Result<Self, Error> {
        Ok(Self { store: Store::new(volume)?, fronts: Default::default(), trail: Zeroed::new(0)? })
    }

    pub(super) fn steps(&mut self, ends: &[Region; 2], hook: &Hook) -> Outcome<usize> {
        let (fronts, tiles) = (&mut self.fronts, &mut self.store.begin(2));
        let meeting = dispatch!(simd => meet(simd, fronts, ends, tiles, &mut (), hook));
        meeting.map(|_| fronts[0].steps + fronts[1].steps)
    }

    pub(super) fn route(
        &mut self,
        ends: &[Region; 2],
        hook: &Hook,
    ) -> Result<Outcome<Vec<[usize; 3]>>, Error> {
        if self.trail.is_empty() {
            self.trail = Zeroed::new(self.store.layout.len())?;
        }
        let (fronts, tiles) = (&mut self.fronts, &mut self.store.begin(2));
        let trail = &mut Trail(&mut self.trail);
        let meeting = dispatch!(simd => meet(simd, fronts, ends, tiles, trail, hook));
        meeting.try_map(|place| trail.trace(tiles, place, [fronts[0].steps, fronts[1].steps]))
    }
}

/// Moves the two fronts until they share a place.
#[inline(always)]
fn meet<S: Simd>(
    simd: S,
    fronts: &mut [Front; 2],
    ends: &[Region; 2],
    tiles: &mut Tiles,
    record: &mut impl Record,
    hook: &Hook,
) -> Outcome<usize> {
    let mut meter = hook.meter(tiles.volume.cell_count() as u64);
    for side in 0..2 {
        if let Some(place) = fronts[side].start(simd, side, &ends[side], tiles, record) {
            return Outcome::Found(place);
        }
    }
    loop {
        let front = &mut fronts[usize::from(fronts[1].cost() < fronts[0].cost())];
        if front.size() == 0 {
            return Outcome::Unreachable;
        } else if let Some(place) = front.step(simd, tiles, record) {
            return Outcome::Found(place);
        } else if meter.cancelled_after(front.size()) {
            return Outcome::stopped((fronts[0].steps + fronts[1].steps + 1) as f64);
        }
    }
}
