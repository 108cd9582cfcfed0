//! Builds a topology: measures the triangles, links those that share an edge, and finds the
//! saddles.

use std::f64::consts::TAU;

use glam::DVec3;

use super::half_edge::{HalfEdge, Link};
use super::thin::{mark_bundles, mark_slivers};
use super::triangle::{IndexedTriangle, Triangle, TriangleKind};
use super::{FanCursor, Topology, VertexKind};
use crate::lists::Lists;
use crate::progress::{Hook, Meter};
use crate::sets::Sets;
use crate::surface::tolerance::NARROW;
use crate::{Error, memory};

/// The number of a vertex that is in no triangle.
pub(crate) const UNUSED: u32 = u32::MAX;

/// The typical step is at least this fraction of the mean edge. Where most triangles are slivers, a
/// search would otherwise spend its time on empty buckets.
const MIN_STEP: f64 = 1.0 / 64.0;

/// The result of [`connect`].
pub(crate) struct Connected {
    pub(crate) topology: Topology,
    /// For each of the points given, its number in the topology, or [`UNUSED`].
    pub(crate) vertex_numbers: Vec<u32>,
    pub(crate) non_manifold_edges: usize,
}

/// Joins `indexed` triangles, whose corners are numbers of `all_points`.
///
/// There must be at least one triangle, and no edge of one may have a length of zero.
pub(crate) fn connect(
    all_points: &[DVec3],
    indexed: &[IndexedTriangle],
    hook: &Hook,
) -> Result<Connected, Error> {
    let count = indexed.len() as u64;

    // Three passes over the triangles.
    let meter = &mut hook.meter("measuring", 3 * count);
    let mut vertex_numbers = memory::filled(all_points.len(), UNUSED)?;
    let mut points = memory::with_capacity(all_points.len().min(3 * indexed.len()))?;
    let mut triangles = memory::with_capacity(indexed.len())?;
    for triangle in indexed {
        // Number the vertices by first use, so that they inherit the triangles' spatial order.
        let corners = triangle.corners.map(|given| {
            let number = &mut vertex_numbers[given as usize];
            if *number == UNUSED {
                *number = points.len() as u32;
                points.push(all_points[given as usize]);
            }
            *number
        });
        triangles.push(Triangle::new(corners, triangle.face, &points));
        meter.advance(1)?;
    }
    let EdgeLengths { longest_edge, typical_step } = edge_lengths(&triangles, meter)?;
    mark_slivers(&mut triangles, longest_edge, meter)?;

    // Up to five passes over the triangles.
    let meter = &mut hook.meter("connecting", 5 * count);
    let fans = fans(&triangles, points.len())?;
    let components = components(&triangles, points.len(), meter)?;
    let vertex_kinds = Vec::new();
    let mut topology =
        Topology { points, triangles, fans, vertex_kinds, components, longest_edge, typical_step };
    let non_manifold = link_rings(&mut topology, meter)?;
    topology.vertex_kinds = classify_vertices(&topology, meter)?;
    // This comes last, since a corner that is only opposite to such an edge is not singular.
    for edge in non_manifold.half_edges {
        topology.triangles[edge.triangle()].kind = TriangleKind::Irregular;
    }
    mark_bundles(&mut topology, meter)?;
    Ok(Connected { topology, vertex_numbers, non_manifold_edges: non_manifold.edge_count })
}

struct EdgeLengths {
    longest_edge: f64,
    typical_step: f64,
}

/// Measures the edges. The typical step is the median of the triangles' shortest sides.
fn edge_lengths(triangles: &[Triangle], meter: &mut Meter) -> Result<EdgeLengths, Error> {
    let mut shortest_sides = memory::with_capacity(triangles.len())?;
    let mut longest_edge = 0.0_f64;
    let mut sum = 0.0;
    for triangle in triangles {
        let [a, b, c] = triangle.sides.map(|side| side.length);
        shortest_sides.push(a.min(b).min(c));
        longest_edge = longest_edge.max(a).max(b).max(c);
        sum = sum + a + b + c;
        meter.advance(1)?;
    }
    let (_, &mut median, _) =
        shortest_sides.select_nth_unstable_by(triangles.len() / 2, f64::total_cmp);
    let mean = sum / (3 * triangles.len()) as f64;
    Ok(EdgeLengths { longest_edge, typical_step: median.max(MIN_STEP * mean) })
}

/// Groups the half-edges by the vertex that they start at.
fn fans(triangles: &[Triangle], vertex_count: usize) -> Result<Lists<HalfEdge>, Error> {
    let starts = (0..triangles.len()).flat_map(|triangle| {
        let sides = &triangles[triangle].sides;
        HalfEdge::of_triangle(triangle).map(|edge| (sides[edge.side()].start, edge))
    });
    Lists::grouped(vertex_count, starts)
}

/// The connected component of each vertex, by union-find.
fn components(
    triangles: &[Triangle],
    vertex_count: usize,
    meter: &mut Meter,
) -> Result<Vec<u32>, Error> {
    let mut sets = Sets::new(vertex_count)?;
    for Triangle { sides: [a, b, c], .. } in triangles {
        sets.merge(a.start, b.start);
        sets.merge(a.start, c.start);
        meter.advance(1)?;
    }
    let (components, _count) = sets.into_numbers();
    Ok(components)
}

/// The edges that have more than two triangles.
#[derive(Default)]
struct NonManifold {
    edge_count: usize,
    half_edges: Vec<HalfEdge>,
}

/// A half-edge to or from the current vertex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spoke {
    /// The vertex at its other end.
    neighbour: u32,
    edge: HalfEdge,
    is_outgoing: bool,
}

/// Links the half-edges of each edge into a ring. An edge is handled at its lower vertex.
fn link_rings(topology: &mut Topology, meter: &mut Meter) -> Result<NonManifold, Error> {
    let mut non_manifold = NonManifold::default();
    let mut spokes = Vec::new();
    for vertex in 0..topology.points.len() as u32 {
        spokes.clear();
        let fan = &topology.fans[vertex as usize];
        memory::reserve(&mut spokes, 2 * fan.len())?;
        for &outgoing in fan {
            let incoming = outgoing.previous();
            let ahead = topology.start(outgoing.next());
            let behind = topology.start(incoming);
            if ahead > vertex {
                spokes.push(Spoke { neighbour: ahead, edge: outgoing, is_outgoing: true });
            }
            if behind > vertex {
                spokes.push(Spoke { neighbour: behind, edge: incoming, is_outgoing: false });
            }
        }
        meter.advance(triangle_share(fan))?;

        spokes.sort_unstable();
        for ring in spokes.chunk_by(|a, b| a.neighbour == b.neighbour) {
            let is_manifold = ring.len() <= 2;
            for (index, &Spoke { edge, is_outgoing, .. }) in ring.iter().enumerate() {
                let next = ring[(index + 1) % ring.len()];
                topology.triangles[edge.triangle()].sides[edge.side()].link =
                    Link::to(next.edge, next.is_outgoing != is_outgoing, !is_manifold);
            }
            if !is_manifold {
                non_manifold.edge_count += 1;
                let half_edges = ring.iter().map(|spoke| spoke.edge);
                memory::extend(&mut non_manifold.half_edges, half_edges)?;
            }
        }
    }
    Ok(non_manifold)
}

/// Returns the work for a fan, in triangles: each triangle is in three fans.
fn triangle_share(fan: &[HalfEdge]) -> usize {
    fan.len().div_ceil(3)
}

fn classify_vertices(topology: &Topology, meter: &mut Meter) -> Result<Vec<VertexKind>, Error> {
    let mut kinds = memory::with_capacity(topology.points.len())?;
    for vertex in 0..topology.points.len() {
        let fan = &topology.fans[vertex];
        kinds.push(classify(topology, fan));
        meter.advance(triangle_share(fan))?;
    }
    Ok(kinds)
}

/// Classifies the vertex of `fan` by the sum of its angles.
fn classify(topology: &Topology, fan: &[HalfEdge]) -> VertexKind {
    let first = fan[0];
    let mut cursor = FanCursor { corner: first, exit: first };
    let mut angle_sum = 0.0;
    for visited in 1..=fan.len() {
        let link = topology.side(cursor.exit).link;
        let is_boundary = link.edge() == cursor.exit;
        let is_sliver = topology.triangle(cursor.corner).kind == TriangleKind::Irregular;
        if is_boundary || link.is_non_manifold() || is_sliver {
            return VertexKind::Singular;
        }
        angle_sum += topology.angle(cursor.corner);
        cursor = topology.swing(cursor);
        // A cycle that closes before it has visited every triangle means a pinch: a non-manifold
        // vertex.
        if cursor.corner == first && visited < fan.len() {
            return VertexKind::Singular;
        }
    }
    if angle_sum > TAU + NARROW {
        VertexKind::Saddle { excess: angle_sum - TAU }
    } else {
        VertexKind::FlatOrConvex
    }
}
