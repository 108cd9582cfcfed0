//! The doors that can be walked around.
//!
//! Doors of one lock that touch count as one *gate*, and the other nodes next to it are its *sides*.
//! A gate is needless if it has one side. If every edge leads both ways, it also is if the
//! playthrough reaches all its sides before it opens.

use super::rounds::NEVER;
use crate::Error;
use crate::level::metered;
use crate::level::rooms::{Node, NodeSet, Rooms};
use crate::progress::Meter;

/// Returns, for each node, whether it is a needless door.
pub(in crate::level) fn needless_doors(
    rooms: &Rooms,
    round_of_node: &[u32],
    meter: &mut Meter,
) -> Result<Vec<bool>, Error> {
    let is_two_way = rooms.edges.items().iter().all(|edge| edge.leads_there);
    let around = |node: Node| rooms.edges[node as usize].iter().map(|edge| edge.to);
    let round = |node: Node| round_of_node[node as usize];
    let mut is_judged = metered::filled(rooms.len(), false, meter)?;
    let mut is_needless = metered::filled(rooms.len(), false, meter)?;
    let mut gate = NodeSet::new(rooms.len())?;
    for node in 0..rooms.len() as Node {
        let Some(lock) = rooms.lock(node).filter(|_| !is_judged[node as usize]) else { continue };
        let is_of_gate = |&node: &Node| rooms.lock(node) == Some(lock);
        meter.advance(gate.flood([node], |node| around(node).filter(is_of_gate)))?;
        let doors = || gate.members.iter().copied();
        let sides = || doors().flat_map(around).filter(|node| !is_of_gate(node));

        let opening = doors().map(round).fold(NEVER, u32::min);
        let last_side = sides().map(round).max().unwrap_or(NEVER);
        let has_one_side = || sides().min() == sides().max();
        // A locked exit leads nowhere, but is still needed.
        let can_go = last_side != NEVER
            && ((is_two_way && last_side < opening) || has_one_side())
            && !doors().any(|door| rooms.has_items(door));
        for door in doors() {
            is_judged[door as usize] = true;
            is_needless[door as usize] = can_go;
        }
    }
    Ok(is_needless)
}
