//! A play as a search sees it: the set of single-use doors opened, and the choices that matter.
//!
//! Three things keep the choices few. A door that leads to nothing is *idle*: only a player who
//! wants to get stuck opens it. A door *refunds* if it is the one way to a room with a key of its
//! own kind. And a kind may be so plentiful that it cannot run out.

use std::collections::VecDeque;
use std::mem::take;

use super::map::Map;
use super::play::{Mark, Play};
use crate::kernel::ones;
use crate::level::budget::{Budget, Stop};
use crate::level::cuts::Cuts;
use crate::level::states::flip;
use crate::level::{Options, metered};
use crate::progress::Meter;
use crate::{Error, memory};

#[derive(Clone, Copy, Default)]
struct Traits {
    /// The bit of a single-use door in the set of those opened.
    bit: u32,
    /// The edges to the nearest room with something of the goal.
    distance: u32,
    is_useful: bool,
    refunds: bool,
    /// Whether opening the door wins at once.
    wins: bool,
}

/// How many doors of one kind are shut.
#[derive(Clone, Copy, Default)]
struct Shut {
    all: isize,
    useful: isize,
    /// Those that neither refund nor win.
    costly: isize,
}

pub(super) struct Game<'a> {
    pub(super) play: Play<'a>,
    traits: Vec<Traits>,
    shut: [Shut; 64],
    /// The single-use doors opened, as a set and in order.
    pub(super) opened: Vec<u64>,
    pub(super) order: Vec<u32>,
    /// The work of choosing doors that is not yet paid for. The meter has not heard of it.
    pub(super) work: usize,
}

impl<'a> Game<'a> {
    pub(super) fn new(
        map: &'a Map<'a>,
        options: &Options,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let mut play = Play::new(map, options, options.spent & map.door_kinds, meter)?;
        play.explore(meter)?;
        let mut game = Self {
            play,
            traits: metered::filled(map.nodes.len(), Traits::default(), meter)?,
            shut: [Shut::default(); 64],
            opened: Vec::new(),
            order: Vec::new(),
            work: 0,
        };
        let cuts = Cuts::new(map.nodes.len(), map.start as usize, meter, |node, tried| {
            *tried += 1;
            map.neighbours[node].get(*tried as usize - 1).map(|&next| next as usize)
        })?;
        let useful = cuts.useful(meter, |node| map.nodes[node].has_items)?;
        let mut doors = 0_usize;
        // Backwards, so that the rooms behind a door come before it.
        for visit in (0..cuts.len()).rev() {
            meter.advance(1)?;
            let (node, parent) = (cuts.node(visit), cuts.node(cuts.parent(visit)));
            game.traits[node].is_useful = useful[visit];
            if let Some(lock) = map.nodes[parent].lock.filter(|_| cuts.is_behind_parent(visit)) {
                game.traits[parent].refunds |= map.nodes[node].kinds & lock.bit() != 0;
            }
            if game.play.is_single_use(node as u32) {
                let wins =
                    |&side: &u32| map.nodes[side as usize].prizes as usize >= map.goal_prizes;
                game.traits[node].wins =
                    map.goal_kinds == 0 && map.neighbours[node].iter().any(wins);
                game.traits[node].bit = doors as u32;
                game.count_shut(node as u32, 1);
                doors += 1;
            }
        }
        game.opened = memory::filled(doors.div_ceil(64), 0)?;
        game.measure_distances(meter)?;
        game.play.work = 0;
        Ok(game)
    }

    /// A breadth-first search from all rooms with something of the goal.
    fn measure_distances(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let map = self.play.map;
        let is_goal = |&node: &usize| {
            map.nodes[node].prizes > 0 || map.nodes[node].kinds & map.goal_kinds != 0
        };
        let mut queue = VecDeque::new();
        for batch in metered::batches(0..map.nodes.len()) {
            meter.advance(batch.len())?;
            for node in batch.filter(is_goal) {
                memory::push_back(&mut queue, (node, 1))?;
            }
        }
        while let Some((node, distance)) = queue.pop_front() {
            meter.advance(1)?;
            if self.traits[node].distance == 0 {
                self.traits[node].distance = distance;
                for &next in &map.neighbours[node] {
                    memory::push_back(&mut queue, (next as usize, distance + 1))?;
                }
            }
        }
        Ok(())
    }

    /// Pays for all the work since the last payment.
    #[inline]
    pub(super) fn pay(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        budget.charge(take(&mut self.play.work))?;
        budget.spend(take(&mut self.work))
    }

    fn count_shut(&mut self, door: u32, change: isize) {
        let (traits, shut) = (self.traits[door as usize], &mut self.shut[self.play.kind_of(door)]);
        shut.all += change;
        shut.useful += change * isize::from(traits.is_useful);
        shut.costly += change * isize::from(!traits.refunds && !traits.wins);
    }

    pub(super) fn is_useful(&self, node: u32) -> bool {
        self.traits[node as usize].is_useful
    }

    /// Opens a single-use door, and does all that then cannot hurt.
    pub(super) fn open(&mut self, door: u32, meter: &mut Meter) -> Result<(), Error> {
        self.play.open(door, meter)?;
        self.play.explore(meter)?;
        self.work += 4 + self.play.kinds_had().count_ones() as usize / 4;
        self.count_shut(door, -1);
        flip(&mut self.opened, self.traits[door as usize].bit as usize);
        memory::push(&mut self.order, door)
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        self.play.undo(mark);
        while let Some(door) = self.order.pop_if(|door| !self.play.has_reached(*door)) {
            self.count_shut(door, 1);
            flip(&mut self.opened, self.traits[door as usize].bit as usize);
        }
    }

    /// Opens the doors that cost nothing to a player who wants to get somewhere.
    pub(super) fn open_free_doors(&mut self, meter: &mut Meter) -> Result<(), Error> {
        self.open_while(meter, |door, shut, keys| {
            door.refunds || door.is_useful && keys >= shut.useful
        })
    }

    /// Opens the doors that every game opens before it ends, since their keys cannot run out.
    pub(super) fn open_certain_doors(&mut self, meter: &mut Meter) -> Result<(), Error> {
        self.open_while(meter, |_, shut, keys| keys >= shut.all || keys > shut.costly)
    }

    fn open_while(
        &mut self,
        meter: &mut Meter,
        opens: impl Fn(Traits, Shut, isize) -> bool,
    ) -> Result<(), Error> {
        // For each kind, how many of the doors that wait have been passed over.
        let mut passed = [0; 64];
        loop {
            let before = self.order.len();
            for kind in ones(self.play.spent & self.play.kinds_had()) {
                while let Some(&door) = self.play.waiting[kind].get(passed[kind])
                    && self.play.keys[kind] > 0
                {
                    self.work += 1;
                    if opens(self.traits[door as usize], self.shut[kind], self.play.keys[kind]) {
                        self.open(door, meter)?;
                    } else {
                        passed[kind] += 1;
                    }
                }
            }
            if self.order.len() == before {
                return Ok(());
            }
        }
    }

    /// Appends the doors that can be opened now, with the farthest from the goal last.
    pub(super) fn all_choices(&mut self, choices: &mut Vec<u32>) -> Result<(), Error> {
        let first = choices.len();
        for kind in self.play.affordable() {
            memory::extend(choices, self.play.waiting[kind].iter().copied())?;
        }
        choices[first..].sort_unstable_by_key(|&door| self.traits[door as usize].distance);
        self.work += choices.len() - first;
        Ok(())
    }

    /// Appends those that lead somewhere new, with the nearest to the goal last.
    pub(super) fn useful_choices(&mut self, choices: &mut Vec<u32>) -> Result<(), Error> {
        let first = choices.len();
        self.all_choices(choices)?;
        choices[first..].reverse();
        let is_idle = |&mut door: &mut u32| {
            let sides = &self.play.map.neighbours[door as usize];
            !self.is_useful(door) || sides.iter().all(|&side| self.play.has_reached(side))
        };
        choices.extract_if(first.., is_idle).for_each(drop);
        Ok(())
    }
}
