//! Filling an array of the volume's shape a box at a time, on several threads.
//!
//! A box is small enough to stay in the cache. The boxes that lie side by side across the volume's
//! first long axis make a *slab*, which is one piece of the array and so can go to one thread.
//! Columns in which a box is all solid take no work, since they are most of a nearly empty scan.

use std::array::from_fn;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crate::Error;
use crate::batch::try_for_each;
use crate::kernel::ones;
use crate::volume::grid::{Volume, WORD_BITS};
use crate::volume::query::{Phase, Query};
use crate::volume::region::{CellBox, bits_within, cells_of};

/// The most floors of a box, the most rows in all, and the most cells: those of 32 tiles in a line.
const BOX_FLOORS: usize = 8;
const BOX_ROWS: usize = 64;
const BOX_CELLS: usize = 64 * 7 * 32;
/// Fewer solid columns than this do not split a box.
const MIN_GAP: usize = 4;
/// The fewest cells that are worth a thread: a few milliseconds of work.
const MIN_CELLS_PER_THREAD: usize = 1 << 20;

/// Returns the sides of the boxes in a volume. Those at its far ends may be smaller.
pub(super) fn box_shape(shape: [usize; 3]) -> [usize; 3] {
    let floors = shape[0].min(BOX_FLOORS);
    let rows = shape[1].min(BOX_ROWS / floors);
    [floors, rows, shape[2].min(BOX_CELLS / (floors * rows))]
}

/// One box's part of the array.
pub(super) struct BoxOutput<'a, T> {
    pub(super) cells: CellBox,
    /// The array from the box's first cell to the end of its slab.
    items: &'a mut [T],
    shape: [usize; 3],
}

impl<T: Copy> BoxOutput<'_, T> {
    /// Returns the items of one row, whose floor and row are counted within the box.
    #[inline(always)]
    pub(super) fn row(&mut self, floor: usize, row: usize) -> &mut [T] {
        let start = (floor * self.shape[1] + row) * self.shape[2];
        &mut self.items[start..][..self.cells[2].len()]
    }

    fn fill(&mut self, item: T) {
        for floor in 0..self.cells[0].len() {
            (0..self.cells[1].len()).for_each(|row| self.row(floor, row).fill(item));
        }
    }
}

/// Returns the first run of columns in which `cells` has open ones, if any.
fn first_open_run(volume: &Volume, [floors, rows, columns]: &CellBox) -> Option<Range<usize>> {
    let mut run: Option<Range<usize>> = None;
    for word in columns.start / WORD_BITS..columns.end.div_ceil(WORD_BITS) {
        let mut open = 0;
        for floor in floors.clone() {
            open |= rows.clone().fold(0, |open, row| open | volume.row(floor, row)[word]);
        }
        let first = word * WORD_BITS;
        for column in ones(u64::from(open) & bits_within(columns, first)).map(|bit| first + bit) {
            match &mut run {
                Some(run) if column >= run.end + MIN_GAP => return Some(run.clone()),
                Some(run) => run.end = column + 1,
                None => run = Some(column..column + 1),
            }
        }
    }
    run
}

/// Fills `array`. Each slab gets a function from `new_filler`, which is called with parts of its
/// boxes that hold all the open cells. The other cells get the item for a `solid` one.
///
/// Of several errors, that of the first slab is returned, however many threads there are.
pub(super) fn fill<T: Copy + Send + Sync, Filler: FnMut(BoxOutput<T>) -> Result<(), Error>>(
    query: &Query,
    phase: Phase,
    array: &mut [T],
    solid: T,
    new_filler: impl Fn() -> Result<Filler, Error> + Sync,
) -> Result<(), Error> {
    let shape = query.volume.shape;
    let sides = box_shape(shape);
    let slab_axis = shape.iter().position(|&side| side > 1).unwrap_or(2);
    let slab_len = sides[slab_axis] * shape[slab_axis + 1..].iter().product::<usize>();

    let fill_slab =
        |number: usize, slab: &mut [T], after_box: &mut dyn FnMut(usize) -> Result<(), Error>| {
            let mut filler = new_filler()?;
            let mut boxes: CellBox = from_fn(|axis| 0..shape[axis].div_ceil(sides[axis]));
            boxes[slab_axis] = number..number + 1;
            for position in cells_of(boxes) {
                let first: [usize; 3] = from_fn(|axis| position[axis] * sides[axis]);
                let mut cells: CellBox =
                    from_fn(|axis| first[axis]..shape[axis].min(first[axis] + sides[axis]));
                let count = cells.iter().map(ExactSizeIterator::len).product();
                let items = &mut slab[crate::shape::index_of(shape, first) - number * slab_len..];
                BoxOutput { cells: cells.clone(), items, shape }.fill(solid);
                while let Some(run) = first_open_run(query.volume, &cells) {
                    let items = &mut items[run.start - first[2]..];
                    cells[2].start = run.end;
                    let cells = [cells[0].clone(), cells[1].clone(), run];
                    filler(BoxOutput { cells, items, shape })?;
                }
                after_box(count)?;
            }
            Ok(())
        };

    // Only the calling thread may call the hook, so it also reports the cells of the others.
    let uncounted = AtomicUsize::new(0);
    let is_cancelled = AtomicBool::new(false);
    let count_elsewhere = |cells| {
        uncounted.fetch_add(cells, Ordering::Relaxed);
        if is_cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    };
    let mut meter = query.cell_meter(phase);
    let mut count_here = |cells| {
        let counted = meter.advance(cells + uncounted.swap(0, Ordering::Relaxed));
        is_cancelled.store(counted.is_err(), Ordering::Relaxed);
        counted
    };

    let threads = query.rules.threads_up_to(array.len() / MIN_CELLS_PER_THREAD);
    try_for_each(
        array.chunks_mut(slab_len).enumerate(),
        threads,
        |(number, slab)| fill_slab(number, slab, &mut &count_elsewhere),
        |(number, slab)| fill_slab(number, slab, &mut count_here),
    )
}
