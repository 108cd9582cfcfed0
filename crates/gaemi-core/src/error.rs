//! The errors of the engines.

use std::fmt;

use crate::level::Goal;
use crate::surface::{MAX_COORDINATE, three_digits};

/// The longest side of a volume or a level.
pub(crate) const MAX_SIDE: usize = 1 << 27;
/// Leaves room to number the cells of a grid that is padded to whole blocks.
pub(crate) const MAX_CELLS: usize = 1 << if usize::BITS < 64 { 24 } else { 40 };

/// A space that cannot be built, or an invalid query.
///
/// Finding no route is not an error: see [`Outcome`](crate::Outcome).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A grid has a side of 0, or is beyond the limits.
    #[error(
        "a grid of {} cells is not possible; expected sides of 1 to {MAX_SIDE} and at most \
         {MAX_CELLS} cells in all",
        Sides(shape)
    )]
    Shape {
        /// The shape asked for.
        shape: [usize; 3],
    },
    /// A cell lies outside its grid.
    #[error("cell {cell:?} is outside the grid of {} cells", Sides(shape))]
    Outside {
        /// The cell given.
        cell: [usize; 3],
        /// The shape of the grid.
        shape: [usize; 3],
    },
    /// An end of a route is a solid cell.
    #[error("cell {cell:?} is solid; expected an open cell")]
    Solid {
        /// The cell given.
        cell: [usize; 3],
    },
    /// An end of a route is a region without an open cell.
    #[error("the region has no open cell; expected at least one")]
    NoOpenCell,
    /// A level has no start tile.
    #[error("the level has no start; expected one")]
    NoStart,
    /// A level has more than one start tile.
    #[error("the level has a start at {first:?} and another at {second:?}; expected one")]
    SecondStart {
        /// The cell of the first, row by row.
        first: [usize; 3],
        /// The cell of the second.
        second: [usize; 3],
    },
    /// A level has no exit, treasure or key, whichever its goal is.
    #[error("the level has nothing of its goal, {goal:?}; expected at least one")]
    NoGoal {
        /// The goal asked for.
        goal: Goal,
    },
    /// An end of a route is not on the open surface of a box.
    #[error("the point {point:?} is {whereabouts}; expected a point on its open surface")]
    OffSurface {
        /// The point given.
        point: [f64; 3],
        /// Where it is instead. The wording may change.
        whereabouts: String,
    },
    /// A location or a closed vertex is not a vertex of its mesh.
    #[error("there is no vertex {vertex}; expected one below {count}")]
    NoSuchVertex {
        /// The number given.
        vertex: usize,
        /// The number of vertices.
        count: usize,
    },
    /// A coordinate of a location on a mesh is NaN, infinite or too large.
    #[error("a coordinate is {value:?}; expected a number within ±{MAX_COORDINATE:e}")]
    Coordinate {
        /// The coordinate given.
        value: f64,
    },
    /// A face uses a vertex with a coordinate that is NaN, infinite or too large.
    #[error("vertex {vertex}: {}, since face {face} uses it", Self::Coordinate { value: *value })]
    CornerCoordinate {
        /// The first such face.
        face: usize,
        /// The number of the vertex.
        vertex: usize,
        /// The coordinate given.
        value: f64,
    },
    /// A corner of a face is not a vertex of its mesh.
    #[error("face {face} has the corner {corner}; expected a vertex below {count}")]
    NoSuchCorner {
        /// The number of the face.
        face: usize,
        /// The number given, or `u32::MAX` for any greater one.
        corner: usize,
        /// The number of vertices.
        count: usize,
    },
    /// A face that is to be closed is not in its mesh.
    #[error("there is no face {face} to close; expected a face below {count}")]
    NoSuchFace {
        /// The number given.
        face: usize,
        /// The number of faces.
        count: usize,
    },
    /// A mesh has no faces.
    #[error("the mesh has no faces; expected at least one")]
    NoFaces,
    /// Every face of a mesh is closed.
    #[error("every face is closed; expected an open one")]
    NoOpenFace,
    /// No triangle is left of a mesh once its vertices are welded.
    #[error("every open face has shrunk to a point; expected a surface, or less welding")]
    CollapsedMesh,
    /// An end of a route, or a source, is a vertex that no open face has as a corner.
    #[error("vertex {vertex} is on no open face; expected one that is, or a point")]
    NoOpenVertex {
        /// The number given.
        vertex: usize,
    },
    /// An end of a route, or a source, is farther from its mesh than that mesh's diagonal.
    #[error(
        "the point is {:?} away from the open surface, farther than the mesh's diagonal \
         of {:?}; expected one near it, so check its unit and the order of its axes",
        three_digits(*distance),
        three_digits(*diagonal)
    )]
    FarFromMesh {
        /// The straight distance to the open surface.
        distance: f64,
        /// The diagonal of the box around all faces.
        diagonal: f64,
    },
    /// Every source of a field is a vertex on no open face, and so was skipped.
    #[error("no source is on an open face; expected at least one")]
    NoOpenSource,
    /// Some other argument is not valid.
    #[error("{message}")]
    Invalid {
        /// Which argument, and what was expected. The wording may change.
        message: String,
    },
    /// The system refused the memory that the work needs.
    #[error("out of memory: {bytes} bytes more were needed")]
    Memory {
        /// The size of the request that failed.
        bytes: usize,
    },
    /// The progress hook stopped work that has no partial answer, such as building a space. A search
    /// that is stopped gives [`Outcome::Stopped`](crate::Outcome::Stopped) instead.
    #[error("the work was cancelled")]
    Cancelled,
    /// An end of a route is a mask whose shape is not that of the volume.
    #[error("the mask has {} cells; expected the volume's {}", Sides(mask), Sides(shape))]
    MaskShape {
        /// The shape of the mask.
        mask: [usize; 3],
        /// The shape of the volume.
        shape: [usize; 3],
    },
    /// An open cell has a negative cost.
    #[error("cell {cell:?} has the cost {cost:?}; expected 0 or more")]
    NegativeCost {
        /// The first such cell, in C order.
        cell: [usize; 3],
        /// Its cost.
        cost: f64,
    },
    /// An open cell has a height that is infinite or too large.
    #[error("cell {cell:?} has the height {height:?}; expected a number within ±1e20, or NaN")]
    Height {
        /// The first such cell, in C order.
        cell: [usize; 3],
        /// Its height.
        height: f64,
    },
    /// A distance in a field is too large for an `f32`, or a route costs more than 1e200.
    #[error("the distance at cell {cell:?} is too large; expected at most {limit:.1e}")]
    TooFar {
        /// One such cell, or a cell of the route.
        cell: [usize; 3],
        /// The greatest distance that the answer can hold.
        limit: f64,
    },
}

impl Error {
    /// Returns [`Error::Invalid`] with this `message`.
    #[doc(hidden)]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid { message: message.into() }
    }
}

/// Shows a shape as `3 x 4 x 5`.
pub struct Sides<'a>(pub &'a [usize]);

impl fmt::Display for Sides<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides: Vec<_> = self.0.iter().map(usize::to_string).collect();
        f.write_str(&sides.join(" x "))
    }
}
