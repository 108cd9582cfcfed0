//! The landmarks of a level, and their order.
//!
//! A *landmark* is, as in automated planning, something that every winning walk must do: to step on a
//! target, on some key of a kind, or on one certain key of a kind whose doors need several. The usual
//! test finds them. Solve a relaxation, in which no key is used up, without one such key or kind. What
//! even that cannot reach comes after it in every real walk. If that is not won, it is a landmark.
//!
//! A set of landmarks is a `u128`: up to 64 of keys, and then up to 64 targets.

use std::mem::{replace, take};

use super::site_graph::{FAR, SiteGraph};
use crate::kernel::ones;
use crate::level::budget::{Budget, Stop};
use crate::level::rulebook::Thing;
use crate::level::{Lock, bits, metered};
use crate::{Error, memory};

/// The number of bits in a set of landmarks, and that of those for keys.
pub(super) const MAX_LANDMARKS: usize = 128;
pub(super) const KEY_LANDMARKS: usize = 64;

/// Each landmark may cost a search of the graph, so `landmarks * edges <= budget / BUDGET_DIVISOR`.
const BUDGET_DIVISOR: u64 = 16;

pub(super) struct Landmarks {
    pub(super) all: u128,
    /// Those that are met at each site.
    pub(super) at: Vec<u128>,
    /// For each of keys, those that are met only after it.
    pub(super) after: [u128; KEY_LANDMARKS],
    /// The bit of an inventory that is set once each has been met.
    bits: [usize; MAX_LANDMARKS],
}

impl Landmarks {
    pub(super) fn new(graph: &SiteGraph, budget: &mut Budget) -> Result<Self, Stop> {
        let keys = (0..KEY_LANDMARKS).zip(key_bits(graph));
        let targets = (KEY_LANDMARKS..MAX_LANDMARKS).zip(target_bits(graph)?);
        let mut landmarks =
            Self { all: 0, at: Vec::new(), after: [0; KEY_LANDMARKS], bits: [0; MAX_LANDMARKS] };
        let mut number_of_bit = metered::filled(64 * graph.rules.width(), None, &mut budget.meter)?;
        for (number, bit) in keys.chain(targets) {
            landmarks.all |= 1 << number;
            landmarks.bits[number] = bit;
            number_of_bit[bit] = Some(number as u8);
        }
        let met_by = |thing: &Thing| {
            let bits = thing.bit().into_iter().chain(thing.key().map(Lock::index));
            bits.filter_map(|bit| number_of_bit[bit]).fold(0, |set, number| set | 1_u128 << number)
        };
        let met_at = |site| {
            graph.things[site]
                .iter()
                .filter(|thing| thing.is_item())
                .fold(0, |set, item| set | met_by(item))
        };
        landmarks.at = memory::collect((0..graph.len()).map(met_at))?;

        let candidates = landmarks.all;
        for key in ones(keys_among(candidates)) {
            let (met, has_won) = landmarks.play_without(key, graph, budget)?;
            landmarks.after[key] = candidates & !met;
            landmarks.all &= !(u128::from(has_won) << key);
        }
        // Any subset gives a true bound, so a large graph makes do with fewer.
        let edges = graph.edges.items().len() as u64;
        let most = (budget.left() / BUDGET_DIVISOR / (edges + 1)).max(1);
        while u64::from(landmarks.all.count_ones()) > most {
            // Drops the lowest.
            landmarks.all &= landmarks.all - 1;
        }
        landmarks.at.iter_mut().chain(&mut landmarks.after).for_each(|set| *set &= landmarks.all);
        Ok(landmarks)
    }

    /// Those that a player with `inventory` has yet to meet.
    pub(super) fn missing(&self, inventory: &[u64]) -> u128 {
        let missing_from = |first: usize| {
            let is_missing = |number| u64::from(!bits::has(inventory, self.bits[first + number]));
            ones((self.all >> first) as u64)
                .fold(0, |set, number| set | is_missing(number) << number)
        };
        u128::from(missing_from(0)) | u128::from(missing_from(KEY_LANDMARKS)) << KEY_LANDMARKS
    }

    /// Whether a walk must go on after it has met `landmark`, to meet some that is `missing`.
    #[inline(always)]
    pub(super) fn is_awaited(&self, landmark: usize, missing: u128) -> bool {
        self.after.get(landmark).is_some_and(|later| later & missing != 0)
    }

    /// Plays the relaxation up to the sites at which `banned` is met. Returns what it meets, also at
    /// those, and whether it wins without them.
    fn play_without(
        &self,
        banned: usize,
        graph: &SiteGraph,
        budget: &mut Budget,
    ) -> Result<(u128, bool), Stop> {
        let rules = graph.rules;
        let mut inventory = memory::copied(&graph.first_inventory)?;
        let mut is_seen = memory::filled(graph.len(), false)?;
        let mut met = 0;
        let mut stack = vec![0];
        let mut shut_doors = Vec::new();
        let mut has_found_keys = false;
        while let Some(site) = stack.pop() {
            let things = &graph.things[site];
            budget.spend(1 + graph.edges[site].len() / 2)?;
            if !rules.can_enter(&inventory, things) {
                memory::push(&mut shut_doors, site)?;
            } else if self.at[site] >> banned & 1 != 0 {
                met |= self.at[site];
            } else {
                met |= self.at[site];
                for &item in things.iter().filter(|thing| thing.is_item()) {
                    has_found_keys |= item.key().is_some();
                    rules.take(&mut inventory, item);
                }
                for edge in graph.edges[site].iter().filter(|edge| edge.there != FAR) {
                    if !replace(&mut is_seen[edge.to as usize], true) {
                        memory::push(&mut stack, edge.to as usize)?;
                    }
                }
            }
            if stack.is_empty() && take(&mut has_found_keys) {
                std::mem::swap(&mut stack, &mut shut_doors);
            }
        }
        Ok((met, rules.has_won(&inventory)))
    }
}

/// The bits that tell if a kind of key has been stepped on, and then those of single keys.
fn key_bits(graph: &SiteGraph) -> impl Iterator<Item = usize> {
    let kinds = Lock::set(graph.things.items().iter().filter_map(|thing| thing.key()));
    let needs_several =
        Lock::all(kinds).map(|lock| &graph.rules.kinds[lock.index()]).filter(|kind| kind.need > 1);
    let is_in_graph =
        |&bit: &usize| graph.things.items().iter().any(|thing| thing.bit() == Some(bit));
    let single_keys = needs_several.flat_map(|kind| kind.keys.clone().take(KEY_LANDMARKS));
    ones(kinds).chain(single_keys.filter(is_in_graph))
}

/// The bits of the targets. Those in dead ends, and those far apart, give the highest bounds, and
/// come first.
fn target_bits(graph: &SiteGraph) -> Result<Vec<usize>, Error> {
    let mut chosen = Vec::new();
    for in_dead_end in [true, false] {
        let sites = (0..graph.len()).filter(|&site| (graph.edges[site].len() == 1) == in_dead_end);
        let things = sites.flat_map(|site| &graph.things[site]);
        let all = memory::collect(
            things.filter(|thing| thing.is_target()).filter_map(|thing| thing.bit()),
        )?;
        let count = all.len().min(MAX_LANDMARKS - KEY_LANDMARKS);
        for bit in (0..count).map(|nth| all[nth * all.len() / count]) {
            if !chosen.contains(&bit) {
                chosen.push(bit);
            }
        }
    }
    Ok(chosen)
}

/// The landmarks of keys in a set.
#[inline(always)]
pub(super) fn keys_among(landmarks: u128) -> u64 {
    landmarks as u64
}

/// The numbers of the landmarks in a set.
pub(super) fn members(landmarks: u128) -> impl Iterator<Item = usize> {
    let targets = (landmarks >> KEY_LANDMARKS) as u64;
    ones(keys_among(landmarks)).chain(ones(targets).map(|target| KEY_LANDMARKS + target))
}
