use gaemi_testkit::{Grid, Rng, Steps, for_seeds};

use super::inputs::{
    ALL_MOVES, SIX_MOVES, TestEnd, any_grid, any_long_thin_grid, any_steps, check_distances,
    open_volume, options_of, volume_of,
};
use crate::Outcome;
use crate::kernel::Backend;
use crate::volume::region::cells_of;
use crate::volume::{Moves, Options, Region, Solver};

/// A share of the greatest distance that leaves no cell out.
const UNLIMITED: f64 = 2.0;

/// Checks `field` and `reachable_count` against plain Dijkstra, on every back end. The field ends
/// at a `share` of the greatest distance.
fn check_field(grid: &Grid, steps: &Steps, sources: &TestEnd, share: f64) {
    let expected = steps.distances(grid, &sources.cells);
    let reachable = || expected.iter().copied().filter(|distance| distance.is_finite());
    let limit = share * reachable().fold(0.0, f64::max);

    let volume = volume_of(grid);
    let mut solver = Solver::new(&volume, &options_of(steps).max_distance(limit)).unwrap();
    Backend::on_each(|| {
        let field = solver.field(&sources.region).unwrap().found().unwrap();
        check_distances(&field, &expected, limit);
        let (farthest, greatest) = field.farthest().unwrap();
        let first = field.distances().iter().position(|&got| got == greatest);
        assert_eq!(first, Some(grid.index(farthest)));
        assert!(field.distances().iter().all(|&got| got <= greatest || got == f32::INFINITY));
    });

    for most in [7, usize::MAX] {
        let count = solver.reachable_count(&sources.region, most).unwrap();
        assert_eq!(count, Outcome::Found(reachable().count().min(most)));
    }
}

#[test]
fn fields_match_plain_dijkstra() {
    for_seeds(200, |rng| {
        let grid = any_grid(rng, [10, 20, 40]);
        let steps = any_steps(rng);
        let sources = TestEnd::any(rng, &grid);
        let share = if rng.bool() { rng.f64() } else { UNLIMITED };
        check_field(&grid, &steps, &sources, share);
    });
}

#[test]
fn four_move_fields_match_plain_dijkstra() {
    for_seeds(60, |rng| {
        let grid = any_grid(rng, [1, 70, 140]);
        let sources =
            if rng.bool() { TestEnd::any(rng, &grid) } else { TestEnd::any_large(rng, &grid) };
        check_field(&grid, &SIX_MOVES, &sources, UNLIMITED);
    });
}

#[test]
fn fields_from_large_regions_match_plain_dijkstra() {
    for_seeds(100, |rng| {
        let grid = any_grid(rng, [10, 12, 30]);
        let steps = any_steps(rng);
        check_field(&grid, &steps, &TestEnd::any_large(rng, &grid), UNLIMITED);
    });
}

/// The first has more sources than a bucket lists. The steps of the second are too uneven for
/// buckets.
#[test]
fn fields_from_a_wide_slab_match_plain_dijkstra() {
    let grid = Grid::random(&mut Rng::with_seed(1), [20, 180, 180], 0.01);
    for (rows, floor_size) in [(90, 2.0), (1, 1000.0)] {
        let ranges = [0..20, 0..rows, 0..180];
        let sources = TestEnd { region: ranges.clone().into(), cells: cells_of(ranges).collect() };
        let steps = Steps { spacing: [floor_size, 1.0, 1.0], ..SIX_MOVES };
        check_field(&grid, &steps, &sources, UNLIMITED);
    }
}

#[test]
fn fields_in_a_long_thin_volume_match_plain_dijkstra() {
    for_seeds(3, |rng| {
        let grid = any_long_thin_grid(rng);
        let steps = any_steps(rng);
        check_field(&grid, &steps, &TestEnd::any(rng, &grid), UNLIMITED);
    });
}

#[test]
fn fields_do_not_drift_on_a_long_route() {
    let grid = Grid::maze(&mut Rng::with_seed(1), [1, 801, 801]);
    for steps in [SIX_MOVES, Steps { spacing: [1.0, 0.1, 0.37], ..ALL_MOVES }] {
        check_field(&grid, &steps, &TestEnd::cell([0; 3]), UNLIMITED);
    }
}

/// The rows, the frontier and the sources are each longer than one of their batches.
#[test]
fn fields_from_a_large_mask_match_plain_dijkstra() {
    let rng = &mut Rng::with_seed(1);
    let shape = [1, 41, 9001];
    let grid = Grid::random(rng, shape, 0.1);
    let very_uneven = Steps { spacing: [1.0, 1.0, 100.0], ..SIX_MOVES };
    for (steps, share_outside) in [(SIX_MOVES, 0.98), (ALL_MOVES, 0.98), (very_uneven, 0.5)] {
        let mask = Grid::random(rng, shape, share_outside);
        let sources = TestEnd {
            region: Region::from_mask(volume_of(&mask)),
            cells: mask.cells().filter(|&cell| mask.is_open(cell)).collect(),
        };
        check_field(&grid, &steps, &sources, UNLIMITED);
    }
}

#[test]
fn the_greatest_distance_is_included_despite_rounding() {
    for moves in [Moves::Six, Moves::Any] {
        let options = Options::new().moves(moves).spacing([0.1; 3]).max_distance(0.3);
        let field = open_volume([1, 1, 9]).field([0; 3], &options).unwrap().found().unwrap();
        assert_eq!(field.reached_count(), 4);
    }
}

#[test]
fn a_dense_frontier_may_come_back_to_a_tile_hundreds_of_steps_later() {
    // A wall through the middle of the tiles, with a gap at its far end.
    let mut grid = Grid::random(&mut Rng::with_seed(1), [16, 24, 200], 0.0);
    for cell in cells_of([0..16, 12..13, 0..190]) {
        grid.set(cell, false);
    }
    check_field(&grid, &SIX_MOVES, &TestEnd::cell([0; 3]), UNLIMITED);
}

#[test]
fn a_field_gives_up_its_distances_without_a_copy() {
    // The first is on the heap, and the second in a memory map.
    for shape in [[2, 3, 4], [1, 800, 800]] {
        let field = open_volume(shape).field([0; 3], &Options::new()).unwrap().found().unwrap();
        let memory = field.distances().as_ptr_range();
        assert_eq!(field.into_distances().as_ptr_range(), memory);
    }
}
