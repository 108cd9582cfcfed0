//! Writes an array of floats as NumPy does.

use bytemuck::Pod;

use crate::failure::Failure;
use crate::output::Output;
use crate::progress;

/// `values` are `f32` or `f64`, in C order.
pub(crate) fn write<T: Pod>(
    output: &mut Output,
    shape: &[usize],
    values: &[T],
) -> Result<(), Failure> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    const PIECE: usize = 16 << 20;
    let order = if cfg!(target_endian = "big") { '>' } else { '<' };
    let (size, sides): (_, String) =
        (size_of::<T>(), shape.iter().map(|side| format!("{side}, ")).collect());
    let text =
        format!("{{'descr': '{order}f{size}', 'fortran_order': False, 'shape': ({sides}), }}");
    let width = (MAGIC.len() + 2 + text.len() + 1).next_multiple_of(64) - MAGIC.len() - 3;
    let text = format!("{text:width$}\n");
    output.write(&[MAGIC, &(text.len() as u16).to_le_bytes(), text.as_bytes()].concat())?;

    let bytes: &[u8] = bytemuck::cast_slice(values);
    for (index, piece) in bytes.chunks(PIECE).enumerate() {
        progress::show("writing", (index * PIECE) as u64, bytes.len() as u64);
        output.write(piece)?;
    }
    Ok(())
}
