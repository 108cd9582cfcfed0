//! What the searches of all vertices share, and the inner loop of their beams.

use super::beam::Beam;
use super::bearings::Bearings;
use super::bounds::Hops;
use super::frontier::Frontier;
use super::gate::{Entry, Gate};
use crate::Error;
use crate::kernel::prefetch;
use crate::memory::Zeroed;
use crate::progress::Hook;
use crate::surface::search::Targets;
use crate::surface::tolerance::GAIN;
use crate::surface::topology::{HalfEdge, Topology};

/// All that the legs depend on.
pub(crate) struct Scene<'a> {
    pub(super) topology: &'a Topology,
    targets: &'a Targets,
    /// The greatest distance.
    pub(super) limit: f64,
    /// The beams of a vertex *run away* if they cross more triangles than this.
    pub(super) max_crossings: usize,
    /// The rounding that the longest edge can leave in a distance.
    pub(super) noise: f64,
    pub(super) gates: Zeroed<Gate>,
    pub(super) hops: Hops,
    pub(super) bearings: Bearings,
}

impl<'a> Scene<'a> {
    /// About what it holds: the gates, and the hops and bearings.
    pub(crate) const BYTES_PER_TRIANGLE: usize = Entry::PER_TRIANGLE * size_of::<Gate>() + 128;

    /// No triangle may be irregular.
    pub(crate) fn new(
        topology: &'a Topology,
        targets: &'a Targets,
        limit: f64,
        max_crossings: usize,
        hook: &Hook,
    ) -> Result<Self, Error> {
        let work = Entry::PER_TRIANGLE * topology.triangles.len() + 2 * topology.points.len();
        let meter = &mut hook.meter("preparing", work as u64);
        Ok(Self {
            topology,
            targets,
            limit,
            max_crossings,
            noise: GAIN * topology.longest_edge,
            gates: Gate::all(topology, targets, meter)?,
            hops: Hops::new(topology, meter)?,
            bearings: Bearings::new(topology, meter)?,
        })
    }

    pub(super) fn node_count(&self) -> usize {
        self.topology.points.len() + self.targets.points.len()
    }

    pub(super) fn new_frontier(&self) -> Result<Frontier, Error> {
        Frontier::new(self.node_count(), self.topology.typical_step)
    }

    /// Returns each target inside the triangle of `edge`: its node, and where it lies in that frame.
    pub(super) fn targets_inside(&self, edge: HalfEdge) -> impl Iterator<Item = (u32, [f64; 2])> {
        self.targets.inside(edge).iter().map(move |&index| {
            let node = (self.topology.points.len() + index) as u32;
            (node, self.topology.to_frame(edge, self.targets.points[index].position))
        })
    }

    /// Returns a length beyond which a path to `node` is of no use.
    #[inline(always)]
    pub(super) fn bound(&self, bounds: &Frontier, node: u32) -> f64 {
        let known = bounds.distance(node);
        if known < self.limit { known } else { self.limit }
    }

    /// Drops the `beams` that are dominated, and takes those that just pass on into their next
    /// triangles. The few others move to `rest`, which must have room for all.
    #[inline(never)]
    pub(super) fn pass_on(&self, bounds: &Frontier, beams: &mut Vec<Beam>, rest: &mut Vec<Beam>) {
        let gates = &*self.gates;
        let mut kept = 0;
        for index in 0..beams.len() {
            let beam = beams[index];
            let gate = &gates[beam.entry.index()];
            let [left, right, _] = gate.vertices;
            let to_ends = [self.bound(bounds, left), self.bound(bounds, right)];
            if beam.is_dominated(gate, to_ends, self.noise) {
                continue;
            }
            if let Some(onward) = beam.passed_on(gate) {
                prefetch(gates.as_ptr().wrapping_add(onward.entry.index()).addr());
                beams[kept] = onward;
                kept += 1;
            } else {
                rest.push(beam);
            }
        }
        beams.truncate(kept);
    }
}
