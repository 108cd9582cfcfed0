//! One thread's share of the tiles, with a queue of those that are dirty.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{replace, take};

use super::layout::{Address, LANES, PLACES, Position, places};
use super::plan::Plan;
use super::store::{Slot, Store};
use super::window::{INFINITE_ROW, Window};
use crate::kernel::{Block, Number, Reals, Simd, dispatch};
use crate::volume::grid::Volume;
use crate::{Error, memory};

/// The two lanes that a tile shares with the one before it and the one after it.
const SHARED_LANES: [usize; 2] = [0, LANES - 1];

/// Workers own cubes of tiles with this side, in turns along every axis. Smaller cubes would share
/// out a frontier more evenly, but send more requests that wait for the end of a round.
const TILES_PER_DOMAIN: u32 = 4;

/// Returns the number of the worker that owns a tile.
#[inline(always)]
pub(super) fn owner(tile: Position, workers: usize) -> usize {
    let domains: u32 = tile.iter().map(|index| index / TILES_PER_DOMAIN).sum();
    (domains % workers as u32) as usize
}

/// The distances that steps from another tile give to a row.
struct RowRequest {
    tile: Position,
    place: u8,
    distances: [f64; LANES],
}

/// A distance for one cell: a source's, or that of the same cell in the overlapping tile.
pub(super) struct CellRequest {
    pub(super) address: Address,
    pub(super) distance: f64,
}

/// Requests to the tiles of one worker. Those to one tile mostly follow each other.
#[derive(Default)]
pub(super) struct Requests {
    rows: Vec<RowRequest>,
    cells: Vec<CellRequest>,
}

impl Requests {
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.cells.is_empty()
    }
}

pub(super) struct Worker {
    /// Its index among all workers.
    number: usize,
    pub(super) store: Store,
    /// Dirty tiles by the bits of their keys, which have the keys' order. A tile is added again
    /// whenever its key falls, and entries with an older key are skipped.
    queue: BinaryHeap<Reverse<(u64, Slot)>>,
    /// What it has yet to send to each worker, and what it has yet to read from each.
    pub(super) outbox: Vec<Requests>,
    pub(super) inbox: Vec<Requests>,
    /// It is boxed, since a worker moves between threads.
    window: Box<[Window; 1]>,
}

impl Worker {
    pub(super) fn new(plan: &Plan, number: usize, workers: usize) -> Result<Self, Error> {
        let no_requests = || (0..workers).map(|_| Requests::default()).collect();
        Ok(Self {
            number,
            store: Store::new(&plan.layout),
            queue: BinaryHeap::new(),
            outbox: no_requests(),
            inbox: no_requests(),
            window: memory::boxed(Window::NEW)?,
        })
    }

    /// Clears the last search, all of whose requests must have been read.
    pub(super) fn clear(&mut self) {
        self.store.clear();
        self.queue.clear();
    }

    /// Returns an upper bound on the number of its dirty tiles.
    pub(super) fn queue_len(&self) -> usize {
        self.queue.len()
    }

    /// Returns the least key of its tiles; infinite if none is dirty.
    pub(super) fn least_key(&mut self) -> f64 {
        self.drop_outdated();
        self.queue.peek().map_or(f64::INFINITY, |&Reverse((key, _))| f64::from_bits(key))
    }

    fn drop_outdated(&mut self) {
        while let Some(&Reverse((key, slot))) = self.queue.peek()
            && self.store.tiles()[slot].key.to_bits() != key
        {
            self.queue.pop();
        }
    }

    /// Searches the tile whose key [`Self::least_key`] has just given. Requests to its own tiles
    /// are applied at once, and others are left in the outbox.
    pub(super) fn visit_next(&mut self, plan: &Plan, volume: &Volume) -> Result<(), Error> {
        let Some(Reverse((_, slot))) = self.queue.pop() else { return Ok(()) };
        self.drop_outdated();
        dispatch!(simd => self.visit(simd, plan, volume, slot))?;
        let mut requests = take(&mut self.outbox[self.number]);
        self.read(plan, &mut requests)?;
        self.outbox[self.number] = requests;
        Ok(())
    }

    /// Applies the requests in the inbox.
    pub(super) fn read_inbox(&mut self, plan: &Plan) -> Result<(), Error> {
        for sender in 0..self.inbox.len() {
            if !self.inbox[sender].is_empty() {
                let mut requests = take(&mut self.inbox[sender]);
                self.read(plan, &mut requests)?;
                self.inbox[sender] = requests;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn visit<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        volume: &Volume,
        slot: Slot,
    ) -> Result<(), Error> {
        let layout = &plan.layout;
        let [window] = &mut *self.window;
        // The front of the queue is nearly always the next to be visited.
        if let Some(&Reverse((_, next))) = self.queue.peek() {
            window.prefetch_costs(plan, self.store.tiles()[next].position);
            window.prefetcher.add(self.store.rows(next));
        }
        let (tile, rows) = self.store.get_mut(slot);
        let position = tile.position;
        tile.key = f64::INFINITY;

        window.read_costs(simd, plan, volume, position);
        for (floor, rows) in rows.chunks_exact(layout.strides[1]).enumerate() {
            window.distances[layout.place(floor, 0)..][..rows.len()].copy_from_slice(rows);
        }
        let changed = window.relax(plan, take(&mut tile.dirty));

        let mut unsent = take(&mut tile.unsent);
        for place in places(changed & layout.own_places) {
            let found = window.distances[place % PLACES];
            let known = replace(&mut rows[layout.row_number(place)], found);
            let improved = Reals::load(simd, &found).below(Reals::load(simd, &known));
            mark_unsent(&mut unsent, place, improved);
        }

        self.send_halo(plan, position, changed)?;
        self.send_shared_lanes(plan, position, unsent)
    }

    /// Sends the `changed` rows of the halo to their tiles, and leaves the halo infinite again.
    #[inline(always)]
    fn send_halo(&mut self, plan: &Plan, from: Position, changed: u128) -> Result<(), Error> {
        for border in plan.borders.iter().filter(|border| border.places & changed != 0) {
            // A row outside the volume is solid and cannot change, so this tile exists.
            let [floors, rows] = border.direction.map(|change| change as i32);
            let tile =
                [from[0].wrapping_add_signed(floors), from[1].wrapping_add_signed(rows), from[2]];
            let receiver = owner(tile, self.outbox.len());
            for place in places(border.places & changed) {
                let request = RowRequest {
                    tile,
                    place: place.wrapping_add_signed(border.place_change) as u8,
                    distances: *replace(
                        &mut self.window[0].distances[place % PLACES],
                        INFINITE_ROW,
                    )
                    .reals(),
                };
                memory::push(&mut self.outbox[receiver].rows, request)?;
            }
        }
        Ok(())
    }

    /// Sends the first and last cells of the `unsent` rows to the tiles that hold them too.
    #[inline(always)]
    fn send_shared_lanes(
        &mut self,
        plan: &Plan,
        from: Position,
        unsent: [u128; 2],
    ) -> Result<(), Error> {
        for (side, along) in [from[2].wrapping_sub(1), from[2] + 1].into_iter().enumerate() {
            if along as usize >= plan.layout.counts[2] {
                continue;
            }
            let tile = [from[0], from[1], along];
            let receiver = owner(tile, self.outbox.len());
            for place in places(unsent[side]) {
                let request = CellRequest {
                    address: Address {
                        tile,
                        place: place as u8,
                        lane: SHARED_LANES[1 - side] as u8,
                    },
                    distance: self.window[0].distances[place % PLACES].reals()[SHARED_LANES[side]],
                };
                memory::push(&mut self.outbox[receiver].cells, request)?;
            }
        }
        Ok(())
    }

    /// Applies `requests`, and clears them.
    fn read(&mut self, plan: &Plan, requests: &mut Requests) -> Result<(), Error> {
        for requests in requests.rows.chunk_by(|a, b| a.tile == b.tile) {
            dispatch!(simd => self.apply_rows(simd, plan, requests))?;
        }
        for requests in requests.cells.chunk_by(|a, b| a.address.tile == b.address.tile) {
            self.apply_cells(plan, requests)?;
        }
        requests.rows.clear();
        requests.cells.clear();
        Ok(())
    }

    /// Applies requests that all go to one tile.
    #[inline(always)]
    fn apply_rows<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        requests: &[RowRequest],
    ) -> Result<(), Error> {
        let slot = self.store.find_or_add(requests[0].tile)?;
        let (tile, rows) = self.store.get_mut(slot);
        let mut least = Reals::load(simd, &INFINITE_ROW);
        for request in requests {
            let place = usize::from(request.place);
            let row = &mut rows[plan.layout.row_number(place)];
            let known = Reals::load(simd, row);
            let offered = Reals::load(simd, &Block::from_reals(request.distances));
            *row = known.min(offered).block();

            let improved = offered.below(known);
            tile.dirty |= u128::from(improved != 0) << place;
            mark_unsent(&mut tile.unsent, place, improved);
            least = offered.if_below(known, least.min(offered), least);
        }
        let least = least.block().0.into_iter().fold(u64::MAX, u64::min);
        self.lower_key(slot, f64::from_bits(least))
    }

    /// Applies requests that all go to one tile.
    pub(super) fn apply_cells(
        &mut self,
        plan: &Plan,
        requests: &[CellRequest],
    ) -> Result<(), Error> {
        let slot = self.store.find_or_add(requests[0].address.tile)?;
        let (tile, rows) = self.store.get_mut(slot);
        // The bits of distances have their order, and whole numbers are compared without a branch.
        let mut least = f64::INFINITY.to_bits();
        for CellRequest { address, distance } in requests {
            let place = usize::from(address.place);
            let known =
                &mut rows[plan.layout.row_number(place)].0[usize::from(address.lane) % LANES];
            let offered = distance.to_bits();
            let improves = offered < *known;
            *known = offered.min(*known);
            tile.dirty |= u128::from(improves) << place;
            least = std::hint::select_unpredictable(improves, least.min(offered), least);
        }
        self.lower_key(slot, f64::from_bits(least))
    }

    #[inline(always)]
    fn lower_key(&mut self, slot: Slot, key: f64) -> Result<(), Error> {
        let (tile, _) = self.store.get_mut(slot);
        if key < tile.key {
            tile.key = key;
            memory::push_heap(&mut self.queue, Reverse((key.to_bits(), slot)))?;
        }
        Ok(())
    }
}

/// Adds the row at `place` to either set if that set's lane is among the `improved` ones.
#[inline(always)]
fn mark_unsent(unsent: &mut [u128; 2], place: usize, improved: u8) {
    for (rows, lane) in unsent.iter_mut().zip(SHARED_LANES) {
        *rows |= u128::from((improved >> lane) & 1) << (place % PLACES);
    }
}
