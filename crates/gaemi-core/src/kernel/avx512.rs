//! The AVX-512 back end: a block is one register. It needs only F, BW and VL, so Skylake has it.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::Avx2;
use super::simd::{BIT_OF_EACH_BYTE, Bits, Block, Simd, operators};

/// Proof that the CPU has the features that [`Avx512::detect`] asks for.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

#[derive(Clone, Copy)]
pub struct Vector(__m512i);

/// Calls intrinsics, inside a method of [`Avx512`] or [`Vector`].
macro_rules! intrinsics {
    ($calls:expr) => {
        // SAFETY: a token or a vector is at hand, so `detect` found the features. No intrinsic used
        // here takes a pointer.
        unsafe { $calls }
    };
}

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl");
        (found && Avx2::detect().is_some()).then_some(Self(()))
    }

    /// Runs `work`, compiled with this back end's features.
    #[inline(always)]
    pub fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists, so `detect` found every feature listed above.
        unsafe { with_features(work) }
    }
}

impl Simd for Avx512 {
    type Bits = Vector;

    #[inline(always)]
    fn load(self, block: &Block) -> Vector {
        Vector(cast(*block))
    }

    #[inline(always)]
    fn matches(self, bytes: &[u8; 64], pattern: &[u8; 64]) -> u64 {
        intrinsics!(_mm512_cmpeq_epi8_mask(cast(*bytes), cast(*pattern)))
    }

    #[inline(always)]
    fn among(self, bytes: &[u8; 64], set: u128) -> u64 {
        let bytes: __m512i = cast(*bytes);
        intrinsics!({
            // Byte `b` is in the set if bit `b % 8` of the set's byte `b / 8` is set.
            let quotients = _mm512_and_si512(_mm512_srli_epi16::<3>(bytes), _mm512_set1_epi8(15));
            let set_bytes = _mm512_shuffle_epi8(cast([set; 4]), quotients);
            // A shuffle gives 0 for an index of 128 or more, which rules those bytes out.
            let bits = _mm512_shuffle_epi8(cast([BIT_OF_EACH_BYTE; 8]), bytes);
            _mm512_test_epi8_mask(set_bytes, bits)
        })
    }

    #[inline(always)]
    fn stamp(self, bytes: &mut [u8; 64], mask: u64, byte: u8) {
        *bytes = cast(intrinsics!(_mm512_mask_set1_epi8(cast(*bytes), mask, byte as i8)));
    }
}

operators! { Vector:
    BitAnd::bitand(a, b: Self) { Self(intrinsics!(_mm512_and_si512(a.0, b.0))) }
    BitOr::bitor(a, b: Self) { Self(intrinsics!(_mm512_or_si512(a.0, b.0))) }
    BitXor::bitxor(a, b: Self) { Self(intrinsics!(_mm512_xor_si512(a.0, b.0))) }
    Shl::shl(a, by: i32) { Self(intrinsics!(_mm512_sll_epi64(a.0, _mm_cvtsi32_si128(by)))) }
    Shr::shr(a, by: i32) { Self(intrinsics!(_mm512_srl_epi64(a.0, _mm_cvtsi32_si128(by)))) }
}

impl Bits for Vector {
    #[inline(always)]
    fn block(self) -> Block {
        cast(self.0)
    }

    #[inline(always)]
    fn any(self) -> bool {
        intrinsics!(_mm512_test_epi32_mask(self.0, self.0)) != 0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(intrinsics!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn add_lanes(self, other: Self) -> Self {
        Self(intrinsics!(_mm512_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn above(self, other: Self) -> u64 {
        intrinsics!(_mm512_cmpgt_epu32_mask(self.0, other.0)).into()
    }

    #[inline(always)]
    fn add_reals(self, other: Self) -> Self {
        Self(cast(intrinsics!(_mm512_add_pd(cast(self.0), cast(other.0)))))
    }

    #[inline(always)]
    fn sub_reals(self, other: Self) -> Self {
        Self(cast(intrinsics!(_mm512_sub_pd(cast(self.0), cast(other.0)))))
    }

    #[inline(always)]
    fn sqrt_reals(self) -> Self {
        Self(cast(intrinsics!(_mm512_sqrt_pd(cast(self.0)))))
    }

    #[inline(always)]
    fn mul_reals(self, other: Self) -> Self {
        Self(cast(intrinsics!(_mm512_mul_pd(cast(self.0), cast(other.0)))))
    }

    #[inline(always)]
    fn min_reals(self, other: Self) -> Self {
        Self(cast(intrinsics!(_mm512_min_pd(cast(self.0), cast(other.0)))))
    }

    #[inline(always)]
    fn reals_below(self, other: Self) -> u8 {
        intrinsics!(_mm512_cmplt_pd_mask(cast(self.0), cast(other.0)))
    }

    #[inline(always)]
    fn if_reals_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(intrinsics!(_mm512_mask_blend_epi64(self.reals_below(other), otherwise.0, then.0)))
    }

    #[inline(always)]
    fn lanes_up(self, below: Self) -> Self {
        Self(intrinsics!(_mm512_alignr_epi64::<7>(self.0, below.0)))
    }

    #[inline(always)]
    fn lanes_down(self, above: Self) -> Self {
        Self(intrinsics!(_mm512_alignr_epi64::<1>(above.0, self.0)))
    }

    #[inline(always)]
    fn halves_up(self, below: Self) -> Self {
        Self(intrinsics!(_mm512_alignr_epi32::<15>(self.0, below.0)))
    }

    #[inline(always)]
    fn halves_down(self, above: Self) -> Self {
        Self(intrinsics!(_mm512_alignr_epi32::<1>(above.0, self.0)))
    }
}
