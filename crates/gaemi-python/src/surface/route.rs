//! A route over a surface, on its way out.

use gaemi::surface::Route;
use pyo3::prelude::*;

use crate::arrays::{Table, Vector, indices, point_table};

/// The points, the faces and the length.
pub(super) type RouteParts<'py> = (Table<'py, f64>, Vector<'py, isize>, f64);

pub(super) fn parts(py: Python<'_>, route: Route) -> RouteParts<'_> {
    let length = route.length();
    let (points, faces) = route.into_parts();
    (point_table(py, points), indices(py, faces), length)
}
