//! A cost for each cell of a volume. Heights are stored in the same type.
//!
//! Costs are stored in C order, with infinity at every solid cell, so a search need not read the
//! volume's bits. They take four bytes each if `f32` holds them all exactly, and else eight.

use std::ops::Range;

use bytemuck::Pod;

use crate::kernel::Prefetcher;
use crate::memory::Zeroed;

/// Greater costs are clamped to this, so that no sum overflows. A route can have 2^40 steps of
/// length 1e20, which leaves a margin of 1e25.
pub(super) const MAX_STORED_COST: f64 = 1e250;
/// A route that costs less than this crosses no clamped cell, even at the least spacing.
pub(super) const MAX_ROUTE_COST: f64 = 1e200;

pub(super) enum Costs {
    Single(Zeroed<f32>),
    Double(Zeroed<f64>),
}

impl Costs {
    /// Returns the cost of the cell at `index` in C order.
    #[inline(always)]
    pub(super) fn at(&self, index: usize) -> f64 {
        match self {
            Self::Single(costs) => f64::from(costs[index]),
            Self::Double(costs) => costs[index],
        }
    }

    /// Queues the costs of the cells at `indices` for prefetching.
    #[inline(always)]
    pub(super) fn prefetch(&self, indices: Range<usize>, prefetcher: &mut Prefetcher) {
        match self {
            Self::Single(costs) => prefetcher.add(&costs[indices]),
            Self::Double(costs) => prefetcher.add(&costs[indices]),
        }
    }

    /// Copies the costs of the cells at `indices` to the start of `out`.
    #[inline(always)]
    pub(super) fn read(&self, indices: Range<usize>, out: &mut [f64]) {
        match self {
            Self::Single(costs) => widen(&costs[indices], out),
            Self::Double(costs) => widen(&costs[indices], out),
        }
    }
}

#[inline(always)]
fn widen<T: Pod + Into<f64>>(costs: &[T], out: &mut [f64]) {
    for (wide, &cost) in out.iter_mut().zip(costs) {
        *wide = cost.into();
    }
}

impl PartialEq for Costs {
    fn eq(&self, other: &Self) -> bool {
        // Equal costs are always stored in the same type.
        match (self, other) {
            (Self::Single(ours), Self::Single(theirs)) => **ours == **theirs,
            (Self::Double(ours), Self::Double(theirs)) => **ours == **theirs,
            _ => false,
        }
    }
}
