//! Levels with keys and doors.

mod files;
mod findings;
mod rules;
mod space;

pub(crate) use rules::LevelRules;
pub(crate) use space::{Level, LevelRoute};
