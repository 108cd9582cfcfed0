//! The number of six-way steps between two cells of a volume of at most 30 x 30 x 30.
//!
//! A floor is 32 rows of 32 bits: two vectors. Breadth-first search runs from both ends, and moves
//! a floor's whole frontier with four shifts and the floors above and below it. Only floors next to
//! a frontier are swept. In one-wide corridors that wastes nearly every bit, so once the frontier
//! stays thin a plain queue takes over.

use bytemuck::{cast_mut, cast_ref};

use super::Volume;
use crate::kernel::{Bits, Block, Simd, dispatch, ones};

const MAX_SIDE: usize = 30;

/// Floors 0 and 31 stay empty, as do the last two rows and columns, so no step needs a bounds test.
type Floors = [[Block; 2]; 32];
/// The same bits as [`Floors`], indexed by `floor * 32 + row`.
type Rows = [u32; 1024];

pub(super) fn fits(volume: &Volume) -> bool {
    // Viewing a lane as two rows relies on the byte order.
    cfg!(target_endian = "little") && volume.shape.iter().all(|&side| side <= MAX_SIDE)
}

/// Both ends must be open.
pub(super) fn steps(volume: &Volume, ends: [[usize; 3]; 2]) -> Option<usize> {
    if ends[0] == ends[1] {
        return Some(0);
    }
    dispatch!(simd => search(simd, volume, ends))
}

/// Each field has one entry for the search from either end.
struct Search {
    /// The open cells not reached yet.
    free: [Floors; 2],
    frontier: [Floors; 2],
    /// A bit for each floor with part of the frontier on it.
    live: [u32; 2],
}

#[inline(always)]
fn search<S: Simd>(simd: S, volume: &Volume, ends: [[usize; 3]; 2]) -> Option<usize> {
    /// Steps between looks at the frontier's size. Even, so both sides are then equally far.
    const PATIENCE: usize = 16;

    let empty = [[[Block::EMPTY; 2]; 32]; 2];
    let mut search = Search { free: empty, frontier: empty, live: [0; 2] };
    search.start(volume, ends);
    let mut steps = 0;
    loop {
        let side = steps % 2;
        steps += 1;
        if search.sweep(simd, side) {
            return Some(steps);
        } else if search.live[side] == 0 {
            return None;
        } else if steps % PATIENCE == 0 && search.is_thin() {
            return search.finish_with_queue(steps);
        }
    }
}

impl Search {
    #[inline(always)]
    fn start(&mut self, volume: &Volume, ends: [[usize; 3]; 2]) {
        let free: &mut Rows = cast_mut(&mut self.free[0]);
        for (to, from) in free[32..].chunks_mut(32).zip(volume.words.chunks(volume.shape[1])) {
            to[..from.len()].copy_from_slice(from);
        }
        self.free[1] = self.free[0];
        for (side, [floor, row, column]) in ends.into_iter().enumerate() {
            let row = (floor + 1) * 32 + row;
            cast_mut::<_, Rows>(&mut self.free[side])[row] ^= 1 << column;
            cast_mut::<_, Rows>(&mut self.frontier[side])[row] = 1 << column;
            self.live[side] = 2 << floor;
        }
    }

    /// Moves one side's frontier a step, and tells whether it met the other's.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, side: usize) -> bool {
        let first = (self.live[side].trailing_zeros() as usize - 1).max(1);
        let last = (self.live[side].ilog2() as usize + 1).min(MAX_SIDE);
        let none = simd.splat(0);
        let (mut below, mut here) = ([none; 2], load(simd, &self.frontier[side][first]));
        let (mut live, mut met) = (0, none);
        for floor in first..last + 1 {
            let above = load(simd, &self.frontier[side][floor + 1]);
            let free = load(simd, &self.free[side][floor]);
            let across = [
                here[0].halves_up(none) | here[0].halves_down(here[1]),
                here[1].halves_up(here[0]) | here[1].halves_down(none),
            ];
            let mut gained = none;
            for half in 0..2 {
                let along = here[half] << 1 | here[half] >> 1;
                let new = (along | across[half] | below[half] | above[half]) & free[half];
                self.free[side][floor][half] = (free[half] ^ new).block();
                self.frontier[side][floor][half] = new.block();
                met = met | new & simd.load(&self.frontier[1 - side][floor][half]);
                gained = gained | new;
            }
            live |= u32::from(gained.any()) << floor;
            (below, here) = (here, above);
        }
        self.live[side] = live;
        met.any()
    }

    /// Whether a queue would be faster: it spends on a cell about what a sweep spends on a floor.
    #[inline(always)]
    fn is_thin(&self) -> bool {
        let swept = self.live.map(|live| (live.ilog2() - live.trailing_zeros()) as usize + 3);
        let mut spare = swept[0] + swept[1];
        for side in 0..2 {
            for floor in ones(self.live[side].into()) {
                let [low, high] = &self.frontier[side][floor];
                match spare.checked_sub(low.count() + high.count()) {
                    Some(left) => spare = left,
                    None => return false,
                }
            }
        }
        true
    }

    /// Goes on cell by cell, after an even number of `steps` that did not join the sides.
    ///
    /// An entry is 15 bits of cell and, above those, the route's length if the other side turns
    /// out to have reached that cell. The sides take turns, so the lowest bit of that length is
    /// also the side, and the entry's low 16 bits are a place in the two `free` planes.
    #[inline(always)]
    fn finish_with_queue(&mut self, steps: usize) -> Option<usize> {
        const TWO_STEPS: u32 = 2 << 15;
        const MOVES: [u32; 8] = [
            TWO_STEPS - 1,
            0,
            TWO_STEPS + 1,
            TWO_STEPS - 32,
            TWO_STEPS + 32,
            TWO_STEPS - 1024,
            TWO_STEPS + 1024,
            0,
        ];

        let mut queue = Vec::with_capacity(4096);
        for side in 0..2 {
            for floor in ones(self.live[side].into()) {
                let blocks: &[u64; 16] = cast_ref(&self.frontier[side][floor]);
                for (lane, &bits) in blocks.iter().enumerate() {
                    let first = (steps + side) << 15 | floor << 10 | lane << 6;
                    queue.extend(ones(bits).map(|bit| (first + bit) as u32));
                }
            }
        }
        let free: &mut [u32; 2048] = cast_mut(&mut self.free);
        let mut head = 0;
        while let Some(&entry) = queue.get(head) {
            head += 1;
            let (row, column) = (entry as usize >> 5, entry % 32);
            let bit = |row: usize| free[row % 2048] >> column & 1;
            if bit(row ^ 1024) == 0 {
                return Some(entry as usize >> 15);
            }
            let open = (free[row % 2048] << 1 >> column & 5)
                | bit(row - 1) << 3
                | bit(row + 1) << 4
                | bit(row - 32) << 5
                | bit(row + 32) << 6;
            for direction in ones(open.into()) {
                let next = entry + MOVES[direction % 8];
                free[(next as usize >> 5) % 2048] &= !(1 << (next % 32));
                queue.push(next);
            }
        }
        None
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, floor: &[Block; 2]) -> [S::Bits; 2] {
    [simd.load(&floor[0]), simd.load(&floor[1])]
}
