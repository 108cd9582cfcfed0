//! Which of equally cheap routes is taken.

use gaemi_testkit::for_seeds;

use super::inputs::{TestEnd, any_grid};
use super::landscape::{Landscape, assert_close};
use crate::volume::{Moves, Options, SliceOptions, Step, Volume};

fn even(shape: [usize; 3], cost: f64) -> Volume {
    Volume::from_costs(shape, &vec![cost; shape.iter().product()], &SliceOptions::new()).unwrap()
}

#[test]
fn a_route_is_the_shortest_of_the_cheapest() {
    for_seeds(300, |rng| {
        let unit = [1.0, 0.1][rng.usize(..2)];
        let sides = [[8, 12, 24], [1, 30, 70], [2, 3, 40]][rng.usize(..3)];
        let grid = any_grid(rng, sides);
        let landscape = Landscape::with_ties(rng, grid, unit);
        let [from, to] = [(); 2].map(|()| TestEnd::any(rng, &landscape.grid));
        let outcome = landscape.volume().route(&from.region, &to.region, &landscape.options());
        let Some(route) = outcome.unwrap().found() else { return };
        landscape.check_route(&route);
        let expected = landscape.least_length(&from.cells, &to.cells, unit);
        assert!((route.length() - expected).abs() < 1e-5, "{} for {expected}", route.length());
    });
}

#[test]
fn on_even_costs_routes_are_as_short_as_without_costs() {
    for_seeds(60, |rng| {
        let shape = [[12, 20, 24], [1, 50, 60], [2, 3, 40]][rng.usize(..3)];
        let [from, to] = [(); 2].map(|()| shape.map(|side| rng.usize(..side)));
        let spacing = [(); 3].map(|()| f64::from(rng.u8(1..4)));
        let options = Options::new().moves(Moves::TwentySix).spacing(spacing).routes(true);
        let open = Volume::from_fn(shape, |_| true).unwrap();
        let expected = open.route(from, to, &options).unwrap().found().unwrap().length();

        for (cost, step) in [(0.1, Step::Enter), (0.0, Step::Enter), (0.0, Step::Mean)] {
            let volume = even(shape, cost);
            let options = options.clone().step(step);
            let route = volume.route(from, to, &options).unwrap().found().unwrap();
            assert_close(route.length(), expected);
            let field = volume.field(from, &options).unwrap().found().unwrap();
            assert_close(field.route_to(to).unwrap().unwrap().length(), expected);
        }
    });
}

#[test]
fn on_even_costs_a_route_keeps_to_the_straight_line() {
    for (cost, step) in [(1.0, Step::Enter), (0.1, Step::Mean), (0.0, Step::Mean)] {
        let options = Options::new().moves(Moves::Eight).step(step);
        for rise in [0, 7, 30, 60] {
            let outcome = even([1, 90, 90], cost).route([0, 10, 0], [0, 10 + rise, 80], &options);
            for &[_, row, column] in outcome.unwrap().found().unwrap().points() {
                let on_line = 10.0 + (rise * column) as f64 / 80.0;
                assert!((row as f64 - on_line).abs() <= 1.5, "at {row},{column} for {rise}");
            }
        }
    }
}

#[test]
fn among_too_many_ties_a_route_is_still_cheapest_and_nearly_shortest() {
    let shape = [1, 600, 600];
    let is_open = |[_, row, column]: [usize; 3]| column != 200 || !(100..500).contains(&row);
    let plain = Volume::from_fn(shape, is_open).unwrap();
    let options = Options::new().moves(Moves::Eight);
    let route = |volume: &Volume, options| {
        volume.route([0, 300, 0], [0, 300, 599], options).unwrap().found().unwrap()
    };
    let shortest = route(&plain, &options);
    let entering = options.clone().step(Step::Enter);
    for cost in [0.0, 1.0] {
        let costs = vec![cost; shape.iter().product()];
        let found =
            route(&plain.clone().with_costs(&costs, &SliceOptions::new()).unwrap(), &entering);
        assert_eq!(found.cost(), cost * (shortest.points().len() - 1) as f64);
        assert!(found.length() <= 1.1 * shortest.length(), "{}", found.length());
    }
}
