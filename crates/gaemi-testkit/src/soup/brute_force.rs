//! Geodesic distances by brute force, for meshes of a few dozen triangles.
//!
//! A shortest route is a chain of legs from vertex to vertex, each of them straight when its strip of
//! triangles is unfolded. So this unfolds every strip from every vertex, and joins the legs with
//! Dijkstra's algorithm. It prunes nothing, and lets a route bend at any vertex.

use glam::{DVec2, DVec3};

use super::shapes::Soup;

/// A source on an edge is put this far behind it, so that it sees through that edge.
const BEHIND_EDGE: f64 = 1e-13;
/// A point this close to the border of a view is in it.
const IN_VIEW: f64 = 1e-12;

/// A triangle, and a point of it.
type Located = (usize, [f64; 3]);

/// Triangles that are unfolded into a plane, with the source at its origin.
struct Strip {
    triangles: Vec<usize>,
    /// The vertices of the edge at its far end, left and right.
    edge: [usize; 2],
    /// Where those lie in the plane.
    flat_edge: [DVec2; 2],
    /// The leftmost and the rightmost direction in which a ray stays within the strip.
    view: [DVec2; 2],
}

impl Strip {
    fn sees(&self, point: DVec2) -> bool {
        let [left, right] = self.view;
        point.perp_dot(left) >= -IN_VIEW * left.length()
            && right.perp_dot(point) >= -IN_VIEW * right.length()
    }
}

impl Soup {
    /// The distances from a point of a triangle to each vertex, and last to a second such point.
    pub fn distances(&self, from: Located, to: Located) -> Vec<f64> {
        let mut distances = self.straight_distances(from, to);
        let mut open: Vec<usize> = (0..self.points.len()).collect();
        loop {
            // The nearest comes last.
            open.sort_by(|&a, &b| distances[b].total_cmp(&distances[a]));
            let Some(vertex) = open.pop() else { return distances };
            let so_far = distances[vertex];
            if so_far.is_infinite() {
                return distances;
            }
            for (triangle, corners) in self.triangles.iter().enumerate() {
                if corners.contains(&vertex) {
                    let legs = self.straight_distances((triangle, self.points[vertex]), to);
                    for (distance, leg) in distances.iter_mut().zip(legs) {
                        *distance = distance.min(so_far + leg);
                    }
                }
            }
        }
    }

    /// As [`Self::distances`], without bends.
    fn straight_distances(&self, (first, source): Located, (last, goal): Located) -> Vec<f64> {
        let source = DVec3::from(source);
        let goal = DVec3::from(goal);
        let goal_slot = self.points.len();
        let mut distances = vec![f64::INFINITY; goal_slot + 1];
        for corner in self.triangles[first] {
            distances[corner] = source.distance(self.point(corner));
        }
        if first == last {
            distances[goal_slot] = source.distance(goal);
        }

        let [a, b, c] = self.triangles[first];
        let mut strips =
            Vec::from([[a, b], [b, c], [c, a]].map(|edge| self.first_strip(first, edge, source)));
        while let Some(strip) = strips.pop() {
            let [left_end, right_end] = strip.edge;
            for (next, corners) in self.triangles.iter().enumerate() {
                let is_beyond = corners.contains(&left_end) && corners.contains(&right_end);
                if !is_beyond || strip.triangles.contains(&next) {
                    continue;
                }
                let apex = corners.iter().sum::<usize>() - left_end - right_end;
                let flat_apex = self.unfold(strip.edge, strip.flat_edge, self.point(apex));
                if strip.sees(flat_apex) {
                    distances[apex] = distances[apex].min(flat_apex.length());
                }
                if next == last {
                    let flat_goal = self.unfold(strip.edge, strip.flat_edge, goal);
                    if strip.sees(flat_goal) {
                        distances[goal_slot] = distances[goal_slot].min(flat_goal.length());
                    }
                }

                // Go on to each side of the apex that is in view.
                let [left, right] = strip.view;
                let sees_left_side = flat_apex.perp_dot(left) > 0.0;
                let sees_right_side = right.perp_dot(flat_apex) > 0.0;
                let triangles = [&strip.triangles[..], &[next]].concat();
                if sees_left_side {
                    strips.push(Strip {
                        triangles: triangles.clone(),
                        edge: [left_end, apex],
                        flat_edge: [strip.flat_edge[0], flat_apex],
                        view: [left, if sees_right_side { flat_apex } else { right }],
                    });
                }
                if sees_right_side {
                    strips.push(Strip {
                        triangles,
                        edge: [apex, right_end],
                        flat_edge: [flat_apex, strip.flat_edge[1]],
                        view: [if sees_left_side { flat_apex } else { left }, right],
                    });
                }
            }
        }
        distances
    }

    /// The strip of just the source's own `triangle`, which ends at `edge`.
    fn first_strip(&self, triangle: usize, edge: [usize; 2], source: DVec3) -> Strip {
        let length = self.point(edge[0]).distance(self.point(edge[1]));
        let on_x_axis = [DVec2::ZERO, DVec2::X * length];
        let above = self.unfold(edge, on_x_axis, source);
        let below = DVec2::new(above.x, -above.y - BEHIND_EDGE);
        let flat_edge = on_x_axis.map(|end| end - below);
        Strip { triangles: vec![triangle], edge, flat_edge, view: flat_edge }
    }

    /// Where `point` lies in the plane if `edge` lies at `flat_edge`, on the left of its direction.
    fn unfold(&self, edge: [usize; 2], flat_edge: [DVec2; 2], point: DVec3) -> DVec2 {
        let [start, end] = edge.map(|vertex| self.point(vertex));
        let direction = (end - start).normalize();
        let flat_direction = (flat_edge[1] - flat_edge[0]).normalize();
        let along = direction.dot(point - start);
        let away = direction.cross(point - start).length();
        flat_edge[0] + flat_direction * along + flat_direction.perp() * away
    }
}
