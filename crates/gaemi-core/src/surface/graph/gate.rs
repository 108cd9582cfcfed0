//! The six ways into each triangle: by each side, with either end of it on the left.
//!
//! ```text
//!             C  apex
//!            / \
//!           A---B
//! ```

use crate::Error;
use crate::memory::Zeroed;
use crate::progress::Meter;
use crate::surface::search::Targets;
use crate::surface::topology::{HalfEdge, Topology};

/// The number of a way into a triangle.
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Entry(u32);

impl Entry {
    pub(super) const PER_TRIANGLE: usize = 6;
    /// What lies beyond a boundary.
    pub(super) const NONE: Self = Self(u32::MAX);

    fn new(edge: HalfEdge, is_mirrored: bool) -> Self {
        let first = Self::PER_TRIANGLE * edge.triangle();
        Self((first + 2 * edge.side() + usize::from(is_mirrored)) as u32)
    }

    /// Returns the way out of a triangle by `exit` and into the next, with `left_vertex` on the left.
    pub(super) fn beyond(topology: &Topology, exit: HalfEdge, left_vertex: u32) -> Self {
        let twin = topology.side(exit).link.edge();
        if twin == exit { Self::NONE } else { Self::new(twin, topology.start(twin) != left_vertex) }
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(super) fn edge(self) -> HalfEdge {
        let side = self.index() % Self::PER_TRIANGLE / 2;
        HalfEdge::of_triangle(self.index() / Self::PER_TRIANGLE)[side]
    }

    /// Returns true if its half-edge runs from B to A.
    #[inline(always)]
    pub(super) fn is_mirrored(self) -> bool {
        self.0 % 2 == 1
    }
}

/// All that a beam needs of the triangle at one entry, in one cache line.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Gate {
    /// The vertices A, B and C.
    pub(super) vertices: [u32; 3],
    /// The length of A B, rounded up. It is negated if the triangle holds a target.
    signed_length: f32,
    /// The length of A C.
    pub(super) left_length: f64,
    /// The rotations from the direction of A B to those of A C and C B.
    pub(super) turns: [[f64; 2]; 2],
    /// The entries beyond A C and C B.
    pub(super) beyond: [Entry; 2],
}

impl Gate {
    /// Returns the gate of each entry.
    pub(super) fn all(
        topology: &Topology,
        targets: &Targets,
        meter: &mut Meter,
    ) -> Result<Zeroed<Self>, Error> {
        let mut gates = Zeroed::new(Entry::PER_TRIANGLE * topology.triangles.len())?;
        for (entry, gate) in (0..).map(Entry).zip(gates.iter_mut()) {
            *gate = Self::new(topology, targets, entry);
            meter.advance(1)?;
        }
        Ok(gates)
    }

    fn new(topology: &Topology, targets: &Targets, entry: Entry) -> Self {
        let (edge, is_mirrored) = (entry.edge(), entry.is_mirrored());
        let [left, right] = [is_mirrored, !is_mirrored].map(|end| topology.side(edge.corner(end)));
        let [left_exit, right_exit] = [is_mirrored, !is_mirrored].map(|side| edge.exit(side));
        let apex = topology.start(edge.previous());
        let length = (topology.side(edge).length as f32).next_up();
        Self {
            vertices: [left.start, right.start, apex],
            signed_length: if targets.inside(edge).is_empty() { length } else { -length },
            left_length: topology.side(left_exit).length,
            turns: [left.angle, [right.angle[0], -right.angle[1]]],
            beyond: [
                Entry::beyond(topology, left_exit, left.start),
                Entry::beyond(topology, right_exit, apex),
            ],
        }
    }

    #[inline(always)]
    pub(super) fn holds_target(&self) -> bool {
        self.signed_length.is_sign_negative()
    }

    /// Returns a little more than the length of A B.
    #[inline(always)]
    pub(super) fn rough_length(&self) -> f64 {
        self.signed_length.abs().into()
    }
}
