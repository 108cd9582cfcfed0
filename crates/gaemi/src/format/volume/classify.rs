//! Sorting samples of any type into open and solid.
//!
//! The loops here are plain, without branches or early exits, so that the compiler turns them into
//! vector code for each type and each back end.

use std::fmt::Display;

use bytemuck::Pod;
use half::f16;

use super::dtype::{Dtype, Kind};
use super::open::{Interval, Open};
use crate::format::Error;
use crate::format::message::Message;
use crate::kernel::dispatch;

/// Sorts the samples of one array, a piece at a time.
pub(super) trait Classifier {
    /// Sets the flag of each open sample to 1. The flags start as 0, and `bytes` has a sample for each
    /// in native byte order.
    fn classify(&mut self, bytes: &[u8], flags: &mut [u8]) -> Result<(), Error>;

    /// The values met, if the array was taken for a mask and has two.
    fn both_values(&self) -> Option<[String; 2]>;
}

/// The classifier for samples of this type.
///
/// With no values `chosen`, the array must be a mask: it has at most two values, and what is not zero
/// is open. A grey scan would otherwise come out nearly all open, with no word of it.
pub(super) fn classifier(dtype: Dtype, chosen: Option<&Open>) -> Box<dyn Classifier> {
    let is_mask = chosen.is_none();
    let open = chosen.cloned().unwrap_or_else(Open::nonzero);
    macro_rules! whole {
        ($type:ty) => {{
            let wide = open.whole_intervals(<$type>::MIN.into(), <$type>::MAX.into());
            let narrow =
                |Interval { first, last }| Interval { first: first as $type, last: last as $type };
            boxed(wide.into_iter().map(narrow).collect(), |sample: $type| sample, is_mask)
        }};
    }
    match (dtype.kind, dtype.bytes) {
        (Kind::Unsigned, 1) => whole!(u8),
        (Kind::Unsigned, 2) => whole!(u16),
        (Kind::Unsigned, 4) => whole!(u32),
        (Kind::Unsigned, _) => whole!(u64),
        (Kind::Signed, 1) => whole!(i8),
        (Kind::Signed, 2) => whole!(i16),
        (Kind::Signed, 4) => whole!(i32),
        (Kind::Signed, _) => whole!(i64),
        (Kind::Float, 2) => {
            let intervals = open.real_intervals(|real| f16::from_f64(real).to_f64());
            boxed(intervals, |bits: u16| f16::from_bits(bits).to_f64(), is_mask)
        }
        (Kind::Float, 4) => {
            let intervals = open.real_intervals(|real| f64::from(real as f32));
            boxed(intervals, |sample: f32| f64::from(sample), is_mask)
        }
        (Kind::Float, _) => boxed(open.real_intervals(|real| real), |sample: f64| sample, is_mask),
    }
}

fn boxed<Sample: Pod, Value: Copy + PartialOrd + Display + 'static>(
    open: Vec<Interval<Value>>,
    value_of: impl Fn(Sample) -> Value + 'static,
    is_mask: bool,
) -> Box<dyn Classifier> {
    let mask_values = is_mask.then(Vec::new);
    Box::new(ByIntervals { open, value_of, mask_values, samples: Vec::new() })
}

/// Samples are stored as `Sample`, and compared as `Value`.
struct ByIntervals<Sample, Value, F> {
    open: Vec<Interval<Value>>,
    value_of: F,
    /// For a mask, its distinct values so far, but for NaN.
    mask_values: Option<Vec<Value>>,
    /// A copy of the current piece, since its bytes may not be aligned for a `Sample`.
    samples: Vec<Sample>,
}

impl<Sample, Value, F> Classifier for ByIntervals<Sample, Value, F>
where
    Sample: Pod,
    Value: Copy + PartialOrd + Display,
    F: Fn(Sample) -> Value,
{
    fn classify(&mut self, bytes: &[u8], flags: &mut [u8]) -> Result<(), Error> {
        self.samples.resize(flags.len(), Sample::zeroed());
        bytemuck::cast_slice_mut(&mut self.samples).copy_from_slice(bytes);
        let values = || self.samples.iter().map(|&sample| (self.value_of)(sample));

        for &interval in &self.open {
            dispatch!(_simd => flag_within(interval, values(), flags));
        }
        // A mask shows a new value only twice, so the slow loop hardly ever runs.
        if let Some(known) = &mut self.mask_values
            && !dispatch!(_simd => are_all_known(values(), known))
        {
            learn_values(values(), known)?;
        }
        Ok(())
    }

    fn both_values(&self) -> Option<[String; 2]> {
        match self.mask_values.as_deref()? {
            [first, second] => Some([first.to_string(), second.to_string()]),
            _ => None,
        }
    }
}

#[inline(always)]
fn flag_within<Value: Copy + PartialOrd>(
    Interval { first, last }: Interval<Value>,
    values: impl Iterator<Item = Value>,
    flags: &mut [u8],
) {
    for (flag, value) in flags.iter_mut().zip(values) {
        *flag |= u8::from((first <= value) & (value <= last));
    }
}

/// Whether each of `values` is NaN or among the at most two that are `known`.
#[inline(always)]
fn are_all_known<Value: Copy + PartialOrd>(
    values: impl Iterator<Item = Value>,
    known: &[Value],
) -> bool {
    let (Some(&first), Some(&last)) = (known.first(), known.last()) else { return false };
    let mut are_known = true;
    for value in values {
        are_known &= (value == first) | (value == last) | is_nan(value);
    }
    are_known
}

/// Adds the new ones of `values` to those `known`, and refuses a third.
fn learn_values<Value: Copy + PartialOrd + Display>(
    values: impl Iterator<Item = Value>,
    known: &mut Vec<Value>,
) -> Result<(), Error> {
    for value in values {
        if is_nan(value) || known.contains(&value) {
            continue;
        }
        if let [first, second] = known[..] {
            let fault =
                format!("there are more than two values, such as {first}, {second} and {value}");
            let message = Message::from(fault)
                .text("; expected ")
                .option("open")
                .text(" to say which can be entered, as in ")
                .option_set_to("open", second)
                .text(" or ")
                .option_set_to("open", "0:120");
            return Err(Error::bad_option(message));
        }
        known.push(value);
    }
    Ok(())
}

/// NaN is the one value that has no order with itself. For whole numbers, this compiles to `false`.
#[inline(always)]
fn is_nan<Value: PartialOrd>(value: Value) -> bool {
    value.partial_cmp(&value).is_none()
}
