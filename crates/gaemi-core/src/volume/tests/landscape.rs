//! Random volumes with costs, heights or latitudes, each both as gaemi takes it and as the reference does.

use std::collections::HashSet;

use gaemi_testkit::{Grid, Rng, Steps};
use geographiclib_rs::{Geodesic, InverseGeodesic};
use glam::DVec3;

use super::inputs::{any_grid, any_steps, options_of, volume_of};
use crate::volume::{
    Frame, Moves, Options, Place, Projection, Route, SliceOptions, Slope, Step, Volume, World,
};

pub(super) struct Landscape {
    pub(super) grid: Grid,
    steps: Steps,
    /// There is none if the volume has no costs.
    step: Option<Step>,
    costs: Vec<f64>,
    heights: Option<Vec<f64>>,
    is_hike: bool,
    /// Where it lies, if it is a map in degrees.
    place: Option<Place>,
}

/// Returns the place of a map whose first cell is centred at `[x, y]`.
pub(super) fn map_at([x, y]: [f64; 2], steps: [[f64; 2]; 2], projection: Projection) -> Place {
    let [down, across] = steps.map(|[x, y]| DVec3::new(x, y, 0.0));
    let world = World::Map { epsg: None, projection };
    Place { steps: [DVec3::ZERO, down, across], origin: DVec3::new(x, y, 0.0), world }
}

impl Landscape {
    /// One with at most these sides, in any order.
    pub(super) fn any(rng: &mut Rng, sides: [usize; 3]) -> Self {
        if rng.u8(..6) == 0 {
            let shape = [1, rng.usize(1..=sides[1]), rng.usize(1..=sides[2])];
            let mut grid = Grid::random(rng, shape, 0.2);
            grid.set([0; 3], true);
            return Self::on(rng, grid).on_globe(rng);
        }
        let grid = any_grid(rng, sides);
        Self::on(rng, grid)
    }

    pub(super) fn on(rng: &mut Rng, grid: Grid) -> Self {
        let kind = rng.u8(..6);
        let cost = |_| match kind {
            0 => f64::from(rng.u8(1..)),
            // Much is free.
            1 => f64::from(rng.u8(..3)),
            2 => 10_f64.powf(30.0 * rng.f64() - 15.0),
            // The cheap steps are lost in rounding after a costly one.
            3 => [1e-12, 1e-12, 1e-12, 1e9][rng.usize(..4)] * (1.0 + rng.f64()),
            4 => 0.0,
            _ => f64::from(rng.f32()),
        };
        let costs = (0..grid.open.len()).map(cost).collect();
        let step = [None, Some(Step::Mean), Some(Step::Mean), Some(Step::Enter)][rng.usize(..4)];
        let steps = any_steps(rng);
        // No slope is so steep that its time would overflow a field.
        let relief = 2.0 * steps.spacing.into_iter().fold(f64::INFINITY, f64::min);
        let has_heights = step != Some(Step::Enter) && rng.bool();
        let levels = [2, 1 << 20][rng.usize(..2)];
        let height = |_| relief * (f64::from(rng.u32(..levels)) / f64::from(levels) - 0.5);
        let heights = has_heights.then(|| (0..grid.open.len()).map(height).collect());
        Self { grid, steps, step, costs, heights, is_hike: has_heights && rng.bool(), place: None }
    }

    /// Lays a 2D one on the globe, with the latitude along either axis.
    fn on_globe(mut self, rng: &mut Rng) -> Self {
        let size = [1e-4, 0.5][rng.usize(..2)];
        let mut steps = [[0.0, [size, -size][rng.usize(..2)]], [1.5 * size, 0.0]];
        steps.rotate_left(usize::from(rng.u8(..4) == 0));
        let origin = [rng.f64() * 170.0, rng.f64() * 120.0 - 60.0];
        for height in self.heights.iter_mut().flatten() {
            *height = 2e4 * size * rng.f64();
        }
        Self { place: Some(map_at(origin, steps, Projection::Degrees)), ..self }
    }

    /// One on which many routes are equally cheap. Each cost is a whole number of `unit`s, and so is
    /// the cost of each step.
    pub(super) fn with_ties(rng: &mut Rng, grid: Grid, unit: f64) -> Self {
        let kind = rng.u8(..5);
        let patches: Vec<_> = (0..64).map(|_| rng.u8(..3)).collect();
        let units = |cell: [usize; 3]| match kind {
            0 => 0,
            1 => 1,
            2 => rng.u8(..3),
            3 => [1, 1, 1, 2, 3][rng.usize(..5)],
            _ => patches[cell.iter().fold(0, |patch, index| 4 * patch + index / 5 % 4)],
        };
        let costs = grid.cells().map(units).map(|units| f64::from(units) * unit).collect();
        let step = if kind == 0 && rng.bool() { Step::Mean } else { Step::Enter };
        let mut steps = any_steps(rng);
        steps.spacing = steps.spacing.map(|size| size.ln().abs() + 1.0);
        Self { grid, steps, step: Some(step), costs, heights: None, is_hike: false, place: None }
    }

    /// Returns the length of the shortest of the cheapest routes to any of `goals`, on a landscape
    /// [with ties](Self::with_ties).
    pub(super) fn least_length(
        &self,
        starts: &[[usize; 3]],
        goals: &[[usize; 3]],
        unit: f64,
    ) -> f64 {
        // No route is as long as this, so the order of the sums is by cost, and then by length.
        const UNIT_COST: f64 = 16384.0;
        let starts: Vec<_> = starts.iter().map(|&cell| (cell, 0.0)).collect();
        let sums = self.steps.least_costs(&self.grid, &starts, &|from, to, length| {
            (self.step_cost(from, to, length) / unit).round() * UNIT_COST + length
        });
        let at_goals = goals.iter().map(|&cell| sums[self.grid.index(cell)]);
        at_goals.fold(f64::INFINITY, f64::min) % UNIT_COST
    }

    pub(super) fn volume(&self) -> Volume {
        let mut volume = volume_of(&self.grid);
        if self.step.is_some() {
            volume = volume.with_costs(&self.costs, &SliceOptions::new()).unwrap();
        }
        if let Some(heights) = &self.heights {
            volume = volume.with_heights(heights, &SliceOptions::new()).unwrap();
        }
        match self.place {
            Some(place) => volume.with_frame(Frame::TWO_AXES.with_place(Some(place))),
            None => volume,
        }
    }

    pub(super) fn options(&self) -> Options {
        let moves = [Moves::Four, Moves::Eight, Moves::TwentySix][self.steps.axes - 1];
        let options = match self.place {
            Some(_) => Options::new().moves(moves).cut_corners(self.steps.cut_corners),
            None => options_of(&self.steps),
        };
        let options = options.step(self.step.unwrap_or_default());
        if self.is_hike { options.slope(Slope::Tobler) } else { options }
    }

    /// Returns the run and the rise of a step that has this length `in_grid`.
    fn run_and_rise(&self, from: [usize; 3], to: [usize; 3], in_grid: f64) -> (f64, f64) {
        let height = |cell| self.heights.as_ref().map_or(0.0, |all| all[self.grid.index(cell)]);
        let run = self.place.map_or(in_grid, |place| {
            let [from, to] = [from, to].map(|cell| place.centre(cell));
            Geodesic::wgs84().inverse(from.y, from.x, to.y, to.x)
        });
        (run, height(to) - height(from))
    }

    fn step_cost(&self, from: [usize; 3], to: [usize; 3], in_grid: f64) -> f64 {
        let (run, rise) = self.run_and_rise(from, to, in_grid);
        let speed = 6.0 / 3.6 * (-3.5 * (rise / run + 0.05).abs()).exp();
        let effort = if self.is_hike { run / speed } else { run.hypot(rise) };
        let [from, to] = [from, to].map(|cell| self.costs[self.grid.index(cell)]);
        match self.step {
            None => effort,
            Some(Step::Mean) => effort * f64::midpoint(from, to),
            Some(Step::Enter) => to,
        }
    }

    pub(super) fn least_costs(&self, sources: &[([usize; 3], f64)]) -> Vec<f64> {
        self.steps
            .least_costs(&self.grid, sources, &|from, to, length| self.step_cost(from, to, length))
    }

    /// Asserts that the route makes only allowed steps, and has the length and the cost that it
    /// says.
    pub(super) fn check_route(&self, route: &Route) {
        let mut length = 0.0;
        let mut cost = 0.0;
        for &[from, to] in route.points().array_windows() {
            let step = self.steps.length(&self.grid, from, to).expect("the step is allowed");
            let (run, rise) = self.run_and_rise(from, to, step);
            length += run.hypot(rise);
            cost += self.step_cost(from, to, step);
        }
        let distinct: HashSet<_> = route.points().iter().collect();
        assert_eq!(distinct.len(), route.points().len(), "the route has a loop");
        assert_close(route.length(), length);
        assert_close(route.cost(), cost);
    }
}

/// A* rounds the lengths of very uneven steps to about this share.
#[track_caller]
pub(super) fn assert_close(got: f64, expected: f64) {
    assert!(
        got == expected || (got - expected).abs() <= 1e-9 * expected.min(got),
        "{got} for {expected}"
    );
}
