//! What a step costs.
//!
//! Every search adds a step's cost to a distance with the same operations in the same order, so all
//! round alike. And rounded addition is monotonic. So the distance of a cell is the
//! least rounded sum over all routes to it, whichever search finds it and on however many threads.

use std::array::from_fn;
use std::ops::Add;
use std::sync::Arc;

use super::costs::Costs;
use super::grid::Volume;
use super::options::Step;
use super::route::Route;
use super::rules::Rules;
use super::step::{AXIS_SETS, axes_between};
use super::terrain::Terrain;
use crate::kernel::Number;
use crate::progress::Meter;
use crate::{Error, shape};

/// The cost of a step: the sum of a part for each of its two cells.
///
/// Adding it to a distance adds the parts one after the other, since the tiled search's vectors do.
#[derive(Clone, Copy)]
pub(super) struct StepCost {
    pub(super) leaving: f64,
    pub(super) entering: f64,
}

impl Add<StepCost> for f64 {
    type Output = Self;

    fn add(self, cost: StepCost) -> Self {
        self + cost.leaving + cost.entering
    }
}

/// How a step's cost comes from the costs of its two cells, and from its *factor*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Formula {
    /// For a volume without costs. The factor is the step's length, and an open cell costs 0.
    Length,
    /// The factor is half the step's length.
    Mean,
    /// The factor is not used.
    Enter,
    /// `Enter` for a search from the goal, which walks backwards: a step costs the cell that it
    /// leaves. The factor is infinity, the cost of a solid cell.
    Leave,
}

impl Formula {
    /// Adds the part of a step's cost that depends on the cell that it leaves.
    #[inline(always)]
    pub(super) fn leave<T: Number>(self, distance: T, cost: T, factor: T) -> T {
        match self {
            Self::Length => distance + factor,
            Self::Mean => distance + cost * factor,
            Self::Enter => distance,
            Self::Leave => distance + cost,
        }
    }

    /// Adds the part that depends on the cell that it enters. It is infinite if that is solid.
    #[inline(always)]
    pub(super) fn enter<T: Number>(self, distance: T, cost: T, factor: T) -> T {
        match self {
            Self::Length | Self::Enter => distance + cost,
            Self::Mean => distance + cost * factor,
            Self::Leave => cost.if_below(factor, distance, cost),
        }
    }
}

/// The costs of all steps in one volume.
#[derive(Clone)]
pub(super) struct Weights {
    pub(super) formula: Formula,
    /// The factor of a step along each set of axes.
    pub(super) factors: [f64; AXIS_SETS],
    pub(super) costs: Option<Arc<Costs>>,
    /// If there is one, it gives the costs of steps in place of the formula.
    pub(super) terrain: Option<Terrain>,
    shape: [usize; 3],
}

impl Weights {
    pub(super) fn new(volume: &Volume, rules: &Rules) -> Self {
        let formula = match rules.step {
            None => Formula::Length,
            Some(Step::Mean) => Formula::Mean,
            Some(Step::Enter) => Formula::Enter,
        };
        let share = if formula == Formula::Mean { 0.5 } else { 1.0 };
        let factors = from_fn(|axes| share * rules.step_length(axes));
        let costs = if formula == Formula::Length { None } else { volume.costs.clone() };
        let terrain = Terrain::new(volume, rules).filter(|_| formula == Formula::Mean);
        Self { formula, factors, costs, terrain, shape: volume.shape }
    }

    /// Returns the weights for a search from the goal: `cost(from, to)` becomes `cost(to, from)`.
    pub(super) fn reversed(&self) -> Self {
        if self.formula != Formula::Enter {
            return Self { terrain: self.terrain.clone().map(Terrain::reversed), ..self.clone() };
        }
        Self { formula: Formula::Leave, factors: [f64::INFINITY; AXIS_SETS], ..self.clone() }
    }

    /// Returns the cost of an open cell; 0 in a volume without costs.
    #[inline(always)]
    pub(super) fn cell_cost(&self, cell: [usize; 3]) -> f64 {
        self.costs.as_ref().map_or(0.0, |costs| costs.at(shape::index_of(self.shape, cell)))
    }

    /// Returns the cost of the step between two open cells that are neighbours.
    #[inline]
    pub(super) fn cost(&self, from: [usize; 3], to: [usize; 3]) -> StepCost {
        if let Some(terrain) = &self.terrain {
            let cost = terrain.cost(from, to, [self.cell_cost(from), self.cell_cost(to)]);
            return StepCost { leaving: cost, entering: 0.0 };
        }
        let factor = self.factors[axes_between(from, to)];
        StepCost {
            leaving: self.formula.leave(0.0, self.cell_cost(from), factor),
            entering: self.formula.enter(0.0, self.cell_cost(to), factor),
        }
    }

    /// Returns `distance` + [`Self::cost`] without a terrain, for a caller that has the costs of the
    /// two cells.
    #[inline(always)]
    pub(super) fn after_step(&self, distance: f64, [from, to]: [f64; 2], axes: usize) -> f64 {
        let factor = self.factors[axes];
        self.formula.enter(self.formula.leave(distance, from, factor), to, factor)
    }
}

/// Gives routes of steps their lengths and their costs.
pub(super) struct Ruler {
    rules: Rules,
    /// There are none if a route costs its length.
    weights: Option<Weights>,
    terrain: Option<Terrain>,
}

impl Ruler {
    pub(super) fn new(volume: &Volume, rules: &Rules) -> Self {
        let weights = rules.step.map(|_| Weights::new(volume, rules));
        Self { rules: *rules, weights, terrain: Terrain::new(volume, rules) }
    }

    /// Returns the route along `points`. Its cost is rounded as a search rounds it.
    pub(super) fn route(&self, points: Vec<[usize; 3]>, meter: &mut Meter) -> Result<Route, Error> {
        let steps = || points.array_windows();
        let length = match &self.terrain {
            Some(terrain) => steps().fold(0.0, |sum, &[from, to]| sum + terrain.length(from, to)),
            None => self.rules.route_length(&points, meter)?,
        };
        let cost = match &self.weights {
            Some(weights) => steps().fold(0.0, |sum, &[from, to]| sum + weights.cost(from, to)),
            None => length,
        };
        Ok(Route::of_steps(length, cost, points))
    }
}
