//! From vertices and faces as they come to a mesh that can be searched.

use std::fmt;

use glam::DVec3;
use hashbrown::HashSet;

use super::index::{Index, curve_key};
use super::polygon::Splitter;
use super::topology::Topology;
use super::{Mesh, Repairs, weld};
use crate::lists::Lists;
use crate::sets::Sets;
use crate::surface::tolerance::{FLOOR, WELD};
use crate::{Error, memory};

/// Half-edges are numbered in 30 bits.
const MAX_COUNT: usize = 1 << 27;
const MAX_CORNERS: usize = 100_000;
/// Keeps the sum of a route's segments finite.
const MAX_COORDINATE: f64 = 1e290;

/// Collects the vertices and faces of a [`Mesh`], and says which faces are closed.
///
/// ```
/// use gaemi::surface::{Builder, Options};
///
/// let mut builder = Builder::new();
/// for corner in [[4., 1.], [1., 1.], [1., 4.], [0., 4.], [0., 0.], [4., 0.]] {
///     builder.push_vertex([corner[0], corner[1], 0.0])?;
/// }
/// builder.push_face(&[0, 1, 2, 3, 4, 5])?;
/// let route = builder.finish()?.route([4., 1., 0.], [1., 4., 0.], &Options::new())?;
/// assert!((route.found().unwrap().length() - 6.0).abs() < 1e-12);
/// # Ok::<(), gaemi::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Builder {
    vertices: Vec<[f64; 3]>,
    faces: Lists<u32>,
    /// `None` for the default.
    weld: Option<Option<f64>>,
    floor_closed: bool,
    closed_faces: Vec<usize>,
}

/// A triangle of welded vertices, and the face that it came from.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) corners: [u32; 3],
    pub(super) face: u32,
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            vertices: Vec::new(),
            faces: Lists::new(),
            weld: None,
            floor_closed: false,
            closed_faces: Vec::new(),
        }
    }
}

impl Builder {
    /// No vertices and no faces.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the next vertex. They are numbered from 0.
    ///
    /// # Errors
    /// If a coordinate is not a number within ±1e290, or there are 2^27 vertices already.
    pub fn push_vertex(&mut self, point: [f64; 3]) -> Result<(), Error> {
        check_point(point)?;
        check_count(self.vertices.len(), "vertices")?;
        memory::reserve(&mut self.vertices, 1)?;
        self.vertices.push(point);
        Ok(())
    }

    /// Adds the next face, by the numbers of its corners, which may be added later. Winding plays no
    /// part. A polygon is fanned from its first corner, but a flat concave one is split so that its
    /// triangles stay inside it. A face of fewer than three corners only takes up a number.
    ///
    /// # Errors
    /// If it has more than 100,000 corners, or there are 2^27 faces already.
    pub fn push_face(&mut self, corners: &[usize]) -> Result<(), Error> {
        check_count(self.faces.len(), "faces")?;
        if corners.len() > MAX_CORNERS {
            let count = corners.len();
            return Err(Error::invalid(format!(
                "a face has {count} corners; expected at most {MAX_CORNERS}"
            )));
        }
        self.faces.push(corners.iter().map(|&corner| corner.try_into().unwrap_or(u32::MAX)))
    }

    /// The number of vertices so far.
    pub fn vertex_count(&self) -> usize {
        self.vertices.len()
    }

    /// The number of faces so far.
    pub fn face_count(&self) -> usize {
        self.faces.len()
    }

    /// Joins vertices that are no farther apart than `distance`. The default is 1e-12 of the largest
    /// coordinate.
    pub fn weld(mut self, distance: f64) -> Self {
        self.weld = Some(Some(distance));
        self
    }

    /// Keeps the connections as they were given, even between vertices at the same point.
    pub fn weld_none(mut self) -> Self {
        self.weld = Some(None);
        self
    }

    /// Closes or opens the faces that lie in the mesh's lowest `z` plane.
    pub fn floor_closed(mut self, closed: bool) -> Self {
        self.floor_closed = closed;
        self
    }

    /// Sets which faces are closed. A route may still use the edges and corners that they share with open ones.
    pub fn closed_faces(mut self, faces: impl IntoIterator<Item = usize>) -> Self {
        self.closed_faces = faces.into_iter().collect();
        self
    }

    /// Mends what needs it, and prepares the mesh for searches.
    ///
    /// # Errors
    /// If a corner or a closed face does not exist, the welding distance is negative, no open face is
    /// left, or memory runs out.
    pub fn finish(self) -> Result<Mesh, Error> {
        self.check()?;
        let mut repairs = Repairs::default();
        let used =
            || self.faces.items().iter().map(|&vertex| DVec3::from(self.vertices[vertex as usize]));
        let bounds = used().fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], point| {
            [low.min(point), high.max(point)]
        });
        let largest = bounds[0].abs().max(bounds[1].abs()).max_element();
        // A power of two loses no digit, and keeps squares from overflowing.
        let unit = f64::from_bits(largest.max(f64::MIN_POSITIVE).to_bits() >> 52 << 52);
        let mut points: Vec<_> =
            self.vertices.iter().map(|&point| DVec3::from(point) / unit).collect();
        let distance = self.weld.unwrap_or(Some(WELD * largest)).map(|distance| distance / unit);

        let mut welds = distance
            .map_or_else(|| Sets::new(points.len()), |distance| weld::near(&points, distance))?;
        let tolerance = (FLOOR * (bounds[1].z - bounds[0].z) / unit).max(distance.unwrap_or(0.0));
        let mut pieces = self.open_pieces(&points, bounds[0].z / unit + tolerance, &mut repairs)?;
        weld::along_empty_edges(&points, &pieces, &mut welds);
        let welded: Vec<_> = (0..points.len() as u32).map(|vertex| welds.least(vertex)).collect();
        repairs.welded_vertices = welded.iter().zip(0..).filter(|&(&to, from)| to != from).count();
        pieces
            .iter_mut()
            .for_each(|piece| piece.corners = piece.corners.map(|corner| welded[corner as usize]));
        mend_collapsed(&mut pieces, &mut points, &mut repairs);
        if pieces.is_empty() {
            return Err(if repairs.collapsed_faces == 0 {
                Error::NoOpenFace
            } else {
                Error::CollapsedMesh
            });
        }
        check_count(pieces.len(), "triangles")?;
        let pieces =
            in_space_order(pieces, &points, bounds.map(|corner| corner / unit), &mut repairs);

        let (topology, numbers) = Topology::new(&points, &pieces, &mut repairs)?;
        let inner: Vec<_> = welded.iter().map(|&vertex| numbers[vertex as usize]).collect();
        repairs.unused_vertices = inner.iter().filter(|&&vertex| vertex == u32::MAX).count();
        let Self { vertices, faces, .. } = self;
        Ok(Mesh { vertices, faces, inner, unit, index: Index::new(&topology), topology, repairs })
    }

    fn check(&self) -> Result<(), Error> {
        let (vertices, faces) = (self.vertices.len(), self.faces.len());
        let beyond = |face: usize| {
            Some((face, *self.faces[face].iter().find(|&&corner| corner as usize >= vertices)?))
        };
        Err(if self.faces.items().is_empty() {
            Error::NoFaces
        } else if let Some((face, corner)) = (0..faces).find_map(beyond) {
            Error::NoSuchCorner { face, corner: corner as usize, count: vertices }
        } else if let Some(&face) = self.closed_faces.iter().find(|&&face| face >= faces) {
            Error::NoSuchFace { face, count: faces }
        } else if let Some(distance) =
            self.weld.flatten().filter(|distance| !(0.0..f64::INFINITY).contains(distance))
        {
            Error::invalid(format!("the welding distance is {distance:?}; expected 0 or more"))
        } else {
            return Ok(());
        })
    }

    /// The triangles of the open faces. What lies wholly at or below `floor` is on the floor.
    fn open_pieces(
        &self,
        points: &[DVec3],
        floor: f64,
        repairs: &mut Repairs,
    ) -> Result<Vec<Piece>, Error> {
        let mut is_closed = memory::filled(self.faces.len(), false)?;
        self.closed_faces.iter().for_each(|&face| is_closed[face] = true);
        let (mut pieces, mut splitter) = (Vec::new(), Splitter::default());
        memory::reserve(
            &mut pieces,
            self.faces.items().len().saturating_sub(2 * self.faces.len()),
        )?;
        for (face, is_closed) in is_closed.into_iter().enumerate() {
            let corners = &self.faces[face];
            if is_closed
                || self.floor_closed
                    && corners.iter().all(|&corner| points[corner as usize].z <= floor)
            {
                repairs.closed_faces += 1;
            } else if corners.len() < 3 {
                repairs.collapsed_faces += 1;
            } else {
                splitter.split(points, corners, |corners| {
                    pieces.push(Piece { corners, face: face as u32 })
                });
            }
        }
        Ok(pieces)
    }
}

pub(super) fn check_point(point: [f64; 3]) -> Result<(), Error> {
    match point.into_iter().find(|value| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(value)) {
        None => Ok(()),
        Some(value) => Err(Error::Coordinate { value, limit: MAX_COORDINATE }),
    }
}

fn check_count(count: usize, things: &str) -> Result<(), Error> {
    if count < MAX_COUNT {
        Ok(())
    } else {
        Err(Error::invalid(format!("the mesh is too large; expected under 2^27 {things}")))
    }
}

/// Drops the triangles that name a vertex twice. One that is a line along no other triangle can still
/// be walked, so it gets a third corner in its middle.
fn mend_collapsed(pieces: &mut Vec<Piece>, points: &mut Vec<DVec3>, repairs: &mut Repairs) {
    let edges = |&Piece { corners: [a, b, c], .. }: &Piece| {
        [[a, b], [b, c], [c, a]].map(|[a, b]| [a.min(b), a.max(b)])
    };
    let collapsed: Vec<_> =
        pieces.extract_if(.., |piece| edges(piece).iter().any(|[a, b]| a == b)).collect();
    repairs.collapsed_faces += collapsed.len();
    let mut lines: HashSet<_> = collapsed.iter().flat_map(edges).filter(|[a, b]| a != b).collect();
    if !lines.is_empty() {
        pieces.iter().flat_map(edges).for_each(|edge| _ = lines.remove(&edge));
    }
    for piece in &collapsed {
        for [a, b] in edges(piece).into_iter().filter(|edge| lines.remove(edge)) {
            let ends = [a, b].map(|end| points[end as usize]);
            points.push(ends[0].midpoint(ends[1]));
            if !ends.contains(&points[points.len() - 1]) {
                pieces.push(Piece { corners: [a, b, points.len() as u32 - 1], face: piece.face });
            }
        }
    }
}

/// Puts neighbours near each other in memory, and drops the duplicates that this brings together.
fn in_space_order(
    pieces: Vec<Piece>,
    points: &[DVec3],
    bounds: [DVec3; 2],
    repairs: &mut Repairs,
) -> Vec<Piece> {
    let key = |mut piece: Piece| {
        piece.corners.sort_unstable();
        let [a, b, c] = piece.corners.map(|corner| points[corner as usize]);
        (curve_key((a + b + c) / 3.0, bounds), piece.corners, piece.face)
    };
    let mut keyed: Vec<_> = pieces.into_iter().map(key).collect();
    keyed.sort_unstable();
    let count = keyed.len();
    keyed.dedup_by_key(|&mut (_, corners, _)| corners);
    repairs.duplicate_faces = count - keyed.len();
    keyed.into_iter().map(|(_, corners, face)| Piece { corners, face }).collect()
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("faces", &self.faces.len()).finish_non_exhaustive()
    }
}
