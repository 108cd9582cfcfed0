//! A mesh with routes over it, or with a field as bands of colour.

use gaemi::surface::{Field, Mesh};
use glam::DVec3;

use super::canvas::Canvas;
use super::{Image, Trip, View, band};

/// A mesh with fewer triangles than a quarter of this is too coarse for bands.
const FINE: usize = 8000;

pub(crate) fn draw(
    size: [usize; 2],
    view: View,
    mesh: &Mesh,
    field: Option<&Field>,
    trips: &[Trip],
) -> Image {
    // Any scale and offset is brought to about 1.
    let [low, high] = mesh.bounds().map(DVec3::from);
    let near = |point: &[f64; 3]| (DVec3::from(*point) - low) / (high - low).max_element();
    let corners = |triangle: [usize; 3]| triangle.map(|corner| near(&mesh.vertices()[corner]));
    let ends = trips.iter().flat_map(|trip| trip.starts.iter().chain(&trip.goals));
    let mut canvas =
        Canvas::new(size, view, mesh.triangles().flat_map(corners).chain(ends.map(near)));
    let farthest = field.and_then(Field::farthest).map_or(0.0, |(_, distance)| distance);
    for triangle in mesh.triangles() {
        let distances =
            field.map(|field| DVec3::from(triangle.map(|corner| field.distances()[corner])));
        canvas.triangle(corners(triangle), |weights| {
            Some(band(distances?.dot(weights).abs(), farthest))
        });
    }
    canvas.trips(trips, 0.0, near);
    canvas.image
}

/// The open surface of a coarse mesh, in smaller triangles.
pub(crate) fn finer(mesh: &Mesh) -> Option<Mesh> {
    let parts =
        FINE.checked_div(mesh.triangles().count()).map(usize::isqrt).filter(|&parts| parts > 1)?;
    let mut points = Vec::new();
    for [a, b, c] in
        mesh.triangles().map(|corners| corners.map(|corner| DVec3::from(mesh.vertices()[corner])))
    {
        let at = |(i, j): (usize, usize)| {
            (a + ((b - a) * i as f64 + (c - a) * j as f64) / parts as f64).to_array()
        };
        for (i, j) in (0..parts).flat_map(|i| (0..parts - i).map(move |j| (i, j))) {
            points.extend([(i, j), (i + 1, j), (i, j + 1)].map(at));
            points.extend(
                [(i + 1, j), (i + 1, j + 1), (i, j + 1)]
                    .map(at)
                    .into_iter()
                    .filter(|_| i + j + 1 < parts),
            );
        }
    }
    let triangles: Vec<_> =
        (0..points.len()).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    Mesh::new(&points, &triangles).ok()
}
