//! Images of a mesh: with routes over it, or with a field as bands of colour.
//!
//! ```
//! use gaemi::surface::{Location, Mesh, Options};
//! use gaemi_draw::{Terminal, View, surface};
//!
//! let points = [[0., -9., 4.], [0., 9., 4.], [-3., 0., 0.], [3., 0., 0.]];
//! let roof = Mesh::new(&points, &[[0, 1, 2], [0, 1, 3]])?;
//! let ends = [Location::Vertex(2), Location::Vertex(3)];
//! let route = roof.route(ends[0], ends[1], &Options::new())?.found();
//!
//! let overlays = [surface::overlay(&roof, ends, route.as_ref())?];
//! let render = |size| surface::route_image(size, View::default(), &roof, &overlays);
//! assert!(Terminal::new(80, false).image(render).contains("S start; G goal; * route"));
//! # Ok::<(), gaemi::Error>(())
//! ```

use gaemi::Error;
use gaemi::surface::{Field, Location, Mesh, Route};
use glam::DVec3;

use crate::memory;
use crate::raster::canvas::Canvas;
use crate::raster::image::Image;
use crate::raster::overlay::{self, Overlay};
use crate::raster::pixel::Pixel;
use crate::view::View;

/// What is drawn of a query: its two ends, moved onto the surface, and its route if it has one.
///
/// It fails if an end is no location of `mesh`, or if memory runs out.
pub fn overlay(
    mesh: &Mesh,
    [start, goal]: [Location; 2],
    route: Option<&Route>,
) -> Result<Overlay, Error> {
    let points = route.map(Route::points).unwrap_or_default();
    Ok(Overlay {
        starts: vec![mesh.nearest(start)?],
        goals: vec![mesh.nearest(goal)?],
        route: memory::collect(points.iter().copied())?,
    })
}

/// The open faces of `mesh`, with routes over them. `size` is the width and height in pixels.
pub fn route_image(size: [usize; 2], view: View, mesh: &Mesh, overlays: &[Overlay]) -> Image {
    render(size, view, mesh, overlays, &[], |_| |_| None)
}

/// The open faces of `mesh` in bands of distance, with a dot on each of the `sources`.
///
/// `field` must be a field of this mesh. Its distances are interpolated between the vertices, so for
/// a coarse mesh pass what [`search::finer_field`](crate::search::finer_field) gives.
///
/// ```
/// use gaemi::surface::{Mesh, Options};
/// use gaemi_draw::{Terminal, View, search, surface};
///
/// let mesh = Mesh::new(&[[0., 0., 0.], [4., 0., 0.], [0., 3., 0.]], &[[0, 1, 2]])?;
/// let sources = [[1.0, 1.0, 0.0]];
/// let field = mesh.field(sources, &Options::new())?.found().unwrap();
///
/// let (mesh, field) = search::finer_field(&mesh, &sources, &Options::new())?.unwrap_or((mesh, field));
/// let render = |size| surface::field_image(size, View::default(), &mesh, &field, &sources);
/// assert!(Terminal::new(80, false).image(render).contains("0 near to 9 far"));
/// # Ok::<(), gaemi::Error>(())
/// ```
pub fn field_image(
    size: [usize; 2],
    view: View,
    mesh: &Mesh,
    field: &Field,
    sources: &[[f64; 3]],
) -> Image {
    let farthest = field.farthest().map_or(0.0, |(_, distance)| distance);
    render(size, view, mesh, &[], sources, |triangle| {
        let distances = DVec3::from(triangle.map(|vertex| field.distances()[vertex]));
        // On an edge a weight can be just below 0, and so can the distance.
        move |weights| Some(Pixel::of_distance(distances.dot(weights).abs(), farthest))
    })
}

/// `paint_of` gets the vertices of a triangle, and gives its paint for [`Canvas::triangle`].
fn render<Paint: Fn(DVec3) -> Option<Pixel>>(
    size: [usize; 2],
    view: View,
    mesh: &Mesh,
    overlays: &[Overlay],
    sources: &[[f64; 3]],
    paint_of: impl Fn([usize; 3]) -> Paint,
) -> Image {
    // Scene space has the mesh in the unit cube, so that no scale or offset can overflow.
    let [low, high] = mesh.bounds().map(DVec3::from);
    let longest_side = (high - low).max_element();
    let to_scene = |point: &[f64; 3]| (DVec3::from(*point) - low) / longest_side;
    let corners = |triangle: [usize; 3]| triangle.map(|vertex| to_scene(&mesh.vertices()[vertex]));

    let ends = overlays.iter().flat_map(|overlay| overlay.starts.iter().chain(&overlay.goals));
    let all_points = mesh.triangles().flat_map(corners).chain(ends.chain(sources).map(to_scene));
    let mut canvas = Canvas::new(size, view, all_points);
    for triangle in mesh.triangles() {
        canvas.triangle(corners(triangle), paint_of(triangle));
    }
    overlay::draw(&mut canvas, overlays, 0.0, to_scene);
    for source in sources {
        overlay::draw_start(&mut canvas, to_scene(source), 0.0);
    }
    canvas.image
}
