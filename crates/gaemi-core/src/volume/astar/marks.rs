//! A byte for each cell that a search has come near.
//!
//! It is a page table. A tile of 8 x 8 x 8 cells gets a *page* when the search first touches it, so
//! memory and clearing cost only what was touched. The tile also gets a copy of its open cells and of
//! those one cell beyond, so the 27 around any of its cells take three loads and no bounds test. The
//! copies are kept for later searches.

use bytemuck::{Pod, Zeroable};

use crate::kernel::low_bits;
use crate::memory::{self, Zeroed};
use crate::volume::grid::{Volume, WORD_BITS};
use crate::volume::query::{Phase, Query};
use crate::volume::rules::Rules;
use crate::volume::step::{STRIDES, after_steps, index_change, neighbour, offset};
use crate::{Error, shape};

const TILE_SIDE: usize = 8;
const TILE_CELLS: usize = TILE_SIDE.pow(3);
const TILE_STRIDES: [i64; 3] = [TILE_SIDE.pow(2) as i64, TILE_SIDE as i64, 1];
/// The side of a tile with a border of one cell all round.
const BORDERED_SIDE: usize = TILE_SIDE + 2;
const BORDERED_ROWS: usize = BORDERED_SIDE * BORDERED_SIDE;

/// The open cells of a tile and its border, a word for each row. Rows are loaded four at a time
/// where three are needed, so one more follows the last.
type OpenRows = [u16; BORDERED_ROWS + 1];

type Page = [u8; TILE_CELLS];

/// What the page table holds for a tile: its page and its [`OpenRows`]. Each is an index plus one, or 0
/// if there is none yet.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tile {
    page: u32,
    open: u32,
}

impl Tile {
    /// It stands for the rows of a tile that is all open, with its border.
    const ALL_OPEN: u32 = u32::MAX;

    /// Returns the page's index, or `usize::MAX` if there is no page.
    #[inline(always)]
    fn page_index(self) -> usize {
        (self.page as usize).wrapping_sub(1)
    }
}

/// A cell that has a page.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    tile: Tile,
    cell: [usize; 3],
}

pub(super) struct Marks {
    /// The number of tiles along each axis.
    tile_counts: [usize; 3],
    page_table: Zeroed<Tile>,
    pages: Vec<Page>,
    open_rows: Vec<OpenRows>,
    /// The tile of each page.
    paged_tiles: Vec<usize>,
}

impl Marks {
    pub(super) fn new(shape: [usize; 3]) -> Result<Self, Error> {
        let tile_counts = shape.map(|side| side.div_ceil(TILE_SIDE));
        let page_table = Zeroed::new(tile_counts.iter().product())?;
        Ok(Self {
            tile_counts,
            page_table,
            pages: Vec::new(),
            open_rows: Vec::new(),
            paged_tiles: Vec::new(),
        })
    }

    pub(super) fn clear(&mut self, query: &Query) -> Result<(), Error> {
        let mut meter = query.meter(Phase::Clearing, self.paged_tiles.len());
        while let Some(tile) = self.paged_tiles.pop() {
            self.page_table[tile].page = 0;
            meter.advance(1)?;
        }
        self.pages.clear();
        Ok(())
    }

    /// Returns the mark of `cell`, which is 0 until it is set.
    #[inline(always)]
    pub(super) fn get(&self, cell: [usize; 3]) -> u8 {
        let tile = self.page_table[self.tile_number(cell)];
        self.pages.get(tile.page_index()).map_or(0, |page| page[index_in_tile(cell)])
    }

    /// Finds the page of `cell`, or makes it.
    #[inline(always)]
    pub(super) fn slot(&mut self, volume: &Volume, cell: [usize; 3]) -> Result<Slot, Error> {
        let mut tile = self.page_table[self.tile_number(cell)];
        if tile.page == 0 {
            tile = self.add_page(volume, cell)?;
        }
        Ok(Slot { tile, cell })
    }

    #[inline(always)]
    pub(super) fn mark_mut(&mut self, slot: Slot) -> &mut u8 {
        &mut self.pages[slot.tile.page_index()][index_in_tile(slot.cell)]
    }

    /// Gives `mark` to up to `most` cells in a line after `cell`. It stops before one that has a mark or
    /// is not in the open. Returns the number marked.
    ///
    /// The `step` must be straight, and `most` of them must stay inside the volume.
    #[inline(always)]
    pub(super) fn mark_line(
        &mut self,
        volume: &Volume,
        rules: &Rules,
        mut cell: [usize; 3],
        step: usize,
        most: usize,
        mark: u8,
    ) -> Result<usize, Error> {
        let offset = offset(step);
        let stride = index_change(step, TILE_STRIDES) as isize;
        let mut count = 0;
        while count < most {
            cell = neighbour(cell, step);
            let slot = self.slot(volume, cell)?;
            if !rules.is_in_the_open(self.open_around(slot)) {
                break;
            }
            // An open tile is crossed without another look at the page table.
            let mut more = 0;
            if slot.tile.open == Tile::ALL_OPEN {
                let index: usize =
                    (0..3).map(|axis| cell[axis] * offset[axis].unsigned_abs()).sum();
                let ahead =
                    if stride > 0 { TILE_SIDE - 1 - index % TILE_SIDE } else { index % TILE_SIDE };
                more = ahead.min(most - count - 1);
            }
            let marks = &mut self.pages[slot.tile.page_index()];
            let mut index = index_in_tile(cell);
            for _ in 0..=more {
                if marks[index % TILE_CELLS] != 0 {
                    return Ok(count);
                }
                marks[index % TILE_CELLS] = mark;
                index = index.wrapping_add_signed(stride);
                count += 1;
            }
            cell = after_steps(cell, step, more);
        }
        Ok(count)
    }

    /// Returns the open cells around a cell, numbered as steps. Bits that are no step's may be set
    /// too.
    #[inline(always)]
    pub(super) fn open_around(&self, slot: Slot) -> u64 {
        /// The first three cells of each of three rows that are 16 bits apart.
        const SPREAD_SQUARE: u64 = 0x0007_0007_0007;
        /// The same with rows 4 bits apart, as steps are numbered.
        const PACKED_SQUARE: u64 = 0x777;

        if slot.tile.open == Tile::ALL_OPEN {
            return u64::MAX;
        }
        let open_rows = &self.open_rows[slot.tile.open as usize - 1];
        // Because of the border, these are the indices of the first of the 27 cells.
        let [floor, row, column] = slot.cell.map(|index| index % TILE_SIDE);
        let mut open = 0;
        for plane in 0..3 {
            let rows = &open_rows[(floor + plane) * BORDERED_SIDE + row..][..4];
            // The compiler makes this one load.
            let rows = rows.iter().rfold(0, |rows, &row| (rows << 16) | u64::from(row));
            let spread = (rows >> column) & SPREAD_SQUARE;
            let packed = (spread | (spread >> 12) | (spread >> 24)) & PACKED_SQUARE;
            open |= packed << (STRIDES[0] * plane);
        }
        open
    }

    #[inline(always)]
    fn tile_number(&self, cell: [usize; 3]) -> usize {
        shape::index_of(self.tile_counts, tile_of(cell))
    }

    #[inline(never)]
    fn add_page(&mut self, volume: &Volume, cell: [usize; 3]) -> Result<Tile, Error> {
        let number = self.tile_number(cell);
        let mut open = self.page_table[number].open;
        if open == 0 {
            let rows = open_rows(volume, tile_of(cell).map(|index| index * TILE_SIDE));
            let open_in_all = rows[..BORDERED_ROWS].iter().fold(u16::MAX, |all, row| all & row);
            let is_all_open = u64::from(open_in_all) == low_bits(BORDERED_SIDE);
            open = if is_all_open { Tile::ALL_OPEN } else { append(&mut self.open_rows, rows)? };
        }
        let tile = Tile { page: append(&mut self.pages, [0; TILE_CELLS])?, open };
        memory::push(&mut self.paged_tiles, number)?;
        self.page_table[number] = tile;
        Ok(tile)
    }
}

/// Adds `item` to `items`, and returns its index plus one.
#[inline(always)]
fn append<T>(items: &mut Vec<T>, item: T) -> Result<u32, Error> {
    memory::push(items, item)?;
    let number = u32::try_from(items.len()).ok().filter(|&number| number != Tile::ALL_OPEN);
    number.ok_or_else(|| memory::refused::<T>(1))
}

/// Returns the tile of `cell`, counted along each axis.
#[inline(always)]
fn tile_of(cell: [usize; 3]) -> [usize; 3] {
    cell.map(|index| index / TILE_SIDE)
}

/// Returns the index of `cell` among those of its tile, in C order.
#[inline(always)]
fn index_in_tile(cell: [usize; 3]) -> usize {
    shape::index_of([TILE_SIDE; 3], cell.map(|index| index % TILE_SIDE))
}

/// Returns the open cells in and around the tile whose first cell is `corner`. All is solid outside
/// the volume.
#[inline(always)]
fn open_rows(volume: &Volume, corner: [usize; 3]) -> OpenRows {
    let [first_floor, first_row, first_column] = corner;
    let row_words = volume.row_words();

    // A row's ten cells start one before the tile, and lie within two neighbouring words. One of
    // those may be before the row or after it.
    let word = first_column / WORD_BITS;
    let (word_pair, shift) = match first_column % WORD_BITS {
        0 => ([word.wrapping_sub(1), word], WORD_BITS - 1),
        bit => ([word, word + 1], bit - 1),
    };
    let with_border =
        |first: usize, side: usize| first.saturating_sub(1)..side.min(first + TILE_SIDE + 1);
    let rows = with_border(first_row, volume.shape[1]);

    let mut open = [0; BORDERED_ROWS + 1];
    for floor in with_border(first_floor, volume.shape[0]) {
        let words = &volume.words[(floor * volume.shape[1] + rows.start) * row_words..];
        let start = (floor + 1 - first_floor) * BORDERED_SIDE + (rows.start + 1 - first_row);
        for (row, open_row) in open[start..][..rows.len()].iter_mut().enumerate() {
            let [low, high] = word_pair
                .map(|word| if word < row_words { words[row * row_words + word] } else { 0 });
            let both = (u64::from(high) << WORD_BITS) | u64::from(low);
            *open_row = ((both >> shift) & low_bits(BORDERED_SIDE)) as u16;
        }
    }
    open
}
