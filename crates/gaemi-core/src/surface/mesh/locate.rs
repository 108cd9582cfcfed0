//! Point location: from the caller's points and vertices to points of the open surface.

use glam::DVec3;

use super::Mesh;
use super::builder::check_point;
use crate::lists::Lists;
use crate::surface::options::{Options, UnusedVertex};
use crate::surface::route::distance;
use crate::surface::tolerance::{AT_CORNER, ON_SURFACE};
use crate::surface::topology::{HalfEdge, SurfacePoint, UNUSED};
use crate::{Error, memory};

/// A snap over more than this fraction of the mesh's diagonal is far. Rounded coordinates miss by
/// much less, and a wrong unit or order of axes by much more.
const FAR: f64 = 0.01;

/// The effort of locating one point, in a meter's units. A query takes some microseconds.
pub(crate) const LOCATING_EFFORT: usize = 16;

/// An end of a route, or a source of a field. A point is moved to the nearest point of the open
/// surface: see [`Mesh::snap`](crate::surface::Mesh::snap). One that is farther away than the
/// mesh's diagonal is an error, and so is a vertex on no open face.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Location {
    /// A point in space.
    Point([f64; 3]),
    /// A vertex, by its number.
    Vertex(usize),
}

impl From<[f64; 3]> for Location {
    fn from(point: [f64; 3]) -> Self {
        Self::Point(point)
    }
}

/// Where a location lands on the open surface, from [`Mesh::snap`](crate::surface::Mesh::snap).
///
/// ```
/// # use gaemi_core as gaemi;
/// use gaemi::surface::Mesh;
///
/// let mesh = Mesh::new(&[[0., 0., 0.], [4., 0., 0.], [0., 4., 0.]], &[[0, 1, 2]])?;
/// let snap = mesh.snap([1., 1., 3.])?;
/// assert_eq!(snap.point(), [1., 1., 0.]);
/// assert_eq!(snap.distance(), 3.0);
/// assert!(snap.is_far());
/// # Ok::<(), gaemi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snap {
    point: [f64; 3],
    distance: f64,
    is_far: bool,
}

impl Snap {
    /// The nearest point of the open surface.
    pub fn point(&self) -> [f64; 3] {
        self.point
    }

    /// Returns the straight distance from the location to that point.
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// Returns true if that is over 1% of the diagonal of the mesh's bounds, which deserves a
    /// warning.
    pub fn is_far(&self) -> bool {
        self.is_far
    }
}

impl Mesh {
    /// Finds the point of the open surface that is nearest to `location`, however far that is.
    ///
    /// # Errors
    /// If it is a vertex that does not exist, or has a coordinate that is not finite.
    pub fn snap(&self, location: impl Into<Location>) -> Result<Snap, Error> {
        let location = location.into();
        let point = (self.locate(location)?[0].position * self.unit).into();
        let moved = distance(self.coordinates(location)?, point);
        let [low, high] = self.bounds();
        Ok(Snap { point, distance: moved, is_far: moved > FAR * distance(low, high) })
    }

    /// As [`snap`](Self::snap), but fails if `location` cannot be an end of a route.
    #[doc(hidden)]
    pub fn check_end(&self, location: Location) -> Result<Snap, Error> {
        self.is_skipped(location, UnusedVertex::Refused)?;
        let snap = self.snap(location)?;
        self.check_distance(snap.distance)?;
        Ok(snap)
    }

    /// Returns where each source of a field lies on the surface, or `None` if `options` skip it.
    #[doc(hidden)]
    pub fn source_points(
        &self,
        sources: impl Iterator<Item = Location>,
        options: &Options,
    ) -> Result<Vec<Option<[f64; 3]>>, Error> {
        let located = self.locate_all(sources, options)?;
        let point = |source: usize| Some((located[source].first()?.position * self.unit).into());
        memory::collect((0..located.len()).map(point))
    }

    /// Applies `rule` if `location` is a vertex on no open face. Returns true if it is skipped.
    fn is_skipped(&self, location: Location, rule: UnusedVertex) -> Result<bool, Error> {
        match location {
            Location::Vertex(vertex) if self.vertex_numbers.get(vertex) == Some(&UNUSED) => {
                match rule {
                    UnusedVertex::Refused => Err(Error::NoOpenVertex { vertex }),
                    UnusedVertex::Skipped => Ok(true),
                    UnusedVertex::Snapped => Ok(false),
                }
            }
            _ => Ok(false),
        }
    }

    /// Refuses a point that lies at this `distance` from the open surface, if that is too far.
    fn check_distance(&self, distance: f64) -> Result<(), Error> {
        if distance > self.diagonal {
            return Err(Error::FarFromMesh { distance, diagonal: self.diagonal });
        }
        Ok(())
    }

    /// Returns the coordinates that were given for `location`.
    fn coordinates(&self, location: Location) -> Result<[f64; 3], Error> {
        match location {
            Location::Point(point) => Ok(point),
            Location::Vertex(vertex) => match self.vertices.get(vertex) {
                Some(&point) => Ok(point),
                None => Err(Error::NoSuchVertex { vertex, count: self.vertices.len() }),
            },
        }
    }

    /// Fails if [`Self::locate_or_skip`] would, but seldom searches for the nearest face.
    pub(crate) fn check_location(
        &self,
        location: Location,
        rule: UnusedVertex,
    ) -> Result<(), Error> {
        if self.is_skipped(location, rule)? {
            return Ok(());
        }
        let point = self.coordinates(location)?;
        check_point(point)?;
        // The surface is no farther away than any one of its vertices.
        if let Location::Point(_) = location
            && self.topology.points[0].distance(DVec3::from(point) / self.unit) * self.unit
                > self.diagonal
        {
            self.check_end(location)?;
        }
        Ok(())
    }

    /// Returns the surface points of each of `locations`. A skipped vertex has none.
    pub(crate) fn locate_all(
        &self,
        locations: impl Iterator<Item = Location>,
        options: &Options,
    ) -> Result<Lists<SurfacePoint>, Error> {
        let (at_least, at_most) = locations.size_hint();
        let mut meter = options.hook.meter("locating", at_most.unwrap_or(at_least) as u64);
        let mut located = Lists::new();
        for location in locations {
            located.push(self.locate_or_skip(location, options.unused_vertex)?.into_iter())?;
            meter.advance_uneven(1, LOCATING_EFFORT)?;
        }
        Ok(located)
    }

    /// As [`Self::locate`], for an end or a source. A vertex that `rule` skips has no points.
    pub(crate) fn locate_or_skip(
        &self,
        location: Location,
        rule: UnusedVertex,
    ) -> Result<Vec<SurfacePoint>, Error> {
        if self.is_skipped(location, rule)? {
            return Ok(Vec::new());
        }
        let located = self.locate(location)?;
        if let Location::Point(point) = location {
            self.check_distance(distance(point, (located[0].position * self.unit).into()))?;
        }
        Ok(located)
    }

    /// Returns the surface points nearest to `location`, vertices first.
    ///
    /// There is at least one, and all have the same position to within rounding. There are more if
    /// it is on several triangles, which need not be joined there, as on a double-sided face.
    pub(super) fn locate(&self, location: Location) -> Result<Vec<SurfacePoint>, Error> {
        if let Location::Vertex(vertex) = location
            && self.is_on_open_face(vertex)
        {
            return memory::filled(1, self.topology.at_vertex(self.vertex_numbers[vertex]));
        }
        let point = self.coordinates(location)?;
        check_point(point)?;
        self.locate_point(point.into())
    }

    /// As [`Self::locate`], for a point in the caller's unit.
    fn locate_point(&self, given: DVec3) -> Result<Vec<SurfacePoint>, Error> {
        // Scale a very distant point down, since its squares would overflow. It stays so far away
        // that all of the mesh is equally near, to within rounding.
        let divisor = self.unit.max(given.abs().max_element() * ON_SURFACE);
        let given = given / divisor;

        let (nearest_triangle, nearest) = self.bvh.nearest(&self.topology, given);
        // A point that is already on the surface keeps its exact coordinates.
        let position = if nearest.distance(given) <= ON_SURFACE { given } else { nearest };
        let mut triangles = self.bvh.within(&self.topology, nearest, ON_SURFACE)?;
        memory::push(&mut triangles, nearest_triangle)?;

        let surface_point = |triangle: usize| match self.corner_at(triangle, nearest) {
            Some(vertex) => self.topology.at_vertex(vertex),
            None => {
                let [edge, ..] = HalfEdge::of_triangle(triangle);
                SurfacePoint { position, edge, is_vertex: false }
            }
        };
        let mut located = memory::collect(triangles.into_iter().map(surface_point))?;
        located.sort_unstable_by_key(|point| (!point.is_vertex, point.edge));
        located.dedup_by_key(|point| (point.is_vertex, point.edge));
        Ok(located)
    }

    /// Returns the corner of `triangle` that is within [`AT_CORNER`] of `point`, if there is one.
    fn corner_at(&self, triangle: usize, point: DVec3) -> Option<u32> {
        let sides = &self.topology.triangles[triangle].sides;
        let longest_side = sides.iter().map(|side| side.length).fold(0.0, f64::max);
        let mut corners = sides.iter().map(|side| side.start);
        corners
            .find(|&vertex| self.topology.point(vertex).distance(point) <= AT_CORNER * longest_side)
    }
}
