//! Testing someone's solution: valid inputs of the three problems, and a search for one that it fails.

pub(crate) mod cases;
#[cfg(unix)]
pub(crate) mod hunt;
#[cfg(unix)]
pub(crate) mod judge;
#[cfg(unix)]
pub(crate) mod program;
