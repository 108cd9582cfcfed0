//! The rules of a search.

use std::ops::ControlFlow;

use crate::Progress;
use crate::progress::Hook;

/// The rules of a search. By default a step goes to one of the six cells that share a face, and
/// costs 1.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) hook: Hook,
}

impl Options {
    /// The default rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `hook` every few milliseconds of a long search, on the searching thread. If it
    /// returns `Break`, the search ends as [`Stopped`](crate::Outcome::Stopped).
    pub fn on_progress(
        mut self,
        hook: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.hook = Hook::new(hook);
        self
    }
}
