//! Figures of the three contest problems. Each takes the `number` of its case, from 1, for its title.

mod ant;
mod escape;
mod keys;

pub use ant::ant_figure;
pub use escape::escape_figure;
pub use keys::keys_figure;
