//! From decompressed rows to samples in native byte order.
//!
//! A predictor stores differences along each row, since those compress better. Undoing it is a
//! running sum that wraps around.

use std::num::Wrapping;
use std::ops::Add;

use bytemuck::Pod;

use crate::Error;
use crate::volume::dtype::Kind;
use crate::volume::image::Pixels;
use gaemi_core::memory;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Predictor {
    None,
    /// TIFF 6, section 14: differences of samples, taken as whole numbers.
    Horizontal,
    /// Adobe's TIFF Technical Note 3: a row holds the highest byte of every sample, then the second
    /// highest and so on, as differences of bytes.
    FloatingPoint,
}

impl Predictor {
    /// Returns the predictor with this `code` in the Predictor tag.
    pub(super) fn new(code: Option<u64>, pixels: &Pixels) -> Result<Self, Error> {
        match code.unwrap_or(1) {
            1 => Ok(Self::None),
            2 if pixels.bits >= 8 => Ok(Self::Horizontal),
            3 if pixels.dtype.kind == Kind::Float => Ok(Self::FloatingPoint),
            other => Err(Error::new(format!(
                "Predictor is {other}; expected 1, 2 with at least 8 bits, or 3 with floats"
            ))),
        }
    }

    /// Restores the samples of whole rows of `row_bytes`, from a file in the given byte order.
    pub(super) fn undo(
        self,
        rows: &mut [u8],
        row_bytes: usize,
        pixels: &Pixels,
        is_big_endian: bool,
    ) -> Result<(), Error> {
        let size = pixels.dtype.bytes;
        let stride = pixels.interleaved();
        if self == Self::FloatingPoint {
            let mut sorted = memory::filled(row_bytes, 0)?;
            for row in rows.chunks_exact_mut(row_bytes) {
                accumulate::<u8>(row, stride);
                sorted.copy_from_slice(row);
                match size {
                    2 => gather_bytes::<2>(&sorted, row),
                    4 => gather_bytes::<4>(&sorted, row),
                    _ => gather_bytes::<8>(&sorted, row),
                }
            }
            return Ok(());
        }

        if is_big_endian != cfg!(target_endian = "big") {
            match size {
                1 => {}
                2 => map_samples(rows, u16::swap_bytes),
                4 => map_samples(rows, u32::swap_bytes),
                _ => map_samples(rows, u64::swap_bytes),
            }
        }
        if self == Self::Horizontal {
            for row in rows.chunks_exact_mut(row_bytes) {
                match size {
                    1 => accumulate::<u8>(row, stride),
                    2 => accumulate::<u16>(row, stride),
                    4 => accumulate::<u32>(row, stride),
                    _ => accumulate::<u64>(row, stride),
                }
            }
        }
        Ok(())
    }
}

/// Replaces each sample in `bytes`, which need not be aligned.
#[inline(always)]
fn map_samples<T: Pod>(bytes: &mut [u8], mut map: impl FnMut(T) -> T) {
    for sample in bytes.chunks_exact_mut(size_of::<T>()) {
        let mapped = map(bytemuck::pod_read_unaligned(sample));
        sample.copy_from_slice(bytemuck::bytes_of(&mapped));
    }
}

/// Replaces the samples of each of `stride` interleaved channels by their running sum.
fn accumulate<T: Pod>(row: &mut [u8], stride: usize)
where
    Wrapping<T>: Add<Output = Wrapping<T>>,
{
    // With one channel, the sum can stay in a register.
    if stride == 1 {
        let mut sum = Wrapping(T::zeroed());
        map_samples(row, |difference| {
            sum = sum + Wrapping(difference);
            sum.0
        });
        return;
    }
    let mut sums = vec![Wrapping(T::zeroed()); stride];
    let mut channel = 0;
    map_samples(row, |difference| {
        let sum = sums[channel] + Wrapping(difference);
        sums[channel] = sum;
        channel = if channel + 1 == stride { 0 } else { channel + 1 };
        sum.0
    });
}

/// Puts together the `SIZE` bytes of each sample of `row`, which are `sorted` by significance. With a
/// constant size, the inner loop is unrolled and the outer one vectorised.
fn gather_bytes<const SIZE: usize>(sorted: &[u8], row: &mut [u8]) {
    let (samples, _) = row.as_chunks_mut::<SIZE>();
    let count = samples.len();
    let runs: [&[u8]; SIZE] = std::array::from_fn(|place| {
        let rank = if cfg!(target_endian = "big") { place } else { SIZE - 1 - place };
        &sorted[rank * count..][..count]
    });
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample = std::array::from_fn(|place| runs[place][index]);
    }
}
