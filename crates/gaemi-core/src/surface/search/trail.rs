//! Trails: the sequence of triangles that each window has crossed, at about one bit for each.
//!
//! A route is traced from the trail of the window that reached the goal, so windows need not be
//! kept once they have moved on. A window carries its latest turns, left or right, in one word.
//! When that is full, or a non-manifold edge offers more than one triangle, the word is stored in a
//! *block*, which all the window's descendants share.
//!
//! A field records no turns. There a trail holds the [`Origin`] of a window's rays. If the field
//! keeps its routes, it also has a block for each irregular triangle that they have entered.

use crate::surface::topology::{HalfEdge, Topology};
use crate::{Error, memory};

/// Marks the start of the search, where the vertex of a pseudo-source is expected.
pub(super) const START: u32 = u32::MAX;

/// Where a straight leg of a field's route begins.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// The source with this number, which is below 2^31.
    Source(u32),
    Vertex(u32),
}

impl Origin {
    /// A bit that the number of no vertex has.
    const SOURCE: u32 = 1 << 31;
}

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Trail {
    /// The number of its last block. At a source, its vertex, [`START`] or an [`Origin`].
    block: u32,
    /// A leading 1, then a 1 for each right turn and a 0 for each left one since the block began.
    turns: u32,
}

impl Trail {
    /// The `turns` at a source, before any triangle.
    const AT_SOURCE: u32 = 0;
    /// The `turns` at the beginning of a block: only the leading 1.
    const NO_TURNS: u32 = 1;

    /// In a field, the trail of the rays that leave `origin`.
    pub(super) fn leaving(origin: Origin) -> Self {
        let block = match origin {
            Origin::Source(number) => number | Origin::SOURCE,
            Origin::Vertex(vertex) => vertex,
        };
        Self { block, turns: Self::AT_SOURCE }
    }
}

#[derive(Clone, Copy)]
struct Block {
    before: Trail,
    /// The half-edge by which it enters its first triangle.
    first_edge: HalfEdge,
}

/// The blocks of all trails of one search.
#[derive(Default)]
pub(super) struct Trails {
    blocks: Vec<Block>,
    /// The number of the first.
    first_number: u32,
    /// Whether a block was lost. The inner loop cannot return errors, so this is checked
    /// afterwards.
    is_out_of_memory: bool,
}

impl Trails {
    /// The [halves](super::halves) of a field pass trails to each other, so each has its own numbers.
    const NUMBERS_PER_HALF: u32 = 1 << 31;

    pub(super) fn of_second_half() -> Self {
        Self { first_number: Self::NUMBERS_PER_HALF, ..Self::default() }
    }

    /// Adds the blocks of the `second` half, and renumbers the `trails` of the `reached` vertices.
    pub(super) fn append(
        &mut self,
        second: Self,
        trails: &mut [Trail],
        reached: &[u32],
    ) -> Result<(), Error> {
        second.check()?;
        let gap = second.first_number - self.blocks.len() as u32;
        let renumber = |trail: &mut Trail| {
            if trail.turns != Trail::AT_SOURCE && trail.block >= second.first_number {
                trail.block -= gap;
            }
        };
        memory::extend(&mut self.blocks, second.blocks.iter().copied())?;
        self.blocks.iter_mut().for_each(|block| renumber(&mut block.before));
        reached.iter().for_each(|&vertex| renumber(&mut trails[vertex as usize]));
        Ok(())
    }

    /// Returns the origin of a field's trail.
    pub(super) fn origin(&self, mut trail: Trail) -> Origin {
        while trail.turns != Trail::AT_SOURCE {
            trail = self.blocks[trail.block as usize].before;
        }
        match trail.block & Origin::SOURCE {
            0 => Origin::Vertex(trail.block),
            _ => Origin::Source(trail.block & !Origin::SOURCE),
        }
    }

    /// Fails if a block was lost.
    pub(super) fn check(&self) -> Result<(), Error> {
        if self.is_out_of_memory {
            return Err(Error::Memory { bytes: size_of::<Block>() });
        }
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.blocks.clear();
        self.is_out_of_memory = false;
    }

    /// The trail of a `source` in the triangle of `edge`, as if it had come in by that half-edge.
    pub(super) fn begin(&mut self, source: u32, edge: HalfEdge) -> Trail {
        self.new_block(Trail { block: source, turns: Trail::AT_SOURCE }, edge)
    }

    /// The trail `before`, and then into the triangle of `edge`.
    #[inline(never)]
    pub(super) fn new_block(&mut self, before: Trail, edge: HalfEdge) -> Trail {
        let index = self.blocks.len() as u32;
        if index + 1 == Self::NUMBERS_PER_HALF || self.blocks.try_reserve(1).is_err() {
            self.is_out_of_memory = true;
        } else {
            self.blocks.push(Block { before, first_edge: edge });
        }
        Trail { block: self.first_number + index, turns: Trail::NO_TURNS }
    }

    /// As [`Self::new_block`], where `edge` is the only half-edge beyond the side turned to.
    #[inline(always)]
    pub(super) fn turn(&mut self, trail: Trail, is_right: bool, edge: HalfEdge) -> Trail {
        let has_room = trail.turns.leading_zeros() > 0;
        if has_room {
            Trail { turns: (trail.turns << 1) | u32::from(is_right), ..trail }
        } else {
            self.new_block(trail, edge)
        }
    }

    /// Returns the source of a trail, and the half-edge by which it entered each triangle, in
    /// order.
    pub(super) fn follow(
        &self,
        topology: &Topology,
        mut trail: Trail,
    ) -> Result<(u32, Vec<HalfEdge>), Error> {
        // Blocks are linked last first, but each can only be replayed forwards. So reverse each
        // block, and then the whole list.
        let mut edges = Vec::new();
        while trail.turns != Trail::AT_SOURCE {
            let block = self.blocks[trail.block as usize];
            let block_begins = edges.len();
            let mut edge = block.first_edge;
            memory::push(&mut edges, edge)?;
            for bit in (0..trail.turns.ilog2()).rev() {
                let is_right = (trail.turns >> bit) & 1 == 1;
                edge = topology.side(edge.exit(is_right)).link.edge();
                memory::push(&mut edges, edge)?;
            }
            edges[block_begins..].reverse();
            trail = block.before;
        }
        edges.reverse();
        Ok((trail.block, edges))
    }
}
