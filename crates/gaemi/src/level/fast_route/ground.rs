//! The cells that a walk can use, with a rim of wall so that a step needs no bounds check.

use crate::kernel::ones;
use crate::level::metered::{self, batches};
use crate::level::tile::code;
use crate::level::{Goal, Level, Lock, Moves, Options, Tile};
use crate::progress::Meter;
use crate::{Error, shape};

/// The cells that a pass without branches takes in one unit of work.
const CELLS_PER_UNIT: usize = 4;

pub(super) struct Ground {
    /// The shape with the rim.
    shape: [usize; 3],
    pub(super) codes: Vec<u8>,
    /// For each cell, the set of directions in which a step meets no wall.
    pub(super) ways: Vec<u16>,
    /// The offset of each direction. Opposite ones differ in their lowest bit.
    offsets: [isize; 16],
    moves: Moves,
    pub(super) start: usize,
}

impl Ground {
    /// What plays no part becomes floor: doors that are never locked, and things that are neither of
    /// the goal nor among `keys`. Doors that are not among `doors` become wall.
    pub(super) fn new(
        level: &Level,
        options: &Options,
        keys: u64,
        doors: u64,
    ) -> Result<Self, Error> {
        let [floors, rows, columns] = level.shape;
        let (shape, row) = ([floors, rows + 2, columns + 2], columns as isize + 2);
        let cells: usize = shape.iter().product();
        if i32::try_from(cells).is_err() {
            return Err(Error::invalid(
                "the level is too large; expected under 2^31 cells with a rim around each floor",
            ));
        }
        let mut roles = [code::FLOOR; 256];
        let prize = [(Goal::Exit, Tile::Exit), (Goal::Treasure, Tile::Treasure)];
        let prize =
            prize.into_iter().filter(|&(goal, _)| goal == options.goal).map(|(_, tile)| tile);
        for tile in [Tile::Wall, Tile::Stairs]
            .into_iter()
            .chain(prize)
            .chain(Lock::all(keys).map(Tile::Key))
        {
            roles[usize::from(tile.code())] = tile.code();
        }
        for lock in Lock::all(!options.held() | options.spent) {
            let door = Tile::Door(lock).code();
            roles[usize::from(door)] = if doors & lock.bit() != 0 { door } else { code::WALL };
        }
        let meter = &mut options.hook.meter("laying out", cells as u64);
        let mut codes = metered::filled(cells, code::WALL, meter)?;
        for (line, source) in level.codes.chunks(columns).take(floors * rows).enumerate() {
            let first = shape::index_of(shape, [line / rows, line % rows + 1, 1]);
            for batch in batches(0..columns) {
                meter.advance(batch.len().div_ceil(CELLS_PER_UNIT))?;
                for (to, &from) in codes[first + batch.start..].iter_mut().zip(&source[batch]) {
                    *to = roles[usize::from(from)];
                }
            }
        }
        let (floor, mut offsets) = (row * shape[1] as isize, [0; 16]);
        offsets[..10].copy_from_slice(&[
            -1,
            1,
            -row,
            row,
            -row - 1,
            row + 1,
            -row + 1,
            row - 1,
            -floor,
            floor,
        ]);
        let start = level
            .start()
            .map(|[floor, row, column]| shape::index_of(shape, [floor, row + 1, column + 1]))?;
        Self { shape, codes: Vec::new(), ways: Vec::new(), offsets, moves: options.moves, start }
            .with_codes(codes, meter)
    }

    /// A ground of the same shape and rules.
    pub(super) fn with_codes(&self, codes: Vec<u8>, meter: &mut Meter) -> Result<Self, Error> {
        let mut ways = metered::filled(codes.len(), 0, meter)?;
        let flat = 0..if self.moves == Moves::Eight { 8 } else { 4 };
        let directions = flat.chain((8..10).filter(|_| self.shape[0] > 1));
        for batch in batches(0..codes.len()) {
            meter.advance(batch.len() / CELLS_PER_UNIT)?;
            for direction in directions.clone() {
                // The cells of the batch from which this step stays within the ground.
                let offset = self.offsets[direction];
                let first = batch.start.max((-offset).max(0) as usize);
                let end = batch.end.min(codes.len() - offset.max(0) as usize);
                if first >= end {
                    continue;
                }
                let steps = codes[first..end].iter().zip(&codes[self.step(first, direction)..]);
                for (ways, (&from, &to)) in ways[first..end].iter_mut().zip(steps) {
                    let is_open = if direction < 8 {
                        to != code::WALL
                    } else {
                        (from == code::STAIRS) & (to == code::STAIRS)
                    };
                    *ways |= u16::from(is_open) << direction;
                }
            }
        }
        Ok(Self { codes, ways, ..*self })
    }

    pub(super) fn index(&self, [floor, row, column]: [usize; 3]) -> usize {
        shape::index_of(self.shape, [floor, row + 1, column + 1])
    }

    pub(super) fn cell(&self, index: usize) -> [usize; 3] {
        let [floor, row, column] = shape::cell_at(self.shape, index);
        [floor, row - 1, column - 1]
    }

    #[inline(always)]
    pub(super) fn is_floor(&self, index: usize) -> bool {
        self.codes[index] == code::FLOOR
    }

    #[inline(always)]
    pub(super) fn tile(&self, index: usize) -> Tile {
        Tile::from_code(self.codes[index])
    }

    #[inline(always)]
    pub(super) fn step(&self, index: usize, direction: usize) -> usize {
        index.wrapping_add_signed(self.offsets[direction % 16])
    }

    /// The next neighbour of a cell outside the set of `tried` directions, which it adds to.
    #[inline(always)]
    pub(super) fn next_beside(&self, index: usize, tried: &mut u32) -> Option<usize> {
        let direction = ones((u32::from(self.ways[index]) & !*tried).into()).next()?;
        *tried |= 1 << direction;
        Some(self.step(index, direction))
    }

    /// The neighbours of a cell that are not wall.
    #[inline(always)]
    pub(super) fn beside(&self, index: usize) -> impl Iterator<Item = usize> {
        ones(self.ways[index].into()).map(move |direction| self.step(index, direction))
    }
}
