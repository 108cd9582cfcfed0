//! Images of a mesh: with routes over it, or with a field as bands of colour or as territories.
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
//! let render = |size| surface::Scene::new(&roof).route_image(size, View::default(), &overlays);
//! assert!(Terminal::new(80, false).image(render).contains("S start; G goal; * route"));
//! # Ok::<(), gaemi::Error>(())
//! ```

use gaemi::surface::{Field, Location, Mesh, Route};
use gaemi::{Error, memory};
use glam::DVec3;

use crate::palette;
use crate::raster::annotations::{Mark, ScaleBar, Unit, title};
use crate::raster::bands::Bands;
use crate::raster::canvas::Canvas;
use crate::raster::image::Image;
use crate::raster::overlay::{self, MOST_SOURCE_DOTS, Overlay};
use crate::raster::pixel::Pixel;
use crate::raster::territories::Territories;
use crate::view::View;

/// A field's arrays, borrowed from the library or from NumPy. Each has a value for every vertex.
#[derive(Clone, Copy)]
pub struct FieldView<'a> {
    /// Infinity where a vertex is not reached.
    pub distances: &'a [f64],
    /// Each vertex's nearest source or -1, if that is known.
    pub nearest: Option<&'a [i32]>,
}

impl<'a> From<&'a Field> for FieldView<'a> {
    fn from(field: &'a Field) -> Self {
        Self { distances: field.distances(), nearest: field.nearest() }
    }
}

impl FieldView<'_> {
    /// The greatest distance, or 0 if no vertex is reached.
    fn farthest(self) -> f64 {
        self.distances.iter().copied().filter(|distance| distance.is_finite()).fold(0.0, f64::max)
    }

    fn nearest_source(self, vertex: usize) -> Option<i64> {
        Some(self.nearest?[vertex].into()).filter(|&source| source >= 0)
    }

    /// Colours the territories. Two are neighbours if a triangle of `mesh` has a corner in each,
    /// so the colours are the same from every side.
    fn territories(self, mesh: &Mesh) -> Territories {
        let sides = mesh.triangles().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        let pairs = sides.filter_map(|[from, to]| {
            let source = self.nearest_source(from)?;
            Some([source, self.nearest_source(to).unwrap_or(source)])
        });
        Territories::new(pairs)
    }
}

/// Returns a function that gives the red, green and blue of each vertex of `mesh`: by its
/// territory if `field` has the nearest sources, and else by its distance.
pub fn vertex_colours<'f>(mesh: &Mesh, field: &'f Field) -> impl Fn(usize) -> [u8; 3] + use<'f> {
    let field = FieldView::from(field);
    let farthest = field.farthest();
    let bands = Bands::even(0.0, farthest);
    let territories = field.territories(mesh);
    move |vertex| {
        let distance = field.distances[vertex];
        match field.nearest_source(vertex) {
            Some(source) => territories.pixel(source, &bands, distance).colour.0,
            None => palette::ramp(distance, farthest).0,
        }
    }
}

/// Returns the overlay of a query: its two ends, snapped to the surface, and its route if it has
/// one.
///
/// It fails if an end is no location of `mesh`, or if memory runs out.
pub fn overlay(
    mesh: &Mesh,
    [start, goal]: [Location; 2],
    route: Option<&Route>,
) -> Result<Overlay, Error> {
    let points = route.map(Route::points).unwrap_or_default();
    Ok(Overlay {
        starts: vec![mesh.snap(start)?.point()],
        goals: vec![mesh.snap(goal)?.point()],
        route: memory::copied(points)?,
    })
}

/// A mesh, scaled into the unit cube so that no size or offset can overflow.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    mesh: &'a Mesh,
    low: DVec3,
    longest_side: f64,
    unit: Option<&'a str>,
}

impl<'a> Scene<'a> {
    /// Makes the scene of a mesh whose unit is not known.
    pub fn new(mesh: &'a Mesh) -> Self {
        let [low, high] = mesh.bounds().map(DVec3::from);
        Self { mesh, low, longest_side: (high - low).max_element(), unit: None }
    }

    /// Names the unit of the mesh's coordinates and distances, such as `mm`.
    #[must_use]
    pub fn with_unit(self, unit: &'a str) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// Draws the open faces, with routes over them. `size` is the width and height in pixels.
    pub fn route_image(&self, size: [usize; 2], view: View, overlays: &[Overlay]) -> Image {
        let ends = overlays.iter().flat_map(|overlay| overlay.starts.iter().chain(&overlay.goals));
        let mut canvas = self.canvas(size, view, ends.map(|end| self.point(end)));
        for triangle in self.mesh.triangles() {
            canvas.triangle(self.corners(triangle), |_| None);
        }
        overlay::draw(&mut canvas, overlays, 0.0, |point| self.point(point));
        canvas.image
    }

    /// Draws the open faces in bands of distance, with a dot on each of the `sources` if they are
    /// few. A skipped source is `None`. If the field has the nearest sources, the territories of
    /// neighbours get different colours.
    ///
    /// `field` must be a field of this mesh. Its distances are interpolated between the vertices,
    /// so for a coarse mesh pass what `Mesh::finer_field` gives.
    ///
    /// ```
    /// use gaemi::surface::{Mesh, Options};
    /// use gaemi_draw::{Terminal, View, surface::Scene};
    ///
    /// let mesh = Mesh::new(&[[0., 0., 0.], [4., 0., 0.], [0., 3., 0.]], &[[0, 1, 2]])?;
    /// let sources = [[1.0, 1.0, 0.0]];
    /// let field = mesh.field(sources, &Options::new())?.found().unwrap();
    ///
    /// let sources = sources.map(Some);
    /// let (mesh, field) = mesh.finer_field(&sources, &Options::new())?.unwrap_or((mesh, field));
    /// let render = |size| Scene::new(&mesh).field_image(size, View::default(), &field, &sources);
    /// assert!(Terminal::new(80, false).image(render).contains("0 near to 9 far"));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn field_image<'f>(
        &self,
        size: [usize; 2],
        view: View,
        field: impl Into<FieldView<'f>>,
        sources: &[Option<[f64; 3]>],
    ) -> Image {
        let field = field.into();
        let has_dots = sources.iter().flatten().count() <= MOST_SOURCE_DOTS;
        let dots: Vec<_> = (0..)
            .zip(if has_dots { sources } else { &[] })
            .filter_map(|(label, source)| {
                Some((self.point(source.as_ref()?), field.nearest.map(|_| label)))
            })
            .collect();
        let mut canvas = self.canvas(size, view, dots.iter().map(|&(point, _)| point));
        let bands = Bands::even(0.0, field.farthest());
        if field.nearest.is_some() {
            self.draw_territories(&mut canvas, field, &bands);
        } else {
            self.draw_bands(&mut canvas, field, &bands);
        }
        overlay::draw_sources(&mut canvas, &dots);
        canvas.image.explain(Pixel::UNREACHED, Mark::Area, "not reached");
        canvas.image
    }

    fn draw_bands(&self, canvas: &mut Canvas, field: FieldView, bands: &Bands) {
        for triangle in self.mesh.triangles() {
            canvas.triangle(self.corners(triangle), |weights| {
                Some(bands.pixel(distance_at(field, triangle, weights)))
            });
        }
        canvas.image.annotations.colour_bar = Some(bands.colour_bar(title("distance", self.unit)));
    }

    fn draw_territories(&self, canvas: &mut Canvas, field: FieldView, bands: &Bands) {
        let territories = field.territories(self.mesh);
        let mut owners = vec![None; canvas.image.pixels.len()];
        for triangle in self.mesh.triangles() {
            let sources = triangle.map(|vertex| field.nearest_source(vertex));
            canvas.indexed_triangle(self.corners(triangle), |index, weights| {
                let distance = distance_at(field, triangle, weights);
                owners[index] = dominant_source(sources, weights).filter(|_| distance.is_finite());
                Some(match owners[index] {
                    Some(source) => territories.pixel(source, bands, distance),
                    None => Pixel::UNREACHED,
                })
            });
        }
        territories.finish(&mut canvas.image, &owners, bands, title("distance", self.unit));
    }

    fn point(&self, point: &[f64; 3]) -> DVec3 {
        (DVec3::from(*point) - self.low) / self.longest_side
    }

    fn corners(&self, triangle: [usize; 3]) -> [DVec3; 3] {
        triangle.map(|vertex| self.point(&self.mesh.vertices()[vertex]))
    }

    /// Returns a blank canvas with a scale bar. It fits the mesh, and the `marks` in scene space.
    fn canvas(&self, size: [usize; 2], view: View, marks: impl Iterator<Item = DVec3>) -> Canvas {
        let corners = self.mesh.triangles().flat_map(|triangle| self.corners(triangle));
        let mut canvas = Canvas::new(size, view, corners.chain(marks));
        let unit = self.unit.map_or(Unit::Unknown, Unit::Symbol);
        canvas.image.annotations.scale_bar = ScaleBar::new(canvas.scale / self.longest_side, unit);
        canvas
    }
}

/// Interpolates the distance in `triangle` with barycentric `weights`.
fn distance_at(field: FieldView, triangle: [usize; 3], weights: DVec3) -> f64 {
    let distances = DVec3::from(triangle.map(|vertex| field.distances[vertex]));
    // On an edge a weight can be just below 0, and so can the distance.
    distances.dot(weights).abs()
}

/// Returns the source whose corners have the greatest sum of barycentric `weights`.
fn dominant_source(sources: [Option<i64>; 3], weights: DVec3) -> Option<i64> {
    let totals = sources.map(|source| {
        let corners = (0..3).filter(|&corner| sources[corner] == source);
        corners.map(|corner| weights[corner]).sum()
    });
    sources[DVec3::from(totals).max_position()]
}

#[cfg(test)]
mod tests {
    use gaemi::surface::{Location, Mesh, Options};

    use super::{Scene, View};

    #[test]
    fn both_bars_have_the_unit_and_a_source_keeps_its_number_past_a_skipped_one() {
        let points = [[0., 0., 0.], [40., 0., 0.], [0., 30., 0.]];
        let mesh = Mesh::new(&points, &[[0, 1, 2]]).unwrap();
        let field = mesh.field([Location::Vertex(0)], &Options::new().nearest(true)).unwrap();
        let field = field.found().unwrap();
        let scene = Scene::new(&mesh).with_unit("mm");
        let image =
            scene.field_image([800; 2], View::from_above(), &field, &[None, Some(points[0])]);

        let annotations = image.annotations;
        assert_eq!(annotations.colour_bar.unwrap().title, "distance (mm)");
        assert_eq!(annotations.labels[0].text, "1");
        let bar = annotations.scale_bar.unwrap();
        assert_eq!(bar.label, "10 mm");
        // The 40 mm of the mesh fill 92% of the width.
        assert!((bar.pixels - 0.92 * 800.0 / 4.0).abs() < 1e-6);
    }
}
