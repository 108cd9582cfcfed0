//! The number of six-way steps between two cells of a volume of at most 30 x 30 x 30.
//!
//! Colour the cells like a chessboard: every step changes colour, so a frontier has only one. The
//! cells of one colour on two floors interlock into a single *sheet* of 32 rows by 32 bits, which
//! is two vectors:
//!
//! ```text
//!     lower floor    upper floor    sheet
//!       a . b .        . x . y      a x b y
//!       . c . d        z . w .      z c w d
//! ```
//!
//! Breadth-first search runs from both ends, and moves a whole sheet with four shifts and the
//! sheets above and below. Only sheets next to a frontier are swept. In one-wide corridors that
//! wastes nearly every bit, so once the frontier stays thin a plain queue takes over.

use bytemuck::{cast_mut, cast_ref};

use super::Volume;
use crate::kernel::{Bits, Block, Simd, dispatch, ones};

const MAX_SIDE: usize = 30;
/// Sheet 0 stays empty, as do the last two rows and columns, so no step needs a bounds test.
const SHEETS: usize = 16;
/// For each colour, the bits of a lane (two rows) that lie on a sheet's lower floor.
const LOWER: [u64; 2] = [0xaaaa_aaaa_5555_5555, 0x5555_5555_aaaa_aaaa];

type Sheet = [Block; 2];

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
    /// For each colour, the open cells not reached yet.
    free: [[[Sheet; SHEETS]; 2]; 2],
    /// With an empty sheet on top.
    frontier: [[Sheet; SHEETS + 1]; 2],
    colour: [usize; 2],
    /// A bit for each sheet with part of the frontier on it.
    live: [u32; 2],
}

#[inline(always)]
fn search<S: Simd>(simd: S, volume: &Volume, ends: [[usize; 3]; 2]) -> Option<usize> {
    /// Steps between looks at the frontier's size. Even, so both sides are then equally far.
    const PATIENCE: usize = 32;

    let mut search = Search {
        free: bytemuck::Zeroable::zeroed(),
        frontier: bytemuck::Zeroable::zeroed(),
        colour: [0; 2],
        live: [0; 2],
    };
    search.start(simd, volume, ends);
    let (mut steps, mut was_thin) = (0, false);
    loop {
        let side = steps % 2;
        steps += 1;
        if search.sweep(simd, side) {
            return Some(steps);
        } else if search.live[side] == 0 {
            return None;
        } else if steps % PATIENCE == 0 {
            let is_thin = search.is_thin();
            if is_thin && was_thin {
                return search.finish_with_queue(steps);
            }
            was_thin = is_thin;
        }
    }
}

impl Search {
    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, volume: &Volume, ends: [[usize; 3]; 2]) {
        let [first, second] = &mut self.free;
        for (floor, rows) in volume.words.chunks(volume.shape[1]).enumerate() {
            let sheet: &mut [u32; 32] = cast_mut(&mut second[floor % 2][floor / 2 + 1]);
            sheet[..rows.len()].copy_from_slice(rows);
        }
        for sheet in 1..SHEETS {
            let (lower, upper) = (load(simd, &second[0][sheet]), load(simd, &second[1][sheet]));
            for (colour, half) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let cells = select(simd.splat(LOWER[colour]), lower[half], upper[half]).block();
                (first[colour][sheet][half], second[colour][sheet][half]) = (cells, cells);
            }
        }
        for (side, [floor, row, column]) in ends.into_iter().enumerate() {
            let (colour, sheet) = ((floor + row + column) % 2, floor / 2 + 1);
            cast_mut::<_, [u32; 32]>(&mut self.free[side][colour][sheet])[row] ^= 1 << column;
            cast_mut::<_, [u32; 32]>(&mut self.frontier[side][sheet])[row] = 1 << column;
            (self.colour[side], self.live[side]) = (colour, 1 << sheet);
        }
    }

    /// Moves one side's frontier a step, and tells whether it met the other's.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, side: usize) -> bool {
        let first = (self.live[side].trailing_zeros() as usize - 1).max(1);
        let last = (self.live[side].ilog2() as usize + 1).min(SHEETS - 1);
        let colour = 1 - self.colour[side] % 2;
        let (none, lower) = (simd.splat(0), simd.splat(LOWER[colour]));
        let (mut below, mut here) = ([none; 2], load(simd, &self.frontier[side][first]));
        let mut live = 0;
        for sheet in first..last + 1 {
            let above = load(simd, &self.frontier[side][sheet + 1]);
            let free = load(simd, &self.free[side][colour][sheet]);
            let across = [
                here[0].halves_up(none) | here[0].halves_down(here[1]),
                here[1].halves_up(here[0]) | here[1].halves_down(none),
            ];
            let mut gained = none;
            for half in 0..2 {
                let along = here[half] << 1 | here[half] >> 1;
                // A bit stands for one floor in this colour and for the other in the next.
                let vertical = here[half] | select(lower, below[half], above[half]);
                let new = (along | across[half] | vertical) & free[half];
                self.free[side][colour][sheet][half] = (free[half] ^ new).block();
                self.frontier[side][sheet][half] = new.block();
                gained = gained | new;
            }
            live |= u32::from(gained.any()) << sheet;
            (below, here) = (here, above);
        }
        (self.colour[side], self.live[side]) = (colour, live);
        colour == self.colour[1 - side] && self.frontiers_meet(simd)
    }

    /// Both frontiers must have the same colour.
    #[inline(always)]
    fn frontiers_meet<S: Simd>(&self, simd: S) -> bool {
        let mut shared = simd.splat(0);
        for sheet in ones((self.live[0] & self.live[1]).into()) {
            let (a, b) =
                (load(simd, &self.frontier[0][sheet]), load(simd, &self.frontier[1][sheet]));
            shared = shared | a[0] & b[0] | a[1] & b[1];
        }
        shared.any()
    }

    /// Whether a queue would be faster: it spends on a cell about what a sweep spends on a sheet.
    #[inline(always)]
    fn is_thin(&self) -> bool {
        let swept = self.live.map(|live| (live.ilog2() - live.trailing_zeros()) as usize + 3);
        let mut spare = swept[0] + swept[1];
        for side in 0..2 {
            for sheet in ones(self.live[side].into()) {
                let [low, high] = &self.frontier[side][sheet];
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
    /// From the low end, an entry is a column (5 bits), a row (5), a sheet (4), a colour (1), and
    /// the route's length if the other side turns out to have reached that cell. The sides take
    /// turns, so that length's lowest bit is the side, and the low 16 bits are a place in `free`.
    #[inline(always)]
    fn finish_with_queue(&mut self, steps: usize) -> Option<usize> {
        const COLOUR: u32 = 1 << 14;
        const SIDE: u32 = 1 << 15;
        const MOVES: [i32; 8] = [-1, 0, 1, -32, 32, -1024, 1024, 0];

        let mut queue = Vec::with_capacity(8192);
        for side in 0..2 {
            for sheet in ones(self.live[side].into()) {
                let lanes: &[u64; 16] = cast_ref(&self.frontier[side][sheet]);
                for (lane, &bits) in lanes.iter().enumerate() {
                    let first =
                        (steps + side) << 15 | self.colour[side] << 14 | sheet << 10 | lane << 6;
                    queue.extend(ones(bits).map(|bit| (first + bit) as u32));
                }
            }
        }
        let free: &mut [u32; 2048] = cast_mut(&mut self.free);
        let row = |place: u32| usize::from(place as u16 / 32);
        let mut head = 0;
        while let Some(&entry) = queue.get(head) {
            head += 1;
            let bit = |place: u32| free[row(place)] >> (entry % 32) & 1;
            if bit(entry ^ SIDE) == 0 {
                return Some((entry / SIDE) as usize);
            }
            let centre = (entry ^ COLOUR) + 2 * SIDE;
            let is_upper = (entry ^ entry >> 5 ^ entry >> 14) & 1;
            let open = (free[row(centre)] << 1 >> (entry % 32) & 7)
                | bit(centre - 32) << 3
                | bit(centre + 32) << 4
                | bit(centre - 1024 + 2048 * is_upper) << (5 + is_upper);
            for direction in ones(open.into()) {
                let next = centre.wrapping_add_signed(MOVES[direction % 8]);
                free[row(next)] ^= 1 << (next % 32);
                queue.push(next);
            }
        }
        None
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, sheet: &Sheet) -> [S::Bits; 2] {
    [simd.load(&sheet[0]), simd.load(&sheet[1])]
}

/// The bits of `set` where `mask` is set, and those of `clear` elsewhere.
#[inline(always)]
fn select<B: Bits>(mask: B, set: B, clear: B) -> B {
    clear ^ (set ^ clear) & mask
}
