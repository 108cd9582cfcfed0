use std::sync::Arc;

use gaemi_testkit::{Grid, Rng, Steps, for_seeds};

use super::inputs::{
    ALL_MOVES, SIX_MOVES, TestEnd, any_grid, any_long_thin_grid, any_steps, open_volume,
    options_of, volume_of,
};
use crate::kernel::Backend;
use crate::volume::region::cells_of;
use crate::volume::{Options, Solver, Volume};
use crate::{Error, Outcome};

/// Checks `length` and `route` against plain Dijkstra, on every back end. Unless the grid is huge,
/// one solver answers for several goals.
fn check_routes(
    rng: &mut Rng,
    grid: &Grid,
    steps: &Steps,
    any_end: fn(&mut Rng, &Grid) -> TestEnd,
) {
    let volume = volume_of(grid);
    let from = any_end(rng, grid);
    let distances = steps.distances(grid, &from.cells);
    let goal_count = if grid.open.len() < 1 << 18 { 4 } else { 1 };
    let goals: Vec<_> = (0..goal_count).map(|_| any_end(rng, grid)).collect();
    let check_route = |solver: &mut Solver, to: &TestEnd| {
        let goal_distances = to.cells.iter().map(|&cell| distances[grid.index(cell)]);
        let expected = goal_distances.fold(f64::INFINITY, f64::min);

        let length = solver.length(&from.region, &to.region).unwrap();
        let route = solver.route(&from.region, &to.region).unwrap();
        if expected.is_infinite() {
            assert_eq!(length, Outcome::Unreachable);
            assert_eq!(route, Outcome::Unreachable);
            return;
        }
        let length = length.found().unwrap();
        let route = route.found().unwrap();
        assert_eq!(length, route.length());

        let points = route.into_points();
        let walked = points.array_windows().map(|&[a, b]| steps.length(grid, a, b).unwrap()).sum();
        // The reference rounds its sum at every step, which adds up on a long route.
        let tolerance = f64::max(1e-12, points.len() as f64 * f64::EPSILON);
        for got in [length, walked] {
            assert!(
                (got - expected).abs() <= tolerance * expected,
                "{got} for {expected}, {steps:?}"
            );
        }
        assert!(grid.is_open(points[0]));
        assert!(from.cells.contains(&points[0]));
        assert!(to.cells.contains(&points[points.len() - 1]));
    };
    Backend::on_each(|| {
        let mut solver = Solver::new(&volume, &options_of(steps)).unwrap();
        goals.iter().for_each(|to| check_route(&mut solver, to));
    });
}

#[test]
fn contest_size_routes_match_plain_dijkstra() {
    for_seeds(200, |rng| {
        let grid = Grid::any(rng, [30; 3]);
        check_routes(rng, &grid, &SIX_MOVES, TestEnd::any_cell);
    });
}

#[test]
fn larger_six_move_routes_match_plain_dijkstra() {
    for_seeds(100, |rng| {
        let grid = any_grid(rng, [12, 30, 100]);
        check_routes(rng, &grid, &SIX_MOVES, TestEnd::any);
    });
}

#[test]
fn four_move_routes_match_plain_dijkstra() {
    for_seeds(60, |rng| {
        let grid = any_grid(rng, [1, 70, 140]);
        check_routes(rng, &grid, &SIX_MOVES, TestEnd::any);
    });
}

#[test]
fn routes_under_any_rules_match_plain_dijkstra() {
    for_seeds(200, |rng| {
        let sides = if rng.bool() { [10, 20, 40] } else { [1, 40, 70] };
        let grid = any_grid(rng, sides);
        let steps = any_steps(rng);
        check_routes(rng, &grid, &steps, TestEnd::any);
    });
}

/// Whole tiles are open here, so A* follows rays across them, in every direction.
#[test]
fn routes_round_plates_in_open_space_match_plain_dijkstra() {
    for_seeds(24, |rng| {
        let mut shape = [26, 26, 60];
        rng.shuffle(&mut shape);
        let mut grid = Grid::random(rng, shape, 0.0);
        for _ in 0..3 {
            let mut plate = grid.open_cell(rng).map(|index| index.saturating_sub(16)..index + 1);
            let thin_axis = rng.usize(..3);
            plate[thin_axis].start = plate[thin_axis].end - 1;
            cells_of(plate).for_each(|cell| grid.set(cell, false));
        }
        let steps = Steps { axes: rng.usize(2..=3), ..any_steps(rng) };
        check_routes(rng, &grid, &steps, TestEnd::any);
    });
}

#[test]
fn routes_between_large_regions_match_plain_dijkstra() {
    for_seeds(100, |rng| {
        let grid = any_grid(rng, [10, 12, 30]);
        let steps = any_steps(rng);
        check_routes(rng, &grid, &steps, |rng, grid| {
            if rng.bool() { TestEnd::any_large(rng, grid) } else { TestEnd::any(rng, grid) }
        });
    });
}

#[test]
fn routes_in_a_long_thin_volume_match_plain_dijkstra() {
    for_seeds(3, |rng| {
        let grid = any_long_thin_grid(rng);
        let steps = any_steps(rng);
        check_routes(rng, &grid, &steps, TestEnd::any);
    });
}

#[test]
fn a_batch_gives_the_lengths_of_single_questions_in_order() {
    for_seeds(20, |rng| {
        let grid = any_grid(rng, [6, 20, 40]);
        let volume = Arc::new(volume_of(&grid));
        let options = options_of(&any_steps(rng)).threads(rng.usize(..4));
        let pairs: Vec<_> =
            (0..rng.usize(..20)).map(|_| [grid.open_cell(rng), grid.open_cell(rng)]).collect();

        let mut solver = Solver::shared(Arc::clone(&volume), &options).unwrap();
        let length = |&[from, to]: &[[usize; 3]; 2]| {
            solver.length(from, to).unwrap().found().unwrap_or(f64::INFINITY)
        };
        let expected = pairs.iter().map(length).collect();
        let expected = Ok(Outcome::Found(expected));
        Backend::on_each(|| assert_eq!(volume.distances(&pairs, &options), expected));
    });
}

#[test]
fn a_batch_fails_at_its_first_bad_pair() {
    let volume = Volume::from_fn([1, 1, 3], |cell| cell == [0; 3]).unwrap();
    let pairs = [[[0; 3], [0; 3]], [[0; 3], [0, 0, 2]], [[0; 3], [0, 0, 1]]];
    assert_eq!(volume.distances(&pairs, &Options::new()), Err(Error::Solid { cell: [0, 0, 2] }));
}

#[test]
fn bad_options_are_errors() {
    let volume = open_volume([1; 3]);
    let bad_sizes = [0.0, -1.0, f64::NAN, f64::INFINITY, 1e10];
    let bad_spacings = bad_sizes.map(|size| Options::new().spacing([1.0, size, 1.0]));
    let bad_limits = [-1.0, f64::NAN].map(|limit| Options::new().max_distance(limit));
    for options in bad_spacings.iter().chain(&bad_limits) {
        assert!(matches!(Solver::new(&volume, options), Err(Error::Invalid { .. })));
        assert!(matches!(volume.distances(&[], options), Err(Error::Invalid { .. })));
    }
}

/// So many lengths are asked for that a solver prepares for more on the way.
#[test]
fn many_routes_on_a_map_with_eight_moves_match_plain_dijkstra() {
    for_seeds(150, |rng| {
        let shape = [1, rng.usize(8..40), [rng.usize(8..40), rng.usize(62..=66)][rng.usize(..2)]];
        let walls = [0.01, 0.05, 0.15, 0.3, 0.45][rng.usize(..5)];
        let grid =
            if rng.u8(..5) == 0 { Grid::maze(rng, shape) } else { Grid::random(rng, shape, walls) };
        let steps = Steps {
            cut_corners: rng.bool(),
            spacing: [[1.0; 3], [0.3; 3]][rng.usize(..2)],
            ..ALL_MOVES
        };
        let volume = volume_of(&grid);
        let mut solver = Solver::new(&volume, &options_of(&steps)).unwrap();
        for _ in 0..8 {
            let from = grid.open_cell(rng);
            let distances = steps.distances(&grid, &[from]);
            for number in 0..150 {
                let to = grid.open_cell(rng);
                let length = solver.length(from, to).unwrap().found();
                let expected = distances[grid.index(to)];
                assert!(length.map_or(expected.is_infinite(), |got| (got - expected).abs() < 1e-9));
                if let (Some(length), 0) = (length, number % 10) {
                    let route = solver.route(from, to).unwrap().found().unwrap();
                    let points = route.points();
                    let walked: f64 = points
                        .array_windows()
                        .map(|&[a, b]| steps.length(&grid, a, b).unwrap())
                        .sum();
                    assert_eq!(
                        (points[0], points[points.len() - 1], route.length()),
                        (from, to, length)
                    );
                    assert!((walked - length).abs() < 1e-9);
                }
            }
        }
    });
}
