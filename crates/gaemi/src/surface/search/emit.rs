//! Sources: the start of a search, and the vertices at which routes can bend.

use std::f64::consts::PI;

use super::trail::{START, Trail};
use super::window::{LEAST_DEPTH, Window, clamp};
use super::{Search, VERTEX};
use crate::surface::mesh::Place;
use crate::surface::mesh::topology::{Onward, turned};
use crate::surface::tolerance::{NARROW, NEAR_MISS};

impl Search<'_> {
    pub(super) fn start<const AIMED: bool>(&mut self, place: Place) {
        let topology = self.topology;
        if place.is_vertex {
            let vertex = topology.side(place.edge).corner;
            if self.labels.distances[vertex as usize] > 0.0 {
                let trail = self.trail::<AIMED>(START, place.edge);
                self.reach::<AIMED>(place.edge, 0.0, [0.0; 2], trail);
                self.emit_all::<AIMED>(vertex, 0.0);
            }
            return;
        }
        for edge in [0, 1, 2].map(|turn| turned(place.edge, turn)) {
            let (trail, exit) = (self.trail::<AIMED>(START, edge), turned(edge, 1));
            let distance =
                place.point.distance(topology.points[topology.side(edge).corner as usize]);
            self.reach::<AIMED>(edge, distance, topology.project(edge, place.point), trail);
            let ([x, depth], span) =
                (topology.project(exit, place.point), [0.0, topology.side(exit).length]);
            self.leave::<AIMED>(
                edge,
                true,
                Window {
                    source: [x, depth.max(LEAST_DEPTH)],
                    base: 0.0,
                    span,
                    edge,
                    trail,
                    due: 0,
                },
            );
        }
    }

    /// Makes a source of the vertex that `event` stands for, unless a shorter way to it has turned up.
    pub(super) fn go_on<const AIMED: bool>(&mut self, event: &Window) {
        let (topology, first) = (self.topology, event.edge & !VERTEX);
        let vertex = topology.side(first).corner;
        if event.base != self.labels.distances[vertex as usize] || event.base == 0.0 {
            return;
        }
        let Onward::Shadow(width) = topology.onward[vertex as usize] else {
            return self.emit_all::<AIMED>(vertex, event.base);
        };
        // The shadow begins half a turn from the way back. `from` counts from the side just crossed.
        let mut from = PI + event.source[1].atan2(event.source[0]);
        let (mut corner, mut exit) = (first, turned(first, 2));
        while from + width >= -NEAR_MISS {
            let angle = topology.angle(corner);
            if from <= angle + NEAR_MISS {
                let angles = if exit == corner {
                    [angle - from - width, angle - from]
                } else {
                    [from, from + width]
                };
                self.emit::<AIMED>(corner, event.base, angles, angle);
            }
            from -= angle;
            [corner, exit] = topology.swing(corner, exit);
        }
    }

    fn emit_all<const AIMED: bool>(&mut self, vertex: u32, distance: f64) {
        for &corner in &self.topology.fans[vertex as usize] {
            self.emit::<AIMED>(corner, distance, [0.0, PI], self.topology.angle(corner));
        }
    }

    /// Sends rays from where `corner` starts across its triangle, between two `angles` from that
    /// half-edge. The triangle itself has the angle `whole` there.
    fn emit<const AIMED: bool>(
        &mut self,
        corner: u32,
        distance: f64,
        angles: [f64; 2],
        whole: f64,
    ) {
        let topology = self.topology;
        let [near, far, back] = [0, 1, 2].map(|turn| topology.side(turned(corner, turn)));
        let trail = self.trail::<AIMED>(near.corner, corner);
        if angles[0] <= NEAR_MISS {
            self.reach::<AIMED>(turned(corner, 1), distance + near.length, far.angle, trail);
        }
        if angles[1] >= whole - NEAR_MISS {
            self.reach::<AIMED>(turned(corner, 2), distance + back.length, [1.0, 0.0], trail);
        }
        let hit = |angle: f64| {
            if angle <= 0.0 || angle >= whole {
                return if angle <= 0.0 { 0.0 } else { far.length };
            }
            let (sine, cosine) = angle.sin_cos();
            let [before, after] =
                [near.length * sine, back.length * (near.angle[1] * cosine - near.angle[0] * sine)];
            far.length * clamp(before / (before + after), [0.0, 1.0])
        };
        if angles[1].min(whole) - angles[0].max(0.0) > NARROW {
            let source =
                [far.angle[0] * near.length, (far.angle[1] * near.length).max(LEAST_DEPTH)];
            self.leave::<AIMED>(
                corner,
                true,
                Window {
                    source,
                    base: distance,
                    span: angles.map(hit),
                    edge: corner,
                    trail,
                    due: 0,
                },
            );
        }
    }

    fn trail<const AIMED: bool>(&mut self, vertex: u32, edge: u32) -> Trail {
        if AIMED { self.trails.begin(vertex, edge) } else { Trail::default() }
    }
}
