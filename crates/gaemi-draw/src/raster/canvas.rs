//! Triangles and lines on an image, with a z-buffer to hide what is behind something else.
//!
//! A triangle is rasterised by barycentric coordinates: a pixel near it is inside if all three are
//! positive, and they interpolate its depth and its colour. It is lit by Lambert's cosine law.
//! A line is drawn by stamping a disc along it.
//!
//! Callers give points in scene space, which they scale to about 1. In screen space the unit is a
//! pixel, x runs right, y down and z toward the eye.

use std::collections::HashMap;

use glam::{DVec2, DVec3};

use super::annotations::Label;
use super::image::Image;
use super::pixel::{Pixel, letter};
use super::scanline;
use crate::palette::{self, Colour};
use crate::view::View;

/// The share of the image's width or height that the scene fills.
const FILL: f64 = 0.92;
/// A barycentric coordinate may be this far below 0, so that rounding opens no crack between
/// neighbouring triangles.
const EDGE_TOLERANCE: f64 = 1e-9;

/// The direction to the light in screen space: above, to the left and in front.
const TOWARD_LIGHT: DVec3 = DVec3::new(-0.36, -0.66, 0.66);
/// The ink in a face that the light does not reach.
const SHADOW: f64 = 0.42;
/// The ink at the scene's middle depth. This depth cue sets parallel faces apart.
const DEPTH_CUE: f64 = 0.12;
/// The ink that takes a plain face from one letter to the next darker.
const INK_PER_SHADE: f64 = 0.125;

/// The least distance between the stamps of a line, as a share of their radius.
const STAMP_SPACING: f64 = 0.4;
/// A depth bias in pixels, so that a line is not hidden by the face that it lies on.
const LINE_BIAS: f64 = 2.0;
/// The width of the image, in radii of an outline.
const OUTLINE_FINENESS: f64 = 2000.0;

pub(crate) struct Canvas {
    pub(crate) image: Image,
    /// The z-buffer: for each pixel, the z of the nearest triangle so far.
    depths: Vec<f64>,
    view: View,
    /// The middle of the projected scene.
    middle: DVec3,
    /// The pixels to a unit of scene space.
    pub(crate) scale: f64,
    /// Half the depth of the scene, in pixels.
    half_depth: f64,
}

impl Canvas {
    /// A blank canvas on which all of `points` fit.
    pub(crate) fn new(size: [usize; 2], view: View, points: impl Iterator<Item = DVec3>) -> Self {
        let mut low = DVec3::INFINITY;
        let mut high = DVec3::NEG_INFINITY;
        points.map(|point| view.project(point)).for_each(|point| {
            low = low.min(point);
            high = high.max(point);
        });
        let extent = high - low;
        let mut scale = FILL * (size[0] as f64 / extent.x).min(size[1] as f64 / extent.y);
        if !scale.is_finite() {
            // The scene is a line that points at the eye, and has only depth.
            scale = 1.0 / extent.max_element();
        }
        Self {
            image: Image::blank(size),
            depths: vec![f64::NEG_INFINITY; size[0] * size[1]],
            view,
            middle: low.midpoint(high),
            scale,
            half_depth: (extent.z * scale / 2.0).max(1.0),
        }
    }

    pub(crate) fn to_screen(&self, point: DVec3) -> DVec3 {
        let centre = DVec3::new(self.image.width as f64, self.image.height as f64, 0.0) / 2.0;
        (self.view.project(point) - self.middle) * self.scale + centre
    }

    /// The index and the centre of each pixel whose centre lies between `low` and `high`.
    fn pixels_within(
        &self,
        low: DVec2,
        high: DVec2,
    ) -> impl Iterator<Item = (usize, DVec2)> + use<> {
        let width = self.image.width;
        let columns = scanline::span(low.x, high.x, width);
        let rows = scanline::span(low.y, high.y, self.image.height);
        rows.flat_map(move |y| {
            columns.clone().map(move |x| (y * width + x, DVec2::new(x as f64, y as f64) + 0.5))
        })
    }

    /// Draws a shaded triangle. `paint` gets a pixel's barycentric coordinates, which are the weights
    /// of the three corners there. Where it gives `None`, the triangle is plain.
    pub(crate) fn triangle(&mut self, corners: [DVec3; 3], paint: impl Fn(DVec3) -> Option<Pixel>) {
        self.indexed_triangle(corners, |_, weights| paint(weights));
    }

    /// As [`triangle`](Self::triangle), but `paint` also gets the pixel's index in the image. The last
    /// call for an index is for the triangle that shows there.
    pub(crate) fn indexed_triangle(
        &mut self,
        corners: [DVec3; 3],
        mut paint: impl FnMut(usize, DVec3) -> Option<Pixel>,
    ) {
        let [a, b, c] = corners.map(|corner| self.to_screen(corner));
        let corner_depths = DVec3::new(a.z, b.z, c.z);
        let normal = (b - a).cross(c - a);
        // The side that faces the eye is lit, whichever way the corners wind.
        let facing = normal.normalize_or_zero() * normal.z.signum();
        let light = facing.dot(TOWARD_LIGHT).max(0.0);

        let size = [self.image.width, self.image.height];
        for (index, centre) in scanline::pixels_near([a, b, c].map(DVec3::truncate), size) {
            // A corner's weight is the signed area between the pixel and the opposite side, as a
            // share of the whole. Twice the whole area is the normal's z.
            let [to_a, to_b, to_c] = [a, b, c].map(|corner| corner.truncate() - centre);
            let areas = DVec3::new(to_b.perp_dot(to_c), to_c.perp_dot(to_a), to_a.perp_dot(to_b));
            let weights = areas / normal.z;
            let depth = weights.dot(corner_depths);
            let is_inside = weights.min_element() >= -EDGE_TOLERANCE;
            if is_inside && depth > self.depths[index] {
                // From 0 at the front of the scene to 2 at its back.
                let remoteness = (1.0 - depth / self.half_depth).clamp(0.0, 2.0);
                let ink = SHADOW * (1.0 - light) + DEPTH_CUE * remoteness;
                let mut pixel = paint(index, weights).unwrap_or_else(|| plain_face(ink));
                pixel.colour = pixel.colour.mixed(palette::INK, ink);
                self.image.pixels[index] = pixel;
                self.depths[index] = depth;
            }
        }
    }

    /// The columns and the rows of pixels in an upright rectangle. Each comes with how far it lies
    /// from the first of the `corners` toward the opposite one, from 0 to 1.
    pub(crate) fn spans(&self, corners: [DVec3; 2]) -> [impl Iterator<Item = (usize, f64)>; 2] {
        let [first, last] = corners.map(|corner| self.to_screen(corner));
        [(first.x, last.x, self.image.width), (first.y, last.y, self.image.height)].map(
            |(from, to, len)| {
                let pixels = scanline::span(from.min(to), from.max(to), len);
                pixels.map(move |pixel| (pixel, (pixel as f64 + 0.5 - from) / (to - from)))
            },
        )
    }

    /// Colours a parallelogram wherever nothing has been drawn, with no shade, depth or letter.
    /// The `corners` are one, and the two next to it. `paint` gets how far a pixel lies toward each
    /// of those, from 0 to 1, and may leave it as it is.
    pub(crate) fn backdrop(
        &mut self,
        corners: [DVec3; 3],
        paint: impl Fn(DVec2) -> Option<Colour>,
    ) {
        let [first, across, down] = corners.map(|corner| self.to_screen(corner).truncate());
        let opposite = across + down - first;
        let low = first.min(across).min(down).min(opposite);
        let high = first.max(across).max(down).max(opposite);
        let area = (across - first).perp_dot(down - first);
        for (index, centre) in self.pixels_within(low, high) {
            // Cramer's rule. Seen edge-on there is no area, and no share lies between 0 and 1.
            let offset = centre - first;
            let areas =
                DVec2::new(offset.perp_dot(down - first), (across - first).perp_dot(offset));
            let shares = areas / area;
            let is_inside = shares.cmpge(DVec2::ZERO).all() && shares.cmple(DVec2::ONE).all();
            let is_bare = self.image.pixels[index].colour == palette::WHITE;
            if is_inside
                && is_bare
                && let Some(colour) = paint(shares)
            {
                self.image.pixels[index].colour = colour;
            }
        }
    }

    /// Adds a label beside `point`. Its `side` is a unit vector in screen space.
    pub(crate) fn label(&mut self, text: String, point: DVec3, side: DVec2) {
        let anchor = self.to_screen(point).truncate();
        self.image.annotations.labels.push(Label { text, anchor, side });
    }

    /// Draws a thin polyline where nothing is in front of it. It changes no letter.
    pub(crate) fn outline(&mut self, points: impl IntoIterator<Item = DVec3>, colour: Colour) {
        let radius = self.image.width as f64 / OUTLINE_FINENESS;
        for (index, is_visible) in self.line_pixels(points, radius, 0.0) {
            if is_visible {
                self.image.pixels[index].colour = colour;
            }
        }
    }

    /// The index of each pixel of a polyline with a `radius` in pixels, and whether the line is
    /// visible there: whether nothing is more than `depth_bias` scene units in front of it.
    pub(crate) fn line_pixels(
        &self,
        points: impl IntoIterator<Item = DVec3>,
        radius: f64,
        depth_bias: f64,
    ) -> HashMap<usize, bool> {
        let mut pixels = HashMap::new();
        let mut last_stamp = DVec3::INFINITY;
        let mut previous = None;
        for point in points {
            let to = self.to_screen(point);
            let Some(from) = previous.replace(to) else { continue };
            let steps = from.truncate().distance(to.truncate()).ceil().max(1.0);
            for step in 0..=steps as usize {
                let stamp = from.lerp(to, step as f64 / steps);
                if stamp.distance(last_stamp) < STAMP_SPACING * radius {
                    continue;
                }
                last_stamp = stamp;
                let mut middle = stamp.truncate();
                if radius >= 1.0 {
                    // Discs at the centres of pixels make a line of even width.
                    middle = (middle + EDGE_TOLERANCE).floor() + 0.5;
                }
                // The whole disc is visible if its middle is.
                let biased_depth = stamp.z + LINE_BIAS + radius + depth_bias * self.scale;
                let is_visible = self.is_in_front(middle, biased_depth);
                for (index, centre) in self.pixels_within(middle - radius, middle + radius) {
                    if centre.distance(middle) <= radius {
                        *pixels.entry(index).or_default() |= is_visible;
                    }
                }
            }
        }
        pixels
    }

    /// The depth test: whether no triangle at `point` is nearer than `depth`.
    fn is_in_front(&self, point: DVec2, depth: f64) -> bool {
        let nearest_pixel = self.pixels_within(point - 0.5, point + 0.5).next();
        nearest_pixel.is_none_or(|(index, _)| self.depths[index] <= depth)
    }
}

/// A face with no colour of its own. Its letter shows how much `ink` shades it.
fn plain_face(ink: f64) -> Pixel {
    let shade = ((ink / INK_PER_SHADE) as usize).min(letter::SHADES.len() - 1);
    Pixel::new(palette::SOLID, letter::SHADES[shade])
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::{Canvas, Pixel, View, palette};

    fn triangle_at(height: f64) -> [DVec3; 3] {
        [[-1.0, -1.0], [1.0, -1.0], [0.0, 1.0]].map(|[x, y]| DVec3::new(x, y, height))
    }

    fn canvas() -> Canvas {
        Canvas::new([20, 20], View::from_above(), [-1.0, 1.0].into_iter().flat_map(triangle_at))
    }

    #[test]
    fn the_nearer_triangle_shows_whichever_is_drawn_first() {
        for order in [[(-1.0, b'f'), (1.0, b'n')], [(1.0, b'n'), (-1.0, b'f')]] {
            let mut canvas = canvas();
            for (height, letter) in order {
                canvas.triangle(triangle_at(height), |_| Some(Pixel::new(palette::WHITE, letter)));
            }
            assert_eq!(canvas.image.pixel(10, 10).letter, b'n');
            assert_eq!(canvas.image.pixel(1, 1).letter, b' ');
        }
    }

    #[test]
    fn a_line_is_visible_on_a_face_and_hidden_behind_it() {
        let mut canvas = canvas();
        canvas.triangle(triangle_at(1.0), |_| None);
        for (height, is_visible) in [(1.0, true), (-1.0, false)] {
            let line = [-0.2, 0.2].map(|x| DVec3::new(x, 0.0, height));
            let pixels = canvas.line_pixels(line, 1.0, 0.0);
            assert!(!pixels.is_empty());
            assert!(pixels.values().all(|&seen| seen == is_visible));
        }
    }
}
