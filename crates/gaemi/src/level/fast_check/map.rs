//! The graph of rooms and doors, with what lies in each room.

use super::rooms::{OUTSIDE, Rooms, Thing, WALLS, border};
use crate::kernel::{Simd, dispatch};
use crate::level::metered::{self, batches};
use crate::level::tile::code;
use crate::level::{Goal, Level, Lock, Moves, Options, Start, Tile};
use crate::lists::Lists;
use crate::progress::Meter;
use crate::{Error, memory, shape};

/// Cells and nodes are numbered in 32 bits.
const MAX_CELLS: usize = 1 << 30;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The kinds of key in a room.
    pub(super) kinds: u64,
    /// How many of a room's exits or treasures count towards the goal.
    pub(super) prizes: u32,
    pub(super) has_items: bool,
    /// The lock of a door.
    pub(super) lock: Option<Lock>,
}

pub(in crate::level) struct Map<'a> {
    pub(super) level: &'a Level,
    pub(super) rooms: Rooms,
    pub(super) nodes: Vec<Node>,
    pub(super) neighbours: Lists<u32>,
    /// The single-use keys in each node.
    pub(super) spent_keys: Lists<Lock>,
    /// Row by row, which is also the order of their nodes.
    pub(super) doors: Vec<Thing>,
    /// Keys, treasures and exits, row by row.
    pub(super) items: Vec<Thing>,
    pub(super) start: u32,
    /// The kinds that have a key in the level, and those that have a door.
    pub(in crate::level) key_kinds: u64,
    pub(in crate::level) door_kinds: u64,
    /// The goal: the kinds of key to step on, and the number of prizes.
    pub(in crate::level) goal_kinds: u64,
    pub(in crate::level) goal_prizes: usize,
    /// The tile code of a prize. If the goal is keys, it is one that no item has.
    pub(super) prize_code: u8,
}

impl<'a> Map<'a> {
    pub(in crate::level) fn new(level: &'a Level, options: &Options) -> Result<Self, Error> {
        if shape::cell_count(level.shape)? > MAX_CELLS {
            return Err(Error::invalid("the level is too large; expected at most 2^30 cells"));
        }
        let start = (options.start == Start::Tile).then(|| level.start()).transpose()?;
        let meter = &mut options.hook.meter("finding rooms", level.codes.len() as u64);
        let rooms = Rooms::new(level, options, meter)?;
        let mut map = Self {
            level,
            nodes: metered::filled(rooms.count, Node::default(), meter)?,
            neighbours: Lists::new(),
            spent_keys: Lists::new(),
            doors: Vec::new(),
            items: Vec::new(),
            start: start.map_or(OUTSIDE, |cell| rooms.node_at(rooms.spot(cell))),
            key_kinds: 0,
            door_kinds: 0,
            goal_kinds: 0,
            goal_prizes: 0,
            prize_code: match options.goal {
                Goal::Exit => code::EXIT,
                Goal::Treasure => code::TREASURE,
                Goal::Keys => code::WALL,
            },
            rooms,
        };
        dispatch!(simd => map.place_items(simd, options, meter))?;
        dispatch!(simd => map.place_doors(simd, options, meter))?;
        Ok(map)
    }

    /// The number of nodes, links and items: about the units of work in one pass over the map.
    pub(super) fn size(&self) -> usize {
        self.nodes.len() + self.neighbours.items().len() + self.items.len()
    }

    pub(super) fn tile(&self, thing: Thing) -> Tile {
        Tile::from_code(self.level.codes[thing.index as usize])
    }

    pub(super) fn cell(&self, index: u32) -> [usize; 3] {
        shape::cell_at(self.level.shape, index as usize)
    }

    /// The cell of a node that is a door.
    pub(super) fn door_cell(&self, node: u32) -> [usize; 3] {
        self.cell(self.doors[self.doors.partition_point(|door| door.node < node)].index)
    }

    #[inline(always)]
    fn place_items<S: Simd>(
        &mut self,
        simd: S,
        options: &Options,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let (level, mut prizes) = (self.level, 0);
        let prize = self.prize_code;
        let is_item = |codes: &[u8; 64]| {
            simd.among(codes, u128::from(u64::MAX) << code::KEY)
                | simd.equal(codes, code::EXIT)
                | simd.equal(codes, code::TREASURE)
        };
        memory::reserve(&mut self.items, level.count(is_item))?;
        self.rooms.each(level, meter, is_item, |item, _| {
            let (code, node) =
                (level.codes[item.index as usize], &mut self.nodes[item.node as usize]);
            let kind = u64::from(code < code::WALL) << (code % 64);
            (node.kinds, node.has_items) = (node.kinds | kind, true);
            node.prizes += u32::from(code == prize);
            prizes += usize::from(code == prize);
            self.key_kinds |= kind;
            self.items.push(item);
        })?;
        match options.goal {
            Goal::Exit => self.goal_prizes = prizes.min(1),
            Goal::Treasure => self.goal_prizes = prizes,
            Goal::Keys => self.goal_kinds = self.key_kinds,
        }
        if (self.goal_kinds, self.goal_prizes) == (0, 0) {
            return Err(Error::NoGoal { goal: options.goal });
        }
        if options.spent != 0 {
            let spent_key = |&item: &Thing| match self.tile(item) {
                Tile::Key(lock) if options.spent & lock.bit() != 0 => Some((item.node, lock)),
                _ => None,
            };
            self.spent_keys =
                metered::grouped(self.nodes.len(), self.items.len(), meter, |batch| {
                    self.items[batch].iter().filter_map(spent_key)
                })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn place_doors<S: Simd>(
        &mut self,
        simd: S,
        options: &Options,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let (level, rooms, around) = (self.level, &self.rooms, self.rooms.around());
        let around = &around[..if options.moves == Moves::Eight { 8 } else { 4 }];
        let is_door = |codes: &[u8; 64]| simd.among(codes, u128::from(u64::MAX) << code::DOOR);
        let (count, [_, rows, columns]) = (level.count(is_door), level.shape);
        // Each edge once, from a door to a room or to an earlier door.
        let mut edges: Vec<[u32; 2]> = Vec::new();
        memory::reserve(&mut self.doors, count)?;
        memory::reserve(&mut edges, count * around.len() + 2 * (rows + columns))?;
        rooms.each(level, meter, is_door, |door, spot| {
            let lock = Lock(level.codes[door.index as usize] - code::DOOR);
            self.nodes[door.node as usize].lock = Some(lock);
            self.door_kinds |= lock.bit();
            self.doors.push(door);
            let (mut sides, mut count) = ([WALLS; 9], 0);
            for &offset in around {
                let side = rooms.node_at(spot.wrapping_add_signed(offset));
                let is_new = sides.iter().fold(true, |is_new, &known| is_new & (known != side));
                sides[count] = side * u32::from(is_new);
                count += usize::from(is_new);
            }
            edges.extend(sides[..count].iter().map(|&side| [door.node, side]));
        })?;
        // Two doors that touch have found each other. The later one keeps the edge.
        let mut kept = 0;
        for batch in batches(0..edges.len()) {
            meter.advance(batch.len())?;
            for at in batch {
                let [door, side] = edges[at];
                edges[kept] = [door, side];
                kept += usize::from(side < door || self.nodes[side as usize].lock.is_none());
            }
        }
        edges.truncate(kept);
        if options.start == Start::Outside {
            let nodes = border(rows, columns).map(|(r, c)| rooms.node_at(rooms.spot([0, r, c])));
            let mut doors = memory::collect(nodes.filter(|&node| node > OUTSIDE))?;
            doors.sort_unstable();
            doors.dedup();
            memory::extend(&mut edges, doors.into_iter().map(|door| [door, OUTSIDE]))?;
        }
        self.neighbours = metered::grouped(self.nodes.len(), edges.len(), meter, |batch| {
            edges[batch].iter().flat_map(|&[a, b]| [(a, b), (b, a)])
        })?;
        Ok(())
    }
}
