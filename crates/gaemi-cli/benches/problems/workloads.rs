//! The kinds of case that are timed, and the ratio that each must reach.

use gaemi_testkit::contest::{Vault, building};
use gaemi_testkit::{Grid, Rng};

pub(crate) struct Workload {
    /// The subcommand, which is also the name of its C++ program.
    pub(crate) problem: &'static str,
    pub(crate) name: &'static str,
    /// How many times as fast as the C++ program gaemi must be.
    pub(crate) target: u32,
    /// Makes the text of one case.
    pub(crate) case: fn(&mut Rng) -> String,
}

/// The largest cases that the contests allow.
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
            // So that the exit is another cell.
            grid.set(start, false);
            let exit = grid.open_cell(rng);
            building(&grid, [start, exit])
        },
    },
    Workload {
        problem: "escape",
        name: "perfect mazes, corner to corner",
        target: 4,
        // A maze's corridors join the cells with even coordinates.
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

/// A map in which a tenth of the open cells are documents, and keys and doors of all 26 letters.
fn vault(grid: &Grid, rng: &mut Rng) -> String {
    Vault::furnish(rng, grid, 0.1, 26).text()
}
