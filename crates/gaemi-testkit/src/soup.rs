//! Triangle meshes, and a brute-force geodesic for small ones.

use glam::{DQuat, DVec2, DVec3};

use crate::Rng;

/// Triangles that share the points that they name.
#[derive(Clone, Debug, Default)]
pub struct Soup {
    /// The vertices.
    pub points: Vec<[f64; 3]>,
    /// The corners of each triangle.
    pub triangles: Vec<[usize; 3]>,
}

impl Soup {
    /// A sheet of `side` x `side` squares, each cut along a random diagonal, with its points at `place`.
    pub fn sheet(
        rng: &mut Rng,
        side: usize,
        mut place: impl FnMut(usize, usize) -> [f64; 3],
    ) -> Self {
        let mut soup = Self::default();
        soup.points
            .extend((0..(side + 1).pow(2)).map(|at| place(at % (side + 1), at / (side + 1))));
        for first in (0..side * side).map(|square| square + square / side) {
            let mut corners = [first, first + 1, first + side + 2, first + side + 1];
            corners.rotate_left(rng.usize(..2));
            soup.triangles.extend([
                [corners[0], corners[1], corners[2]],
                [corners[0], corners[2], corners[3]],
            ]);
        }
        soup
    }

    /// The six faces of a box from the origin to `size`, each a sheet of its own.
    pub fn cuboid(rng: &mut Rng, size: [f64; 3], side: usize) -> Self {
        let mut soup = Self::default();
        for face in 0..6 {
            soup.add(&Self::sheet(rng, side, |a, b| {
                let mut steps = [face % 2 * side, a, b];
                steps.rotate_right(face / 2);
                [0, 1, 2].map(|axis| size[axis] * (steps[axis] as f64 / side as f64))
            }));
        }
        soup
    }

    /// Flat or hilly ground with holes and pinches, a bumpy closed shape, or squares of a lattice that
    /// meet in threes and fours. Points that coincide are shared.
    pub fn any(rng: &mut Rng, side: usize) -> Self {
        let (noise, height) = (&mut rng.fork(), [0.0, 1e-6, 0.3, 3.0][rng.usize(..4)]);
        let mut soup = match rng.u8(..4) {
            0 => Self::cuboid(rng, [1.0, 2.0, 3.0], side / 2).welded(),
            1 => {
                let (mut soup, mut squares) = (Self::default(), std::collections::HashSet::new());
                for _ in 0..side.pow(3).min(side * side + 4 * side) / 2 {
                    let (corner, axis) =
                        ([(); 3].map(|()| rng.usize(..side / 2 + 1)), rng.usize(..3));
                    if !squares.insert((corner, axis)) {
                        continue;
                    }
                    soup.add(&Self::sheet(rng, 1, |a, b| {
                        [0, 1, 2]
                            .map(|other| (corner[other] + [0, a, b][(other + axis) % 3]) as f64)
                    }));
                }
                return soup.welded();
            }
            _ => Self::sheet(rng, side, |x, y| [x as f64, y as f64, 0.0]),
        };
        let axes = if soup.points.iter().any(|point| point[2] > 0.0) { 0 } else { 2 };
        soup.points
            .iter_mut()
            .flat_map(|point| &mut point[axes..])
            .for_each(|value| *value += height * noise.f64());
        let (holes, mut first) = ([0.0, 0.0, 0.2][rng.usize(..3)], true);
        soup.triangles.retain(|_| std::mem::take(&mut first) || rng.f64() >= holes);
        soup.triangles.iter_mut().for_each(|corners| rng.shuffle(corners));
        soup
    }

    /// Adds another soup, with points of its own.
    pub fn add(&mut self, other: &Self) {
        self.triangles.extend(
            other.triangles.iter().map(|corners| corners.map(|corner| corner + self.points.len())),
        );
        self.points.extend(&other.points);
    }

    fn welded(mut self) -> Self {
        let first = |corner: usize| {
            self.points.iter().position(|&point| point == self.points[corner]).unwrap_or(corner)
        };
        self.triangles = self.triangles.iter().map(|corners| corners.map(first)).collect();
        self
    }

    /// A triangle, and a point of it: often a corner or on an edge.
    pub fn any_point(&self, rng: &mut Rng) -> (usize, [f64; 3]) {
        let triangle = rng.usize(..self.triangles.len());
        let mut weights =
            [1.0, [0.0, 1.0, rng.f64()][rng.usize(..3)], [0.0, rng.f64()][rng.usize(..2)]];
        rng.shuffle(&mut weights);
        let point: DVec3 =
            (0..3).map(|nth| self.point(self.triangles[triangle][nth]) * weights[nth]).sum();
        (triangle, (point / weights.iter().sum::<f64>()).into())
    }

    /// The same surface in more triangles. One is split at a point of its own, which may be on an edge
    /// or a corner and so leave triangles of no area, or a hair away from there.
    pub fn split_one(&mut self, rng: &mut Rng) {
        let (triangle, point) = self.any_point(rng);
        let ([a, b, c], new) = (self.triangles.swap_remove(triangle), self.points.len());
        let middle = (self.point(a) + self.point(b) + self.point(c)) / 3.0;
        self.points.push(
            DVec3::from(point).lerp(middle, [0.0, 0.0, 1e-9, 1e-6, 1e-4][rng.usize(..5)]).into(),
        );
        self.triangles.extend([[a, b, new], [b, c, new], [c, a, new]]);
    }

    /// A random rotation and shift, followed by `scale`.
    pub fn any_motion(rng: &mut Rng, scale: f64) -> impl Fn([f64; 3]) -> [f64; 3] + use<> {
        let turn = DQuat::from_array([(); 4].map(|()| rng.f64() - 0.5)).normalize();
        let shift = DVec3::from([(); 3].map(|()| 20.0 * rng.f64()));
        move |point| ((turn * DVec3::from(point) + shift) * scale).into()
    }

    fn point(&self, corner: usize) -> DVec3 {
        self.points[corner].into()
    }

    /// Whether `point` is on a triangle, to within `slack`.
    pub fn holds(&self, triangle: usize, point: [f64; 3], slack: f64) -> bool {
        let [a, b, c] =
            self.triangles[triangle].map(|corner| self.point(corner) - DVec3::from(point));
        let area = |a: DVec3, b: DVec3| a.cross(b).length();
        let size = a.distance(b) + b.distance(c);
        area(a, b) + area(b, c) + area(c, a) <= area(b - a, c - a) + slack * size
    }

    /// The distances from a point of a triangle to each vertex, and last to a second such point. Every
    /// strip of triangles is unfolded, and a route may bend at any vertex.
    pub fn distances(&self, from: (usize, [f64; 3]), to: (usize, [f64; 3])) -> Vec<f64> {
        let count = self.points.len();
        let mut distances = self.straight(from.0, from.1.into(), to);
        let mut is_done = vec![false; count];
        let open = |is_done: &[bool], distances: &[f64]| {
            (0..count)
                .filter(|&at| !is_done[at])
                .min_by(|&a, &b| distances[a].total_cmp(&distances[b]))
        };
        while let Some(vertex) =
            open(&is_done, &distances).filter(|&vertex| distances[vertex].is_finite())
        {
            is_done[vertex] = true;
            for triangle in
                (0..self.triangles.len()).filter(|&at| self.triangles[at].contains(&vertex))
            {
                let (base, onward) =
                    (distances[vertex], self.straight(triangle, self.point(vertex), to));
                distances
                    .iter_mut()
                    .zip(onward)
                    .for_each(|(known, more)| *known = known.min(base + more));
            }
        }
        distances
    }

    /// As [`Self::distances`], without bends.
    fn straight(&self, first: usize, source: DVec3, to: (usize, [f64; 3])) -> Vec<f64> {
        // Where a point lies that has given distances to two others, on the left of the way between them.
        let lay = |[a, b]: [DVec3; 2], [flat_a, flat_b]: [DVec2; 2], point: DVec3| {
            let (along, flat) = ((b - a).normalize(), (flat_b - flat_a).normalize());
            flat_a + flat * along.dot(point - a) + flat.perp() * along.cross(point - a).length()
        };
        let mut distances = vec![f64::INFINITY; self.points.len() + 1];
        let [a, b, c] = self.triangles[first];
        [a, b, c]
            .into_iter()
            .for_each(|corner| distances[corner] = source.distance(self.point(corner)));
        if first == to.0 {
            distances[self.points.len()] = source.distance(to.1.into());
        }
        // A strip, its last edge from left to right, that edge laid flat, and the rays that bound the view.
        let mut stack = Vec::new();
        for edge in [[a, b], [b, c], [c, a]] {
            let ends = edge.map(|corner| self.point(corner));
            let line = [DVec2::ZERO, DVec2::X * ends[0].distance(ends[1])];
            let below = lay(ends, line, source) * DVec2::new(1.0, -1.0) - DVec2::Y * 1e-13;
            stack.push((
                vec![first],
                edge,
                line.map(|end| end - below),
                line.map(|end| end - below),
            ));
        }
        while let Some((strip, edge, flat, [left, right])) = stack.pop() {
            for (next, corners) in self.triangles.iter().enumerate() {
                if strip.contains(&next) || !edge.iter().all(|end| corners.contains(end)) {
                    continue;
                }
                let apex = corners.iter().sum::<usize>() - edge[0] - edge[1];
                let lay = |point| lay(edge.map(|corner| self.point(corner)), flat, point);
                let tip = lay(self.point(apex));
                for (slot, at) in [(apex, tip)]
                    .into_iter()
                    .chain((next == to.0).then(|| (self.points.len(), lay(to.1.into()))))
                {
                    if at.perp_dot(left) >= -1e-12 * left.length()
                        && right.perp_dot(at) >= -1e-12 * right.length()
                    {
                        distances[slot] = distances[slot].min(at.length());
                    }
                }
                let strip = [&strip[..], &[next]].concat();
                if tip.perp_dot(left) > 0.0 {
                    let view = [left, if right.perp_dot(tip) > 0.0 { tip } else { right }];
                    stack.push((strip.clone(), [edge[0], apex], [flat[0], tip], view));
                }
                if right.perp_dot(tip) > 0.0 {
                    let view = [if tip.perp_dot(left) > 0.0 { tip } else { left }, right];
                    stack.push((strip, [apex, edge[1]], [tip, flat[1]], view));
                }
            }
        }
        distances
    }
}
