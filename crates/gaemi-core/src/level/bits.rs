//! Bit sets, stored as rows of 64-bit words.

use std::ops::Range;

use crate::kernel::low_bits;

#[inline]
pub(super) fn has(row: &[u64], bit: usize) -> bool {
    (row[bit / 64] >> (bit % 64)) & 1 != 0
}

#[inline]
pub(super) fn set(row: &mut [u64], bit: usize) {
    row[bit / 64] |= 1 << (bit % 64);
}

#[inline]
pub(super) fn clear(row: &mut [u64], bit: usize) {
    row[bit / 64] &= !(1 << (bit % 64));
}

#[inline]
pub(super) fn has_all(row: &[u64], range: &Range<usize>) -> bool {
    masks(range).all(|(word, mask)| row[word] & mask == mask)
}

/// Returns the number of members within `range`.
#[inline]
pub(super) fn count(row: &[u64], range: &Range<usize>) -> usize {
    masks(range).map(|(word, mask)| (row[word] & mask).count_ones() as usize).sum()
}

/// Adds all of `range`.
pub(super) fn fill(row: &mut [u64], range: &Range<usize>) {
    for (word, mask) in masks(range) {
        row[word] |= mask;
    }
}

pub(super) fn is_subset(row: &[u64], other: &[u64]) -> bool {
    row.iter().zip(other).all(|(ours, theirs)| ours & !theirs == 0)
}

/// Returns each word that `range` touches, with those of its bits that lie in it.
#[inline]
fn masks(range: &Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    (range.start / 64..range.end.div_ceil(64)).map(|word| {
        let before_end = low_bits(range.end - 64 * word);
        let before_start = low_bits(range.start.saturating_sub(64 * word));
        (word, before_end & !before_start)
    })
}
