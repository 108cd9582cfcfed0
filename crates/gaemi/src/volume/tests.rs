use std::ops::{ControlFlow, Range};

use gaemi_testkit::{Grid, Rng, for_seeds};

use super::region::cells_of;
use super::*;
use crate::kernel::tests::on_every_backend;
use crate::{Error, Outcome};

fn volume_of(grid: &Grid) -> Volume {
    Volume::from_fn(grid.shape, |cell| grid.is_open(cell)).unwrap()
}

/// A box with an open cell in it, that may stick out of the grid.
fn any_box(rng: &mut Rng, grid: &Grid) -> [Range<usize>; 3] {
    grid.open_cell(rng).map(|at| at.saturating_sub(rng.usize(..10))..at + rng.usize(1..10))
}

/// Checks `length` and `route` against plain BFS.
fn check(solver: &mut Solver, grid: &Grid, ends: [Region; 2], cells: [Vec<[usize; 3]>; 2]) {
    let steps = grid.steps_from(&cells[0]);
    let goals = cells[1].iter().filter(|&&cell| grid.is_open(cell));
    let expected =
        goals.filter_map(|&cell| steps[grid.index(cell)]).min().map(|steps| steps as f64);
    let length = solver.length(&ends[0], &ends[1]).unwrap();
    assert_eq!(length, expected.map_or(Outcome::Unreachable, Outcome::Found));

    let route = solver.route(&ends[0], &ends[1]).unwrap().found();
    assert_eq!(route.as_ref().map(Route::length), expected);
    if let Some(route) = route {
        let points = route.points();
        assert_eq!(points.len() as f64, route.length() + 1.0);
        assert!(cells[0].contains(&points[0]) && cells[1].contains(&points[points.len() - 1]));
        assert!(points.iter().all(|&cell| grid.is_open(cell)));
        assert!(points.windows(2).all(|pair| grid.around(pair[0], 1).any(|next| next == pair[1])));
    }
}

fn check_pairs(rng: &mut Rng, most: [usize; 3]) {
    let grid = Grid::any(rng, most);
    let volume = volume_of(&grid);
    let mut solver = Solver::new(&volume, &Options::new()).unwrap();
    for _ in 0..3 {
        let ends = [grid.open_cell(rng), grid.open_cell(rng)];
        check(&mut solver, &grid, ends.map(Region::from), ends.map(|cell| vec![cell]));
    }
}

#[test]
fn contest_size_routes_match_plain_bfs() {
    on_every_backend(300, |rng| check_pairs(rng, [30; 3]));
}

#[test]
fn larger_routes_match_plain_bfs() {
    on_every_backend(120, |rng| {
        let mut most = [20, 40, 140];
        rng.shuffle(&mut most);
        check_pairs(rng, most);
    });
}

#[test]
fn regions_are_joined_at_their_nearest_pair() {
    on_every_backend(120, |rng| {
        let grid = Grid::any(rng, [20, 40, 70]);
        let volume = volume_of(&grid);
        let boxes = [(); 2].map(|()| [any_box(rng, &grid), any_box(rng, &grid)]);
        let cells = boxes.clone().map(|boxes| boxes.into_iter().flat_map(cells_of).collect());
        let mut solver = Solver::new(&volume, &Options::new()).unwrap();
        check(&mut solver, &grid, boxes.map(Region::from_iter), cells);
    });
}

#[test]
fn rows_of_bits_build_the_same_volume() {
    for_seeds(50, |rng| {
        let grid = Grid::any(rng, [3, 5, 140]);
        let mut builder = Builder::new(grid.shape).unwrap();
        for row in grid.open.chunks(grid.shape[2]) {
            let pack =
                |cells: &[bool]| cells.iter().rfold(0xff, |byte, &open| byte << 1 | u8::from(open));
            builder.push_row(&row.chunks(8).map(pack).collect::<Vec<_>>()).unwrap();
        }
        assert!(builder.push_row(&vec![0; grid.shape[2].div_ceil(8)]).is_err());
        assert_eq!(builder.finish().unwrap(), volume_of(&grid));
    });
}

#[test]
fn bad_shapes_and_rows_are_errors() {
    for shape in [[0, 1, 1], [1, 1, usize::MAX], [1 << 20; 3]] {
        assert!(matches!(Volume::from_fn(shape, |_| true), Err(Error::Shape { .. })));
    }
    assert!(Builder::new([1, 1, 9]).unwrap().push_row(&[0]).is_err());
    assert!(Builder::new([1, 1, 9]).unwrap().finish().is_err());
}

#[test]
fn bad_ends_are_errors() {
    let volume = Volume::from_fn([2, 2, 2], |[i, ..]| i == 0).unwrap();
    let from = |region: Region| volume.route(region, [0; 3], &Options::new()).unwrap_err();
    assert!(matches!(from([1, 0, 0].into()), Error::Solid { cell: [1, 0, 0] }));
    assert!(matches!(from([0, 0, usize::MAX].into()), Error::Outside { .. }));
    assert_eq!(from([1..9, 0..9, 0..9].into()), Error::NoOpenCell);
}

#[test]
fn a_cancelled_search_gives_a_lower_bound_and_the_solver_lives_on() {
    let grid = Grid::maze(&mut Rng::with_seed(1), [99; 3]);
    let volume = volume_of(&grid);
    let options = Options::new().on_progress(|_| ControlFlow::Break(()));
    let mut solver = Solver::new(&volume, &options).unwrap();
    let Outcome::Stopped(partial) = solver.route([0; 3], [98; 3]).unwrap() else { panic!() };
    let steps = grid.steps_from(&[[0; 3]]);
    assert!((1.0..=steps[grid.index([98; 3])].unwrap() as f64).contains(&partial.lower_bound()));
    let near = grid.around([0; 3], 1).find(|&cell| grid.is_open(cell)).unwrap();
    assert_eq!(solver.length([0; 3], near).unwrap(), Outcome::Found(1.0));
}
