//! Cases within the contests' limits: how to make them, write them, answer them and make them
//! simpler. [`Case`] says what each problem provides.

mod ant;
mod case;
mod escape;
mod grid;
mod keys;
mod random;

pub(crate) use ant::AntCase;
pub(crate) use case::{Case, Problem, checked_size};
pub(crate) use escape::EscapeCase;
pub(crate) use keys::KeysCase;
