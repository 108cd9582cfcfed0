//! Jump point search (Harabor and Grastien, 2011 and 2014): A* that passes over the cells at which a
//! diagonal-first route cannot turn.
//!
//! A *jump point* is a cell at which a solid neighbour *forces* a turn to be tried. A straight jump is
//! one scan. A diagonal one scans both ways from each of its cells, and queues only what those find.
//!
//! The queue has a bucket for each tenth of a step, and no order within one. So a cell may be expanded
//! again at a lower cost, and the search ends only with the bucket of the best route.

use std::collections::VecDeque;

use super::cost::{self, Cost, DIAGONAL, NO_WAY, STRAIGHT};
use super::lanes::{Around, Cell, DIAGONALS, Lanes, STRAIGHTS, Stops, lane_of, moved};
use crate::memory::Zeroed;
use crate::progress::Meter;
use crate::volume::query::{Phase, Query};
use crate::{Error, memory};

/// A bucket holds the keys that agree above so many bits.
const BUCKET_BITS: u32 = 27;
/// The units of work in expanding a node. One is a diagonal step with its two scans.
const NODE_WORK: usize = 8;

/// A way to a jump point. Nodes are numbered from 1, so that 0 stands for none.
#[derive(Clone, Copy, Default)]
struct Node {
    cell: Cell,
    cost: Cost,
    /// The last step of the way.
    step: [i8; 2],
    parent: u32,
    next_in_bucket: u32,
}

pub(super) struct JumpSearch {
    stops: Stops,
    tree: Tree,
}

struct Tree {
    nodes: Vec<Node>,
    /// The best node of each cell.
    best: Zeroed<u32>,
    /// The last node of each bucket, from the one with the number `first_bucket`.
    buckets: VecDeque<u32>,
    first_bucket: u64,
    goal: Cell,
    /// The cost of the best route so far, and its last node.
    bound: Cost,
    arrival: u32,
}

impl JumpSearch {
    pub(super) fn new(lanes: &Lanes) -> Result<Self, Error> {
        let stops = if lanes.cuts_corners {
            // A solid cell beside the lane ends.
            lanes.stops(|[one, _, other]: Around| !one[1] & one[2] | !other[1] & other[2])?
        } else {
            // It has just ended.
            lanes.stops(|[one, _, other]: Around| !one[0] & one[1] | !other[0] & other[1])?
        };
        let best = Zeroed::sparse(lanes.sides[0] * lanes.sides[1])?;
        let (nodes, buckets) = Default::default();
        let tree =
            Tree { nodes, best, buckets, first_bucket: 0, goal: [0; 2], bound: NO_WAY, arrival: 0 };
        Ok(Self { stops, tree })
    }

    /// Returns the cost of a shortest route between two open cells if there is one, and the work done.
    pub(super) fn search(
        &mut self,
        lanes: &Lanes,
        query: &mut Query,
        ends: [Cell; 2],
    ) -> Result<(Option<Cost>, usize), Error> {
        let Self { stops, tree } = self;
        let work = stops.with(lanes, ends[1], |stops| {
            tree.grow(lanes, stops, ends, &mut query.cell_meter(Phase::Searching))
        });
        let lower_bound = tree.bound.min(tree.first_bucket << BUCKET_BITS);
        query.raise_lower_bound((lower_bound / STRAIGHT) as f64 * query.rules.shortest_step);
        Ok(((tree.bound != NO_WAY).then_some(tree.bound), work?))
    }

    /// Returns the cells of the route that the last search found.
    pub(super) fn points(&self, meter: &mut Meter) -> Result<Vec<[usize; 3]>, Error> {
        let Tree { ref nodes, goal, bound, arrival, .. } = self.tree;
        let point = |[row, column]: Cell| [0, row as usize, column as usize];
        let mut points = memory::with_capacity((bound / STRAIGHT) as usize + 1)?;
        points.push(point(goal));
        let mut node = nodes[arrival as usize];
        while node.parent != 0 {
            let (end, parent) = (node.cell, nodes[node.parent as usize]);
            let gaps = [0, 1].map(|axis| end[axis] - parent.cell[axis]);
            let steps = gaps[0].abs().max(gaps[1].abs());
            meter.advance(steps as usize)?;
            // Diagonal steps come first, so each coordinate changes until it is right.
            let after =
                |steps: i32| [0, 1].map(|axis| parent.cell[axis] + gaps[axis].clamp(-steps, steps));
            points.extend((0..steps).rev().map(after).map(point));
            node = parent;
        }
        points.reverse();
        Ok(points)
    }
}

impl Tree {
    fn grow(
        &mut self,
        lanes: &Lanes,
        stops: &Stops,
        [start, goal]: [Cell; 2],
        meter: &mut Meter,
    ) -> Result<usize, Error> {
        let best = &mut *self.best;
        self.nodes.drain(..).for_each(|node| best[lanes.index(node.cell)] = 0);
        self.nodes.push(Node { cost: NO_WAY, ..Node::default() });
        self.buckets.clear();
        self.first_bucket = cost::between(start, goal) >> BUCKET_BITS;
        (self.goal, self.bound) = (goal, NO_WAY);
        self.offer(lanes, start, 0, [0; 2], 0)?;

        let mut work = 0;
        while let Some(last) = self.buckets.front_mut() {
            let number = *last;
            if number == 0 {
                self.buckets.pop_front();
                self.first_bucket += 1;
                if self.first_bucket << BUCKET_BITS >= self.bound {
                    break;
                }
                continue;
            }
            let node = self.nodes[number as usize];
            *last = node.next_in_bucket;
            let is_best = self.best[lanes.index(node.cell)] == number;
            if is_best && node.cost + cost::between(node.cell, goal) < self.bound {
                let steps = NODE_WORK + self.expand(lanes, stops, node, number)?;
                meter.advance(steps)?;
                work += steps;
            }
        }
        Ok(work)
    }

    /// Makes the jumps that may follow `node`. Returns the number of diagonal steps.
    #[inline(always)]
    fn expand(
        &mut self,
        lanes: &Lanes,
        stops: &Stops,
        node: Node,
        number: u32,
    ) -> Result<usize, Error> {
        let Node { cell, cost, .. } = node;
        let step @ [rows, columns] = node.step.map(i32::from);
        let mut work = 0;
        let straight = |tree: &mut Self, step: Cell| {
            let lane = lane_of(step, usize::from(step[0] == 0));
            tree.jump_straight(lanes, stops, cell, lane, cost, number)
        };
        let mut diagonal = |tree: &mut Self, step: Cell| {
            work += tree.jump_diagonally(lanes, stops, cell, step, cost, number)?;
            Ok::<(), Error>(())
        };
        let is_solid = |offset: Cell| !lanes.is_open(moved(cell, offset, 1));

        if step == [0; 2] {
            STRAIGHTS.into_iter().try_for_each(|step| straight(self, step))?;
            DIAGONALS.into_iter().try_for_each(|step| diagonal(self, step))?;
        } else if rows != 0 && columns != 0 {
            // Only where corners are cut does a diagonal jump end.
            for (part, other) in [([rows, 0], [0, columns]), ([0, columns], [rows, 0])] {
                straight(self, part)?;
                if is_solid(moved([0; 2], part, -1)) {
                    diagonal(self, moved(other, part, -1))?;
                }
            }
            diagonal(self, step)?;
        } else {
            for side in [[columns, rows], [-columns, -rows]] {
                if lanes.cuts_corners && is_solid(side) {
                    diagonal(self, moved(side, step, 1))?;
                } else if !lanes.cuts_corners && is_solid(moved(side, step, -1)) & !is_solid(side) {
                    straight(self, side)?;
                    diagonal(self, moved(side, step, 1))?;
                }
            }
            straight(self, step)?;
        }
        Ok(work)
    }

    #[inline(always)]
    fn jump_straight(
        &mut self,
        lanes: &Lanes,
        stops: &Stops,
        from: Cell,
        lane: usize,
        cost: Cost,
        parent: u32,
    ) -> Result<(), Error> {
        let steps = stops.scan(lanes, lane, from);
        let to = moved(from, STRAIGHTS[lane], steps);
        if !lanes.is_open(to) {
            return Ok(());
        }
        self.offer(lanes, to, cost + STRAIGHT * steps as Cost, STRAIGHTS[lane], parent)
    }

    /// Returns the number of steps.
    fn jump_diagonally(
        &mut self,
        lanes: &Lanes,
        stops: &Stops,
        mut cell: Cell,
        step: Cell,
        mut cost: Cost,
        parent: u32,
    ) -> Result<usize, Error> {
        let [rows, columns] = step;
        let mut steps = 0;
        while lanes.can_step(cell, step) {
            cell = moved(cell, step, 1);
            cost += DIAGONAL;
            steps += 1;
            let is_open = |offset| lanes.is_open(moved(cell, offset, 1));
            let is_forced = lanes.cuts_corners
                && (!is_open([-rows, 0]) & is_open([-rows, columns])
                    | !is_open([0, -columns]) & is_open([rows, -columns]));
            if is_forced || cell == self.goal {
                self.offer(lanes, cell, cost, step, parent)?;
                break;
            }
            self.jump_straight(lanes, stops, cell, lane_of(step, 0), cost, parent)?;
            self.jump_straight(lanes, stops, cell, lane_of(step, 1), cost, parent)?;
        }
        Ok(steps)
    }

    /// Queues a way to `cell` if it is the best so far.
    #[inline(always)]
    fn offer(
        &mut self,
        lanes: &Lanes,
        cell: Cell,
        cost: Cost,
        step: Cell,
        parent: u32,
    ) -> Result<(), Error> {
        let best = &mut self.best[lanes.index(cell)];
        if cost >= self.nodes[*best as usize].cost {
            return Ok(());
        }
        let number = u32::try_from(self.nodes.len())
            .map_err(|_| memory::refused::<Node>(self.nodes.len()))?;
        *best = number;
        if cell == self.goal {
            (self.bound, self.arrival) = (cost, number);
        }
        let bucket =
            (((cost + cost::between(cell, self.goal)) >> BUCKET_BITS) - self.first_bucket) as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, 0);
        }
        let next_in_bucket = std::mem::replace(&mut self.buckets[bucket], number);
        memory::push(
            &mut self.nodes,
            Node { cell, cost, step: step.map(|change| change as i8), parent, next_in_bucket },
        )
    }
}
