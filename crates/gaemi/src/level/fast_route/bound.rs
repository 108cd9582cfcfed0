//! A lower bound on the rest of a walk: the sum of one for its bridges and one for its other edges.
//!
//! A bridge is an edge that the graph falls apart without. It is crossed at least as often as the
//! order of keys forces: do all that can be done on this side, cross, and so on. Where the walk ends
//! decides whether it crosses once more.
//!
//! ```text
//! b . . A . @ . . a . B . >       `@` to `A` is crossed twice, and `@` to `a` three times
//! ```
//!
//! With the bridges made free, the walk is still no shorter than a tree that spans the missing aims.

use super::board::Board;
use super::loops::Loops;
use super::spread::Spread;
use crate::kernel::ones;
use crate::level::budget::{Budget, Stop};
use crate::level::cuts::Cuts;
use crate::level::metered;
use crate::progress::Meter;
use crate::{Error, memory};

/// The units of work in finding how often one bridge is crossed.
const BRIDGE_WORK: usize = 2;

/// A part of the graph between bridges. Parts form a tree, in which parents come first.
#[derive(Clone, Copy, Default)]
struct Part {
    parent: usize,
    /// The length of the bridge from its parent.
    steps: i64,
    /// The last part of its subtree.
    last: usize,
    /// The aims that can be met in this part, in its subtree, and outside that.
    here: u128,
    inside: u128,
    outside: u128,
}

pub(super) struct Bound {
    /// The aims that every winning walk meets.
    pub(super) aims: u128,
    /// For each kind of key, the aims that cannot be met before it.
    after: [u128; 64],
    parts: Vec<Part>,
    part_of_site: Vec<u32>,
    /// For each part, what ending there adds to the bridges' share.
    endings: Vec<i64>,
    loops: Option<Loops>,
}

impl Bound {
    pub(super) fn new(
        board: &Board,
        spread: &mut Spread,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let graph = board.graph;
        let mut after = order_of_keys(board, budget)?;
        let needed = (0..64).filter(|&kind| after[kind] & board.goal() != 0);
        let mut aims = needed.fold(board.goal(), |aims, kind| aims | 1 << kind);
        // Any of the aims give a bound, so a large graph makes do with fewer.
        let most = (budget.left() / 16 / (graph.edges.items().len() as u64 + 1)).max(1);
        while u64::from(aims.count_ones()) > most {
            aims &= aims - 1;
        }
        after.iter_mut().for_each(|later| *later &= aims);

        let cuts = Cuts::new(graph.len(), 0, &mut budget.meter, |site, tried| {
            *tried += 1;
            graph.edges[site].get(*tried as usize - 1).map(|edge| edge.to as usize)
        })?;
        let mut parts = vec![Part::default()];
        let mut part_of_site = metered::filled(graph.len(), 0_u32, &mut budget.meter)?;
        // For each site, the first of those that it shares a loop with.
        let mut loop_of_site = memory::copied(&part_of_site)?;
        for visit in 1..cuts.len() {
            budget.meter.advance(1)?;
            let (site, above) = (cuts.node(visit), cuts.node(cuts.parent(visit)));
            (part_of_site[site], loop_of_site[site]) = (part_of_site[above], loop_of_site[above]);
            if cuts.is_behind_bridge(visit) {
                loop_of_site[site] = site as u32;
                let bridge = graph.edges[site].iter().find(|edge| edge.to as usize == above);
                let (parent, steps) =
                    (part_of_site[above] as usize, bridge.map_or(0, |edge| edge.steps).into());
                // A door that is only ever passed through makes one bridge of the two beside it.
                if parent > 0 && graph.edges[above].len() == 2 && !board.is_stop(above) {
                    parts[parent].steps += steps;
                } else {
                    part_of_site[site] = parts.len() as u32;
                    let part = Part { parent, steps, last: parts.len(), ..Part::default() };
                    memory::push(&mut parts, part)?;
                }
            }
            parts[part_of_site[site] as usize].here |= board.aim_at(site) & aims;
        }
        gather_sides(&mut parts, &mut budget.meter)?;

        let is_tree = graph.edges.items().len() < 2 * graph.len();
        let loops = (!is_tree)
            .then(|| Loops::new(board, aims, &loop_of_site, spread, budget))
            .transpose()?;
        let endings = memory::filled(parts.len(), 0)?;
        Ok(Self { aims, after, endings, parts, part_of_site, loops })
    }

    /// Whether a walk from the state `row` must go on after it has met `aim`.
    pub(super) fn is_awaited(&self, row: &[u64], aim: usize) -> bool {
        self.after.get(aim).is_some_and(|later| later & !Board::aims_met(row) != 0)
    }

    /// The least number of steps that win from the state `row`.
    pub(super) fn steps_left(&mut self, row: &[u64], budget: &mut Budget) -> Result<u64, Stop> {
        let (missing, site) = (self.aims & !Board::aims_met(row), Board::site(row));
        if missing == 0 {
            return Ok(0);
        }
        budget.charge(BRIDGE_WORK * self.parts.len())?;
        let place = self.part_of_site[site] as usize;
        let bridges = self.over_bridges(missing, place, &mut budget.meter)?;
        Ok(bridges
            + self.loops.as_mut().map_or(Ok(0), |loops| loops.span(missing, site, budget))?)
    }

    fn over_bridges(
        &mut self,
        missing: u128,
        place: usize,
        meter: &mut Meter,
    ) -> Result<u64, Error> {
        let keys = ones(missing as u64).filter(|&kind| self.after[kind] & missing != 0);
        let awaited = keys.fold(0_u64, |kinds, kind| kinds | 1 << kind);
        let last_aims = missing & !u128::from(awaited);
        let (mut total, mut least) =
            (0, if self.parts[0].here & last_aims != 0 { 0 } else { i64::MAX });
        for (number, part) in self.parts.iter().enumerate().skip(1) {
            if number % metered::BATCH == 0 {
                meter.advance(BRIDGE_WORK * metered::BATCH)?;
            }
            let (mut is_inside, mut left) = ((number..=part.last).contains(&place), missing);
            loop {
                let away = left & !if is_inside { part.inside } else { part.outside };
                let mut waiting = away;
                for kind in ones(away as u64 & awaited) {
                    waiting |= self.after[kind];
                }
                left &= waiting;
                if left == 0 {
                    break;
                }
                (total, is_inside) = (total + part.steps, !is_inside);
            }
            // The total is for a walk that ends in the first part.
            total += if is_inside { part.steps } else { 0 };
            self.endings[number] =
                self.endings[part.parent] + if is_inside { -part.steps } else { part.steps };
            least =
                if part.here & last_aims != 0 { least.min(self.endings[number]) } else { least };
        }
        meter.advance(BRIDGE_WORK * (self.parts.len() % metered::BATCH))?;
        Ok((total + least) as u64)
    }
}

/// For each kind of key, the aims that are out of reach without it.
fn order_of_keys(board: &Board, budget: &mut Budget) -> Result<[u128; 64], Stop> {
    let (graph, mut after) = (board.graph, [0; 64]);
    let all = (0..graph.len()).fold(0, |aims, site| aims | board.aim_at(site));
    let mut is_met = metered::filled(graph.len(), false, &mut budget.meter)?;
    // A site is in one of the two lists at a time, and only the start can be there twice.
    let mut stack = memory::with_capacity(graph.len() + 1)?;
    for banned in ones(all as u64) {
        budget.charge(graph.edges.items().len() / 2)?;
        let (mut aims, mut shut) = (0, Vec::new());
        is_met.fill(false);
        stack.push(0);
        while let Some(site) = stack.pop() {
            budget.meter.advance(1)?;
            let (kind, aim) = (board.kind_needed(site), board.aim_at(site));
            if kind == 1 << banned {
                continue;
            } else if kind & !((aims | aim) as u64) != 0 {
                memory::push(&mut shut, site)?;
                continue;
            } else if (aim & !aims) as u64 != 0 {
                stack.append(&mut shut);
            }
            aims |= aim;
            let next = graph.edges[site].iter().map(|edge| edge.to as usize);
            stack.extend(next.filter(|&next| !std::mem::replace(&mut is_met[next], true)));
        }
        after[banned] = all & !aims & !(1 << banned);
    }
    Ok(after)
}

/// Fills in what each subtree and its outside hold.
fn gather_sides(parts: &mut [Part], meter: &mut Meter) -> Result<(), Error> {
    let mut before = 0;
    let mut onward = memory::filled(parts.len() + 1, 0)?;
    for number in (0..parts.len()).rev() {
        meter.advance(1)?;
        let Part { parent, last, here, inside, .. } = parts[number];
        (parts[number].inside, onward[number]) = (inside | here, onward[number + 1] | here);
        parts[parent].inside |= inside | here;
        parts[parent].last = parts[parent].last.max(last);
    }
    for part in parts {
        meter.advance(1)?;
        part.outside = before | onward[part.last + 1];
        before |= part.here;
    }
    Ok(())
}
