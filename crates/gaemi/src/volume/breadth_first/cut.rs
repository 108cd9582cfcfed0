//! Cutting tiles out of a volume or a box.

use std::array::from_fn;

use bytemuck::cast;

use super::layout::LANE_CELLS;
use crate::kernel::{Block, low_bits, ones};
use crate::volume::grid::{Volume, WORD_BITS};
use crate::volume::region::{CellBox, bits_within};
use crate::volume::tile::TILE_SIDE;

/// The tiles that share the words of a volume, a byte of each word for each.
pub(super) const TILES_PER_WORD: usize = WORD_BITS / TILE_SIDE;

/// The same word of 8 x 8 rows of a volume: the cells of four tiles side by side.
pub(super) struct TileGroup([u32; LANE_CELLS]);

impl TileGroup {
    /// Takes word number `word` of the rows from `first_floor` and `first_row` on. All is solid
    /// outside the volume.
    #[inline(always)]
    pub(super) fn read(volume: &Volume, [first_floor, first_row, word]: [usize; 3]) -> Self {
        let [floors, rows, _] = volume.shape;
        let row_words = volume.row_words();
        let mut group = [0; LANE_CELLS];
        if first_row < rows && word < row_words {
            let (lanes, _) = group.as_chunks_mut::<TILE_SIDE>();
            for (lane, floor) in lanes.iter_mut().zip(first_floor..floors) {
                let words = &volume.words[(floor * rows + first_row) * row_words + word..];
                for (row, copy) in lane.iter_mut().enumerate().take(rows - first_row) {
                    *copy = words[row * row_words];
                }
            }
        }
        Self(group)
    }

    /// The open cells of one of the four tiles.
    #[inline(always)]
    pub(super) fn tile(&self, number: usize) -> Block {
        let rows = self.0.map(|word| (word >> (TILE_SIDE * number)) as u8);
        let lanes: [[u8; TILE_SIDE]; TILE_SIDE] = cast(rows);
        Block(lanes.map(u64::from_le_bytes))
    }
}

/// The cells of a box that lie in the tile whose first cell is `corner`.
#[inline(always)]
pub(super) fn box_in_tile(ranges: &CellBox, corner: [usize; 3]) -> Block {
    let [floors, rows, columns] =
        from_fn(|axis| bits_within(&ranges[axis], corner[axis]) & low_bits(TILE_SIDE));
    let lane: u64 = ones(rows).map(|row| columns << (TILE_SIDE * row)).sum();
    Block(from_fn(|floor| if (floors >> floor) & 1 != 0 { lane } else { 0 }))
}
