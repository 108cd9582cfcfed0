//! The window in which one tile is searched: its costs, and the relaxation of its rows.
//!
//! To *relax* a row is to try every step from its eight cells. A row that this improves becomes
//! *dirty*, and is relaxed in its turn. The window is swept up and down until no row is dirty, as
//! in Yen's ordering (1970) of the Bellman-Ford algorithm. Rows of the halo only collect what is
//! offered to them.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::layout::{LANES, PLACES, Position};
use super::plan::{Crossing, Plan};
use super::uneven::{self, Row};
use crate::kernel::{Block, Number, Prefetcher, Reals, Simd, dispatch};
use crate::volume::costs::Costs;
use crate::volume::globe::Runs;
use crate::volume::grid::{Volume, WORD_BITS};
use crate::volume::rules::Gait;
use crate::volume::terrain::Ground;
use crate::volume::weights::Formula;

/// A row of cells that are not reached, or of the costs of solid ones.
pub(super) const INFINITE_ROW: Block = Block([f64::INFINITY.to_bits(); LANES]);

/// About the cache lines that a visit reads, divided by the rows that it relaxes.
const PREFETCHES_PER_ROW: usize = 4;

/// How steps get their costs.
#[derive(Clone, Copy)]
enum Pricing {
    Even(Formula),
    Uneven(Gait),
}

/// Each array has a row for each place.
pub(super) struct Window {
    pub(super) distances: [Block; PLACES],
    /// Infinite at cells that are solid or outside. On a terrain, they are the cells' shares.
    costs: [Block; PLACES],
    /// They are finite everywhere.
    heights: [Block; PLACES],
    /// On the globe, the runs of the steps along each row and to the next.
    runs: [Runs; PLACES],
    /// Infinite where the costs are, and else 0. Only the corner rule needs them.
    walls: [Block; PLACES],
    /// Whether the corner rule can forbid a step in this window.
    has_corners: bool,
    /// What the next visit will read. It is fetched while this window is relaxed.
    pub(super) prefetcher: Prefetcher,
}

impl Window {
    pub(super) const NEW: Self = Self {
        distances: [INFINITE_ROW; PLACES],
        costs: [INFINITE_ROW; PLACES],
        heights: [Block::EMPTY; PLACES],
        runs: [Runs { along: 1.0, across: 1.0, diagonal: 1.0 }; PLACES],
        walls: [INFINITE_ROW; PLACES],
        has_corners: false,
        prefetcher: Prefetcher::EMPTY,
    };

    /// Reads the costs of the window around `tile`.
    #[inline(always)]
    pub(super) fn read_costs<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        volume: &Volume,
        tile: Position,
    ) {
        let layout = &plan.layout;
        let origin = layout.origin(tile);
        let infinite = Reals::load(simd, &INFINITE_ROW);
        // No step leaves the only floor, so its halo is never looked at.
        let floors = if layout.sides[0] == 1 { 1..2 } else { 0..layout.strides[0] + 2 };
        let mut open_everywhere = u8::MAX;
        for floor in floors {
            for row in 0..layout.floor_pitch() {
                // Before the first floor or row, the index wraps round to far outside.
                let first = [
                    (origin[0] + floor).wrapping_sub(1),
                    (origin[1] + row).wrapping_sub(1),
                    origin[2],
                ];
                let is_inside = first[0] < layout.sides[0] && first[1] < layout.sides[1];
                let costs = if is_inside { row_costs(plan, volume, first) } else { INFINITE_ROW };

                let place = (floor * layout.floor_pitch() + row) % PLACES;
                self.costs[place] = costs;
                if let Some(terrain) = plan.weights.terrain.as_ref().filter(|_| is_inside) {
                    self.costs[place] = terrain.share(Reals::load(simd, &costs)).block();
                    if let Some(heights) = &terrain.heights {
                        self.heights[place] = read_row(plan, heights, first, Block::EMPTY);
                    }
                    if let Some(globe) = &terrain.globe {
                        self.runs[place] = globe.runs[first[1]];
                    }
                }
                if plan.has_corner_rule {
                    let costs = Reals::load(simd, &costs);
                    let zero = Reals::splat(simd, 0.0);
                    self.walls[place] = costs.if_below(infinite, zero, infinite).block();
                    open_everywhere &= costs.below(infinite);
                }
            }
        }
        self.has_corners = open_everywhere != u8::MAX;
    }

    /// Adds the costs and the heights of the window around `tile` to the prefetcher.
    #[inline(always)]
    pub(super) fn prefetch_costs(&mut self, plan: &Plan, tile: Position) {
        let heights = plan.weights.terrain.as_ref().and_then(|terrain| terrain.heights.as_ref());
        if plan.layout.axes[2] == 2 {
            for values in plan.weights.costs.iter().chain(heights) {
                self.prefetch(plan, values, tile);
            }
        }
    }

    #[inline(always)]
    fn prefetch(&mut self, plan: &Plan, costs: &Costs, tile: Position) {
        let layout = &plan.layout;
        let origin = layout.origin(tile);
        let span = |axis: usize| {
            origin[axis].saturating_sub(1)
                ..layout.sides[axis].min(origin[axis] + layout.strides[axis] + 1)
        };
        let lanes = LANES.min(layout.sides[2] - origin[2]);
        for floor in span(0) {
            for row in span(1) {
                let index = plan.index_of([floor, row, origin[2]]);
                costs.prefetch(index..index + lanes, &mut self.prefetcher);
            }
        }
    }

    /// Relaxes the `dirty` rows, and those that they improve, until none is left. Returns the
    /// places of all rows that were dirty, those of the halo included.
    pub(super) fn relax(&mut self, plan: &Plan, dirty: u128) -> u128 {
        // Each formula gets loops of its own, without the others' operations.
        macro_rules! sweep {
            ($pricing:expr) => {
                dispatch!(simd => self.sweep(simd, $pricing, plan, dirty))
            };
        }
        match (plan.weights.terrain.as_ref().map(|terrain| terrain.gait), plan.weights.formula) {
            (None, Formula::Length) => sweep!(Pricing::Even(Formula::Length)),
            (None, Formula::Mean) => sweep!(Pricing::Even(Formula::Mean)),
            (None, Formula::Enter) => sweep!(Pricing::Even(Formula::Enter)),
            (None, Formula::Leave) => sweep!(Pricing::Even(Formula::Leave)),
            (Some(Gait::Level), _) => sweep!(Pricing::Uneven(Gait::Level)),
            (Some(Gait::Climb), _) => sweep!(Pricing::Uneven(Gait::Climb)),
            (Some(Gait::Hike { metres, direction }), _) => {
                sweep!(Pricing::Uneven(Gait::Hike { metres, direction }))
            }
        }
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, pricing: Pricing, plan: &Plan, mut dirty: u128) -> u128 {
        let layout = &plan.layout;
        let mut ever_dirty = dirty;
        let mut is_rising = self.is_front_rising(dirty);
        while dirty != 0 {
            // The dirty rows that this sweep has yet to come to.
            let mut ahead = dirty;
            while ahead != 0 {
                let place = if is_rising { ahead.trailing_zeros() } else { ahead.ilog2() } as usize;
                self.prefetcher.fetch(PREFETCHES_PER_ROW);
                let around = match pricing {
                    Pricing::Even(formula) => self.relax_row(simd, formula, plan, place),
                    Pricing::Uneven(gait) => self.relax_uneven_row(simd, gait, plan, place),
                };
                let improved = u128::from(around) << (place - layout.floor_pitch() - 1);
                ever_dirty |= improved;

                let row = 1 << place;
                dirty = (dirty & !row) | (improved & layout.own_places);
                ahead = dirty & if is_rising { !(row - 1) } else { row - 1 };
            }
            is_rising = !is_rising;
        }
        self.prefetcher.fetch_all();
        ever_dirty
    }

    /// Returns true if the first of the `dirty` rows is nearer than the last. A first sweep against the
    /// front would be wasted.
    #[inline(always)]
    fn is_front_rising(&self, dirty: u128) -> bool {
        // The bits of distances have their order.
        let least = |place: u32| self.distances[place as usize % PLACES].0.into_iter().min();
        dirty == 0 || least(dirty.trailing_zeros()) <= least(dirty.ilog2())
    }

    /// Relaxes one row. Returns the rows around that it improves, by their [`Crossing::bit`].
    #[inline(always)]
    fn relax_row<S: Simd>(&mut self, simd: S, formula: Formula, plan: &Plan, place: usize) -> u64 {
        let place = place % PLACES;
        let infinite = Reals::load(simd, &INFINITE_ROW);
        let costs = Reals::load(simd, &self.costs[place]);
        let mut distances = Reals::load(simd, &self.distances[place]);

        let factor = Reals::splat(simd, plan.along_factor);
        loop {
            let beside = formula.leave(distances, costs, factor).least_beside(infinite);
            let offered = formula.enter(beside, costs, factor);
            if offered.below(distances) == 0 {
                break;
            }
            distances = distances.min(offered);
        }
        self.distances[place] = distances.block();

        if self.has_corners {
            self.cross_round_corners(simd, formula, plan, place)
        } else {
            self.cross_freely(simd, formula, plan, place)
        }
    }

    /// Tries the steps to the rows around, where no corner is in their way. Steps of one length
    /// then leave with the same distances.
    #[inline(always)]
    fn cross_freely<S: Simd>(
        &mut self,
        simd: S,
        formula: Formula,
        plan: &Plan,
        place: usize,
    ) -> u64 {
        let infinite = Reals::load(simd, &INFINITE_ROW);
        let costs = Reals::load(simd, &self.costs[place]);
        let distances = Reals::load(simd, &self.distances[place]);
        let mut improved = 0;
        for pair in &plan.pairs {
            let factor = Reals::splat(simd, pair.straight_factor);
            let straight = formula.leave(distances, costs, factor);
            let Some(slanted_factor) = pair.slanted_factor else {
                for crossing in pair.crossings {
                    let other = crossing.target(place);
                    let offered =
                        formula.enter(straight, Reals::load(simd, &self.costs[other]), factor);
                    improved |= self.offer(simd, other, offered, crossing);
                }
                continue;
            };

            let slanted_factor = Reals::splat(simd, slanted_factor);
            let slanted = formula.leave(distances, costs, slanted_factor).least_beside(infinite);
            for crossing in pair.crossings {
                let other = crossing.target(place);
                let other_costs = Reals::load(simd, &self.costs[other]);
                let offered = if formula == Formula::Mean {
                    let by_straight = formula.enter(straight, other_costs, factor);
                    by_straight.min(formula.enter(slanted, other_costs, slanted_factor))
                } else {
                    // Entering costs the same from any side.
                    formula.enter(straight.min(slanted), other_costs, factor)
                };
                improved |= self.offer(simd, other, offered, crossing);
            }
        }
        improved
    }

    /// Tries the steps to the rows around, under the corner rule. A wall in the box of a step makes
    /// it infinite, in the lane that it leaves or in the one that it enters.
    #[inline(always)]
    fn cross_round_corners<S: Simd>(
        &mut self,
        simd: S,
        formula: Formula,
        plan: &Plan,
        place: usize,
    ) -> u64 {
        let infinite = Reals::load(simd, &INFINITE_ROW);
        let costs = Reals::load(simd, &self.costs[place]);
        let distances = Reals::load(simd, &self.distances[place]);
        let mut improved = 0;
        for pair in &plan.pairs {
            for crossing in pair.crossings {
                let other = crossing.target(place);
                let other_costs = Reals::load(simd, &self.costs[other]);
                let walls = self.walls_across(simd, place, crossing);
                let start = distances + walls;

                let factor = Reals::splat(simd, pair.straight_factor);
                let mut offered =
                    formula.enter(formula.leave(start, costs, factor), other_costs, factor);
                if let Some(factor) = pair.slanted_factor {
                    let factor = Reals::splat(simd, factor);
                    let slanted =
                        formula.leave(start, costs, factor).least_beside(infinite) + walls;
                    offered = offered.min(formula.enter(slanted, other_costs, factor));
                }
                improved |= self.offer(simd, other, offered, crossing);
            }
        }
        improved
    }

    /// As [`Self::relax_row`], on a terrain.
    #[inline(always)]
    fn relax_uneven_row<S: Simd>(&mut self, simd: S, gait: Gait, plan: &Plan, place: usize) -> u64 {
        let place = place % PLACES;
        let infinite = Reals::load(simd, &INFINITE_ROW);
        let is_on_globe = plan.weights.terrain.as_ref().is_some_and(|it| it.globe.is_some());
        let along = if is_on_globe { self.runs[place].along } else { plan.along_factor };
        let row = Row::new(self.ground(simd, place));
        let distances = row.settle(gait, along, Reals::load(simd, &self.distances[place]));
        self.distances[place] = distances.block();
        let least_around = uneven::least_around(distances);

        let mut improved = 0;
        for pair in &plan.pairs {
            for crossing in pair.crossings {
                let other = crossing.target(place);
                let ground = self.ground(simd, other);
                // Most steps back towards the sources end here, before their costs are worked out.
                let known = Reals::load(simd, &self.distances[other]);
                if ground.share.if_below(infinite, least_around, infinite).below(known) == 0 {
                    continue;
                }
                let runs = if is_on_globe {
                    let Runs { across, diagonal, .. } = self.runs[place.min(other)];
                    (across, pair.slanted_factor.and(Some(diagonal)))
                } else {
                    (pair.straight_factor, pair.slanted_factor)
                };
                let walls = if self.has_corners {
                    self.walls_across(simd, place, crossing)
                } else {
                    known.constant(0.0)
                };
                let offered = row.offers(gait, runs, distances, walls, ground);
                improved |= self.offer(simd, other, offered, crossing);
            }
        }
        improved
    }

    #[inline(always)]
    fn ground<S: Simd>(&self, simd: S, place: usize) -> Ground<Reals<S>> {
        let height = Reals::load(simd, &self.heights[place]);
        Ground { height, share: Reals::load(simd, &self.costs[place]) }
    }

    /// Lowers the distances at `place`. Returns the crossing's bit if any improves, and else 0.
    #[inline(always)]
    fn offer<S: Simd>(
        &mut self,
        simd: S,
        place: usize,
        offered: Reals<S>,
        crossing: Crossing,
    ) -> u64 {
        let known = Reals::load(simd, &self.distances[place]);
        self.distances[place] = known.min(offered).block();
        select_unpredictable(offered.below(known) != 0, crossing.bit, 0)
    }

    /// Returns the walls of the two or four rows that hold the boxes of a crossing's steps.
    #[inline(always)]
    fn walls_across<S: Simd>(&self, simd: S, place: usize, crossing: Crossing) -> Reals<S> {
        let mut walls = Reals::load(simd, &self.walls[place]);
        for change in [crossing.change - crossing.row_change, crossing.row_change, crossing.change]
        {
            walls =
                walls + Reals::load(simd, &self.walls[place.wrapping_add_signed(change) % PLACES]);
        }
        walls
    }
}

/// Returns the costs of the row that starts at the local cell `first`, which is inside the volume.
#[inline(always)]
fn row_costs(plan: &Plan, volume: &Volume, first: [usize; 3]) -> Block {
    let layout = &plan.layout;
    let is_along_last_axis = layout.axes[2] == 2;
    let Some(costs) = &plan.weights.costs else {
        let open = if is_along_last_axis {
            let [floor, row] =
                if layout.axes[0] == 0 { [first[0], first[1]] } else { [first[1], first[0]] };
            eight_bits(volume.row(floor, row), first[2])
        } else {
            let is_open =
                |lane| volume.is_open_as_stored(layout.cell([first[0], first[1], first[2] + lane]));
            (0..LANES).map(|lane| u64::from(is_open(lane)) << lane).sum()
        };
        return Block(from_fn(|lane| if open & (1 << lane) != 0 { 0 } else { INFINITE_ROW.0[0] }));
    };

    read_row(plan, costs, first, INFINITE_ROW)
}

/// Returns `row`, with the `costs` from the local cell `first` on in the lanes that are inside.
#[inline(always)]
fn read_row(plan: &Plan, costs: &Costs, first: [usize; 3], mut row: Block) -> Block {
    let lanes_inside = plan.layout.sides[2] - first[2];
    let index = plan.index_of(first);
    if plan.layout.axes[2] == 2 && lanes_inside >= LANES {
        costs.read(index..index + LANES, row.reals_mut());
    } else {
        for (lane, cost) in row.reals_mut().iter_mut().enumerate().take(lanes_inside) {
            *cost = costs.at(index + lane * plan.index_strides[2]);
        }
    }
    row
}

/// Returns the bits of a row from `first` on, at least eight. Past the row's end they are 0.
#[inline(always)]
fn eight_bits(words: &[u32], first: usize) -> u64 {
    let word = first / WORD_BITS;
    let next = words.get(word + 1).copied().unwrap_or(0);
    (u64::from(words[word]) | (u64::from(next) << WORD_BITS)) >> (first % WORD_BITS)
}
