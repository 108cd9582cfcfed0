//! A line drawing, with y downwards, in any unit.

use glam::DVec2;

use super::palette::Colour;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stroke {
    HiddenEdge,
    Edge,
    HiddenRoute,
    Route,
}

#[derive(Default)]
pub(crate) struct Sketch {
    pub(crate) caption: &'static str,
    /// The corners of each face, its colour, and a name for its middle if there is room.
    pub(crate) faces: Vec<([DVec2; 4], Colour, String)>,
    pub(crate) lines: Vec<(Stroke, [DVec2; 2])>,
    /// The start and the goal.
    pub(crate) ends: [DVec2; 2],
}

impl Sketch {
    /// Places on a face for its name, from its middle outwards.
    pub(crate) fn spots([a, b, _, d]: [DVec2; 4]) -> impl Iterator<Item = DVec2> {
        let shares = [0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9];
        shares
            .into_iter()
            .flat_map(move |along| shares.map(|across| a + (b - a) * along + (d - a) * across))
    }

    /// How to place its points in a frame of this `size`, and the part of the frame that they take.
    pub(crate) fn fitted(&self, size: DVec2) -> (impl Fn(DVec2) -> DVec2 + use<>, DVec2) {
        let points = self.lines.iter().flat_map(|&(_, ends)| ends);
        let [low, high] =
            points.fold([self.ends[0]; 2], |[low, high], point| [low.min(point), high.max(point)]);
        let scale = (size / (high - low).max(DVec2::splat(1e-12))).min_element();
        (move |point| (point - low) * scale, (high - low) * scale)
    }
}
