//! The triangles that each window has crossed, at about one bit for each.
//!
//! A window carries its last turns, left or right. When they fill a word, or a crowded edge offers more
//! than one triangle, they move to a stretch that all its descendants share.

use crate::surface::mesh::topology::{Topology, turned};

/// Stands for the start of the search, where a vertex is expected.
pub(super) const START: u32 = u32::MAX;

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Trail {
    stretch: u32,
    /// A leading 1, then a 1 for each right turn and a 0 for each left one. 0 marks a source.
    turns: u32,
}

#[derive(Default)]
pub(super) struct Trails {
    /// What came before each stretch, and the half-edge that it begins with.
    stretches: Vec<(Trail, u32)>,
    /// Whether a stretch was lost for lack of memory.
    pub(super) has_failed: bool,
}

impl Trails {
    pub(super) fn clear(&mut self) {
        self.stretches.clear();
        self.has_failed = false;
    }

    /// The trail of a source in the triangle of `edge`, as if it had come in by that half-edge.
    pub(super) fn begin(&mut self, vertex: u32, edge: u32) -> Trail {
        self.jump(Trail { stretch: vertex, turns: 0 }, edge)
    }

    /// `trail`, and then into the half-edge `edge`.
    #[inline(never)]
    pub(super) fn jump(&mut self, trail: Trail, edge: u32) -> Trail {
        self.has_failed |=
            self.stretches.len() == u32::MAX as usize || self.stretches.try_reserve(1).is_err();
        self.stretches.extend((!self.has_failed).then_some((trail, edge)));
        Trail { stretch: (self.stretches.len() as u32).wrapping_sub(1), turns: 1 }
    }

    /// As [`Self::jump`], where `edge` is the only half-edge beyond the side turned to.
    #[inline(always)]
    pub(super) fn turn(&mut self, trail: Trail, is_right: bool, edge: u32) -> Trail {
        if trail.turns >> 31 == 0 {
            Trail { turns: trail.turns << 1 | u32::from(is_right), ..trail }
        } else {
            self.jump(trail, edge)
        }
    }

    /// The source of a trail, and the half-edge by which it entered each triangle.
    pub(super) fn follow(&self, topology: &Topology, mut trail: Trail) -> (u32, Vec<u32>) {
        let mut edges = Vec::new();
        while trail.turns != 0 {
            let ((before, mut edge), first) = (self.stretches[trail.stretch as usize], edges.len());
            edges.push(edge);
            for bit in (0..trail.turns.ilog2()).rev() {
                edge = topology.side(turned(edge, 2 - (trail.turns >> bit & 1))).link.edge();
                edges.push(edge);
            }
            edges[first..].reverse();
            trail = before;
        }
        edges.reverse();
        (trail.stretch, edges)
    }
}
