//! How to search a mesh.

use std::ops::ControlFlow;

use super::tolerance::TIE;
use crate::progress::Hook;
use crate::{Error, Progress};

/// What becomes of a location that is a vertex on no open face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum UnusedVertex {
    Refused,
    Skipped,
    Snapped,
}

/// How to search a mesh. Which faces are open is part of the mesh: see
/// [`Builder`](crate::surface::Builder).
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(super) max_distance: f64,
    pub(super) nearest: bool,
    pub(super) routes: bool,
    pub(super) unused_vertex: UnusedVertex,
    /// 0 for all cores.
    pub(super) threads: usize,
    pub(super) hook: Hook,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_distance: f64::INFINITY,
            nearest: false,
            routes: false,
            unused_vertex: UnusedVertex::Refused,
            threads: 0,
            hook: Hook::default(),
        }
    }
}

impl Options {
    /// No limit, all cores and no hook.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves the vertices beyond this distance out of a field or a matrix. Routes are not limited.
    pub fn max_distance(mut self, distance: f64) -> Self {
        self.max_distance = distance;
        self
    }

    /// Makes a field keep each vertex's [nearest source](super::Field::nearest).
    pub fn nearest(mut self, keep: bool) -> Self {
        self.nearest = keep;
        self
    }

    /// Makes a field keep the [route to](super::Field::route_to) each vertex, at 60 bytes a vertex.
    pub fn routes(mut self, keep: bool) -> Self {
        self.routes = keep;
        self
    }

    /// Accepts a vertex on no open face as a location, which by default is an error.
    ///
    /// With `true` it is snapped to the open surface, like a point. With `false` no route begins or
    /// ends there, and a field skips it as a source, without renumbering the others. A matrix always
    /// does the latter.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::surface::Location::Vertex;
    /// use gaemi::surface::{Mesh, Options};
    ///
    /// let points = [[0., 0., 0.], [4., 0., 0.], [0., 3., 0.], [9., 9., 9.]];
    /// let mesh = Mesh::new(&points, &[[0, 1, 2]])?;
    /// let options = Options::new().snap_vertices(false).nearest(true);
    /// let field = mesh.field([Vertex(3), Vertex(0)], &options)?.found().unwrap();
    /// assert_eq!(field.nearest().unwrap(), [1, 1, 1, -1]);
    /// assert_eq!(mesh.route(Vertex(3), Vertex(0), &options)?, gaemi::Outcome::Unreachable);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn snap_vertices(mut self, snap: bool) -> Self {
        self.unused_vertex = if snap { UnusedVertex::Snapped } else { UnusedVertex::Skipped };
        self
    }

    /// The most threads to use, or 0 for all cores. A field uses two at most, and a single route one.
    /// The answer is the same on any number.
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

    /// Returns the greatest distance in a mesh's internal `unit`. It is widened by a tie, so that
    /// rounding cannot exclude a vertex at exactly that distance.
    pub(super) fn limit(&self, unit: f64) -> f64 {
        self.max_distance / unit * (1.0 + TIE)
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
