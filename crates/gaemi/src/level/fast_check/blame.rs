//! Why things are out of reach.

use std::collections::VecDeque;
use std::sync::Arc;

use super::map::Map;
use crate::kernel::ones;
use crate::level::cycle::shortest_cycle;
use crate::level::metered::{self, BATCH};
use crate::level::{Cause, Lock, ShutDoor, Tile};
use crate::progress::Meter;
use crate::{Error, memory};

/// The parts of a level that play never enters, apart from the shut doors at their edge.
#[derive(Default)]
pub(super) struct Blame {
    /// Part 0 is all that is walled off, and has no doors.
    pub(super) part_of_node: Vec<u32>,
    pub(super) doors_of_part: Vec<Vec<ShutDoor>>,
}

impl Blame {
    /// `kinds_had` are the kinds of key that some game holds at some time.
    pub(super) fn new(
        map: &Map,
        reached: &[bool],
        kinds_had: u64,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let is_edge =
            |node: u32| map.neighbours[node as usize].iter().any(|&side| reached[side as usize]);
        let mut edge = Vec::new();
        let mut is_fenced = memory::copied(reached)?;
        for batch in map.doors.chunks(BATCH) {
            meter.advance(batch.len())?;
            for door in batch {
                if !reached[door.node as usize] && is_edge(door.node) {
                    memory::push(&mut edge, door)?;
                    is_fenced[door.node as usize] = true;
                }
            }
        }

        // Floods each part, and notes the kinds of door that every way to a node leads through.
        let mut part_of_node = metered::filled(map.nodes.len(), 0_u32, meter)?;
        let mut through = metered::filled(map.nodes.len(), u64::MAX, meter)?;
        let own = |node: u32| map.nodes[node as usize].lock.map_or(0, Lock::bit);
        let (mut gates, mut parts, mut queue) = (Vec::new(), 1, VecDeque::new());
        for (nth, door) in edge.iter().enumerate() {
            meter.advance(1)?;
            let first_gate = gates.len();
            for &side in
                map.neighbours[door.node as usize].iter().filter(|&&side| !is_fenced[side as usize])
            {
                let known = part_of_node[side as usize];
                let part = if known == 0 { parts } else { known };
                parts += u32::from(known == 0);
                if !gates[first_gate..].contains(&(part, nth)) {
                    memory::push(&mut gates, (part, nth))?;
                }
                memory::push_back(&mut queue, (side, own(door.node)))?;
                while let Some((node, kinds)) = queue.pop_front() {
                    meter.advance(1)?;
                    let kinds = through[node as usize] & (kinds | own(node));
                    let was_in = std::mem::replace(&mut part_of_node[node as usize], part) == part;
                    if std::mem::replace(&mut through[node as usize], kinds) != kinds || !was_in {
                        let sides = map.neighbours[node as usize].iter();
                        for &next in sides.filter(|&&next| !is_fenced[next as usize]) {
                            memory::push_back(&mut queue, (next, kinds))?;
                        }
                    }
                }
            }
        }
        let gates = metered::grouped(parts as usize, gates.len(), meter, |batch| {
            gates[batch].iter().copied()
        })?;

        // For each kind that is never had, the kinds of door that its keys lie behind.
        let kinds_of =
            |part| gates[part].iter().fold(0, |kinds, &nth: &usize| kinds | own(edge[nth].node));
        let mut edge_kinds = memory::with_capacity(gates.len())?;
        for part in 0..gates.len() {
            meter.advance(1 + gates[part].len())?;
            edge_kinds.push(kinds_of(part));
        }
        let mut behind = [0; 64];
        for (node, &part) in part_of_node.iter().enumerate().filter(|&(_, &part)| part != 0) {
            meter.advance(1)?;
            for kind in ones(map.nodes[node].kinds & !kinds_had) {
                behind[kind] |= edge_kinds[part as usize] | through[node];
            }
        }
        let cycles: Vec<Arc<[Lock]>> =
            (0..64).map(|kind| shortest_cycle(&behind, kind).into()).collect();
        let describe = |&nth: &usize| {
            let Tile::Door(lock) = map.tile(*edge[nth]) else { unreachable!("it is in `doors`") };
            let cycle = cycles[lock.index()].clone();
            let cause = match lock.bit() {
                kind if kinds_had & kind != 0 => Cause::TooFewKeys,
                kind if map.key_kinds & kind == 0 => Cause::NoKey,
                _ if cycle.is_empty() => Cause::KeyOutOfReach,
                _ => Cause::KeyBehindOwnDoor,
            };
            ShutDoor { cell: map.cell(edge[nth].index), lock, cause, cycle }
        };
        let mut doors_of_part = memory::with_capacity(gates.len())?;
        for part in 0..gates.len() {
            let mut doors = memory::with_capacity(gates[part].len())?;
            for batch in gates[part].chunks(BATCH) {
                meter.advance(batch.len())?;
                doors.extend(batch.iter().map(describe));
            }
            doors_of_part.push(doors);
        }
        Ok(Self { part_of_node, doors_of_part })
    }
}
