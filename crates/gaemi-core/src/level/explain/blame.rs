//! Why things are out of reach.
//!
//! The *cut* is the doors that some play comes to, but none opens. An item is blamed on those that
//! lead to it. What lies beyond the cut falls into strongly connected components, each with one list
//! of such doors.

use std::cmp::Reverse;

use super::causes::Causes;
use crate::level::rooms::{Flow, NO_COMPONENT, Node, Rooms, components};
use crate::level::rulebook::{Rules, Thing};
use crate::level::tile::LOCKS;
use crate::level::{Lock, ShutDoor, metered};
use crate::progress::Meter;
use crate::{Error, memory};

/// The shut doors before each node that play never enters.
#[derive(Default)]
pub(in crate::level) struct Blame {
    /// Nodes that no door of the cut leads to have none.
    component_of: Vec<u32>,
    /// Only for the components with items.
    doors: Vec<Vec<ShutDoor>>,
}

impl Blame {
    pub(in crate::level) fn new(
        rules: &Rules,
        rooms: &Rooms,
        reached: &[bool],
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let mut cut = Vec::new();
        let mut is_within = memory::copied(reached)?;
        for node in (0..rooms.len() as Node).filter(|&node| !reached[node as usize]) {
            meter.advance(1)?;
            if rooms.lock(node).is_some() && rooms.sources(node).any(|from| reached[from as usize])
            {
                memory::push(&mut cut, node)?;
                is_within[node as usize] = true;
            }
        }
        if cut.is_empty() {
            return Ok(Self::default());
        }
        let is_beyond = |&node: &Node| !is_within[node as usize];
        let next = |node, tried: &mut u32| {
            std::iter::from_fn(|| rooms.next_target(node, tried)).find(is_beyond)
        };
        let (component_of, count) = components(rooms.len(), cut.iter().copied(), meter, next)?;
        let beyond = |node| rooms.targets(node).filter(is_beyond);
        let doors = doors_before(rooms, &cut, &component_of, count, beyond, meter)?;

        // For each node, the locks that every way to it passes a door of.
        let mut unavoidable = Flow::new(rooms.len(), 1)?;
        cut.iter().try_for_each(|&door| unavoidable.meet(door, &[Lock::set(rooms.lock(door))]))?;
        let pass = |locks: &mut [u64], node| locks[0] |= Lock::set(rooms.lock(node));
        unavoidable.spread(beyond, pass, |work| meter.advance(work))?;

        let kinds_had = kinds_had(rules, rooms, reached);
        let door = |&number: &u32| rules.things[number as usize];
        let mut cut_locks = metered::filled(count, None, meter)?;
        let mut waits_for = [0; LOCKS];
        for node in (0..rooms.len() as Node).filter(|&node| rooms.has_items(node)) {
            let Some(&[locks]) = unavoidable.at(node) else { continue };
            meter.advance(1)?;
            let component = component_of[node as usize] as usize;
            let of_cut = || Lock::set(doors[component].iter().map(door).filter_map(Thing::door));
            let locks = locks | *cut_locks[component].get_or_insert_with(of_cut);
            let keys = Lock::set(rooms.items_in(rules, node).filter_map(Thing::key));
            Lock::all(keys & !kinds_had).for_each(|lock| waits_for[lock.index()] |= locks);
        }

        let causes = Causes::new(&waits_for, rules.key_kinds, kinds_had);
        let describe = |door: Thing| Some(causes.shut_door(rules.cell(door.cell), door.door()?));
        let mut described = memory::with_capacity(count)?;
        for (numbers, locks) in doors.iter().zip(cut_locks) {
            let numbers = if locks.is_some() { &numbers[..] } else { &[] };
            meter.advance(1 + numbers.len())?;
            described.push(memory::collect(numbers.iter().map(door).filter_map(describe))?);
        }
        Ok(Self { component_of, doors: described })
    }

    /// The doors that keep a player from the items of `node`. If it is walled off, there are none.
    pub(in crate::level) fn doors_before(&self, node: Node) -> &[ShutDoor] {
        let component = self.component_of.get(node as usize);
        component
            .and_then(|&component| self.doors.get(component as usize))
            .map_or(&[], Vec::as_slice)
    }
}

/// The kinds whose keys some game holds at some time.
fn kinds_had(rules: &Rules, rooms: &Rooms, reached: &[bool]) -> u64 {
    let held = Lock::all(u64::MAX).filter(|lock| rules.kinds[lock.index()].held > 0);
    let nodes = (0..rooms.len() as Node).filter(|&node| reached[node as usize]);
    Lock::set(held.chain(nodes.flat_map(|node| rooms.items_in(rules, node)).filter_map(Thing::key)))
}

/// Returns, for each of `count` components, the doors of the `cut` that lead to it, as rising numbers
/// of things.
fn doors_before<Next: Iterator<Item = Node>>(
    rooms: &Rooms,
    cut: &[Node],
    component_of: &[u32],
    count: usize,
    beyond: impl Fn(Node) -> Next,
    meter: &mut Meter,
) -> Result<Vec<Vec<u32>>, Error> {
    let mut doors = metered::filled(count, Vec::new(), meter)?;
    for &node in cut {
        let own = rooms.doors[node as usize].map(|door| door.thing);
        memory::extend(&mut doors[component_of[node as usize] as usize], own)?;
    }
    let mut edges = Vec::new();
    for (node, &from) in (0..).zip(component_of).filter(|&(_, &from)| from != NO_COMPONENT) {
        meter.advance(1)?;
        let others = beyond(node).map(|to| component_of[to as usize]).filter(|&to| to != from);
        memory::extend(&mut edges, others.map(|to| (to as usize, from as usize)))?;
    }
    // An edge leads to a component with a lower number, so each list is whole before it is passed on.
    edges.sort_unstable_by_key(|&edge| Reverse(edge));
    edges.dedup();
    for edges in edges.chunk_by(|one, other| one.0 == other.0) {
        let mut all = memory::collect(edges.iter().flat_map(|&(_, from)| &doors[from]).copied())?;
        meter.advance(all.len())?;
        all.sort_unstable();
        all.dedup();
        doors[edges[0].0] = all;
    }
    Ok(doors)
}
