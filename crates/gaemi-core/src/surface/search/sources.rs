//! Where windows begin: at the sources of a search, and at pseudo-sources.

use std::f64::consts::PI;

use super::state::WindowSearch;
use super::trail::{Origin, START, Trail};
use super::window::{Source, Window, clamp};
use crate::surface::tolerance::{NARROW, NEAR_MISS};
use crate::surface::topology::{FanCursor, HalfEdge, SurfacePoint, Topology, VertexKind};

/// The rays from a corner that lie between two angles, both measured from that corner's half-edge.
#[derive(Clone, Copy)]
struct Wedge {
    corner: HalfEdge,
    /// The triangle's own angle at the corner. The rays beyond it, or below 0, do not count.
    corner_angle: f64,
    angles: [f64; 2],
}

impl WindowSearch {
    /// Starts the search at `source`. A field labels the vertices that are nearest to it with
    /// `number`.
    pub(super) fn add_source<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        source: &SurfacePoint,
        number: u32,
    ) {
        if source.is_vertex {
            let vertex = topology.start(source.edge);
            let is_repeated = self.labels.distance(vertex) == 0.0;
            if !is_repeated {
                let trail = self.first_trail::<HAS_GOAL>(number, source.edge);
                self.relax_vertex::<HAS_GOAL>(topology, source.edge, 0.0, [0.0; 2], trail);
                self.emit_around::<HAS_GOAL>(topology, vertex, 0.0);
            }
            return;
        }
        // A point inside a triangle sees its three corners, and the whole of its three sides.
        for corner in [source.edge, source.edge.next(), source.edge.previous()] {
            let trail = self.first_trail::<HAS_GOAL>(number, corner);
            let distance = source.position.distance(topology.point(topology.start(corner)));
            let back_direction = topology.to_frame(corner, source.position);
            self.relax_vertex::<HAS_GOAL>(topology, corner, distance, back_direction, trail);

            let opposite = corner.next();
            let unfolded = Source::new(topology.to_frame(opposite, source.position));
            let window = Window::new(unfolded, 0.0, [0.0, topology.side(opposite).length], trail);
            self.queue_opposite::<HAS_GOAL>(topology, corner, window);
        }
    }

    /// Makes a pseudo-source of the vertex whose `event` has been taken from the queue.
    pub(super) fn add_pseudo_source<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        event: &Window,
    ) {
        let vertex = topology.start(event.edge());
        let distance = event.source_distance;
        // A shorter path has an event of its own, and a true source has already emitted its
        // windows.
        let is_stale = distance > self.labels.distance(vertex);
        if is_stale || distance == 0.0 {
            return;
        }
        match topology.vertex_kinds[vertex as usize] {
            VertexKind::Saddle { excess } => {
                self.emit_into_shadow::<HAS_GOAL>(topology, event, excess)
            }
            _ => self.emit_around::<HAS_GOAL>(topology, vertex, distance),
        }
    }

    /// Sends windows into the shadow of a saddle, which is `width` radians wide.
    ///
    /// A route that bends at a vertex is shortest only if it leaves an angle of at least π on each
    /// side. So the shadow begins at π from the direction back along the route.
    fn emit_into_shadow<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        event: &Window,
        width: f64,
    ) {
        let mut cursor = FanCursor { corner: event.edge(), exit: event.edge().previous() };
        // The angle to the beginning of the shadow, from the side by which the cursor entered its
        // current triangle.
        let mut to_shadow = PI + event.back_direction_angle();
        while to_shadow + width >= -NEAR_MISS {
            let corner = cursor.corner;
            let corner_angle = topology.angle(corner);
            if to_shadow <= corner_angle + NEAR_MISS {
                // If the cursor leaves by the corner's own half-edge, its angles run the other way.
                let angles = if cursor.exit == corner {
                    [corner_angle - to_shadow - width, corner_angle - to_shadow]
                } else {
                    [to_shadow, to_shadow + width]
                };
                let wedge = Wedge { corner, corner_angle, angles };
                self.emit::<HAS_GOAL>(topology, wedge, event.source_distance);
            }
            to_shadow -= corner_angle;
            cursor = topology.swing(cursor);
        }
    }

    /// Sends windows across every triangle of `vertex`, which is at this `distance` from the start.
    fn emit_around<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        vertex: u32,
        distance: f64,
    ) {
        for &corner in &topology.fans[vertex as usize] {
            let wedge = Wedge { corner, corner_angle: topology.angle(corner), angles: [0.0, PI] };
            self.emit::<HAS_GOAL>(topology, wedge, distance);
        }
    }

    /// Sends the rays of `wedge` across its triangle, from a vertex at this `distance` from the
    /// start.
    fn emit<const HAS_GOAL: bool>(&mut self, topology: &Topology, wedge: Wedge, distance: f64) {
        let Wedge { corner, corner_angle, angles: [first, last] } = wedge;
        let outgoing = topology.side(corner);
        let opposite = topology.side(corner.next());
        let incoming = topology.side(corner.previous());
        let trail = self.trail_from_vertex::<HAS_GOAL>(outgoing.start, corner);

        // A ray along a side leads to the vertex at its other end.
        if first <= NEAR_MISS {
            let further = distance + outgoing.length;
            self.relax_vertex::<HAS_GOAL>(topology, corner.next(), further, opposite.angle, trail);
        }
        if last >= corner_angle - NEAR_MISS {
            let further = distance + incoming.length;
            self.relax_vertex::<HAS_GOAL>(topology, corner.previous(), further, [1.0, 0.0], trail);
        }

        // Where the ray at `angle` meets the opposite side. It divides that side in the ratio of
        // its distances from the two ends.
        let hit = |angle: f64| {
            if angle <= 0.0 {
                return 0.0;
            }
            if angle >= corner_angle {
                return opposite.length;
            }
            let (sine, cosine) = angle.sin_cos();
            let [corner_cosine, corner_sine] = outgoing.angle;
            let sine_of_rest = corner_sine * cosine - corner_cosine * sine;
            let from_start = outgoing.length * sine;
            let from_end = incoming.length * sine_of_rest;
            opposite.length * clamp(from_start / (from_start + from_end), [0.0, 1.0])
        };
        let width = last.min(corner_angle) - first.max(0.0);
        if width > NARROW {
            let [cosine, sine] = opposite.angle;
            let source = Source::new([cosine * outgoing.length, sine * outgoing.length]);
            let window = Window::new(source, distance, [hit(first), hit(last)], trail);
            self.queue_opposite::<HAS_GOAL>(topology, corner, window);
        }
    }

    /// Queues a window that is in the frame of the side opposite to `corner`.
    #[inline(always)]
    fn queue_opposite<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        corner: HalfEdge,
        window: Window,
    ) {
        // Seen from the corner's half-edge, that side is on the right.
        let is_right = true;
        self.queue_beyond::<HAS_GOAL>(topology, corner, is_right, window);
    }

    /// The trail that begins at the source with this `number`, in the triangle of `edge`.
    fn first_trail<const HAS_GOAL: bool>(&mut self, number: u32, edge: HalfEdge) -> Trail {
        if HAS_GOAL {
            self.trails.begin(START, edge)
        } else {
            Trail::leaving(Origin::Source(number))
        }
    }

    /// The trail that goes on from `vertex`, into the triangle of `edge`.
    fn trail_from_vertex<const HAS_GOAL: bool>(&mut self, vertex: u32, edge: HalfEdge) -> Trail {
        if HAS_GOAL {
            self.trails.begin(vertex, edge)
        } else {
            Trail::leaving(Origin::Vertex(vertex))
        }
    }
}
