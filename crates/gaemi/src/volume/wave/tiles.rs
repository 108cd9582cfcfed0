//! The volume cut into tiles of 8 x 8 x 8 cells, each one [`Block`].
//!
//! Cell `[i, j, k]` of a tile is bit `j * 8 + k` of lane `i`, and a *place* numbers a cell as
//! `tile * 512 + bit`. Along each axis the tiles reach at least one solid cell past the volume, so
//! a step off one end of a row of tiles lands on a wall at the other end of the next, and only a
//! step out of the whole array needs a test.
//!
//! A tile is copied from the volume when a search first comes near it, and forgotten afterwards.

use std::array::from_fn;

use bytemuck::cast;

use crate::kernel::Block;
use crate::memory::Zeroed;
use crate::volume::Volume;
use crate::{Error, shape};

/// How cells, tiles and places map to each other.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The number of tiles along each axis.
    counts: [usize; 3],
}

impl Layout {
    pub(super) fn len(self) -> usize {
        self.counts.iter().product()
    }

    /// What to add to a tile's number to get the next along each axis.
    #[inline(always)]
    pub(super) fn strides(self) -> [usize; 3] {
        [self.counts[1] * self.counts[2], self.counts[2], 1]
    }

    #[inline(always)]
    pub(super) fn place(self, cell: [usize; 3]) -> usize {
        let tile = shape::index_of(self.counts, cell.map(|at| at / 8));
        tile * 512 + shape::index_of([8; 3], cell.map(|at| at % 8))
    }

    #[inline(always)]
    pub(super) fn cell(self, place: usize) -> [usize; 3] {
        let (tile, within) = (self.corner(place / 512), shape::cell_at([8; 3], place % 512));
        from_fn(|axis| tile[axis] + within[axis])
    }

    /// The first cell of a tile.
    #[inline(always)]
    pub(super) fn corner(self, tile: usize) -> [usize; 3] {
        shape::cell_at(self.counts, tile).map(|at| at * 8)
    }
}

/// The memory behind [`Tiles`], kept from one search to the next.
pub(super) struct Store<'a> {
    pub(super) volume: &'a Volume,
    pub(super) layout: Layout,
    free: [Zeroed<Block>; 2],
    arriving: Zeroed<Block>,
    states: Zeroed<u8>,
    loaded: Vec<usize>,
    /// For each axis and each coordinate in a tile, what takes a place one cell back and forward.
    hops: [[[usize; 2]; 8]; 3],
}

impl<'a> Store<'a> {
    pub(super) fn new(volume: &'a Volume) -> Result<Self, Error> {
        let layout = Layout { counts: volume.shape.map(|side| side / 8 + 1) };
        let plane = || Zeroed::new(layout.len());
        let hops = from_fn(|axis| {
            let inner = [64, 8, 1][axis];
            let outer = layout.strides()[axis] * 512 - 7 * inner;
            let hop = |leaves_tile| if leaves_tile { outer } else { inner };
            from_fn(|at| [hop(at == 0).wrapping_neg(), hop(at == 7)])
        });
        let (free, arriving, states) = ([plane()?, plane()?], plane()?, Zeroed::new(layout.len())?);
        Ok(Self { volume, layout, free, arriving, states, loaded: Vec::new(), hops })
    }

    /// Forgets the last search, and starts one from `sides` sides: 1 or 2.
    pub(super) fn begin(&mut self, sides: usize) -> Tiles<'_> {
        let states = &mut *self.states;
        self.loaded.drain(..).for_each(|tile| states[tile] = ABSENT);
        let [first, second] = &mut self.free;
        Tiles {
            volume: self.volume,
            layout: self.layout,
            sides,
            free: [first, second],
            arriving: &mut self.arriving,
            states,
            loaded: &mut self.loaded,
            hops: self.hops,
        }
    }
}

const ABSENT: u8 = 0;
const LOADED: u8 = 1;
/// Loaded, and so are its six neighbours.
const ENTERED: u8 = 2;

/// The tiles during one search.
pub(super) struct Tiles<'a> {
    pub(super) volume: &'a Volume,
    pub(super) layout: Layout,
    pub(super) sides: usize,
    /// For each side, the open cells that it has not reached. Stale in tiles that are not loaded.
    pub(super) free: [&'a mut [Block]; 2],
    /// The cells that the step under way reaches. Empty between steps.
    pub(super) arriving: &'a mut [Block],
    states: &'a mut [u8],
    loaded: &'a mut Vec<usize>,
    hops: [[[usize; 2]; 8]; 3],
}

impl Tiles<'_> {
    /// Makes `tile` and its neighbours valid. Every tile with a frontier has been entered.
    #[inline(always)]
    pub(super) fn enter(&mut self, tile: usize) {
        if self.states[tile] != ENTERED {
            self.load_around(tile);
        }
    }

    /// The six places around `place`. One outside the array is beyond the end of every plane.
    #[inline(always)]
    pub(super) fn around(&self, place: usize) -> [usize; 6] {
        let [a, b] = self.hops[0][place >> 6 & 7];
        let [c, d] = self.hops[1][place >> 3 & 7];
        let [e, f] = self.hops[2][place & 7];
        [a, b, c, d, e, f].map(|hop| place.wrapping_add(hop))
    }

    #[inline(always)]
    pub(super) fn is_free(&self, side: usize, place: usize) -> bool {
        let lanes: &[u64] = bytemuck::cast_slice(self.free[side]);
        lanes.get(place / 64).is_some_and(|lane| lane >> (place % 64) & 1 != 0)
    }

    #[inline(never)]
    fn load_around(&mut self, tile: usize) {
        self.load(tile);
        for stride in self.layout.strides() {
            self.load(tile + stride);
            self.load(tile.wrapping_sub(stride));
        }
        self.states[tile] = ENTERED;
    }

    /// Loads the tiles that share a word of the volume with `tile`, which costs no more than one.
    #[inline(always)]
    fn load(&mut self, tile: usize) {
        if self.states.get(tile) == Some(&ABSENT) {
            let [i, j, k] = self.layout.corner(tile);
            let words = words_at(self.volume, [i, j, k / 32]);
            let (first, count) = (tile - k / 8 % 4, self.layout.counts[2] - k / 32 * 4);
            for (byte, tile) in (first..first + count.min(4)).enumerate() {
                let rows: [[u8; 8]; 8] = cast(words.map(|word| (word >> (8 * byte)) as u8));
                let open = Block(rows.map(u64::from_le_bytes));
                self.free[..self.sides].iter_mut().for_each(|plane| plane[tile] = open);
                self.states[tile] = LOADED;
                self.loaded.push(tile);
            }
        }
    }
}

/// Word `word` of the 8 x 8 rows that start at `[i, j]`; solid outside the volume.
#[inline(always)]
fn words_at(volume: &Volume, [i, j, word]: [usize; 3]) -> [u32; 64] {
    let [floors, rows, _] = volume.shape;
    let (mut found, row_words) = ([0; 64], volume.row_words());
    if j < rows && word < row_words {
        for (lane, floor) in found.as_chunks_mut::<8>().0.iter_mut().zip(i..floors) {
            let words = &volume.words[(floor * rows + j) * row_words + word..];
            for (row, found) in lane.iter_mut().enumerate().take(rows - j) {
                *found = words[row * row_words];
            }
        }
    }
    found
}
