//! Relaxes vertices, and queues new windows.

use std::hint::select_unpredictable;

use super::state::WindowSearch;
use super::trail::Trail;
use super::window::Window;
use crate::surface::topology::{HalfEdge, Topology};

impl WindowSearch {
    /// Relaxes the vertex at `corner` by a path of length `distance`, as in Dijkstra's algorithm.
    /// `back_direction` points back along that path, in the frame of `corner`. Returns true if the
    /// vertex took that distance.
    #[inline(always)]
    pub(super) fn relax_vertex<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        corner: HalfEdge,
        distance: f64,
        back_direction: [f64; 2],
        trail: Trail,
    ) -> bool {
        let vertex = topology.start(corner);
        if !self.labels.improve(vertex, distance) {
            return false;
        }
        self.labels.trails[vertex as usize] = trail;
        let mut key = distance;
        if HAS_GOAL {
            key += topology.point(vertex).distance(self.goal.position);
            // Within one triangle, the straight line is a path on the surface.
            if key < self.limit
                && let Some(edge) = self.goal.shared_triangle(topology, vertex)
            {
                let last_leg = self.trails.begin(vertex, edge);
                self.arrive(key, last_leg);
            }
        }
        if topology.can_bend_at(vertex) {
            self.queue.push(key, Window::vertex_event(corner, distance, back_direction));
        }
        true
    }

    /// Sends `window` out of the triangle of `entry` by its right or left side, and queues it for
    /// each triangle beyond. It must be in a frame that runs along that side, towards the apex.
    #[inline(always)]
    pub(super) fn queue_beyond<const HAS_GOAL: bool>(
        &mut self,
        topology: &Topology,
        entry: HalfEdge,
        is_right: bool,
        window: Window,
    ) {
        let exit = entry.exit(is_right);
        let side = topology.side(exit);
        // The half-edge on the left runs away from the apex, against the window's frame.
        let mut is_mirrored = !is_right;

        let key = if HAS_GOAL {
            // Rotating the goal about the edge keeps its distance to each point of the edge. So
            // this is the A* key: the least, over the interval, of the distance so far plus the
            // Euclidean distance to the goal.
            let [x, y] = topology.to_frame(exit, self.goal.position);
            let x = select_unpredictable(is_mirrored, side.length - x, x);
            window.distance_through([x, y])
        } else {
            window.least_distance()
        };

        // Go round the ring of the edge. On a boundary, that leads straight back to `exit`.
        let mut link = side.link;
        while link.edge() != exit && key <= self.limit {
            let edge = link.edge();
            is_mirrored ^= link.reverses();
            let mut child = window.mirrored_if(is_mirrored, side.length).entering(edge);
            if HAS_GOAL {
                child.trail = if link.is_non_manifold() {
                    self.trails.new_block(window.trail, edge)
                } else {
                    self.trails.turn(window.trail, is_right, edge)
                };
                // In the goal's own triangle, the key is the length of a path on the surface.
                if self.goal.is_in_triangle_of(edge) {
                    self.arrive(key, child.trail);
                }
            }
            self.queue.push(key, child);
            if !link.is_non_manifold() {
                // There is no other triangle, which saves a load from the one beyond.
                return;
            }
            if !self.trimmer.note_queued(child) {
                self.queue.note_lost_window();
            }
            link = topology.side(edge).link;
        }
    }
}
