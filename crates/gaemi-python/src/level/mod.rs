//! Levels with keys and doors.

mod answers;
mod files;
mod legend;
mod space;

pub(crate) use answers::{LevelCheck, LevelRoute};
pub(crate) use files::maps_among;
pub(crate) use legend::legend_toml;
pub(crate) use space::{Level, LevelRules};
