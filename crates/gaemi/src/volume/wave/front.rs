//! One side's frontier, and the two ways of moving it a step.
//!
//! A broad frontier is a list of tiles, each shifted six ways as a whole. A thin one, as in a maze,
//! is a list of cells. Both mark the same bits, so the frontier changes form as the volume does.

use std::mem::{swap, take};

use super::tiles::Tiles;
use crate::kernel::{Bits, Block, Simd, low_bits, ones};
use crate::volume::region::{Region, cells_of};

/// Is told of every cell that a search reaches, and after how many steps.
pub(super) trait Record {
    fn tile<S: Simd>(&mut self, simd: S, tile: usize, cells: S::Bits, steps: usize);
    fn cell(&mut self, place: usize, steps: usize);
}

impl Record for () {
    #[inline(always)]
    fn tile<S: Simd>(&mut self, _: S, _: usize, _: S::Bits, _: usize) {}
    #[inline(always)]
    fn cell(&mut self, _: usize, _: usize) {}
}

/// With fewer cells than this in the average tile, cell by cell is faster.
const BROAD_CELLS_PER_TILE: usize = 2;
/// Counting a broad frontier's cells costs a third of a step, so it is done only this often.
const STEPS_PER_COUNT: usize = 8;

/// At most one of `tiles` and `cells` holds anything.
#[derive(Default)]
pub(super) struct Front {
    side: usize,
    pub(super) steps: usize,
    tiles: Vec<usize>,
    /// The frontier's cells in each of `tiles`.
    blocks: Vec<Block>,
    cells: Vec<usize>,
    /// The number of cells at the last count.
    counted: usize,
    spare: Vec<usize>,
}

impl Front {
    /// About how many cells the frontier has; 0 only if it has none.
    #[inline(always)]
    pub(super) fn size(&self) -> usize {
        if self.tiles.is_empty() { self.cells.len() } else { self.counted }
    }

    /// The cost of the next step, in cells.
    #[inline(always)]
    pub(super) fn cost(&self) -> usize {
        self.cells.len() + self.tiles.len() * BROAD_CELLS_PER_TILE
    }

    /// Starts from the open cells of `region`. Returns a place that the other side has reached too.
    #[inline(always)]
    pub(super) fn start<S: Simd>(
        &mut self,
        simd: S,
        side: usize,
        region: &Region,
        tiles: &mut Tiles,
        record: &mut impl Record,
    ) -> Option<usize> {
        (self.side, self.steps) = (side, 0);
        self.tiles.clear();
        self.cells.clear();
        for ranges in region.boxes(tiles.volume.shape) {
            let covered = ranges.clone().map(|range| range.start / 8..range.end.div_ceil(8));
            for corner in cells_of(covered).map(|tile| tile.map(|at| at * 8)) {
                let [lanes, rows, columns] = [0, 1, 2].map(|axis| {
                    let below = |end: usize| low_bits(end.saturating_sub(corner[axis]).min(8));
                    below(ranges[axis].end) ^ below(ranges[axis].start)
                });
                let lane: u64 = ones(rows).map(|row| columns << (8 * row)).sum();
                let inside = Block(std::array::from_fn(|i| lane * (lanes >> i & 1)));
                let tile = tiles.layout.place(corner) / 512;
                tiles.enter(tile);
                if offer(simd, tiles.free[side], tiles.arriving, tile, simd.load(&inside)) {
                    self.tiles.push(tile);
                }
            }
        }
        self.settle(simd, tiles, record)
    }

    /// Moves one step. Returns a place that the other side has reached too.
    #[inline(always)]
    pub(super) fn step<S: Simd>(
        &mut self,
        simd: S,
        tiles: &mut Tiles,
        record: &mut impl Record,
    ) -> Option<usize> {
        self.steps += 1;
        if self.tiles.is_empty() {
            // Counting tiles would slow every cell, so try them whenever the frontier has doubled.
            if self.cells.len() < 2 * self.counted.max(8) {
                return self.step_cells(tiles, record);
            }
            self.gather(tiles);
        }
        self.spread(simd, tiles);
        self.settle(simd, tiles, record)
    }

    #[inline(always)]
    fn step_cells(&mut self, tiles: &mut Tiles, record: &mut impl Record) -> Option<usize> {
        let (side, meets) = (self.side % 2, tiles.sides == 2);
        swap(&mut self.cells, &mut self.spare);
        self.cells.clear();
        for &place in &self.spare {
            let around = tiles.around(place);
            let mut open = 0;
            for (direction, &next) in around.iter().enumerate() {
                open |= u64::from(tiles.is_free(side, next)) << direction;
            }
            for next in ones(open).map(|direction| around[direction]) {
                if meets && !tiles.is_free(1 - side, next) {
                    return Some(next);
                }
                tiles.enter(next / 512);
                tiles.free[side][next / 512].0[next / 64 % 8] ^= 1 << (next % 64);
                record.cell(next, self.steps);
                self.cells.push(next);
            }
        }
        None
    }

    /// Puts the cells next to the frontier into `arriving`, and lists their tiles.
    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S, tiles: &mut Tiles) {
        let (free, arriving) = (&*tiles.free[self.side], &mut *tiles.arriving);
        let [floor, row, _] = tiles.layout.strides();
        let none = simd.splat(0);
        let first_column = simd.splat(0x0101_0101_0101_0101);
        let last_column = first_column << 7;
        let mut listed = 0;
        for (&tile, block) in self.tiles.iter().zip(&self.blocks) {
            if self.spare.len() < listed + 8 {
                self.spare.resize(2 * listed + 8, 0);
            }
            let list = &mut self.spare[..];
            let bits = simd.load(block);
            // Whether a tile is new is a coin toss, so it is always written and sometimes kept.
            macro_rules! reach {
                ($tile:expr, $cells:expr) => {
                    list[listed] = $tile;
                    listed += usize::from(offer(simd, free, arriving, $tile, $cells));
                };
            }
            let along = (bits << 1).without(first_column) | (bits >> 1).without(last_column);
            let across = bits << 8 | bits >> 8 | bits.lanes_up(none) | bits.lanes_down(none);
            reach!(tile, along | across);
            reach!(tile + 1, bits >> 7 & first_column);
            reach!(tile.wrapping_sub(1), bits << 7 & last_column);
            reach!(tile + row, bits >> 56);
            reach!(tile.wrapping_sub(row), bits << 56);
            reach!(tile + floor, none.lanes_up(bits));
            reach!(tile.wrapping_sub(floor), none.lanes_down(bits));
        }
        self.tiles.clear();
        self.tiles.extend_from_slice(&self.spare[..listed]);
    }

    /// Makes the cells in `arriving` the frontier.
    #[inline(always)]
    fn settle<S: Simd>(
        &mut self,
        simd: S,
        tiles: &mut Tiles,
        record: &mut impl Record,
    ) -> Option<usize> {
        let (side, meets) = (self.side % 2, tiles.sides == 2);
        let mut meeting = None;
        self.blocks.clear();
        for &tile in &self.tiles {
            let block = take(&mut tiles.arriving[tile]);
            let bits = simd.load(&block);
            if meets {
                let shared = bits.without(simd.load(&tiles.free[1 - side][tile]));
                if shared.any() {
                    // Recording here would overwrite what the other side recorded.
                    meeting = shared.block().ones().next().map(|bit| tile * 512 + bit);
                    continue;
                }
            }
            tiles.enter(tile);
            tiles.free[side][tile] = (simd.load(&tiles.free[side][tile]) ^ bits).block();
            record.tile(simd, tile, bits, self.steps);
            self.blocks.push(block);
        }
        if meeting.is_none() && self.steps.is_multiple_of(STEPS_PER_COUNT) {
            self.counted = 0;
            for block in &self.blocks {
                self.counted += block.count();
            }
            if self.counted < self.tiles.len() * BROAD_CELLS_PER_TILE {
                self.scatter();
            }
        }
        meeting
    }

    /// From tiles to cells.
    fn scatter(&mut self) {
        for (tile, block) in self.tiles.drain(..).zip(&self.blocks) {
            self.cells.extend(block.ones().map(|bit| tile * 512 + bit));
        }
    }

    /// From cells to tiles.
    fn gather(&mut self, tiles: &mut Tiles) {
        self.counted = self.cells.len();
        for place in self.cells.drain(..) {
            let block = &mut tiles.arriving[place / 512];
            if !block.any() {
                self.tiles.push(place / 512);
            }
            block.0[place / 64 % 8] |= 1 << (place % 64);
        }
        self.blocks.clear();
        self.blocks.extend(self.tiles.iter().map(|&tile| take(&mut tiles.arriving[tile])));
    }
}

/// Adds the free ones among `cells` to a tile's arrivals, and tells whether they are its first.
#[inline(always)]
fn offer<S: Simd>(
    simd: S,
    free: &[Block],
    arriving: &mut [Block],
    tile: usize,
    cells: S::Bits,
) -> bool {
    let (Some(free), Some(arriving)) = (free.get(tile), arriving.get_mut(tile)) else {
        return false;
    };
    let (old, new) = (simd.load(arriving), cells & simd.load(free));
    *arriving = (old | new).block();
    new.any() & !old.any()
}
