//! Eight `f64` in registers, and the arithmetic that they share with a single one.

use std::f64::consts::{LN_2, LOG2_E};
use std::ops::{Add, Mul, Sub};

use super::simd::{Bits, Block, Simd};

/// An `f64` or a vector of them. Code that is written for both rounds alike in both.
pub(crate) trait Number:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    /// Returns `real` in every lane. `self` only says which kind of number is wanted.
    fn constant(self, real: f64) -> Self;

    /// Returns `then` where `self` is less than `other`, and elsewhere `otherwise`.
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self;

    fn abs(self) -> Self;

    fn sqrt(self) -> Self;

    /// Returns the number whose exponent field is the lowest 11 bits of this one.
    fn low_bits_as_exponent(self) -> Self;

    /// Returns e to the power of a number from 0 to 700, within 1e-13 of it. The standard library's
    /// has no vector form, and rounds differently on each system.
    #[inline(always)]
    fn exponential(self) -> Self {
        /// Adding this rounds to a whole number, and leaves it in the lowest bits with a bias of 1023.
        const ROUNDER: f64 = (3_u64 << 51) as f64 + 1023.0;
        const DEGREE: usize = 11;
        const INVERSE_FACTORIALS: [f64; DEGREE + 1] = {
            let mut terms = [1.0; DEGREE + 1];
            let mut n = 1;
            while n <= DEGREE {
                terms[n] = terms[n - 1] / n as f64;
                n += 1;
            }
            terms
        };

        // e^x = 2^k e^r, where r is so small that a short Taylor series gives its power.
        let biased = self * self.constant(LOG2_E) + self.constant(ROUNDER);
        let rest = self - (biased - self.constant(ROUNDER)) * self.constant(LN_2);
        let mut series = self.constant(INVERSE_FACTORIALS[DEGREE]);
        for n in (0..DEGREE).rev() {
            series = series * rest + self.constant(INVERSE_FACTORIALS[n]);
        }
        series * biased.low_bits_as_exponent()
    }
}

const MANTISSA_BITS: i32 = 52;

impl Number for f64 {
    #[inline(always)]
    fn constant(self, real: f64) -> Self {
        real
    }

    #[inline(always)]
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        if self < other { then } else { otherwise }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn low_bits_as_exponent(self) -> Self {
        Self::from_bits(self.to_bits() << MANTISSA_BITS)
    }
}

/// A [`Block`] of `f64` in registers. None may be NaN.
///
/// Every back end rounds as plain `f64` does, so all give the same results to the last bit.
#[derive(Clone, Copy)]
pub(crate) struct Reals<S: Simd>(S::Bits, S);

impl<S: Simd> Reals<S> {
    #[inline(always)]
    pub(crate) fn load(simd: S, block: &Block) -> Self {
        Self(simd.load(block), simd)
    }

    /// `real` in every lane.
    #[inline(always)]
    pub(crate) fn splat(simd: S, real: f64) -> Self {
        Self(simd.splat(real.to_bits()), simd)
    }

    #[inline(always)]
    pub(crate) fn block(self) -> Block {
        self.0.block()
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self(self.0.min_reals(other.0), self.1)
    }

    /// Bit `i` is set if lane `i` is less than that of `other`.
    #[inline(always)]
    pub(crate) fn below(self, other: Self) -> u8 {
        self.0.reals_below(other.0)
    }

    /// Returns for each lane the one before it, and the one after it. The first and the last lane
    /// have `outside` as a neighbour, which must be the same in all lanes.
    #[inline(always)]
    pub(crate) fn beside(self, outside: Self) -> [Self; 2] {
        [Self(self.0.lanes_up(outside.0), self.1), Self(self.0.lanes_down(outside.0), self.1)]
    }

    /// Returns for each lane the minimum of the two [beside](Self::beside) it.
    #[inline(always)]
    pub(crate) fn least_beside(self, outside: Self) -> Self {
        let [before, after] = self.beside(outside);
        before.min(after)
    }
}

impl<S: Simd> Number for Reals<S> {
    #[inline(always)]
    fn constant(self, real: f64) -> Self {
        Self::splat(self.1, real)
    }

    #[inline(always)]
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(self.0.if_reals_below(other.0, then.0, otherwise.0), self.1)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.without(self.constant(-0.0).0), self.1)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt_reals(), self.1)
    }

    #[inline(always)]
    fn low_bits_as_exponent(self) -> Self {
        Self(self.0 << MANTISSA_BITS, self.1)
    }
}

macro_rules! operator {
    ($name:ident::$method:ident, $kernel:ident) => {
        impl<S: Simd> $name for Reals<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$kernel(other.0), self.1)
            }
        }
    };
}

operator!(Add::add, add_reals);
operator!(Sub::sub, sub_reals);
operator!(Mul::mul, mul_reals);
