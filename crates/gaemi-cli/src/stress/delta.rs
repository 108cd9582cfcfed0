//! The order in which delta debugging tries to drop parts of a list.
//!
//! Dropping one item at a time needs a test for each. Delta debugging (Zeller and Hildebrandt,
//! "Simplifying and Isolating Failure-Inducing Input", 2002) tries large chunks first, so a long
//! list of which little matters shrinks in a few tests.

use std::iter::successors;
use std::ops::Range;

/// The chunks of a list of `len` items: halves, then quarters, and so on down to single items.
pub(super) fn chunks(len: usize) -> impl Iterator<Item = Range<usize>> {
    let half = len.div_ceil(2).max(1);
    let sizes = successors(Some(half), |&size| (size > 1).then_some(size / 2));
    sizes
        .flat_map(move |size| (0..len).step_by(size).map(move |start| start..len.min(start + size)))
}

/// A copy of `items` that lacks one chunk.
pub(super) fn without<T: Clone>(items: &[T], chunk: Range<usize>) -> Vec<T> {
    [&items[..chunk.start], &items[chunk.end..]].concat()
}

#[cfg(test)]
mod tests {
    use super::chunks;

    #[test]
    fn chunks_go_from_halves_down_to_single_items() {
        assert!(chunks(4).eq([0..2, 2..4, 0..1, 1..2, 2..3, 3..4]));
        assert!(chunks(3).eq([0..2, 2..3, 0..1, 1..2, 2..3]));
        assert_eq!(chunks(0).count(), 0);
    }
}
