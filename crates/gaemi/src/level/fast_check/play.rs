//! A game in progress on the graph of rooms. Moves can be taken back.
//!
//! Walking, picking up keys and opening reusable doors can never hurt, so the only real choices are
//! single-use doors.
//!
//! A move that is cancelled stays half made, so such a game must not be played on.

use super::map::Map;
use crate::kernel::ones;
use crate::level::{Lock, Options, metered};
use crate::progress::Meter;
use crate::{Error, memory};

const UNSEEN: u32 = u32::MAX;
const REACHED: u32 = u32::MAX - 1;

enum Change {
    /// This door joined those that wait.
    Met(u32),
    /// This door left them, from this slot.
    Opened(u32, u32),
}

/// A moment to come back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) trail: usize,
    changes: usize,
    kinds: u64,
    prizes: usize,
}

pub(super) struct Play<'a> {
    pub(super) map: &'a Map<'a>,
    /// The single-use kinds.
    pub(super) spent: u64,
    held: u64,
    /// The kinds of key stepped on.
    kinds: u64,
    prizes: usize,
    /// The single-use keys in hand.
    pub(super) keys: [isize; 64],
    /// The shut doors that the player has come to, by kind.
    pub(super) waiting: [Vec<u32>; 64],
    /// For each node: [`UNSEEN`], [`REACHED`], or its slot among the doors that wait.
    slots: Vec<u32>,
    /// The nodes reached, in order.
    pub(super) trail: Vec<u32>,
    changes: Vec<Change>,
    /// The edges followed, for the caller to reset. The meter has heard of them.
    pub(super) work: usize,
}

impl<'a> Play<'a> {
    /// The player stands in the first room. Only the kinds in `spent` are single-use.
    pub(super) fn new(
        map: &'a Map<'a>,
        options: &Options,
        spent: u64,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let mut play = Self {
            map,
            spent,
            held: options.held(),
            kinds: 0,
            prizes: 0,
            keys: options.held_counts(),
            waiting: std::array::from_fn(|_| Vec::new()),
            slots: metered::filled(map.nodes.len(), UNSEEN, meter)?,
            trail: Vec::new(),
            changes: Vec::new(),
            work: 0,
        };
        memory::reserve(&mut play.trail, map.nodes.len())?;
        memory::reserve(&mut play.changes, 2 * map.doors.len())?;
        play.enter(map.start, 0, meter)?;
        Ok(play)
    }

    pub(super) fn has_won(&self) -> bool {
        self.prizes >= self.map.goal_prizes && self.map.goal_kinds & !self.kinds == 0
    }

    pub(super) fn has_reached(&self, node: u32) -> bool {
        self.slots[node as usize] == REACHED
    }

    /// The kinds held at the start or stepped on since.
    pub(super) fn kinds_had(&self) -> u64 {
        self.held | self.kinds
    }

    /// The single-use kinds with a key in hand.
    pub(super) fn affordable(&self) -> impl Iterator<Item = usize> {
        ones(self.spent & self.kinds_had()).filter(|&kind| self.keys[kind] > 0)
    }

    /// Opens all doors of these kinds, and all that turn up behind them. Tells whether there were any.
    pub(super) fn open_kinds(&mut self, kinds: u64, meter: &mut Meter) -> Result<bool, Error> {
        let before = self.trail.len();
        for kind in ones(kinds) {
            while let Some(&door) = self.waiting[kind].last() {
                self.open_through(door, kinds, meter)?;
            }
        }
        Ok(self.trail.len() > before)
    }

    /// Opens the doors of the reusable kinds in hand. Tells whether there were any.
    pub(super) fn next_round(&mut self, meter: &mut Meter) -> Result<bool, Error> {
        self.open_kinds(self.kinds_had() & !self.spent, meter)
    }

    /// Does all that can never hurt.
    pub(super) fn explore(&mut self, meter: &mut Meter) -> Result<(), Error> {
        while self.next_round(meter)? {}
        Ok(())
    }

    /// Opens a door that waits, and enters the rooms right behind it.
    pub(super) fn open(&mut self, door: u32, meter: &mut Meter) -> Result<(), Error> {
        self.open_through(door, 0, meter)
    }

    fn open_through(&mut self, door: u32, passable: u64, meter: &mut Meter) -> Result<(), Error> {
        let (kind, slot) = (self.kind_of(door), self.slots[door as usize]);
        self.waiting[kind].swap_remove(slot as usize);
        if let Some(&moved) = self.waiting[kind].get(slot as usize) {
            self.slots[moved as usize] = slot;
        }
        self.changes.push(Change::Opened(door, slot));
        self.keys[kind] -= 1;
        self.enter(door, passable, meter)
    }

    /// Reaches `node` and all behind it, through the doors of the `passable` kinds.
    fn enter(&mut self, node: u32, passable: u64, meter: &mut Meter) -> Result<(), Error> {
        let (map, mut done) = (self.map, self.trail.len());
        self.slots[node as usize] = REACHED;
        self.trail.push(node);
        while let Some(&node) = self.trail.get(done) {
            let (here, neighbours) = (&map.nodes[node as usize], &map.neighbours[node as usize]);
            let work = 2 + neighbours.len();
            meter.advance(work)?;
            self.work += work;
            done += 1;
            self.kinds |= here.kinds;
            self.prizes += here.prizes as usize;
            self.count_keys(node, 1);
            for &next in neighbours {
                if self.slots[next as usize] != UNSEEN {
                    continue;
                }
                match map.nodes[next as usize].lock {
                    Some(lock) if passable & lock.bit() == 0 => {
                        self.slots[next as usize] = self.waiting[lock.index()].len() as u32;
                        memory::push(&mut self.waiting[lock.index()], next)?;
                        self.changes.push(Change::Met(next));
                    }
                    _ => {
                        self.slots[next as usize] = REACHED;
                        self.trail.push(next);
                    }
                }
            }
        }
        Ok(())
    }

    fn count_keys(&mut self, node: u32, each: isize) {
        if self.spent != 0 && self.map.nodes[node as usize].kinds & self.spent != 0 {
            let keys = &self.map.spent_keys[node as usize];
            keys.iter().for_each(|key| self.keys[key.index()] += each);
            self.work += keys.len();
        }
    }

    pub(super) fn kind_of(&self, door: u32) -> usize {
        self.map.nodes[door as usize].lock.map_or(0, Lock::index)
    }

    pub(super) fn is_single_use(&self, node: u32) -> bool {
        self.map.nodes[node as usize].lock.is_some_and(|lock| self.spent & lock.bit() != 0)
    }

    pub(super) fn mark(&self) -> Mark {
        let Self { kinds, prizes, .. } = *self;
        Mark { trail: self.trail.len(), changes: self.changes.len(), kinds, prizes }
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        for at in mark.trail..self.trail.len() {
            let node = self.trail[at];
            self.slots[node as usize] = UNSEEN;
            self.count_keys(node, -1);
        }
        for at in (mark.changes..self.changes.len()).rev() {
            match self.changes[at] {
                Change::Met(door) => {
                    self.waiting[self.kind_of(door)].pop();
                    self.slots[door as usize] = UNSEEN;
                }
                Change::Opened(door, slot) => {
                    let kind = self.kind_of(door);
                    let waiting = &mut self.waiting[kind];
                    self.keys[kind] += 1;
                    // The door was in this list before, so there is room for it.
                    waiting.push(door);
                    let end = waiting.len() - 1;
                    waiting.swap(slot as usize, end);
                    self.slots[waiting[end] as usize] = end as u32;
                    self.slots[door as usize] = slot;
                }
            }
        }
        self.trail.truncate(mark.trail);
        self.changes.truncate(mark.changes);
        (self.kinds, self.prizes) = (mark.kinds, mark.prizes);
    }
}
