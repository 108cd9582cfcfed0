//! A dominance rule for landmarks in dead ends.
//!
//! A *detour* leads to a landmark that lies alone in a dead end. It costs the same `d` steps, in and
//! out, whenever it is made, unless the walk ends there. Let state `s` lack the landmark, and `t` be
//! the same state with it, where `g(t) <= g(s) + d`. Any walk on from `s`, with the detour cut out,
//! is a walk on from `t` that is no longer in all. So `s` matters only to walks that end at the
//! landmark.
//!
//! A walk cannot end at two landmarks, nor at a key that another landmark needs. In those cases `s`
//! is dropped. Without this rule, each dead end that is passed twice would double the states.

use super::landmarks::Landmarks;
use super::site_graph::{Edge, SiteGraph};
use crate::level::Tile;
use crate::level::rulebook::Thing;

/// The way to a landmark that lies alone in a dead end, and nowhere else.
struct Detour {
    landmark: usize,
    item: Thing,
    /// The way in and out.
    steps: u64,
}

pub(super) struct Detours(Vec<Detour>);

impl Detours {
    pub(super) fn new(graph: &SiteGraph, landmarks: &Landmarks) -> Self {
        let mut seen = 0;
        let mut repeated = 0;
        for &here in &landmarks.at {
            repeated |= seen & here;
            seen |= here;
        }
        let detour = |site: usize| {
            let (&[item], &[edge]) = (&graph.things[site], &graph.edges[site]) else { return None };
            let only_here = landmarks.at[site] & !repeated;
            // An exit ends the walk.
            (only_here != 0 && item.code != Tile::Exit.code()).then(|| {
                let landmark = only_here.trailing_zeros() as usize;
                Detour { landmark, item, steps: there_and_back(graph, site, edge) }
            })
        };
        Self((0..graph.len()).filter_map(detour).collect())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the rule drops a state that is reached in `steps`, and lacks the `missing` landmarks.
    /// `steps_with` gives the steps to the same state with one more item, if that is known.
    #[inline(always)]
    pub(super) fn dominate(
        &self,
        steps: u64,
        missing: u128,
        landmarks: &Landmarks,
        mut steps_with: impl FnMut(Thing) -> Option<u64>,
    ) -> bool {
        // The state is worth keeping only if the walk can end at every detour that it has postponed.
        let mut has_postponed_one = false;
        for detour in self.0.iter().filter(|detour| missing >> detour.landmark & 1 != 0) {
            if steps_with(detour.item).is_some_and(|with| with <= steps + detour.steps) {
                if has_postponed_one || landmarks.is_awaited(detour.landmark, missing) {
                    return true;
                }
                has_postponed_one = true;
            }
        }
        false
    }
}

/// The steps from the site `end` along its one `edge` to the first fork or stop, and back.
fn there_and_back(graph: &SiteGraph, end: usize, mut edge: Edge) -> u64 {
    let both_ways = |edge: Edge| u64::from(edge.there) + u64::from(edge.back);
    let mut previous = end;
    let mut steps = both_ways(edge);
    while let [one, other] = graph.edges[edge.to as usize]
        && !graph.is_stop(edge.to as usize)
    {
        let onward = if one.to as usize == previous { other } else { one };
        previous = edge.to as usize;
        edge = onward;
        steps += both_ways(edge);
    }
    steps
}
