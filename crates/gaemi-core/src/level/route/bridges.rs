//! A lower bound on the steps that a walk takes on bridges.
//!
//! A bridge is an edge that the graph falls apart without, whichever way edges lead. The bridges join the graph's
//! 2-edge-connected *components* into the *bridge tree*. Each is crossed at least as often as the
//! order of landmarks forces: meet all that can be met on this side, cross, and so on.
//!
//! ```text
//! b . . A . @ . . a . B . >       `@` to `A` is crossed twice, and `@` to `a` three times
//! ```
//!
//! If that leaves the walk on the other side from where it ends, it crosses once more. The end is
//! not known, so the bound is the least over all components in which a walk can end.

use std::mem::swap;

use super::landmarks::{KEY_LANDMARKS, Landmarks, keys_among};
use super::site_graph::SiteGraph;
use crate::kernel::ones;
use crate::level::cuts::Cuts;
use crate::level::metered::{self, BATCH};
use crate::progress::Meter;
use crate::{Error, memory};

/// The units of work in finding how often one bridge is crossed.
const BRIDGE_WORK: usize = 2;

/// A node of the bridge tree. They are numbered in preorder, so a subtree is a range of numbers.
#[derive(Clone, Copy, Default)]
struct Component {
    parent: usize,
    /// The length of the bridge from its parent.
    steps: i64,
    /// The last component of its subtree.
    last: usize,
    /// The landmarks that can be met in this component.
    here: u128,
    /// Those that can be met in its subtree, and outside that. A lock with two keys may be in both.
    inside: u128,
    outside: u128,
}

impl Component {
    /// How often a walk must cross the bridge from its parent to meet all that is `missing`.
    /// `after` has the landmarks that wait for each of the `awaited` keys.
    #[inline(always)]
    fn crossings(
        &self,
        starts_inside: bool,
        mut missing: u128,
        awaited: u64,
        after: &[u128; KEY_LANDMARKS],
    ) -> i64 {
        let mut crossings = 0;
        let mut this_side = if starts_inside { &self.inside } else { &self.outside };
        let mut other_side = if starts_inside { &self.outside } else { &self.inside };
        loop {
            // All is met on this side but what lies across, or waits for a key that does.
            let across = missing & !this_side;
            if across == 0 {
                return crossings;
            }
            let mut blocked = across;
            for key in ones(keys_among(across) & awaited) {
                blocked |= after[key];
            }
            missing &= blocked;
            crossings += 1;
            swap(&mut this_side, &mut other_side);
        }
    }
}

pub(super) struct BridgeTree {
    /// The first is the root, which holds the start.
    components: Vec<Component>,
    component_of_site: Vec<u32>,
    /// A buffer: for each component, what ending there adds to a walk that ends in the root.
    endings: Vec<i64>,
}

impl BridgeTree {
    /// Also returns, for each site, the first site that it shares a loop with. An edge is a bridge
    /// exactly if that differs between its ends.
    pub(super) fn new(
        graph: &SiteGraph,
        landmarks: &Landmarks,
        meter: &mut Meter,
    ) -> Result<(Self, Vec<u32>), Error> {
        let cuts = Cuts::new(graph.len(), 0, meter, |site, tried| {
            let edge = graph.edges[site].get(*tried as usize);
            *tried += 1;
            edge.map(|edge| edge.to as usize)
        })?;
        let mut components = vec![Component { here: landmarks.at[0], ..Component::default() }];
        let mut component_of_site = metered::filled(graph.len(), 0_u32, meter)?;
        let mut root_of_site = memory::copied(&component_of_site)?;
        for visit in 1..cuts.len() {
            meter.advance(1)?;
            let site = cuts.node(visit);
            let above = cuts.node(cuts.parent(visit));
            component_of_site[site] = component_of_site[above];
            root_of_site[site] = root_of_site[above];
            if cuts.is_behind_bridge(visit) {
                root_of_site[site] = site as u32;
                let parent = component_of_site[above] as usize;
                let bridge = graph.edges[site].iter().find(|edge| edge.to as usize == above);
                let steps = bridge.map_or(0, |edge| i64::from(edge.there.min(edge.back)));
                // A door that is only ever passed through makes one bridge of the two beside it.
                if parent > 0 && graph.edges[above].len() == 2 && !graph.is_stop(above) {
                    components[parent].steps += steps;
                } else {
                    let number = components.len();
                    component_of_site[site] = number as u32;
                    let leaf = Component { parent, steps, last: number, ..Component::default() };
                    memory::push(&mut components, leaf)?;
                }
            }
            let component = &mut components[component_of_site[site] as usize];
            component.here |= landmarks.at[site];
        }
        gather_sides(&mut components, meter)?;
        let endings = memory::filled(components.len(), 0)?;
        Ok((Self { components, component_of_site, endings }, root_of_site))
    }

    /// The units of work in one call of [`least_steps`](Self::least_steps).
    pub(super) fn work(&self) -> usize {
        BRIDGE_WORK * self.components.len()
    }

    /// No walk from `site` to all the `missing` landmarks has fewer steps on bridges.
    pub(super) fn least_steps(
        &mut self,
        missing: u128,
        landmarks: &Landmarks,
        site: usize,
        meter: &mut Meter,
    ) -> Result<u64, Error> {
        let place = self.component_of_site[site] as usize;
        // The missing keys that another missing landmark waits for. A walk cannot end at those.
        let mut awaited = 0_u64;
        for key in ones(keys_among(missing)) {
            awaited |= u64::from(landmarks.is_awaited(key, missing)) << key;
        }
        let possible_ends = missing & !u128::from(awaited);

        // The steps of a walk that ends in the root, and the least that a possible end adds to them.
        let mut total = 0;
        let mut best_ending =
            if self.components[0].here & possible_ends != 0 { 0 } else { i64::MAX };
        let endings = &mut self.endings[..self.components.len()];
        for (number, component) in (1..endings.len()).zip(&self.components[1..]) {
            if number % BATCH == 0 {
                meter.advance(BRIDGE_WORK * BATCH)?;
            }
            let starts_inside = (number..=component.last).contains(&place);
            let crossings = component.crossings(starts_inside, missing, awaited, &landmarks.after);
            let is_left_inside = starts_inside != (crossings % 2 == 1);
            // The root is outside every subtree. To end inside this one instead saves the last
            // crossing out of it, or costs one more into it.
            total += (crossings + i64::from(is_left_inside)) * component.steps;
            let change = if is_left_inside { -component.steps } else { component.steps };
            let ending = endings[component.parent] + change;
            endings[number] = ending;
            if component.here & possible_ends != 0 {
                best_ending = best_ending.min(ending);
            }
        }
        meter.advance(BRIDGE_WORK * (self.components.len() % BATCH))?;
        Ok((total + best_ending) as u64)
    }
}

/// Fills in the range of each subtree, and what it and its outside hold.
fn gather_sides(components: &mut [Component], meter: &mut Meter) -> Result<(), Error> {
    // The landmarks in the components from each number on.
    let mut suffix = memory::filled(components.len() + 1, 0)?;
    for number in (0..components.len()).rev() {
        meter.advance(1)?;
        let Component { parent, last, here, inside, .. } = components[number];
        suffix[number] = suffix[number + 1] | here;
        components[number].inside = inside | here;
        components[parent].inside |= inside | here;
        components[parent].last = components[parent].last.max(last);
    }
    // Outside a subtree is all that comes before its range, or after it.
    let mut prefix = 0;
    for component in components {
        meter.advance(1)?;
        component.outside = prefix | suffix[component.last + 1];
        prefix |= component.here;
    }
    Ok(())
}
