//! The doors that can be walked around.
//!
//! Doors of one lock that touch count as one *gate*, and the other nodes next to it are its *sides*.
//! A gate is needless if all its sides lie in one strongly connected part of the level without doors.
//! If every edge leads both ways, it also is if the playthrough reaches all its sides before it opens.

use std::mem::replace;

use super::rounds::NEVER;
use crate::level::metered;
use crate::level::rooms::{Node, Rooms, components};
use crate::progress::Meter;
use crate::{Error, memory};

/// Returns, for each node, whether it is a needless door.
pub(in crate::level) fn needless_doors(
    rooms: &Rooms,
    round_of: &[u32],
    meter: &mut Meter,
) -> Result<Vec<bool>, Error> {
    let nodes = 0..rooms.len() as Node;
    let is_two_way = rooms.edges.items().iter().all(|edge| edge.leads_there);
    // Only optional items divide such a part into several nodes.
    let next = |node, tried: &mut u32| {
        rooms.next_target(node, tried).filter(|_| rooms.lock(node).is_none())
    };
    let parts =
        rooms.has_leaps.then(|| components(rooms.len(), nodes.clone(), meter, next)).transpose()?;
    let part_of = |node: Node| parts.as_ref().map_or(node, |(parts, _)| parts[node as usize]);

    let mut is_seen = metered::filled(rooms.len(), false, meter)?;
    let mut is_needless = metered::filled(rooms.len(), false, meter)?;
    let mut gate = memory::with_capacity(rooms.len())?;
    for first in nodes {
        if rooms.lock(first).is_none() || replace(&mut is_seen[first as usize], true) {
            continue;
        }
        gate.clear();
        gate.push(first);
        // The rounds in which the gate opens, and in which its last side is reached.
        let (mut opening, mut last_side) = (NEVER, 0);
        let (mut least_part, mut greatest_part) = (u32::MAX, 0);
        let mut has_items = false;
        let mut done = 0;
        while let Some(&door) = gate.get(done) {
            done += 1;
            let edges = &rooms.edges[door as usize];
            meter.advance(1 + edges.len())?;
            opening = opening.min(round_of[door as usize]);
            has_items |= rooms.has_items(door);
            for next in edges.iter().map(|edge| edge.to) {
                if rooms.lock(next) != rooms.lock(first) {
                    last_side = last_side.max(round_of[next as usize]);
                    least_part = least_part.min(part_of(next));
                    greatest_part = greatest_part.max(part_of(next));
                } else if !replace(&mut is_seen[next as usize], true) {
                    gate.push(next);
                }
            }
        }
        let are_sides_reached = least_part <= greatest_part && last_side != NEVER;
        let has_way_round = least_part == greatest_part || (is_two_way && last_side < opening);
        // A locked exit leads nowhere, but is still needed.
        gate.iter().for_each(|&door| {
            is_needless[door as usize] = are_sides_reached && has_way_round && !has_items
        });
    }
    Ok(is_needless)
}
