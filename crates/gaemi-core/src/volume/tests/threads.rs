use gaemi_testkit::{Grid, for_seeds};

use super::landscape::Landscape;
use crate::kernel::Backend;
use crate::volume::{Solver, Sources};

/// Enough for three workers, and for two threads to fill the arrays.
const SHAPE: [usize; 3] = [120, 130, 140];
/// Enough tiles for the two sides of a route to take a thread each. The other rows are solid.
const OPEN_ROWS: usize = 72;

#[test]
fn large_searches_give_the_same_answers_on_any_number_of_threads() {
    for_seeds(2, |rng| {
        let mut grid = Grid::random(rng, SHAPE, 0.1);
        for cell in grid.cells().filter(|cell| cell[1] >= OPEN_ROWS) {
            grid.set(cell, false);
        }
        let landscape = Landscape::on(rng, grid);
        let volume = landscape.volume();
        let mut sources = Sources::new();
        for _ in 0..50 {
            sources.push(landscape.grid.open_cell(rng)).unwrap();
        }
        let goal = landscape.grid.open_cell(rng);

        let answers = |threads| {
            let options = landscape.options().nearest(true).routes(true).threads(threads);
            let mut solver = Solver::new(&volume, &options).unwrap();
            let field = solver.field_from(&sources).unwrap().found().unwrap();
            let route = solver.route([0..1, 0..130, 0..140], [119..120, 0..130, 0..140]).unwrap();
            (field.distances().to_vec(), field.nearest().cloned(), field.route_to(goal), route)
        };
        let expected = answers(1);
        Backend::on_each(|| assert!(answers(3) == expected, "the answers differ"));
    });
}
