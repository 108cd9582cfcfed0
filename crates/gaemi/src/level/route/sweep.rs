//! A breadth-first search over the ground. A run costs only the cells that it touches.

use super::ground::Ground;
use crate::{Error, memory};

/// Marks a cell that the search does not go on from.
const TURNED: u32 = 1 << 31;

pub(super) struct Sweep {
    /// For each cell reached, one more than the cell that it was reached from.
    from: memory::Zeroed<u32>,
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
        Ok(Self { from: memory::Zeroed::new(ground.codes.len())?, queue })
    }

    /// Calls `meet` with each cell but `start` and its distance, the nearest first. Returns the
    /// number of cells that it went on from.
    #[inline]
    pub(super) fn run(
        &mut self,
        ground: &Ground,
        start: usize,
        mut meet: impl FnMut(usize, u32) -> Then,
    ) -> usize {
        let from = &mut *self.from;
        self.queue.drain(..).for_each(|index| from[index as usize] = 0);
        self.queue.push(start as u32);
        from[start] = start as u32 + 1;
        let (mut done, mut steps, mut layer_end) = (0, 0, 0);
        while let Some(&index) = self.queue.get(done) {
            if done == layer_end {
                (steps, layer_end) = (steps + 1, self.queue.len());
            }
            done += 1;
            if from[index as usize] & TURNED != 0 {
                continue;
            }
            for next in ground.beside(index as usize) {
                if from[next] == 0 {
                    let then = meet(next, steps);
                    from[next] = (index + 1) | if then == Then::TurnBack { TURNED } else { 0 };
                    self.queue.push(next as u32);
                    if then == Then::End {
                        return done;
                    }
                }
            }
        }
        done
    }

    /// The cells on the way to one that the last run met, without the start.
    pub(super) fn way_to(&self, mut index: usize) -> Vec<usize> {
        let mut way = Vec::new();
        while index != self.queue[0] as usize {
            way.push(index);
            index = (self.from[index] & !TURNED) as usize - 1;
        }
        way.reverse();
        way
    }
}
