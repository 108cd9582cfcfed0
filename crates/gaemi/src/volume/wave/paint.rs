//! Turns the cells that a wave reaches into a field of distances.
//!
//! A frontier crosses each cache line of the field a dozen times. So a tile first notes its cells'
//! steps as bytes, counted from when it was entered, and the field is written in order at the end.
//! Single cells, and those too late for a byte, are written in batches.

use super::front::Record;
use super::tiles::Layout;
use crate::kernel::{Bits, Simd, dispatch};
use crate::memory::Zeroed;
use crate::volume::Field;
use crate::{Error, memory, shape};

const BATCH: usize = 1024;

pub(super) struct Paint {
    field: Field,
    layout: Layout,
    /// The index in the field of each tile's first cell.
    corners: Vec<usize>,
    /// For each tile, one more than the steps at its first note, or 0 if it has none.
    entered: Zeroed<usize>,
    /// For each lane of each tile, 0 or each cell's steps since the tile was entered, plus one.
    notes: Zeroed<[u8; 64]>,
    /// The lanes of a tile that lie in the volume.
    lanes: usize,
    /// Places and their steps, not yet written.
    batch: Vec<[usize; 2]>,
    step_length: f64,
}

/// The distance of so many steps, as a field holds it.
#[inline(always)]
pub(super) fn distance(steps: usize, step_length: f64) -> f32 {
    (steps as i64 as f64 * step_length) as f32
}

impl Paint {
    pub(super) fn new(shape: [usize; 3], layout: Layout, step_length: f64) -> Result<Self, Error> {
        let (mut corners, lanes) = (Vec::new(), shape[0].min(8));
        memory::reserve(&mut corners, layout.len())?;
        corners.extend((0..layout.len()).map(|tile| shape::index_of(shape, layout.corner(tile))));
        Ok(Self {
            field: Field::unreached(shape)?,
            layout,
            corners,
            entered: Zeroed::new(layout.len())?,
            notes: Zeroed::new(layout.len() * lanes)?,
            lanes,
            batch: Vec::with_capacity(BATCH),
            step_length,
        })
    }

    pub(super) fn finish(mut self) -> Field {
        self.write_batch();
        dispatch!(_simd => self.write_notes());
        self.field
    }

    #[inline(never)]
    fn write_batch(&mut self) {
        let distances = &mut *self.field.distances;
        for [place, steps] in self.batch.drain(..) {
            let within = shape::index_of(self.field.shape, shape::cell_at([8; 3], place % 512));
            distances[self.corners[place / 512] + within] = distance(steps, self.step_length);
        }
    }

    #[inline(always)]
    fn write_notes(&mut self) {
        let [floors, rows, columns] = self.field.shape;
        let (entered, notes) = (&*self.entered, &*self.notes);
        let lines = self.field.distances.chunks_exact_mut(columns).take(floors * rows);
        for (number, line) in lines.enumerate() {
            let [i, j] = [number / rows, number % rows];
            let first_tile = self.layout.place([i, j, 0]) / 512;
            let write = |tile: usize, distances: &mut [f32; 8]| {
                if entered[tile] != 0 {
                    let before = (entered[tile] as i64 - 2) as f64;
                    let noted = notes[tile * self.lanes + i % 8].as_chunks::<8>().0[j % 8];
                    *distances = std::array::from_fn(|k| {
                        let new = ((before + f64::from(noted[k])) * self.step_length) as f32;
                        // Without a branch, so that all eight are done at once.
                        let kept = u32::from(noted[k] == 0).wrapping_neg();
                        f32::from_bits(distances[k].to_bits() & kept | new.to_bits() & !kept)
                    });
                }
            };
            let (whole, rest) = line.as_chunks_mut();
            let mut last = std::array::from_fn(|k| rest.get(k).copied().unwrap_or_default());
            for (tile, distances) in (first_tile..).zip(whole.iter_mut().chain([&mut last])) {
                write(tile, distances);
            }
            rest.copy_from_slice(&last[..rest.len()]);
        }
    }
}

impl Record for Paint {
    #[inline(always)]
    fn tile<S: Simd>(&mut self, simd: S, tile: usize, cells: S::Bits, steps: usize) {
        let entered = &mut self.entered[tile];
        *entered = if *entered == 0 { steps + 1 } else { *entered };
        match u8::try_from(steps + 2 - *entered) {
            Ok(note) => {
                let notes = &mut self.notes[tile * self.lanes..][..self.lanes];
                for (lane, cells) in cells.block().0.into_iter().enumerate() {
                    if let Some(notes) = notes.get_mut(lane) {
                        simd.stamp(notes, cells, note);
                    }
                }
            }
            Err(_) => cells.block().ones().for_each(|bit| self.cell(tile * 512 + bit, steps)),
        }
    }

    #[inline(always)]
    fn cell(&mut self, place: usize, steps: usize) {
        self.batch.push([place, steps]);
        if self.batch.len() == BATCH {
            self.write_batch();
        }
    }
}
