//! The volumes that are timed, and the ratio that each task must reach on them.

use std::fs::File;

use gaemi::format::volume::{self, Contents};
use gaemi_testkit::bench::data_file;
use gaemi_testkit::{Grid, Rng};

const SHAPE: [usize; 3] = [256; 3];

pub(crate) struct Workload {
    pub(crate) name: &'static str,
    /// For the 6-move field, the 26-move field and the route.
    pub(crate) targets: [u32; 3],
    /// Whether the route's target is against `pathfinding` alone.
    pub(crate) is_easy: bool,
    make: fn(&mut Rng) -> Option<Grid>,
}

pub(crate) const ALL: [Workload; 7] = [
    Workload { name: "empty", targets: [15, 3, 1], is_easy: true, make: |rng| noise(rng, 0.0) },
    Workload { name: "30% walls", targets: [15, 5, 1], is_easy: true, make: |rng| noise(rng, 0.3) },
    Workload { name: "blobs", targets: [15, 5, 1], is_easy: true, make: |rng| Some(blobs(rng)) },
    Workload {
        name: "60% walls",
        targets: [15, 5, 20],
        is_easy: false,
        make: |rng| noise(rng, 0.6),
    },
    Workload {
        name: "maze",
        targets: [4, 1, 8],
        is_easy: false,
        make: |rng| Some(Grid::maze(rng, SHAPE)),
    },
    Workload {
        name: "sealed goal",
        targets: [15, 5, 20],
        is_easy: false,
        make: |rng| noise(rng, 0.3),
    },
    Workload { name: "Berea", targets: [15, 5, 20], is_easy: false, make: |_| berea() },
];

impl Workload {
    /// The grid, and the two cells of its main open space that are nearest to opposite corners.
    pub(crate) fn make(&self) -> Option<(Grid, [[usize; 3]; 2])> {
        let rng = &mut Rng::with_seed(1);
        let mut grid = (self.make)(rng)?;
        let open = grid.open.iter().filter(|&&open| open).count();
        let steps = std::iter::repeat_with(|| grid.steps_from(&[grid.open_cell(rng)]))
            .find(|steps| steps.iter().flatten().count() > open / 2)?;
        let main = || grid.cells().filter(|&cell| steps[grid.index(cell)].is_some());
        let sum = |cell: &[usize; 3]| cell.iter().sum::<usize>();
        let ends = [main().min_by_key(sum)?, main().max_by_key(sum)?];
        if self.name == "sealed goal" {
            for cell in grid.cells() {
                if (0..3).map(|axis| cell[axis].abs_diff(ends[1][axis])).max() == Some(4) {
                    grid.set(cell, false);
                }
            }
        }
        Some((grid, ends))
    }
}

pub(crate) fn public(name: &str) -> Option<Contents> {
    Some(volume::read(File::open(data_file(name)?).unwrap(), &volume::Options::new()).unwrap())
}

fn noise(rng: &mut Rng, walls: f64) -> Option<Grid> {
    Some(Grid::random(rng, SHAPE, walls))
}

/// The upper half of a sum of waves that are about 40 cells long.
fn blobs(rng: &mut Rng) -> Grid {
    let waves = [(); 24].map(|()| ([(); 3].map(|()| 0.3 * (rng.f32() - 0.5)), 6.3 * rng.f32()));
    let mut grid = Grid::random(rng, SHAPE, 0.0);
    for cell in grid.cells() {
        let [i, j, k] = cell.map(|at| at as f32);
        let height: f32 =
            waves.iter().map(|([a, b, c], d)| (a * i + b * j + c * k + d).sin()).sum();
        grid.set(cell, height > 0.0);
    }
    grid
}

fn berea() -> Option<Grid> {
    let volume = public("berea.npz")?.into_volume();
    let mut grid =
        Grid { shape: volume.shape(), open: vec![false; volume.shape().iter().product()] };
    grid.cells().for_each(|cell| grid.set(cell, volume.is_open(cell)));
    Some(grid)
}
