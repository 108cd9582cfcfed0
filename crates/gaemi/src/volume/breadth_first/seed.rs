//! Entering the cells of an end, a tile at a time.

use super::cut::{TILES_PER_WORD, TileGroup, box_in_tile};
use super::tiles::{Tiles, arrive};
use crate::kernel::{Bits, Block, Simd};
use crate::progress::Meter;
use crate::volume::grid::WORD_BITS;
use crate::volume::metered::count_effort;
use crate::volume::region::{Part, Region, cells_of};
use crate::volume::tile::TILE_SIDE;
use crate::{Error, memory};

/// Puts the open cells of `region` into [`Tiles::arriving`], as if a step of `side` had reached
/// them, and adds each of their tiles once to `list`. The `meter` counts tiles.
#[inline(always)]
pub(super) fn seed<S: Simd>(
    simd: S,
    side: usize,
    region: &Region,
    tiles: &mut Tiles,
    list: &mut Vec<usize>,
    meter: &mut Meter,
) -> Result<(), Error> {
    for part in region.parts() {
        count_effort(meter, 1)?;
        let ranges = part.bounds(tiles.volume.shape);
        let [floors, rows, columns] =
            ranges.clone().map(|range| range.start / TILE_SIDE..range.end.div_ceil(TILE_SIDE));

        if let Part::Mask(mask) = part {
            for [tile_floor, tile_row, word] in cells_of([floors, rows, 0..mask.row_words()]) {
                let floor = tile_floor * TILE_SIDE;
                let row = tile_row * TILE_SIDE;
                let group = TileGroup::read(mask, [floor, row, word]);
                for number in 0..TILES_PER_WORD {
                    // An empty tile is not worth loading, and may lie past the end of its row.
                    let cells = group.tile(number);
                    if simd.load(&cells).any() {
                        let column = word * WORD_BITS + number * TILE_SIDE;
                        seed_tile(simd, side, [floor, row, column], &cells, tiles, list)?;
                    }
                }
                meter.advance(TILES_PER_WORD)?;
            }
        } else {
            for tile in cells_of([floors, rows, columns]) {
                let corner = tile.map(|index| index * TILE_SIDE);
                seed_tile(simd, side, corner, &box_in_tile(&ranges, corner), tiles, list)?;
                meter.advance(1)?;
            }
        }
    }
    Ok(())
}

/// As [`seed`], for some `cells` of the tile whose first cell is `corner`.
#[inline(always)]
fn seed_tile<S: Simd>(
    simd: S,
    side: usize,
    corner: [usize; 3],
    cells: &Block,
    tiles: &mut Tiles,
    list: &mut Vec<usize>,
) -> Result<(), Error> {
    let tile = tiles.layout.tile(corner);
    tiles.enter(tile);
    if arrive(simd, tiles.unreached[side], tiles.arriving, tile, simd.load(cells)) {
        memory::push(list, tile)?;
    }
    Ok(())
}
