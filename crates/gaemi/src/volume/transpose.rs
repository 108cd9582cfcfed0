//! Swapping axes, for files that store them in another order.

use super::Volume;
use crate::{Error, memory};

impl Volume {
    /// The volume with `axis`, 0 or 1, and the last axis changing places.
    pub(crate) fn swapped_with_last(&self, axis: usize) -> Result<Self, Error> {
        let mut shape = self.shape;
        shape.swap(axis, 2);
        let mut swapped = Self { shape, words: Vec::new() };
        let row_words = swapped.row_words();
        memory::grow(&mut swapped.words, shape[0] * shape[1] * row_words, 0)?;
        let row = |at: usize, other: usize| if axis == 0 { [at, other] } else { [other, at] };
        for other in 0..shape[1 - axis] {
            for (to_word, from_word) in
                (0..row_words).flat_map(|a| (0..self.row_words()).map(move |b| (a, b)))
            {
                let mut square = [0; 32];
                for (word, at) in square.iter_mut().zip(32 * to_word..shape[2]) {
                    let [i, j] = row(at, other);
                    *word = self.row(i, j)[from_word];
                }
                transpose(&mut square);
                for (word, at) in square.into_iter().zip(32 * from_word..shape[axis]) {
                    let [i, j] = row(at, other);
                    swapped.words[(i * shape[1] + j) * row_words + to_word] = word;
                }
            }
        }
        Ok(swapped)
    }
}

/// Transposes 32 x 32 bits, by swapping quarters within ever smaller squares.
fn transpose(square: &mut [u32; 32]) {
    for half in [16, 8, 4, 2, 1] {
        let low = u32::MAX / ((1 << half) + 1);
        for row in (0..32).filter(|row| row & half == 0) {
            let differ = (square[row] >> half ^ square[row + half]) & low;
            square[row] ^= differ << half;
            square[row + half] ^= differ;
        }
    }
}
