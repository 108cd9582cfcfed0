//! A label-correcting search over tiles of some 450 cells, for any costs and rules.
//!
//! Dijkstra's algorithm takes cells strictly in order, and waits on memory for each. Here only the
//! *tiles* are in order, by their *key*: the least distance in them that has improved and not been
//! passed on. A *visit* copies a tile into the cache and relaxes its rows, eight cells at once,
//! until nothing improves. Then it sends the distances along its borders to the tiles around, as
//! *requests*, and the tiles that improve are queued. This is the two-scale idea of Chacon and
//! Vladimirsky's heap-cell method (2012).
//!
//! A tile is visited several times, since a better route may come into it later. But every distance
//! below the least key is final, just as in Dijkstra's algorithm, so the search can stop early.
//!
//! The order of the visits changes only the work, never the result. So on several threads, each
//! worker owns some of the tiles and visits them in its own order, and requests to the tiles of
//! others wait for the end of a round. No two threads touch the same memory.
//!
//! | File | Holds |
//! |---|---|
//! | this one | the rounds, and when to stop |
//! | [`bidirectional`] | two searches that meet, for a route |
//! | [`worker`] | a visit, and the requests between tiles |
//! | [`window`] | the relaxation of rows |
//! | [`uneven`] | the same with heights, or on the globe |
//! | [`layout`], [`plan`] | where the cells lie, and the tables for steps |
//! | [`store`], [`distances`] | the memory of the tiles, and reading it |

mod bidirectional;
mod distances;
mod layout;
mod plan;
mod store;
mod uneven;
mod window;
mod worker;

use std::mem::swap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

pub(super) use self::bidirectional::BidirectionalSearch;
use self::layout::{Address, LANE_STRIDE, Layout, choose_axes, floors_and_rows};
use self::plan::Plan;
use self::worker::{CellRequest, Worker, owner};
use super::grid::Volume;
use super::query::{Phase, Query};
use super::seeds::Seeds;
use super::weights::Weights;
use crate::batch::Pool;
use crate::{Error, memory};

/// With fewer rows in a tile, its records would take more memory than its distances.
const MIN_ROWS_PER_TILE: usize = 8;
/// The fewest tiles that are worth a worker: a few milliseconds of work.
const MIN_TILES_PER_WORKER: usize = 1024;
/// With more, exchanging the requests would take longer than a round.
const MAX_WORKERS: usize = 16;

/// The visits in a full round, for each thread: far longer than it takes to wake.
const FULL_ROUND: usize = 256;
/// The fewest visits that are worth waking a thread for.
const MIN_PARALLEL_ROUND: usize = 64;
/// A parallel round visits keys up to `least + MAX_LEAD * gain`, where `gain` is the recent rise of
/// the least key in a round. Without a bound, workers would search the costly cells beside one
/// cheap path again and again.
const MAX_LEAD: f64 = 4.0;

/// The time of a visit, in a meter's units.
const EFFORT_PER_VISIT: usize = 128;

/// Returns true if the volume is thick enough to fill tiles. On the globe, each of their rows must
/// also have one latitude.
pub(super) fn applies_to(query: &Query) -> bool {
    let shape = query.volume.shape;
    let axes = choose_axes(shape);
    let [floors, rows] = floors_and_rows(axes.map(|axis| shape[axis]));
    let globe = query.volume.globe().filter(|_| query.rules.is_on_globe);
    floors * rows >= MIN_ROWS_PER_TILE && globe.is_none_or(|globe| globe.axis == axes[1])
}

/// The tables and buffers for searches in one volume, under one set of rules.
pub(super) struct TiledSearch {
    plan: Arc<Plan>,
    workers: Vec<Worker>,
}

impl TiledSearch {
    /// Returns a search with `count` workers.
    fn new(query: &Query, weights: Weights, count: usize) -> Result<Self, Error> {
        let plan = Plan::new(query.volume, query.rules, weights);
        let mut workers = memory::with_capacity(count)?;
        for number in 0..count {
            workers.push(Worker::new(&plan, number, count)?);
        }
        Ok(Self { plan: Arc::new(plan), workers })
    }

    /// Finds every distance from `seeds` up to `limit`.
    pub(super) fn field(query: &mut Query, seeds: Seeds, limit: f64) -> Result<Self, Error> {
        let volume = query.volume;
        let useful = Layout::new(volume.shape).tile_count() / MIN_TILES_PER_WORKER;
        let count = query.rules.threads_up_to(useful.min(MAX_WORKERS));
        let mut search = Self::new(query, Weights::new(volume, query.rules), count)?;
        search.start(query, seeds)?;

        let plan = Arc::clone(&search.plan);
        let visits = AtomicUsize::new(0);
        let work = |task: &mut Task| task.work(&plan, volume, &visits, count * FULL_ROUND);
        thread::scope(|scope| {
            let mut pool = None;
            search.run_rounds(query, limit, |tasks| {
                pool.get_or_insert_with(|| Pool::start(scope, count - 1, &work)).run(tasks);
                visits.swap(0, Ordering::Relaxed)
            })
        })?;
        Ok(search)
    }

    /// Runs rounds until the least key exceeds `limit`. `run_tasks` does the tasks of a parallel
    /// round, and returns their number of visits.
    fn run_rounds(
        &mut self,
        query: &mut Query,
        limit: f64,
        mut run_tasks: impl FnMut(&mut Vec<Task>) -> usize,
    ) -> Result<(), Error> {
        let mut meter = query.cell_meter(Phase::Searching);
        let mut schedule = Schedule { gain: 0.0, is_parallel: false };
        let mut counted_cells = 0;
        let mut least = self.least_key();
        while least <= limit && least.is_finite() {
            query.raise_lower_bound(least);
            let visits = if schedule.is_parallel {
                self.parallel_round(limit.min(least + MAX_LEAD * schedule.gain), &mut run_tasks)?
            } else {
                self.round(query.volume, FULL_ROUND, limit)?
            };
            let earlier = std::mem::replace(&mut least, self.least_key());
            schedule.adapt(&self.workers, visits, least - earlier);

            let cells = self.cells_in_tiles();
            if meter.cancelled_after_uneven(cells - counted_cells, visits * EFFORT_PER_VISIT) {
                return Err(Error::Cancelled);
            }
            counted_cells = cells;
        }
        Ok(())
    }

    /// Clears the last search, and queues `seeds`.
    fn start(&mut self, query: &Query, seeds: Seeds) -> Result<(), Error> {
        self.workers.iter_mut().for_each(Worker::clear);
        let mut meter = query.cell_meter(Phase::Seeding);
        seeds.for_each(query.volume, &mut meter, |seed| self.seed(seed.cell, seed.distance))
    }

    /// Gives a source's distance to the one or two tiles that hold its cell.
    fn seed(&mut self, cell: [usize; 3], distance: f64) -> Result<(), Error> {
        let mut offer = |address: Address| {
            let receiver = owner(address.tile, self.workers.len());
            self.workers[receiver].apply_cells(&self.plan, &[CellRequest { address, distance }])
        };
        let address = self.plan.layout.address(cell);
        offer(address)?;
        address.twin().map_or(Ok(()), offer)
    }

    /// Returns the least key. Every distance below it is final.
    fn least_key(&mut self) -> f64 {
        self.workers.iter_mut().map(Worker::least_key).fold(f64::INFINITY, f64::min)
    }

    /// Returns the number of tiles reached.
    fn tile_count(&self) -> usize {
        self.workers.iter().map(|worker| worker.store.tiles().len()).sum()
    }

    fn cells_in_tiles(&self) -> usize {
        self.tile_count() * self.plan.layout.rows_per_tile() * LANE_STRIDE
    }

    /// Visits up to `most` tiles with keys up to `limit`, least key first, on this thread. Returns
    /// their number.
    fn round(&mut self, volume: &Volume, most: usize, limit: f64) -> Result<usize, Error> {
        for visits in 0..most {
            let keys = self.workers.iter_mut().map(Worker::least_key).enumerate();
            let next = keys.min_by(|(_, a), (_, b)| a.total_cmp(b));
            let Some((sender, _)) = next.filter(|&(_, key)| key <= limit && key.is_finite()) else {
                return Ok(visits);
            };
            self.workers[sender].visit_next(&self.plan, volume)?;
            for receiver in 0..self.workers.len() {
                if self.deliver(sender, receiver) {
                    self.workers[receiver].read_inbox(&self.plan)?;
                }
            }
        }
        Ok(most)
    }

    /// Lets each worker visit its own tiles with keys up to `limit`, all at once, and then delivers
    /// their requests. Returns the number of visits.
    fn parallel_round(
        &mut self,
        limit: f64,
        run_tasks: impl FnOnce(&mut Vec<Task>) -> usize,
    ) -> Result<usize, Error> {
        let count = self.workers.len();
        let task = |worker| Task { worker, limit, result: Ok(()) };
        let mut tasks = memory::collect(self.workers.drain(..).map(task))?;
        let visits = run_tasks(&mut tasks);
        for Task { worker, result, .. } in tasks {
            result?;
            self.workers.push(worker);
        }

        for sender in 0..count {
            for receiver in 0..count {
                self.deliver(sender, receiver);
            }
        }
        for worker in &mut self.workers {
            worker.read_inbox(&self.plan)?;
        }
        Ok(visits)
    }

    /// Moves the requests from one worker to another's inbox. Returns true if there were any.
    fn deliver(&mut self, sender: usize, receiver: usize) -> bool {
        if self.workers[sender].outbox[receiver].is_empty() {
            return false;
        }
        // A worker applies its requests to itself at once, so `sender` and `receiver` differ.
        if let Ok([from, to]) = self.workers.get_disjoint_mut([sender, receiver]) {
            swap(&mut from.outbox[receiver], &mut to.inbox[sender]);
        }
        true
    }
}

/// One worker's part of a parallel round.
struct Task {
    worker: Worker,
    limit: f64,
    result: Result<(), Error>,
}

impl Task {
    /// Visits tiles until the shared count of `visits` reaches `most`, so all threads end together.
    fn work(&mut self, plan: &Plan, volume: &Volume, visits: &AtomicUsize, most: usize) {
        while self.result.is_ok() {
            let key = self.worker.least_key();
            if key > self.limit
                || key.is_infinite()
                || visits.fetch_add(1, Ordering::Relaxed) >= most
            {
                return;
            }
            self.result = self.worker.visit_next(plan, volume);
        }
    }
}

/// How the next round is to be run.
struct Schedule {
    /// The recent rise of the least key in a round.
    gain: f64,
    is_parallel: bool,
}

impl Schedule {
    /// Updates it after a round of `visits`, in which the least key rose by `gain`.
    fn adapt(&mut self, workers: &[Worker], visits: usize, gain: f64) {
        let enough = workers.len() * MIN_PARALLEL_ROUND;
        let queued: usize = workers.iter().map(Worker::queue_len).sum();
        self.is_parallel =
            workers.len() > 1 && visits >= enough.min(FULL_ROUND) && queued >= enough;
        self.gain = gain.max(self.gain / 2.0);
    }
}
