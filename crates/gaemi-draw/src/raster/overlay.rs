//! Routes and their ends, drawn over a rendered scene. They are faint where the scene hides them.

use glam::{DVec2, DVec3};

use super::annotations::Mark;
use super::canvas::Canvas;
use super::pixel::{Pixel, letter};
use crate::palette::{self};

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

/// More sources than this get no dots, which would hide the field.
pub(crate) const MOST_SOURCE_DOTS: usize = 64;
/// More sources than this get no labels.
const MOST_SOURCE_LABELS: usize = 30;

const START: Pixel = Pixel::new(palette::START, letter::START);
const GOAL: Pixel = Pixel::new(palette::INK, letter::GOAL);
const SOURCE: Pixel = Pixel::new(palette::INK, letter::START);

/// How a line or a dot is drawn.
#[derive(Clone, Copy)]
struct Pen {
    /// The width of the image, in radii of the pen.
    fineness: f64,
    pixel: Pixel,
    hidden_opacity: f64,
    hidden_letter: u8,
}

const ROUTE_PEN: Pen = Pen {
    fineness: 480.0,
    pixel: Pixel::new(palette::ROUTE, letter::ROUTE),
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
        draw_cased(canvas, overlay.route.iter().map(&to_scene), ROUTE_PEN, depth_bias);
    }
    // No route covers an end, and no goal covers a start.
    for goal in overlays.iter().flat_map(|overlay| &overlay.goals) {
        draw_cased(canvas, [to_scene(goal); 2], dot_pen(GOAL, 150.0), depth_bias);
    }
    for start in overlays.iter().flat_map(|overlay| &overlay.starts) {
        draw_cased(canvas, [to_scene(start); 2], dot_pen(START, 150.0), depth_bias);
    }
    let hidden = palette::WHITE.mixed(palette::ROUTE, ROUTE_PEN.hidden_opacity);
    canvas.image.explain(START, Mark::Dot, "start");
    canvas.image.explain(GOAL, Mark::Dot, "goal");
    canvas.image.explain(ROUTE_PEN.pixel, Mark::Line, "route");
    canvas.image.explain(Pixel::new(hidden, letter::HIDDEN_ROUTE), Mark::Line, "hidden route");
}

/// Draws a dot for each of a field's `sources`: a point of scene space, and its territory's label
/// if territories are drawn. The labels are written if they are few.
///
/// A hidden source with a label is left out, since it would seem to lie in another's territory.
pub(crate) fn draw_sources(canvas: &mut Canvas, sources: &[(DVec3, Option<i64>)]) {
    let pen = dot_pen(SOURCE, 220.0);
    let radius = radius_of(canvas, pen.fineness);
    let mut labelled: Vec<(DVec3, i64)> = Vec::new();
    for &(point, label) in sources {
        let is_visible = canvas.line_pixels([point; 2], radius, 0.0).into_values().any(|seen| seen);
        if is_visible || label.is_none() {
            draw_cased(canvas, [point; 2], pen, 0.0);
            // A label covers no other, and a source of several cells has its label once.
            let is_crowded = labelled.iter().any(|&(earlier, other)| {
                let room = if label == Some(other) { 10.0 } else { 3.0 } * radius;
                canvas.to_screen(point).truncate().distance(canvas.to_screen(earlier).truncate())
                    < room
            });
            labelled.extend(label.filter(|_| !is_crowded).map(|label| (point, label)));
        }
    }
    if labelled.len() <= MOST_SOURCE_LABELS {
        for (point, label) in labelled {
            canvas.label(label.to_string(), point, DVec2::NEG_Y);
        }
    }
    canvas.image.explain(SOURCE, Mark::Dot, "source");
}

fn dot_pen(pixel: Pixel, fineness: f64) -> Pen {
    Pen { fineness, pixel, hidden_opacity: 0.5, hidden_letter: pixel.letter }
}

fn radius_of(canvas: &Canvas, fineness: f64) -> f64 {
    (canvas.image.width as f64 / fineness).max(LEAST_RADIUS)
}

/// Draws a line on a slightly wider white one, which sets it off from any background.
fn draw_cased(
    canvas: &mut Canvas,
    points: impl IntoIterator<Item = DVec3> + Clone,
    pen: Pen,
    depth_bias: f64,
) {
    /// The width of the image, in widths of the white on either side.
    const CASING_FINENESS: f64 = 800.0;
    let fineness = 1.0 / (1.0 / pen.fineness + 1.0 / CASING_FINENESS);
    let white = Pixel { colour: palette::WHITE, ..pen.pixel };
    let casing = Pen { fineness, pixel: white, hidden_opacity: 0.0, ..pen };
    draw_line(canvas, points.clone(), casing, depth_bias);
    draw_line(canvas, points, pen, depth_bias);
}

fn draw_line(
    canvas: &mut Canvas,
    points: impl IntoIterator<Item = DVec3>,
    pen: Pen,
    depth_bias: f64,
) {
    let radius = radius_of(canvas, pen.fineness);
    for (index, is_visible) in canvas.line_pixels(points, radius, depth_bias) {
        let pixel = &mut canvas.image.pixels[index];
        *pixel = if is_visible {
            pen.pixel
        } else {
            Pixel::new(pixel.colour.mixed(pen.pixel.colour, pen.hidden_opacity), pen.hidden_letter)
        };
    }
}
