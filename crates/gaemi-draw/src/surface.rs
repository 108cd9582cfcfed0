//! A mesh with routes over it, or with a field as bands of colour.

use gaemi::Error;
use gaemi::surface::{Field, Location, Mesh, Route};
use glam::DVec3;

use crate::raster::canvas::Canvas;
use crate::raster::{Image, Overlay, View, band};

/// What is drawn of a query: its two ends, moved onto the surface, and its route if it has one.
pub fn overlay(
    mesh: &Mesh,
    [start, goal]: [Location; 2],
    route: Option<&Route>,
) -> Result<Overlay, Error> {
    Ok(Overlay {
        starts: vec![mesh.nearest(start)?],
        goals: vec![mesh.nearest(goal)?],
        route: route.map(|route| route.points().to_vec()).unwrap_or_default(),
    })
}

/// The open faces of `mesh`, with routes over them.
pub fn route_image(size: [usize; 2], view: View, mesh: &Mesh, overlays: &[Overlay]) -> Image {
    draw(size, view, mesh, None, overlays)
}

/// The open faces of `mesh` in bands of distance, with a dot on each of the `sources`.
pub fn field_image(
    size: [usize; 2],
    view: View,
    mesh: &Mesh,
    field: &Field,
    sources: &[[f64; 3]],
) -> Image {
    draw(
        size,
        view,
        mesh,
        Some(field),
        &[Overlay { starts: sources.to_vec(), ..Overlay::default() }],
    )
}

fn draw(
    size: [usize; 2],
    view: View,
    mesh: &Mesh,
    field: Option<&Field>,
    overlays: &[Overlay],
) -> Image {
    // Any scale and offset is brought to about 1.
    let [low, high] = mesh.bounds().map(DVec3::from);
    let near = |point: &[f64; 3]| (DVec3::from(*point) - low) / (high - low).max_element();
    let corners = |triangle: [usize; 3]| triangle.map(|corner| near(&mesh.vertices()[corner]));
    let ends = overlays.iter().flat_map(|overlay| overlay.starts.iter().chain(&overlay.goals));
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
    canvas.overlays(overlays, 0.0, near);
    canvas.image
}
