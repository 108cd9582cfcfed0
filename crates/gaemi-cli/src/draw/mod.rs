//! Pictures of finished answers.

pub(crate) mod palette;
