//! Upper bounds for the distances from a vertex: the lengths of paths in short hops. A hop runs
//! along an edge, or straight across one to the vertex opposite.

use glam::DVec2;

use super::frontier::Frontier;
use crate::lists::Lists;
use crate::progress::Meter;
use crate::surface::topology::{HalfEdge, Topology};
use crate::{Error, memory};

/// The hops from each vertex: where each ends, and its length.
pub(super) struct Hops(Lists<(u32, f64)>);

impl Hops {
    pub(super) fn new(topology: &Topology, meter: &mut Meter) -> Result<Self, Error> {
        let mut lists = Lists::new();
        let mut hops = Vec::new();
        for vertex in 0..topology.points.len() {
            for &corner in &topology.fans[vertex] {
                let ahead = (topology.start(corner.next()), topology.side(corner).length);
                let behind = topology.side(corner.previous());
                memory::extend(&mut hops, [ahead, (behind.start, behind.length)])?;
                memory::extend(&mut hops, hop_across(topology, corner.next()))?;
            }
            hops.sort_unstable_by_key(|&(end, _)| end);
            hops.dedup_by_key(|&mut (end, _)| end);
            lists.push(hops.drain(..))?;
            meter.advance(1)?;
        }
        Ok(Self(lists))
    }

    /// Gives `bounds` the length of the shortest path from `source` to each vertex, up to `limit`.
    pub(super) fn search(
        &self,
        source: u32,
        limit: f64,
        bounds: &mut Frontier,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        bounds.begin_at(source);
        bounds.push(source);
        let mut batch = Vec::new();
        while bounds.pop_batch(&mut batch, meter)? {
            for &vertex in &batch {
                let distance = bounds.distance(vertex);
                for &(end, length) in &self.0[vertex as usize] {
                    let further = distance + length;
                    if further <= limit && bounds.improve(end, further) {
                        bounds.push(end);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Returns the hop from the apex of `edge` to the apex on its other side, if that crosses the edge.
fn hop_across(topology: &Topology, edge: HalfEdge) -> Option<(u32, f64)> {
    let side = topology.side(edge);
    let twin = Some(side.link.edge()).filter(|&twin| twin != edge)?;
    let near = DVec2::from(topology.apex(edge));
    let [x, y] = topology.apex(twin);
    let far = DVec2::new(if topology.start(twin) == side.start { x } else { side.length - x }, -y);
    let crossing = near.x + (far.x - near.x) * near.y / (near.y - far.y);
    let end = topology.start(twin.previous());
    (0.0..=side.length).contains(&crossing).then_some((end, near.distance(far)))
}
