//! Runs the search that [`choice`] names, and keeps its buffers for the next question.

use super::any_angle::planar::Planar;
use super::any_angle::polyline::{self, centre};
use super::any_angle::{costs, mask};
use super::astar::{AStar, Attempt};
use super::breadth_first::{self, BreadthFirst};
use super::choice::{self, FieldSearch, RouteSearch, Wanted};
use super::components::Components;
use super::costs::MAX_ROUTE_COST;
use super::field::{Field, Summary};
use super::octile::Octile;
use super::query::{Phase, Query};
use super::region::Region;
use super::route::Route;
use super::seeds::Seeds;
use super::settled::{self, EndCells, Meeting, Settled};
use super::tiled::{BidirectionalSearch, TiledSearch};
use super::weights::{Ruler, Weights};
use super::{dial, dijkstra, overlap, small};
use crate::Error;

/// About the work of breadth-first search in a maze for each step of its route, in the units of
/// [`Octile::count_work`].
const MAZE_WORK_PER_STEP: usize = 32;

/// The buffers of a solver, each made when it is first needed.
///
/// The ends that its methods take must be checked, and in the stored axes.
#[derive(Default)]
pub(super) struct Searches {
    astar: Option<Box<AStar>>,
    breadth_first: Option<Box<dyn BreadthFirst>>,
    tiled: Option<Box<BidirectionalSearch>>,
    octile: Option<Box<Octile>>,
    planar: Option<Box<Planar>>,
    components: Components,
}

/// What the search for a field returns.
pub(super) enum Searched {
    /// A finished field, in the caller's shape.
    Rounded(Field),
    Exact(Box<dyn Settled>),
}

impl Searches {
    /// Returns a best route, if there is one. Unless it `needs_points`, only its cost is valid.
    pub(super) fn route(
        &mut self,
        query: &mut Query,
        ends: &[Region; 2],
        needs_points: bool,
    ) -> Result<Option<Route>, Error> {
        if let Some(cell) = overlap::shared_cell(query, ends)? {
            if query.rules.is_any_angle {
                return polyline::measured(query, vec![centre(cell)]).map(Some);
            }
            return Ok(Some(Route::of_steps(0.0, 0.0, vec![cell])));
        }
        if self.components.are_separate(query, ends)? {
            return Ok(None);
        }
        let route = if query.rules.is_any_angle {
            self.route_at_any_angle(query, ends, needs_points)?
        } else {
            self.route_in_steps(query, ends, needs_points)?
        };
        if route.is_none() {
            self.components.record_unreachable(query, ends)?;
        }
        Ok(route)
    }

    fn route_at_any_angle(
        &mut self,
        query: &mut Query,
        ends: &[Region; 2],
        needs_points: bool,
    ) -> Result<Option<Route>, Error> {
        let corners = if query.rules.step.is_some() {
            let rules = query.rules.in_steps();
            let steps = self.route_in_steps(&mut query.under(&rules), ends, true)?;
            steps.map(|steps| costs::route(query, ends, &steps)).transpose()?
        } else if query.volume.shape[0] == 1 {
            reuse(&mut self.planar, query, Planar::new, |search, query| search.route(query, ends))?
        } else if let Some(corners) = mask::straight_route(query, ends) {
            Some(corners)
        } else {
            let rules = query.rules.in_steps();
            let steps = self.route_in_steps(&mut query.under(&rules), ends, true)?;
            steps.map(|steps| mask::route(query, ends, &steps)).transpose()?
        };
        let Some(corners) = corners else { return Ok(None) };
        if !needs_points && query.rules.step.is_none() {
            return Ok(Some(cost_only(polyline::length(&corners, query.rules.spacing))));
        }
        polyline::measured(query, corners).map(Some)
    }

    fn route_in_steps(
        &mut self,
        query: &mut Query,
        ends: &[Region; 2],
        needs_points: bool,
    ) -> Result<Option<Route>, Error> {
        let choice = choice::for_route(query, ends, needs_points);
        if choice.astar_budget > 0 {
            let attempt = reuse(&mut self.astar, query, AStar::new, |search, query| {
                search.route(query, ends, choice.astar_budget)
            })?;
            match attempt {
                Attempt::Found(points) => return measured(query, points).map(Some),
                Attempt::Unreachable => return Ok(None),
                Attempt::OverBudget => {}
            }
        }

        match choice.search {
            RouteSearch::Small(cells) => {
                let steps = small::steps(query.volume, cells);
                Ok(steps.map(|steps| cost_only(query.rules.length_of_steps(steps))))
            }
            RouteSearch::Octile(cells) => {
                reuse(&mut self.octile, query, Octile::new, |search, query| {
                    if search.can_answer(needs_points) {
                        return search.route(query, cells, needs_points);
                    }
                    let Some(points) = straight_steps(&mut self.breadth_first, query, ends)? else {
                        return Ok(None);
                    };
                    if !needs_points {
                        search.count_work(query, MAZE_WORK_PER_STEP * points.len())?;
                    }
                    let length = query.rules.length_of_steps(points.len() - 1);
                    Ok(Some(Route::of_steps(length, length, points)))
                })
            }
            RouteSearch::BreadthFirst => {
                let points = straight_steps(&mut self.breadth_first, query, ends)?;
                points.map(|points| measured(query, points)).transpose()
            }
            RouteSearch::Tiled => {
                reuse(&mut self.tiled, query, BidirectionalSearch::new, |search, query| {
                    let needs_ties = needs_points && query.rules.step.is_some();
                    let Some(meeting) = search.run(query, ends, needs_ties)? else {
                        return Ok(None);
                    };
                    let [from_start, to_goal] = &search.sides;
                    traced(query, ends, &meeting, from_start, Some(to_goal), needs_points).map(Some)
                })
            }
            RouteSearch::Dijkstra => {
                let weights = Weights::new(query.volume, query.rules);
                let cost = |from, to| weights.cost(from, to);
                let goals = EndCells::new(query, &ends[1])?;
                let is_goal = |cell| goals.contains(cell);
                let seeds = Seeds::Region(&ends[0]);
                let from_start = dijkstra::search(query, seeds, cost, is_goal, f64::INFINITY)?;
                let Some(nearest) = goals.nearest(&from_start)? else { return Ok(None) };
                traced(query, ends, &nearest, &from_start, None, needs_points).map(Some)
            }
        }
    }

    /// Returns the field from `seeds`, with the nearest sources and routes if the rules keep them.
    pub(super) fn field(&mut self, query: &mut Query, seeds: Seeds) -> Result<Field, Error> {
        match self.search_field(query, seeds, Wanted::Field)? {
            Searched::Rounded(field) => Ok(field),
            Searched::Exact(distances) => settled::field(query, &*distances, seeds),
        }
    }

    /// Returns the summary of the field from `seeds`.
    pub(super) fn summary(&mut self, query: &mut Query, seeds: Seeds) -> Result<Summary, Error> {
        match self.search_field(query, seeds, Wanted::Summary)? {
            Searched::Rounded(field) => Ok(field.summary()),
            Searched::Exact(distances) => settled::summary(query, &*distances),
        }
    }

    /// Finds every distance from `seeds` up to the rules' greatest.
    pub(super) fn search_field(
        &mut self,
        query: &mut Query,
        seeds: Seeds,
        wanted: Wanted,
    ) -> Result<Searched, Error> {
        // No distance beyond this is rounded to one within the greatest.
        let limit = query.rules.max_distance.next_up().into();
        let given_shape = query.volume.shape();
        let rounded = |mut field: Field| {
            field.shape = given_shape;
            Searched::Rounded(field)
        };
        Ok(match choice::for_field(query, seeds, wanted)? {
            FieldSearch::BreadthFirst(starts) => {
                let slot = &mut self.breadth_first;
                rounded(reuse(slot, query, breadth_first::new, |search, query| {
                    search.field(query, &starts)
                })?)
            }
            FieldSearch::AnyAngleInMask => rounded(mask::field(query, seeds)?),
            FieldSearch::AnyAngleWithCosts => {
                costs::check_cell_size(query)?;
                let rules = query.rules.in_steps();
                let steps = self.field(&mut query.under(&rules), seeds)?;
                Searched::Rounded(costs::field(query, seeds, steps)?)
            }
            FieldSearch::Dial(sources) => rounded(dial::field(query, &sources)?),
            FieldSearch::Tiled => {
                Searched::Exact(Box::new(TiledSearch::field(query, seeds, limit)?))
            }
            FieldSearch::Dijkstra => {
                let weights = Weights::new(query.volume, query.rules);
                let cost = |from, to| weights.cost(from, to);
                Searched::Exact(Box::new(dijkstra::search(query, seeds, cost, |_| false, limit)?))
            }
        })
    }
}

/// Runs the search in `slot`, or a `new` one if the slot is empty.
///
/// An error, or a panic of the hook, may leave a search in the middle of a step. So it is put back
/// only if it succeeds.
fn reuse<Search: ?Sized, T>(
    slot: &mut Option<Box<Search>>,
    query: &mut Query,
    new: fn(&Query) -> Result<Box<Search>, Error>,
    run: impl FnOnce(&mut Search, &mut Query) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut search = match slot.take() {
        Some(search) => search,
        None => new(query)?,
    };
    let answer = run(&mut search, query)?;
    *slot = Some(search);
    Ok(answer)
}

/// Returns the cells of a route with the fewest steps, none of them diagonal.
fn straight_steps(
    slot: &mut Option<Box<dyn BreadthFirst>>,
    query: &mut Query,
    ends: &[Region; 2],
) -> Result<Option<Vec<[usize; 3]>>, Error> {
    reuse(slot, query, breadth_first::new, |search, query| search.route(query, ends))
}

/// Returns the best route through the `meeting`, from the distances on each side of it.
fn traced(
    query: &Query,
    ends: &[Region; 2],
    meeting: &Meeting,
    from_start: &dyn Settled,
    to_goal: Option<&dyn Settled>,
    needs_points: bool,
) -> Result<Route, Error> {
    if meeting.cost > MAX_ROUTE_COST {
        let cell = query.volume.orientation.to_given(meeting.cells[0]);
        return Err(Error::TooFar { cell, limit: MAX_ROUTE_COST });
    }
    // A length always comes from the points, since counting steps rounds less than a search's sum.
    if !needs_points && query.rules.step.is_some() {
        return Ok(cost_only(meeting.cost));
    }
    measured(query, settled::route(query, ends, &meeting.cells, from_start, to_goal)?)
}

/// Returns the route along `points`, with its length and its cost.
fn measured(query: &Query, points: Vec<[usize; 3]>) -> Result<Route, Error> {
    let mut meter = query.meter(Phase::Measuring, points.len());
    Ruler::new(query.volume, query.rules).route(points, &mut meter)
}

fn cost_only(cost: f64) -> Route {
    Route::of_steps(f64::NAN, cost, Vec::new())
}
