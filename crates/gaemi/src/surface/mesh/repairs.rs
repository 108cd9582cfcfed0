//! What building a mesh came across.

/// What was mended, skipped or noticed when a [`Mesh`](super::Mesh) was built. None of it makes an
/// answer less exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Repairs {
    pub(super) welded_vertices: usize,
    pub(super) unused_vertices: usize,
    pub(super) duplicate_faces: usize,
    pub(super) collapsed_faces: usize,
    pub(super) non_manifold_edges: usize,
    pub(super) closed_faces: usize,
}

impl Repairs {
    /// The vertices that were joined to an earlier one.
    pub fn welded_vertices(&self) -> usize {
        self.welded_vertices
    }

    /// The vertices that are on no open face.
    pub fn unused_vertices(&self) -> usize {
        self.unused_vertices
    }

    /// The triangles that were dropped for having the corners of another.
    pub fn duplicate_faces(&self) -> usize {
        self.duplicate_faces
    }

    /// The triangles with fewer than three different corners.
    pub fn collapsed_faces(&self) -> usize {
        self.collapsed_faces
    }

    /// The edges with more than two triangles.
    pub fn non_manifold_edges(&self) -> usize {
        self.non_manifold_edges
    }

    /// The faces that are closed.
    pub fn closed_faces(&self) -> usize {
        self.closed_faces
    }
}
