//! Turns the cells that a search reaches into a field of distances.
//!
//! A frontier crosses each cache line of the field a dozen times, so writing distances as they are
//! found would mostly wait for memory. Both kinds of frontier avoid that:
//!
//! - The cells of a dense frontier get a byte in [`Offsets`], from which the field is written in
//!   order at the end.
//! - The cells of a sparse frontier, and those whose offset does not fit a byte, are buffered and
//!   written together, so that their cache misses overlap.

use super::frontier::Recorder;
use super::tiling::{LANE_CELLS, TILE_CELLS, TileLayout, Tiling, within_tile};
use crate::kernel::{Bits, Simd, dispatch};
use crate::memory::{self, Zeroed};
use crate::progress::Meter;
use crate::volume::field::Field;
use crate::volume::metered::{BATCH, batches, count_effort};
use crate::volume::query::{Phase, Query};
use crate::{Error, shape};

/// How many cells are buffered before they are written. They fit the fastest cache.
const MAX_PENDING: usize = 1024;

/// Returns the distance of `steps`, as a field holds it.
#[inline(always)]
pub(super) fn distance_of_steps(steps: usize, step_length: f64) -> f32 {
    // A signed number becomes a float in one instruction.
    (steps as i64 as f64 * step_length) as f32
}

pub(super) struct FieldWriter<T> {
    field: Field,
    step_length: f64,
    layout: TileLayout<T>,
    /// The index in the field of each tile's first cell.
    corner_indices: Vec<usize>,
    offsets: Offsets,
    pending: Vec<PendingCell>,
}

/// A cell whose distance is not written yet.
struct PendingCell {
    address: usize,
    steps: usize,
}

impl<T: Tiling> FieldWriter<T> {
    pub(super) fn new(query: &Query, layout: TileLayout<T>) -> Result<Self, Error> {
        let shape = query.volume.shape;
        let tile_count = layout.tile_count();
        let mut meter = query.cell_meter(Phase::Filling);

        let mut corner_indices = memory::with_capacity(tile_count)?;
        for batch in batches(tile_count) {
            count_effort(&mut meter, batch.len())?;
            corner_indices.extend(batch.map(|tile| shape::index_of(shape, layout.corner(tile))));
        }
        // A volume with fewer floors than a tile needs no offsets for the rest.
        let cells_per_tile = shape[0].min(T::SHAPE[0]) * T::SHAPE[1] * T::SHAPE[2];
        Ok(Self {
            field: Field::unreached(shape, &mut meter)?,
            step_length: query.rules.shortest_step,
            layout,
            corner_indices,
            offsets: Offsets::new(tile_count, cells_per_tile)?,
            pending: Vec::with_capacity(MAX_PENDING),
        })
    }

    pub(super) fn finish(mut self, query: &Query) -> Result<Field, Error> {
        self.write_pending();
        let mut meter = query.cell_meter(Phase::Finishing);
        dispatch!(_simd => self.write_offsets(&mut meter))?;
        Ok(self.field)
    }

    #[inline(never)]
    fn write_pending(&mut self) {
        let distances = &mut *self.field.distances;
        for PendingCell { address, steps } in self.pending.drain(..) {
            let corner_index = self.corner_indices[address / TILE_CELLS];
            let index = corner_index + shape::index_of(self.field.shape, within_tile::<T>(address));
            distances[index] = distance_of_steps(steps, self.step_length);
        }
    }

    /// Goes through the field row by row, and through each row tile by tile.
    #[inline(always)]
    fn write_offsets(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let [_, rows, columns] = self.field.shape;
        let tile_width = T::SHAPE[2];
        let offsets = self.offsets.reader(self.step_length);

        for (number, row) in self.field.distances.chunks_exact_mut(columns).enumerate() {
            let address = self.layout.address([number / rows, number % rows, 0]);
            let first_bit = address % TILE_CELLS;
            let mut tile = address / TILE_CELLS;
            for batch in row.chunks_mut(BATCH) {
                meter.advance(batch.len())?;
                // These have a constant length, and so are written with vectors.
                let mut whole_widths = batch.chunks_exact_mut(tile_width);
                for distances in &mut whole_widths {
                    offsets.write(tile, first_bit, distances);
                    tile += 1;
                }
                offsets.write(tile, first_bit, whole_widths.into_remainder());
            }
        }
        Ok(())
    }
}

impl<T: Tiling> Recorder for FieldWriter<T> {
    #[inline(always)]
    fn record_tile<S: Simd>(&mut self, simd: S, tile: usize, cells: S::Bits, steps: usize) {
        if !self.offsets.insert(simd, tile, cells, steps) {
            cells.block().ones().for_each(|bit| self.record_cell(tile * TILE_CELLS + bit, steps));
        }
    }

    #[inline(always)]
    fn record_cell(&mut self, address: usize, steps: usize) {
        self.pending.push(PendingCell { address, steps });
        if self.pending.len() == MAX_PENDING {
            self.write_pending();
        }
    }
}

/// What is stored is a base plus this. The least base, that of the sources' tiles, is -1, and 0 is
/// kept for a tile without offsets.
const BASE_BIAS: usize = 2;

/// A byte for each cell's steps, tile by tile (frame-of-reference encoding).
///
/// A cell's steps are its tile's base plus its offset. The base is one less than the steps of the
/// first cells recorded in the tile, so offsets run from 1 to 255, and 0 means that there is none.
struct Offsets {
    /// For each tile, its base plus [`BASE_BIAS`].
    bases: Zeroed<usize>,
    /// The offsets of each tile in turn, in the order of its bits.
    lanes: Zeroed<[u8; LANE_CELLS]>,
    lanes_per_tile: usize,
}

impl Offsets {
    /// Makes room for the first `cells_per_tile` cells of each tile, which must be whole lanes.
    fn new(tile_count: usize, cells_per_tile: usize) -> Result<Self, Error> {
        let lanes_per_tile = cells_per_tile / LANE_CELLS;
        Ok(Self {
            bases: Zeroed::new(tile_count)?,
            lanes: Zeroed::new(tile_count * lanes_per_tile)?,
            lanes_per_tile,
        })
    }

    /// Stores the `steps` of some `cells` of a tile. Returns false if the offset does not fit a
    /// byte.
    #[inline(always)]
    fn insert<S: Simd>(&mut self, simd: S, tile: usize, cells: S::Bits, steps: usize) -> bool {
        let biased_steps = steps + BASE_BIAS;
        let base = &mut self.bases[tile];
        // Always writing it spares a branch that cannot be predicted.
        *base = if *base == 0 { biased_steps - 1 } else { *base };
        let Ok(offset) = u8::try_from(biased_steps - *base) else { return false };

        let lanes = &mut self.lanes[tile * self.lanes_per_tile..][..self.lanes_per_tile];
        // Over all eight lanes, so that the loop unrolls.
        for (lane, lane_cells) in cells.block().0.into_iter().enumerate() {
            if let Some(offsets) = lanes.get_mut(lane) {
                simd.stamp(offsets, lane_cells, offset);
            }
        }
        true
    }

    #[inline(always)]
    fn reader(&self, step_length: f64) -> OffsetReader<'_> {
        OffsetReader {
            bases: &self.bases,
            offsets: self.lanes.as_flattened(),
            cells_per_tile: self.lanes_per_tile * LANE_CELLS,
            step_length,
        }
    }
}

/// The finished offsets, as plain slices for the loop that turns them into distances.
struct OffsetReader<'a> {
    bases: &'a [usize],
    offsets: &'a [u8],
    cells_per_tile: usize,
    step_length: f64,
}

impl OffsetReader<'_> {
    /// Writes the `distances` of a tile's cells from `first_bit` on. Those without an offset keep
    /// theirs.
    #[inline(always)]
    fn write(&self, tile: usize, first_bit: usize, distances: &mut [f32]) {
        if self.bases[tile] == 0 {
            return;
        }
        let base = (self.bases[tile] as i64 - BASE_BIAS as i64) as f64;
        let offsets = &self.offsets[tile * self.cells_per_tile + first_bit..][..distances.len()];
        let updated = |distance: f32, offset: u8| {
            let found = ((base + f64::from(offset)) * self.step_length) as f32;
            // A cell with an offset is still infinite, and floats order as their bits do. A choice
            // between the two would become a masked store, which is slow on AMD's CPUs.
            let none = (i32::from(offset) - 1) >> 8;
            f32::from_bits(distance.to_bits().min(found.to_bits() | none as u32))
        };
        // With arrays by value, the compiler sees that no write changes an offset, and uses vectors.
        let (vectors, rest) = distances.as_chunks_mut::<8>();
        let (offset_vectors, rest_offsets) = offsets.as_chunks::<8>();
        for (vector, &offsets) in vectors.iter_mut().zip(offset_vectors) {
            let mut copy = *vector;
            for (distance, offset) in copy.iter_mut().zip(offsets) {
                *distance = updated(*distance, offset);
            }
            *vector = copy;
        }
        for (distance, &offset) in rest.iter_mut().zip(rest_offsets) {
            *distance = updated(*distance, offset);
        }
    }
}
