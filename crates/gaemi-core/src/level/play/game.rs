//! A game in progress: a breadth-first search of the zone that pauses at shut doors.
//!
//! Each node is unseen, in the zone, or *waits* beside it, as a shut door or an optional item. A move
//! into it resumes the search there, so a game without leaps takes linear time. A leap starts a new
//! zone.
//!
//! Changes are logged, as in any backtracking search, so taking a move back costs only what the move
//! did. A cancelled move leaves the game inconsistent, and it must then be dropped.

use crate::level::rooms::{Node, Rooms};
use crate::level::rulebook::Rules;
use crate::level::tile::LOCKS;
use crate::level::{Lock, bits, metered};
use crate::progress::Meter;
use crate::{Error, memory};

/// The units of work in entering a node, besides one for each of its edges and items.
const ENTER_WORK: usize = 2;

/// The nodes of the queue that are brought into the cache together.
const WARMED_NODES: usize = 64;

// The slots of the nodes that do not wait.
const UNSEEN: u32 = u32::MAX;
const IN_ZONE: u32 = u32::MAX - 1;

/// The list in which optional items wait, after those of the locks.
pub(super) const OPTIONAL: usize = LOCKS;

#[derive(Clone, Copy)]
pub(in crate::level) struct Move {
    pub(in crate::level) to: Node,
    pub(in crate::level) is_leap: bool,
    /// Whether it opens a single-use door.
    pub(in crate::level) uses_keys: bool,
}

/// What a player does without being told.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::level) enum Style {
    /// Passes optional items by.
    Careless,
    /// Takes them.
    Greedy,
    /// Also takes every leap without leaving the zone, and uses up no keys. No real game reaches more.
    Relaxed,
}

/// An entry in the log. Lists are those of the nodes that wait.
enum Change {
    Entered,
    /// The thing with this number was taken or opened.
    Took(u32),
    Waited {
        list: u8,
    },
    StoppedWaiting {
        list: u8,
        node: Node,
        slot: u32,
    },
    /// The zone that began at this place in the trail was left.
    Leapt(u32),
}

/// The part of a game that is small enough to be copied instead of logged.
#[derive(Clone, Copy)]
pub(in crate::level) struct Status {
    style: Style,
    /// Where the zone was entered. With the inventory, that decides what it holds.
    pub(in crate::level) entry: Node,
    /// Where the zone's part of the trail begins, and its part of the leaps.
    zone_start: usize,
    leaps_start: usize,
    /// The reusable kinds whose doors would open.
    open_kinds: u64,
    targets: usize,
}

/// A state that [`Game::undo`] can restore.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    status: Status,
    kinds: u64,
    /// The lengths of the log, the leaps and the moves.
    lengths: [usize; 3],
}

impl Checkpoint {
    pub(super) fn move_count(&self) -> usize {
        self.lengths[2]
    }
}

pub(in crate::level) struct Game<'a> {
    pub(in crate::level) rules: &'a Rules<'a>,
    pub(in crate::level) rooms: &'a Rooms,
    pub(in crate::level) status: Status,
    pub(in crate::level) inventory: Vec<u64>,
    /// For each kind, the keys that were held or taken, and the doors that were paid for.
    keys: [usize; LOCKS],
    opened: [usize; LOCKS],
    /// The shut doors beside the zone, by lock, and then the [`OPTIONAL`] items.
    pub(in crate::level) waiting: [Vec<Node>; LOCKS + 1],
    /// For each node: [`UNSEEN`], [`IN_ZONE`], or its slot in the list in which it waits.
    slots: Vec<u32>,
    /// The nodes of all zones so far, in order.
    pub(in crate::level) trail: Vec<Node>,
    /// The ends of the leaps from them.
    leaps: Vec<Node>,
    pub(super) moves: Vec<Move>,
    /// There is none until the first checkpoint.
    log: Option<Vec<Change>>,
    /// The least length of the trail, the things taken and the units of work, each since the caller
    /// last reset it. The work has been reported as progress.
    pub(super) unchanged_trail: usize,
    pub(super) gains: usize,
    pub(super) work: usize,
}

impl<'a> Game<'a> {
    /// The player stands on the start, and has passed no other door.
    pub(in crate::level) fn new(
        rules: &'a Rules<'a>,
        rooms: &'a Rooms,
        style: Style,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let is_held =
            |lock: &Lock| rules.kinds[lock.index()].held >= rules.kinds[lock.index()].need;
        let open_kinds = Lock::set(Lock::all(rules.door_kinds & !rules.single_use).filter(is_held));
        let entry = rooms.start;
        let mut game = Self {
            rules,
            rooms,
            status: Status { style, entry, zone_start: 0, leaps_start: 0, open_kinds, targets: 0 },
            inventory: memory::filled(rules.width(), 0)?,
            keys: rules.kinds.each_ref().map(|kind| kind.held),
            opened: [0; LOCKS],
            waiting: std::array::from_fn(|_| Vec::new()),
            slots: metered::filled(rooms.len(), UNSEEN, meter)?,
            trail: memory::with_capacity(rooms.len())?,
            leaps: Vec::new(),
            moves: Vec::new(),
            log: None,
            unchanged_trail: 0,
            gains: 0,
            work: 0,
        };
        game.play(game.move_to(entry, true), meter)?;
        game.moves.clear();
        Ok(game)
    }

    pub(in crate::level) fn has_won(&self) -> bool {
        self.status.targets == self.rules.goal_bits.len()
            && self.rules.goal_kinds & !self.inventory[0] == 0
    }

    pub(super) fn zone(&self) -> &[Node] {
        &self.trail[self.status.zone_start..]
    }

    pub(in crate::level) fn is_in_zone(&self, node: Node) -> bool {
        self.slots[node as usize] == IN_ZONE
    }

    /// Whether entering `node` would gain an item, or a way to some node outside the zone.
    pub(in crate::level) fn leads_on(&self, node: Node) -> bool {
        self.rooms.has_new_items(self.rules, &self.inventory, node)
            || self.rooms.targets(node).any(|to| !self.is_in_zone(to))
    }

    /// The number of doors that the keys in hand would pay for, if `lock` is single-use.
    pub(super) fn affordable(&self, lock: Lock) -> usize {
        self.keys[lock.index()] / self.rules.kinds[lock.index()].need - self.opened[lock.index()]
    }

    /// The single-use locks of which a door could be paid for.
    pub(in crate::level) fn affordable_locks(&self) -> impl Iterator<Item = Lock> {
        Lock::all(self.rules.single_use).filter(|&lock| self.affordable(lock) > 0)
    }

    pub(in crate::level) fn can_enter(&self, node: Node) -> bool {
        let can_pay = |lock| self.rules.is_single_use(lock) && self.affordable(lock) > 0;
        !self.rooms.is_shut(self.rules, &self.inventory, node)
            || self.rooms.lock(node).is_some_and(can_pay)
    }

    pub(in crate::level) fn move_to(&self, to: Node, is_leap: bool) -> Move {
        Move { to, is_leap, uses_keys: self.rooms.is_shut(self.rules, &self.inventory, to) }
    }

    /// The ends of the leaps from the zone. Some come twice.
    pub(super) fn leaps(&self) -> impl Iterator<Item = Node> {
        self.leaps[self.status.leaps_start..].iter().copied().filter(|&to| !self.is_in_zone(to))
    }

    /// Enters a node that can be entered, and the rooms right behind it.
    pub(in crate::level) fn play(&mut self, step: Move, meter: &mut Meter) -> Result<(), Error> {
        let door = self.rooms.doors[step.to as usize].filter(|_| step.uses_keys);
        memory::push(&mut self.moves, step)?;
        if step.is_leap {
            self.leave_zone(step.to)?;
        } else {
            self.stop_waiting(door.map_or(OPTIONAL, |door| door.lock.index()), step.to)?;
        }
        let done = self.trail.len();
        self.enter(step.to)?;
        if let Some(door) = door {
            self.take(door.thing)?;
            if self.rooms.spread_kinds & door.lock.bit() != 0 {
                self.release(door.lock.index(), 0)?;
            }
        }
        self.flood(done, 0, meter)
    }

    /// Passes the reusable doors whose keys are in hand, also those that turn up behind them. Returns
    /// false if there are none.
    pub(in crate::level) fn next_round(&mut self, meter: &mut Meter) -> Result<bool, Error> {
        let mut passable = self.status.open_kinds;
        if self.status.style == Style::Relaxed {
            passable |= Lock::set(self.affordable_locks());
        }
        let done = self.trail.len();
        for list in Lock::all(passable).map(Lock::index).chain([OPTIONAL]) {
            self.release(list, passable)?;
        }
        self.flood(done, passable, meter)?;
        Ok(self.trail.len() > done)
    }

    /// Does all that is no move in this style, which then holds. `None` keeps the style.
    pub(in crate::level) fn settle(
        &mut self,
        style: Option<Style>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        self.status.style = style.unwrap_or(self.status.style);
        if style == Some(Style::Relaxed) {
            let done = self.trail.len();
            for place in self.status.leaps_start..self.leaps.len() {
                if self.slots[self.leaps[place] as usize] == UNSEEN {
                    self.meet(self.leaps[place], 0)?;
                }
            }
            self.flood(done, 0, meter)?;
        }
        while self.next_round(meter)? {}
        Ok(())
    }

    /// Goes on from the nodes of the trail after `done`, through the doors of the `passable` locks.
    fn flood(&mut self, mut done: usize, passable: u64, meter: &mut Meter) -> Result<(), Error> {
        let rooms = self.rooms;
        let is_relaxed = self.status.style == Style::Relaxed;
        let mut warm = done;
        while let Some(&node) = self.trail.get(done) {
            if done == warm {
                warm = self.trail.len().min(done + WARMED_NODES);
                rooms.warm_up(self.rules, &self.trail[done..warm]);
            }
            done += 1;
            let (items, edges) = (&rooms.items[node as usize], &rooms.edges[node as usize]);
            let work = ENTER_WORK + items.len() + edges.len();
            meter.advance(work)?;
            self.work += work;
            items.iter().try_for_each(|&item| self.take(item))?;
            for edge in edges {
                if self.slots[edge.to as usize] != UNSEEN || !edge.leads_there {
                    continue;
                }
                if edge.is_free || is_relaxed {
                    self.meet(edge.to, passable)?;
                } else {
                    memory::push(&mut self.leaps, edge.to)?;
                }
            }
        }
        Ok(())
    }

    /// Returns the list in which `node` must wait, if any.
    #[inline(always)]
    fn list_for(&self, node: Node, passable: u64) -> Option<usize> {
        let Self { rules, rooms, ref inventory, .. } = *self;
        if let Some(lock) = rooms.lock(node).filter(|lock| passable & lock.bit() == 0)
            && (!rules.is_single_use(lock) || rooms.is_shut(rules, inventory, node))
        {
            return Some(lock.index());
        }
        let is_a_choice = self.status.style == Style::Careless && rooms.is_optional[node as usize];
        (is_a_choice && rooms.has_new_items(rules, inventory, node)).then_some(OPTIONAL)
    }

    /// Enters a node beside the zone, or makes it wait.
    #[inline(always)]
    fn meet(&mut self, node: Node, passable: u64) -> Result<(), Error> {
        let Some(list) = self.list_for(node, passable) else { return self.enter(node) };
        self.slots[node as usize] = self.waiting[list].len() as u32;
        memory::push(&mut self.waiting[list], node)?;
        self.note(Change::Waited { list: list as u8 })
    }

    #[inline(always)]
    fn enter(&mut self, node: Node) -> Result<(), Error> {
        self.slots[node as usize] = IN_ZONE;
        memory::push(&mut self.trail, node)?;
        self.note(Change::Entered)
    }

    /// Meets again the nodes that no longer belong in `list`.
    #[inline(always)]
    fn release(&mut self, list: usize, passable: u64) -> Result<(), Error> {
        self.work += self.waiting[list].len();
        for slot in (0..self.waiting[list].len()).rev() {
            let node = self.waiting[list][slot];
            // A node that waits for its items has had its door opened.
            let passable = if list == OPTIONAL { u64::MAX } else { passable };
            if self.list_for(node, passable) != Some(list) {
                self.stop_waiting(list, node)?;
                self.meet(node, passable)?;
            }
        }
        Ok(())
    }

    fn stop_waiting(&mut self, list: usize, node: Node) -> Result<(), Error> {
        let slot = std::mem::replace(&mut self.slots[node as usize], UNSEEN);
        self.waiting[list].swap_remove(slot as usize);
        if let Some(&moved) = self.waiting[list].get(slot as usize) {
            self.slots[moved as usize] = slot;
        }
        self.note(Change::StoppedWaiting { list: list as u8, node, slot })
    }

    fn leave_zone(&mut self, entry: Node) -> Result<(), Error> {
        for list in Lock::all(self.rules.door_kinds).map(Lock::index).chain([OPTIONAL]) {
            while let Some(&node) = self.waiting[list].last() {
                self.stop_waiting(list, node)?;
            }
        }
        let Status { zone_start, .. } = self.status;
        self.mark_zone(zone_start, UNSEEN);
        self.status = Status {
            entry,
            zone_start: self.trail.len(),
            leaps_start: self.leaps.len(),
            ..self.status
        };
        self.note(Change::Leapt(zone_start as u32))
    }

    fn mark_zone(&mut self, start: usize, slot: u32) {
        self.work += self.trail.len() - start;
        self.trail[start..].iter().for_each(|&node| self.slots[node as usize] = slot);
    }

    /// Takes the item with this number, or pays for the door. This is [`Rules::take`], with counters
    /// in place of counting.
    #[inline(always)]
    pub(super) fn take(&mut self, number: u32) -> Result<(), Error> {
        let thing = self.rules.things[number as usize];
        let Some(bit) = thing.bit().filter(|_| self.rules.is_new(&self.inventory, thing)) else {
            return Ok(());
        };
        bits::set(&mut self.inventory, bit);
        self.gains += 1;
        if let Some(lock) = thing.key() {
            let kind = &self.rules.kinds[lock.index()];
            self.inventory[0] |= lock.bit();
            self.keys[lock.index()] += 1;
            if self.keys[lock.index()] >= kind.most_needed {
                bits::set(&mut self.inventory, kind.sated);
                self.status.open_kinds |= lock.bit() & !self.rules.single_use;
            }
        } else if let Some(lock) = thing.door() {
            self.opened[lock.index()] += 1;
        } else {
            self.status.targets += 1;
        }
        self.note(Change::Took(number))
    }

    #[inline(always)]
    fn note(&mut self, change: Change) -> Result<(), Error> {
        self.log.as_mut().map_or(Ok(()), |log| memory::push(log, change))
    }

    pub(super) fn checkpoint(&mut self) -> Checkpoint {
        let lengths = [self.log.get_or_insert_default().len(), self.leaps.len(), self.moves.len()];
        Checkpoint { status: self.status, kinds: self.inventory[0], lengths }
    }

    /// Takes back all since `checkpoint`. The nodes that wait get their old order back.
    pub(super) fn undo(&mut self, checkpoint: Checkpoint) {
        let [changes, leaps, moves] = checkpoint.lengths;
        let mut log = self.log.take().unwrap_or_default();
        log.drain(changes..).rev().for_each(|change| self.revert(change));
        self.log = Some(log);
        self.leaps.truncate(leaps);
        self.moves.truncate(moves);
        self.status = checkpoint.status;
        self.inventory[0] = checkpoint.kinds;
        self.unchanged_trail = self.unchanged_trail.min(self.trail.len());
    }

    fn revert(&mut self, change: Change) {
        let unseen = match change {
            Change::Entered => self.trail.pop(),
            Change::Waited { list } => self.waiting[usize::from(list)].pop(),
            Change::StoppedWaiting { list, node, slot } => {
                // The inverse of `swap_remove`. The node was in this list, so there is room.
                let waiting = &mut self.waiting[usize::from(list)];
                let end = waiting.len();
                waiting.push(node);
                waiting.swap(slot as usize, end);
                self.slots[waiting[end] as usize] = end as u32;
                self.slots[node as usize] = slot;
                None
            }
            Change::Leapt(zone_start) => {
                self.mark_zone(zone_start as usize, IN_ZONE);
                None
            }
            Change::Took(number) => {
                let thing = self.rules.things[number as usize];
                thing.bit().into_iter().for_each(|bit| bits::clear(&mut self.inventory, bit));
                if let Some(lock) = thing.key() {
                    // No key is taken once its kind is sated.
                    bits::clear(&mut self.inventory, self.rules.kinds[lock.index()].sated);
                    self.keys[lock.index()] -= 1;
                } else if let Some(lock) = thing.door() {
                    self.opened[lock.index()] -= 1;
                }
                None
            }
        };
        if let Some(node) = unseen {
            self.slots[node as usize] = UNSEEN;
        }
    }
}
