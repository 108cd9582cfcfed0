use std::ops::{ControlFlow, Range};

use gaemi_testkit::{Grid, Rng, Steps, for_seeds};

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

const SIX: Steps = Steps { axes: 1, cut_corners: false, spacing: [1.0; 3] };

fn any_steps(rng: &mut Rng) -> Steps {
    let scale = [1.0, 0.1, 5.345e-6][rng.usize(..3)];
    let spacing = match rng.u8(..5) {
        0 | 1 => [1.0; 3],
        2 => [(); 3].map(|()| f64::from(rng.u8(1..5))),
        3 => [(); 3].map(|()| 40_f64.powf(rng.f64())),
        _ => [(); 3].map(|()| 1e8_f64.powf(rng.f64())),
    };
    Steps {
        axes: rng.usize(1..=3),
        cut_corners: rng.bool(),
        spacing: spacing.map(|size| size * scale),
    }
}

fn options_of(steps: &Steps) -> Options {
    let moves = [Moves::Six, Moves::Eighteen, Moves::TwentySix][steps.axes - 1];
    Options::new().moves(moves).cut_corners(steps.cut_corners).spacing(steps.spacing)
}

/// An end of a route, and its cells.
fn any_end(rng: &mut Rng, grid: &Grid, is_region: bool) -> (Region, Vec<[usize; 3]>) {
    if is_region {
        let boxes = [any_box(rng, grid), any_box(rng, grid)];
        (Region::from_iter(boxes.clone()), boxes.into_iter().flat_map(cells_of).collect())
    } else {
        let cell = grid.open_cell(rng);
        (cell.into(), vec![cell])
    }
}

/// Checks `length` and `route` against plain Dijkstra, several times on one solver.
fn check_routes(rng: &mut Rng, grid: &Grid, steps: &Steps, regions: bool) {
    let volume = volume_of(grid);
    let mut solver = Solver::new(&volume, &options_of(steps)).unwrap();
    let (from, sources) = any_end(rng, grid, regions);
    let distances = steps.distances(grid, &sources);
    for _ in 0..4 {
        let (to, goals) = any_end(rng, grid, regions);
        let open = goals.iter().filter(|&&cell| grid.is_open(cell));
        let expected = open.map(|&cell| distances[grid.index(cell)]).fold(f64::INFINITY, f64::min);
        let (length, route) =
            (solver.length(&from, &to).unwrap(), solver.route(&from, &to).unwrap());
        if expected.is_infinite() {
            assert_eq!((length, route), (Outcome::Unreachable, Outcome::Unreachable));
            continue;
        }
        let (length, route) = (length.found().unwrap(), route.found().unwrap());
        let points = route.points();
        let walked = points.array_windows().map(|&[a, b]| steps.length(grid, a, b).unwrap()).sum();
        assert_eq!(length, route.length());
        for got in [length, walked] {
            assert!((got - expected).abs() <= 1e-12 * expected, "{got} for {expected}, {steps:?}");
        }
        assert!(sources.contains(&points[0]) && goals.contains(&points[points.len() - 1]));
        assert!(grid.is_open(points[0]));
    }
}

/// A grid, often with so few walls that most cells have none near.
fn any_grid(rng: &mut Rng, mut most: [usize; 3]) -> Grid {
    rng.shuffle(&mut most);
    if rng.u8(..3) > 0 {
        return Grid::any(rng, most);
    }
    let mut grid = Grid::random(rng, most, 0.002);
    for _ in 0..6 {
        let (mut wall, axis) = (any_box(rng, &grid), rng.usize(..3));
        wall[axis].end = wall[axis].start + 1;
        for cell in cells_of(wall).filter(|&cell| crate::shape::contains(most, cell)) {
            grid.set(cell, cell == [0; 3]);
        }
    }
    grid
}

#[test]
fn contest_size_routes_match_plain_dijkstra() {
    on_every_backend(200, |rng| {
        let grid = Grid::any(rng, [30; 3]);
        check_routes(rng, &grid, &SIX, false);
    });
}

#[test]
fn larger_six_move_routes_match_plain_dijkstra() {
    on_every_backend(100, |rng| {
        let (grid, regions) = (any_grid(rng, [12, 30, 100]), rng.bool());
        check_routes(rng, &grid, &SIX, regions);
    });
}

#[test]
fn routes_under_any_rules_match_plain_dijkstra() {
    on_every_backend(200, |rng| {
        let most = [[10, 20, 40], [1, 40, 70]][rng.usize(..2)];
        let (grid, steps, regions) = (any_grid(rng, most), any_steps(rng), rng.bool());
        check_routes(rng, &grid, &steps, regions);
    });
}

fn check_field(grid: &Grid, steps: &Steps, (from, sources): (Region, Vec<[usize; 3]>), share: f64) {
    let (volume, expected) = (volume_of(grid), steps.distances(grid, &sources));
    let finite = || expected.iter().copied().filter(|distance| distance.is_finite());
    let limit = share * finite().fold(0.0, f64::max);
    let mut solver = Solver::new(&volume, &options_of(steps).max_distance(limit)).unwrap();
    let field = solver.field(&from).unwrap().found().unwrap();
    assert_eq!(field.distances().len(), expected.len());
    for (&got, &expected) in field.distances().iter().zip(&expected) {
        if got.is_finite() {
            let ulp = f64::from(got.next_up() - got);
            assert!(
                (f64::from(got) - expected).abs() <= 0.75 * ulp,
                "{got} for {expected}, {steps:?}"
            );
            assert!(got <= limit as f32);
        } else {
            assert!(
                got == f32::INFINITY && expected > limit * (1.0 - 2e-7),
                "{expected}, {steps:?}"
            );
        }
    }
    let (cell, most) = field.farthest().unwrap();
    assert!(
        field.distance(cell) == Some(most)
            && grid.cells().all(|cell| field.distance(cell) <= Some(most))
    );
    for most in [7, usize::MAX] {
        let count = solver.reachable_count(&from, most).unwrap();
        assert_eq!(count, Outcome::Found(finite().count().min(most)));
    }
}

#[test]
fn fields_match_plain_dijkstra() {
    on_every_backend(200, |rng| {
        let (grid, steps, is_region) = (any_grid(rng, [10, 20, 40]), any_steps(rng), rng.bool());
        check_field(
            &grid,
            &steps,
            any_end(rng, &grid, is_region),
            [rng.f64(), 2.0][rng.usize(..2)],
        );
    });
}

#[test]
fn fields_do_not_drift_on_a_long_route() {
    let grid = Grid::maze(&mut Rng::with_seed(1), [1, 801, 801]);
    for steps in [SIX, Steps { axes: 3, cut_corners: true, spacing: [1.0, 0.1, 0.37] }] {
        check_field(&grid, &steps, ([0; 3].into(), vec![[0; 3]]), 2.0);
    }
}

#[test]
fn the_greatest_distance_is_included_despite_rounding() {
    let volume = Volume::from_fn([1, 1, 9], |_| true).unwrap();
    let field = volume.field([0; 3], &Options::new().spacing([0.1; 3]).max_distance(0.3));
    assert_eq!(field.unwrap().found().unwrap().reached_count(), 4);
}

#[test]
fn bad_options_are_errors() {
    let volume = Volume::from_fn([1; 3], |_| true).unwrap();
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e10] {
        assert!(Solver::new(&volume, &Options::new().spacing([1.0, bad, 1.0])).is_err());
    }
    for bad in [-1.0, f64::NAN] {
        assert!(Solver::new(&volume, &Options::new().max_distance(bad)).is_err());
    }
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
    let near = grid.around([0; 3], 1).find(|&cell| grid.is_open(cell)).unwrap();
    for steps in [SIX, Steps { axes: 3, cut_corners: true, ..SIX }] {
        let options = options_of(&steps).on_progress(|_| ControlFlow::Break(()));
        let mut solver = Solver::new(&volume, &options).unwrap();
        let Outcome::Stopped(partial) = solver.route([0; 3], [98; 3]).unwrap() else { panic!() };
        let length = steps.distances(&grid, &[[0; 3]])[grid.index([98; 3])];
        assert!((1.0..=length).contains(&partial.lower_bound()));
        assert!(matches!(solver.field([0; 3]).unwrap(), Outcome::Stopped(_)));
        assert_eq!(solver.length([0; 3], near).unwrap(), Outcome::Found(1.0));
    }
}

#[test]
fn a_broad_front_may_come_back_to_a_tile_hundreds_of_steps_later() {
    // A wall through the middle of the tiles, with a gap at its far end.
    let mut grid = Grid::random(&mut Rng::with_seed(1), [16, 24, 200], 0.0);
    cells_of([0..16, 12..13, 0..190]).for_each(|cell| grid.set(cell, false));
    on_every_backend(1, |_| check_field(&grid, &SIX, ([0; 3].into(), vec![[0; 3]]), 2.0));
}
