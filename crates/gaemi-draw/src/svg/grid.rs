//! A grid as SVG: its floors side by side, and its legend.

use std::collections::{BTreeMap, HashSet};

use glam::DVec2;

use super::page::{FONT_SIZE, LINE_HEIGHT, Page, text_width};
use super::{cell, route};
use crate::figure::cell::{Arrow, Cell};
use crate::figure::grid::{Grid, JumpKind};
use crate::figure::legend::{self, Entry};
use crate::palette::{Colour, LINK, ROUTE, WALL};

/// The side of a cell is chosen so that `FLOORS_ACROSS` floors take this width.
const TARGET_WIDTH: f64 = 1100.0;
const FLOORS_ACROSS: usize = 4;
const FLOOR_GAP: f64 = 20.0;
const GAP_ABOVE_LEGEND: f64 = 12.0;
/// How far down its line the name of a floor has its middle.
const FLOOR_NAME_DROP: f64 = 0.4;

/// The least side of a cell in which a symbol can be read.
const LEAST_SIDE: f64 = 12.0;
/// The same for a number beside the symbol.
const LEAST_NUMBERED_SIDE: f64 = 22.0;
const MOST_SIDE: f64 = 28.0;

/// The side of a cell in the legend.
const SAMPLE_SIDE: f64 = 18.0;
const SAMPLE_ROUTE_LENGTH: f64 = 16.0;
/// Between a sample and its meaning, and between the legend's lines.
const SAMPLE_GAP: f64 = 6.0;
const ENTRY_GAP: f64 = 16.0;

pub(super) fn draw(page: &mut Page, grid: &Grid) {
    let side = cell_side(grid);
    let floor_size = floor_size(grid, side);
    let shows_names = grid.floor_names.len() > 1;
    let name_widths = grid.floor_names.iter().map(|name| text_width(name, FONT_SIZE));
    let name_width = name_widths.fold(0.0, f64::max);
    let name_height = if shows_names { LINE_HEIGHT } else { 0.0 };
    // The room for one floor, with its name and the gap after it.
    let slot = DVec2::new(floor_size.x.max(name_width), floor_size.y + name_height) + FLOOR_GAP;
    let row_width = TARGET_WIDTH + FLOORS_ACROSS as f64 * FLOOR_GAP;
    let slots_per_row = ((row_width / slot.x) as usize).max(1);

    let top = page.top;
    for (floor, name) in grid.floor_names.iter().enumerate() {
        let slot_index = DVec2::new((floor % slots_per_row) as f64, (floor / slots_per_row) as f64);
        let mut corner = slot_index * slot + DVec2::Y * top;
        if shows_names {
            page.label(corner + DVec2::Y * LINE_HEIGHT * FLOOR_NAME_DROP, name);
            corner.y += LINE_HEIGHT;
        }
        draw_backgrounds(page, grid, floor, corner, side);
        draw_contents(page, grid, floor, corner.round(), side);
        page.widen_to(corner.x + slot.x - FLOOR_GAP);
        page.top = corner.y + floor_size.y + GAP_ABOVE_LEGEND;
    }
    draw_legend(page, grid);
}

/// A whole number, so that cells meet on the edges of pixels.
fn cell_side(grid: &Grid) -> f64 {
    let columns_across = grid.columns * grid.floor_names.len().min(FLOORS_ACROSS);
    let has_numbers = grid.cells.iter().any(|cell| cell.number.is_some());
    let least = if has_numbers { LEAST_NUMBERED_SIDE } else { LEAST_SIDE };
    (TARGET_WIDTH / columns_across.max(grid.rows) as f64).floor().clamp(least, MOST_SIDE)
}

fn floor_size(grid: &Grid, side: f64) -> DVec2 {
    DVec2::new(grid.columns as f64, grid.rows as f64) * side
}

/// To keep the file small, the cells are run-length encoded: each colour is one path, with a
/// rectangle for each run of it in a row.
fn draw_backgrounds(page: &mut Page, grid: &Grid, floor: usize, corner: DVec2, side: f64) {
    let look_alike =
        |a: &Cell, b: &Cell| a.background == b.background && a.is_partly_wall == b.is_partly_wall;
    let mut outlines = BTreeMap::<Colour, String>::new();
    for row in 0..grid.rows {
        let mut x = corner.x;
        let y = corner.y + row as f64 * side;
        for run in grid.row(floor, row).chunk_by(look_alike) {
            let width = run.len() as f64 * side;
            let outline = outlines.entry(grid.background_colour(&run[0])).or_default();
            outline.push_str(&format!("M{x:.0} {y:.0}h{width}v{side}h-{width}z"));
            x += width;
        }
    }
    for (colour, outline) in outlines {
        page.add(format_args!(
            r#"<path d="{outline}" fill="{colour}" shape-rendering="crispEdges"/>"#
        ));
    }
}

/// In layers: the floor's border, the links, the route, the markers, and their numbers.
fn draw_contents(page: &mut Page, grid: &Grid, floor: usize, corner: DVec2, side: f64) {
    let middle_of =
        |row: usize, column: usize| corner + (DVec2::new(column as f64, row as f64) + 0.5) * side;
    page.rectangle(corner, floor_size(grid, side), format_args!(r#"fill="none" stroke="{WALL}""#));
    for jump in grid.jumps.iter().filter(|jump| jump.floor == floor) {
        let [from, to] = [jump.from, jump.to].map(|[row, column]| middle_of(row, column));
        let colour = if jump.kind == JumpKind::Route { ROUTE } else { LINK };
        route::draw_jump(page, from, to, side, colour);
    }
    for leg in grid.legs.iter().filter(|leg| leg.floor == floor && leg.cells.len() > 1) {
        let distinct: HashSet<_> = leg.cells.iter().collect();
        let comes_back = distinct.len() < leg.cells.len();
        let points: Vec<_> =
            leg.cells.iter().map(|&[row, column]| middle_of(row, column)).collect();
        route::draw(page, &points, side, comes_back);
    }
    for row in 0..grid.rows {
        for (column, cell) in grid.row(floor, row).iter().enumerate() {
            cell::draw(page, cell, middle_of(row, column), side);
        }
    }
    for row in 0..grid.rows {
        for (column, cell) in grid.row(floor, row).iter().enumerate() {
            if let Some(number) = cell.number {
                cell::draw_number(page, number, middle_of(row, column), side);
            }
        }
    }
}

fn draw_legend(page: &mut Page, grid: &Grid) {
    let wrap_width = page.wrap_width();
    let mut left = 0.0;
    for Entry { sample, meaning } in legend::entries(grid) {
        let width = SAMPLE_SIDE + SAMPLE_GAP + text_width(&meaning, FONT_SIZE);
        if left + width > wrap_width {
            left = 0.0;
            page.top += SAMPLE_SIDE + SAMPLE_GAP;
        }
        let middle = DVec2::new(left, page.top) + SAMPLE_SIDE / 2.0;
        draw_sample(page, grid, &sample, middle);
        page.label(middle + DVec2::X * (SAMPLE_SIDE / 2.0 + SAMPLE_GAP), &meaning);
        page.widen_to(left + width);
        left = left + width + ENTRY_GAP;
    }
    page.top += SAMPLE_SIDE + SAMPLE_GAP;
}

fn draw_sample(page: &mut Page, grid: &Grid, sample: &Cell, middle: DVec2) {
    if let Some(Arrow::Flat(_)) = sample.arrow {
        let half = DVec2::X * SAMPLE_ROUTE_LENGTH / 2.0;
        route::draw(page, &[middle - half, middle + half], SAMPLE_SIDE, false);
    } else if sample.marker.is_some() || sample.arrow.is_some() {
        cell::draw(page, sample, middle, SAMPLE_SIDE);
    } else {
        let fill = grid.background_colour(sample);
        let top_left = middle - SAMPLE_SIDE / 2.0;
        page.rectangle(
            top_left,
            DVec2::splat(SAMPLE_SIDE),
            format_args!(r#"fill="{fill}" stroke="{WALL}""#),
        );
    }
}
