//! A byte for each cell that a search has come near, in pages of 8 x 8 x 8 cells.
//!
//! A page also has a copy of the open cells in and around it, so that the 27 around any of its
//! cells take three loads and no bounds test.

use crate::memory::{self, Zeroed};
use crate::volume::Volume;
use crate::{Error, shape};

struct Page {
    marks: [u8; 512],
    /// Ten floors of ten rows of ten cells, and room to load four rows at once.
    open: [u16; 101],
}

/// Where a cell's mark is.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    entry: u32,
    within: [usize; 3],
}

pub(super) struct Marks<'a> {
    volume: &'a Volume,
    counts: [usize; 3],
    /// For each tile, twice its page's number from 1, plus one if all in and around it is open.
    directory: Zeroed<u32>,
    pages: Vec<Page>,
    /// The tile of each page.
    tiles: Vec<usize>,
}

impl<'a> Marks<'a> {
    pub(super) fn new(volume: &'a Volume) -> Result<Self, Error> {
        let counts = volume.shape.map(|side| side.div_ceil(8));
        let directory = Zeroed::new(counts.iter().product())?;
        Ok(Self { volume, counts, directory, pages: Vec::new(), tiles: Vec::new() })
    }

    pub(super) fn clear(&mut self) {
        self.tiles.drain(..).for_each(|tile| self.directory[tile] = 0);
        self.pages.clear();
    }

    /// The mark of `cell`, which is 0 until it is set.
    #[inline(always)]
    pub(super) fn get(&self, cell: [usize; 3]) -> u8 {
        let page = (self.directory[self.tile(cell)] as usize / 2).wrapping_sub(1);
        let within = shape::index_of([8; 3], cell.map(|at| at % 8));
        self.pages.get(page).map_or(0, |page| page.marks[within])
    }

    #[inline(always)]
    pub(super) fn slot(&mut self, cell: [usize; 3]) -> Result<Slot, Error> {
        let entry = match self.directory[self.tile(cell)] {
            0 => self.load(cell)?,
            entry => entry,
        };
        Ok(Slot { entry, within: cell.map(|at| at % 8) })
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, slot: Slot) -> &mut u8 {
        &mut self.pages[slot.entry as usize / 2 - 1].marks[shape::index_of([8; 3], slot.within)]
    }

    /// The open cells around a cell, numbered as steps.
    #[inline(always)]
    pub(super) fn open_around(&self, Slot { entry, within: [i, j, k] }: Slot) -> u64 {
        if entry % 2 == 1 {
            return u64::MAX;
        }
        let page = &self.pages[entry as usize / 2 - 1];
        let mut open = 0;
        for floor in 0..3 {
            let rows = &page.open[(i + floor) * 10 + j..][..4];
            let rows = rows.iter().rfold(0, |rows, &row| rows << 16 | u64::from(row));
            let rows = rows >> k & 0x7_0007_0007;
            open |= ((rows | rows >> 12 | rows >> 24) & 0x777) << (16 * floor);
        }
        open
    }

    #[inline(always)]
    fn tile(&self, cell: [usize; 3]) -> usize {
        shape::index_of(self.counts, cell.map(|at| at / 8))
    }

    #[inline(never)]
    fn load(&mut self, cell: [usize; 3]) -> Result<u32, Error> {
        let (volume, [i, j, k]) = (self.volume, cell.map(|at| at & !7));
        let (row_words, word) = (volume.row_words(), k / 32);
        // Ten cells from `k - 1` on lie in two words, of which one may be beyond the row's end.
        let (words, shift) = match k % 32 {
            0 => ([word.wrapping_sub(1), word], 31),
            bit => ([word, word + 1], bit - 1),
        };
        let mut open = [0; 101];
        let near = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 9);
        let rows = near(j, volume.shape[1]);
        for floor in near(i, volume.shape[0]) {
            let from = &volume.words[(floor * volume.shape[1] + rows.start) * row_words..];
            let to = &mut open[(floor + 1 - i) * 10 + rows.start + 1 - j..][..rows.len()];
            for (row, to) in to.iter_mut().enumerate() {
                let [low, high] = words
                    .map(|word| if word < row_words { from[row * row_words + word] } else { 0 });
                *to = ((u64::from(high) << 32 | u64::from(low)) >> shift & 0x3ff) as u16;
            }
        }
        let is_clear = open[..100].iter().fold(0x3ff, |all, row| all & row) == 0x3ff;
        let entry = u32::try_from(2 * (self.pages.len() + 1) + usize::from(is_clear))
            .map_err(|_| Error::Memory { bytes: size_of::<Page>() })?;
        memory::reserve(&mut self.pages, 1)?;
        self.pages.push(Page { marks: [0; 512], open });
        let tile = self.tile(cell);
        self.tiles.push(tile);
        self.directory[tile] = entry;
        Ok(entry)
    }
}
