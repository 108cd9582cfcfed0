//! A breadth-first search over the ground. A run costs only the cells that it touches.

use super::ground::Ground;
use crate::kernel::ones;
use crate::level::metered::BATCH;
use crate::progress::Meter;
use crate::{Error, memory};

/// In a cell's note, above the direction that leads back.
const MET: u8 = 1 << 4;
const TURNED: u8 = 1 << 5;

/// The notes that can be cleared in one unit of work.
const CLEARED_PER_UNIT: usize = 8;

pub(super) struct Sweep {
    notes: memory::Zeroed<u8>,
    queue: Vec<u32>,
}

/// What a search does at a cell.
#[derive(PartialEq)]
pub(super) enum Then {
    GoOn,
    TurnBack,
    End,
}

impl Sweep {
    pub(super) fn new(ground: &Ground) -> Result<Self, Error> {
        let mut queue = Vec::new();
        memory::reserve(&mut queue, ground.codes.len())?;
        Ok(Self { notes: memory::Zeroed::new(ground.codes.len())?, queue })
    }

    /// Calls `meet` with each cell but `start` and its distance, the nearest first. Returns the
    /// number of cells that it went on from.
    #[inline]
    pub(super) fn run(
        &mut self,
        ground: &Ground,
        start: usize,
        meter: &mut Meter,
        mut meet: impl FnMut(usize, u32) -> Then,
    ) -> Result<usize, Error> {
        let notes = &mut *self.notes;
        for batch in self.queue.chunks(BATCH) {
            // The last run has been counted as progress, so clearing up after it is not.
            if meter.cancelled_after_uneven(0, batch.len() / CLEARED_PER_UNIT) {
                return Err(Error::Cancelled);
            }
            batch.iter().for_each(|&index| notes[index as usize] = 0);
        }
        self.queue.clear();
        self.queue.push(start as u32);
        notes[start] = MET | 15;
        let (mut done, mut steps, mut layer_end) = (0, 0, 0);
        'search: while let Some(index) = self.queue.get(done).map(|&index| index as usize) {
            if done == layer_end {
                steps += 1;
                layer_end = self.queue.len();
            }
            done += 1;
            if done % BATCH == 0 {
                meter.advance(BATCH)?;
            }
            if notes[index] & TURNED != 0 {
                continue;
            }
            // Leaving out the way back makes a corridor's one branch easy to predict.
            for direction in ones((ground.ways[index] & !(1 << (notes[index] % 16))).into()) {
                let next = ground.step(index, direction);
                if notes[next] == 0 {
                    let then = meet(next, steps);
                    notes[next] = (direction as u8 ^ 1)
                        | MET
                        | if then == Then::TurnBack { TURNED } else { 0 };
                    self.queue.push(next as u32);
                    if then == Then::End {
                        break 'search;
                    }
                }
            }
        }
        meter.advance(done % BATCH)?;
        Ok(done)
    }

    /// The cells on the way back from one that the last run met, without the start.
    pub(super) fn way_back(
        &self,
        ground: &Ground,
        mut index: usize,
        meter: &mut Meter,
    ) -> Result<Vec<usize>, Error> {
        let notes = &*self.notes;
        let mut way = Vec::new();
        while index != self.queue[0] as usize {
            memory::push(&mut way, index)?;
            index = ground.step(index, notes[index].into());
            meter.advance(1)?;
        }
        Ok(way)
    }
}
