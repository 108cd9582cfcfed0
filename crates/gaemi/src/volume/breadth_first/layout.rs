//! How tiles and their cells are numbered.
//!
//! A tile is one [`Block`](crate::kernel::Block): each floor is a lane, and each row a byte of it.
//! A cell's *address* is `tile * 512 + bit`, and so the number of its bit in an array of tiles.
//!
//! Along each axis the tiles reach at least one solid cell past the volume. So a step off one end
//! of a row of tiles lands on a solid cell at the other end of the next, and only a step out of the
//! whole array needs a test.

use std::array::from_fn;

use crate::shape;
use crate::volume::tile::{TILE_CELLS, TILE_SHAPE, TILE_SIDE, index_in_tile, tile_of};

/// The cells of one floor of a tile.
pub(super) const LANE_CELLS: usize = TILE_SIDE * TILE_SIDE;
/// What a step along each axis adds to an address within a tile.
const INNER_STRIDES: [usize; 3] = [LANE_CELLS, TILE_SIDE, 1];

/// The tile, the lane in it, and the bit in that, of an address.
#[inline(always)]
pub(super) fn split(address: usize) -> (usize, usize, usize) {
    (address / TILE_CELLS, address / LANE_CELLS % TILE_SIDE, address % LANE_CELLS)
}

#[derive(Clone, Copy)]
pub(super) struct TileLayout {
    /// The number of tiles along each axis.
    counts: [usize; 3],
}

impl TileLayout {
    pub(super) fn new(shape: [usize; 3]) -> Self {
        Self { counts: shape.map(|side| side / TILE_SIDE + 1) }
    }

    pub(super) fn tile_count(self) -> usize {
        self.counts.iter().product()
    }

    /// What to add to a tile's number to get the next along each axis.
    #[inline(always)]
    pub(super) fn strides(self) -> [usize; 3] {
        [self.counts[1] * self.counts[2], self.counts[2], 1]
    }

    /// The number of tiles along the last axis.
    #[inline(always)]
    pub(super) fn tiles_per_row(self) -> usize {
        self.counts[2]
    }

    /// The number of the tile that holds `cell`.
    #[inline(always)]
    pub(super) fn tile(self, cell: [usize; 3]) -> usize {
        shape::index_of(self.counts, tile_of(cell))
    }

    /// The first cell of a tile.
    #[inline(always)]
    pub(super) fn corner(self, tile: usize) -> [usize; 3] {
        shape::cell_at(self.counts, tile).map(|index| index * TILE_SIDE)
    }

    #[inline(always)]
    pub(super) fn address(self, cell: [usize; 3]) -> usize {
        self.tile(cell) * TILE_CELLS + index_in_tile(cell)
    }

    /// The inverse of [`Self::address`].
    #[inline(always)]
    pub(super) fn cell(self, address: usize) -> [usize; 3] {
        let corner = self.corner(address / TILE_CELLS);
        let within = shape::cell_at(TILE_SHAPE, address % TILE_CELLS);
        from_fn(|axis| corner[axis] + within[axis])
    }
}

/// For each axis and each index in a tile along it, what to add to an address for a step back and
/// for a step forward. Looking it up saves a branch on whether the step leaves the tile.
#[derive(Clone, Copy)]
pub(super) struct NeighbourTable([[[usize; 2]; TILE_SIDE]; 3]);

impl NeighbourTable {
    pub(super) fn new(layout: TileLayout) -> Self {
        const LAST: usize = TILE_SIDE - 1;
        Self(from_fn(|axis| {
            let within_tile = INNER_STRIDES[axis];
            let to_next_tile = layout.strides()[axis] * TILE_CELLS - LAST * within_tile;
            from_fn(|index| {
                let back = if index == 0 { to_next_tile } else { within_tile };
                let forward = if index == LAST { to_next_tile } else { within_tile };
                [back.wrapping_neg(), forward]
            })
        }))
    }

    /// The six addresses around one: back and forward along each axis in turn. One before the first
    /// tile wraps round, and so lies beyond the last.
    #[inline(always)]
    pub(super) fn around(&self, address: usize) -> [usize; 6] {
        let [down, up] = self.0[0][address / LANE_CELLS % TILE_SIDE];
        let [back, forward] = self.0[1][address / TILE_SIDE % TILE_SIDE];
        let [left, right] = self.0[2][address % TILE_SIDE];
        [down, up, back, forward, left, right].map(|change| address.wrapping_add(change))
    }
}
