//! The steps from a cell to the 26 around it, as numbers.
//!
//! The 3 x 3 x 3 cells around a cell are numbered `16 * floor + 4 * row + column`, and a *step* is
//! the number of the cell that it leads to:
//!
//! ```text
//!     floor below    same floor    floor above
//!      0  1  2        16 17 18      32 33 34
//!      4  5  6        20 21 22      36 37 38
//!      8  9 10        24 25 26      40 41 42
//! ```
//!
//! So a set of steps, or of the cells around, is a `u64` with a hexadecimal digit for each row. The
//! gaps in the numbering let a floor of 32-bit values fill one vector, four to a row.

use std::array::from_fn;

/// The step that goes nowhere.
pub(super) const CENTRE: usize = 21;
/// The length of a table with an entry for each step.
pub(super) const STEP_TABLE_LEN: usize = 64;
/// What a move of one cell along each axis adds to a step's number.
pub(super) const STRIDES: [usize; 3] = [16, 4, 1];

/// All 27 cells.
pub(super) const ALL_CELLS: u64 = 0x0777_0777_0777;
/// The six cells that share a face with the centre.
pub(super) const FACES: u64 = 0x0020_0252_0020;
/// The eight cells that share only a corner with the centre.
pub(super) const CORNERS: u64 = 0x0505_0000_0505;
/// For each axis, the nine cells that have the centre's index along it.
pub(super) const MIDDLE_PLANES: [u64; 3] = [0x0000_0777_0000, 0x0070_0070_0070, 0x0222_0222_0222];

/// The number of sets of axes. Such a set is a number with bit `axis` set for each member.
pub(super) const AXIS_SETS: usize = 8;

/// Returns how far `step` moves along each axis: -1, 0 or 1.
#[inline(always)]
pub(super) fn offset(step: usize) -> [isize; 3] {
    [step / 16, step / 4 % 4, step % 4].map(|index| index as isize - 1)
}

/// Returns the set of axes that `step` moves along.
pub(super) fn axes_of(step: usize) -> usize {
    let offset = offset(step);
    (0..3).map(|axis| usize::from(offset[axis] != 0) << axis).sum()
}

/// Returns the set of axes along which two cells differ.
#[inline(always)]
pub(super) fn axes_between(from: [usize; 3], to: [usize; 3]) -> usize {
    (0..3).map(|axis| usize::from(from[axis] != to[axis]) << axis).sum()
}

/// Returns the step that undoes `step`.
#[inline(always)]
pub(super) fn opposite(step: usize) -> usize {
    2 * CENTRE - step
}

/// Returns the cell that `step` leads to from `cell`. An index below 0 wraps round, to far outside.
#[inline(always)]
pub(super) fn neighbour(cell: [usize; 3], step: usize) -> [usize; 3] {
    let offset = offset(step);
    from_fn(|axis| cell[axis].wrapping_add_signed(offset[axis]))
}

/// Returns the cell that `count` times `step` leads to from `cell`.
#[inline(always)]
pub(super) fn after_steps(cell: [usize; 3], step: usize, count: usize) -> [usize; 3] {
    let offset = offset(step);
    from_fn(|axis| cell[axis].wrapping_add_signed(offset[axis] * count as isize))
}

/// Applies the corner rule: returns the steps whose whole bounding box lies in `cells`.
#[inline(always)]
pub(super) fn with_whole_box(mut cells: u64) -> u64 {
    // Axis by axis, keep only the cells whose projection onto the middle plane is still in the set.
    for (stride, middle_plane) in STRIDES.into_iter().zip(MIDDLE_PLANES) {
        let in_plane = cells & middle_plane;
        cells &= in_plane | (in_plane << stride) | (in_plane >> stride);
    }
    cells
}

/// Returns what `step` adds to the index of a cell in an array with these `strides`.
pub(super) fn index_change(step: usize, strides: [i64; 3]) -> i64 {
    let offset = offset(step);
    (0..3).map(|axis| offset[axis] as i64 * strides[axis]).sum()
}
