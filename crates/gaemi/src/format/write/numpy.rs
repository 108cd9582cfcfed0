//! Arrays in version 1.0 of NumPy's `.npy` format.
//!
//! A file is a magic string, the header's length in two bytes, the header, and the values. The
//! header is a Python dictionary that gives the type, the order and the shape.

use std::io::{self, ErrorKind, Write};

const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
/// The format pads the header so that the values start at a multiple of this many bytes.
const ALIGNMENT: usize = 64;
/// The most bytes in one write, so that an output which shows progress or cancels gets its turn.
const MAX_WRITE: usize = 16 << 20;

/// A type of number that [`npy`] writes: `f32` or `f64`. It cannot be implemented outside gaemi.
pub trait Element: sealed::Element {}

mod sealed {
    pub trait Element: Sized {
        /// NumPy's code for the type, without the byte order.
        const CODE: &str;

        fn as_bytes(values: &[Self]) -> &[u8];
    }
}

macro_rules! element {
    ($type:ty, $code:literal) => {
        impl Element for $type {}

        impl sealed::Element for $type {
            const CODE: &str = $code;

            fn as_bytes(values: &[Self]) -> &[u8] {
                bytemuck::cast_slice(values)
            }
        }
    };
}

element!(f32, "f4");
element!(f64, "f8");

/// Writes an array that `numpy.load` reads. `values` are in C order: the last index changes fastest.
///
/// ```
/// let mut file = Vec::new();
/// gaemi::format::write::npy(&mut file, &[2, 3], &[0.0_f32, 1.0, 2.0, 1.0, 2.0, 3.0])?;
/// assert!(file.starts_with(b"\x93NUMPY"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// Those of `output`, or [`InvalidInput`](ErrorKind::InvalidInput) if `shape` does not fit the
/// number of values.
pub fn npy<T: Element>(mut output: impl Write, shape: &[usize], values: &[T]) -> io::Result<()> {
    let count = shape.iter().try_fold(1_usize, |count, &side| count.checked_mul(side));
    if count != Some(values.len()) {
        let message = format!("{} values do not fit the shape {shape:?}", values.len());
        return Err(io::Error::new(ErrorKind::InvalidInput, message));
    }
    output.write_all(&preamble(T::CODE, shape)?)?;
    for piece in T::as_bytes(values).chunks(MAX_WRITE) {
        output.write_all(piece)?;
    }
    Ok(())
}

/// All that comes before the values.
fn preamble(type_code: &str, shape: &[usize]) -> io::Result<Vec<u8>> {
    let byte_order = if cfg!(target_endian = "big") { '>' } else { '<' };
    let sides: String = shape.iter().map(|side| format!("{side}, ")).collect();
    let mut header = format!(
        "{{'descr': '{byte_order}{type_code}', 'fortran_order': False, 'shape': ({sides}), }}"
    );

    let unpadded = MAGIC_AND_VERSION.len() + size_of::<u16>() + header.len() + "\n".len();
    header += &" ".repeat(unpadded.next_multiple_of(ALIGNMENT) - unpadded);
    header += "\n";

    let Ok(length) = u16::try_from(header.len()) else {
        return Err(io::Error::new(ErrorKind::InvalidInput, "the shape has too many axes"));
    };
    Ok([MAGIC_AND_VERSION, &length.to_le_bytes(), header.as_bytes()].concat())
}
