//! How to search a mesh.

use std::ops::ControlFlow;

use crate::progress::Hook;
use crate::{Error, Progress};

/// How to search a mesh. Which faces are open is part of the mesh: see [`Builder`](crate::surface::Builder).
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(super) max_distance: f64,
    /// 0 for all cores.
    pub(super) threads: usize,
    pub(super) hook: Hook,
}

impl Default for Options {
    fn default() -> Self {
        Self { max_distance: f64::INFINITY, threads: 0, hook: Hook::default() }
    }
}

impl Options {
    /// No limit, all cores and no hook.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves the vertices beyond this distance out of a field. Routes are not limited.
    pub fn max_distance(mut self, distance: f64) -> Self {
        self.max_distance = distance;
        self
    }

    /// The most threads that [`Mesh::distances`](crate::surface::Mesh::distances) may use, or 0 for all
    /// cores. A single route or field uses one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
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

    pub(super) fn check(&self) -> Result<(), Error> {
        let distance = self.max_distance;
        if distance.is_nan() || distance < 0.0 {
            return Err(Error::invalid(format!(
                "the greatest distance is {distance:?}; expected 0 or more"
            )));
        }
        Ok(())
    }
}
