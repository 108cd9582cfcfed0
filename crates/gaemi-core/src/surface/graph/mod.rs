//! The saddle vertex graph of Ying, Wang and He (2013), which makes the rows of a distance matrix
//! share their work.
//!
//! A shortest route bends only at saddles and singular vertices, so it is a chain of straight
//! *legs*. The graph holds every leg from such a vertex that could be a shortest route, so it is
//! exact. A row is then a search over the legs. A route that reaches a saddle goes on only into its
//! shadow, which has few of them.
//!
//! A *node* is a vertex, or a target inside a triangle. Those are numbered after the vertices.
//!
//! | File | Holds |
//! |---|---|
//! | `mod` | the graph |
//! | `row` | its search |
//! | `legs` | the legs from one vertex |
//! | `scene`, `beam`, `gate` | the rays that find them |
//! | `bounds` | the upper bounds that end a beam |
//! | `bearings` | the directions round a saddle |
//! | `frontier` | the labels and the queue of a search |

mod beam;
mod bearings;
mod bounds;
mod frontier;
mod gate;
mod legs;
mod row;
mod scene;
#[cfg(test)]
mod tests;

pub(super) use row::GraphSearch;
pub(super) use scene::Scene;

use self::bearings::Shadow;
use self::legs::{Leg, LegFinder};
use crate::batch::{self, BatchProgress, Halt};
use crate::lists::Lists;
use crate::progress::Hook;
use crate::{Error, memory};

/// The directions round a vertex are cut into equal *sectors*, with this many legs on average.
const LEGS_PER_SECTOR: usize = 4;

pub(super) struct SaddleGraph<'a> {
    scene: Scene<'a>,
    /// The legs from each vertex at which a route can bend, in the order of their departures.
    legs: Lists<Leg>,
    /// Where each sector begins among those legs, and where the last ends.
    sectors: Lists<u32>,
}

/// The work of finding the legs from some vertices, in all.
#[derive(Default)]
pub(super) struct Sample {
    pub(super) nodes: usize,
    pub(super) crossings: usize,
    pub(super) legs: usize,
}

/// A vertex has too many beams, or the graph too many legs.
struct TooLarge;

impl<'a> SaddleGraph<'a> {
    pub(super) const BYTES_PER_LEG: usize = size_of::<Leg>() + size_of::<u32>() / LEGS_PER_SECTOR;

    /// Finds the legs from `vertices`, only to count them. Returns `None` if their beams run away.
    pub(super) fn sample(
        scene: &Scene,
        vertices: &[u32],
        hook: &Hook,
    ) -> Result<Option<Sample>, Error> {
        let mut finder = LegFinder::new(scene)?;
        let mut sample = Sample::default();
        for &vertex in vertices {
            let Some(legs) = finder.legs_from(scene, vertex, hook)? else { return Ok(None) };
            sample.legs += legs.count();
            sample.nodes += finder.reached_count();
            sample.crossings += finder.crossings;
        }
        Ok(Some(sample))
    }

    /// Returns `None` if it would have more than `max_legs`, or if the beams of a vertex run away.
    pub(super) fn build(
        scene: Scene<'a>,
        max_legs: usize,
        threads: usize,
        hook: &Hook,
    ) -> Result<Option<Self>, Error> {
        let vertices = memory::collect(0..scene.topology.points.len() as u32)?;
        let progress = BatchProgress::new(hook, "preparing", vertices.len());
        let new_worker = || {
            let scene = &scene;
            let hook = progress.search_hook();
            let mut finder = LegFinder::new(scene)?;
            Ok(move |&vertex: &u32, found: &mut Vec<Leg>| {
                if scene.topology.can_bend_at(vertex) {
                    let legs = finder.legs_from(scene, vertex, &hook)?;
                    let first = found.len();
                    memory::extend(found, legs.ok_or(Halt::Receiver(TooLarge))?)?;
                    found[first..].sort_unstable_by_key(|leg| leg.departure);
                }
                Ok(memory::push(found, Leg::LIST_END)?)
            })
        };

        let mut legs = Lists::new();
        let mut sectors = Lists::new();
        let outcome = batch::in_order(&vertices, threads, new_worker, |found| {
            if legs.items().len() + found.len() > max_legs {
                return Err(Halt::Receiver(TooLarge));
            }
            for with_end in found.split_inclusive(|leg| leg.end == Leg::LIST_END.end) {
                let list = &with_end[..with_end.len() - 1];
                legs.push(list.iter().copied())?;
                sectors.push(sector_bounds(list))?;
                progress.advance(1)?;
            }
            Ok(())
        });
        match outcome {
            Ok(()) => Ok(Some(Self { scene, legs, sectors })),
            Err(Halt::Receiver(TooLarge)) => Ok(None),
            Err(Halt::Work(error)) => Err(error),
        }
    }

    /// Returns the legs on which a shortest route can leave `vertex`, after its `arrival` there. Some
    /// others come with them.
    #[inline(always)]
    fn onward_legs(&self, vertex: u32, arrival: u16) -> [&[Leg]; 2] {
        let legs = &self.legs[vertex as usize];
        let Some(Shadow { first, last }) = Shadow::behind(self.scene.topology, vertex, arrival)
        else {
            return [legs, &[]];
        };
        let bounds = &self.sectors[vertex as usize];
        let from = bounds[sector_of(first, legs)] as usize;
        let to = bounds[sector_of(last, legs) + 1] as usize;
        if first <= last { [&legs[from..to], &[]] } else { [&legs[from..], &legs[..to]] }
    }
}

/// Returns the sector of a `bearing`, at a vertex with these `legs`.
#[inline(always)]
fn sector_of(bearing: u16, legs: &[Leg]) -> usize {
    let count = (legs.len() / LEGS_PER_SECTOR) as u64;
    ((u64::from(bearing) * count) >> u16::BITS) as usize
}

fn sector_bounds(legs: &[Leg]) -> impl ExactSizeIterator<Item = u32> {
    let mut bound = 0;
    (0..sector_of(u16::MAX, legs) + 2).map(move |sector| {
        let is_before = |leg: &&Leg| sector_of(leg.departure, legs) < sector;
        bound += legs[bound..].iter().take_while(is_before).count();
        bound as u32
    })
}
