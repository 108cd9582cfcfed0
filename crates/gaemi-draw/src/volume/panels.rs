//! Flat pictures of a volume, side by side: its map in 2D, and a plane across each axis in 3D.

use gaemi::volume::World;
use glam::{DVec2, DVec3};

use super::scene::{Scene, to_vector};
use crate::palette;
use crate::raster::canvas::Canvas;
use crate::view::View;

/// The gap between panels, as a share of the volume's longest side.
const GAP: f64 = 0.16;
/// A narrower panel takes this much room all the same, so that its labels fit.
const LEAST_ROOM: f64 = 0.55;

/// The axes that run across and along the height of a panel.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub(super) across: usize,
    pub(super) upright: usize,
    /// Whether the indices of `upright` grow upward. If not, they grow downward, as rows do.
    pub(super) rises: bool,
}

impl Plane {
    /// Returns the axis that points at the eye.
    pub(super) fn normal(self) -> usize {
        3 - self.across - self.upright
    }

    /// Projects a point of scene space onto the plane, with x to the right and y up.
    fn laid_flat(self, point: DVec3) -> DVec3 {
        let height = point[self.upright];
        DVec3::new(point[self.across], if self.rises { height } else { -height }, 0.0)
    }
}

/// A plane at its place on the canvas.
pub(super) struct Panel {
    pub(super) plane: Plane,
    /// Where the window's first corner lies.
    origin: DVec3,
    /// Where its last corner lies.
    far_corner: DVec3,
    /// The cell in the window's middle, through which the plane runs.
    pub(super) middle: [usize; 3],
    /// For each column of pixels, its x and the index along `across`.
    columns: Vec<(usize, usize)>,
    /// For each row of pixels, the index of the row's first in the image, and that along `upright`.
    rows: Vec<(usize, usize)>,
}

impl Panel {
    /// Returns the index of each of the panel's pixels, and the cell under it.
    pub(super) fn pixels(&self) -> impl Iterator<Item = (usize, [usize; 3])> {
        self.rows.iter().flat_map(move |&(row_start, row)| {
            self.columns.iter().map(move |&(x, column)| {
                let mut cell = self.middle;
                cell[self.plane.upright] = row;
                cell[self.plane.across] = column;
                (row_start + x, cell)
            })
        })
    }

    /// Returns the place on the canvas of a `point` of the volume's scene space.
    pub(super) fn place_of(&self, point: DVec3) -> DVec3 {
        self.origin + self.plane.laid_flat(point)
    }

    pub(super) fn draw_frame(&self, canvas: &mut Canvas) {
        let (first, last) = (self.origin, self.far_corner);
        let corners = [first, first.with_x(last.x), last, first.with_y(last.y), first];
        canvas.outline(corners, palette::WALL);
    }
}

impl Scene<'_> {
    /// Returns the one plane of a 2D volume, or the three of a 3D one.
    ///
    /// Where the axes have names, z runs up. So does y in a 3D volume with x first, as a scan has
    /// it. In an image or a stack of them it runs down. A map has north up.
    pub(super) fn planes(&self) -> Vec<Plane> {
        let frame = self.volume.frame();
        let plane = |across, upright, rises| Plane { across, upright, rises };
        let is_northward = |axis: usize| {
            frame
                .place()
                .is_some_and(|place| place.world != World::Scanner && place.steps[axis].y > 0.0)
        };
        match (self.is_2d, frame.xyz_order()) {
            (true, _) if frame.names().first() == Some(&"x") => vec![plane(1, 2, is_northward(2))],
            (true, _) => vec![plane(2, 1, is_northward(1))],
            (false, None) => vec![plane(2, 1, false), plane(2, 0, false), plane(1, 0, false)],
            (false, Some([x, y, z])) => {
                vec![plane(x, y, x < y), plane(x, z, true), plane(y, z, true)]
            }
        }
    }

    /// Returns a blank canvas with a scale bar, and a panel on it for each plane. All have the
    /// same scale.
    pub(super) fn lay_out_panels(&self, size: [usize; 2]) -> (Canvas, Vec<Panel>) {
        let planes = self.planes();
        let mut frames = Vec::new();
        let mut left = 0.0;
        for plane in &planes {
            let diagonal = plane.laid_flat(self.to_scene(to_vector(self.high)));
            let room = diagonal.x.max(LEAST_ROOM);
            let centre = DVec3::X * (left + room / 2.0);
            frames.push([centre - diagonal / 2.0, centre + diagonal / 2.0]);
            left += room + GAP;
        }

        let mut canvas = Canvas::new(size, View::from_above(), frames.iter().flatten().copied());
        self.add_scale_bar(&mut canvas);
        let panels = planes.into_iter().zip(frames).map(|(plane, [origin, far_corner])| {
            let [columns, rows] = canvas.spans([origin, far_corner]);
            let columns = columns.map(|(x, share)| (x, self.index_at(plane.across, share)));
            let rows = rows.map(|(y, share)| (y * size[0], self.index_at(plane.upright, share)));
            let (columns, rows) = (columns.collect(), rows.collect());
            Panel { plane, origin, far_corner, middle: self.middle(), columns, rows }
        });
        let panels = panels.collect();
        (canvas, panels)
    }

    pub(super) fn middle(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| self.index_at(axis, 0.5))
    }

    /// Writes `title` above a panel, and its axes below it and to its left.
    pub(super) fn label_panel(&self, canvas: &mut Canvas, panel: &Panel, title: String) {
        let Plane { across, upright, rises } = panel.plane;
        let low = panel.origin.min(panel.far_corner);
        let high = panel.origin.max(panel.far_corner);
        let centre = low.midpoint(high);
        canvas.label(title, centre.with_y(high.y), DVec2::NEG_Y);
        canvas.label(self.axis_label(across, true), centre.with_y(low.y), DVec2::Y);
        canvas.label(self.axis_label(upright, rises), centre.with_x(low.x), DVec2::NEG_X);
    }

    /// Returns the name of `axis` and the indices at its ends, such as `x: 0 to 63`. They are in
    /// the order of reading, so they fall unless the axis `runs_forward`.
    pub(super) fn axis_label(&self, axis: usize, runs_forward: bool) -> String {
        let (first, last) = (self.low[axis], self.high[axis] - 1);
        let (from, to) = if runs_forward { (first, last) } else { (last, first) };
        format!("{}: {from} to {to}", self.axis_name(axis))
    }
}
