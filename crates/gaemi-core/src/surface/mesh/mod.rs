//! A mesh, which translates between the caller's numbers and unit and those of its topology.
//!
//! | File | Holds |
//! |---|---|
//! | `builder` | the input, and its limits |
//! | `raster` | a raster of heights as that input |
//! | `assemble` | the steps of building, in order; start here |
//! | `polygon`, `weld`, `collapsed`, `morton`, `seams` | those steps, which work on a `soup` |
//! | `locate` | from the caller's locations to points of the surface |
//! | `bvh`, `bounds`, `nearest` | spatial queries |
//! | `touching` | whether two components touch |
//! | `thin_wall` | whether a welding distance would join two sides of a wall |

mod assemble;
mod bounds;
mod builder;
mod bvh;
mod collapsed;
mod locate;
mod morton;
mod nearest;
mod polygon;
mod raster;
mod repairs;
mod seams;
mod soup;
mod thin_wall;
mod touching;
mod weld;

use std::fmt;
use std::sync::Arc;

pub use builder::{Builder, Welding};
use bvh::Bvh;
pub(super) use locate::LOCATING_EFFORT;
pub use locate::{Location, Snap};
pub use repairs::Repairs;

use crate::lists::Lists;
use crate::surface::topology::{Topology, UNUSED};

/// A surface of triangles. A route may use the open faces with their edges and corners: it may run
/// along a boundary, pass through a pinch, and cross an edge into any face on it.
///
/// [`Mesh::new`] builds one from triangles, and a [`Builder`](crate::surface::Builder) from any
/// faces.
pub struct Mesh {
    /// The vertices, as they were given.
    vertices: Vec<[f64; 3]>,
    /// The corners of each face, as they were given.
    faces: Lists<u32>,
    /// For each vertex as given, its number in the topology, or [`UNUSED`].
    pub(super) vertex_numbers: Arc<Vec<u32>>,
    /// For each vertex of the topology, the last given vertex that was welded into it, or
    /// [`UNUSED`].
    given_numbers: Vec<u32>,
    /// The *internal unit*: the caller's length that is 1 in the topology.
    pub(super) unit: f64,
    /// The diagonal of the box around all faces, open or closed, in the caller's unit.
    diagonal: f64,
    /// It and `vertex_numbers` are shared with the fields that keep their routes.
    pub(super) topology: Arc<Topology>,
    bvh: Bvh,
    repairs: Repairs,
    is_welded: bool,
}

impl Mesh {
    /// The vertices, as they were given. One that is on no face may have coordinates that are not
    /// finite.
    pub fn vertices(&self) -> &[[f64; 3]] {
        &self.vertices
    }

    /// The corners of each face, open or closed, as they were given.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = usize>> {
        (0..self.faces.len()).map(|face| self.faces[face].iter().map(|&corner| corner as usize))
    }

    /// Returns the corners of the triangles that the open faces were split into, in no particular
    /// order. Welded vertices have one representative. A triangle is split where a seam has a
    /// vertex on its side.
    #[doc(hidden)]
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        // Skip the triangles that replace collapsed ones, whose third corner is a new midpoint.
        self.topology.triangles.iter().filter_map(|triangle| {
            let corners = triangle.sides.map(|side| self.given_numbers[side.start as usize]);
            if corners.contains(&UNUSED) {
                return None;
            }
            Some(corners.map(|corner| corner as usize))
        })
    }

    /// The lowest and the highest corner of the box around the open faces.
    pub fn bounds(&self) -> [[f64; 3]; 2] {
        let bounds = self.bvh.bounds();
        [(bounds.low * self.unit).into(), (bounds.high * self.unit).into()]
    }

    /// Returns false if the mesh was built with [`Builder::weld_none`].
    pub(super) fn is_welded(&self) -> bool {
        self.is_welded
    }

    /// Returns what was repaired or noticed while the mesh was built.
    pub fn repairs(&self) -> Repairs {
        self.repairs
    }

    /// Returns true if `vertex` is a corner of an open face, or is welded to one. Only such a vertex
    /// can be an end of a route.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::surface::Mesh;
    ///
    /// let points = [[0., 0., 0.], [4., 0., 0.], [0., 3., 0.], [9., 9., 9.]];
    /// let mesh = Mesh::new(&points, &[[0, 1, 2]])?;
    /// assert!(mesh.is_on_open_face(2) && !mesh.is_on_open_face(3));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn is_on_open_face(&self, vertex: usize) -> bool {
        self.vertex_numbers.get(vertex).is_some_and(|&number| number != UNUSED)
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh").field("faces", &self.faces.len()).finish_non_exhaustive()
    }
}
