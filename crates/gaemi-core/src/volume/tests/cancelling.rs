use std::fmt::Debug;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use gaemi_testkit::{Grid, Rng};

use super::inputs::{ALL_MOVES, SIX_MOVES, open_volume, options_of, volume_of};
use crate::kernel::Backend;
use crate::progress::tests::assert_each_phase_cancels;
use crate::volume::{Moves, Options, Region, SliceOptions, Solver, Volume};
use crate::{Error, Outcome, Progress};

/// A shape with enough cells for the hook to be called in a phase that counts them.
const MANY_CELLS: [usize; 3] = [40; 3];
/// The same for tiles.
const MANY_TILES: [usize; 3] = [2, 1500, 1500];

/// Asserts that `question` can be cancelled in each of its phases, which include `phases`, and that
/// the solver then answers it as a new one does.
fn check_phases<T: PartialEq + Debug>(
    volume: &Volume,
    options: &Options,
    phases: &[&str],
    question: impl Fn(&mut Solver) -> Result<Outcome<T>, Error>,
) {
    let mut solver = Solver::new(volume, options).unwrap();
    let expected = question(&mut solver);
    assert!(matches!(expected, Ok(Outcome::Found(_))));
    assert_each_phase_cancels(phases, |hook| {
        let outcome = solver.with_progress(hook, &question);
        // This also leaves a search behind, for the next call to clear.
        assert!(question(&mut solver) == expected, "the answer changed");
        matches!(outcome, Ok(Outcome::Stopped(_)))
    });
}

/// A hook that cancels at its call number `call`, counted from 0.
fn cancel_at(call: usize) -> impl Fn(Progress) -> ControlFlow<()> + Send + Sync {
    let calls = AtomicUsize::new(0);
    move |_| {
        let is_time = calls.fetch_add(1, Ordering::Relaxed) == call;
        if is_time { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn distances_from(solver: &mut Solver, sources: &Region) -> Result<Outcome<Vec<f32>>, Error> {
    Ok(solver.field(sources)?.map(|field| field.distances().to_vec()))
}

#[test]
fn building_from_a_slice_can_be_cancelled() {
    let cells = vec![true; MANY_CELLS.iter().product()];
    assert_each_phase_cancels(&["packing", "transposing"], |hook| {
        let options = SliceOptions::new().fortran_order(true).on_progress(hook);
        Volume::from_slice(MANY_CELLS, &cells, &options) == Err(Error::Cancelled)
    });
}

#[test]
fn the_look_for_an_open_cell_can_be_cancelled() {
    let last = MANY_CELLS.map(|side| side - 1);
    let volume = Volume::from_fn(MANY_CELLS, |cell| cell == last).unwrap();
    let all = Region::from(MANY_CELLS.map(|side| 0..side));
    check_phases(&volume, &Options::new(), &["checking"], |solver| solver.length(&all, last));
}

#[test]
fn each_kind_of_field_can_be_cancelled_in_every_phase() {
    let volume = open_volume(MANY_CELLS);
    let most_floors = Region::from([0..30, 0..40, 0..40]);
    let field = |solver: &mut Solver| distances_from(solver, &most_floors);

    let breadth_first = Options::new();
    check_phases(&volume, &breadth_first, &["filling", "searching", "finishing"], field);
    let weighted = options_of(&ALL_MOVES).nearest(true);
    let phases = ["seeding", "searching", "tracing", "finishing", "labelling"];
    check_phases(&volume, &weighted, &phases, field);

    let maze = volume_of(&Grid::maze(&mut Rng::with_seed(1), [71; 3]));
    let most_floors = Region::from([0..60, 0..71, 0..71]);
    let phases = ["filling", "seeding", "searching", "finishing"];
    check_phases(&maze, &options_of(&ALL_MOVES), &phases, |solver| {
        distances_from(solver, &most_floors)
    });
}

#[test]
fn costs_and_routes_through_them_can_be_cancelled() {
    // The first is searched in tiles, and the second cell by cell.
    for shape in [MANY_CELLS, [1, 2, 40_000]] {
        let costs = vec![0.5; shape.iter().product()];
        assert_each_phase_cancels(&["copying", "checking"], |hook| {
            let options = SliceOptions::new().on_progress(hook);
            Volume::from_costs(shape, &costs, &options) == Err(Error::Cancelled)
        });
        let volume = Volume::from_costs(shape, &costs, &SliceOptions::new()).unwrap();
        let route = |solver: &mut Solver| solver.route([0; 3], shape.map(|side| side - 1));
        check_phases(&volume, &Options::new().moves(Moves::Six), &["searching"], route);
    }
}

#[test]
fn seeding_and_clearing_many_tiles_can_be_cancelled() {
    let volume = open_volume(MANY_TILES);
    let large_box = Region::from([0..1, 4..MANY_TILES[1], 0..MANY_TILES[2]]);
    let one_in_each_tile = |cell: [usize; 3]| cell.iter().all(|index| index.is_multiple_of(8));
    let mask = Region::from_mask(Volume::from_fn(MANY_TILES, one_in_each_tile).unwrap());

    let breadth_first = Options::new();
    let astar = options_of(&ALL_MOVES);
    for (options, goals) in [(&breadth_first, &large_box), (&breadth_first, &mask), (&astar, &mask)]
    {
        let length = |solver: &mut Solver| solver.length([0, 3, 3], goals);
        check_phases(&volume, options, &["clearing", "seeding"], length);
    }
}

#[test]
fn a_long_route_can_be_cancelled_in_every_phase() {
    const LENGTH: usize = 40_000;
    let volume = open_volume([1, 2, LENGTH]);
    let far_end = Region::from([0..1, 0..2, LENGTH - 1..LENGTH]);
    let route = |solver: &mut Solver| solver.route([0; 3], &far_end);
    check_phases(&volume, &Options::new(), &["searching", "tracing"], route);
    check_phases(&volume, &options_of(&ALL_MOVES), &["searching", "tracing", "measuring"], route);
}

#[test]
fn the_facts_about_two_ends_can_be_cancelled() {
    let shape = [81, 40, 40];
    let volume = Volume::from_fn(shape, |[floor, ..]| floor != 40).unwrap();
    let below = Region::from_mask(Volume::from_fn(shape, |[floor, ..]| floor < 40).unwrap());
    let options = Options::new();
    check_phases(&volume, &options, &["measuring"], |solver| {
        solver.straight_distance(&below, [80, 0, 0])
    });
    check_phases(&volume, &options, &["searching"], |solver| solver.shut_in([0; 3], [80, 0, 0]));
}

#[test]
fn a_batch_can_be_cancelled() {
    let volume = open_volume([3; 3]);
    assert_each_phase_cancels(&["queries"], |hook| {
        let options = Options::new().threads(1).on_progress(hook);
        matches!(volume.distances(&[[[0; 3], [2; 3]]; 100], &options), Ok(Outcome::Stopped(_)))
    });
}

#[test]
fn a_search_cancelled_at_any_call_gives_a_lower_bound_and_the_solver_lives_on() {
    let rng = &mut Rng::with_seed(1);
    let start = [0; 3];
    let goal = [70; 3];
    let maze = Grid::maze(rng, [71; 3]);
    let mut porous = Grid::random(rng, [71; 3], 0.2);
    porous.set(start, true);
    porous.set(goal, true);

    // The frontier is sparse in the first, and dense in the second. The third is A*'s.
    for (grid, steps) in [(&maze, SIX_MOVES), (&porous, SIX_MOVES), (&maze, ALL_MOVES)] {
        let volume = volume_of(grid);
        let length = steps.distances(grid, &[start])[grid.index(goal)];
        let goal = Region::from(goal.map(|index| index..index + 1));
        let mut solver = Solver::new(&volume, &options_of(&steps)).unwrap();
        Backend::on_each(|| {
            for call in 0.. {
                let outcome =
                    solver.with_progress(cancel_at(call), |solver| solver.route(start, &goal));
                let Outcome::Stopped(partial) = outcome.unwrap() else {
                    assert!(call > 0, "the search was too short to be cancelled");
                    break;
                };
                assert!((1.0..=length * (1.0 + 1e-12)).contains(&partial.lower_bound()));
                let found = solver.length(start, &goal).unwrap().found().unwrap();
                assert!((found - length).abs() <= 1e-12 * length);
            }
        });
    }
}

#[test]
fn a_hook_for_some_calls_gives_way_to_the_solvers_own_even_if_it_panics() {
    let volume = open_volume(MANY_CELLS);
    let source = Region::from([0; 3]);
    let expected = distances_from(&mut Solver::new(&volume, &Options::new()).unwrap(), &source);

    let mut solver = Solver::new(&volume, &Options::new().on_progress(cancel_at(0))).unwrap();
    let panicking = |progress: Progress| {
        assert_ne!(progress.phase(), "searching", "this panic is meant");
        ControlFlow::Continue(())
    };
    let call = || solver.with_progress(panicking, |solver| distances_from(solver, &source));
    assert!(catch_unwind(AssertUnwindSafe(call)).is_err());

    assert!(matches!(distances_from(&mut solver, &source), Ok(Outcome::Stopped(_))));
    assert!(distances_from(&mut solver, &source) == expected, "the answer changed");
}

#[test]
fn a_cancelled_count_of_the_ends_claims_no_length() {
    let volume = Volume::from_fn([100; 3], |_| true).unwrap();
    let options = Options::new().on_progress(|_| ControlFlow::Break(()));
    let outcome = Solver::new(&volume, &options).unwrap().shut_in([0, 0, 0], [0, 0, 1]).unwrap();
    assert!(matches!(outcome, Outcome::Stopped(partial) if partial.lower_bound() <= 1.0));
}

#[test]
fn jumps_and_the_preparation_for_many_lengths_can_be_cancelled() {
    // A wall between the ends makes each search spread over the whole map.
    let is_wall = |[_, row, column]: [usize; 3]| row == 100 && column > 2;
    let is_pillar = |[_, row, column]: [usize; 3]| row % 4 == 1 && (row / 4 + column) % 3 == 1;
    let volume = Volume::from_fn([1, 200, 200], |cell| !is_wall(cell) && !is_pillar(cell)).unwrap();
    assert_each_phase_cancels(&["searching", "caching"], |hook| {
        let options = Options::new().moves(Moves::Eight).on_progress(hook);
        let mut solver = Solver::new(&volume, &options).unwrap();
        let mut length = || solver.length([0, 0, 199], [0, 199, 199]).unwrap();
        (0..1000).any(|_| matches!(length(), Outcome::Stopped(_)))
    });
}
