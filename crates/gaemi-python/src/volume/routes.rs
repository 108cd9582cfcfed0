//! Routes through a volume, on their way out.

use gaemi::volume::{self, Route};
use pyo3::prelude::*;

use crate::arrays::{Table, cell_table};
use crate::errors::Fallible;

/// The points, the length and the cost.
pub(super) type RouteParts<'py> = (Table<'py, isize>, f64, f64);

pub(super) fn parts(py: Python<'_>, route: Route, ndim: usize) -> RouteParts<'_> {
    let length = route.length();
    let cost = route.cost();
    (cell_table(py, route.into_points(), ndim), length, cost)
}

/// The route to each cell of a field.
#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct Routes {
    pub(super) routes: volume::Routes,
    pub(super) ndim: usize,
}

#[pymethods]
impl Routes {
    fn route_to<'py>(
        &self,
        py: Python<'py>,
        cell: [usize; 3],
    ) -> Fallible<Option<RouteParts<'py>>> {
        let route = py.detach(|| self.routes.route_to(cell))?;
        Ok(route.map(|route| parts(py, route, self.ndim)))
    }
}
