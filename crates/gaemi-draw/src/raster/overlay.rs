//! Routes and their ends, drawn over a rendered scene. They are faint where the scene hides them.

use glam::DVec3;

use super::canvas::Canvas;
use super::pixel::{Pixel, letter};
use crate::palette::{self, Colour};

/// What is drawn of one query, in the input's own coordinates.
///
/// [`Scene::overlay`](crate::volume::Scene::overlay) and [`surface::overlay`](crate::surface::overlay)
/// make one from an answer.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// Marked with blue dots.
    pub starts: Vec<[f64; 3]>,
    /// Marked with black dots.
    pub goals: Vec<[f64; 3]>,
    /// Empty if there is no route.
    pub route: Vec<[f64; 3]>,
}

/// Just over half a pixel's diagonal, so that a disc always covers the centre of some pixel.
const LEAST_RADIUS: f64 = 0.71;

/// How a line or a dot is drawn.
#[derive(Clone, Copy)]
struct Pen {
    /// The width of the image, in radii of the pen.
    fineness: f64,
    colour: Colour,
    letter: u8,
    hidden_opacity: f64,
    hidden_letter: u8,
}

const ROUTE_PEN: Pen = Pen {
    fineness: 320.0,
    colour: palette::ROUTE,
    letter: letter::ROUTE,
    hidden_opacity: 0.42,
    hidden_letter: letter::HIDDEN_ROUTE,
};

/// `to_scene` brings the overlays' points into scene space. Nothing counts as hidden unless it is
/// more than `depth_bias` scene units behind a face.
pub(crate) fn draw(
    canvas: &mut Canvas,
    overlays: &[Overlay],
    depth_bias: f64,
    to_scene: impl Fn(&[f64; 3]) -> DVec3,
) {
    for overlay in overlays {
        draw_line(canvas, overlay.route.iter().map(&to_scene), ROUTE_PEN, depth_bias);
    }
    // No route covers an end, and no goal covers a start.
    for goal in overlays.iter().flat_map(|overlay| &overlay.goals) {
        draw_dot(canvas, to_scene(goal), palette::INK, letter::GOAL, depth_bias);
    }
    for start in overlays.iter().flat_map(|overlay| &overlay.starts) {
        draw_start(canvas, to_scene(start), depth_bias);
    }
}

/// The dot of a start or a source, at a `point` of scene space.
pub(crate) fn draw_start(canvas: &mut Canvas, point: DVec3, depth_bias: f64) {
    draw_dot(canvas, point, palette::START, letter::START, depth_bias);
}

/// A dot on a slightly larger white one, which sets it off from any background.
fn draw_dot(canvas: &mut Canvas, point: DVec3, colour: Colour, letter: u8, depth_bias: f64) {
    let dot = Pen { fineness: 120.0, colour, letter, hidden_opacity: 0.5, hidden_letter: letter };
    let rim = Pen { fineness: 96.0, colour: palette::WHITE, hidden_opacity: 0.3, ..dot };
    draw_line(canvas, [point, point], rim, depth_bias);
    draw_line(canvas, [point, point], dot, depth_bias);
}

fn draw_line(
    canvas: &mut Canvas,
    points: impl IntoIterator<Item = DVec3>,
    pen: Pen,
    depth_bias: f64,
) {
    let radius = (canvas.image.width as f64 / pen.fineness).max(LEAST_RADIUS);
    for (index, is_visible) in canvas.line_pixels(points, radius, depth_bias) {
        let pixel = &mut canvas.image.pixels[index];
        *pixel = if is_visible {
            Pixel::new(pen.colour, pen.letter)
        } else {
            Pixel::new(pixel.colour.mixed(pen.colour, pen.hidden_opacity), pen.hidden_letter)
        };
    }
}
