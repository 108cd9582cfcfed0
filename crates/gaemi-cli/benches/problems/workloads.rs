//! The kinds of case that are timed, and the ratio that each must reach.

use gaemi_testkit::contest::{Vault, building};
use gaemi_testkit::{Grid, Rng};

pub(crate) struct Workload {
    pub(crate) problem: &'static str,
    pub(crate) name: &'static str,
    pub(crate) target: u32,
    pub(crate) case: fn(&mut Rng) -> String,
}

const BUILDING: [usize; 3] = [30; 3];
const MAP: [usize; 3] = [1, 100, 100];

pub(crate) const ALL: [Workload; 6] = [
    Workload {
        problem: "escape",
        name: "no walls, corner to corner",
        target: 40,
        case: |rng| building(&Grid::random(rng, BUILDING, 0.0), [[0; 3], [29; 3]]),
    },
    Workload {
        problem: "escape",
        name: "30% walls, corner to corner",
        target: 40,
        case: |rng| building(&Grid::random(rng, BUILDING, 0.3), [[0; 3], [29; 3]]),
    },
    Workload {
        problem: "escape",
        name: "60% walls, random ends",
        target: 40,
        case: |rng| {
            let mut grid = Grid::random(rng, BUILDING, 0.6);
            let start = grid.open_cell(rng);
            grid.set(start, false);
            building(&grid, [start, grid.open_cell(rng)])
        },
    },
    Workload {
        problem: "escape",
        name: "perfect mazes, corner to corner",
        target: 4,
        case: |rng| building(&Grid::maze(rng, BUILDING), [[0; 3], [28; 3]]),
    },
    Workload {
        problem: "keys",
        name: "30% walls",
        target: 10,
        case: |rng| vault(&Grid::random(rng, MAP, 0.3), rng),
    },
    Workload {
        problem: "keys",
        name: "perfect mazes",
        target: 2,
        case: |rng| vault(&Grid::maze(rng, MAP), rng),
    },
];

fn vault(grid: &Grid, rng: &mut Rng) -> String {
    Vault::furnish(rng, grid, 0.1, 26).text()
}
