//! One game from start to end, in rounds, and the doors that it shows to be needless.

use super::game::Game;
use super::map::Map;
use super::play::Play;
use super::rooms::Thing;
use crate::level::metered::{self, BATCH};
use crate::level::{Round, Tile};
use crate::lists::Lists;
use crate::progress::Meter;
use crate::{Error, memory};

/// The round of a node that the game does not reach.
pub(super) const NEVER: u32 = u32::MAX;

pub(super) struct Rounds {
    /// The round in which each node is reached.
    pub(super) of_node: Vec<u32>,
    /// Four lists of cells for each round.
    cells: Lists<u32>,
}

impl Rounds {
    /// Those of a game that was not played.
    pub(super) fn none() -> Self {
        Self { of_node: Vec::new(), cells: Lists::new() }
    }

    /// Plays on to the end from the first room. Single-use doors open one a round: those of `order`,
    /// and then any that `game` knows to lead somewhere.
    pub(super) fn new(
        play: &mut Play,
        order: &[u32],
        game: Option<&Game>,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let (map, mut order) = (play.map, order.iter().copied());
        let mut of_node = metered::filled(map.nodes.len(), NEVER, meter)?;
        let (mut count, mut done, mut passed) = (0, 0, [0; 64]);
        let leads_on = |play: &Play, door: u32| {
            let mut sides = map.neighbours[door as usize].iter();
            game.is_some_and(|game| game.is_useful(door))
                && sides.any(|&side| !play.has_reached(side))
        };
        loop {
            for batch in play.trail[done..].chunks(BATCH) {
                meter.advance(batch.len())?;
                batch.iter().for_each(|&node| of_node[node as usize] = count);
            }
            count += 1;
            done = play.trail.len();
            if play.next_round(meter)? {
                continue;
            }
            let next_of = |kind: usize| {
                let waiting = &play.waiting[kind][passed[kind]..];
                passed[kind] += waiting.iter().take_while(|&&door| !leads_on(play, door)).count();
                play.waiting[kind].get(passed[kind]).copied()
            };
            match order.next().or_else(|| play.affordable().find_map(next_of)) {
                Some(door) => play.open(door, meter)?,
                None => break,
            }
        }
        // What is never reached goes to a round after the last.
        let list_of = |&thing: &Thing| {
            let code = map.level.codes[thing.index as usize];
            let list = u32::from(code / 64) + u32::from(code == Tile::Exit.code());
            (4 * of_node[thing.node as usize].min(count) + list, thing.index)
        };
        let lists = 4 * (count as usize + 1);
        let things = map.doors.len().max(map.items.len());
        let cells = metered::grouped(lists, things, meter, |batch| {
            // Doors and items never share a list, so they may take turns.
            let within = |len: usize| batch.start.min(len)..batch.end.min(len);
            let doors = &map.doors[within(map.doors.len())];
            let items = &map.items[within(map.items.len())];
            doors.iter().chain(items).map(list_of)
        })?;
        Ok(Self { cells, of_node })
    }

    pub(super) fn iter(
        &self,
        shape: [usize; 3],
    ) -> impl ExactSizeIterator<Item = Round<'_>> + Clone {
        let lists = move |round| [0, 1, 2, 3].map(|list| &self.cells[4 * round + list]);
        let count = (self.cells.len() / 4).saturating_sub(1);
        (0..count).map(move |round| Round { shape, lists: lists(round) })
    }

    /// The doors that the game finds no use for. Doors of one kind that touch count as one gate,
    /// which is needless if all around it is one room, or is reached before it opens.
    pub(super) fn needless_doors(&self, map: &Map, meter: &mut Meter) -> Result<Vec<u32>, Error> {
        let mut verdicts = metered::filled(map.nodes.len(), None, meter)?;
        let mut gate = Vec::new();
        for first in &map.doors {
            if verdicts[first.node as usize].is_some() {
                continue;
            }
            let lock = map.nodes[first.node as usize].lock;
            let (mut opens, mut latest, mut sides, mut done) = (NEVER, 0, [u32::MAX, 0], 0);
            gate.clear();
            memory::push(&mut gate, first.node)?;
            verdicts[first.node as usize] = Some(false);
            while let Some(&door) = gate.get(done) {
                meter.advance(map.neighbours[door as usize].len() + 1)?;
                opens = opens.min(self.of_node[door as usize]);
                done += 1;
                for &side in &map.neighbours[door as usize] {
                    if map.nodes[side as usize].lock != lock {
                        latest = latest.max(self.of_node[side as usize]);
                        sides = [sides[0].min(side), sides[1].max(side)];
                    } else if verdicts[side as usize].replace(false).is_none() {
                        memory::push(&mut gate, side)?;
                    }
                }
            }
            let is_needless =
                sides[0] <= sides[1] && latest != NEVER && (latest < opens || sides[0] == sides[1]);
            gate.iter().for_each(|&door| verdicts[door as usize] = Some(is_needless));
        }
        let mut needless = Vec::new();
        for batch in map.doors.chunks(BATCH) {
            meter.advance(batch.len())?;
            let doors = batch.iter().filter(|door| verdicts[door.node as usize] == Some(true));
            memory::extend(&mut needless, doors.map(|door| door.index))?;
        }
        Ok(needless)
    }
}
