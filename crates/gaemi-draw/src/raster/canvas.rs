//! Triangles and routes on an image, with a depth for each pixel.

use std::collections::HashMap;

use glam::{DVec2, DVec3};

use super::{Image, Overlay, Paint, View};
use crate::palette;

pub(crate) struct Canvas {
    pub(crate) image: Image,
    /// In pixels toward the eye.
    depths: Vec<f64>,
    view: View,
    /// The middle of what is drawn, as it is seen, and the pixels to its unit.
    middle: DVec3,
    scale: f64,
    /// Half the depth of what is drawn, in pixels.
    reach: f64,
}

impl Canvas {
    /// A canvas on which all of `points` fit.
    pub(crate) fn new(size: [usize; 2], view: View, points: impl Iterator<Item = DVec3>) -> Self {
        let widen = |[low, high]: [DVec3; 2], point| [low.min(point), high.max(point)];
        let [low, high] = points
            .map(|point| view.project(point))
            .fold([DVec3::INFINITY, DVec3::NEG_INFINITY], widen);
        let scale =
            0.92 * (size[0] as f64 / (high.x - low.x)).min(size[1] as f64 / (high.y - low.y));
        let scale = if scale.is_finite() { scale } else { 1.0 / (high - low).max_element() };
        let (image, depths) = (
            Image { size, pixels: vec![(palette::PAPER, b' '); size[0] * size[1]] },
            vec![f64::NEG_INFINITY; size[0] * size[1]],
        );
        Self {
            image,
            depths,
            view,
            middle: low.midpoint(high),
            scale,
            reach: ((high.z - low.z) * scale / 2.0).max(1.0),
        }
    }

    fn place(&self, point: DVec3) -> DVec3 {
        (self.view.project(point) - self.middle) * self.scale
            + DVec3::new(self.image.size[0] as f64, self.image.size[1] as f64, 0.0) / 2.0
    }

    /// The pixels whose middles lie in a box, and those middles.
    fn pixels(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = (usize, DVec2)> + use<> {
        let [width, height] = self.image.size;
        let range = move |axis: usize, end: usize| {
            (low[axis] - 0.5).ceil() as usize..end.min((high[axis] + 0.5) as usize)
        };
        range(1, height).flat_map(move |y| {
            range(0, width).map(move |x| (y * width + x, DVec2::new(x as f64, y as f64) + 0.5))
        })
    }

    /// `paint` gets the weight of each corner at a pixel. With none, the triangle is plain.
    pub(crate) fn triangle(&mut self, corners: [DVec3; 3], paint: impl Fn(DVec3) -> Option<Paint>) {
        let [a, b, c] = corners.map(|corner| self.place(corner));
        let normal = (b - a).cross(c - a);
        let light = (normal.normalize_or_zero() * normal.z.signum())
            .dot(DVec3::new(-0.36, -0.66, 0.66))
            .max(0.0);
        for (index, at) in self.pixels(a.min(b).min(c).truncate(), a.max(b).max(c).truncate()) {
            let [to_a, to_b, to_c] = [a, b, c].map(|corner| corner.truncate() - at);
            let weights = DVec3::new(to_b.perp_dot(to_c), to_c.perp_dot(to_a), to_a.perp_dot(to_b))
                / normal.z;
            let depth = weights.dot(DVec3::new(a.z, b.z, c.z));
            if weights.min_element() >= -1e-9 && depth > self.depths[index] {
                // What is farther is darker, which sets parallel faces apart.
                let shade =
                    0.42 * (1.0 - light) + 0.12 * (1.0 - depth / self.reach).clamp(0.0, 2.0);
                let (colour, letter) = paint(weights)
                    .unwrap_or((palette::SOLID, b".:-=+"[((8.0 * shade) as usize).min(4)]));
                (self.depths[index], self.image.pixels[index]) =
                    (depth, (colour.mixed(palette::INK, shade), letter));
            }
        }
    }

    /// An upright rectangle, unshaded. `paint` gets how far across and down it a pixel is.
    pub(crate) fn sheet(&mut self, corners: [DVec3; 2], paint: impl Fn(DVec2) -> Paint) {
        let [low, high] = corners.map(|corner| self.place(corner).truncate());
        for (index, at) in self.pixels(low, high) {
            self.image.pixels[index] = paint((at - low) / (high - low));
        }
    }

    /// The pixels of a line of this `radius`, and whether it is seen there: whether nothing is more than
    /// `lift` units in front of it.
    fn stroke(&self, points: &[DVec3], radius: f64, lift: f64) -> HashMap<usize, bool> {
        let (mut pixels, mut last) = (HashMap::new(), DVec3::INFINITY);
        for &[from, to] in points.array_windows() {
            let [from, to] = [from, to].map(|end| self.place(end));
            let steps = from.truncate().distance(to.truncate()).ceil().max(1.0);
            for point in (0..=steps as usize).map(|step| from.lerp(to, step as f64 / steps)) {
                if point.distance(last) < 0.4 * radius {
                    continue;
                }
                last = point;
                let at = point.truncate();
                let middle = self.pixels(at - 0.5, at + 0.5).next();
                let is_seen = middle.is_none_or(|(index, _)| {
                    self.depths[index] <= point.z + 2.0 + radius + lift * self.scale
                });
                let disc = self
                    .pixels(at - radius, at + radius)
                    .filter(|(_, other)| other.distance(at) <= radius);
                disc.for_each(|(index, _)| *pixels.entry(index).or_default() |= is_seen);
            }
        }
        pixels
    }

    /// A thin line where nothing is in front of it.
    pub(crate) fn outline(&mut self, points: &[DVec3]) {
        let pixels = self.stroke(points, self.image.size[0] as f64 / 1280.0, 0.0);
        pixels
            .into_iter()
            .filter(|&(_, is_seen)| is_seen)
            .for_each(|(index, _)| self.image.pixels[index].0 = palette::WALL);
    }

    /// Routes and their ends, faint where they are hidden. `place` brings their points to the scene.
    pub(crate) fn overlays(
        &mut self,
        overlays: &[Overlay],
        lift: f64,
        place: impl Fn(&[f64; 3]) -> DVec3,
    ) {
        let width = self.image.size[0] as f64;
        let mut draw = |points: &[DVec3], radius: f64, (colour, letter): Paint, faint: f64| {
            for (index, is_seen) in self.stroke(points, radius.max(0.71), lift) {
                let mixed =
                    self.image.pixels[index].0.mixed(colour, if is_seen { 1.0 } else { faint });
                self.image.pixels[index] =
                    (mixed, if letter == b'*' && !is_seen { b'o' } else { letter });
            }
        };
        for overlay in overlays {
            draw(
                &overlay.route.iter().map(&place).collect::<Vec<_>>(),
                width / 320.0,
                (palette::ROUTE, b'*'),
                0.42,
            );
        }
        let goals = overlays
            .iter()
            .flat_map(|overlay| &overlay.goals)
            .map(|goal| (goal, (palette::INK, b'G')));
        let starts = overlays
            .iter()
            .flat_map(|overlay| &overlay.starts)
            .map(|start| (start, (palette::START, b'S')));
        for (end, paint) in goals.chain(starts) {
            draw(&[place(end); 2], width / 96.0, (palette::WHITE, paint.1), 0.3);
            draw(&[place(end); 2], width / 120.0, paint, 0.5);
        }
    }
}
