//! Chooses the search for a route or a field. This is the place to start reading.
//!
//! The general search, [`dijkstra`](super::dijkstra), handles every rule. The others are fast
//! paths, each with rows in the benchmarks:
//!
//! | Search | Finds |
//! |---|---|
//! | [`small`] | the length between two cells, with equal steps, in at most 30 x 30 x 30 cells |
//! | [`octile`] | a route between two cells of a 2D mask, with 8 moves and square cells |
//! | [`astar`](super::astar) | a route without costs |
//! | [`breadth_first`](super::breadth_first) | a route or distances, with equal steps |
//! | [`dial`] | distances without costs, if the longest step is at most 48 times the shortest |
//! | [`tiled`] | anything, in a volume that is at least about 8 cells across; on the globe, with a latitude for each row |
//!
//! Moves at [any angle](super::any_angle) have searches of their own.

use super::breadth_first::Starts;
use super::grid::Volume;
use super::query::Query;
use super::region::{CellBox, Part, Region};
use super::seeds::Seeds;
use super::{dial, octile, small, tiled};
use crate::Error;

/// A* may settle one cell for this many that breadth-first search would reach. That is a fraction
/// of the time of breadth-first search, which steps 512 cells at once.
const REACHED_CELLS_PER_TRIAL_CELL: usize = 1024;
/// The most cells that a trial of A* may settle off the direct route.
const MAX_TRIAL_DETOUR: usize = 1 << 18;
/// In a larger 2D volume, an easy route takes A* less time than it takes to lay out the rows for jumps.
const MAX_CELLS_WITHOUT_TRIAL: usize = 1 << 20;
/// With at most a tile's face across, a frontier cannot grow, and A* saves little time.
const MAX_THIN_ROUTE_SECTION: usize = 64;
/// With at most this many cells across, the tiles of a field would be mostly empty.
const MAX_THIN_FIELD_SECTION: usize = 16;
/// The budget of A* in a long, thin volume, which keeps it to some tens of megabytes.
const THIN_VOLUME_BUDGET: usize = 1 << 17;
/// An end is wide if its parts span this many cells, as a face of a volume does.
const MIN_WIDE_END: usize = 1024;
/// A summary is found without an array if the field can reach at most this share of the cells. The
/// tiled search takes about 8 times as long for a cell as breadth-first search.
const MAX_SHARE_WITHOUT_ARRAY: f64 = 1.0 / 8.0;
/// A larger volume gets Dial's algorithm, which takes a third of the tiled search's memory.
const MAX_CELLS_FOR_TILES: usize = 1 << 28;

/// How to find a route.
pub(super) struct RouteChoice {
    /// The cells that A* may settle first; 0 to skip it.
    pub(super) astar_budget: usize,
    /// The search that runs unless A* has answered.
    pub(super) search: RouteSearch,
}

pub(super) enum RouteSearch {
    /// Between these two cells. It finds no points.
    Small([[usize; 3]; 2]),
    /// Between these two cells. Where no diagonal step can be taken, it leaves the route to
    /// breadth-first search.
    Octile([[usize; 3]; 2]),
    BreadthFirst,
    Tiled,
    Dijkstra,
}

/// Chooses the search for a route between `ends`, or only for its cost unless it `needs_points`.
pub(super) fn for_route(query: &Query, ends: &[Region; 2], needs_points: bool) -> RouteChoice {
    let shape = query.volume.shape;
    let has_costs = query.rules.step.is_some();
    let counts_steps = !has_costs && query.rules.has_equal_steps();
    let cells = ends[0].only_cell().zip(ends[1].only_cell()).map(<[_; 2]>::from);

    if let Some(cells) = cells
        && counts_steps
        && !needs_points
        && small::applies_to(shape)
    {
        return RouteChoice { astar_budget: 0, search: RouteSearch::Small(cells) };
    }

    let trial = cells.map(|cells| trial_budget(shape, cells));
    if let Some((cells, trial)) = cells.zip(trial)
        && octile::applies_to(query)
    {
        let astar_budget =
            if query.volume.cell_count() > MAX_CELLS_WITHOUT_TRIAL { trial } else { 0 };
        return RouteChoice { astar_budget, search: RouteSearch::Octile(cells) };
    }

    let astar_budget = if has_costs {
        0
    } else if is_long_and_thin(shape, MAX_THIN_ROUTE_SECTION) {
        // A* takes hundreds of bytes for each cell of length, so it tries only short routes.
        if trial.is_some_and(|trial| trial <= THIN_VOLUME_BUDGET) { THIN_VOLUME_BUDGET } else { 0 }
    } else if counts_steps {
        // Breadth-first search is far faster for a cell, but reaches all cells between the ends.
        trial.unwrap_or(0)
    } else if ends.iter().all(|end| span(end, shape) >= MIN_WIDE_END) {
        // All cells of a wide end have the same estimate. Unless a route is nearly straight, A*
        // settles most of the volume, which the tiled search does many times faster.
        trial_budget(shape, [[0; 3], shape])
    } else {
        usize::MAX
    };

    let search = if counts_steps {
        RouteSearch::BreadthFirst
    } else if tiled::applies_to(query) {
        RouteSearch::Tiled
    } else {
        RouteSearch::Dijkstra
    };
    RouteChoice { astar_budget, search }
}

/// What is wanted of a field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Field,
    Summary,
    /// The field, and `f64` distances at [probes](super::probes). Counts of steps give those too.
    Probes,
    /// The same, where the steps are too many to be read back from an `f32`.
    FarProbes,
}

pub(super) enum FieldSearch {
    BreadthFirst(Starts),
    Dial(Region),
    AnyAngleInMask,
    AnyAngleWithCosts,
    Tiled,
    Dijkstra,
}

/// Chooses the search for a field from `seeds`.
pub(super) fn for_field(query: &Query, seeds: Seeds, wanted: Wanted) -> Result<FieldSearch, Error> {
    let Query { volume, rules, .. } = *query;
    if rules.is_any_angle {
        let has_costs = rules.step.is_some();
        return Ok(if has_costs {
            FieldSearch::AnyAngleWithCosts
        } else {
            FieldSearch::AnyAngleInMask
        });
    }
    let fills_tiles = tiled::applies_to(query);
    let for_any_rules = if fills_tiles { FieldSearch::Tiled } else { FieldSearch::Dijkstra };
    if rules.step.is_some()
        || rules.keeps_nearest
        || rules.keeps_routes
        || wanted == Wanted::FarProbes
    {
        return Ok(for_any_rules);
    }

    let is_thin = is_long_and_thin(volume.shape, MAX_THIN_FIELD_SECTION);
    let counts_steps = rules.has_equal_steps() && !is_thin;
    if wanted == Wanted::Probes {
        let starts = if counts_steps { Starts::delayed(query, seeds)? } else { None };
        return Ok(starts.map_or(for_any_rules, FieldSearch::BreadthFirst));
    }

    let Some(sources) = seeds.to_region(query)? else { return Ok(for_any_rules) };
    let cell_count = volume.cell_count();
    if wanted == Wanted::Summary
        && most_cells_in_reach(query, &sources) <= MAX_SHARE_WITHOUT_ARRAY * cell_count as f64
    {
        return Ok(for_any_rules);
    }
    if counts_steps {
        return Ok(FieldSearch::BreadthFirst(Starts::Together(sources)));
    }
    // Dial's algorithm takes the same time for every open cell. Tiles are faster in the open, and
    // slower in narrow passages. The two may differ in the last bit, so the choice must not depend
    // on the number of threads.
    if dial::applies_to(rules)
        && (is_thin
            || !fills_tiles
            || cell_count > MAX_CELLS_FOR_TILES
            || has_narrow_passages(volume))
    {
        return Ok(FieldSearch::Dial(sources));
    }
    Ok(for_any_rules)
}

/// Returns true if a volume is long, and has at most `cross_section` cells across its longest side.
fn is_long_and_thin(shape: [usize; 3], cross_section: usize) -> bool {
    // The tiles of a shorter volume take some tens of megabytes at most.
    const MIN_LENGTH: usize = 1 << 18;
    let length = shape[0].max(shape[1]).max(shape[2]);
    length >= MIN_LENGTH && shape.iter().product::<usize>() / length <= cross_section
}

/// Returns true if few open cells are the first of an open square of 2 x 2.
fn has_narrow_passages(volume: &Volume) -> bool {
    // The share is 0 in a maze, 6% among 60% random walls, and 34% among 30%.
    const MIN_SHARE_IN_SQUARES: f64 = 0.15;
    // Squares that lie across two words are left out, which makes little difference.
    let next_rows = &volume.words[volume.row_words()..];
    let pairs = volume.words.iter().zip(next_rows).map(|(word, below)| word & below);
    let squares: usize = pairs.map(|pair| (pair & (pair >> 1)).count_ones() as usize).sum();
    (squares as f64) < MIN_SHARE_IN_SQUARES * volume.open_count() as f64
}

/// Returns the budget of A* for an easy route: the direct route from each end, and detours in
/// proportion to the space between them.
fn trial_budget(shape: [usize; 3], [from, to]: [[usize; 3]; 2]) -> usize {
    let direct_steps: usize = (0..3).map(|axis| from[axis].abs_diff(to[axis])).sum();
    let reached_cells: usize = shape.map(|side| side.min(direct_steps)).iter().product();
    2 * direct_steps + MAX_TRIAL_DETOUR.min(reached_cells / REACHED_CELLS_PER_TRIAL_CELL)
}

/// Returns the number of cells in the bounding boxes of the parts of `end`.
fn span(end: &Region, shape: [usize; 3]) -> usize {
    let cell_count = |bounds: CellBox| bounds.iter().map(ExactSizeIterator::len).product();
    end.parts().iter().map(|part| cell_count(part.bounds(shape))).fold(0, usize::saturating_add)
}

/// Returns an upper bound on the cells that a field without costs reaches: a box around each part.
fn most_cells_in_reach(query: &Query, sources: &Region) -> f64 {
    let shape = query.volume.shape;
    let max_distance = f64::from(query.rules.max_distance);
    let around = |sides: [usize; 3]| -> f64 {
        let grown =
            |axis: usize| sides[axis] as f64 + 2.0 * max_distance / query.rules.spacing[axis];
        (0..3).map(|axis| grown(axis).min(shape[axis] as f64)).product()
    };
    let reach = |part: &Part| match part {
        Part::Mask(mask) => mask.open_count() as f64 * around([1; 3]),
        Part::Cell(_) | Part::Box(_) => around(part.bounds(shape).map(|range| range.len())),
    };
    sources.parts().iter().map(reach).sum()
}
