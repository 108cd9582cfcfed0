//! Keeping an array's values as the costs of its cells, or as their heights.

use super::layout::Layout;
use crate::Error;
use crate::message::Message;
use gaemi_core::kernel::dispatch;
use gaemi_core::memory;
use gaemi_core::progress::Hook;
use gaemi_core::volume::{SliceOptions, Volume};

/// The costs read so far, in the file's order. They stay `f32` until one does not fit exactly.
pub(super) enum CostList {
    Single(Vec<f32>),
    Double(Vec<f64>),
}

impl CostList {
    pub(super) fn new() -> Self {
        Self::Single(Vec::new())
    }

    /// Appends `values`. Those whose flag is 0 are solid. `total` is the count in the file's
    /// header.
    pub(super) fn push(&mut self, values: &[f64], flags: &[u8], total: usize) -> Result<(), Error> {
        if let Self::Single(singles) = self
            && !dispatch!(_simd => are_all_single(values, flags))
        {
            *self = Self::Double(memory::collect(singles.iter().copied().map(f64::from))?);
        }
        match self {
            Self::Single(singles) => {
                reserve_up_to(singles, values.len(), total)?;
                singles.extend(values.iter().map(|&value| value as f32));
            }
            Self::Double(doubles) => {
                reserve_up_to(doubles, values.len(), total)?;
                doubles.extend_from_slice(values);
            }
        }
        Ok(())
    }

    /// Returns `mask` with these costs, or else if they `are_heights` with those.
    pub(super) fn attach_to(
        self,
        mask: Volume,
        are_heights: bool,
        layout: &Layout,
        hook: &Hook,
    ) -> Result<Volume, Error> {
        let hook = hook.clone();
        let options = SliceOptions::new().fortran_order(layout.is_fortran_order).on_progress(
            move |progress| hook.report(progress.phase(), progress.done(), progress.total()),
        );
        let result = match self {
            Self::Single(singles) if are_heights => mask.with_heights(&singles, &options),
            Self::Double(doubles) if are_heights => mask.with_heights(&doubles, &options),
            Self::Single(singles) => mask.with_costs(&singles, &options),
            Self::Double(doubles) => mask.with_costs(&doubles, &options),
        };
        result.map_err(|error| match error {
            gaemi_core::Error::NegativeCost { cell, cost } => {
                negative_cost(&layout.name_of(cell), cost).with_cause(error)
            }
            gaemi_core::Error::Height { cell, height } => Error::new(format!(
                "cell {} has the height {height:e}; expected a number within ±1e20, so declare that \
                 value as no data",
                layout.name_of(cell)
            )),
            _ => error.into(),
        })
    }
}

/// Returns true if `f32` holds the cost of every open cell exactly.
#[inline(always)]
fn are_all_single(values: &[f64], flags: &[u8]) -> bool {
    let mut are_single = true;
    for (&value, &flag) in values.iter().zip(flags) {
        are_single &= (f64::from(value as f32) == value) | (flag == 0);
    }
    are_single
}

/// Returns the number of open cells that cost nothing.
pub(super) fn count_free(values: &[f64], flags: &[u8]) -> usize {
    dispatch!(_simd => {
        let mut count = 0;
        for (&value, &flag) in values.iter().zip(flags) {
            count += usize::from((value == 0.0) & (flag != 0));
        }
        count
    })
}

/// Reserves room for `more` costs. The capacity doubles up to `total`, so a header that overstates
/// the count costs no memory.
fn reserve_up_to<T>(
    costs: &mut Vec<T>,
    more: usize,
    total: usize,
) -> Result<(), gaemi_core::Error> {
    let needed = costs.len() + more;
    if needed <= costs.capacity() {
        return Ok(());
    }
    let capacity = costs.capacity().saturating_mul(2).min(total).max(needed);
    costs.try_reserve_exact(capacity - costs.len()).map_err(|_| memory::refused::<T>(capacity))
}

fn negative_cost(cell: &str, cost: f64) -> Error {
    // The shortest digits of an `f32` are those that were typed: -0.1, not -0.10000000149011612.
    let single = cost as f32;
    let cost = if f64::from(single) == cost { format!("{single:?}") } else { format!("{cost:?}") };
    let fault = format!("cell {cell} has the negative cost {cost}; expected 0 or more, or ");
    Error::new(Message::from(fault).option_set_to("open", "0:").text(" to make such cells solid"))
}
