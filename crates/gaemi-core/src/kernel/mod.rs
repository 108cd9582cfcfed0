//! The vector operations that every hot loop is written in, with a back end for each kind of CPU.
//!
//! A hot loop is a function generic over [`Simd`], marked `#[inline(always)]` and entered through
//! [`dispatch!`], which compiles it once for each back end. Whatever it calls must be inlined too,
//! or it is compiled without the back end's CPU features.
//!
//! All of the crate's `unsafe` is in this folder. It rests on one rule: a back end's token is made
//! only after its CPU features were detected, and its vectors are made only from a token. The one
//! exception is a prefetch, which is safe on any CPU.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
pub mod portable;
mod prefetch;
mod reals;
mod simd;
#[cfg(test)]
pub(crate) mod tests;

pub use crate::dispatch;
pub use backend::Backend;
pub(crate) use prefetch::{Prefetcher, prefetch};
pub(crate) use reals::{Number, Reals};
pub use simd::{Bits, Block, Simd};

/// Returns the positions of the set bits of `word`, in rising order.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        // Clears the lowest set bit.
        word &= word.wrapping_sub(1);
        place
    })
}

/// Returns a word with its lowest `count` bits set; all 64 for a larger count.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}
