//! The builder for any level. It takes strongly connected components twice.
//!
//! In the first graph, every item that matters is a node of its own, which shows which
//! [can be lost](super::drops). The others are then merged into the rooms around them.

use super::drops::Drops;
use super::graph::{Edge, Labels, Node, Rooms};
use super::tarjan::{NO_COMPONENT, components};
use crate::level::Options;
use crate::level::rulebook::{Board, Rules};
use crate::lists::Lists;
use crate::progress::Meter;
use crate::{Error, memory};

/// The units of work for each position, over all passes.
const PASSES: u64 = 8;

pub(super) fn build(rules: &Rules, options: &Options) -> Result<Rooms, Error> {
    let board = &Board::new(rules, options)?;
    let first_inventory = board.first_inventory()?;
    let steps = &board.steps;
    let meter = &mut options.hook.meter("finding rooms", PASSES * steps.len() as u64);

    let next = |from, tried: &mut u32| steps.next(from, tried);
    let is_apart = |position| board.is_spot(position);
    let (labels, count) = rooms_around(is_apart, steps.len(), board.positions(), next, meter)?;
    let mut pairs = Vec::new();
    for from in board.positions() {
        meter.advance(1)?;
        let node = labels[from as usize];
        let others = steps.after(from).map(|to| labels[to as usize]).filter(|&to| to != node);
        memory::extend(&mut pairs, others.map(|to| (node, to, false)))?;
    }
    let fine = assemble(board, labels, count, &pairs, meter)?;
    let drops = Drops::new(rules, &fine, &first_inventory, options)?;

    let next = |from, tried: &mut u32| fine.next_target(from, tried);
    let is_apart = |node| fine.lock(node).is_some() || drops.is_losable[node as usize];
    let (room_of, count) = rooms_around(is_apart, fine.len(), 0..fine.len() as Node, next, meter)?;
    pairs.clear();
    for from in 0..fine.len() as Node {
        meter.advance(1)?;
        let room = room_of[from as usize];
        let pair = |to| (room, room_of[to as usize], drops.is_free(from, to));
        memory::extend(&mut pairs, fine.targets(from).map(pair).filter(|pair| pair.1 != room))?;
    }
    let Labels::Positions(mut labels) = fine.labels else { unreachable!("they were made above") };
    for label in labels.iter_mut().filter(|label| **label != NO_COMPONENT) {
        *label = room_of[*label as usize];
    }
    let mut rooms = assemble(board, labels, count, &pairs, meter)?;
    for (&room, &is_losable) in room_of.iter().zip(&drops.is_losable) {
        rooms.is_optional[room as usize] = is_losable;
    }
    Ok(rooms)
}

/// As [`components`], but each vertex that `is_apart` is a component of its own.
fn rooms_around(
    is_apart: impl Fn(u32) -> bool,
    count: usize,
    roots: impl Iterator<Item = u32>,
    next: impl Fn(u32, &mut u32) -> Option<u32>,
    meter: &mut Meter,
) -> Result<(Vec<Node>, usize), Error> {
    components(
        count,
        roots,
        meter,
        |from, tried| if is_apart(from) { None } else { next(from, tried) },
    )
}

/// Returns the graph of `count` nodes. Each of the `pairs` is the two ends of a step, and whether it
/// is free even with no step straight back.
fn assemble(
    board: &Board,
    labels: Vec<Node>,
    count: usize,
    pairs: &[(Node, Node, bool)],
    meter: &mut Meter,
) -> Result<Rooms, Error> {
    let at_both_ends = |&(from, to, is_free): &(Node, Node, bool)| {
        let there = Edge { to, leads_there: true, leads_back: false, is_free };
        let back = Edge { to: from, leads_there: false, leads_back: true, is_free: false };
        [(from, there), (to, back)]
    };
    let mut edges = memory::collect(pairs.iter().flat_map(at_both_ends))?;
    meter.advance(edges.len())?;
    edges.sort_unstable_by_key(|&(from, edge)| (from, edge.to));
    edges.dedup_by(|(from, edge), (kept_from, kept)| {
        let is_same = (*from, edge.to) == (*kept_from, kept.to);
        if is_same {
            kept.leads_there |= edge.leads_there;
            kept.leads_back |= edge.leads_back;
            kept.is_free |= edge.is_free || (kept.leads_there && kept.leads_back);
        }
        is_same
    });

    let mut nodes_of = Lists::new();
    for &thing in &board.rules.things {
        meter.advance(1)?;
        let mut nodes: Vec<_> = board.positions_of(thing).map(|at| labels[at as usize]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes_of.push(nodes.into_iter())?;
    }
    let start = labels[board.steps.start as usize];
    let edges = Lists::grouped(count, edges.iter().copied())?;
    Rooms::new(board.rules, Labels::Positions(labels), edges, nodes_of, start, meter)
}
