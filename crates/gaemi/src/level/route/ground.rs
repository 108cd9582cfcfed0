//! The cells that a walk can use, with a rim of wall so that a step needs no bounds check.

use crate::level::tile::code;
use crate::level::{Goal, Level, Lock, Moves, Options, Tile};
use crate::{Error, memory, shape};

pub(super) struct Ground {
    /// The shape with the rim.
    shape: [usize; 3],
    pub(super) codes: Vec<u8>,
    /// The offsets of the steps within a floor.
    steps: Vec<isize>,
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
        let mut codes = memory::filled(cells, code::WALL)?;
        for (line, source) in level.codes.chunks(columns).take(floors * rows).enumerate() {
            let first = shape::index_of(shape, [line / rows, line % rows + 1, 1]);
            codes[first..]
                .iter_mut()
                .zip(source)
                .for_each(|(to, &from)| *to = roles[usize::from(from)]);
        }
        let mut steps = vec![-row, -1, 1, row, -row - 1, -row + 1, row - 1, row + 1];
        steps.truncate(if options.moves == Moves::Eight { 8 } else { 4 });
        let mut ground = Self { shape, codes, steps, start: 0 };
        ground.start = ground.index(level.start()?);
        Ok(ground)
    }

    pub(super) fn with_codes(&self, codes: Vec<u8>) -> Self {
        Self { codes, steps: self.steps.clone(), ..*self }
    }

    pub(super) fn index(&self, [floor, row, column]: [usize; 3]) -> usize {
        shape::index_of(self.shape, [floor, row + 1, column + 1])
    }

    pub(super) fn cell(&self, index: usize) -> [usize; 3] {
        let [floor, row, column] = shape::cell_at(self.shape, index);
        [floor, row - 1, column - 1]
    }

    #[inline(always)]
    pub(super) fn tile(&self, index: usize) -> Tile {
        Tile::from_code(self.codes[index])
    }

    /// The next neighbour of a cell after the `tried` directions, which it counts on.
    #[inline(always)]
    pub(super) fn next_beside(&self, index: usize, tried: &mut u32) -> Option<usize> {
        while let Some(&step) = self.steps.get(*tried as usize) {
            *tried += 1;
            let next = index.wrapping_add_signed(step);
            if self.codes[next] != code::WALL {
                return Some(next);
            }
        }
        while self.codes[index] == code::STAIRS && (*tried as usize) < self.steps.len() + 2 {
            *tried += 1;
            let floor = self.shape[1] * self.shape[2];
            let next = if *tried % 2 == 0 { index + floor } else { index.wrapping_sub(floor) };
            if self.codes.get(next) == Some(&code::STAIRS) {
                return Some(next);
            }
        }
        None
    }

    /// The neighbours of a cell that are not wall.
    #[inline(always)]
    pub(super) fn beside(&self, index: usize) -> impl Iterator<Item = usize> {
        let mut tried = 0;
        std::iter::from_fn(move || self.next_beside(index, &mut tried))
    }
}
