//! The doors and items of a level, and their bits in an inventory.
//!
//! An *item* is a key, a treasure or an exit. An *inventory* is a row of bits:
//!
//! ```text
//! | the kinds stepped on | single-use doors | counted keys | each treasure, or one for all exits |
//!  word 0                  whole words
//! ```
//!
//! The keys of a kind are *counted* if one is not as good as many. Once no further key of a kind can
//! make a difference, the kind is *sated*.

use std::ops::Range;

use crate::kernel::{Simd, dispatch, ones};
use crate::level::metered::BATCH;
use crate::level::tile::{LOCKS, code};
use crate::level::{Goal, Level, Lock, Options, Start, Tile};
use crate::progress::Meter;
use crate::{Error, memory, shape};

/// Cells, positions and bits are numbered in 32 bits, and there can be a link on every cell.
const MAX_CELLS: usize = 1 << 30;

/// The units of work in scanning 64 cells.
const WORD_WORK: usize = 16;

/// The bit of a thing that makes no difference to play.
const NO_BIT: u32 = u32::MAX;

/// An item, or one cell of a door.
#[derive(Clone, Copy)]
pub(in crate::level) struct Thing {
    /// The number of its cell.
    pub(in crate::level) cell: u32,
    bit: u32,
    pub(in crate::level) code: u8,
}

impl Thing {
    /// Returns the bit that is set once stepping on it does nothing, or `None` if it never does.
    #[inline(always)]
    pub(in crate::level) fn bit(self) -> Option<usize> {
        (self.bit != NO_BIT).then_some(self.bit as usize)
    }

    /// Its lock, which means nothing unless it is a door or a key.
    #[inline(always)]
    pub(in crate::level) fn lock(self) -> Lock {
        Lock(self.code % LOCKS as u8)
    }

    /// Returns its lock if it is a door.
    #[inline(always)]
    pub(in crate::level) fn door(self) -> Option<Lock> {
        (self.code < code::KEY).then(|| self.lock())
    }

    /// Returns its lock if it is a key.
    #[inline(always)]
    pub(in crate::level) fn key(self) -> Option<Lock> {
        (code::KEY..code::WALL).contains(&self.code).then(|| self.lock())
    }

    #[inline(always)]
    pub(in crate::level) fn is_item(self) -> bool {
        self.code >= code::KEY
    }

    /// Whether it is an exit or a treasure that counts towards the goal.
    #[inline(always)]
    pub(in crate::level) fn is_target(self) -> bool {
        self.code > code::WALL && self.bit != NO_BIT
    }
}

/// The keys and doors of one lock.
#[derive(Clone, Default)]
pub(in crate::level) struct Kind {
    /// The bits of its keys, if they are counted.
    pub(in crate::level) keys: Range<usize>,
    /// The bits of its doors, if it is single-use. The cells of a wide door share one.
    pub(in crate::level) doors: Range<usize>,
    /// The bit that is set once it is sated. Unless its keys are counted, that is the lock's own.
    pub(in crate::level) sated: usize,
    pub(in crate::level) held: usize,
    /// The keys that one door needs, and those that sate it.
    pub(in crate::level) need: usize,
    pub(in crate::level) most_needed: usize,
}

/// A level's things under its options. A set of kinds is a `u64`.
pub(in crate::level) struct Rules<'a> {
    pub(in crate::level) level: &'a Level,
    /// Row by row. A cell's door comes before its items.
    pub(in crate::level) things: Vec<Thing>,
    pub(in crate::level) kinds: [Kind; LOCKS],
    /// The kinds that have a key in the level, and those that have a door.
    pub(in crate::level) key_kinds: u64,
    pub(in crate::level) door_kinds: u64,
    /// The kinds whose doors use up keys.
    pub(in crate::level) single_use: u64,
    pub(super) counted: u64,
    /// The kinds of key that must be stepped on to win, and the other bits that must be set.
    pub(in crate::level) goal_kinds: u64,
    pub(in crate::level) goal_bits: Range<usize>,
    /// The words that hold the bits of the single-use doors.
    pub(in crate::level) door_words: Range<usize>,
    /// The cell on which play begins, or `None` if it begins outside.
    pub(in crate::level) start: Option<[usize; 3]>,
}

/// The bit that the next thing with some code gets, and what that adds for the one after.
#[derive(Clone, Copy)]
struct Numbering {
    next: u32,
    stride: u32,
}

impl Numbering {
    fn shared(bit: usize) -> Self {
        Self { next: bit as u32, stride: 0 }
    }

    fn each(bits: &Range<usize>) -> Self {
        Self { next: bits.start as u32, stride: 1 }
    }
}

impl<'a> Rules<'a> {
    pub(in crate::level) fn new(level: &'a Level, options: &Options) -> Result<Self, Error> {
        if shape::cell_count(level.shape)? > MAX_CELLS {
            return Err(Error::invalid("the level is too large; expected at most 2^30 cells"));
        }
        let start = (options.start == Start::Tile).then(|| level.start()).transpose()?;
        let meter = &mut options.hook.meter("surveying", level.codes.len() as u64);
        let things = dispatch!(simd => list(simd, level, meter))?;

        let mut counts = [0; 256];
        things.iter().for_each(|thing| counts[usize::from(thing.code)] += 1);
        for (cell, _) in level.later_cells_of_doors() {
            counts[usize::from(level.tile(cell).code())] -= 1;
        }
        let kinds_with = |tile: fn(Lock) -> Tile| {
            let has_any = |&lock: &Lock| counts[usize::from(tile(lock).code())] > 0;
            Lock::set(Lock::all(u64::MAX).filter(has_any))
        };
        let [key_kinds, door_kinds] = [kinds_with(Tile::Key), kinds_with(Tile::Door)];
        let mut rules = Self {
            level,
            things,
            kinds: std::array::from_fn(|_| Kind::default()),
            key_kinds,
            door_kinds,
            single_use: options.spent & door_kinds,
            counted: 0,
            goal_kinds: if options.goal == Goal::Keys { key_kinds } else { 0 },
            goal_bits: 0..0,
            door_words: 0..0,
            start,
        };
        let numberings = rules.lay_out(&counts, options);
        if rules.goal_kinds == 0 && rules.goal_bits.is_empty() {
            return Err(Error::NoGoal { goal: options.goal });
        }
        rules.number_things(numberings, meter)?;
        Ok(rules)
    }

    /// Shares out the bits of an inventory. `counts` has the number of things with each code.
    fn lay_out(&mut self, counts: &[usize; 256], options: &Options) -> [Numbering; 256] {
        let index = |tile: Tile| usize::from(tile.code());
        let mut numberings = [Numbering::shared(NO_BIT as usize); 256];
        let mut end = LOCKS;
        for lock in Lock::all(self.single_use) {
            let doors = end..end + counts[index(Tile::Door(lock))];
            numberings[index(Tile::Door(lock))] = Numbering::each(&doors);
            end = doors.end;
            self.kinds[lock.index()].doors = doors;
        }
        end = end.next_multiple_of(64);
        self.door_words = 1..end / 64;

        let held = options.held_counts();
        for lock in Lock::all(u64::MAX) {
            let [key, door] = [Tile::Key(lock), Tile::Door(lock)].map(index);
            let is_single_use = self.single_use & lock.bit() != 0;
            let kind = &mut self.kinds[lock.index()];
            kind.sated = lock.index();
            kind.held = held[lock.index()];
            kind.need = self.level.need(lock);
            kind.most_needed = kind.need.saturating_mul(kind.doors.len().max(1));
            let is_locked = counts[door] > 0 && kind.held < kind.need;
            if is_single_use || (is_locked && kind.held + 1 < kind.need) {
                self.counted |= lock.bit();
                kind.keys = end..end + counts[key];
                kind.sated = kind.keys.end;
                end = kind.sated + 1;
                numberings[key] = Numbering::each(&kind.keys);
            } else if is_locked || self.goal_kinds & lock.bit() != 0 {
                numberings[key] = Numbering::shared(lock.index());
            }
            if is_locked && !is_single_use {
                numberings[door] = Numbering::shared(kind.sated);
            }
        }

        let [exit, treasure] = [Tile::Exit, Tile::Treasure].map(index);
        self.goal_bits = end..end;
        if options.goal == Goal::Exit {
            self.goal_bits.end += counts[exit].min(1);
            numberings[exit] = Numbering::shared(end);
        } else if options.goal == Goal::Treasure {
            self.goal_bits.end += counts[treasure];
            numberings[treasure] = Numbering::each(&self.goal_bits);
        }
        numberings
    }

    fn number_things(
        &mut self,
        mut numberings: [Numbering; 256],
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let index_of = |cell| shape::index_of(self.level.shape, cell) as u32;
        let later_cells = self.level.later_cells_of_doors();
        let mut later_cells =
            later_cells.map(|(cell, first)| [cell, first].map(index_of)).peekable();
        for number in 0..self.things.len() {
            if number % BATCH == 0 {
                meter.advance(BATCH / WORD_WORK)?;
            }
            let Thing { cell, code, .. } = self.things[number];
            if let Some([_, first]) = later_cells.next_if(|&[later, _]| later == cell) {
                let first = self.things.partition_point(|thing| thing.cell < first);
                self.things[number].bit = self.things[first].bit;
            } else {
                let numbering = &mut numberings[usize::from(code)];
                self.things[number].bit = numbering.next;
                numbering.next += numbering.stride;
            }
        }
        Ok(())
    }

    pub(in crate::level) fn cell(&self, number: u32) -> [usize; 3] {
        shape::cell_at(self.level.shape, number as usize)
    }
}

/// Marks the doors and items among 64 codes.
#[inline(always)]
pub(in crate::level) fn things_among<S: Simd>(simd: S, codes: &[u8; 64]) -> u64 {
    simd.among(codes, code::ALL_DOORS | code::ALL_KEYS)
        | simd.equal(codes, code::EXIT)
        | simd.equal(codes, code::TREASURE)
}

/// Returns the things of a level, without their bits.
#[inline(always)]
fn list<S: Simd>(simd: S, level: &Level, meter: &mut Meter) -> Result<Vec<Thing>, Error> {
    let thing = |cell: usize, code| Thing { cell: cell as u32, bit: NO_BIT, code };
    let mut things = Vec::new();
    for (word, codes) in level.codes.as_chunks().0.iter().enumerate() {
        meter.advance(WORD_WORK)?;
        memory::reserve(&mut things, 64)?;
        for bit in ones(things_among(simd, codes)) {
            things.push(thing(64 * word + bit, codes[bit]));
        }
    }
    if let Some(mechanics) = &level.mechanics {
        for &(cell, tile) in &mechanics.on_top {
            if matches!(tile, Tile::Key(_) | Tile::Door(_) | Tile::Treasure | Tile::Exit) {
                memory::push(&mut things, thing(shape::index_of(level.shape, cell), tile.code()))?;
            }
        }
        things.sort_unstable_by_key(|thing| (thing.cell, thing.code));
    }
    Ok(things)
}
