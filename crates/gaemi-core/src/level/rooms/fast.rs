//! The fast builder, for a level that has only tiles. Every edge has a door at one end or both, since
//! two rooms that touched would be one.

use super::graph::{Edge, Labels, Node, Rooms};
use super::runs::{OUTSIDE, Runs, WALLS};
use crate::kernel::{Simd, dispatch};
use crate::level::rulebook::{Rules, border, things_among};
use crate::level::tile::code;
use crate::level::{Moves, Options, metered};
use crate::lists::Lists;
use crate::progress::Meter;
use crate::{Error, memory, shape};

pub(super) fn build(rules: &Rules, options: &Options) -> Result<Rooms, Error> {
    let level = rules.level;
    let meter = &mut options.hook.meter("finding rooms", level.codes.len() as u64);
    let runs = Runs::new(level, options, meter)?;
    let (nodes, mut pairs) = dispatch!(simd => place_things(simd, rules, &runs, options, meter))?;
    let node_of = |cell| runs.node_of_cell(shape::index_of(level.shape, cell) as u32);
    if rules.start.is_none() {
        // The rooms on the border are part of the outside, so all other nodes there are doors.
        let cells = border(level.shape[1], level.shape[2]).map(|(row, column)| [0, row, column]);
        let mut doors = memory::collect(cells.filter_map(node_of).filter(|&node| node != OUTSIDE))?;
        doors.sort_unstable();
        doors.dedup();
        memory::extend(&mut pairs, doors.into_iter().map(|door| [door, OUTSIDE]))?;
    }
    let edge = |to| Edge { to, leads_there: true, leads_back: true, is_free: true };
    let edges = metered::grouped(runs.count, pairs.len(), meter, |batch| {
        pairs[batch].iter().flat_map(|&[a, b]| [(a, edge(b)), (b, edge(a))])
    })?;
    drop(pairs);
    let start = rules.start.and_then(node_of).unwrap_or(OUTSIDE);
    Rooms::new(rules, Labels::Runs(runs), edges, Lists::singletons(nodes)?, start, meter)
}

/// Returns the node of each thing, and pairs of a door and a node beside it.
#[inline(always)]
fn place_things<S: Simd>(
    simd: S,
    rules: &Rules,
    runs: &Runs,
    options: &Options,
    meter: &mut Meter,
) -> Result<(Vec<Node>, Vec<[Node; 2]>), Error> {
    let level = rules.level;
    let mut nodes = memory::with_capacity(rules.things.len())?;
    runs.for_each_cell(
        level,
        meter,
        #[inline(always)]
        |codes| things_among(simd, codes),
        |node, _| nodes.push(node),
    )?;

    let around = runs.around();
    let around = &around[..if options.moves == Moves::Eight { 8 } else { 4 }];
    let door_count = rules.things.iter().filter(|thing| !thing.is_item()).count();
    let mut pairs = memory::with_capacity(door_count * around.len())?;
    let mut is_earlier_door = metered::filled(runs.count, false, meter)?;
    runs.for_each_cell(
        level,
        meter,
        #[inline(always)]
        |codes| simd.among(codes, code::ALL_DOORS),
        #[inline(always)]
        |door, spot| {
            // The different nodes around the door, gathered without a branch. The slots from `count` on
            // hold `WALLS`, and there is one to spare, so a wall is never new.
            let mut sides = [WALLS; 9];
            let mut count = 0;
            for &offset in around {
                let side = runs.node_at(spot.wrapping_add_signed(offset));
                // Of two doors that touch, the earlier one has the pair.
                let is_new = !is_earlier_door[side as usize];
                let is_new = sides.iter().fold(is_new, |is_new, &known| is_new & (known != side));
                sides[count] = side * u32::from(is_new);
                count += usize::from(is_new);
            }
            pairs.extend(sides[..count].iter().map(|&side| [door, side]));
            is_earlier_door[door as usize] = true;
        },
    )?;
    Ok((nodes, pairs))
}
