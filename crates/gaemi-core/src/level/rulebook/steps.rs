//! Where one step leads, if all doors are open.
//!
//! A *position* is where a player is. Most are cells, numbered in C order. After those comes the
//! ground outside the first floor. Last is a position for each link, that of a player who has walked
//! onto it and must take it next; only a forced link's is ever used.
//!
//! A step to a neighbouring cell is a *way*, and any other step a *jump*.

use std::slice;

use crate::kernel::ones;
use crate::level::mechanics::Direction;
use crate::level::metered::{self, batches};
use crate::level::tile::code;
use crate::level::{Level, Moves, Options, Tile};
use crate::progress::Meter;
use crate::{Error, memory, shape};

pub(in crate::level) type Position = u32;

/// What each way adds to the floor, the row and the column: four sides in the order of
/// [`Direction::ALL`], four corners, and two flights of stairs.
const OFFSETS: [[isize; 3]; 10] = [
    [0, 0, -1],
    [0, 0, 1],
    [0, -1, 0],
    [0, 1, 0],
    [0, -1, -1],
    [0, -1, 1],
    [0, 1, -1],
    [0, 1, 1],
    [-1, 0, 0],
    [1, 0, 0],
];
const STAIRS: [usize; 2] = [8, 9];
/// Marks a position that has jumps, beside its set of ways.
const HAS_JUMPS: u16 = 1 << 15;

/// The cells that a pass without branches takes in one unit of work.
const CELLS_PER_UNIT: usize = 4;

pub(in crate::level) struct Steps {
    /// For each position, the set of ways that it can be left by.
    ways: Vec<u16>,
    /// What each way adds to a position. With 16 of them, a bit's number needs no bounds check.
    strides: [i32; 16],
    /// The two ends of each jump, in rising order.
    jumps: Vec<[Position; 2]>,
    pub(in crate::level) outside: Position,
    pub(in crate::level) start: Position,
}

impl Steps {
    /// Play begins on the cell `start`, or else outside.
    pub(super) fn new(
        level: &Level,
        start: Option<[usize; 3]>,
        options: &Options,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let outside = shape::cell_count(level.shape)?;
        let [_, rows, columns] = level.shape.map(|side| side as isize);
        let mut strides = [0; 16];
        for (stride, [floor, row, column]) in strides.iter_mut().zip(OFFSETS) {
            *stride = ((floor * rows + row) * columns + column) as i32;
        }
        let mut steps = Self {
            ways: metered::filled(outside + 1 + level.links().len(), 0, meter)?,
            strides,
            jumps: Vec::new(),
            outside: outside as Position,
            start: start.map_or(outside, |cell| shape::index_of(level.shape, cell)) as Position,
        };
        let flat_ways = if options.moves == Moves::Eight { 8 } else { 4 };
        steps.add_flat_ways(level, flat_ways, meter)?;
        steps.add_stairs(level, meter)?;
        for &(cell, only) in level.mechanics.iter().flat_map(|mechanics| &mechanics.one_ways) {
            steps.ways[shape::index_of(level.shape, cell)] &= 1 << only as usize;
        }
        steps.add_links(level, meter)?;
        if start.is_none() {
            steps.add_outside(level)?;
        }
        steps.jumps.sort_unstable();
        steps.jumps.iter().for_each(|&[from, _]| steps.ways[from as usize] |= HAS_JUMPS);
        Ok(steps)
    }

    fn add_flat_ways(
        &mut self,
        level: &Level,
        count: usize,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let cells = self.outside as usize;
        for batch in batches(0..cells) {
            meter.advance(batch.len() / CELLS_PER_UNIT)?;
            for (way, &stride) in self.strides[..count].iter().enumerate() {
                let first = batch.start.max((-stride).max(0) as usize).min(batch.end);
                let next = level.codes.get(first.wrapping_add_signed(stride as isize)..);
                for (ways, &code) in self.ways[first..batch.end].iter_mut().zip(next.unwrap_or(&[]))
                {
                    *ways |= u16::from(code != code::WALL) << way;
                }
            }
        }
        // So far, a step over the edge of a floor comes in at the other side.
        let [floors, rows, columns] = level.shape;
        for floor in 0..floors {
            for (row, column) in border(rows, columns) {
                meter.advance(1)?;
                let cell = [floor, row, column];
                let leaves = |&way: &usize| !shape::contains(level.shape, neighbour(cell, way));
                let ways = &mut self.ways[shape::index_of(level.shape, cell)];
                (0..count).filter(leaves).for_each(|way| *ways &= !(1 << way));
            }
        }
        Ok(())
    }

    fn add_stairs(&mut self, level: &Level, meter: &mut Meter) -> Result<(), Error> {
        if level.shape[0] == 1 {
            return Ok(());
        }
        let has_stairs = |&cell: &[usize; 3]| {
            level.tile(cell) != Tile::Wall && level.tiles(cell).any(|tile| tile == Tile::Stairs)
        };
        let plain = level.find(code::STAIRS).map(|index| shape::cell_at(level.shape, index));
        let on_top = level.mechanics.iter().flat_map(|mechanics| &mechanics.on_top);
        for cell in plain.chain(on_top.map(|&(cell, _)| cell)).filter(has_stairs) {
            meter.advance(1)?;
            for way in STAIRS.into_iter().filter(|&way| has_stairs(&neighbour(cell, way))) {
                self.ways[shape::index_of(level.shape, cell)] |= 1 << way;
            }
        }
        Ok(())
    }

    fn add_links(&mut self, level: &Level, meter: &mut Meter) -> Result<(), Error> {
        let position = |cell| shape::index_of(level.shape, cell) as Position;
        for link in level.links() {
            meter.advance(1)?;
            let from = position(link.from());
            let forced = forced_position(level, link.from());
            // A player who arrives by a link need not take the next, even if it is forced.
            if level.tile(link.to()) != Tile::Wall {
                let starts = [from].into_iter().chain(forced);
                memory::extend(&mut self.jumps, starts.map(|from| [from, position(link.to())]))?;
            }
            let Some(forced) = forced else { continue };
            for way in 0..OFFSETS.len() {
                let before = from.wrapping_sub(self.strides[way] as Position);
                let ways = self.ways.get_mut(before as usize);
                if let Some(ways) = ways.filter(|ways| **ways & (1 << way) != 0) {
                    *ways &= !(1 << way);
                    memory::push(&mut self.jumps, [before, forced])?;
                }
            }
        }
        Ok(())
    }

    fn add_outside(&mut self, level: &Level) -> Result<(), Error> {
        let cells = border(level.shape[1], level.shape[2]).map(|(row, column)| [0, row, column]);
        for cell in cells.filter(|&cell| level.tile(cell) != Tile::Wall) {
            let position = shape::index_of(level.shape, cell) as Position;
            let entrance = forced_position(level, cell).unwrap_or(position);
            memory::push(&mut self.jumps, [self.outside, entrance])?;
            let leads_out = |only: Direction| !shape::contains(level.shape, only.from(cell));
            if level.one_way(cell).is_none_or(leads_out) {
                memory::push(&mut self.jumps, [position, self.outside])?;
            }
        }
        Ok(())
    }

    /// The number of positions, with those in walls.
    pub(in crate::level) fn len(&self) -> usize {
        self.ways.len()
    }

    /// The positions that are one step from `from`.
    #[inline(always)]
    pub(in crate::level) fn after(&self, from: Position) -> After<'_> {
        let ways = self.ways[from as usize];
        let jumps = if ways & HAS_JUMPS == 0 { &[] } else { self.jumps_from(from) };
        After { steps: self, from, ways: ways & !HAS_JUMPS, jumps: jumps.iter() }
    }

    /// As [`after`](Self::after), one at a time. `tried` keeps the place among them, from 0.
    #[inline]
    pub(in crate::level) fn next(&self, from: Position, tried: &mut u32) -> Option<Position> {
        const WAYS: u32 = OFFSETS.len() as u32;
        let mut after = self.after(from);
        after.ways &= !0 << WAYS.min(*tried);
        if after.ways != 0 {
            *tried = after.ways.trailing_zeros() + 1;
            return after.next();
        }
        *tried = WAYS.max(*tried) + 1;
        after.jumps.nth((*tried - WAYS - 1) as usize).map(|&[_, to]| to)
    }

    pub(in crate::level) fn way_count(&self, from: Position) -> u32 {
        (self.ways[from as usize] & !HAS_JUMPS).count_ones()
    }

    /// Takes away the ways from `from` to the positions that `is_closed` picks.
    pub(in crate::level) fn close_ways(
        &mut self,
        from: Position,
        is_closed: impl Fn(Position) -> bool,
    ) {
        let ways = &mut self.ways[from as usize];
        for way in ones((*ways & !HAS_JUMPS).into()) {
            *ways &= !(u16::from(is_closed(from.wrapping_add_signed(self.strides[way]))) << way);
        }
    }

    #[cold]
    fn jumps_from(&self, from: Position) -> &[[Position; 2]] {
        let later = &self.jumps[self.jumps.partition_point(|jump| jump[0] < from)..];
        &later[..later.partition_point(|jump| jump[0] == from)]
    }
}

/// The steps from one position that are still to come.
pub(in crate::level) struct After<'a> {
    steps: &'a Steps,
    from: Position,
    ways: u16,
    jumps: slice::Iter<'a, [Position; 2]>,
}

impl After<'_> {
    /// Leaves out a step across a side to `position`, without a branch.
    #[inline(always)]
    pub(in crate::level) fn except(mut self, position: Position) -> Self {
        let stride = position.wrapping_sub(self.from) as i32;
        for (way, &other) in self.steps.strides[..4].iter().enumerate() {
            self.ways &= !(u16::from(other == stride) << way);
        }
        self
    }
}

impl Iterator for After<'_> {
    type Item = Position;

    #[inline(always)]
    fn next(&mut self) -> Option<Position> {
        if self.ways == 0 {
            return self.jumps.next().map(|&[_, to]| to);
        }
        let way = self.ways.trailing_zeros() as usize;
        self.ways &= self.ways - 1;
        Some(self.from.wrapping_add_signed(self.steps.strides[way]))
    }
}

/// Returns the position of a player who has walked onto `cell`, if that has a forced link.
pub(in crate::level) fn forced_position(level: &Level, cell: [usize; 3]) -> Option<Position> {
    let number = level.links().binary_search_by_key(&cell, |link| link.from()).ok()?;
    let is_used = level.links()[number].is_forced() && level.tile(cell) != Tile::Wall;
    is_used.then(|| (level.shape.iter().product::<usize>() + 1 + number) as Position)
}

/// The rows and columns around the edge of a floor. Some come twice.
pub(in crate::level) fn border(
    rows: usize,
    columns: usize,
) -> impl Iterator<Item = (usize, usize)> {
    let across = (0..columns).flat_map(move |column| [(0, column), (rows - 1, column)]);
    across.chain((0..rows).flat_map(move |row| [(row, 0), (row, columns - 1)]))
}

/// An index below 0 wraps round, to far outside.
fn neighbour(cell: [usize; 3], way: usize) -> [usize; 3] {
    std::array::from_fn(|axis| cell[axis].wrapping_add_signed(OFFSETS[way][axis]))
}
