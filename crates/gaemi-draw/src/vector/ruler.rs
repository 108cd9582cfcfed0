//! What tells places on a floor: its name, the coordinates along two edges, and the maps' names.

use glam::{DVec2, dvec2};

use super::page::{Area, LINE_HEIGHT, Page, plate_size};
use super::shape::{Anchor, FONT_SIZE, Font, LETTER_WIDTH, Style, text_width};
use crate::figure::grid::{Floor, Map};
use crate::palette::{INK, WALL, WHITE};
use crate::text::shortened;

const NUMBER: Font = Font { size: 11.0, colour: WALL, ..Font::CENTRED };
const LETTER: f64 = LETTER_WIDTH * NUMBER.size;
const TICK_LENGTH: f64 = 3.0;
/// Between a number and the floor, and between two numbers.
const GAP: f64 = 6.0;
/// The least distance between the numbers of two rows.
const ROW_SPACING: f64 = 22.0;
const MAP_NAME_SIZE: f64 = 11.0;
/// Between a map's name and its corner.
const MAP_NAME_INSET: f64 = 3.0;
/// A map's name is cut to the map's width, but to no fewer letters than this.
const LEAST_NAME_LETTERS: usize = 4;

/// The room that a floor needs to its left and above it.
pub(super) fn margin(floor: &Floor) -> DVec2 {
    let name_height = if floor.name.is_empty() { 0.0 } else { LINE_HEIGHT };
    let rulers = floor.origin.map_or(DVec2::ZERO, |[row, _]| {
        dvec2(floor.rows.label_width(row) as f64 * LETTER + GAP, NUMBER.size + GAP)
    });
    (rulers + DVec2::Y * name_height).ceil()
}

/// Draws the [`margin`] of a floor whose cells begin at `corner`.
pub(super) fn draw(page: &mut Page, floor: &Floor, corner: DVec2, side: f64) {
    if !floor.name.is_empty() {
        page.label(corner + DVec2::Y * (FONT_SIZE / 2.0 - margin(floor).y), &floor.name);
    }
    let Some([first_row, first_column]) = floor.origin else { return };
    let column_spacing = floor.columns.label_width(first_column) as f64 * LETTER + 2.0 * GAP;
    let rulers = [
        (&floor.rows, first_row, ROW_SPACING, DVec2::Y, Anchor::End, GAP),
        (&floor.columns, first_column, column_spacing, DVec2::X, Anchor::Middle, NUMBER.size),
    ];
    for (axis, origin, spacing, along, anchor, distance) in rulers {
        let outward = along - 1.0;
        let edge_at = |position: usize| corner + along * (position as f64 + 0.5) * side;
        for tick in axis.ticks(origin, (spacing / side).ceil() as usize) {
            let foot = edge_at(tick.position);
            page.path(&[foot, foot + outward * TICK_LENGTH], Style::stroke(WALL, 1.0));
            page.text(foot + outward * distance, Font { anchor, ..NUMBER }, &tick.label);
        }
    }
}

/// Draws a dashed line along each gap.
pub(super) fn draw_gaps(page: &mut Page, floor: &Floor, corner: DVec2, side: f64) {
    let size = dvec2(floor.columns.len() as f64, floor.rows.len() as f64) * side;
    let style = Style { dashes: Some([2.0, 5.0]), ..Style::stroke(WALL, 1.0) };
    for (axis, along) in [(&floor.rows, DVec2::Y), (&floor.columns, DVec2::X)] {
        for (position, block) in axis.blocks().iter().enumerate() {
            if block.is_empty() {
                let from = corner + along * (position as f64 + 0.5) * side;
                page.path(&[from, from + (1.0 - along) * size], style);
            }
        }
    }
}

/// Frames each map, and writes its name into its top left corner. Returns the names' plates.
pub(super) fn draw_maps(page: &mut Page, maps: &[Map], corner: DVec2, side: f64) -> Vec<Area> {
    let frame_of = |map: &Map| {
        let top_left = dvec2(map.columns.start as f64, map.rows.start as f64);
        (corner + top_left * side, dvec2(map.columns.len() as f64, map.rows.len() as f64) * side)
    };
    for (top_left, size) in maps.iter().map(frame_of) {
        page.frame(top_left, size, Style::stroke(WHITE, 2.5));
        page.frame(top_left, size, Style::stroke(INK, 0.8));
    }
    let mut plates = Vec::new();
    for map in maps {
        let (top_left, size) = frame_of(map);
        let letters = (size.x / text_width("m", MAP_NAME_SIZE)) as usize;
        let name = shortened(&map.name, letters.saturating_sub(2).max(LEAST_NAME_LETTERS));
        let half = plate_size(&name, MAP_NAME_SIZE) / 2.0;
        let middle = top_left + MAP_NAME_INSET + half;
        page.plate(middle, MAP_NAME_SIZE, WHITE, &name);
        plates.push(Area { middle, half });
    }
    plates
}
