//! The triangles of a mesh, with all that a search needs of them, and how they are joined.
//!
//! This is a half-edge structure that also takes meshes that are not manifold or not oriented. In
//! place of a twin, each half-edge has a link to the next one on the same edge. These links form a
//! *ring*, so an edge may have any number of triangles, wound either way.
//!
//! Each half-edge has a *frame*: the plane coordinates in which it runs along the x axis from the
//! origin, with its triangle above it. The corner opposite to it is its *apex*.
//!
//! ```text
//!                apex
//!                /  \
//!      previous /    \ next
//!              /      \
//!        start -------> end
//!        (0, 0)         (length, 0)
//! ```
//!
//! Vertices and triangles have numbers of their own here, which follow their order in space, and
//! lengths are in the mesh's internal unit.

mod connect;
mod half_edge;
mod thin;
mod triangle;

pub(super) use connect::{UNUSED, connect};
pub(super) use half_edge::{HalfEdge, Link};
pub(super) use triangle::{IndexedTriangle, Triangle, TriangleKind};
use triangle::{Side, to_frame};

use glam::DVec3;

use crate::lists::Lists;

pub(crate) struct Topology {
    /// The position of each vertex.
    pub(crate) points: Vec<DVec3>,
    pub(crate) triangles: Vec<Triangle>,
    /// The *fan* of each vertex: the half-edges that start at it, one in each of its triangles.
    pub(crate) fans: Lists<HalfEdge>,
    pub(crate) vertex_kinds: Vec<VertexKind>,
    /// For each vertex, the number of its connected component.
    pub(crate) components: Vec<u32>,
    pub(crate) longest_edge: f64,
    /// The typical distance that a ray travels in one triangle.
    pub(crate) typical_step: f64,
}

/// Whether a shortest route can bend at a vertex, and where to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum VertexKind {
    /// Its angles sum to 2π or less. Straight rays on either side of it reach everything behind it,
    /// so no route needs to bend here.
    FlatOrConvex,
    /// Its angles sum to more than 2π, by `excess`. Behind it lies a *shadow* of that angle, which
    /// no straight ray reaches, so routes bend here to enter it.
    Saddle { excess: f64 },
    /// It is on a boundary, a pinch, a non-manifold edge or a sliver. A route may bend in any
    /// direction.
    Singular,
}

/// A point of the surface, with a triangle that it lies in.
#[derive(Clone, Copy)]
pub(crate) struct SurfacePoint {
    pub(crate) position: DVec3,
    /// A half-edge of that triangle.
    pub(crate) edge: HalfEdge,
    /// Whether it is the vertex at which `edge` starts.
    pub(crate) is_vertex: bool,
}

/// A position in a traversal of the triangles round a vertex.
#[derive(Clone, Copy)]
pub(crate) struct FanCursor {
    /// The half-edge of the current triangle that starts at the vertex.
    pub(crate) corner: HalfEdge,
    /// The half-edge by which the traversal leaves that triangle: `corner`, or the one before it.
    pub(crate) exit: HalfEdge,
}

impl Topology {
    #[inline(always)]
    pub(crate) fn point(&self, vertex: u32) -> DVec3 {
        self.points[vertex as usize]
    }

    #[inline(always)]
    pub(crate) fn triangle(&self, edge: HalfEdge) -> &Triangle {
        &self.triangles[edge.triangle()]
    }

    #[inline(always)]
    pub(crate) fn side(&self, edge: HalfEdge) -> &Side {
        &self.triangle(edge).sides[edge.side()]
    }

    /// The sides of `edge`, of the next half-edge and of the previous one.
    #[inline(always)]
    pub(crate) fn sides_from(&self, edge: HalfEdge) -> [&Side; 3] {
        /// Its values are known to be valid indices, which saves their checks.
        #[derive(Clone, Copy)]
        enum Index {
            A,
            B,
            C,
        }
        const ROUND: [Index; 6] = [Index::A, Index::B, Index::C, Index::A, Index::B, Index::C];
        let sides = &self.triangle(edge).sides;
        let side = |turns: usize| &sides[ROUND[edge.side() + turns] as usize];
        [side(0), side(1), side(2)]
    }

    /// The vertex that a half-edge starts at.
    #[inline(always)]
    pub(crate) fn start(&self, edge: HalfEdge) -> u32 {
        self.side(edge).start
    }

    /// The vertices that a half-edge starts and ends at.
    #[inline(always)]
    pub(crate) fn ends(&self, edge: HalfEdge) -> [u32; 2] {
        [self.start(edge), self.start(edge.next())]
    }

    /// Returns true if a shortest route can bend at `vertex`.
    #[inline(always)]
    pub(crate) fn can_bend_at(&self, vertex: u32) -> bool {
        self.vertex_kinds[vertex as usize] != VertexKind::FlatOrConvex
    }

    /// The positions of a triangle's corners.
    pub(crate) fn corner_points(&self, triangle: &Triangle) -> [DVec3; 3] {
        triangle.sides.map(|side| self.point(side.start))
    }

    /// Returns `point` in a half-edge's frame, after rotating it about that edge into the plane.
    #[inline(always)]
    pub(crate) fn to_frame(&self, edge: HalfEdge, point: DVec3) -> [f64; 2] {
        let [start, end] = self.ends(edge);
        to_frame(self.point(start), self.point(end), self.side(edge).inverse_length, point)
    }

    /// Returns where the apex lies in a half-edge's frame.
    #[inline(always)]
    pub(crate) fn apex(&self, edge: HalfEdge) -> [f64; 2] {
        let [cosine, sine] = self.side(edge).angle;
        let to_apex = self.side(edge.previous()).length;
        [cosine * to_apex, sine * to_apex]
    }

    /// The angle of a triangle at one of its corners, in radians.
    pub(crate) fn angle(&self, corner: HalfEdge) -> f64 {
        let [cosine, sine] = self.side(corner).angle;
        sine.atan2(cosine)
    }

    /// Advances to the next triangle round a vertex, whichever way that is wound.
    pub(crate) fn swing(&self, cursor: FanCursor) -> FanCursor {
        let entry = self.side(cursor.exit).link.edge();
        if self.start(entry) == self.start(cursor.corner) {
            FanCursor { corner: entry, exit: entry.previous() }
        } else {
            FanCursor { corner: entry.next(), exit: entry.next() }
        }
    }

    /// A vertex as a point of the surface.
    pub(crate) fn at_vertex(&self, vertex: u32) -> SurfacePoint {
        let edge = self.fans[vertex as usize][0];
        SurfacePoint { position: self.point(vertex), edge, is_vertex: true }
    }

    /// Returns true if `point` lies in the triangle of `edge`, or is one of its corners.
    pub(crate) fn holds(&self, edge: HalfEdge, point: &SurfacePoint) -> bool {
        if point.is_vertex {
            self.triangle(edge).sides.iter().any(|side| side.start == self.start(point.edge))
        } else {
            edge.triangle() == point.edge.triangle()
        }
    }

    /// Returns the number of the connected component that holds `point`.
    pub(crate) fn component(&self, point: &SurfacePoint) -> u32 {
        self.components[self.start(point.edge) as usize]
    }

    /// Returns true if there is a route from `a` to `b`.
    pub(crate) fn are_connected(&self, a: &SurfacePoint, b: &SurfacePoint) -> bool {
        self.component(a) == self.component(b)
    }

    /// Returns true if there is a route from one of `starts` to one of `goals`.
    pub(crate) fn are_any_connected(
        &self,
        starts: &[SurfacePoint],
        goals: &[SurfacePoint],
    ) -> bool {
        starts.iter().any(|start| goals.iter().any(|goal| self.are_connected(start, goal)))
    }
}
