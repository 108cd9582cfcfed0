//! Wireframes as shapes, side by side.

use glam::DVec2;

use super::page::{LINE_HEIGHT, Page};
use super::shape::{FONT_SIZE, Font, Style, text_width};
use crate::figure::wireframe::{Face, Line, LineStyle, Wireframe};
use crate::palette::{INK, ROUTE, SOLID, START, WALL, WHITE};

/// The room for one wireframe.
const FRAME: DVec2 = DVec2::new(380.0, 320.0);
/// The radius of the discs on the start and the goal.
const END_RADIUS: f64 = 9.0;
const END_FONT_SIZE: f64 = 12.0;
/// The room around a frame, beyond that for a disc on its edge.
const PADDING: f64 = 3.0;
const GAP_BESIDE: f64 = 30.0;
const GAP_BELOW: f64 = 6.0;
/// How far a face's name keeps from an edge. From the route it keeps an end's radius.
const EDGE_CLEARANCE: f64 = 2.0;
/// A line is tested against a name at so many steps, each shorter than a letter is wide.
const CLEARANCE_STEPS: u32 = 100;

pub(super) fn draw(page: &mut Page, wireframes: &[Wireframe]) {
    let top = page.top;
    let mut left = 0.0;
    for wireframe in wireframes {
        page.label(DVec2::new(left, top + LINE_HEIGHT / 2.0), wireframe.caption);
        let fit = wireframe.fit(FRAME);
        let corner = DVec2::new(left, top + LINE_HEIGHT) + END_RADIUS + PADDING;
        draw_wireframe(page, wireframe, |point| corner + fit.apply(point));

        let far_corner = corner + fit.size + END_RADIUS + PADDING;
        let right = far_corner.x.max(left + text_width(wireframe.caption, FONT_SIZE));
        page.widen_to(right);
        page.top = page.top.max(far_corner.y + GAP_BELOW);
        left = right + GAP_BESIDE;
    }
}

/// `place` brings its points onto the page.
fn draw_wireframe(page: &mut Page, wireframe: &Wireframe, place: impl Fn(DVec2) -> DVec2) {
    let faces: Vec<_> = wireframe.faces.iter().map(|face| face.placed(&place)).collect();
    let lines = wireframe.placed_lines(&place);
    for face in &faces {
        let colour = if face.is_closed { WALL } else { SOLID };
        page.path(&face.corners, Style { fill_opacity: 0.55, ..Style::fill(colour) });
    }
    for line in &lines {
        let (colour, width, dashes) = match line.style {
            LineStyle::HiddenEdge => (WALL, 1.0, Some([4.0, 5.0])),
            LineStyle::Edge => (INK, 1.3, None),
            LineStyle::HiddenRoute => (ROUTE, 2.4, Some([5.0, 7.0])),
            LineStyle::Route => (ROUTE, 3.2, None),
        };
        page.path(&line.ends, Style { dashes, ..Style::stroke(colour, width) });
    }
    for face in faces.iter().filter(|face| !face.name.is_empty()) {
        draw_name(page, face, &lines);
    }
    draw_ends(page, place(wireframe.start), place(wireframe.goal));
}

/// Writes a face's name across it, or else up it, or not at all if the lines leave no room.
fn draw_name(page: &mut Page, face: &Face, lines: &[Line]) {
    let width = text_width(&face.name, FONT_SIZE);
    let poses = [(false, DVec2::new(width, FONT_SIZE)), (true, DVec2::new(FONT_SIZE, width))];
    for (reads_upward, size) in poses {
        let is_clear = |&spot: &DVec2| lines.iter().all(|line| keeps_clear(line, spot, size));
        if let Some(spot) = face.name_spots().find(is_clear) {
            page.text(spot, Font { reads_upward, ..Font::CENTRED }, &face.name);
            return;
        }
    }
}

/// Whether `line` keeps clear of a rectangle with this `middle` and `size`.
fn keeps_clear(line: &Line, middle: DVec2, size: DVec2) -> bool {
    let clearance = match line.style {
        LineStyle::HiddenEdge | LineStyle::Edge => EDGE_CLEARANCE,
        LineStyle::HiddenRoute | LineStyle::Route => END_RADIUS,
    };
    let room = size / 2.0 + clearance;
    let [from, to] = line.ends;
    (0..=CLEARANCE_STEPS).all(|step| {
        let point = from.lerp(to, f64::from(step) / f64::from(CLEARANCE_STEPS));
        let gap = (point - middle).abs();
        gap.x > room.x || gap.y > room.y
    })
}

/// Discs that would cover each other are moved apart until they only touch.
fn draw_ends(page: &mut Page, start: DVec2, goal: DVec2) {
    let overlap = (END_RADIUS - start.distance(goal) / 2.0).max(0.0);
    let shift = (goal - start).normalize_or(DVec2::X) * overlap;
    for (middle, colour, letter) in [(start - shift, START, "S"), (goal + shift, INK, "G")] {
        page.disc(middle, END_RADIUS, Style::fill(colour).edged(WHITE, 1.0));
        page.symbol(middle, END_FONT_SIZE, WHITE, letter);
    }
}
