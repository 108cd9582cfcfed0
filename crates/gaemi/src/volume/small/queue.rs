//! Textbook breadth-first search, which takes over from the sheets in thin corridors.
//!
//! Both sides share one queue, and mark the sheets' own bits. An entry is one word:
//!
//! ```text
//!     length | colour: 1 bit | sheet: 4 bits | row: 5 bits | column: 5 bits
//! ```
//!
//! The length is that of the route, if the other side turns out to have reached the cell. The sides
//! take turns, so its lowest bit is the side. The low 16 bits of an entry are then the number of
//! the cell's bit in [`Sheets::unreached`], and a step is an addition.

use bytemuck::{cast_mut, cast_ref};

use super::sheets::{SHEETS, Sheets};
use crate::kernel::ones;

// The lowest bit of each part of an entry.
const ROW: u32 = 1 << 5;
const SHEET: u32 = 1 << 10;
const COLOUR: u32 = 1 << 14;
const LENGTH: u32 = 1 << 15;
const SIDE: u32 = LENGTH;

/// The rows of [`Sheets::unreached`]: for two sides, of two colours each.
const ALL_ROWS: usize = 2 * 2 * SHEETS * 32;
/// Enough for a maze whose corridors and walls are one cell wide, so the queue seldom grows.
const USUAL_CELLS: usize = 8192;

/// What a step in each direction adds to an entry, once its colour and length are changed. The last
/// is unused; with eight, an index needs no bounds test.
const DIRECTIONS: [i32; 8] = [
    -1,              // the column before
    0,               // the other floor of the same sheet
    1,               // the next column
    -(ROW as i32),   // the row before
    ROW as i32,      // the next row
    -(SHEET as i32), // down, from a lower floor
    SHEET as i32,    // up, from an upper floor
    0,
];

/// The steps of the whole route, if there is one, after an even number of `steps` that did not join
/// the sides.
#[inline(always)]
pub(super) fn finish_with_queue(sheets: &mut Sheets, steps: usize) -> Option<usize> {
    let mut queue = frontier_entries(sheets, steps as u32);
    let unreached: &mut [u32; ALL_ROWS] = cast_mut(&mut sheets.unreached);

    let mut head = 0;
    while let Some(&entry) = queue.get(head) {
        head += 1;
        let column = entry % ROW;
        let bit_in_column = |other: u32| (unreached[row_of(other)] >> column) & 1;
        if bit_in_column(entry ^ SIDE) == 0 {
            return Some((entry / LENGTH) as usize);
        }

        // The other side takes a step too before this one's next, so the length grows by two.
        let stepped = (entry ^ COLOUR) + 2 * LENGTH;
        // The colour is the parity of floor + row + column, which gives that of the floor.
        let is_upper_floor = (entry ^ (entry / ROW) ^ (entry / COLOUR)) & 1;
        let next_sheet = stepped - SHEET + 2 * SHEET * is_upper_floor;
        // A bit for each direction, gathered without a branch. The first three share a row.
        let open = (((unreached[row_of(stepped)] << 1) >> column) & 0b111)
            | (bit_in_column(stepped - ROW) << 3)
            | (bit_in_column(stepped + ROW) << 4)
            | (bit_in_column(next_sheet) << (5 + is_upper_floor));

        for direction in ones(open.into()) {
            let next = stepped.wrapping_add_signed(DIRECTIONS[direction % DIRECTIONS.len()]);
            unreached[row_of(next)] ^= 1 << (next % ROW);
            queue.push(next);
        }
    }
    None
}

/// An entry for each cell of the first side's frontier, and then for each of the second's.
#[inline(always)]
fn frontier_entries(sheets: &Sheets, steps: u32) -> Vec<u32> {
    let mut entries = Vec::with_capacity(USUAL_CELLS);
    for side in 0..2 {
        let length_and_colour =
            (steps + side as u32) * LENGTH + sheets.colour[side] as u32 * COLOUR;
        for sheet in ones(sheets.occupied[side].into()) {
            let row_pairs: &[u64; 16] = cast_ref(&sheets.frontier[side][sheet]);
            for (pair, &bits) in row_pairs.iter().enumerate() {
                let first = length_and_colour + sheet as u32 * SHEET + 2 * pair as u32 * ROW;
                entries.extend(ones(bits).map(|bit| first + bit as u32));
            }
        }
    }
    entries
}

/// The index of an entry's row among [`ALL_ROWS`].
#[inline(always)]
fn row_of(entry: u32) -> usize {
    (entry / ROW) as usize % ALL_ROWS
}
