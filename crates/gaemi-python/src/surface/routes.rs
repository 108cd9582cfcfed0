//! The routes that a field keeps.

use gaemi::surface;
use pyo3::prelude::*;

use super::{RouteParts, route_parts};
use crate::errors::Fallible;

#[pyclass(frozen, name = "_SurfaceRoutes", module = "gaemi._core")]
pub(super) struct Routes(pub(super) surface::Routes);

#[pymethods]
impl Routes {
    fn route_to<'py>(&self, py: Python<'py>, vertex: usize) -> Fallible<Option<RouteParts<'py>>> {
        let route = py.detach(|| self.0.route_to(vertex))?;
        Ok(route.map(|route| route_parts(py, route)))
    }
}
