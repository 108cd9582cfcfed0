//! A volume in 3D, with a cube for each cell. Back faces and faces that the next cube covers are
//! culled.

use glam::{DVec2, DVec3};

use super::scene::{Scene, cells_between, to_vector};
use crate::palette;
use crate::raster::canvas::Canvas;
use crate::view::View;

/// A view has at most so many cubes a side.
const MOST_SIDE: usize = 200;
/// An edge shorter than this on the screen, in scene units, points at the eye and gets no label.
const LEAST_LABELLED_EDGE: f64 = 0.02;

impl Scene<'_> {
    /// Returns the side of a cube, in cells.
    pub(super) fn stride(&self) -> usize {
        (self.extent().max_element() as usize).div_ceil(MOST_SIDE)
    }

    /// Draws the solid cells, or the open ones if those are fewer: a ship in space, or the pores of a
    /// rock. The edges of the window frame them.
    ///
    /// A cube samples its first cell. In a nearly empty volume it stands for any open one, so that
    /// a thin vessel stays whole.
    pub(super) fn draw_cubes(&self, size: [usize; 2], view: View) -> Canvas {
        let stride = self.stride();
        let draws_open = self.open_share() < 0.5;
        let sampled_side = if self.is_nearly_empty() { stride } else { 1 };
        let is_drawn = |first: [usize; 3]| {
            (0..3).all(|axis| (self.low[axis]..self.high[axis]).contains(&first[axis]))
                && cells_between(first, first.map(|index| index + sampled_side), 1)
                    .any(|cell| self.volume.is_open(cell) == draws_open)
        };

        // Bit `axis` of a corner's number tells whether it is at the far end of that axis.
        let corners: [DVec3; 8] = std::array::from_fn(|number| {
            let bits = [0, 1, 2].map(|axis| (number >> axis) & 1);
            self.to_scene(to_vector(self.high)) * to_vector(bits)
        });
        let mut canvas = Canvas::new(size, view, corners.into_iter());
        for cell in cells_between(self.low, self.high, stride).filter(|&cell| is_drawn(cell)) {
            self.draw_cube(&mut canvas, view, cell, stride, is_drawn);
        }
        for axis in 0..3 {
            let near_ends = (0..corners.len()).filter(|number| (number >> axis) & 1 == 0);
            let edges: Vec<_> =
                near_ends.map(|number| [corners[number], corners[number | 1 << axis]]).collect();
            for &edge in &edges {
                canvas.outline(edge, palette::WALL);
            }
            self.label_axis(&mut canvas, view, axis, &edges);
        }
        self.add_scale_bar(&mut canvas);
        canvas
    }

    /// Labels the lowest of the four `edges` along `axis`, or the leftmost if they are upright.
    fn label_axis(&self, canvas: &mut Canvas, view: View, axis: usize, edges: &[[DVec3; 2]]) {
        let on_screen = |point| view.project(point).truncate();
        let along = on_screen(edges[0][1] - edges[0][0]);
        if along.length() < LEAST_LABELLED_EDGE {
            return;
        }
        // The direction of reading: upward, or to the right.
        let is_upright = along.normalize().x.abs() < 1e-3;
        let reading = if is_upright { DVec2::NEG_Y } else { along.normalize() * along.x.signum() };
        let side = if is_upright { DVec2::NEG_X } else { reading.perp() };
        let middles = edges.iter().map(|[from, to]| from.midpoint(*to));
        let outward = |point: &DVec3| on_screen(*point).dot(side);
        if let Some(middle) = middles.max_by(|a, b| outward(a).total_cmp(&outward(b))) {
            canvas.label(self.axis_label(axis, along.dot(reading) > 0.0), middle, side);
        }
    }

    /// Draws those of a cube's three faces toward the eye that no other cube covers.
    fn draw_cube(
        &self,
        canvas: &mut Canvas,
        view: View,
        cell: [usize; 3],
        stride: usize,
        is_drawn: impl Fn([usize; 3]) -> bool,
    ) {
        let edge = |axis: usize| DVec3::AXES[axis % 3] * stride as f64;
        for axis in 0..3 {
            let mut neighbour = cell;
            let mut first = to_vector(cell);
            if view.toward_eye[axis] > 0.0 {
                neighbour[axis] += stride;
                first += edge(axis);
            } else {
                // Below 0 it wraps to an index that is outside too.
                neighbour[axis] = cell[axis].wrapping_sub(stride);
            }
            if is_drawn(neighbour) {
                continue;
            }
            let across = edge(axis + 1);
            let up = edge(axis + 2);
            let face = [first, first + across, first + across + up, first + up];
            // The last cube of a side is cut off where the window ends.
            let [a, b, c, d] = face.map(|corner| self.to_scene(corner.min(to_vector(self.high))));
            canvas.triangle([a, b, c], |_| None);
            canvas.triangle([a, c, d], |_| None);
        }
    }
}
