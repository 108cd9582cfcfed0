//! The parts of an answer.

use std::sync::Arc;

use hashbrown::HashSet;

use super::{Level, Lock, Tile};
use crate::progress::Hook;
use crate::{Error, memory, shape};

/// The result of a [`Check`](crate::level::Check) in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The level can be won, whatever the player has done so far.
    Safe,
    /// It can be won, but play can reach a state from which it no longer can. That is reported once
    /// it is proved, even if the check is not [exact](crate::level::Check::is_exact).
    SoftLock,
    /// It cannot be won.
    Unwinnable,
    /// The search was cancelled or spent its budget before every part of the check was exact. What
    /// the check does say still holds.
    Stopped,
}

/// One round of a playthrough: the doors that open, and what is then newly in reach. Cells come row by row.
#[derive(Clone, Copy, Debug)]
pub struct Round<'a> {
    pub(super) shape: [usize; 3],
    /// The indices of the cells of its doors, keys, treasures and exits.
    pub(super) lists: [&'a [u32]; 4],
}

impl<'a> Round<'a> {
    /// The doors that open. The first round has none.
    pub fn doors(self) -> impl ExactSizeIterator<Item = [usize; 3]> + Clone + 'a {
        self.cells(0)
    }

    /// The keys newly in reach.
    pub fn keys(self) -> impl ExactSizeIterator<Item = [usize; 3]> + Clone + 'a {
        self.cells(1)
    }

    /// The treasures newly in reach.
    pub fn treasure(self) -> impl ExactSizeIterator<Item = [usize; 3]> + Clone + 'a {
        self.cells(2)
    }

    /// The exits newly in reach.
    pub fn exits(self) -> impl ExactSizeIterator<Item = [usize; 3]> + Clone + 'a {
        self.cells(3)
    }

    fn cells(self, list: usize) -> impl ExactSizeIterator<Item = [usize; 3]> + Clone + 'a {
        self.lists[list].iter().map(move |&index| shape::cell_at(self.shape, index as usize))
    }
}

/// Why a door never opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The level has no key of its kind, and the player starts with none.
    NoKey,
    /// Its keys are walled off, or behind other doors that never open.
    KeyOutOfReach,
    /// Its key lies behind a door of its own kind, or behind one whose key does, and so on.
    KeyBehindOwnDoor,
    /// Its key can be had, but no player stands here with enough: single-use keys run out, the door
    /// needs more, or there is no way back from them.
    TooFewKeys,
}

/// A door that a player can come to, but never open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShutDoor {
    pub(super) cell: [usize; 3],
    pub(super) lock: Lock,
    pub(super) cause: Cause,
    pub(super) cycle: Arc<[Lock]>,
}

impl ShutDoor {
    /// Where it is.
    pub fn cell(&self) -> [usize; 3] {
        self.cell
    }

    /// Its kind.
    pub fn lock(&self) -> Lock {
        self.lock
    }

    /// Why it never opens.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// For [`Cause::KeyBehindOwnDoor`], the kinds that wait for each other, this door's first. The
    /// key of each lies behind a door of the next, and that of the last behind one of the first.
    /// Empty for any other cause.
    pub fn cycle(&self) -> &[Lock] {
        &self.cycle
    }
}

/// A key, treasure or exit that no way of playing reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfReach<'a> {
    pub(super) cell: [usize; 3],
    pub(super) doors: &'a [ShutDoor],
}

impl<'a> OutOfReach<'a> {
    /// Where it is.
    pub fn cell(self) -> [usize; 3] {
        self.cell
    }

    /// Whether it would stay out of reach with all doors open.
    pub fn is_walled_off(self) -> bool {
        self.doors.is_empty()
    }

    /// The shut doors at the edge of what play reaches, on the way to it, row by row. There are none
    /// if it is walled off.
    pub fn doors(self) -> &'a [ShutDoor] {
        self.doors
    }
}

/// A walk from a level's start: one that [wins](Level::route), or one that
/// [gets stuck](crate::level::Check::stuck_route).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    points: Vec<[usize; 3]>,
    events: Vec<usize>,
}

impl Route {
    /// The number of steps.
    pub fn length(&self) -> usize {
        self.points.len() - 1
    }

    /// Every cell, from the start to the end. A link is one step, however far it leads.
    pub fn points(&self) -> &[[usize; 3]] {
        &self.points
    }

    /// The order of pick-ups and doors: the places in [`points`](Self::points) where the walk first
    /// steps on each key, door and treasure, and its end. A key that is taken from
    /// [beside](crate::level::Builder::beside) it counts at the cell that it is taken from.
    pub fn events(&self) -> &[usize] {
        &self.events
    }

    /// The route through `cells`, of which there must be at least one.
    pub(super) fn new(
        level: &Level,
        cells: impl ExactSizeIterator<Item = [usize; 3]>,
        hook: &Hook,
    ) -> Result<Self, Error> {
        let count = cells.len();
        let mut meter = hook.meter("tracing", count as u64);
        let mut points = memory::with_capacity(count)?;
        let mut events = Vec::new();
        let mut met = HashSet::new();
        let has_only_tiles = level.has_only_tiles();
        for (step, cell) in cells.enumerate() {
            meter.advance(1)?;
            points.push(cell);
            let mut is_event = step + 1 == count;
            if is_thing(level.tile(cell)) || (!has_only_tiles && level.tiles(cell).any(is_thing)) {
                is_event |= memory::insert(&mut met, cell)?;
            }
            if !has_only_tiles {
                for key in level.keys_beside(cell) {
                    is_event |= memory::insert(&mut met, key)?;
                }
            }
            if is_event {
                memory::push(&mut events, step)?;
            }
        }
        Ok(Self { points, events })
    }
}

fn is_thing(tile: Tile) -> bool {
    matches!(tile, Tile::Key(_) | Tile::Door(_) | Tile::Treasure)
}
