//! Triangles with all that a search needs of them, and how they are joined.
//!
//! Side `i` of a triangle runs from its corner `i` to the next. In that side's *frame* it lies on the
//! x axis from 0 to its length, with the third corner, the apex, above it. A side is a half-edge,
//! numbered `4 * triangle + i`. All the half-edges of an edge form a ring, so an edge may have any
//! number of triangles, wound either way.

use std::f64::consts::TAU;

use glam::DVec3;

use super::Repairs;
use super::builder::Piece;
use crate::lists::Lists;
use crate::sets::Sets;
use crate::surface::tolerance::{NARROW, SLIVER, SPECK};
use crate::{Error, memory};

#[derive(Clone, Copy, Default)]
pub(in crate::surface) struct Side {
    pub(in crate::surface) length: f64,
    pub(in crate::surface) per_length: f64,
    /// The cosine and sine of the triangle's angle at its start. Each is measured at its own corner,
    /// because a difference of two long sides says little about a very short one.
    pub(in crate::surface) angle: [f64; 2],
    /// The vertex that it starts at.
    pub(in crate::surface) corner: u32,
    /// The next half-edge in its ring. On a boundary, that is itself.
    pub(in crate::surface) link: Link,
}

#[derive(Clone, Copy, Default)]
pub(in crate::surface) struct Link(u32);

impl Link {
    #[inline(always)]
    pub(in crate::surface) fn edge(self) -> u32 {
        self.0 >> 2
    }

    /// Whether the ring has more than two half-edges.
    #[inline(always)]
    pub(in crate::surface) fn is_crowded(self) -> bool {
        self.0 & 2 != 0
    }

    /// Whether the half-edge starts at `from`, rather than at `to`.
    #[inline(always)]
    pub(in crate::surface) fn starts_at(self, from: u32, to: u32) -> bool {
        (self.0 & 1 != 0) == (from < to)
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::surface) struct Triangle {
    pub(in crate::surface) sides: [Side; 3],
    /// The number of the face that it came from.
    pub(in crate::surface) face: u32,
    /// Whether equal windows can come to it again and again: it is a sliver, or on a crowded edge.
    pub(in crate::surface) is_irregular: bool,
}

/// Where a shortest route can go on from a vertex.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::surface) enum Onward {
    /// Nowhere that windows do not pass already: the surface is flat or convex here.
    Nowhere,
    /// Into the shadow of a saddle, which has this angle beyond a full turn.
    Shadow(f64),
    /// Anywhere: the vertex is on a boundary, a pinch, a crowded edge or a sliver.
    Anywhere,
}

pub(in crate::surface) struct Topology {
    pub(in crate::surface) points: Vec<DVec3>,
    pub(in crate::surface) triangles: Vec<Triangle>,
    /// The half-edges that start at each vertex: one for each of its triangles.
    pub(in crate::surface) fans: Lists<u32>,
    pub(in crate::surface) onward: Vec<Onward>,
    /// For each vertex, the number of its connected part.
    pub(in crate::surface) parts: Vec<u32>,
    pub(in crate::surface) longest_edge: f64,
    /// How far a window usually gets in one triangle.
    pub(in crate::surface) stride: f64,
}

/// The half-edge so many sides further round the same triangle.
#[inline(always)]
pub(in crate::surface) fn turned(edge: u32, sides: u32) -> u32 {
    // Two bits for each sum of a side and a turn.
    edge & !3 | 0b01_00_10_01_00 >> (2 * (edge % 4 + sides)) & 3
}

/// Where `point` lies in the frame of the line from `from` to `to`, once it is turned about that line.
#[inline(always)]
fn project(from: DVec3, to: DVec3, per_length: f64, point: DVec3) -> [f64; 2] {
    let (along, spoke) = (to - from, point - from);
    [along.dot(spoke) * per_length, along.cross(spoke).length() * per_length]
}

impl Topology {
    /// Also returns the new number of each point, or `u32::MAX` if no piece uses it.
    pub(super) fn new(
        all_points: &[DVec3],
        pieces: &[Piece],
        repairs: &mut Repairs,
    ) -> Result<(Self, Vec<u32>), Error> {
        let (mut numbers, mut points, mut triangles) =
            (memory::filled(all_points.len(), u32::MAX)?, Vec::new(), Vec::new());
        memory::reserve(&mut triangles, pieces.len())?;
        for piece in pieces {
            let corners = piece.corners.map(|old| {
                if numbers[old as usize] == u32::MAX {
                    numbers[old as usize] = points.len() as u32;
                    points.push(all_points[old as usize]);
                }
                numbers[old as usize]
            });
            let sides = [0, 1, 2].map(|side| {
                let [from, to, apex] =
                    [0, 1, 2].map(|turn| points[corners[(side + turn) % 3] as usize]);
                let (length, corner) = (from.distance(to), corners[side]);
                let angle =
                    project(from, to, length.recip(), apex).map(|part| part / from.distance(apex));
                Side { length, per_length: length.recip(), angle, corner, link: Link::default() }
            });

            triangles.push(Triangle { sides, face: piece.face, is_irregular: false });
        }
        let starts = triangles.iter().zip((0..).step_by(4)).flat_map(|(triangle, first)| {
            [0, 1, 2].map(|side| (triangle.sides[side].corner, first + side as u32))
        });
        let fans = Lists::grouped(points.len(), starts)?;
        let mut parts = Sets::new(points.len())?;
        for Triangle { sides: [a, b, c], .. } in &triangles {
            parts.merge(a.corner, b.corner);
            parts.merge(a.corner, c.corner);
        }
        let (longest_edge, stride) = measure(&triangles);
        for triangle in &mut triangles {
            triangle.is_irregular = triangle
                .sides
                .iter()
                .any(|side| side.angle[1] < SLIVER || side.length < SPECK * longest_edge);
        }
        let (parts, onward) = (parts.into_numbers().0, Vec::new());
        let mut topology = Self { points, triangles, fans, onward, parts, longest_edge, stride };
        let crowded = topology.link_rings();
        topology.onward =
            (0..topology.points.len()).map(|vertex| topology.classify(vertex)).collect();
        repairs.non_manifold_edges = crowded.iter().filter(|&&(_, is_first)| is_first).count();
        crowded
            .iter()
            .for_each(|&(edge, _)| topology.triangles[edge as usize / 4].is_irregular = true);
        Ok((topology, numbers))
    }

    #[inline(always)]
    pub(in crate::surface) fn triangle(&self, edge: u32) -> &Triangle {
        &self.triangles[edge as usize / 4]
    }

    #[inline(always)]
    pub(in crate::surface) fn side(&self, edge: u32) -> &Side {
        &self.triangle(edge).sides[edge as usize % 4]
    }

    /// The vertices that a half-edge runs from and to.
    #[inline(always)]
    pub(in crate::surface) fn ends(&self, edge: u32) -> [u32; 2] {
        [self.side(edge).corner, self.side(turned(edge, 1)).corner]
    }

    /// Where `point` lies in a half-edge's frame, once it is turned about that edge.
    #[inline(always)]
    pub(in crate::surface) fn project(&self, edge: u32, point: DVec3) -> [f64; 2] {
        let [from, to] = self.ends(edge);
        project(
            self.points[from as usize],
            self.points[to as usize],
            self.side(edge).per_length,
            point,
        )
    }

    /// The apex in a half-edge's frame.
    #[inline(always)]
    pub(in crate::surface) fn apex(&self, edge: u32) -> [f64; 2] {
        self.side(edge).angle.map(|part| part * self.side(turned(edge, 2)).length)
    }

    /// The angle of a triangle at the start of one of its sides.
    pub(in crate::surface) fn angle(&self, edge: u32) -> f64 {
        let [x, y] = self.side(edge).angle;
        y.atan2(x)
    }

    /// Goes round the vertex where `corner` starts, leaving its triangle by the half-edge `exit`.
    /// Returns the same two for the next triangle.
    pub(in crate::surface) fn swing(&self, corner: u32, exit: u32) -> [u32; 2] {
        let entry = self.side(exit).link.edge();
        match self.side(entry).corner == self.side(corner).corner {
            true => [entry, turned(entry, 2)],
            false => [turned(entry, 1); 2],
        }
    }

    /// Returns the half-edges of crowded rings, and whether each is the first of its ring.
    fn link_rings(&mut self) -> Vec<(u32, bool)> {
        let (mut spokes, mut crowded) = (Vec::new(), Vec::new());
        for vertex in 0..self.points.len() as u32 {
            // Each edge is handled at its lower vertex.
            spokes.clear();
            for &edge in &self.fans[vertex as usize] {
                let back = turned(edge, 2);
                let both =
                    [(self.ends(edge)[1], edge << 2 | 1), (self.side(back).corner, back << 2)];
                spokes.extend(both.into_iter().filter(|&(other, _)| other > vertex));
            }
            spokes.sort_unstable();
            for ring in spokes.chunk_by(|a, b| a.0 == b.0) {
                for (nth, &(_, link)) in ring.iter().enumerate() {
                    let (edge, next) = (Link(link).edge(), ring[(nth + 1) % ring.len()].1);
                    self.triangles[edge as usize / 4].sides[edge as usize % 4].link =
                        Link(next | u32::from(ring.len() > 2) << 1);
                    crowded.extend((ring.len() > 2).then_some((edge, nth == 0)));
                }
            }
        }
        crowded
    }

    fn classify(&self, vertex: usize) -> Onward {
        let fan = &self.fans[vertex];
        let (mut corner, mut exit, mut angle) = (fan[0], fan[0], 0.0);
        for count in 1..=fan.len() {
            let link = self.side(exit).link;
            if link.edge() == exit || link.is_crowded() || self.triangle(corner).is_irregular {
                return Onward::Anywhere;
            }
            angle += self.angle(corner);
            [corner, exit] = self.swing(corner, exit);
            if corner == fan[0] && count < fan.len() {
                return Onward::Anywhere;
            }
        }
        if angle > TAU + NARROW { Onward::Shadow(angle - TAU) } else { Onward::Nowhere }
    }
}

/// The longest edge, and the median of each triangle's shortest, unless the mean is far greater.
fn measure(triangles: &[Triangle]) -> (f64, f64) {
    let lengths = || triangles.iter().map(|triangle| triangle.sides.map(|side| side.length));
    let mut shortest: Vec<_> = lengths().map(|[a, b, c]| a.min(b).min(c)).collect();
    let median = *shortest.select_nth_unstable_by(triangles.len() / 2, f64::total_cmp).1;
    let mean = lengths().flatten().sum::<f64>() / (3 * triangles.len()) as f64;
    (lengths().flatten().fold(0.0, f64::max), median.max(mean / 64.0))
}
