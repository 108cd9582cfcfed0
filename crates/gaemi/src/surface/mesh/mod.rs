//! A triangle mesh, and places on it.

mod builder;
mod index;
mod polygon;
mod repairs;
mod snap;
pub(super) mod topology;
mod weld;

use std::fmt;

pub use builder::Builder;
use glam::DVec3;
use index::Index;
pub use repairs::Repairs;
pub use snap::Snap;
use topology::Topology;

use super::tolerance::{AT_CORNER, ON};
use super::{Field, Options, Route, Solver};
use crate::lists::Lists;
use crate::{Error, Outcome};

/// An end of a route, or a source of a field. One that is not on an open face is moved to the nearest
/// point that is.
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

/// A place on the surface, in the mesh's own unit.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) point: DVec3,
    /// A half-edge of a triangle that it lies in.
    pub(super) edge: u32,
    /// Whether it is the vertex that this half-edge starts at.
    pub(super) is_vertex: bool,
}

/// A surface of triangles. A route may use the open faces with their edges and corners: it may run
/// along a boundary, pass through a pinch, and cross an edge into any face on it.
pub struct Mesh {
    vertices: Vec<[f64; 3]>,
    faces: Lists<u32>,
    /// For each vertex as given, its number in the topology, or `u32::MAX`.
    pub(super) inner: Vec<u32>,
    /// The length that is 1 in the topology.
    pub(super) unit: f64,
    pub(super) topology: Topology,
    index: Index,
    repairs: Repairs,
}

impl Mesh {
    /// Builds a mesh with every face open. [`Builder`] has more choices.
    ///
    /// # Errors
    /// If a coordinate is not finite, a corner does not exist, there is no triangle, or memory runs out.
    pub fn new(points: &[[f64; 3]], triangles: &[[usize; 3]]) -> Result<Self, Error> {
        let mut builder = Builder::new();
        points.iter().try_for_each(|&point| builder.push_vertex(point))?;
        triangles.iter().try_for_each(|corners| builder.push_face(corners))?;
        builder.finish()
    }

    /// The vertices, as they were given.
    pub fn vertices(&self) -> &[[f64; 3]] {
        &self.vertices
    }

    /// The corners of each face, open or closed, as they were given.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = usize>> {
        (0..self.faces.len()).map(|face| self.faces[face].iter().map(|&corner| corner as usize))
    }

    /// The corners of the triangles that the open faces were split into, in no particular order. Of
    /// vertices that were welded, one stands for all.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let mut given = vec![None; self.topology.points.len()];
        for (vertex, &inner) in
            self.inner.iter().enumerate().filter(|&(_, &inner)| inner != u32::MAX)
        {
            given[inner as usize] = Some(vertex);
        }
        self.topology.triangles.iter().filter_map(move |triangle| {
            let [a, b, c] = triangle.sides.map(|side| given[side.corner as usize]);
            Some([a?, b?, c?])
        })
    }

    /// The lowest and the highest corner of the box around the open faces.
    pub fn bounds(&self) -> [[f64; 3]; 2] {
        self.index.bounds().map(|corner| (corner * self.unit).into())
    }

    /// What building the mesh came across.
    pub fn repairs(&self) -> Repairs {
        self.repairs
    }

    /// The point of the open surface that `location` stands for.
    ///
    /// # Errors
    /// If it is a vertex that does not exist, or has a coordinate that is not finite.
    pub fn nearest(&self, location: impl Into<Location>) -> Result<[f64; 3], Error> {
        Ok((self.locate(location.into())?[0].point * self.unit).into())
    }

    /// As [`nearest`](Self::nearest), and how far `location` has to move to get there.
    ///
    /// # Errors
    /// As for [`nearest`](Self::nearest).
    pub fn snap(&self, location: impl Into<Location>) -> Result<Snap, Error> {
        let location = location.into();
        let nearest = self.nearest(location)?;
        let given = match location {
            Location::Point(point) => point,
            Location::Vertex(vertex) => self.vertices[vertex],
        };
        Ok(Snap::new(given, nearest, self.bounds()))
    }

    /// Finds a shortest route: see [`Solver::route`]. For many, a [`Solver`] is faster.
    ///
    /// # Errors
    /// As for [`Solver::new`] and [`Solver::route`].
    pub fn route(
        &self,
        from: impl Into<Location>,
        to: impl Into<Location>,
        options: &Options,
    ) -> Result<Outcome<Route>, Error> {
        Solver::new(self, options)?.route(from, to)
    }

    /// Finds the distance from the nearest of `sources` to every vertex: see [`Solver::field`].
    ///
    /// # Errors
    /// As for [`Solver::new`] and [`Solver::field`].
    pub fn field(
        &self,
        sources: impl IntoIterator<Item: Into<Location>>,
        options: &Options,
    ) -> Result<Outcome<Field>, Error> {
        Solver::new(self, options)?.field(sources)
    }

    /// At least one place. A point may be on several triangles that are not joined there, as on the two
    /// sides of a double-sided face.
    pub(super) fn locate(&self, location: Location) -> Result<Vec<Place>, Error> {
        let topology = &self.topology;
        let at_vertex = |vertex: u32| Place {
            point: topology.points[vertex as usize],
            edge: topology.fans[vertex as usize][0],
            is_vertex: true,
        };
        let given = match location {
            Location::Point(point) => builder::check_point(point).and(Ok(point))?,
            Location::Vertex(vertex) => match self.inner.get(vertex) {
                Some(&u32::MAX) => self.vertices[vertex],
                Some(&vertex) => return Ok(vec![at_vertex(vertex)]),
                None => return Err(Error::NoSuchVertex { vertex, count: self.vertices.len() }),
            },
        };
        // From farther off, all of the mesh is equally near, and squares would overflow.
        let given = DVec3::from(given);
        let given = given / self.unit.max(given.abs().max_element() * ON);
        let (triangle, found) = self.index.nearest(topology, given);
        let point = if found.distance(given) <= ON { given } else { found };
        let place = |triangle: usize| {
            let sides = &topology.triangles[triangle].sides;
            let reach = AT_CORNER * sides.iter().map(|side| side.length).fold(0.0, f64::max);
            let corner = sides
                .iter()
                .find(|side| topology.points[side.corner as usize].distance(found) <= reach);
            corner.map_or(Place { point, edge: 4 * triangle as u32, is_vertex: false }, |side| {
                at_vertex(side.corner)
            })
        };
        let mut places: Vec<_> = self
            .index
            .around(topology, found, ON)
            .into_iter()
            .chain([triangle])
            .map(place)
            .collect();
        places.sort_by_key(|place| (!place.is_vertex, place.edge));
        places.dedup_by_key(|place| (place.is_vertex, place.edge));
        Ok(places)
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh").field("faces", &self.faces.len()).finish_non_exhaustive()
    }
}
