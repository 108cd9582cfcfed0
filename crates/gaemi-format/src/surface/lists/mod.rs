//! Lists of a mesh's faces or vertices, and of points on it, as text or as `.npy` arrays.

#[cfg(feature = "npy")]
mod array;
mod builder;
mod labels;
mod text;

use std::io::{Read, Seek};

use crate::peeked::Peeked;
use crate::signature::{self, Wanted};
use crate::{Error, Warning};
use builder::ListBuilder;
use gaemi_core::memory;
use gaemi_core::surface::{Location, Mesh};
pub use labels::{Noun, check_list};

/// The faces, vertices or sources that a file lists.
#[derive(Clone, Debug)]
pub struct List<T> {
    pub(super) items: Vec<T>,
    pub(super) warnings: Vec<Warning>,
}

impl<T> List<T> {
    /// The items, in the file's order and with any repeats.
    pub fn into_items(self) -> Vec<T> {
        self.items
    }

    /// The warnings about what was skipped or may not be meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// Reads a list of some of a mesh's `count` vertices. The form is detected from the contents.
///
/// | The file | Lists |
/// |---|---|
/// | a table of whole numbers, with any number of them in a row | those vertices, counted from 0 |
/// | an `.npy` array of whole numbers, of any type | the same |
/// | an `.npy` array of `count` booleans | the vertices where it is true |
///
/// Arrays need the cargo feature `npy`. They may list nothing.
///
/// ```
/// let file = std::io::Cursor::new("vertex\n4\n1\n");
/// assert_eq!(gaemi::format::surface::read_vertices(file, 5)?.into_items(), [4, 1]);
/// # Ok::<(), gaemi::format::Error>(())
/// ```
///
/// # Errors
/// If the file is broken, a number is no vertex, or a mask has another length. Also if there is a
/// label, or a 0 or a 1, for each vertex: that would list only the first few.
pub fn read_vertices(input: impl Read + Seek, count: usize) -> Result<List<usize>, Error> {
    let list = read(input, ListBuilder::of_numbers(Noun::Vertex, count))?;
    Ok(List { items: list.numbers, warnings: list.warnings })
}

/// As [`read_vertices`], for some of a mesh's `count` faces.
///
/// ```
/// let file = std::io::Cursor::new("4, 1\n2\n");
/// assert_eq!(gaemi::format::surface::read_faces(file, 5)?.into_items(), [4, 1, 2]);
/// # Ok::<(), gaemi::format::Error>(())
/// ```
///
/// # Errors
/// As for [`read_vertices`].
pub fn read_faces(input: impl Read + Seek, count: usize) -> Result<List<usize>, Error> {
    let list = read(input, ListBuilder::of_numbers(Noun::Face, count))?;
    Ok(List { items: list.numbers, warnings: list.warnings })
}

/// Reads sources on `mesh`: vertices as [`read_vertices`] does, or the points in a table or an
/// `.npy` array that has three columns.
///
/// Vertices on no open face stay in the list. They get a warning, as do points that are far from
/// the open surface.
///
/// ```
/// use std::io::Cursor;
///
/// use gaemi::format::surface::read_sources;
/// use gaemi::surface::{Location, Mesh};
///
/// let mesh = Mesh::new(&[[0., 0., 0.], [4., 0., 0.], [0., 3., 0.]], &[[0, 1, 2]])?;
/// let vertices = read_sources(Cursor::new("2\n0\n"), &mesh)?.into_items();
/// assert_eq!(vertices, [Location::Vertex(2), Location::Vertex(0)]);
/// let points = read_sources(Cursor::new("x,y,z\n1,2,0\n"), &mesh)?.into_items();
/// assert_eq!(points, [Location::Point([1.0, 2.0, 0.0])]);
/// # Ok::<(), gaemi::format::Error>(())
/// ```
///
/// # Errors
/// As for [`read_vertices`], or if a coordinate is not finite, or a point is farther from the
/// mesh than its diagonal.
pub fn read_sources(input: impl Read + Seek, mesh: &Mesh) -> Result<List<Location>, Error> {
    let mut list = read(input, ListBuilder::of_sources(mesh))?;
    list.check_lone_point()?;
    list.warn_of_off_surface();
    let vertices = list.numbers.into_iter().map(Location::Vertex);
    let points = list.points.into_iter().map(Location::Point);
    Ok(List { items: memory::collect(vertices.chain(points))?, warnings: list.warnings })
}

fn read(input: impl Read + Seek, mut list: ListBuilder) -> Result<ListBuilder, Error> {
    let input = Peeked::new(input)?;
    #[cfg(feature = "npy")]
    if input.head().starts_with(b"\x93NUMPY") {
        array::read(input, &mut list)?;
        return Ok(list);
    }
    let refusal = signature::refusal(input.head(), input.size(), Wanted::List);
    text::read(input, &mut list).map_err(|error| error.or_refusal(refusal))?;
    Ok(list)
}
