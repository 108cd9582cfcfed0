//! What lies on one cell of a grid: its markers, what the route does there, and its number.

use glam::DVec2;

use super::page::Page;
use super::route;
use super::shape::Style;
use crate::figure::cell::{Arrow, Cell, Marker, MarkerKind};
use crate::palette::{INK, LINK, ROUTE, WALL, WHITE};

// As shares of a cell's side.
const MARKER_RADIUS: f64 = 0.42;
const SYMBOL_SIZE: f64 = 0.64;
const NUMBER_SIZE: f64 = 0.4;
const SLASH_RADIUS: f64 = 0.47;
const SLASH_WIDTH: f64 = 0.06;
const STAIRS_ARROW_RADIUS: f64 = 0.36;
/// Beside a marker, the arrow of a change of floor is smaller and sits in the corner.
const CORNER_ARROW_SCALE: f64 = 0.6;
const CORNER_ARROW_SHIFT: f64 = 0.36;
/// A second marker is smaller too, and sits in the bottom left corner.
const SECOND_MARKER_SCALE: f64 = 0.62;
const SECOND_MARKER_SHIFT: DVec2 = DVec2::new(-0.32, 0.32);
/// The dark frame of a locked exit, and the ring of a button.
const RIM_WIDTH: f64 = 0.12;
const DIAMOND_RADIUS: f64 = 0.52;
const CHEVRON_RADIUS: f64 = 0.22;
const CHEVRON_WIDTH: f64 = 0.09;
const CROSS_RADIUS: f64 = 0.32;
const CROSS_WIDTH: f64 = 0.16;

/// The white in a marker that is missed.
const MISSED_PALENESS: f64 = 0.7;

/// A cell's markers, and its arrow unless the route's line shows that.
pub(super) fn draw(page: &mut Page, cell: &Cell, middle: DVec2, side: f64) {
    let mut arrow_middle = middle;
    let mut arrow_side = side;
    if let Some(marker) = cell.marker {
        draw_marker(page, marker, middle, side);
        arrow_middle += CORNER_ARROW_SHIFT * side;
        arrow_side *= CORNER_ARROW_SCALE;
    }
    if let Some(marker) = cell.second_marker {
        draw_marker(page, marker, middle + SECOND_MARKER_SHIFT * side, SECOND_MARKER_SCALE * side);
    }
    let direction = match cell.arrow {
        Some(Arrow::Up) => DVec2::NEG_Y,
        Some(Arrow::Down) => DVec2::Y,
        Some(Arrow::Jump) => DVec2::X,
        Some(Arrow::Stuck) => return draw_cross(page, arrow_middle, arrow_side),
        Some(Arrow::Flat(_)) | None => return,
    };
    let tip = direction * arrow_side * STAIRS_ARROW_RADIUS;
    page.path(&route::arrowhead(arrow_middle, tip), Style::fill(ROUTE).edged(INK, 1.0));
}

/// A cross with a white edge, which stands out on a marker.
fn draw_cross(page: &mut Page, middle: DVec2, side: f64) {
    let arm = DVec2::splat(CROSS_RADIUS * side);
    let points = [middle - arm, middle + arm, middle, middle - arm.perp(), middle + arm.perp()];
    for (colour, width) in [(WHITE, 2.0 * CROSS_WIDTH * side), (ROUTE, CROSS_WIDTH * side)] {
        page.path(&points, Style::stroke(colour, width));
    }
}

/// What is passed through is a square, the end of a link a diamond, a one-way cell two chevrons, and
/// the rest a disc. What is missed is pale and struck through.
fn draw_marker(page: &mut Page, marker: Marker, middle: DVec2, side: f64) {
    let radius = MARKER_RADIUS * side;
    let fill =
        if marker.is_missed { marker.colour.mixed(WHITE, MISSED_PALENESS) } else { marker.colour };
    let square = DVec2::splat(2.0 * radius);
    let rim = RIM_WIDTH * side;
    let style = Style::fill(fill).edged(if marker.is_missed { WALL } else { INK }, 1.0);
    match marker.kind {
        MarkerKind::Door | MarkerKind::Exit | MarkerKind::Stairs => {
            page.rectangle(middle - radius, square, 2.0, style);
        }
        MarkerKind::LockedExit => {
            page.rectangle(middle - radius, square, 0.0, style.edged(INK, rim));
        }
        MarkerKind::Start | MarkerKind::Treasure | MarkerKind::Key => {
            page.disc(middle, radius, style);
        }
        MarkerKind::Button => {
            page.disc(middle, radius + rim / 2.0, Style { fill: Some(WHITE), ..style });
            page.disc(middle, radius - rim / 2.0, style);
        }
        MarkerKind::Link | MarkerKind::Landing => {
            let corners = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, DVec2::X]
                .map(|direction| middle + direction * DIAMOND_RADIUS * side);
            page.path(&corners, style.edged(LINK, 1.0));
        }
        MarkerKind::OneWay => {
            // A route runs through the cell, and would hide the arrow.
            page.disc(middle, radius, Style::fill(fill));
            return draw_chevrons(page, marker.symbol, middle, side);
        }
    }
    if marker.is_missed {
        let half_slash = DVec2::new(SLASH_RADIUS, -SLASH_RADIUS) * side;
        let ends = [middle - half_slash, middle + half_slash];
        page.path(&ends, Style::stroke(WALL, SLASH_WIDTH * side));
    }
    page.symbol(middle, SYMBOL_SIZE * side, fill.contrasting(), &marker.symbol.to_string());
}

/// Two chevrons that point as the `arrow` of a one-way cell does. Few fonts have that character.
fn draw_chevrons(page: &mut Page, arrow: char, middle: DVec2, side: f64) {
    let direction = match arrow {
        '⇐' => DVec2::NEG_X,
        '⇑' => DVec2::NEG_Y,
        '⇓' => DVec2::Y,
        _ => DVec2::X,
    };
    let forward = direction * CHEVRON_RADIUS * side;
    for tip in [middle + 0.1 * forward, middle + 1.2 * forward] {
        let points = [tip - forward + forward.perp(), tip, tip - forward - forward.perp()];
        page.path(&points, Style::stroke(INK, CHEVRON_WIDTH * side));
    }
}

/// A badge on the top right corner of a cell's marker.
pub(super) fn draw_number(page: &mut Page, number: usize, cell_middle: DVec2, side: f64) {
    let middle = cell_middle + DVec2::new(0.5, -0.5) * side;
    page.plate(middle, NUMBER_SIZE * side, INK, &number.to_string());
}
