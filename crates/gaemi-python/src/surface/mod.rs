//! Meshes and boxes.

mod builder;
mod cuboid;
mod locations;
mod matrix;
mod mesh;
mod routes;

pub(crate) use builder::MeshBuilder;
pub(crate) use cuboid::Cuboid;
pub(crate) use mesh::Mesh;

use gaemi::surface::Route;
use pyo3::prelude::*;

use crate::arrays::{Table, Vector, indices, point_table};

/// The points, the faces and the length of a route.
type RouteParts<'py> = (Table<'py, f64>, Vector<'py, isize>, f64);

fn route_parts(py: Python<'_>, route: Route) -> RouteParts<'_> {
    let length = route.length();
    let (points, faces) = route.into_parts();
    (point_table(py, points), indices(py, faces), length)
}
