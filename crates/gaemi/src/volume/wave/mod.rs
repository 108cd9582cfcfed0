//! Breadth-first search with six equal moves, 512 cells at a time, for volumes of any size.
//!
//! A route is sought from both ends, always moving the cheaper frontier. That also makes quick work
//! of an end that is sealed in: its side runs out first.

mod front;
mod paint;
mod tiles;
mod trail;

use front::{Front, Record};
use paint::Paint;
use tiles::{Store, Tiles};
use trail::Trail;

use super::{Field, Region, Volume};
use crate::kernel::{Bits, Block, Simd, dispatch};
use crate::memory::Zeroed;
use crate::progress::Meter;
use crate::{Error, Outcome};

pub(super) struct Wave<'a> {
    store: Store<'a>,
    fronts: [Front; 2],
    trail: Zeroed<[Block; 2]>,
    step_length: f64,
}

impl<'a> Wave<'a> {
    pub(super) fn new(volume: &'a Volume, step_length: f64) -> Result<Self, Error> {
        let (store, trail) = (Store::new(volume)?, Zeroed::new(0)?);
        Ok(Self { store, fronts: Default::default(), trail, step_length })
    }

    pub(super) fn steps(&mut self, ends: &[Region; 2], meter: Meter) -> Outcome<usize> {
        let (fronts, tiles, length) =
            (&mut self.fronts, &mut self.store.begin(2), self.step_length);
        let meeting = dispatch!(simd => meet(simd, fronts, ends, tiles, &mut (), length, meter));
        meeting.map(|_| fronts[0].steps + fronts[1].steps)
    }

    pub(super) fn route(
        &mut self,
        ends: &[Region; 2],
        meter: Meter,
    ) -> Result<Outcome<Vec<[usize; 3]>>, Error> {
        if self.trail.is_empty() {
            self.trail = Zeroed::new(self.store.layout.len())?;
        }
        let (fronts, tiles, length) =
            (&mut self.fronts, &mut self.store.begin(2), self.step_length);
        let trail = &mut Trail(&mut self.trail);
        let meeting = dispatch!(simd => meet(simd, fronts, ends, tiles, trail, length, meter));
        meeting.try_map(|place| trail.trace(tiles, place, [fronts[0].steps, fronts[1].steps]))
    }

    pub(super) fn field(
        &mut self,
        sources: &Region,
        limit: f32,
        meter: Meter,
    ) -> Result<Outcome<Field>, Error> {
        let step_length = self.step_length;
        let mut paint = Paint::new(self.store.volume.shape, self.store.layout, step_length)?;
        let is_within = |_: &Paint, steps| paint::distance(steps, step_length) <= limit;
        Ok(self.flood(sources, &mut paint, is_within, meter).map(|()| paint.finish()))
    }

    /// The number of cells in reach, up to `most`.
    pub(super) fn count(&mut self, sources: &Region, most: usize, meter: Meter) -> Outcome<usize> {
        let mut count = Count(0);
        self.flood(sources, &mut count, |count, _| count.0 < most, meter)
            .map(|()| most.min(count.0))
    }

    /// Spreads from one side, asking `goes_on` before each step with that step's number.
    fn flood<R: Record>(
        &mut self,
        sources: &Region,
        record: &mut R,
        goes_on: impl Fn(&R, usize) -> bool,
        mut meter: Meter,
    ) -> Outcome<()> {
        let (front, tiles) = (&mut self.fronts[0], &mut self.store.begin(1));
        dispatch!(simd => {
            front.start(simd, 0, sources, tiles, record);
            loop {
                if front.size() == 0 || !goes_on(record, front.steps + 1) {
                    break Outcome::Found(());
                }
                front.step(simd, tiles, record);
                if meter.cancelled_after(front.size()) {
                    break Outcome::stopped(front.steps as f64 * self.step_length);
                }
            }
        })
    }
}

struct Count(usize);

impl Record for Count {
    #[inline(always)]
    fn tile<S: Simd>(&mut self, _: S, _: usize, cells: S::Bits, _: usize) {
        self.0 += cells.block().count();
    }

    #[inline(always)]
    fn cell(&mut self, _: usize, _: usize) {
        self.0 += 1;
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
    step_length: f64,
    mut meter: Meter,
) -> Outcome<usize> {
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
            return Outcome::stopped((fronts[0].steps + fronts[1].steps + 1) as f64 * step_length);
        }
    }
}
