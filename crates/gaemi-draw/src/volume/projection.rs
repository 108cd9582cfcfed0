//! Minimum intensity projections: the cell with the least value on each line through a volume.
//!
//! Every cell is looked at, so a vessel one cell wide shows in a scan of any size.

use super::scene::Scene;

/// Neighbouring lines are merged until there are at most so many a side. Each then fills a pixel.
const MOST_SIDE: usize = 300;

/// The least value on a line, and its cell.
type Least = (f64, [usize; 3]);

/// The projections along the three axes.
pub(super) struct Projections {
    low: [usize; 3],
    /// For each axis, the row or column that each index of the window falls into.
    bins: [Vec<usize>; 3],
    /// For each axis, the least of each line along it.
    least: [Vec<Option<Least>>; 3],
}

impl Projections {
    /// Projects the cells of the scene's window that have a value.
    pub(super) fn new(scene: &Scene, value_of: impl Fn([usize; 3]) -> Option<f64>) -> Self {
        let bins = [0, 1, 2].map(|axis| {
            let stride = scene.side(axis).div_ceil(MOST_SIDE);
            (0..scene.side(axis)).map(|index| index / stride).collect()
        });
        let least = [(); 3].map(|()| vec![None; MOST_SIDE * MOST_SIDE]);
        let mut projections = Self { low: scene.low, bins, least };
        scene.cells().for_each(|cell| {
            let Some(value) = value_of(cell) else { return };
            for axis in 0..3 {
                let line = projections.line_of(axis, cell);
                let least = &mut projections.least[axis][line];
                if least.is_none_or(|(other, _)| value < other) {
                    *least = Some((value, cell));
                }
            }
        });
        projections
    }

    fn line_of(&self, axis: usize, cell: [usize; 3]) -> usize {
        let bin = |axis: usize| self.bins[axis][cell[axis] - self.low[axis]];
        bin((axis + 1) % 3) * MOST_SIDE + bin((axis + 2) % 3)
    }

    /// Returns the least value on the line along `axis` through `cell`, and the cell that has it.
    pub(super) fn least(&self, axis: usize, cell: [usize; 3]) -> Option<Least> {
        self.least[axis][self.line_of(axis, cell)]
    }

    /// Returns the least value of each line that has one.
    pub(super) fn values(&self) -> impl Iterator<Item = f64> {
        self.least.iter().flatten().flatten().map(|&(value, _)| value)
    }
}
