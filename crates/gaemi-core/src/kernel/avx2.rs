//! The AVX2 back end: a block is two registers.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::simd::{BIT_OF_EACH_BYTE, Bits, Block, Simd, operators};

/// Proof that the CPU has the features that [`Avx2::detect`] asks for.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

#[derive(Clone, Copy)]
pub struct Vector([__m256i; 2]);

/// Calls intrinsics, inside a method of [`Avx2`] or [`Vector`].
macro_rules! intrinsics {
    ($calls:expr) => {
        // SAFETY: a token or a vector is at hand, so `detect` found the features. No intrinsic used
        // here takes a pointer.
        unsafe { $calls }
    };
}

/// Applies one intrinsic to both halves of two vectors.
macro_rules! both {
    ($call:ident, $a:expr, $b:expr) => {
        Vector(intrinsics!([$call($a.0[0], $b.0[0]), $call($a.0[1], $b.0[1])]))
    };
}

/// As [`both`], for an intrinsic that takes lanes of `f64`.
macro_rules! both_as_reals {
    ($call:expr, $a:expr, $b:expr) => {{
        let [a, b]: [[__m256d; 2]; 2] = cast([$a.0, $b.0]);
        Vector(cast(intrinsics!([$call(a[0], b[0]), $call(a[1], b[1])])))
    }};
}

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    /// Runs `work`, compiled with this back end's features.
    #[inline(always)]
    pub fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists, so `detect` found every feature listed above.
        unsafe { with_features(work) }
    }

    /// [`Simd::among`] for 32 bytes.
    #[inline(always)]
    fn among_half(self, bytes: __m256i, set: u128) -> u64 {
        let missing = intrinsics!({
            // Byte `b` is in the set if bit `b % 8` of the set's byte `b / 8` is set.
            let quotients = _mm256_and_si256(_mm256_srli_epi16::<3>(bytes), _mm256_set1_epi8(15));
            let set_bytes = _mm256_shuffle_epi8(cast([set; 2]), quotients);
            // A shuffle gives 0 for an index of 128 or more, which rules those bytes out.
            let bits = _mm256_shuffle_epi8(cast([BIT_OF_EACH_BYTE; 4]), bytes);
            let hits = _mm256_and_si256(set_bytes, bits);
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(hits, _mm256_setzero_si256()))
        });
        u64::from(!missing as u32)
    }
}

impl Simd for Avx2 {
    type Bits = Vector;

    #[inline(always)]
    fn load(self, block: &Block) -> Vector {
        Vector(cast(*block))
    }

    #[inline(always)]
    fn matches(self, bytes: &[u8; 64], pattern: &[u8; 64]) -> u64 {
        let Vector([low, high]) =
            both!(_mm256_cmpeq_epi8, Vector(cast(*bytes)), Vector(cast(*pattern)));
        let [low, high] = intrinsics!([_mm256_movemask_epi8(low), _mm256_movemask_epi8(high)]);
        u64::from(low as u32) | u64::from(high as u32) << 32
    }

    #[inline(always)]
    fn among(self, bytes: &[u8; 64], set: u128) -> u64 {
        let [low, high] = cast(*bytes);
        self.among_half(low, set) | self.among_half(high, set) << 32
    }

    #[inline(always)]
    fn stamp(self, bytes: &mut [u8; 64], mask: u64, byte: u8) {
        let bits: __m256i = cast([BIT_OF_EACH_BYTE; 4]);
        // For each of 32 bytes, the byte of the mask that holds its bit.
        let owners: __m256i = cast([[0_u8; 8], [1; 8], [2; 8], [3; 8]]);
        for (half, mask) in bytes.as_chunks_mut::<32>().0.iter_mut().zip([mask, mask >> 32]) {
            *half = cast(intrinsics!({
                let spread = _mm256_shuffle_epi8(_mm256_set1_epi32(mask as i32), owners);
                let chosen = _mm256_cmpeq_epi8(_mm256_and_si256(spread, bits), bits);
                _mm256_blendv_epi8(cast(*half), _mm256_set1_epi8(byte as i8), chosen)
            }));
        }
    }
}

operators! { Vector:
    BitAnd::bitand(a, b: Self) { both!(_mm256_and_si256, a, b) }
    BitOr::bitor(a, b: Self) { both!(_mm256_or_si256, a, b) }
    BitXor::bitxor(a, b: Self) { both!(_mm256_xor_si256, a, b) }
    Shl::shl(a, by: i32) { both!(_mm256_sllv_epi64, a, Self(cast([i64::from(by); 8]))) }
    Shr::shr(a, by: i32) { both!(_mm256_srlv_epi64, a, Self(cast([i64::from(by); 8]))) }
}

impl Vector {
    /// The 512 bits that start 128 bits into `first` and run on through `second` and `third`.
    #[inline(always)]
    fn straddle(self, [first, second, third]: [__m256i; 3]) -> Self {
        Self(intrinsics!([
            _mm256_permute2x128_si256::<0x21>(first, second),
            _mm256_permute2x128_si256::<0x21>(second, third),
        ]))
    }

    /// Each 128 bits of `self` followed by those of `high`, moved down by `BYTES`.
    #[inline(always)]
    fn align<const BYTES: i32>(self, high: Self) -> Self {
        Self(intrinsics!([
            _mm256_alignr_epi8::<BYTES>(high.0[0], self.0[0]),
            _mm256_alignr_epi8::<BYTES>(high.0[1], self.0[1]),
        ]))
    }
}

impl Bits for Vector {
    #[inline(always)]
    fn block(self) -> Block {
        cast(self.0)
    }

    #[inline(always)]
    fn any(self) -> bool {
        let either = intrinsics!(_mm256_or_si256(self.0[0], self.0[1]));
        intrinsics!(_mm256_testz_si256(either, either)) == 0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        both!(_mm256_andnot_si256, other, self)
    }

    #[inline(always)]
    fn add_lanes(self, other: Self) -> Self {
        both!(_mm256_add_epi64, self, other)
    }

    #[inline(always)]
    fn above(self, other: Self) -> u64 {
        // There is no unsigned comparison, but a word is at most another if it is their minimum.
        let least = both!(_mm256_min_epu32, self, other);
        let Self([low, high]) = both!(_mm256_cmpeq_epi32, least, self);
        let [low, high] =
            intrinsics!([_mm256_movemask_ps(cast(low)), _mm256_movemask_ps(cast(high))]);
        u64::from(!(low | high << 8) as u16)
    }

    #[inline(always)]
    fn add_reals(self, other: Self) -> Self {
        both_as_reals!(_mm256_add_pd, self, other)
    }

    #[inline(always)]
    fn sub_reals(self, other: Self) -> Self {
        both_as_reals!(_mm256_sub_pd, self, other)
    }

    #[inline(always)]
    fn sqrt_reals(self) -> Self {
        let [low, high]: [__m256d; 2] = cast(self.0);
        Self(cast(intrinsics!([_mm256_sqrt_pd(low), _mm256_sqrt_pd(high)])))
    }

    #[inline(always)]
    fn mul_reals(self, other: Self) -> Self {
        both_as_reals!(_mm256_mul_pd, self, other)
    }

    #[inline(always)]
    fn min_reals(self, other: Self) -> Self {
        both_as_reals!(_mm256_min_pd, self, other)
    }

    #[inline(always)]
    fn reals_below(self, other: Self) -> u8 {
        let Self([low, high]) = both_as_reals!(_mm256_cmp_pd::<_CMP_LT_OQ>, self, other);
        intrinsics!(_mm256_movemask_pd(cast(low)) | _mm256_movemask_pd(cast(high)) << 4) as u8
    }

    #[inline(always)]
    fn if_reals_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        let is_below = both_as_reals!(_mm256_cmp_pd::<_CMP_LT_OQ>, self, other);
        (then & is_below) | otherwise.without(is_below)
    }

    #[inline(always)]
    fn lanes_up(self, below: Self) -> Self {
        self.straddle([below.0[1], self.0[0], self.0[1]]).align::<8>(self)
    }

    #[inline(always)]
    fn lanes_down(self, above: Self) -> Self {
        self.align::<8>(self.straddle([self.0[0], self.0[1], above.0[0]]))
    }

    #[inline(always)]
    fn halves_up(self, below: Self) -> Self {
        self.straddle([below.0[1], self.0[0], self.0[1]]).align::<12>(self)
    }

    #[inline(always)]
    fn halves_down(self, above: Self) -> Self {
        self.align::<4>(self.straddle([self.0[0], self.0[1], above.0[0]]))
    }
}
