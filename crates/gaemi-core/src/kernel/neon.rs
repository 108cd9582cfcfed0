//! The NEON back end, for 64-bit Arm: a block is four registers.
//!
//! NEON has no instruction that turns a comparison into a mask of bits. Instead, each byte of the
//! comparison keeps only the bit that stands for its place, and groups of eight bytes are summed.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;

use bytemuck::cast;

use super::simd::{BIT_OF_EACH_BYTE, Bits, Block, Simd, operators};

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

#[derive(Clone, Copy)]
pub struct Vector([uint64x2_t; 4]);

/// Calls intrinsics, inside a method of [`Neon`] or [`Vector`].
macro_rules! intrinsics {
    ($calls:expr) => {
        // SAFETY: a token or a vector is at hand, so `detect` found the feature. No intrinsic used
        // here takes a pointer.
        unsafe { $calls }
    };
}

/// Applies one intrinsic to each of the four pairs of registers in two arrays.
macro_rules! each_quarter {
    ($call:expr, $a:expr, $b:expr) => {{
        let [a0, a1, a2, a3] = $a;
        let [b0, b1, b2, b3] = $b;
        intrinsics!([$call(a0, b0), $call(a1, b1), $call(a2, b2), $call(a3, b3)])
    }};
}

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    /// Runs `work`, compiled with this back end's features.
    #[inline(always)]
    pub fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "neon")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists, so `detect` found the feature.
        unsafe { with_features(work) }
    }

    /// Packs 64 bytes that are each all ones or all zeros into 64 bits.
    #[inline(always)]
    fn pack(self, flags: [uint8x16_t; 4]) -> u64 {
        let [a, b, c, d] = each_quarter!(vandq_u8, flags, repeated([BIT_OF_EACH_BYTE; 2]));
        intrinsics!({
            let sums_of_four = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
            let sums_of_eight = vpaddq_u8(sums_of_four, sums_of_four);
            vgetq_lane_u64::<0>(cast(sums_of_eight))
        })
    }
}

/// Sixteen bytes in each of four registers.
#[inline(always)]
fn repeated(bytes: impl bytemuck::Pod) -> [uint8x16_t; 4] {
    [cast(bytes); 4]
}

impl Simd for Neon {
    type Bits = Vector;

    #[inline(always)]
    fn load(self, block: &Block) -> Vector {
        Vector(cast(*block))
    }

    #[inline(always)]
    fn matches(self, bytes: &[u8; 64], pattern: &[u8; 64]) -> u64 {
        let bytes: [uint8x16_t; 4] = cast(*bytes);
        let pattern: [uint8x16_t; 4] = cast(*pattern);
        self.pack(each_quarter!(vceqq_u8, bytes, pattern))
    }

    #[inline(always)]
    fn among(self, bytes: &[u8; 64], set: u128) -> u64 {
        // Byte `b` is in the set if bit `b % 8` of the set's byte `b / 8` is set. A look-up gives 0
        // for an index of 16 or more, which rules out the bytes from 128.
        let bytes: [uint8x16_t; 4] = cast(*bytes);
        let quotients = each_quarter!(vshlq_u8, bytes, [cast([-3_i8; 16]); 4]);
        let remainders = each_quarter!(vandq_u8, bytes, repeated([7_u8; 16]));
        let set_bytes = each_quarter!(vqtbl1q_u8, repeated(set), quotients);
        let bits = each_quarter!(vqtbl1q_u8, repeated([BIT_OF_EACH_BYTE; 2]), remainders);
        self.pack(each_quarter!(vtstq_u8, set_bytes, bits))
    }

    #[inline(always)]
    fn stamp(self, bytes: &mut [u8; 64], mask: u64, byte: u8) {
        // For each of the 64 bytes, the byte of the mask that holds its bit.
        const OWNERS: [[u8; 8]; 8] =
            [[0; 8], [1; 8], [2; 8], [3; 8], [4; 8], [5; 8], [6; 8], [7; 8]];
        let owners: [uint8x16_t; 4] = cast(OWNERS);
        let mask_bytes = each_quarter!(vqtbl1q_u8, repeated([mask; 2]), owners);
        let chosen = each_quarter!(vtstq_u8, mask_bytes, repeated([BIT_OF_EACH_BYTE; 2]));
        for (quarter, chosen) in bytes.as_chunks_mut::<16>().0.iter_mut().zip(chosen) {
            *quarter = cast(intrinsics!(vbslq_u8(chosen, vdupq_n_u8(byte), cast(*quarter))));
        }
    }
}

operators! { Vector:
    BitAnd::bitand(a, b: Self) { Self(each_quarter!(vandq_u64, a.0, b.0)) }
    BitOr::bitor(a, b: Self) { Self(each_quarter!(vorrq_u64, a.0, b.0)) }
    BitXor::bitxor(a, b: Self) { Self(each_quarter!(veorq_u64, a.0, b.0)) }
    Shl::shl(a, by: i32) { a.shifted_left(by) }
    Shr::shr(a, by: i32) { a.shifted_left(-by) }
}

impl Vector {
    #[inline(always)]
    fn reals(self) -> [float64x2_t; 4] {
        cast(self.0)
    }

    /// A negative count shifts to the right.
    #[inline(always)]
    fn shifted_left(self, by: i32) -> Self {
        let counts: int64x2_t = cast([i64::from(by); 2]);
        Self(each_quarter!(vshlq_u64, self.0, [counts; 4]))
    }

    /// Each register of `self` followed by that of `high`, moved down by `BYTES`.
    #[inline(always)]
    fn align<const BYTES: i32>(self, high: Self) -> Self {
        let low: [uint8x16_t; 4] = cast(self.0);
        let high: [uint8x16_t; 4] = cast(high.0);
        Self(cast(each_quarter!(vextq_u8::<BYTES>, low, high)))
    }

    /// The register before each, where the last of `below` comes before the first.
    #[inline(always)]
    fn predecessors(self, below: Self) -> Self {
        Self([below.0[3], self.0[0], self.0[1], self.0[2]])
    }

    /// The register after each, where the first of `above` comes after the last.
    #[inline(always)]
    fn successors(self, above: Self) -> Self {
        Self([self.0[1], self.0[2], self.0[3], above.0[0]])
    }
}

impl Bits for Vector {
    #[inline(always)]
    fn block(self) -> Block {
        cast(self.0)
    }

    #[inline(always)]
    fn any(self) -> bool {
        let [a, b, c, d] = self.0;
        intrinsics!({
            let union = vorrq_u64(vorrq_u64(a, b), vorrq_u64(c, d));
            vmaxvq_u32(cast(union)) != 0
        })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(each_quarter!(vbicq_u64, self.0, other.0))
    }

    #[inline(always)]
    fn add_lanes(self, other: Self) -> Self {
        Self(each_quarter!(vaddq_u64, self.0, other.0))
    }

    #[inline(always)]
    fn above(self, other: Self) -> u64 {
        let words: [uint32x4_t; 4] = cast(self.0);
        let others: [uint32x4_t; 4] = cast(other.0);
        let [a, b, c, d] = each_quarter!(vcgtq_u32, words, others);
        intrinsics!({
            // Two rounds of taking every other half narrow the sixteen results to a byte each.
            let low = vuzp1q_u16(cast(a), cast(b));
            let high = vuzp1q_u16(cast(c), cast(d));
            let flags = vuzp1q_u8(cast(low), cast(high));
            let bits = vandq_u8(flags, cast([BIT_OF_EACH_BYTE; 2]));
            u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
        })
    }

    #[inline(always)]
    fn add_reals(self, other: Self) -> Self {
        Self(cast(each_quarter!(vaddq_f64, self.reals(), other.reals())))
    }

    #[inline(always)]
    fn sub_reals(self, other: Self) -> Self {
        Self(cast(each_quarter!(vsubq_f64, self.reals(), other.reals())))
    }

    #[inline(always)]
    fn sqrt_reals(self) -> Self {
        let [a, b, c, d] = self.reals();
        Self(cast(intrinsics!([vsqrtq_f64(a), vsqrtq_f64(b), vsqrtq_f64(c), vsqrtq_f64(d)])))
    }

    #[inline(always)]
    fn mul_reals(self, other: Self) -> Self {
        Self(cast(each_quarter!(vmulq_f64, self.reals(), other.reals())))
    }

    #[inline(always)]
    fn min_reals(self, other: Self) -> Self {
        Self(cast(each_quarter!(vminq_f64, self.reals(), other.reals())))
    }

    #[inline(always)]
    fn reals_below(self, other: Self) -> u8 {
        let [a, b, c, d] = each_quarter!(vcltq_f64, self.reals(), other.reals());
        intrinsics!({
            // Three rounds of taking every other half narrow the eight results to a byte each.
            let low = vuzp1q_u32(cast(a), cast(b));
            let high = vuzp1q_u32(cast(c), cast(d));
            let flags = vmovn_u16(vuzp1q_u16(cast(low), cast(high)));
            vaddv_u8(vand_u8(flags, cast(BIT_OF_EACH_BYTE)))
        })
    }

    #[inline(always)]
    fn if_reals_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        let is_below = Self(each_quarter!(vcltq_f64, self.reals(), other.reals()));
        (then & is_below) | otherwise.without(is_below)
    }

    #[inline(always)]
    fn lanes_up(self, below: Self) -> Self {
        self.predecessors(below).align::<8>(self)
    }

    #[inline(always)]
    fn lanes_down(self, above: Self) -> Self {
        self.align::<8>(self.successors(above))
    }

    #[inline(always)]
    fn halves_up(self, below: Self) -> Self {
        self.predecessors(below).align::<12>(self)
    }

    #[inline(always)]
    fn halves_down(self, above: Self) -> Self {
        self.align::<4>(self.successors(above))
    }
}
