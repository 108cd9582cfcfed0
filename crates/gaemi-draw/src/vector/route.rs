//! A route over a grid, as a line with arrowheads.
//!
//! A route that comes back on itself keeps to the right, as traffic does, so that the ways there and
//! back both show. Its line is then an offset curve, with mitre joins at its turns.

use glam::DVec2;

use super::page::Page;
use super::shape::Style;
use crate::palette::{Colour, ROUTE};

// As shares of a cell's side.
const LINE_WIDTH: f64 = 0.12;
const LANE_OFFSET: f64 = 0.2;
const ARROWHEAD_RADIUS: f64 = 0.2;
const JUMP_WIDTH: f64 = 0.07;
const JUMP_DASH: f64 = 0.2;
/// From the middle of the cell that a jump lands on to that of its arrowhead, which clears a marker.
const JUMP_CLEARANCE: f64 = 0.72;

const STEPS_PER_ARROWHEAD: f64 = 3.0;
/// Over smaller cells, lines and arrowheads are as large as over cells with this side.
const LEAST_SIDE: f64 = 16.0;
/// The cosine of a turn above which the route runs straight on, and needs no point.
const STRAIGHT: f64 = 0.99;
/// The cosine of a turn below which a mitre would be too long, so that the join is bevelled.
const SHARP: f64 = -0.5;

/// Draws a route through at least two `points`, over cells with this `side`.
pub(super) fn draw(page: &mut Page, points: &[DVec2], side: f64, keeps_right: bool) {
    let directions: Vec<_> =
        points.array_windows().map(|[from, to]| (to - from).normalize_or_zero()).collect();
    let offset = if keeps_right { LANE_OFFSET * side } else { 0.0 };
    let line = offset_line(points, &directions, offset);
    let size = side.max(LEAST_SIDE);
    page.path(&line, Style::stroke(ROUTE, LINE_WIDTH * size));
    let stride = (STEPS_PER_ARROWHEAD * size / side) as usize;
    for (step, &direction) in directions.iter().enumerate().step_by(stride) {
        let middle = points[step].midpoint(points[step + 1]) + direction.perp() * offset;
        page.path(&arrowhead(middle, direction * ARROWHEAD_RADIUS * size), Style::fill(ROUTE));
    }
}

/// Draws a dashed arrow between the middles of two different cells.
pub(super) fn draw_jump(page: &mut Page, from: DVec2, to: DVec2, side: f64, colour: Colour) {
    // The two ways between a pair of ends run alike, so that their dashes do not fill each other's gaps.
    let ends = if from.to_array() < to.to_array() { [from, to] } else { [to, from] };
    let side = side.max(LEAST_SIDE);
    let dashes = Some([JUMP_DASH * side; 2]);
    page.path(&ends, Style { dashes, ..Style::stroke(colour, JUMP_WIDTH * side) });
    let direction = (to - from).normalize_or_zero();
    let middle = to - direction * JUMP_CLEARANCE * side;
    let corners = arrowhead(middle, direction * ARROWHEAD_RADIUS * side);
    page.path(&corners, Style::fill(colour));
}

/// The corners of the line that runs `offset` to the right of `points`.
fn offset_line(points: &[DVec2], directions: &[DVec2], offset: f64) -> Vec<DVec2> {
    let last_step = directions.len() - 1;
    let mut line = Vec::new();
    for (index, &point) in points.iter().enumerate() {
        // With y downwards, `perp` points to the right. An end has the same step on both sides.
        let right_before = directions[index.saturating_sub(1)].perp();
        let right_after = directions[index.min(last_step)].perp();
        let cosine = right_before.dot(right_after);
        let is_end = index == 0 || index > last_step;
        if cosine < SHARP {
            line.extend([point + right_before * offset, point + right_after * offset]);
        } else if cosine < STRAIGHT || is_end {
            let mitre = (right_before + right_after) / (1.0 + cosine);
            line.push(point + mitre * offset);
        }
    }
    line
}

/// A triangle whose point lies at `middle + tip`.
pub(super) fn arrowhead(middle: DVec2, tip: DVec2) -> [DVec2; 4] {
    [tip, tip.perp() - tip, -tip.perp() - tip, tip].map(|corner| middle + corner)
}
