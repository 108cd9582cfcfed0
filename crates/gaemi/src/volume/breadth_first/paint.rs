//! Turns the cells that a search reaches into a field of distances.
//!
//! A frontier crosses each cache line of the field a dozen times, so writing distances as they are
//! found would mostly wait for memory. Instead a tile first takes a *note* of each cell's steps:
//! one byte, counted from the tile's first. The field is then written in order at the end.
//!
//! The cells of a thin frontier, and those that come too late for a byte, are written singly. They
//! are collected first, so that their cache misses overlap.

use std::array::from_fn;

use super::layout::{LANE_CELLS, TileLayout};
use super::recorder::Recorder;
use crate::kernel::{Bits, Simd, dispatch};
use crate::memory::{self, Zeroed};
use crate::progress::Meter;
use crate::volume::field::Field;
use crate::volume::metered::{BATCH, batches, count_effort};
use crate::volume::query::{Phase, Query};
use crate::volume::tile::{TILE_CELLS, TILE_SHAPE, TILE_SIDE};
use crate::{Error, shape};

/// How many single cells are collected before they are written. They fit the fastest cache.
const MAX_SINGLES: usize = 1024;

/// The distance of so many steps, as a field holds it.
#[inline(always)]
pub(super) fn distance_of_steps(steps: usize, step_length: f64) -> f32 {
    // A signed number becomes a float in one instruction.
    (steps as i64 as f64 * step_length) as f32
}

pub(super) struct Painter {
    field: Field,
    step_length: f64,
    layout: TileLayout,
    /// The index in the field of each tile's first cell.
    corner_indices: Vec<usize>,
    notes: Notes,
    /// The address and the steps of each single cell that is not written yet.
    singles: Vec<(usize, usize)>,
}

/// Both arrays count from 1, so that their zeroed memory means "none".
struct Notes {
    /// For each tile, one more than the steps of its first note.
    first_steps: Zeroed<usize>,
    /// For each lane of each tile, one more than each cell's steps since the tile's first note.
    lanes: Zeroed<[u8; LANE_CELLS]>,
    /// The lanes that are kept of a tile: fewer than all if the volume has fewer floors.
    lanes_per_tile: usize,
}

impl Painter {
    pub(super) fn new(query: &Query, layout: TileLayout) -> Result<Self, Error> {
        let shape = query.volume.shape;
        let tile_count = layout.tile_count();
        let mut meter = query.cell_meter(Phase::Filling);

        let mut corner_indices = Vec::new();
        memory::reserve(&mut corner_indices, tile_count)?;
        for batch in batches(tile_count) {
            count_effort(&mut meter, batch.len())?;
            corner_indices.extend(batch.map(|tile| shape::index_of(shape, layout.corner(tile))));
        }
        let field = Field::unreached(shape, &mut meter)?;
        let lanes_per_tile = shape[0].min(TILE_SIDE);
        let notes = Notes {
            first_steps: Zeroed::new(tile_count)?,
            lanes: Zeroed::new(tile_count * lanes_per_tile)?,
            lanes_per_tile,
        };
        Ok(Self {
            field,
            step_length: query.rules.shortest_step,
            layout,
            corner_indices,
            notes,
            singles: Vec::with_capacity(MAX_SINGLES),
        })
    }

    pub(super) fn finish(mut self, query: &Query) -> Result<Field, Error> {
        self.write_singles();
        let mut meter = query.cell_meter(Phase::Painting);
        dispatch!(_simd => self.write_notes(&mut meter))?;
        Ok(self.field)
    }

    #[inline(never)]
    fn write_singles(&mut self) {
        let distances = &mut *self.field.distances;
        for (address, steps) in self.singles.drain(..) {
            let within_tile = shape::cell_at(TILE_SHAPE, address % TILE_CELLS);
            let corner_index = self.corner_indices[address / TILE_CELLS];
            let index = corner_index + shape::index_of(self.field.shape, within_tile);
            distances[index] = distance_of_steps(steps, self.step_length);
        }
    }

    #[inline(always)]
    fn write_notes(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let [_, rows, columns] = self.field.shape;
        let first_steps = &*self.notes.first_steps;
        let lanes = &*self.notes.lanes;
        let lanes_per_tile = self.notes.lanes_per_tile;
        let step_length = self.step_length;

        for (number, whole_row) in self.field.distances.chunks_exact_mut(columns).enumerate() {
            let floor = number / rows;
            let row = number % rows;
            let mut tile = self.layout.tile([floor, row, 0]);
            for batch in whole_row.chunks_mut(BATCH) {
                meter.advance(batch.len())?;
                // A row that ends within a tile has its end written by way of a full-size copy.
                let (full_groups, rest) = batch.as_chunks_mut::<TILE_SIDE>();
                let mut padded_rest = from_fn(|column| rest.get(column).copied().unwrap_or(0.0));
                let last_group = (!rest.is_empty()).then_some(&mut padded_rest);

                for distances in full_groups.iter_mut().chain(last_group) {
                    if first_steps[tile] != 0 {
                        let lane = &lanes[tile * lanes_per_tile + floor % TILE_SIDE];
                        let notes = lane.as_chunks().0[row % TILE_SIDE];
                        write_group(distances, notes, first_steps[tile], step_length);
                    }
                    tile += 1;
                }
                rest.copy_from_slice(&padded_rest[..rest.len()]);
            }
        }
        Ok(())
    }
}

/// Writes the distances of those cells of a tile's row that have a note.
#[inline(always)]
fn write_group(
    distances: &mut [f32; TILE_SIDE],
    notes: [u8; TILE_SIDE],
    first_steps: usize,
    step_length: f64,
) {
    // `first_steps` and the notes are each one too high.
    let base_steps = (first_steps as i64 - 2) as f64;
    *distances = from_fn(|column| {
        let noted = ((base_steps + f64::from(notes[column])) * step_length) as f32;
        // A mask in place of a branch, so that all eight are done at once.
        let keep = u32::from(notes[column] == 0).wrapping_neg();
        f32::from_bits((distances[column].to_bits() & keep) | (noted.to_bits() & !keep))
    });
}

impl Recorder for Painter {
    #[inline(always)]
    fn record_tile<S: Simd>(&mut self, simd: S, tile: usize, cells: S::Bits, steps: usize) {
        let first_steps = &mut self.notes.first_steps[tile];
        *first_steps = if *first_steps == 0 { steps + 1 } else { *first_steps };
        let steps_since_first = steps + 1 - *first_steps;

        if let Ok(note) = u8::try_from(steps_since_first + 1) {
            let lanes_per_tile = self.notes.lanes_per_tile;
            let lanes = &mut self.notes.lanes[tile * lanes_per_tile..][..lanes_per_tile];
            // Over all eight lanes, so that the loop unrolls.
            for (lane, lane_cells) in cells.block().0.into_iter().enumerate() {
                if let Some(notes) = lanes.get_mut(lane) {
                    simd.stamp(notes, lane_cells, note);
                }
            }
        } else {
            cells.block().ones().for_each(|bit| self.record_cell(tile * TILE_CELLS + bit, steps));
        }
    }

    #[inline(always)]
    fn record_cell(&mut self, address: usize, steps: usize) {
        self.singles.push((address, steps));
        if self.singles.len() == MAX_SINGLES {
            self.write_singles();
        }
    }
}
