//! A level position by position: the steps from each, and the things that are met there.

use super::steps::{Position, Steps, forced_position};
use super::things::{Rules, Thing};
use crate::level::mechanics::Direction;
use crate::level::{Options, Tile, metered};
use crate::lists::Lists;
use crate::memory::Zeroed;
use crate::{Error, memory, shape};

pub(in crate::level) struct Board<'a> {
    pub(in crate::level) rules: &'a Rules<'a>,
    pub(in crate::level) steps: Steps,
    /// The positions that have a door or an item that matters, which are the *spots*.
    pub(in crate::level) spots: Vec<Position>,
    /// For each position, the number of its spot from 1, or else 0.
    spot_at: Zeroed<u32>,
    /// By those numbers.
    things: Lists<Thing>,
}

impl<'a> Board<'a> {
    pub(in crate::level) fn new(rules: &'a Rules<'a>, options: &Options) -> Result<Self, Error> {
        let meter = &mut options.hook.meter("laying out", rules.level.codes.len() as u64);
        let steps = Steps::new(rules.level, rules.start, options, meter)?;
        let mut spot_at = Zeroed::sparse(steps.len())?;
        let mut spots = Vec::new();
        let mut placed = Vec::new();
        for &thing in rules.things.iter().filter(|thing| !thing.is_item() || thing.bit().is_some())
        {
            meter.advance(1)?;
            for position in positions_of(rules, &steps, thing) {
                let spot = &mut spot_at[position as usize];
                if *spot == 0 {
                    memory::push(&mut spots, position)?;
                    *spot = spots.len() as u32;
                }
                memory::push(&mut placed, (*spot, thing))?;
            }
        }
        let things = metered::grouped(spots.len() + 1, placed.len(), meter, |batch| {
            placed[batch].iter().copied()
        })?;
        Ok(Self { rules, steps, spots, spot_at, things })
    }

    /// The inventory of a player who stands on the start.
    pub(in crate::level) fn first_inventory(&self) -> Result<Vec<u64>, Error> {
        let mut inventory = memory::filled(self.rules.width(), 0)?;
        let things = self.things_at(self.steps.start);
        if !self.rules.can_enter(&inventory, things) {
            return Err(Error::invalid("the start is in a shut door; expected it beside that"));
        }
        self.rules.enter(&mut inventory, things);
        Ok(inventory)
    }

    #[inline(always)]
    pub(in crate::level) fn is_spot(&self, position: Position) -> bool {
        self.spot_at[position as usize] != 0
    }

    /// The door at `position`, and the items that matter and are taken there.
    #[inline(always)]
    pub(in crate::level) fn things_at(&self, position: Position) -> &[Thing] {
        &self.things[self.spot_at[position as usize] as usize]
    }

    /// The positions at which `thing` is met.
    pub(in crate::level) fn positions_of(&self, thing: Thing) -> impl Iterator<Item = Position> {
        positions_of(self.rules, &self.steps, thing)
    }

    /// Every position that a player can be put on.
    pub(in crate::level) fn positions(&self) -> impl Iterator<Item = Position> {
        let level = self.rules.level;
        let is_open = |&cell: &Position| level.codes[cell as usize] != Tile::Wall.code();
        let forced = level.links().iter().filter_map(|link| forced_position(level, link.from()));
        (0..self.steps.outside).filter(is_open).chain([self.steps.outside]).chain(forced)
    }

    /// The cell of a position that is not outside.
    pub(in crate::level) fn cell(&self, position: Position) -> [usize; 3] {
        match position.checked_sub(self.steps.outside + 1) {
            Some(link) => self.rules.level.links()[link as usize].from(),
            None => self.rules.cell(position),
        }
    }
}

fn positions_of(rules: &Rules, steps: &Steps, thing: Thing) -> impl Iterator<Item = Position> {
    let level = rules.level;
    let own = rules.cell(thing.cell);
    let is_beside = thing.key().is_some_and(|lock| level.kinds_beside() & lock.bit() != 0);
    let sides = if is_beside { &Direction::ALL[..] } else { &[] };
    let sides = sides.iter().map(move |side| side.from(own));
    let is_outside = |cell: [usize; 3]| cell[0] == 0 && !shape::contains(level.shape, cell);
    let outside = (rules.start.is_none() && sides.clone().any(is_outside)).then_some(steps.outside);
    let cells = sides.chain([own]).filter(|&cell| level.tile(cell) != Tile::Wall);
    let both =
        |cell| [Some(shape::index_of(level.shape, cell) as Position), forced_position(level, cell)];
    cells.flat_map(both).flatten().chain(outside)
}
