//! The vector operations that every hot loop is written in, and the one place that picks their
//! implementation for the CPU at hand.
//!
//! A hot loop is a function generic over [`Simd`], marked `#[inline(always)]` and entered through
//! [`dispatch!`], which compiles it once for each back end.
//!
//! All of the crate's `unsafe` is in this folder. It rests on one rule: a back end's token is made
//! only after its CPU features were detected, and its vectors are made only from a token.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(crate) mod avx512;
pub(crate) mod portable;
#[cfg(test)]
pub(crate) mod tests;

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};

/// 512 bits in memory, as eight lanes: one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [u64; 8]);

impl Block {
    pub(crate) const EMPTY: Self = Self([0; 8]);

    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.0.iter().map(|lane| lane.count_ones() as usize).sum()
    }

    /// The places of the set bits, from 0 to 511, in rising order.
    #[inline(always)]
    pub(crate) fn ones(self) -> impl Iterator<Item = usize> {
        (0..8).flat_map(move |lane| ones(self.0[lane]).map(move |bit| lane * 64 + bit))
    }
}

/// The places of the set bits of `word`, in rising order.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// A word with its lowest `count` bits set; all 64 for a larger count.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// Proof that the CPU can run one back end.
pub(crate) trait Simd: Copy {
    type Bits: Bits;

    fn load(self, block: &Block) -> Self::Bits;

    /// Bit `i` tells whether `bytes[i] == pattern[i]`.
    fn matches(self, bytes: &[u8; 64], pattern: &[u8; 64]) -> u64;

    /// Bit `i` tells whether `bytes[i]` is below 128 and the bit at that place in `set` is set.
    fn among(self, bytes: &[u8; 64], set: u128) -> u64;

    /// Sets `bytes[i]` to `byte` wherever bit `i` of `mask` is set.
    fn stamp(self, bytes: &mut [u8; 64], mask: u64, byte: u8);

    /// Bit `i` tells whether `bytes[i] == byte`.
    #[inline(always)]
    fn equal(self, bytes: &[u8; 64], byte: u8) -> u64 {
        self.matches(bytes, &[byte; 64])
    }

    /// `lane` in all eight lanes.
    #[inline(always)]
    fn splat(self, lane: u64) -> Self::Bits {
        self.load(&Block([lane; 8]))
    }
}

/// A [`Block`] in registers. `<<` and `>>` shift each lane on its own, by less than 64.
pub(crate) trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<i32, Output = Self>
    + Shr<i32, Output = Self>
{
    fn block(self) -> Block;

    fn any(self) -> bool;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    /// The wrapping sum of each pair of lanes.
    fn add_lanes(self, other: Self) -> Self;

    /// Of the sixteen 32-bit words in memory order, bit `i` tells whether word `i` is greater than
    /// that of `other`.
    fn above(self, other: Self) -> u64;

    /// Moves every lane one place up; the first becomes the last of `below`.
    fn lanes_up(self, below: Self) -> Self;

    /// Moves every lane one place down; the last becomes the first of `above`.
    fn lanes_down(self, above: Self) -> Self;

    /// [`Bits::lanes_up`] by half a lane.
    #[inline(always)]
    fn halves_up(self, below: Self) -> Self {
        self << 32 | self.lanes_up(below) >> 32
    }

    /// [`Bits::lanes_down`] by half a lane.
    #[inline(always)]
    fn halves_down(self, above: Self) -> Self {
        self >> 32 | self.lanes_down(above) << 32
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable(portable::Portable),
}

impl Backend {
    /// The back ends that this CPU can run, with their names, fastest first.
    fn available() -> impl Iterator<Item = (&'static str, Self)> {
        [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(|token| ("avx512", Self::Avx512(token))),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(|token| ("avx2", Self::Avx2(token))),
            Some(("portable", Self::Portable(portable::Portable))),
        ]
        .into_iter()
        .flatten()
    }

    /// The back end that `GAEMI_KERNEL` names if this CPU has it, or else the fastest.
    #[inline]
    pub(crate) fn current() -> Self {
        static CHOSEN: LazyLock<Backend> = LazyLock::new(|| {
            let wanted = std::env::var("GAEMI_KERNEL").unwrap_or_default();
            Backend::available()
                .min_by_key(|&(name, _)| name != wanted)
                .map_or(Backend::Portable(portable::Portable), |(_, backend)| backend)
        });
        #[cfg(test)]
        if let Some(backend) = tests::FORCED.get() {
            return backend;
        }
        *CHOSEN
    }
}

/// `dispatch!(simd => work(simd))` runs `work` on the current back end.
macro_rules! dispatch {
    ($simd:ident => $work:expr) => {
        match $crate::kernel::Backend::current() {
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::Backend::Avx512($simd) => $simd.enter(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::Backend::Avx2($simd) => $simd.enter(
                #[inline(always)]
                || $work,
            ),
            $crate::kernel::Backend::Portable($simd) => $work,
        }
    };
}
pub(crate) use dispatch;

/// Implements the five operators of [`Bits`] for a back end's vector.
macro_rules! operators {
    ($vector:ty: $($name:ident::$method:ident($a:ident, $b:ident: $other:ty) $body:block)*) => {$(
        impl std::ops::$name<$other> for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                $body
            }
        }
    )*};
}
use operators;
