//! A block of symbols, which buildings and vaults both are.

use std::ops::Range;

use fastrand::Rng;

use super::runs;

pub(super) const FLOOR: u8 = b'.';

#[derive(Clone, PartialEq)]
pub(super) struct Symbols {
    pub(super) shape: [usize; 3],
    /// In C order.
    pub(super) cells: Vec<u8>,
}

impl Symbols {
    pub(super) fn noise(rng: &mut Rng, shape: [usize; 3], wall: u8, share: f64) -> Self {
        let cells =
            (0..shape.iter().product()).map(|_| if rng.f64() < share { wall } else { FLOOR });
        Self { shape, cells: cells.collect() }
    }

    /// A maze without loops, and its cells in the order that they were dug.
    pub(super) fn maze(rng: &mut Rng, shape: [usize; 3], wall: u8) -> (Self, Vec<usize>) {
        let mut maze = Self::noise(rng, shape, wall, 1.0);
        let (mut path, mut dug) = (vec![[0; 3]], vec![0]);
        maze.cells[0] = FLOOR;
        while let Some(&cell) = path.last() {
            let undug: Vec<_> =
                maze.around(cell, 2).filter(|&next| maze.cells[maze.index(next)] == wall).collect();
            let Some(next) = rng.choice(undug) else {
                path.pop();
                continue;
            };
            for index in [[0, 1, 2].map(|axis| cell[axis].midpoint(next[axis])), next]
                .map(|cell| maze.index(cell))
            {
                maze.cells[index] = FLOOR;
                dug.push(index);
            }
            path.push(next);
        }
        (maze, dug)
    }

    /// One corridor that winds to and fro as tightly as it can, and its cells from end to end.
    pub(super) fn corridor(rng: &mut Rng, shape: [usize; 3], wall: u8) -> (Self, Vec<usize>) {
        let (mut block, mut axes, mut path) =
            (Self::noise(rng, shape, wall, 1.0), [0, 1, 2], vec![[0; 3]]);
        rng.shuffle(&mut axes);
        for (nth, axis) in axes.into_iter().enumerate() {
            // All that there is so far is one layer. Every other layer is a copy, walked the other way.
            let (mut layer, gap) = (path.clone(), if nth == 0 { 1 } else { 2 });
            for depth in (gap..shape[axis]).step_by(gap) {
                let moved = |mut cell: [usize; 3], depth| {
                    cell[axis] = depth;
                    cell
                };
                layer.reverse();
                path.extend((gap == 2).then(|| moved(layer[0], depth - 1)));
                path.extend(layer.iter().map(|&cell| moved(cell, depth)));
            }
        }
        let flips = [(); 3].map(|()| rng.bool());
        let flipped = |cell: [usize; 3]| {
            [0, 1, 2]
                .map(|axis| if flips[axis] { shape[axis] - 1 - cell[axis] } else { cell[axis] })
        };
        let path: Vec<_> = path.into_iter().map(|cell| block.index(flipped(cell))).collect();
        path.iter().for_each(|&index| block.cells[index] = FLOOR);
        (block, path)
    }

    pub(super) fn index(&self, [floor, row, column]: [usize; 3]) -> usize {
        (floor * self.shape[1] + row) * self.shape[2] + column
    }

    pub(super) fn cell(&self, index: usize) -> [usize; 3] {
        [
            index / self.shape[2] / self.shape[1],
            index / self.shape[2] % self.shape[1],
            index % self.shape[2],
        ]
    }

    /// The cells that lie `distance` from `cell` along one axis.
    pub(super) fn around(
        &self,
        cell: [usize; 3],
        distance: isize,
    ) -> impl Iterator<Item = [usize; 3]> + use<> {
        let shape = self.shape;
        (0..6).filter_map(move |direction| {
            let (mut next, axis) = (cell, direction / 2);
            next[axis] = cell[axis].checked_add_signed([-distance, distance][direction % 2])?;
            (next[axis] < shape[axis]).then_some(next)
        })
    }

    /// The rows of each floor, and `after` it.
    pub(super) fn text(&self, after: &str) -> String {
        let mut text = String::new();
        for floor in self.cells.chunks(self.shape[1] * self.shape[2]) {
            floor.chunks(self.shape[2]).for_each(|row| {
                text.extend(row.iter().map(|&symbol| char::from(symbol)).chain(['\n']))
            });
            text += after;
        }
        text
    }

    /// The block with some floors, rows or columns cut out, and no side cut below `least`. With each
    /// comes another in which the things of the cut have moved to the cells beside it.
    pub(super) fn smaller(
        &self,
        least: usize,
        is_thing: fn(u8) -> bool,
    ) -> impl Iterator<Item = Self> {
        let cuts = (0..3).flat_map(move |axis| runs(self.shape[axis]).map(move |run| (axis, run)));
        let cuts = cuts.filter(move |(axis, run)| self.shape[*axis] - run.len() >= least);
        cuts.flat_map(move |(axis, run)| {
            let (plain, moved) =
                (self.without(axis, &run, |_| false), self.without(axis, &run, is_thing));
            let moved = (moved != plain).then_some(moved);
            [plain].into_iter().chain(moved)
        })
    }

    fn without(&self, axis: usize, run: &Range<usize>, is_saved: fn(u8) -> bool) -> Self {
        let (cut, kept): (Vec<_>, Vec<_>) =
            (0..self.cells.len()).partition(|&index| run.contains(&self.cell(index)[axis]));
        let mut block = Self {
            shape: self.shape,
            cells: kept.into_iter().map(|index| self.cells[index]).collect(),
        };
        block.shape[axis] -= run.len();
        for index in cut.into_iter().filter(|&index| is_saved(self.cells[index])) {
            let mut cell = self.cell(index);
            cell[axis] = run.start.saturating_sub(1);
            let to = block.index(cell);
            block.cells[to] = self.cells[index];
        }
        block
    }

    /// The block with runs of the symbols that are `wanted` turned into `symbol`.
    pub(super) fn plainer(
        &self,
        wanted: impl Fn(u8) -> bool,
        symbol: u8,
    ) -> impl Iterator<Item = Self> {
        let places: Vec<_> =
            (0..self.cells.len()).filter(|&index| wanted(self.cells[index])).collect();
        runs(places.len()).map(move |run| {
            let mut block = self.clone();
            places[run].iter().for_each(|&index| block.cells[index] = symbol);
            block
        })
    }
}
