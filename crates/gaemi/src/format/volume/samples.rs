//! From a stream of samples to a volume, a piece at a time.

use std::fmt::Display;
use std::io::{ErrorKind, Read, Seek};

use bytemuck::Pod;
use half::f16;

use super::dtype::Kind;
use super::{Contents, Dtype, Open, Options};
use crate::format::message::Message;
use crate::format::peeked::Peeked;
use crate::format::{Error, Warning};
use crate::kernel::dispatch;
use crate::shape::{self, Sides};
use crate::volume::Builder;

/// How many samples are handled at once.
const PIECE: usize = 1 << 14;

pub(super) fn read_raw(
    mut input: Peeked<impl Read + Seek>,
    options: &Options,
) -> Result<Contents, Error> {
    let sides = options.shape.as_deref().unwrap_or_default();
    let mut samples = Samples::new(sides, options.dtype.unwrap_or(Dtype::BYTE), options)?;
    let (needed, sides) = (samples.byte_count(), Sides(sides));
    let misfit = |size: &dyn Display| {
        Error::new(
            Message::from(format!(
                "the file has {size} bytes; expected {needed}, for {sides} samples of the "
            ))
            .option("dtype"),
        )
    };
    if let Some(size) = input.size().filter(|&size| size != needed) {
        return Err(misfit(&size));
    }
    samples.read(&mut input, needed)?;
    if input.read(&mut [0])? > 0 {
        return Err(misfit(&"more"));
    }
    samples.finish()
}

/// Takes the samples of an array in C order.
pub(super) struct Samples {
    builder: Builder,
    axes: usize,
    count: usize,
    dtype: Dtype,
    sorter: Box<dyn Sorter>,
    flags: Vec<u8>,
    warnings: Vec<Warning>,
}

impl Samples {
    pub(super) fn new(sides: &[usize], dtype: Dtype, options: &Options) -> Result<Self, Error> {
        let shape = match *sides {
            [a, b] => [1, a, b],
            [a, b, c] => [a, b, c],
            _ => {
                let count = sides.len();
                let noun = if count == 1 { "axis" } else { "axes" };
                let message =
                    format!("the array of shape {sides:?} has {count} {noun}; expected 2 or 3");
                return Err(Error::new(message));
            }
        };
        Ok(Self {
            builder: Builder::new(shape)?,
            axes: sides.len(),
            count: shape::cell_count(shape)?,
            dtype,
            sorter: sorter(dtype, options.open.as_ref()),
            flags: Vec::new(),
            warnings: Vec::new(),
        })
    }

    /// The size of all the samples.
    pub(super) fn byte_count(&self) -> u64 {
        self.count as u64 * self.dtype.bytes as u64
    }

    pub(super) fn read(&mut self, input: &mut dyn Read, mut bytes: u64) -> Result<(), Error> {
        let mut buffer = vec![0; PIECE * self.dtype.bytes];
        while bytes > 0 {
            let piece = &mut buffer[..bytes.min((PIECE * self.dtype.bytes) as u64) as usize];
            input.read_exact(piece).map_err(|error| match error.kind() {
                ErrorKind::UnexpectedEof => Error::new(format!(
                    "the file is cut off; expected {} bytes of samples",
                    self.byte_count()
                )),
                _ => error.into(),
            })?;
            bytes -= piece.len() as u64;
            self.push(piece)?;
        }
        Ok(())
    }

    /// Takes whole samples, and leaves their bytes in any order.
    pub(super) fn push(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        let Dtype { bytes: size, is_big_endian, .. } = self.dtype;
        for piece in bytes.chunks_mut(PIECE * size) {
            if size > 1 && is_big_endian != cfg!(target_endian = "big") {
                piece.chunks_exact_mut(size).for_each(<[u8]>::reverse);
            }
            self.flags.clear();
            self.flags.resize(piece.len() / size, 0);
            self.sorter.sort(piece, &mut self.flags)?;
            self.builder.push_cells(&self.flags)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Contents, Error> {
        let volume = self.builder.finish()?;
        if let Some([a, b]) =
            self.sorter.both_values().filter(|_| volume.open_count() == self.count)
        {
            let message = Message::from(format!(
                "the values are {a} and {b}, so all is open; pick one with "
            ))
            .option("open");
            self.warnings.push(Warning::new(message));
        }
        Ok(Contents { warnings: self.warnings, ..Contents::new(volume, self.axes) })
    }
}

/// Sorts samples of one type into open and solid.
trait Sorter {
    /// Sets the flags of the open samples to 1.
    fn sort(&mut self, bytes: &[u8], flags: &mut [u8]) -> Result<(), Error>;

    /// The values met, if they were watched and are two.
    fn both_values(&self) -> Option<[String; 2]>;
}

/// Samples are stored as `T`, and compared as `U`.
struct Runs<T, U, F> {
    runs: Vec<[U; 2]>,
    widen: F,
    /// The distinct values so far, if there may be only two.
    seen: Option<Vec<U>>,
    samples: Vec<T>,
}

fn sorter(dtype: Dtype, chosen: Option<&Open>) -> Box<dyn Sorter> {
    let open = chosen.cloned().unwrap_or_else(Open::nonzero);
    macro_rules! runs {
        ($runs:expr, $widen:expr) => {{
            let seen = chosen.is_none().then(Vec::new);
            Box::new(Runs { runs: $runs, widen: $widen, seen, samples: Vec::new() })
        }};
    }
    macro_rules! whole {
        ($type:ty) => {{
            let runs = open.whole_runs([<$type>::MIN.into(), <$type>::MAX.into()]).into_iter();
            runs!(runs.map(|run| run.map(|end| end as $type)).collect(), |value: $type| value)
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
            let widen = |bits| f16::from_bits(bits).to_f64();
            runs!(open.real_runs(|real| f16::from_f64(real).to_f64()), widen)
        }
        (Kind::Float, 4) => {
            runs!(open.real_runs(|real| f64::from(real as f32)), |real: f32| f64::from(real))
        }
        (Kind::Float, _) => runs!(open.real_runs(|real| real), |real: f64| real),
    }
}

impl<T: Pod, U: Copy + PartialOrd + Display, F: Fn(T) -> U> Sorter for Runs<T, U, F> {
    fn sort(&mut self, bytes: &[u8], flags: &mut [u8]) -> Result<(), Error> {
        self.samples.resize(flags.len(), T::zeroed());
        bytemuck::cast_slice_mut(&mut self.samples).copy_from_slice(bytes);
        let values = || self.samples.iter().map(|&sample| (self.widen)(sample));
        let is_nan = |value: U| value.partial_cmp(&value).is_none();
        let all_seen = dispatch!(_simd => {
            for &[first, last] in &self.runs {
                for (flag, value) in flags.iter_mut().zip(values()) {
                    *flag |= u8::from((first <= value) & (value <= last));
                }
            }
            match self.seen.as_deref() {
                None => true,
                Some([]) => false,
                Some(seen) => {
                    let (a, b) = (seen[0], seen[seen.len() - 1]);
                    let mut all = true;
                    for value in values() {
                        all &= (value == a) | (value == b) | is_nan(value);
                    }
                    all
                }
            }
        });
        let Some(seen) = self.seen.as_mut().filter(|_| !all_seen) else { return Ok(()) };
        for value in values().filter(|&value| !is_nan(value)) {
            match seen[..] {
                _ if seen.contains(&value) => {}
                [a, b] => {
                    return Err(Error::bad_option(Message::from(format!("there are more than two values, such as {a}, {b} and {value}; expected ")).option("open").text(" to say which can be entered, as in ").option_set_to("open", b).text(" or ").option_set_to("open", "0:120")));
                }
                _ => seen.push(value),
            }
        }
        Ok(())
    }

    fn both_values(&self) -> Option<[String; 2]> {
        self.seen.as_ref()?.as_array().map(|both: &[U; 2]| both.map(|value| value.to_string()))
    }
}
