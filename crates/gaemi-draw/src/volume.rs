//! A volume with routes through it, or the middle slices of a field as bands of colour.

use gaemi::volume::{Field, Route, Volume};
use glam::DVec3;

use crate::palette;
use crate::raster::canvas::Canvas;
use crate::raster::{Image, Overlay, Paint, View, band};

/// A larger volume is drawn from every so many cells.
const MOST_SIDE: usize = 200;

/// A volume as its user knows it: with two axes or three, and a size for its cells.
pub struct Scene<'a> {
    volume: &'a Volume,
    axes: usize,
    spacing: [f64; 3],
    is_x_first: bool,
}

impl<'a> Scene<'a> {
    /// With 2 `axes`, the volume's first side is 1 and is not drawn.
    pub fn new(volume: &'a Volume, axes: usize, spacing: [f64; 3]) -> Self {
        Self { volume, axes, spacing, is_x_first: false }
    }

    /// In 2D, whether the first coordinate runs across, as in Moving AI's maps. By default it runs
    /// down, as an array's rows do.
    pub fn x_first(self, is_x_first: bool) -> Self {
        Self { is_x_first, ..self }
    }

    /// What is drawn of a query: its route with the two ends of that, or else the `starts` and `goals`.
    pub fn overlay(
        &self,
        route: Option<&Route>,
        starts: &[[usize; 3]],
        goals: &[[usize; 3]],
    ) -> Overlay {
        let point = |&[i, j, k]: &[usize; 3]| {
            if self.axes == 2 { [j, k, 0] } else { [i, j, k] }.map(|index| index as f64)
        };
        let points = |cells: &[[usize; 3]]| cells.iter().map(point).collect();
        match route.map(Route::points) {
            Some(cells) => Overlay {
                starts: points(&cells[..1]),
                goals: points(&cells[cells.len() - 1..]),
                route: points(cells),
            },
            None => Overlay { starts: points(starts), goals: points(goals), route: Vec::new() },
        }
    }

    /// A place in cells, with the longest side brought to 1.
    fn scaled(&self, place: DVec3) -> DVec3 {
        let (spacing, shape) =
            (DVec3::from(self.spacing), self.volume.shape().map(|side| side as f64));
        place * spacing / (DVec3::from(shape) * spacing).max_element()
    }

    /// For a 2D file, the axes across and down. Moving AI's maps have x first, and arrays the row.
    fn flat_axes(&self) -> Option<[usize; 2]> {
        (self.axes == 2).then_some(if !self.is_x_first { [2, 1] } else { [1, 2] })
    }

    /// Overlays have the file's own coordinates, with a 0 after those of a 2D file.
    pub fn route_image(&self, size: [usize; 2], view: View, overlays: &[Overlay]) -> Image {
        let volume = self.volume;
        let mut canvas = match self.flat_axes() {
            Some(axes) => self.slices(size, &[axes], |cell| {
                if volume.is_open(cell) { (palette::WHITE, b' ') } else { (palette::WALL, b'#') }
            }),
            None => self.solid(size, view),
        };
        let place = |&[a, b, c]: &[f64; 3]| match self.flat_axes() {
            Some(axes) => on_sheet(self.scaled(DVec3::new(0.0, a, b) + 0.5), axes),
            None => self.scaled(DVec3::new(a, b, c) + 0.5),
        };
        let lift = self.scaled(DVec3::splat(self.step() as f64)).max_element();
        canvas.overlays(overlays, lift, place);
        canvas.image
    }

    /// The middle slices of a field.
    pub fn field_image(&self, size: [usize; 2], field: &Field) -> Image {
        let (volume, farthest) =
            (self.volume, field.farthest().map_or(0.0, |(_, most)| most.into()));
        let colour = |cell| match field.distance(cell) {
            None if !volume.is_open(cell) => (palette::WHITE, b'#'),
            distance => band(distance.map_or(f64::INFINITY, f64::from), farthest),
        };
        match self.flat_axes() {
            Some(axes) => self.slices(size, &[axes], colour).image,
            None => {
                self.slices([size[0], size[0] * 3 / 8], &[[2, 1], [2, 0], [1, 0]], colour).image
            }
        }
    }

    /// The middle slices along pairs of axes, side by side.
    fn slices(
        &self,
        size: [usize; 2],
        pairs: &[[usize; 2]],
        colour: impl Fn([usize; 3]) -> Paint,
    ) -> Canvas {
        let shape = self.volume.shape();
        let whole = self.scaled(shape.map(|side| side as f64).into());
        let mut left = 0.0;
        let sheets: Vec<_> = pairs
            .iter()
            .map(|&axes| {
                let corner = DVec3::X * left;
                left += whole[axes[0]] + 0.06;
                (axes, [corner, corner + on_sheet(whole, axes)])
            })
            .collect();
        let mut canvas = Canvas::new(
            size,
            View::new(-90.0, 90.0),
            sheets.iter().flat_map(|&(_, corners)| corners),
        );
        for (axes, corners) in sheets {
            canvas.sheet(corners, |shares| {
                let mut cell = shape.map(|side| side / 2);
                (0..2).for_each(|nth| {
                    cell[axes[nth]] =
                        ((shares[nth] * shape[axes[nth]] as f64) as usize).min(shape[axes[nth]] - 1)
                });
                colour(cell)
            });
            let [a, c] = corners;
            canvas.outline(&[a, a.with_x(c.x), c, a.with_y(c.y), a]);
        }
        canvas
    }

    fn step(&self) -> usize {
        self.volume.shape().into_iter().max().unwrap_or(1).div_ceil(MOST_SIDE)
    }

    /// The solid cells, or the open ones if those are fewer: a ship in space, or the pores of a rock.
    fn solid(&self, size: [usize; 2], view: View) -> Canvas {
        let (volume, step) = (self.volume, self.step());
        let (shape, shows_open) =
            (volume.shape(), volume.open_count() < volume.shape().iter().product::<usize>() / 2);
        let whole = DVec3::from(shape.map(|side| side as f64));
        let corner = |nth: usize| {
            self.scaled(whole * DVec3::from([0, 1, 2].map(|axis| (nth >> axis & 1) as f64)))
        };
        let mut canvas = Canvas::new(size, view, (0..8).map(corner));
        let is_shown = |cell: [usize; 3]| {
            (0..3).all(|axis| cell[axis] < shape[axis]) && volume.is_open(cell) == shows_open
        };
        let along = |axis: usize| (0..shape[axis]).step_by(step);
        for cell in along(0)
            .flat_map(|i| along(1).flat_map(move |j| along(2).map(move |k| [i, j, k])))
            .filter(|&cell| is_shown(cell))
        {
            for axis in 0..3 {
                let (mut next, is_far) = (cell, view.toward[axis] > 0.0);
                next[axis] = if is_far { cell[axis] + step } else { cell[axis].wrapping_sub(step) };
                if !is_shown(next) {
                    let [own, across, up] =
                        [0, 1, 2].map(|turn| DVec3::AXES[(axis + turn) % 3] * step as f64);
                    let first =
                        DVec3::from(cell.map(|index| index as f64)) + own * f64::from(is_far);
                    let [a, b, c, d] = [first, first + across, first + across + up, first + up]
                        .map(|place| self.scaled(place.min(whole)));
                    [[a, b, c], [a, c, d]]
                        .into_iter()
                        .for_each(|corners| canvas.triangle(corners, |_| None));
                }
            }
        }
        for (nth, bit) in (0..8)
            .flat_map(|nth| [1, 2, 4].map(|bit| (nth, bit)))
            .filter(|(nth, bit)| nth & bit == 0)
        {
            canvas.outline(&[corner(nth), corner(nth | bit)]);
        }
        canvas
    }
}

/// A place of the volume on a sheet that is seen from above, with one axis across and one down.
fn on_sheet(place: DVec3, [across, down]: [usize; 2]) -> DVec3 {
    DVec3::new(place[across], -place[down], 0.0)
}
