//! Triangles and routes on an image, with a depth for each pixel.

use glam::{DVec2, DVec3};

use super::{Image, View};
use crate::draw::palette::{self, Colour};

pub(super) struct Canvas {
    pub(super) image: Image,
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
    pub(super) fn new(size: [usize; 2], view: View, points: impl Iterator<Item = DVec3>) -> Self {
        let widen = |[low, high]: [DVec3; 2], point| [low.min(point), high.max(point)];
        let [low, high] = points
            .map(|point| view.project(point))
            .fold([DVec3::INFINITY, DVec3::NEG_INFINITY], widen);
        let scale =
            0.92 * (size[0] as f64 / (high.x - low.x)).min(size[1] as f64 / (high.y - low.y));
        let scale = if scale.is_finite() { scale } else { 1.0 / (high - low).max_element() };
        let (image, depths) = (
            Image { size, pixels: vec![palette::PAPER; size[0] * size[1]] },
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

    /// `colour` gets the weight of each corner at a pixel.
    pub(super) fn triangle(&mut self, corners: [DVec3; 3], colour: impl Fn(DVec3) -> Colour) {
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
                (self.depths[index], self.image.pixels[index]) =
                    (depth, colour(weights).mixed(palette::INK, shade));
            }
        }
    }

    /// An upright rectangle, unshaded. `colour` gets how far across and down it a pixel is.
    pub(super) fn sheet(&mut self, corners: [DVec3; 2], colour: impl Fn(DVec2) -> Colour) {
        let [low, high] = corners.map(|corner| self.place(corner).truncate());
        for (index, at) in self.pixels(low, high) {
            self.image.pixels[index] = colour((at - low) / (high - low));
        }
    }

    /// A line of this `radius` in pixels. Where something is more than `lift` units in front of it, it
    /// has the strength `faint`.
    pub(super) fn line(
        &mut self,
        points: &[DVec3],
        colour: Colour,
        radius: f64,
        [lift, faint]: [f64; 2],
    ) {
        let mut strengths = std::collections::HashMap::new();
        let mut last = DVec3::INFINITY;
        for &[from, to] in points.array_windows() {
            let [from, to] = [from, to].map(|end| self.place(end));
            let steps = from.truncate().distance(to.truncate()).ceil().max(1.0);
            for point in (0..=steps as usize).map(|step| from.lerp(to, step as f64 / steps)) {
                if point.distance(last) < 0.4 * radius {
                    continue;
                }
                last = point;
                let middle = self.pixels(point.truncate() - 0.5, point.truncate() + 0.5).next();
                let is_seen = middle.is_none_or(|(index, _)| {
                    self.depths[index] <= point.z + 2.0 + radius + lift * self.scale
                });
                for (index, _) in self.disc(point.truncate(), radius) {
                    let strength = strengths.entry(index).or_insert(faint);
                    *strength = if is_seen { 1.0 } else { *strength };
                }
            }
        }
        strengths.into_iter().for_each(|(index, strength)| {
            self.image.pixels[index] = self.image.pixels[index].mixed(colour, strength)
        });
    }

    fn disc(&self, middle: DVec2, radius: f64) -> impl Iterator<Item = (usize, DVec2)> + use<> {
        self.pixels(middle - radius, middle + radius)
            .filter(move |(_, at)| at.distance(middle) <= radius)
    }

    /// The radius of a route, in pixels.
    pub(super) fn pen(&self) -> f64 {
        (self.image.size[0] as f64 / 320.0).max(0.71)
    }

    pub(super) fn route(&mut self, points: &[DVec3], lift: f64) {
        self.line(points, palette::ROUTE, self.pen(), [lift, 0.42]);
        points.last().inspect(|&&goal| self.dot(goal, palette::INK));
        points.first().inspect(|&&start| self.dot(start, palette::START));
    }

    pub(super) fn dot(&mut self, point: DVec3, colour: Colour) {
        let (middle, radius) =
            (self.place(point).truncate(), (self.image.size[0] as f64 / 120.0).max(0.71));
        for (index, at) in self.disc(middle, 1.25 * radius) {
            self.image.pixels[index] =
                if at.distance(middle) <= radius { colour } else { palette::WHITE };
        }
    }
}
