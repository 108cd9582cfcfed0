use gaemi_testkit::{Grid, Rng, for_seeds};

use super::inputs::{TestEnd, any_grid, any_steps, check_distances, options_of, volume_of};
use super::landscape::{Landscape, assert_close};
use crate::Outcome;
use crate::kernel::Backend;
use crate::progress::Hook;
use crate::volume::query::Query;
use crate::volume::region::cells_of;
use crate::volume::rules::Rules;
use crate::volume::seeds::Seeds;
use crate::volume::settled::Settled;
use crate::volume::tiled::{self, TiledSearch};
use crate::volume::weights::{StepCost, Weights};
use crate::volume::{Nearest, Solver, Sources, dijkstra};

/// A cell of a source, as the reference takes it.
struct Seed {
    cell: [usize; 3],
    start: f64,
    label: i64,
}

/// A label image, or a list of cells and regions of which some are solid and some start late.
fn any_sources(rng: &mut Rng, grid: &Grid, latest_start: f64) -> (Sources, Vec<Seed>) {
    let mut seeds = Vec::new();
    if rng.u8(..4) == 0 {
        let mut mask = Grid::random(rng, grid.shape, 0.98);
        mask.set(grid.open_cell(rng), true);
        let greatest = [9, i64::MAX][rng.usize(..2)];
        for cell in mask.cells().filter(|&cell| mask.is_open(cell)) {
            seeds.push(Seed { cell, start: 0.0, label: rng.i64(1..=greatest) });
        }
        let labels = seeds.iter().map(|seed| seed.label).collect();
        return (Sources::from_labels(volume_of(&mask), labels).unwrap(), seeds);
    }
    let mut sources = Sources::new();
    for label in 0..rng.i64(1..6) {
        let end = if label > 0 && rng.bool() {
            TestEnd::cell(grid.shape.map(|side| rng.usize(..side)))
        } else {
            TestEnd::any(rng, grid)
        };
        let start = if rng.u8(..4) == 0 { latest_start * rng.f64() } else { 0.0 };
        sources.push_at(end.region, start).unwrap();
        seeds.extend(end.cells.into_iter().map(|cell| Seed { cell, start, label }));
    }
    (sources, seeds)
}

fn greatest(distances: &[f64]) -> f64 {
    distances.iter().copied().filter(|distance| distance.is_finite()).fold(0.0, f64::max)
}

#[test]
fn fields_with_costs_labels_and_routes_match_plain_dijkstra() {
    for_seeds(80, |rng| {
        let landscape = Landscape::any(rng, [10, 18, 24]);
        let grid = &landscape.grid;
        let scale = greatest(&landscape.least_costs(&[(grid.open_cell(rng), 0.0)]));
        let (sources, seeds) = any_sources(rng, grid, scale / 2.0);
        let starts: Vec<_> = seeds.iter().map(|seed| (seed.cell, seed.start)).collect();
        let expected = landscape.least_costs(&starts);
        let limit = if rng.bool() { rng.f64() * greatest(&expected) } else { f64::INFINITY };

        let volume = landscape.volume();
        let options = landscape.options().max_distance(limit);
        Backend::on_each(|| {
            let mut solver = Solver::new(&volume, &options).unwrap();
            check_distances(
                &solver.field_from(&sources).unwrap().found().unwrap(),
                &expected,
                limit,
            );

            let mut solver =
                Solver::new(&volume, &options.clone().nearest(true).routes(true)).unwrap();
            let field = solver.field_from(&sources).unwrap().found().unwrap();
            check_distances(&field, &expected, limit);
            assert_eq!(solver.field_summary(&sources), Ok(Outcome::Found(field.summary())));

            let is_wide = seeds.iter().any(|seed| seed.label > i32::MAX.into());
            let are_missing: Vec<bool> = match field.nearest().unwrap() {
                Nearest::I32(labels) if !is_wide => {
                    labels.iter().map(|&label| label == -1).collect()
                }
                Nearest::I64(labels) if is_wide => {
                    labels.iter().map(|&label| label == -1).collect()
                }
                _ => panic!("the labels have the wrong type"),
            };
            assert!(
                field.distances().iter().map(|distance| distance.is_infinite()).eq(are_missing)
            );

            for _ in 0..40 {
                let cell = grid.shape.map(|side| rng.usize(..side));
                let route = field.route_to(cell).unwrap();
                assert_eq!(route.is_some(), field.distance(cell).is_some());
                let Some(route) = route else { continue };
                landscape.check_route(&route);
                assert_eq!(route.points().last(), Some(&cell));

                // It starts at a source with the cell's label, and is a best one.
                let label = field.nearest_source(cell).unwrap();
                let own = seeds
                    .iter()
                    .filter(|seed| seed.label == label && seed.cell == route.points()[0]);
                let start = own.map(|seed| seed.start).reduce(f64::min).unwrap();
                assert_close(start + route.cost(), expected[grid.index(cell)]);
            }
        });
    });
}

#[test]
fn routes_with_costs_match_plain_dijkstra() {
    for_seeds(100, |rng| {
        let landscape = Landscape::any(rng, [10, 18, 40]);
        let grid = &landscape.grid;
        let volume = landscape.volume();
        let from = TestEnd::any(rng, grid);
        let starts: Vec<_> = from.cells.iter().map(|&cell| (cell, 0.0)).collect();
        let costs = landscape.least_costs(&starts);

        let goals = [(); 4].map(|()| TestEnd::any(rng, grid));

        Backend::on_each(|| {
            let mut solver = Solver::new(&volume, &landscape.options()).unwrap();
            for to in &goals {
                let least = to
                    .cells
                    .iter()
                    .map(|&cell| costs[grid.index(cell)])
                    .fold(f64::INFINITY, f64::min);
                let route = solver.route(&from.region, &to.region).unwrap().found();
                let cost = solver.cost(&from.region, &to.region).unwrap().found();
                assert_close(cost.unwrap_or(f64::INFINITY), least);
                assert_eq!(route.is_some(), cost.is_some());
                let Some(route) = route else { continue };
                landscape.check_route(&route);
                assert_close(route.cost(), least);
                assert!(from.cells.contains(&route.points()[0]));
                assert!(to.cells.contains(route.points().last().unwrap()));
            }
        });
    });
}

#[test]
fn routes_between_wide_ends_match_plain_dijkstra() {
    for_seeds(12, |rng| {
        let grid = Grid::random(rng, [20, 33, 33], 0.4);
        let landscape = Landscape::on(rng, grid);
        let face = |floor: usize| landscape.grid.cells().filter(move |cell| cell[0] == floor);
        let costs = landscape.least_costs(&face(0).map(|cell| (cell, 0.0)).collect::<Vec<_>>());
        let least =
            face(19).map(|cell| costs[landscape.grid.index(cell)]).fold(f64::INFINITY, f64::min);

        let volume = landscape.volume();
        Backend::on_each(|| {
            let [from, to] = [0, 19].map(|floor| [floor..floor + 1, 0..33, 0..33]);
            let route = volume.route(from, to, &landscape.options()).unwrap().found().unwrap();
            landscape.check_route(&route);
            assert_close(route.cost(), least);
        });
    });
}

#[test]
fn a_batch_gives_costs() {
    for_seeds(20, |rng| {
        let landscape = Landscape::any(rng, [6, 12, 20]);
        let start = landscape.grid.open_cell(rng);
        let expected = landscape.least_costs(&[(start, 0.0)]);
        let pairs: Vec<_> = (0..10).map(|_| [start, landscape.grid.open_cell(rng)]).collect();
        let volume = landscape.volume();
        Backend::on_each(|| {
            let costs = volume.distances(&pairs, &landscape.options()).unwrap().found().unwrap();
            for (&[_, goal], cost) in pairs.iter().zip(costs) {
                assert_close(cost, expected[landscape.grid.index(goal)]);
            }
        });
    });
}

#[test]
fn the_general_search_takes_costs_that_depend_on_the_direction() {
    for_seeds(200, |rng| {
        let grid = any_grid(rng, [3, 4, 40]);
        let steps = any_steps(rng);
        let heights: Vec<_> = grid.open.iter().map(|_| rng.f64()).collect();
        let climb = |from, to| (heights[grid.index(to)] - heights[grid.index(from)]).max(0.0);
        let start = grid.open_cell(rng);
        let expected = steps.least_costs(&grid, &[(start, 0.0)], &|from, to, _| climb(from, to));

        let volume = volume_of(&grid);
        let rules = Rules::new(&volume, &options_of(&steps)).unwrap();
        let hook = Hook::default();
        let query = &mut Query::new(&volume, &rules, &hook);
        let given = |cell| volume.orientation.to_given(cell);
        let cost = |from, to| StepCost { leaving: climb(given(from), given(to)), entering: 0.0 };
        let source = volume.orientation.to_stored(start).into();
        let found = dijkstra::search(query, Seeds::Region(&source), cost, |_| false, f64::INFINITY)
            .unwrap();
        for cell in cells_of(volume.shape.map(|side| 0..side)) {
            assert_eq!(found.at(cell), expected[grid.index(given(cell))], "at {cell:?}");
        }
    });
}

#[test]
fn tiles_match_the_general_search_to_the_last_bit() {
    for_seeds(100, |rng| {
        let landscape = Landscape::any(rng, [12, 20, 40]);
        let volume = landscape.volume();
        let rules = Rules::new(&volume, &landscape.options()).unwrap();
        let hook = Hook::default();
        let query = &mut Query::new(&volume, &rules, &hook);
        let mut sources = Sources::new();
        for _ in 0..rng.usize(1..4) {
            sources.push_at(landscape.grid.open_cell(rng), rng.f64()).unwrap();
        }
        let seeds = Seeds::List(&sources);
        if rules.is_on_globe && !tiled::applies_to(query) {
            return;
        }

        let weights = Weights::new(&volume, &rules);
        let cost = |from, to| weights.cost(from, to);
        let expected = dijkstra::search(query, seeds, cost, |_| false, f64::INFINITY).unwrap();
        Backend::on_each(|| {
            let tiled = TiledSearch::field(query, seeds, f64::INFINITY).unwrap();
            for cell in cells_of(volume.shape.map(|side| 0..side)) {
                assert_eq!(tiled.at(cell), expected.at(cell), "at {cell:?}");
            }
        });
    });
}
