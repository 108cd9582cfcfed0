//! NumPy's `.npy` files, and `.npz` archives of them.

mod archive;
mod array;
mod header;
mod literal;

pub(super) use archive::read as read_archive;
pub(super) use array::read;
