//! The largest grid, of a volume or a level.

pub(crate) const MAX_SIDE: usize = 1 << 27;
/// Leaves room to number the cells of a grid that is padded to whole blocks.
pub(crate) const MAX_CELLS: usize = 1 << if usize::BITS < 64 { 24 } else { 40 };
