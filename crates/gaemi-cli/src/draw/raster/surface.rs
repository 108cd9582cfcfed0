//! A mesh with routes over it, or with a field as bands of colour.

use gaemi::surface::{Field, Mesh};
use glam::DVec3;

use super::canvas::Canvas;
use super::{Image, View};
use crate::draw::palette;

/// `marks` are points to show even with no route: each is a start or a source, or else a goal.
pub(crate) fn draw(
    size: [usize; 2],
    view: View,
    mesh: &Mesh,
    field: Option<&Field>,
    routes: &[Vec<[f64; 3]>],
    marks: &[([f64; 3], bool)],
) -> Image {
    // Any scale and offset is brought to about 1.
    let [low, high] = mesh.bounds().map(DVec3::from);
    let near = |point: [f64; 3]| (DVec3::from(point) - low) / (high - low).max_element();
    let corners = |triangle: [usize; 3]| triangle.map(|corner| near(mesh.vertices()[corner]));
    let ends = marks.iter().map(|&(point, _)| point).chain(routes.iter().flatten().copied());
    let mut canvas =
        Canvas::new(size, view, mesh.triangles().flat_map(corners).chain(ends.map(near)));
    let farthest = field.and_then(Field::farthest).map_or(0.0, |(_, distance)| distance);
    for triangle in mesh.triangles() {
        let distances =
            field.map(|field| DVec3::from(triangle.map(|corner| field.distances()[corner])));
        canvas.triangle(corners(triangle), |weights| {
            distances.map_or(palette::SOLID, |all| palette::band(all.dot(weights).abs(), farthest))
        });
    }
    routes
        .iter()
        .for_each(|route| canvas.route(&route.iter().copied().map(near).collect::<Vec<_>>(), 0.0));
    marks.iter().for_each(|&(point, is_start)| {
        canvas.dot(near(point), if is_start { palette::START } else { palette::INK })
    });
    canvas.image
}
