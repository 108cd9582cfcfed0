//! The back end for every CPU: plain words, which the compiler vectorises as far as it can.

use std::array::from_fn;

use super::ones;
use super::simd::{Bits, Block, Simd, operators};

#[derive(Clone, Copy, Debug)]
pub struct Portable;

/// Packs eight bytes that are each 0 or 1 into eight bits.
#[inline(always)]
pub fn pack(flags: [u8; 8]) -> u64 {
    // The product holds bit `8 * i` at place `56 + i`, and no two of its terms overlap.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    u64::from_le_bytes(flags).wrapping_mul(GATHER) >> 56
}

/// Bit `i` is set if `test(i)` holds. The tests go through bytes, so that they are vectorised.
#[inline(always)]
fn mask(test: impl Fn(usize) -> bool) -> u64 {
    let flags: [u8; 64] = from_fn(|i| u8::from(test(i)));
    let groups = flags.as_chunks().0.iter();
    groups.rfold(0, |mask, &group| mask << 8 | pack(group))
}

impl Simd for Portable {
    type Bits = Block;

    #[inline(always)]
    fn load(self, block: &Block) -> Block {
        *block
    }

    #[inline(always)]
    fn matches(self, bytes: &[u8; 64], pattern: &[u8; 64]) -> u64 {
        mask(|i| bytes[i] == pattern[i])
    }

    #[inline(always)]
    fn among(self, bytes: &[u8; 64], set: u128) -> u64 {
        // The two empty words stand for the bytes from 128.
        let words = [set as u64, (set >> 64) as u64, 0, 0];
        mask(|i| words[usize::from(bytes[i] / 64)] >> (bytes[i] % 64) & 1 != 0)
    }

    #[inline(always)]
    fn stamp(self, bytes: &mut [u8; 64], mask: u64, byte: u8) {
        ones(mask).for_each(|i| bytes[i] = byte);
    }
}

operators! { Block:
    BitAnd::bitand(a, b: Self) { Self(from_fn(|i| a.0[i] & b.0[i])) }
    BitOr::bitor(a, b: Self) { Self(from_fn(|i| a.0[i] | b.0[i])) }
    BitXor::bitxor(a, b: Self) { Self(from_fn(|i| a.0[i] ^ b.0[i])) }
    Shl::shl(a, by: i32) { Self(from_fn(|i| a.0[i] << by)) }
    Shr::shr(a, by: i32) { Self(from_fn(|i| a.0[i] >> by)) }
}

impl Bits for Block {
    #[inline(always)]
    fn block(self) -> Block {
        self
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |all, lane| all | lane) != 0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & !other.0[i]))
    }

    #[inline(always)]
    fn add_lanes(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i].wrapping_add(other.0[i])))
    }

    #[inline(always)]
    fn above(self, other: Self) -> u64 {
        let [a, b]: [[u32; 16]; 2] = bytemuck::cast([self, other]);
        (0..16).map(|i| u64::from(a[i] > b[i]) << i).sum()
    }

    #[inline(always)]
    fn add_reals(self, other: Self) -> Self {
        Self::from_reals(from_fn(|i| self.reals()[i] + other.reals()[i]))
    }

    #[inline(always)]
    fn sub_reals(self, other: Self) -> Self {
        Self::from_reals(from_fn(|i| self.reals()[i] - other.reals()[i]))
    }

    #[inline(always)]
    fn sqrt_reals(self) -> Self {
        Self::from_reals(from_fn(|i| self.reals()[i].sqrt()))
    }

    #[inline(always)]
    fn mul_reals(self, other: Self) -> Self {
        Self::from_reals(from_fn(|i| self.reals()[i] * other.reals()[i]))
    }

    #[inline(always)]
    fn min_reals(self, other: Self) -> Self {
        self.if_reals_below(other, self, other)
    }

    #[inline(always)]
    fn reals_below(self, other: Self) -> u8 {
        pack(from_fn(|i| u8::from(self.reals()[i] < other.reals()[i]))) as u8
    }

    #[inline(always)]
    fn if_reals_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(from_fn(
            |i| if self.reals()[i] < other.reals()[i] { then.0[i] } else { otherwise.0[i] },
        ))
    }

    #[inline(always)]
    fn lanes_up(self, below: Self) -> Self {
        Self(from_fn(|i| if i == 0 { below.0[7] } else { self.0[i - 1] }))
    }

    #[inline(always)]
    fn lanes_down(self, above: Self) -> Self {
        Self(from_fn(|i| if i == 7 { above.0[0] } else { self.0[i + 1] }))
    }
}
