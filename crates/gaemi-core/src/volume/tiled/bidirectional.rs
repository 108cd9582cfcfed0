//! Bidirectional search (Nicholson, 1966), for a route: one search from each end.
//!
//! Where both have reached a cell, the sum of its two distances is the cost of a route. No cheaper
//! one is left once the two least keys add up to the best such sum. Two balls of half the radius
//! hold a quarter of the cells of one, and an end that is shut in runs out soon.
//!
//! Routes that tie with the best are all known only once the keys add up to more. Among free cells
//! the keys do not rise, so the search goes on for those routes only a little further.
//!
//! Each side has one worker, and both make the same number of visits between two scans for the best
//! sum. So the route is the same whether they run in turns or on two threads.

use super::{EFFORT_PER_VISIT, FULL_ROUND, TiledSearch};
use crate::batch::try_for_each;
use crate::progress::Meter;
use crate::volume::query::{Phase, Query};
use crate::volume::region::Region;
use crate::volume::seeds::Seeds;
use crate::volume::settled::{Meeting, TIE_BUDGET, with_ties};
use crate::volume::weights::Weights;
use crate::{Error, memory};

/// The sides make one visit for this many tiles between two scans for the best sum. The scans then
/// take about a twentieth of the time.
const TILES_PER_VISIT: usize = 16;

/// To find routes that tie, the search may grow by one cell for this many, and by [`TIE_BUDGET`].
const CELLS_PER_TIE_CELL: usize = 8;

/// The tables and buffers for routes in one volume, under one set of rules.
pub(in crate::volume) struct BidirectionalSearch {
    /// The search from the start, and the one from the goal.
    pub(in crate::volume) sides: [TiledSearch; 2],
    /// Set when a search first grows large, since counting the cores takes time.
    threads: Option<usize>,
}

impl BidirectionalSearch {
    pub(in crate::volume) fn new(query: &Query) -> Result<Box<Self>, Error> {
        let forward = Weights::new(query.volume, query.rules);
        let backward = forward.reversed();
        let side = |weights| TiledSearch::new(query, weights, 1);
        Ok(Box::new(Self { sides: [side(forward)?, side(backward)?], threads: None }))
    }

    /// Returns where best routes meet, or `None` if there is no route. Unless it `needs_ties`, that
    /// is one cell. After an error, the search cannot be used again.
    pub(in crate::volume) fn run(
        &mut self,
        query: &mut Query,
        ends: &[Region; 2],
        needs_ties: bool,
    ) -> Result<Option<Meeting>, Error> {
        for (side, end) in self.sides.iter_mut().zip(ends) {
            side.start(query, Seeds::Region(end))?;
        }
        let mut meter = query.cell_meter(Phase::Searching);
        let mut counted_cells = 0;
        let mut most_cells = None;
        // A trial of A* has left this. The search cannot end before the keys add up to it.
        let least_cost = query.lower_bound();
        loop {
            let bound: f64 = self.sides.iter_mut().map(TiledSearch::least_key).sum();
            let (cell, cost) = if bound < least_cost {
                ([0; 3], f64::INFINITY)
            } else {
                self.least_sum(&mut meter)?
            };
            if bound >= cost {
                if !needs_ties || cost.is_infinite() {
                    return Ok(cost.is_finite().then(|| Meeting { cells: vec![cell], cost }));
                }
                let most_cells = *most_cells
                    .get_or_insert(counted_cells + counted_cells / CELLS_PER_TIE_CELL + TIE_BUDGET);
                if bound > with_ties(cost) || counted_cells >= most_cells {
                    return self.meeting(cost, &mut meter).map(Some);
                }
            }
            query.raise_lower_bound(bound.min(cost));

            let mut visits_left = 1 + self.sides[0].tile_count() / TILES_PER_VISIT;
            while visits_left > 0 {
                let visits = visits_left.min(FULL_ROUND);
                visits_left -= visits;
                self.round(query, visits)?;

                let cells: usize = self.sides.iter().map(TiledSearch::cells_in_tiles).sum();
                if meter
                    .cancelled_after_uneven(cells - counted_cells, 2 * visits * EFFORT_PER_VISIT)
                {
                    return Err(Error::Cancelled);
                }
                counted_cells = cells;
            }
        }
    }

    /// Returns the first cell whose two distances have the least sum, and that sum. It is infinite
    /// if no cell has both.
    fn least_sum(&self, meter: &mut Meter) -> Result<([usize; 3], f64), Error> {
        let [forward, backward] = &self.sides;
        let mut least = ([0; 3], f64::INFINITY);
        forward.for_each_sum(backward, f64::MAX, meter, |cell, sum| {
            least = (cell, sum);
            Ok(sum.next_down())
        })?;
        Ok(least)
    }

    /// Returns the cells whose two distances add up to `cost`.
    fn meeting(&self, cost: f64, meter: &mut Meter) -> Result<Meeting, Error> {
        let [forward, backward] = &self.sides;
        let limit = with_ties(cost);
        let mut cells = Vec::new();
        forward.for_each_sum(backward, limit, meter, |cell, _| {
            memory::push(&mut cells, cell)?;
            Ok(limit)
        })?;
        Ok(Meeting { cells, cost })
    }

    /// Lets each side visit `visits` tiles.
    fn round(&mut self, query: &Query, visits: usize) -> Result<(), Error> {
        let volume = query.volume;
        let is_large = visits >= FULL_ROUND / 4;
        let threads = if is_large {
            *self.threads.get_or_insert_with(|| query.rules.threads_up_to(2))
        } else {
            1
        };
        let work = |side: &mut TiledSearch| side.round(volume, visits, f64::INFINITY).map(drop);
        if threads == 1 {
            return self.sides.iter_mut().try_for_each(work);
        }
        try_for_each(self.sides.iter_mut(), threads, work, work)
    }
}
