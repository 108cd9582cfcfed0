//! A lower bound on the steps that a walk takes on loops, that is, on the edges that are no bridges.
//!
//! This is the spanning-tree heuristic for the travelling salesman, on the graph with every door
//! open and every bridge free. A walk goes to some missing landmark first, and from there joins all
//! the others. So it is no shorter than the way to the nearest plus a minimum spanning tree of them
//! all. Nor is it shorter than the way to any of them, and on to the exit.

use hashbrown::HashMap;

use super::dijkstra::Dijkstra;
use super::landmarks::{KEY_LANDMARKS, Landmarks, MAX_LANDMARKS, members};
use super::site_graph::{Edge, FAR, SiteGraph};
use crate::level::budget::{Budget, Stop};
use crate::level::rulebook::Thing;
use crate::level::{Tile, metered};
use crate::memory;

/// The units of work in looking a tree up.
const LOOKUP_WORK: usize = 4;
/// The distances from a site that can be read in one unit of work.
const DISTANCES_PER_UNIT: usize = 4;
/// The units that a new tree costs for its place in the table.
const TREE_WORK: usize = 32;
/// Prim's algorithm takes a unit of work for so many ordered pairs of landmarks.
const PAIRS_PER_UNIT: usize = 16;

pub(super) struct LoopBound {
    /// For each landmark, the distance from each site to the nearest site that meets it.
    to_site: Vec<Vec<u32>>,
    /// For each two landmarks, the least distance between sites that meet them, in either direction.
    between: Vec<[u32; MAX_LANDMARKS]>,
    /// For each landmark, the least distance from there to an exit that ends the walk, or 0.
    onward: [u32; MAX_LANDMARKS],
    /// The length of the minimum spanning tree of each set of landmarks that has been asked for.
    trees: HashMap<u128, u64>,
}

impl LoopBound {
    /// An edge is a bridge if `root_of_site` differs between its ends.
    pub(super) fn new(
        graph: &SiteGraph,
        landmarks: &Landmarks,
        root_of_site: &[u32],
        dijkstra: &mut Dijkstra,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let backwards = |site: usize, edge: &Edge| {
            let is_bridge = root_of_site[site] != root_of_site[edge.to as usize];
            if is_bridge && edge.back != FAR { 0 } else { edge.back }
        };
        let is_exit = |thing: &Thing| thing.code == Tile::Exit.code();
        let exit = graph.things.items().iter().any(is_exit).then_some(KEY_LANDMARKS);
        let mut to_site = vec![Vec::new(); MAX_LANDMARKS];
        let mut between = memory::filled(MAX_LANDMARKS, [FAR; MAX_LANDMARKS])?;
        let mut onward = [if exit.is_some() { FAR } else { 0 }; MAX_LANDMARKS];
        for landmark in members(landmarks.all) {
            to_site[landmark] = metered::filled(graph.len(), FAR, &mut budget.meter)?;
            let sources = (0..graph.len()).filter(|&site| landmarks.at[site] >> landmark & 1 != 0);
            let work =
                dijkstra.run(graph, sources, backwards, &mut budget.meter, |site, steps| {
                    to_site[landmark][site] = steps;
                    for other in members(landmarks.at[site]) {
                        let least = steps.min(between[landmark][other]);
                        between[landmark][other] = least;
                        between[other][landmark] = least;
                        if exit == Some(landmark) {
                            onward[other] = steps.min(onward[other]);
                        }
                    }
                    true
                })?;
            budget.charge(work)?;
        }
        Ok(Self { to_site, between, onward, trees: HashMap::new() })
    }

    /// No walk from `site` to all the `missing` landmarks has fewer steps off the bridges.
    pub(super) fn least_steps(
        &mut self,
        missing: u128,
        site: usize,
        budget: &mut Budget,
    ) -> Result<u64, Stop> {
        let count = missing.count_ones() as usize;
        budget.spend(LOOKUP_WORK + count / DISTANCES_PER_UNIT)?;
        let tree = match self.trees.get(&missing) {
            Some(&tree) => tree,
            None => {
                budget.spend(TREE_WORK + count * count / PAIRS_PER_UNIT)?;
                let tree = self.spanning_tree(missing);
                let grown = 2 * self.trees.len() + 1;
                self.trees.try_reserve(1).map_err(|_| memory::refused::<(u128, u64)>(grown))?;
                self.trees.insert(missing, tree);
                tree
            }
        };
        let mut nearest = u64::MAX;
        let mut longest = 0;
        for landmark in members(missing) {
            let steps = u64::from(self.to_site[landmark][site]);
            nearest = nearest.min(steps);
            longest = longest.max(steps + u64::from(self.onward[landmark]));
        }
        Ok(longest.max(nearest + tree))
    }

    /// The length of a minimum spanning tree of `landmarks`, by Prim's algorithm.
    fn spanning_tree(&self, landmarks: u128) -> u64 {
        // An entry has a distance in its high half and a number in its low half, so the least entry
        // gives both without a branch.
        const DISTANCE: u64 = !0 << 32;
        // The landmarks that are not yet in the tree, each with its distance from the tree.
        let mut outside = [0_u64; MAX_LANDMARKS];
        let mut count = 0;
        for (landmark, entry) in members(landmarks).zip(&mut outside) {
            *entry = DISTANCE | landmark as u64;
            count += 1;
        }
        let mut length = 0;
        // The slot of the landmark that joins the tree next.
        let mut nearest = 0;
        while count > 1 {
            let distances = &self.between[outside[nearest] as usize % MAX_LANDMARKS];
            count -= 1;
            outside[nearest] = outside[count];
            let mut least = u64::MAX;
            for (slot, entry) in outside[..count].iter_mut().enumerate() {
                let landmark = *entry % MAX_LANDMARKS as u64;
                let offered = (u64::from(distances[landmark as usize]) << 32) | landmark;
                *entry = (*entry).min(offered);
                least = least.min((*entry & DISTANCE) | slot as u64);
            }
            length += least >> 32;
            nearest = least as u32 as usize;
        }
        length
    }
}
