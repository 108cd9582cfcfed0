//! Images of a volume: with routes through it, or the middle slices of a field as bands of colour.
//!
//! In 3D each cell is a cube, of which only the faces that can be seen are drawn: those that are
//! turned to the eye and not covered by the next cube.
//!
//! ```
//! use gaemi::volume::{Options, Volume};
//! use gaemi_draw::volume::Scene;
//! use gaemi_draw::{Terminal, View};
//!
//! let yard = Volume::from_fn([1, 5, 9], |[_, row, column]| column != 4 || row == 4)?;
//! let (start, goal) = ([0, 0, 0], [0, 0, 8]);
//! let route = yard.route(start, goal, &Options::new())?.found();
//!
//! let scene = Scene::new(&yard, 2, [1.0; 3]);
//! let overlays = [scene.overlay(route.as_ref(), &[start], &[goal])?];
//! let render = |size| scene.route_image(size, View::default(), &overlays);
//! assert!(Terminal::new(80, false).image(render).contains("S start; G goal; * route; # solid"));
//! # Ok::<(), gaemi::Error>(())
//! ```

use gaemi::Error;
use gaemi::volume::{Field, Route, Volume};
use glam::DVec3;

use crate::raster::canvas::Canvas;
use crate::raster::image::Image;
use crate::raster::overlay::{self, Overlay};
use crate::raster::pixel::{Pixel, letter};
use crate::view::View;
use crate::{memory, palette};

/// A 3D view samples at most so many cells a side.
const MOST_SIDE: usize = 200;
/// The gap between slices, as a share of the volume's longest side.
const SLICE_GAP: f64 = 0.06;
/// The slices across the first, the second and the third axis.
const MIDDLE_SLICES: [Slice; 3] =
    [Slice { across: 2, down: 1 }, Slice { across: 2, down: 0 }, Slice { across: 1, down: 0 }];

/// A plane through the middle of the volume, by the axes that run across and down its picture.
#[derive(Clone, Copy)]
struct Slice {
    across: usize,
    down: usize,
}

impl Slice {
    /// Where a point of the volume lies when this slice is laid on the ground.
    fn laid_flat(self, point: DVec3) -> DVec3 {
        DVec3::new(point[self.across], -point[self.down], 0.0)
    }
}

/// A volume as its user knows it: with two axes or three, and a size for its cells.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    volume: &'a Volume,
    is_2d: bool,
    spacing: [f64; 3],
    is_x_first: bool,
}

impl<'a> Scene<'a> {
    /// With 2 `axes`, the volume's first side is 1 and is not drawn. The `spacing` is the one that
    /// the searches had.
    pub fn new(volume: &'a Volume, axes: usize, spacing: [f64; 3]) -> Self {
        Self { volume, is_2d: axes == 2, spacing, is_x_first: false }
    }

    /// In 2D, whether the first coordinate runs across, as in Moving AI's maps. By default it runs
    /// down, as an array's rows do.
    #[must_use]
    pub fn x_first(self, is_x_first: bool) -> Self {
        Self { is_x_first, ..self }
    }

    /// What is drawn of a query: its route with the two ends of that, or else the `starts` and `goals`.
    ///
    /// Its points are the user's indices, whatever the spacing, with a 0 after them in 2D. It
    /// fails if memory runs out.
    pub fn overlay(
        &self,
        route: Option<&Route>,
        starts: &[[usize; 3]],
        goals: &[[usize; 3]],
    ) -> Result<Overlay, Error> {
        let point = |&[i, j, k]: &[usize; 3]| {
            let indices = if self.is_2d { [j, k, 0] } else { [i, j, k] };
            indices.map(|index| index as f64)
        };
        let points = |cells: &[[usize; 3]]| memory::collect(cells.iter().map(point));
        Ok(match route.map(Route::points) {
            Some(cells) => Overlay {
                starts: points(&cells[..1])?,
                goals: points(&cells[cells.len() - 1..])?,
                route: points(cells)?,
            },
            None => Overlay { starts: points(starts)?, goals: points(goals)?, route: Vec::new() },
        })
    }

    /// The volume with routes through it. `size` is the width and height in pixels. A 2D volume is
    /// seen from above, whatever the `view`.
    pub fn route_image(&self, size: [usize; 2], view: View, overlays: &[Overlay]) -> Image {
        // A route runs through the middles of cells, so it would be hidden by its own cubes.
        let depth_bias = self.to_scene(DVec3::splat(self.stride() as f64)).max_element();
        let middle_of = |cell: DVec3| self.to_scene(cell + 0.5);
        if self.is_2d {
            let slice = self.only_slice();
            let mut canvas = self.draw_slices(size, &[slice], |cell| {
                if self.volume.is_open(cell) {
                    Pixel::new(palette::WHITE, letter::BLANK)
                } else {
                    Pixel::new(palette::WALL, letter::SOLID)
                }
            });
            let to_scene =
                |&[j, k, _]: &[f64; 3]| slice.laid_flat(middle_of(DVec3::new(0.0, j, k)));
            overlay::draw(&mut canvas, overlays, depth_bias, to_scene);
            canvas.image
        } else {
            let mut canvas = self.draw_cubes(size, view);
            overlay::draw(&mut canvas, overlays, depth_bias, |&cell| middle_of(cell.into()));
            canvas.image
        }
    }

    /// A field of this volume in bands of distance: all of it in 2D, and in 3D the middle slice across
    /// each axis. Three slices in a row choose their own height, and take only the width from `size`.
    ///
    /// ```
    /// use gaemi::volume::{Options, Volume};
    /// use gaemi_draw::{Terminal, volume::Scene};
    ///
    /// let volume = Volume::from_fn([9, 9, 9], |_| true)?;
    /// let field = volume.field([4, 4, 4], &Options::new())?.found().unwrap();
    /// let render = |size| Scene::new(&volume, 3, [1.0; 3]).field_image(size, &field);
    /// assert!(Terminal::new(80, false).image(render).contains("0 near to 9 far"));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn field_image(&self, size: [usize; 2], field: &Field) -> Image {
        let farthest = field.farthest().map_or(0.0, |(_, distance)| f64::from(distance));
        let paint = |cell| match field.distance(cell) {
            Some(distance) => Pixel::of_distance(f64::from(distance), farthest),
            None if self.volume.is_open(cell) => Pixel::of_distance(f64::INFINITY, farthest),
            None => Pixel::new(palette::WHITE, letter::SOLID),
        };
        if self.is_2d {
            return self.draw_slices(size, &[self.only_slice()], paint).image;
        }
        // Three squares need a third of the width, and a margin.
        let [width, _] = size;
        self.draw_slices([width, width * 3 / 8], &MIDDLE_SLICES, paint).image
    }

    /// The far corner of the volume, in cells.
    fn extent(&self) -> DVec3 {
        to_vector(self.volume.shape())
    }

    /// From cells to scene space, in which the volume's longest side is 1.
    fn to_scene(self, point: DVec3) -> DVec3 {
        let spacing = DVec3::from(self.spacing);
        point * spacing / (self.extent() * spacing).max_element()
    }

    /// The one slice of a 2D volume.
    fn only_slice(&self) -> Slice {
        if self.is_x_first { Slice { across: 1, down: 2 } } else { Slice { across: 2, down: 1 } }
    }

    /// Draws `slices` side by side, each pixel as `paint` has the cell under it.
    fn draw_slices(
        &self,
        size: [usize; 2],
        slices: &[Slice],
        paint: impl Fn([usize; 3]) -> Pixel,
    ) -> Canvas {
        let extent = self.to_scene(self.extent());
        let mut frames = Vec::new();
        let mut left = 0.0;
        for slice in slices {
            let top_left = DVec3::X * left;
            frames.push([top_left, top_left + slice.laid_flat(extent)]);
            left += extent[slice.across] + SLICE_GAP;
        }

        let shape = self.volume.shape();
        let index_at =
            |axis: usize, share: f64| ((share * shape[axis] as f64) as usize).min(shape[axis] - 1);
        let mut canvas = Canvas::new(size, View::from_above(), frames.iter().flatten().copied());
        for (slice, frame) in slices.iter().zip(frames) {
            canvas.rectangle(frame, |shares| {
                let mut cell = shape.map(|side| side / 2);
                cell[slice.across] = index_at(slice.across, shares.x);
                cell[slice.down] = index_at(slice.down, shares.y);
                paint(cell)
            });
            let [top_left, bottom_right] = frame;
            let top_right = top_left.with_x(bottom_right.x);
            let bottom_left = top_left.with_y(bottom_right.y);
            canvas.outline(&[top_left, top_right, bottom_right, bottom_left, top_left]);
        }
        canvas
    }

    /// The side of a cube, in cells. A cube takes after the first cell in it.
    fn stride(&self) -> usize {
        let longest_side = self.volume.shape().into_iter().max().unwrap_or(1);
        longest_side.div_ceil(MOST_SIDE)
    }

    /// Draws the solid cells, or the open ones if those are fewer: a ship in space, or the pores of a
    /// rock. The edges of the whole volume frame them.
    fn draw_cubes(&self, size: [usize; 2], view: View) -> Canvas {
        let shape = self.volume.shape();
        let stride = self.stride();
        let draws_open = self.volume.open_count() < shape.iter().product::<usize>() / 2;
        let is_drawn = |cell: [usize; 3]| {
            let is_inside = (0..3).all(|axis| cell[axis] < shape[axis]);
            is_inside && self.volume.is_open(cell) == draws_open
        };

        // Bit `axis` of a corner's number tells whether it is at the far end of that axis.
        let corners: [DVec3; 8] = std::array::from_fn(|number| {
            let bits = [0, 1, 2].map(|axis| (number >> axis) & 1);
            self.to_scene(self.extent() * to_vector(bits))
        });
        let mut canvas = Canvas::new(size, view, corners.into_iter());
        let samples = |axis: usize| (0..shape[axis]).step_by(stride);
        for i in samples(0) {
            for j in samples(1) {
                for cell in samples(2).map(|k| [i, j, k]).filter(|&cell| is_drawn(cell)) {
                    self.draw_cube(&mut canvas, view, cell, stride, is_drawn);
                }
            }
        }
        for number in 0..corners.len() {
            for bit in [1, 2, 4].into_iter().filter(|bit| number & bit == 0) {
                canvas.outline(&[corners[number], corners[number | bit]]);
            }
        }
        canvas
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
            // The last cube of a side is cut off where the volume ends.
            let [a, b, c, d] = face.map(|corner| self.to_scene(corner.min(self.extent())));
            canvas.triangle([a, b, c], |_| None);
            canvas.triangle([a, c, d], |_| None);
        }
    }
}

fn to_vector(indices: [usize; 3]) -> DVec3 {
    DVec3::from(indices.map(|index| index as f64))
}
