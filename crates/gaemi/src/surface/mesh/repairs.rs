//! What building a mesh came across.

/// What was mended, skipped or noticed when a [`Mesh`](crate::surface::Mesh) was built. None of it makes an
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

    /// One line that tells a user what was mended, or `None` if nothing was. Its words may change.
    ///
    /// ```
    /// use gaemi::surface::Mesh;
    ///
    /// let points = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.]];
    /// let mesh = Mesh::new(&points, &[[0, 1, 2], [2, 1, 0]])?;
    /// assert_eq!(mesh.repairs().summary().unwrap(), "mended: dropped 1 duplicate face");
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn summary(&self) -> Option<String> {
        let mut clauses = Vec::new();
        let mut mention = |verb: &str, count: usize, singular: &str, plural: &str| match count {
            0 => {}
            1 => clauses.push(format!("{verb} 1 {singular}")),
            _ => clauses.push(format!("{verb} {count} {plural}")),
        };
        mention("welded", self.welded_vertices, "vertex", "vertices");
        mention("dropped", self.duplicate_faces, "duplicate face", "duplicate faces");
        mention("dropped", self.collapsed_faces, "collapsed face", "collapsed faces");
        mention(
            "joined the faces at",
            self.non_manifold_edges,
            "non-manifold edge",
            "non-manifold edges",
        );
        // Closing faces leaves vertices unused, and that is no fault of the mesh.
        if self.closed_faces == 0 {
            mention("skipped", self.unused_vertices, "unused vertex", "unused vertices");
        }
        if clauses.is_empty() { None } else { Some(format!("mended: {}", clauses.join(", "))) }
    }
}
