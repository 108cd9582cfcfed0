//! The operations that every back end provides.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use bytemuck::{Pod, Zeroable};

use super::ones;

/// Eight bytes, of which byte `i` has only bit `i` set.
#[allow(dead_code, reason = "the portable back end, which some CPUs have alone, does not use it")]
pub(super) const BIT_OF_EACH_BYTE: u64 = 0x8040_2010_0804_0201;

/// 512 bits in memory, as eight lanes: one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub(crate) [u64; 8]);

impl Block {
    pub const EMPTY: Self = Self([0; 8]);

    /// A block with an `f64` in each lane.
    #[inline(always)]
    pub fn from_reals(reals: [f64; 8]) -> Self {
        Self(bytemuck::cast(reals))
    }

    /// Each lane as an `f64`.
    #[inline(always)]
    pub fn reals(&self) -> &[f64; 8] {
        bytemuck::cast_ref(&self.0)
    }

    /// As [`Self::reals`], to be changed.
    #[inline(always)]
    pub fn reals_mut(&mut self) -> &mut [f64; 8] {
        bytemuck::cast_mut(&mut self.0)
    }

    /// The number of set bits.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.iter().map(|lane| lane.count_ones() as usize).sum()
    }

    /// The places of the set bits, from 0 to 511, in rising order.
    #[inline(always)]
    pub fn ones(self) -> impl Iterator<Item = usize> {
        (0..8).flat_map(move |lane| ones(self.0[lane]).map(move |bit| lane * 64 + bit))
    }
}

/// A token: proof that the CPU can run one back end.
pub trait Simd: Copy {
    /// The back end's registers for one [`Block`].
    type Bits: Bits;

    fn load(self, block: &Block) -> Self::Bits;

    /// Bit `i` is set if `bytes[i] == pattern[i]`.
    fn matches(self, bytes: &[u8; 64], pattern: &[u8; 64]) -> u64;

    /// Bit `i` is set if `bytes[i]` is below 128 and the bit at that place in `set` is set.
    fn among(self, bytes: &[u8; 64], set: u128) -> u64;

    /// Sets `bytes[i]` to `byte` wherever bit `i` of `mask` is set.
    fn stamp(self, bytes: &mut [u8; 64], mask: u64, byte: u8);

    /// Bit `i` is set if `bytes[i] == byte`.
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
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<i32, Output = Self>
    + Shr<i32, Output = Self>
{
    /// The bits, back in memory.
    fn block(self) -> Block;

    /// Whether any bit is set.
    fn any(self) -> bool;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    /// The wrapping sum of each pair of lanes.
    fn add_lanes(self, other: Self) -> Self;

    /// Of the sixteen 32-bit words in memory order, bit `i` is set if word `i` is greater than
    /// that of `other`.
    fn above(self, other: Self) -> u64;

    /// Moves every lane one place up; the first becomes the last of `below`.
    fn lanes_up(self, below: Self) -> Self;

    /// Moves every lane one place down; the last becomes the first of `above`.
    fn lanes_down(self, above: Self) -> Self;

    /// The sum of each pair of lanes, as `f64`. Here and below, no lane may be NaN.
    fn add_reals(self, other: Self) -> Self;

    /// The difference of each pair of lanes, as `f64`.
    fn sub_reals(self, other: Self) -> Self;

    /// The square root of each lane, as `f64`.
    fn sqrt_reals(self) -> Self;

    /// The product of each pair of lanes, as `f64`.
    fn mul_reals(self, other: Self) -> Self;

    /// The minimum of each pair of lanes, as `f64`.
    fn min_reals(self, other: Self) -> Self;

    /// Bit `i` is set if lane `i` is less than that of `other`, as `f64`.
    fn reals_below(self, other: Self) -> u8;

    /// The lanes of `then` where `self` is less than `other` as `f64`, and elsewhere of
    /// `otherwise`.
    fn if_reals_below(self, other: Self, then: Self, otherwise: Self) -> Self;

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
pub(super) use operators;
