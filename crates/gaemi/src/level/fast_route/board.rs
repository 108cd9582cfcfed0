//! The game on the graph: its states as rows of bits, and what stepping on each site does.
//!
//! A row is the kinds of key stepped on, then a mark for each prize, single-use key and single-use
//! door, and last the player's site. Its first 128 bits are the *aims* that the lower bound knows.

use std::ops::Range;

use super::graph::Graph;
use super::rules::Rules;
use crate::kernel::low_bits;
use crate::level::states::{flip, has};
use crate::level::{Lock, Tile};
use crate::progress::Meter;
use crate::{Error, memory};

/// The first mark, and the bit of the first prize.
const MARKS: usize = 64;

/// What happens on coming to a site.
#[derive(PartialEq)]
pub(super) enum Step {
    Passes,
    IsShut,
    /// The state changes.
    Counts,
}

pub(super) struct Board<'a> {
    pub(super) graph: &'a Graph,
    rules: &'a Rules,
    /// For each thing, the bit that tells whether it has been stepped on, or opens it if reusable.
    bits: Vec<u32>,
    /// The single-use kinds that have a door in the graph.
    spent: u64,
    /// The marks of each kind's single-use keys and doors.
    marks: [[Range<usize>; 2]; 64],
    pub(super) width: usize,
}

impl<'a> Board<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        rules: &'a Rules,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let door = |tile: &Tile| if let Tile::Door(lock) = *tile { Some(lock) } else { None };
        let spent = rules.spent & Lock::set(graph.tiles.iter().filter_map(door));
        let mut bits = memory::filled(graph.len(), MARKS as u32)?;
        let mut once: [[Vec<usize>; 2]; 64] = std::array::from_fn(|_| Default::default());
        // The treasures in dead ends, and the others.
        let mut ends = Vec::new();
        let mut others = Vec::new();
        for (site, &tile) in graph.tiles.iter().enumerate() {
            meter.advance(1)?;
            match tile {
                Tile::Key(lock) | Tile::Door(lock) if spent & lock.bit() == 0 => {
                    bits[site] = lock.index() as u32
                }
                Tile::Key(lock) => memory::push(&mut once[lock.index()][0], site)?,
                Tile::Door(lock) => memory::push(&mut once[lock.index()][1], site)?,
                Tile::Treasure if graph.edges[site].len() == 1 => memory::push(&mut ends, site)?,
                Tile::Treasure => memory::push(&mut others, site)?,
                _ => {}
            }
        }
        // Only the first 64 are aims, so those are spread evenly, over the dead ends first.
        let (ends, others) = (spread_out(ends, 64), spread_out(others, 64));
        (ends.into_iter().chain(others))
            .zip(MARKS as u32..)
            .for_each(|(site, bit)| bits[site] = bit);

        let mut next = MARKS + rules.goal_prizes;
        let marks = once.map(|both| {
            both.map(|sites| {
                sites.iter().zip(next as u32..).for_each(|(&site, bit)| bits[site] = bit);
                next += sites.len();
                next - sites.len()..next
            })
        });
        Ok(Self { graph, rules, bits, spent, marks, width: next.div_ceil(64).max(2) + 1 })
    }

    pub(super) fn site(row: &[u64]) -> usize {
        row[row.len() - 1] as usize
    }

    /// The aims that a state has met.
    pub(super) fn aims_met(row: &[u64]) -> u128 {
        u128::from(row[0]) | u128::from(row[1]) << 64
    }

    /// The aims of the goal.
    pub(super) fn goal(&self) -> u128 {
        Self::aims_met(&[self.rules.goal_kinds, low_bits(self.rules.goal_prizes)])
    }

    /// The aim that stepping on `site` meets, as a set.
    pub(super) fn aim_at(&self, site: usize) -> u128 {
        match self.graph.tiles[site] {
            Tile::Key(lock) => lock.bit().into(),
            Tile::Exit | Tile::Treasure => 1_u128.checked_shl(self.bits[site]).unwrap_or(0),
            _ => 0,
        }
    }

    /// The kind of key that must have been stepped on by the time that `site` is, as a set.
    pub(super) fn kind_needed(&self, site: usize) -> u64 {
        match self.graph.tiles[site] {
            Tile::Key(lock) => lock.bit(),
            Tile::Door(lock) if self.rules.held[lock.index()] == 0 => lock.bit(),
            _ => 0,
        }
    }

    /// Whether `site` has a key of a single-use kind.
    pub(super) fn is_single_use(&self, site: usize) -> bool {
        matches!(self.graph.tiles[site], Tile::Key(lock) if self.spent & lock.bit() != 0)
    }

    /// Whether a state can have `site` as its place.
    pub(super) fn is_stop(&self, site: usize) -> bool {
        match self.graph.tiles[site] {
            Tile::Door(lock) => self.spent & lock.bit() != 0,
            tile => site == 0 || !matches!(tile, Tile::Floor | Tile::Stairs),
        }
    }

    pub(super) fn has_won(&self, row: &[u64]) -> bool {
        let prizes = self.rules.goal_prizes;
        self.rules.goal_kinds & !row[0] == 0
            && count(row, &(MARKS..MARKS + prizes)) == prizes as isize
    }

    #[inline(always)]
    pub(super) fn step(&self, row: &[u64], site: usize) -> Step {
        match self.graph.tiles[site] {
            Tile::Floor | Tile::Stairs => Step::Passes,
            _ if has(row, self.bits[site] as usize) => Step::Passes,
            Tile::Door(lock) => {
                let [keys, doors] = &self.marks[lock.index()];
                let has_key =
                    || self.rules.held[lock.index()] + count(row, keys) > count(row, doors);
                if self.spent & lock.bit() != 0 && has_key() { Step::Counts } else { Step::IsShut }
            }
            _ => Step::Counts,
        }
    }

    /// Makes a step that counts.
    pub(super) fn go(&self, row: &mut [u64], site: usize) {
        flip(row, self.bits[site] as usize);
        if let Tile::Key(lock) = self.graph.tiles[site] {
            row[0] |= lock.bit();
        }
        row[self.width - 1] = site as u64;
    }
}

/// `sites`, with `count` of them at even gaps moved to the front.
fn spread_out(mut sites: Vec<usize>, count: usize) -> Vec<usize> {
    let total = sites.len();
    (0..count).filter(|_| total > count).for_each(|nth| sites.swap(nth, nth * total / count));
    sites
}

/// The number of set bits in `range`.
fn count(row: &[u64], range: &Range<usize>) -> isize {
    let within = |word: usize| {
        row[word]
            & low_bits(range.end - 64 * word)
            & !low_bits(range.start.saturating_sub(64 * word))
    };
    (range.start / 64..range.end.div_ceil(64)).map(|word| within(word).count_ones() as isize).sum()
}
