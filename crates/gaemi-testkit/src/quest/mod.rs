//! Levels with every rule, solved by trying every state of play.

mod generate;
mod rules;
mod solve;

pub use rules::{Cell, Goal, Kind, Quest, State};
pub use solve::Solution;
