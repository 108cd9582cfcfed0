//! Levels in the default alphabet, and brute-force answers about them.

mod generate;
mod rules;
mod solve;

pub use rules::Dungeon;
pub use solve::Survey;
