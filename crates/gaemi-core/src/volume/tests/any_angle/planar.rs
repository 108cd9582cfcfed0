//! Routes in 2D without costs are as short as those of a plain visibility graph.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use gaemi_testkit::{Boxes, Grid, Rng, for_seeds};

use super::{check_route, options_of, volume_of};
use crate::Outcome;
use crate::progress::tests::assert_each_phase_cancels;
use crate::volume::tests::inputs::{TestEnd, any_steps, open_volume};
use crate::volume::tests::landscape::assert_close;
use crate::volume::{Moves, Options, Region, Solver, Volume};

fn with_any_rules(rng: &mut Rng, grid: Grid) -> Boxes {
    let steps = any_steps(rng);
    Boxes { grid, costs: None, spacing: steps.spacing, cut_corners: steps.cut_corners }
}

/// Asserts that a few routes between `any_end`s are real, as short as the reference's, and turn at
/// each corner.
fn check_routes(rng: &mut Rng, boxes: &Boxes, any_end: fn(&mut Rng, &Grid) -> TestEnd) {
    let volume = volume_of(boxes);
    let mut solver = Solver::new(&volume, &options_of(boxes)).unwrap();
    for _ in 0..3 {
        let [from, to] = [(); 2].map(|()| any_end(rng, &boxes.grid));
        let route = solver.route(&from.region, &to.region).unwrap().found();
        let shortest = boxes.shortest_in_plane(&from.cells, &to.cells);
        assert_eq!(route.is_some(), shortest.is_some());
        let Some((route, shortest)) = route.zip(shortest) else { continue };
        check_route(boxes, &route);
        assert!((route.length() - shortest).abs() <= 1e-11 * shortest, "{route:?} for {shortest}");
        assert!(from.cells.contains(&route.points()[0]));
        assert!(to.cells.contains(route.points().last().unwrap()));
        for [a, b, c] in route.corners().unwrap().array_windows() {
            assert_ne!((b[1] - a[1]) * (c[2] - b[2]), (b[2] - a[2]) * (c[1] - b[1]));
        }
    }
}

#[test]
fn routes_among_dots_and_in_mazes_are_the_shortest() {
    for_seeds(400, |rng| {
        let grid = Grid::any(rng, [1, 14, 14]);
        let boxes = with_any_rules(rng, grid);
        check_routes(rng, &boxes, TestEnd::any);
    });
}

#[test]
fn routes_between_large_masks_are_the_shortest() {
    for_seeds(100, |rng| {
        let grid = Grid::any(rng, [1, 12, 12]);
        let boxes = with_any_rules(rng, grid);
        check_routes(rng, &boxes, TestEnd::any_large);
    });
}

/// Here cones are split, paused and cut back.
#[test]
fn routes_through_wide_spaces_are_the_shortest() {
    for_seeds(30, |rng| {
        let shape = [1, rng.usize(40..140), rng.usize(40..140)];
        let mut grid = Grid::random(rng, shape, 0.001);
        for _ in 0..5 {
            let mut cell = grid.open_cell(rng);
            let axis = rng.usize(1..3);
            for index in cell[axis].saturating_sub(rng.usize(..100))..cell[axis] {
                cell[axis] = index;
                grid.set(cell, false);
            }
        }
        let boxes = with_any_rules(rng, grid);
        check_routes(rng, &boxes, |rng, grid| {
            let cells: Vec<_> = (0..rng.usize(1..4)).map(|_| grid.open_cell(rng)).collect();
            TestEnd { region: cells.iter().copied().collect(), cells }
        });
    });
}

#[test]
fn a_route_turns_in_a_pinch_only_if_it_may_cut_corners() {
    let volume = Volume::from_fn([1, 2, 4], |[_, row, column]| (row == 0) == (column == 0));
    let volume = volume.unwrap();
    let options = Options::new().moves(Moves::Any);
    assert_eq!(volume.route([0, 0, 0], [0, 1, 3], &options).unwrap(), Outcome::Unreachable);
    let route = volume.route([0, 0, 0], [0, 1, 3], &options.cut_corners(true)).unwrap();
    let corners = [[0.0; 3], [0.0, 0.5, 0.5], [0.0, 1.0, 3.0]];
    assert_eq!(route.found().unwrap().corners().unwrap(), corners);
}

#[test]
fn a_long_thin_volume_has_a_straight_route_along_any_axis() {
    const LAST: usize = 20_000;
    for last in [[0, 0, LAST], [LAST, 0, 0], [LAST, 0, 2], [2, LAST, 0]] {
        let volume = open_volume(last.map(|index| index + 1));
        let route = volume.route([0; 3], last, &Options::new().moves(Moves::Any)).unwrap();
        let corners = [[0.0; 3], last.map(|index| index as f64)];
        assert_eq!(route.found().unwrap().corners().unwrap(), corners);
    }
}

#[test]
fn a_route_between_faces_goes_through_the_gaps_in_two_walls() {
    const SIDE: usize = 300;
    let is_wall = |row, column| (row == 100 && column > 0) || (row == 200 && column < SIDE - 1);
    let volume = Volume::from_fn([1, SIDE, SIDE], |[_, row, column]| !is_wall(row, column));
    let [from, to] = [0, SIDE - 1].map(|row| Region::from([0..1, row..row + 1, 0..SIDE]));
    let route = volume.unwrap().route(from, to, &Options::new().moves(Moves::Any)).unwrap();
    let length = 100.5_f64.hypot(0.5) + 99_f64.hypot(298.0) + 99.5_f64.hypot(0.5);
    assert_close(route.found().unwrap().length(), length);
}

/// Returns the number of calls of the hook during a route, which is in proportion to its work.
fn work_of_route(volume: &Volume, from: Region, to: Region) -> usize {
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&calls);
    let hook = move |_| {
        counter.fetch_add(1, Ordering::Relaxed);
        ControlFlow::Continue(())
    };
    let mut solver = Solver::new(volume, &Options::new().moves(Moves::Any)).unwrap();
    assert!(
        solver.with_progress(hook, |solver| solver.length(from, to)).unwrap().found().is_some()
    );
    calls.load(Ordering::Relaxed)
}

/// A ray along the corridor from each corner would take hundreds of calls.
#[test]
fn a_corridor_between_dots_takes_little_work() {
    const LAST: usize = 16_000;
    let mut grid = Grid::random(&mut Rng::with_seed(1), [1, 8, LAST + 1], 0.03);
    for cell in grid.cells().filter(|cell| cell[1] == 4 || cell[2] % LAST == 0) {
        grid.set(cell, true);
    }
    let volume = Volume::from_fn(grid.shape, |cell| grid.is_open(cell)).unwrap();
    let work = work_of_route(&volume, [0; 3].into(), [0, 7, LAST].into());
    assert!(work <= 50, "{work}");
}

/// So would a cone through the whole volume from each source.
#[test]
fn a_detour_between_faces_takes_little_work() {
    const LAST: usize = 600;
    let is_wall =
        |row, column| (row == LAST - 3 && column > 0) || (row == LAST - 1 && column < LAST);
    let volume = Volume::from_fn([1, LAST + 1, LAST + 1], |[_, row, column]| !is_wall(row, column));
    let [from, to] = [0, LAST].map(|row| Region::from([0..1, row..row + 1, 0..LAST + 1]));
    let work = work_of_route(&volume.unwrap(), from, to);
    assert!(work <= 50, "{work}");
}

/// The search is long enough for the flood to start.
#[test]
fn a_long_search_can_be_cancelled_and_tells_whether_the_goal_is_shut_in() {
    const SIDE: usize = 400;
    let is_dot = |row: usize, column: usize| row % 2 == 1 && column % 2 == 1;
    for gap in [0, 1] {
        let is_wall = |row, column| row == SIDE - 3 && column >= gap;
        let is_open = |[_, row, column]: [usize; 3]| !is_dot(row, column) && !is_wall(row, column);
        let volume = Volume::from_fn([1, SIDE, SIDE], is_open).unwrap();
        let mut solver = Solver::new(&volume, &Options::new().moves(Moves::Any)).unwrap();
        let goal = [0..1, SIDE - 2..SIDE - 1, SIDE - 2..SIDE];
        let length = |solver: &mut Solver| solver.length([0, 0, SIDE - 2], goal.clone()).unwrap();
        let expected = length(&mut solver);
        assert_eq!(expected == Outcome::Unreachable, gap == 0);
        assert_each_phase_cancels(&["searching"], |hook| {
            matches!(solver.with_progress(hook, length), Outcome::Stopped(_))
        });
        assert_eq!(length(&mut solver), expected);
    }
}
