//! The distance to every vertex, and the route to it.

use std::fmt;
use std::sync::Arc;

use super::mesh::Mesh;
use super::route::Route;
use super::search::Tree;
use super::topology::{Topology, UNUSED};
use crate::Error;

/// The distance over a mesh from the nearest source to each vertex, in the order that they were
/// given. Two fields are equal if their distances and nearest sources are.
#[derive(Clone)]
pub struct Field {
    pub(super) distances: Vec<f64>,
    pub(super) nearest: Option<Vec<i32>>,
    pub(super) routes: Option<Routes>,
}

impl Field {
    /// Returns the distance to `vertex`, or `None` if it is on no open face, unreachable or beyond
    /// [`Options::max_distance`](super::Options::max_distance).
    pub fn distance(&self, vertex: usize) -> Option<f64> {
        self.distances.get(vertex).copied().filter(|distance| distance.is_finite())
    }

    /// Every distance, with infinity where there is none.
    pub fn distances(&self) -> &[f64] {
        &self.distances
    }

    /// The [`distances`](Self::distances), without a copy.
    pub fn into_distances(self) -> Vec<f64> {
        self.distances
    }

    /// The [`distances`](Self::distances), the [`nearest`](Self::nearest) sources and the routes,
    /// without a copy.
    #[doc(hidden)]
    pub fn into_parts(self) -> (Vec<f64>, Option<Vec<i32>>, Option<Routes>) {
        (self.distances, self.nearest, self.routes)
    }

    /// Returns each vertex's nearest source, if [`Options::nearest`](super::Options::nearest) asked
    /// for it: its index in the sources, or -1 where there is no distance. Ties are broken
    /// arbitrarily, but reproducibly.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::surface::Location::Vertex;
    /// use gaemi::surface::{Mesh, Options};
    ///
    /// let points = [[0., 0., 0.], [4., 0., 0.], [4., 3., 0.], [0., 3., 0.]];
    /// let mesh = Mesh::new(&points, &[[0, 1, 3], [1, 2, 3]])?;
    /// let field = mesh.field([Vertex(2), Vertex(0)], &Options::new().nearest(true))?.found().unwrap();
    /// assert_eq!(field.nearest().unwrap(), [1, 0, 0, 1]);
    /// assert_eq!(field.nearest_source(3), Some(1));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn nearest(&self) -> Option<&[i32]> {
        self.nearest.as_deref()
    }

    /// Returns the index of the source that is [`nearest`](Self::nearest) to `vertex`, if those
    /// were asked for and the vertex has a distance.
    pub fn nearest_source(&self, vertex: usize) -> Option<usize> {
        let index = *self.nearest()?.get(vertex)?;
        usize::try_from(index).ok()
    }

    /// Returns a shortest route from the [nearest](Self::nearest) source to `vertex`, or `None` if
    /// the vertex has no distance. The time is proportional to the number of edges crossed.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::surface::{Location, Mesh, Options};
    ///
    /// let points = [[0., 0., 0.], [4., 0., 0.], [4., 4., 0.], [0., 4., 0.]];
    /// let mesh = Mesh::new(&points, &[[0, 1, 3], [1, 2, 3]])?;
    /// let field = mesh.field([Location::Vertex(0)], &Options::new().routes(true))?.found().unwrap();
    /// let route = field.route_to(2)?.unwrap();
    /// assert_eq!(route.faces(), [0, 1]);
    /// assert_eq!(Some(route.length()), field.distance(2));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If [`Options::routes`](super::Options::routes) did not ask for routes, `vertex` does not
    /// exist, or memory runs out.
    pub fn route_to(&self, vertex: usize) -> Result<Option<Route>, Error> {
        let Some(routes) = &self.routes else {
            return Err(Error::invalid("the field has no routes; expected `Options::routes`"));
        };
        routes.route_to(vertex)
    }

    /// The number of vertices that have a distance.
    pub fn reached_count(&self) -> usize {
        self.distances.iter().filter(|distance| distance.is_finite()).count()
    }

    /// Returns the first vertex with the greatest distance, and that distance, or `None` if no
    /// vertex was reached.
    pub fn farthest(&self) -> Option<(usize, f64)> {
        let mut farthest = None;
        for (vertex, &distance) in self.distances.iter().enumerate() {
            if distance.is_finite() && farthest.is_none_or(|(_, greatest)| distance > greatest) {
                farthest = Some((vertex, distance));
            }
        }
        farthest
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.distances == other.distances && self.nearest == other.nearest
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("vertices", &self.distances.len()).finish_non_exhaustive()
    }
}

/// The routes of a [`Field`] without its distances. They share the mesh's triangles, and may outlive
/// it.
#[doc(hidden)]
#[derive(Clone)]
pub struct Routes {
    topology: Arc<Topology>,
    vertex_numbers: Arc<Vec<u32>>,
    unit: f64,
    tree: Arc<Tree>,
    /// The greatest distance, in the internal unit.
    limit: f64,
}

impl Routes {
    pub(super) fn new(mesh: &Mesh, tree: Tree, limit: f64) -> Self {
        Self {
            topology: Arc::clone(&mesh.topology),
            vertex_numbers: Arc::clone(&mesh.vertex_numbers),
            unit: mesh.unit,
            tree: Arc::new(tree),
            limit,
        }
    }

    /// As [`Field::route_to`].
    pub fn route_to(&self, vertex: usize) -> Result<Option<Route>, Error> {
        let Some(&number) = self.vertex_numbers.get(vertex) else {
            return Err(Error::NoSuchVertex { vertex, count: self.vertex_numbers.len() });
        };
        let distance = if number == UNUSED { f64::INFINITY } else { self.tree.distance(number) };
        if !distance.is_finite() || distance > self.limit {
            return Ok(None);
        }
        let waypoints = self.tree.trace(&self.topology, number)?;
        Route::through(&waypoints, self.unit, distance * self.unit).map(Some)
    }
}

impl fmt::Debug for Routes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Routes").finish_non_exhaustive()
    }
}
