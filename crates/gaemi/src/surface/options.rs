//! How to search a mesh.

use std::ops::ControlFlow;

use crate::Progress;
use crate::progress::Hook;

/// How to search a mesh. Which faces are open is part of the mesh: see [`Builder`](super::Builder).
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(super) max_distance: f64,
    pub(super) hook: Hook,
}

impl Default for Options {
    fn default() -> Self {
        Self { max_distance: f64::INFINITY, hook: Hook::default() }
    }
}

impl Options {
    /// No limit and no hook.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves the vertices beyond this distance out of a field. Routes are not limited.
    pub fn max_distance(mut self, distance: f64) -> Self {
        self.max_distance = distance;
        self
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
