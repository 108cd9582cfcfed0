//! The part of the lower bound for the edges that lie on loops: spanning trees, with bridges free.

use hashbrown::HashMap;

use super::board::Board;
use super::graph::Edge;
use super::spread::Spread;
use crate::kernel::ones;
use crate::level::budget::{Budget, Stop};
use crate::level::metered;
use crate::memory;

pub(super) struct Loops {
    /// For each aim, the distance from each site, and from each other aim.
    from_site: Vec<Vec<u32>>,
    from_aim: Vec<[u32; 128]>,
    /// The length of the spanning tree of a set of aims.
    trees: HashMap<u128, u64>,
}

fn each(aims: u128) -> impl Iterator<Item = usize> {
    ones(aims as u64).chain(ones((aims >> 64) as u64).map(|bit| bit + 64))
}

impl Loops {
    pub(super) fn new(
        board: &Board,
        aims: u128,
        loop_of_site: &[u32],
        spread: &mut Spread,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let graph = board.graph;
        let free_bridges = |site: usize| {
            graph.edges[site].iter().map(move |&Edge { to, steps }| {
                let steps = if loop_of_site[site] == loop_of_site[to as usize] { steps } else { 0 };
                (site as u32, Edge { to, steps })
            })
        };
        let edges = metered::grouped(graph.len(), graph.len(), &mut budget.meter, |sites| {
            sites.flat_map(free_bridges)
        })?;
        let mut from_site = vec![Vec::new(); 128];
        let mut from_aim = memory::filled(128, [u32::MAX; 128])?;
        for aim in each(aims) {
            from_site[aim] = metered::filled(graph.len(), 0, &mut budget.meter)?;
            let sources = (0..graph.len()).filter(|&site| board.aim_at(site) == 1 << aim);
            let work = spread.run(&edges, sources, &mut budget.meter, |site, steps| {
                from_site[aim][site] = steps;
                for other in each(board.aim_at(site)) {
                    from_aim[aim][other] = steps.min(from_aim[aim][other]);
                }
                true
            })?;
            budget.charge(work)?;
        }
        Ok(Self { from_site, from_aim, trees: HashMap::new() })
    }

    /// No walk from `site` to all the `missing` aims has fewer steps off the bridges.
    pub(super) fn span(
        &mut self,
        missing: u128,
        site: usize,
        budget: &mut Budget,
    ) -> Result<u64, Stop> {
        let count = missing.count_ones() as usize;
        budget.spend(4 + count / 4)?;
        let tree = match self.trees.get(&missing) {
            Some(&tree) => tree,
            None => {
                budget.spend(32 + count * count / 16)?;
                let tree = self.spanning_tree(missing);
                let more = 2 * self.trees.len() + 1;
                self.trees.try_reserve(1).map_err(|_| memory::refused::<(u128, u64)>(more))?;
                self.trees.insert(missing, tree);
                tree
            }
        };
        let distances = each(missing).map(|aim| u64::from(self.from_site[aim][site]));
        let (near, far) =
            distances.fold((u64::MAX, 0), |(near, far), steps| (near.min(steps), far.max(steps)));
        Ok(far.max(near + tree))
    }

    /// Prim's algorithm.
    fn spanning_tree(&self, aims: u128) -> u64 {
        // An aim that is not yet in the tree, below its distance from the tree.
        let mut outside = [0_u64; 128];
        let mut count =
            each(aims).zip(&mut outside).map(|(aim, slot)| *slot = !0 << 32 | aim as u64).count();
        let (mut length, mut nearest) = (0, 0);
        while count > 1 {
            let distances = &self.from_aim[outside[nearest] as usize % 128];
            count -= 1;
            outside[nearest] = outside[count];
            let mut least = u64::MAX;
            for (at, entry) in outside[..count].iter_mut().enumerate() {
                let aim = *entry % 128;
                *entry = (*entry).min(u64::from(distances[aim as usize]) << 32 | aim);
                least = least.min(*entry & !0 << 32 | at as u64);
            }
            (length, nearest) = (length + (least >> 32), least as u32 as usize);
        }
        length
    }
}
