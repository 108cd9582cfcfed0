//! A player on the ground, who walks to given cells or finds a way alone.

use hashbrown::HashSet;

use super::ground::Ground;
use super::rules::Rules;
use super::sweep::{Sweep, Then};
use crate::level::Tile;
use crate::level::budget::{Budget, Stop};
use crate::progress::Meter;
use crate::{Error, memory};

pub(super) struct Walker<'a> {
    ground: &'a Ground,
    rules: &'a Rules,
    /// The cells so far, from the start.
    pub(super) walk: Vec<u32>,
    /// The prizes, single-use keys and single-use doors stepped on.
    used: HashSet<usize>,
    kinds: u64,
    keys: [isize; 64],
    prizes: usize,
}

impl<'a> Walker<'a> {
    pub(super) fn new(ground: &'a Ground, rules: &'a Rules) -> Self {
        let walk = vec![ground.start as u32];
        Self { ground, rules, walk, used: HashSet::new(), kinds: 0, keys: rules.held, prizes: 0 }
    }

    fn has_won(&self) -> bool {
        self.prizes >= self.rules.goal_prizes && self.rules.goal_kinds & !self.kinds == 0
    }

    fn place(&self) -> usize {
        self.walk[self.walk.len() - 1] as usize
    }

    /// Passes every cell but the doors that are shut.
    #[inline(always)]
    fn at(&self, index: usize) -> Then {
        if self.ground.is_floor(index) {
            return Then::GoOn;
        }
        match self.ground.tile(index) {
            Tile::Door(lock) if self.rules.spent & lock.bit() != 0 => {
                if self.used.contains(&index) { Then::GoOn } else { Then::TurnBack }
            }
            Tile::Door(lock) if self.kinds & lock.bit() == 0 => Then::TurnBack,
            _ => Then::GoOn,
        }
    }

    /// Follows the last run of `sweep` to `end`, or until the game is won.
    fn follow(&mut self, sweep: &Sweep, end: usize, meter: &mut Meter) -> Result<(), Error> {
        for index in sweep.way_back(self.ground, end, meter)?.into_iter().rev() {
            if self.has_won() {
                break;
            }
            meter.advance(1)?;
            memory::push(&mut self.walk, index as u32)?;
            if self.ground.is_floor(index) {
                continue;
            }
            match self.ground.tile(index) {
                Tile::Key(lock) => {
                    self.kinds |= lock.bit();
                    self.keys[lock.index()] += isize::from(self.mark_used(index)?);
                }
                Tile::Door(lock) => self.keys[lock.index()] -= isize::from(self.mark_used(index)?),
                Tile::Exit | Tile::Treasure => self.prizes += usize::from(self.mark_used(index)?),
                _ => {}
            }
        }
        Ok(())
    }

    /// Tells whether this is the first step on the cell.
    fn mark_used(&mut self, index: usize) -> Result<bool, Error> {
        memory::insert(&mut self.used, index)
    }

    /// Takes a shortest way to each of `stops`, opening no single-use door but those.
    pub(super) fn visit(
        &mut self,
        sweep: &mut Sweep,
        stops: &[usize],
        meter: &mut Meter,
    ) -> Result<(), Error> {
        for &stop in stops {
            if stop != self.place() {
                let meet = |index, _| if index == stop { Then::End } else { self.at(index) };
                sweep.run(self.ground, self.place(), meter, meet)?;
                self.follow(sweep, stop, meter)?;
            }
        }
        Ok(())
    }

    /// Goes to the nearest thing of the goal, or if none is in reach, to the nearest key or door that
    /// may help, until the game is won or lost. Single-use doors open in `order` while it lasts.
    pub(super) fn finish(
        mut self,
        sweep: &mut Sweep,
        mut order: &[usize],
        budget: &mut Budget,
    ) -> Result<Option<Vec<u32>>, Stop> {
        // Finding that no prize is in reach takes a sweep of all that is. Once for each kind is enough.
        let mut patience = 64 * self.ground.codes.len();
        while !self.has_won() {
            order = &order[order.iter().take_while(|&door| self.used.contains(door)).count()..];
            let (mut prize, mut help, next_door) = (None, None, order.first().copied());
            let work = sweep.run(self.ground, self.place(), &mut budget.meter, |index, _| {
                if self.ground.is_floor(index) {
                    return Then::GoOn;
                }
                let (tile, is_new) = (self.ground.tile(index), || !self.used.contains(&index));
                let (wins, helps) = match tile {
                    Tile::Exit | Tile::Treasure => (is_new(), false),
                    Tile::Key(lock) if self.rules.spent & lock.bit() != 0 => {
                        let fits =
                            next_door.is_none_or(|door| self.ground.tile(door) == Tile::Door(lock));
                        let wins = self.rules.goal_kinds & !self.kinds & lock.bit() != 0;
                        (wins, fits && self.keys[lock.index()] == 0 && is_new())
                    }
                    Tile::Key(lock) => {
                        let kind = lock.bit() & !self.kinds;
                        (self.rules.goal_kinds & kind != 0, kind != 0)
                    }
                    Tile::Door(lock) if self.rules.spent & lock.bit() != 0 => {
                        let is_next = next_door.is_none_or(|door| door == index);
                        (false, is_next && self.keys[lock.index()] > 0 && is_new())
                    }
                    _ => (false, false),
                };
                help = help.or(helps.then_some(index));
                prize = wins.then_some(index);
                if wins || helps && patience == 0 { Then::End } else { self.at(index) }
            })?;
            let Some(end) = prize.or(help) else { return Ok(None) };
            self.follow(sweep, end, &mut budget.meter)?;
            patience = patience.saturating_sub(work);
            if !self.has_won() {
                budget.charge(work)?;
            }
        }
        Ok(Some(self.walk))
    }
}
