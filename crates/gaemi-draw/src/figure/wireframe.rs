//! A line drawing of flat faces with a route over them. It has y downwards, and any unit.

use glam::DVec2;

/// A drawing that is thinner than this is scaled as if it were this thick, not divided by 0.
const LEAST_EXTENT: f64 = 1e-12;

/// In the order of drawing: a later style covers an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LineStyle {
    HiddenEdge,
    Edge,
    HiddenRoute,
    Route,
}

#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub(crate) style: LineStyle,
    pub(crate) ends: [DVec2; 2],
}

/// A parallelogram.
pub(crate) struct Face {
    /// In order around it.
    pub(crate) corners: [DVec2; 4],
    pub(crate) is_closed: bool,
    /// Written on it if there is room. It may be empty.
    pub(crate) name: String,
}

impl Face {
    /// The point that lies a share of the way `along` its first side, and a share `across`.
    pub(crate) fn point(&self, along: f64, across: f64) -> DVec2 {
        let [first, second, _, last] = self.corners;
        first + (second - first) * along + (last - first) * across
    }

    /// Places to try for its name, from the middle outwards.
    pub(crate) fn name_spots(&self) -> impl Iterator<Item = DVec2> {
        const SHARES: [f64; 7] = [0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9];
        SHARES.into_iter().flat_map(|along| SHARES.map(|across| self.point(along, across)))
    }

    /// The same face, with `place` applied to its corners.
    pub(crate) fn placed(&self, place: impl Fn(DVec2) -> DVec2) -> Self {
        Self {
            corners: self.corners.map(place),
            is_closed: self.is_closed,
            name: self.name.clone(),
        }
    }
}

pub(crate) struct Wireframe {
    pub(crate) caption: &'static str,
    pub(crate) faces: Vec<Face>,
    pub(crate) lines: Vec<Line>,
    pub(crate) start: DVec2,
    pub(crate) goal: DVec2,
}

/// The shift and the uniform scale that bring a wireframe into a frame at the origin.
pub(crate) struct Fit {
    low: DVec2,
    scale: f64,
    /// The part of the frame that the wireframe takes.
    pub(crate) size: DVec2,
}

impl Fit {
    pub(crate) fn apply(&self, point: DVec2) -> DVec2 {
        (point - self.low) * self.scale
    }
}

impl Wireframe {
    pub(crate) fn fit(&self, frame: DVec2) -> Fit {
        let points = || self.lines.iter().flat_map(|line| line.ends);
        let low = points().fold(self.start, DVec2::min);
        let high = points().fold(self.start, DVec2::max);
        let extent = high - low;
        let scale = (frame / extent.max(DVec2::splat(LEAST_EXTENT))).min_element();
        Fit { low, scale, size: extent * scale }
    }

    /// Its lines in the order of drawing, with `place` applied to their ends.
    pub(crate) fn placed_lines(&self, place: impl Fn(DVec2) -> DVec2) -> Vec<Line> {
        let mut lines = self.lines.clone();
        for line in &mut lines {
            line.ends = line.ends.map(&place);
        }
        lines.sort_by_key(|line| line.style);
        lines
    }
}
