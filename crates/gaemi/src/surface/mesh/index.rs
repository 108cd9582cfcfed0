//! Finds the nearest point of the surface.
//!
//! Triangles are stored along a space-filling curve, so a tree of boxes over runs of them is enough.

use glam::DVec3;

use super::topology::{Topology, Triangle};

const BRANCHES: usize = 4;

/// The corners of a box.
type Bounds = [DVec3; 2];

pub(super) struct Index {
    /// The boxes around runs of triangles, then around runs of those, up to one for all.
    levels: Vec<Vec<Bounds>>,
}

/// The place of `point` along a Z-order curve through `bounds`.
pub(super) fn curve_key(point: DVec3, [low, high]: Bounds) -> u64 {
    let shares = (point - low) / (high - low).max_element();
    let spread = |share: f64| {
        let masks = [
            0x1f_0000_0000_ffff,
            0x1f_0000_ff00_00ff,
            0x100f_00f0_0f00_f00f,
            0x10c3_0c30_c30c_30c3,
            0x1249_2492_4924_9249,
        ];
        let bits = ((share * f64::from(1 << 21)) as u64).min((1 << 21) - 1);
        masks
            .into_iter()
            .zip([32, 16, 8, 4, 2])
            .fold(bits, |bits, (mask, shift)| (bits | bits << shift) & mask)
    };
    spread(shares.x) | spread(shares.y) << 1 | spread(shares.z) << 2
}

fn corners(topology: &Topology, triangle: &Triangle) -> [DVec3; 3] {
    triangle.sides.map(|side| topology.points[side.corner as usize])
}

fn around(points: impl Iterator<Item = DVec3>) -> Bounds {
    points.fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], point| {
        [low.min(point), high.max(point)]
    })
}

impl Index {
    pub(super) fn new(topology: &Topology) -> Self {
        let leaf =
            |run: &[Triangle]| around(run.iter().flat_map(|triangle| corners(topology, triangle)));
        let leaves: Vec<_> = topology.triangles.chunks(BRANCHES).map(leaf).collect();
        let above = |level: &Vec<Bounds>| {
            (level.len() > 1).then(|| {
                level.chunks(BRANCHES).map(|run| around(run.iter().copied().flatten())).collect()
            })
        };
        Self { levels: std::iter::successors(Some(leaves), above).collect() }
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.levels[self.levels.len() - 1][0]
    }

    /// The number of the nearest triangle, and its nearest point.
    pub(super) fn nearest(&self, topology: &Topology, point: DVec3) -> (usize, DVec3) {
        let mut best = (0, topology.points[0]);
        self.search(topology, point, f64::INFINITY, |number, found| {
            best = (number, found);
            found.distance_squared(point)
        });
        best
    }

    /// The triangles within `reach` of `point`.
    pub(super) fn around(&self, topology: &Topology, point: DVec3, reach: f64) -> Vec<usize> {
        let mut numbers = Vec::new();
        self.search(topology, point, reach * reach, |number, _| {
            numbers.push(number);
            reach * reach
        });
        numbers
    }

    /// Calls `meet` with each triangle whose squared distance is below `limit`, and its nearest point.
    /// That returns the new limit.
    fn search(
        &self,
        topology: &Topology,
        point: DVec3,
        mut limit: f64,
        mut meet: impl FnMut(usize, DVec3) -> f64,
    ) {
        let mut stack = vec![(0.0, self.levels.len() - 1, 0)];
        while let Some((gap, level, number)) = stack.pop() {
            let (children, first) = (number * BRANCHES..(number + 1) * BRANCHES, stack.len());
            if gap >= limit {
                continue;
            } else if level == 0 {
                for (number, triangle) in
                    children.clone().zip(&topology.triangles[children.start..])
                {
                    let found = nearest_on(corners(topology, triangle), point);
                    if found.distance_squared(point) < limit {
                        limit = meet(number, found);
                    }
                }
                continue;
            }
            for (child, &[low, high]) in
                children.clone().zip(&self.levels[level - 1][children.start..])
            {
                stack.push((point.clamp(low, high).distance_squared(point), level - 1, child));
            }
            stack[first..].sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        }
    }
}

/// The nearest point of a triangle, which may have no area. A sliver's normal is mostly noise, so this
/// works along its longest side and across that.
fn nearest_on([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let sides = [[a, b, c], [b, c, a], [c, a, b]];
    let length = |[from, to, _]: &[DVec3; 3]| from.distance_squared(*to);
    let [from, to, apex] =
        sides.into_iter().max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(sides[0]);
    let (along, spoke) = (to - from, point - from);
    let apex_share = (apex - from).dot(along) / along.length_squared();
    let across = (apex - from - along * apex_share).reject_from(along);
    let up = spoke.dot(across) / across.length_squared();
    let forward = spoke.dot(along) / along.length_squared() - up * apex_share;
    if up >= 0.0 && forward >= 0.0 && up + forward <= 1.0 {
        return from + (along * forward + (apex - from) * up);
    }
    let on_side = |[from, to, _]: [DVec3; 3]| match (point - from).dot(to - from)
        / from.distance_squared(to)
    {
        1.0.. => to,
        share => from + (to - from) * share.max(0.0),
    };
    let gap = |found: &DVec3| found.distance_squared(point);
    sides.map(on_side).into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(a)
}
