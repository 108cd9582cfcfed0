//! A grid as shapes: its floors side by side, and its legend.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use glam::DVec2;

use super::page::Page;
use super::shape::{FONT_SIZE, Shape, Style, text_width};
use super::{cell, fault, route, ruler};
use crate::figure::cell::{Arrow, Background, Cell, MarkerKind};
use crate::figure::grid::{Floor, Grid, JumpKind};
use crate::figure::legend::{self, Entry};
use crate::palette::{Colour, LINK, ROUTE, WALL, WHITE};

/// The side of a cell is chosen so that `FLOORS_ACROSS` floors take this width.
const TARGET_WIDTH: f64 = 1100.0;
const FLOORS_ACROSS: usize = 4;
const FLOOR_GAP: f64 = 20.0;
const GAP_ABOVE_LEGEND: f64 = 12.0;
/// A floor lower than this has no room for captions, and gets some below it.
const LOW_FLOOR: f64 = 130.0;
const CAPTION_ROOM: f64 = 50.0;

const LEAST_SIDE: f64 = 2.0;
/// The least side at which a marker can be read. It is drawn so large even on a smaller cell.
const MARKER_SIDE: f64 = 14.0;
/// The same with a number beside it.
const NUMBERED_SIDE: f64 = 22.0;
/// The largest share of the floors that markers may cover while they are larger than their cells.
const MOST_COVERED: f64 = 0.05;
/// Cells are larger than the usual side only to fill this width.
const SMALL_WIDTH: f64 = 440.0;
const USUAL_SIDE: f64 = 28.0;
const MOST_SIDE: f64 = 40.0;

/// The white in a marker that is not to blame, where another is.
const INNOCENT_PALENESS: f64 = 0.5;

/// The side of a cell in the legend.
const SAMPLE_SIDE: f64 = 18.0;
const RINGED_SAMPLE_SIDE: f64 = 14.0;
const SAMPLE_RING_RADIUS: f64 = 11.5;
const SAMPLE_ROUTE_LENGTH: f64 = 16.0;
/// Between a sample and its meaning, and between the legend's lines.
const SAMPLE_GAP: f64 = 6.0;
const ENTRY_GAP: f64 = 16.0;

pub(super) fn draw(page: &mut Page, grid: &Grid) {
    let side = cell_side(grid);
    let has_fault = has_fault(grid);
    let row_width = TARGET_WIDTH + 2.0 * FLOORS_ACROSS as f64 * FLOOR_GAP;
    let mut pen = DVec2::new(0.0, page.top);
    for (number, floor) in grid.floors.iter().enumerate() {
        let size = size_of(floor, side);
        let margin = ruler::margin(floor);
        let width = margin.x + size.x.max(text_width(&floor.name, FONT_SIZE));
        if pen.x > 0.0 && pen.x + width > row_width {
            pen = DVec2::new(0.0, page.top + FLOOR_GAP - GAP_ABOVE_LEGEND);
        }
        let corner = (pen + margin).round();
        ruler::draw(page, floor, corner, side);
        let far_corner = draw_floor(page, grid, number, corner, side, has_fault);
        page.widen_to(pen.x + width);
        page.top = page.top.max(far_corner.y + GAP_ABOVE_LEGEND);
        pen.x += width + FLOOR_GAP;
    }
    draw_legend(page, grid, has_fault);
}

/// Returns the shapes of each floor, which begin at the origin and have cells of this `side`.
pub(crate) fn floors_apart(grid: &Grid, side: f64) -> impl Iterator<Item = Vec<Shape>> {
    let has_fault = has_fault(grid);
    (0..grid.floors.len()).map(move |number| {
        let mut page = Page::default();
        draw_floor(&mut page, grid, number, DVec2::ZERO, side, has_fault);
        page.shapes
    })
}

/// Returns the shapes of each sample in the legend, which lie round the origin, and its meaning.
pub(crate) fn legend_apart(grid: &Grid) -> impl Iterator<Item = (Vec<Shape>, String)> {
    let has_fault = has_fault(grid);
    legend::entries(grid).into_iter().map(move |Entry { sample, meaning }| {
        let mut page = Page::default();
        draw_entry(&mut page, grid, &sample, DVec2::ZERO, has_fault);
        (page.shapes, meaning)
    })
}

fn has_fault(grid: &Grid) -> bool {
    grid.cells().any(|cell| cell.blame.is_some())
}

fn size_of(floor: &Floor, side: f64) -> DVec2 {
    DVec2::new(floor.columns.len() as f64, floor.rows.len() as f64) * side
}

/// Draws the floor with this `number` from `corner`. Returns the far corner of the room that it takes.
fn draw_floor(
    page: &mut Page,
    grid: &Grid,
    number: usize,
    corner: DVec2,
    side: f64,
    has_fault: bool,
) -> DVec2 {
    let floor = &grid.floors[number];
    let size = size_of(floor, side);
    draw_backgrounds(page, grid, floor, corner, side);
    if floor.maps.is_empty() {
        page.frame(corner, size, Style::stroke(WALL, 1.0));
    }
    ruler::draw_gaps(page, floor, corner, side);
    let names = ruler::draw_maps(page, &floor.maps, corner, side);
    draw_lines(page, grid, number, corner, side);

    let overhang = if has_fault && size.y < LOW_FLOOR { CAPTION_ROOM } else { 0.0 };
    let far_corner = corner + size + DVec2::Y * overhang;
    let cells = placed_cells(floor, corner, side);
    draw_cells(page, &cells, side.max(MARKER_SIDE), has_fault);
    fault::draw_captions(page, &cells, side, [corner, far_corner], names);
    far_corner
}

/// The width of the widest floor.
pub(super) fn least_width(grid: &Grid) -> f64 {
    let columns = grid.floors.iter().map(|floor| floor.columns.len()).max();
    columns.unwrap_or(0) as f64 * cell_side(grid)
}

/// A whole number, so that cells meet on the edges of pixels.
fn cell_side(grid: &Grid) -> f64 {
    let width_of = |floors: &[Floor]| floors.iter().map(|floor| floor.columns.len()).sum();
    let heights = grid.floors.iter().map(|floor| floor.rows.len());
    let across = grid.floors.chunks(FLOORS_ACROSS).map(width_of).chain(heights).max().unwrap_or(1);

    let marked = grid.cells().filter(|cell| cell.marker.is_some());
    let sides = marked.map(|cell| if cell.number.is_some() { NUMBERED_SIDE } else { MARKER_SIDE });
    let (covered, largest) = sides.fold((0.0, LEAST_SIDE), |(covered, largest), side| {
        (covered + side * side, side.max(largest))
    });
    let uncrowded = (covered / MOST_COVERED / grid.cells().count() as f64).sqrt();
    let least = uncrowded.clamp(LEAST_SIDE, largest);
    let most = (SMALL_WIDTH / across as f64).clamp(USUAL_SIDE, MOST_SIDE);
    (TARGET_WIDTH / across as f64).clamp(least, most).floor()
}

/// To keep the file small, the cells are run-length encoded: each colour is one shape, with a
/// rectangle for each run of it in a row.
fn draw_backgrounds(page: &mut Page, grid: &Grid, floor: &Floor, corner: DVec2, side: f64) {
    let look_alike =
        |a: &Cell, b: &Cell| a.background == b.background && a.is_partly_wall == b.is_partly_wall;
    let mut runs = BTreeMap::<Colour, Vec<_>>::new();
    for (row, line) in floor.lines().enumerate() {
        let mut top_left = corner + DVec2::Y * row as f64 * side;
        for run in line.chunk_by(look_alike) {
            let size = DVec2::new(run.len() as f64, 1.0) * side;
            if run[0].background != Background::Nothing {
                runs.entry(grid.background_colour(&run[0])).or_default().push([top_left, size]);
            }
            top_left.x += size.x;
        }
    }
    page.shapes.extend(runs.into_iter().map(|(colour, runs)| Shape::Cells(runs, colour)));
}

fn middle_of([row, column]: [usize; 2], corner: DVec2, side: f64) -> DVec2 {
    corner + (DVec2::new(column as f64, row as f64) + 0.5) * side
}

/// The links of a floor, and the route over them.
fn draw_lines(page: &mut Page, grid: &Grid, floor: usize, corner: DVec2, side: f64) {
    for jump in grid.jumps.iter().filter(|jump| jump.floor == floor) {
        let [from, to] = [jump.from, jump.to].map(|cell| middle_of(cell, corner, side));
        let colour = if jump.kind == JumpKind::Route { ROUTE } else { LINK };
        route::draw_jump(page, from, to, side, colour);
    }
    for leg in grid.legs.iter().filter(|leg| leg.floor == floor && leg.cells.len() > 1) {
        let distinct: HashSet<_> = leg.cells.iter().collect();
        let comes_back = distinct.len() < leg.cells.len();
        let points: Vec<_> = leg.cells.iter().map(|&cell| middle_of(cell, corner, side)).collect();
        route::draw(page, &points, side, comes_back);
    }
}

/// Each cell of a floor, with its middle.
fn placed_cells(floor: &Floor, corner: DVec2, side: f64) -> Vec<(DVec2, &Cell)> {
    let mut cells = Vec::new();
    for (row, line) in floor.lines().enumerate() {
        let middles = (0..).map(|column| middle_of([row, column], corner, side));
        cells.extend(middles.zip(line));
    }
    cells
}

/// In layers: the rings, the innocent markers, those that are to blame, and the numbers.
fn draw_cells(page: &mut Page, cells: &[(DVec2, &Cell)], side: f64, has_fault: bool) {
    let (blamed, mut innocent): (Vec<_>, Vec<_>) =
        cells.iter().copied().partition(|(_, cell)| cell.blame.is_some());
    let middles: Vec<_> = blamed.iter().map(|&(middle, _)| middle).collect();
    fault::draw_rings(page, &middles, fault::ring_radius(side));

    // Where markers overlap, the more important one lies on top.
    innocent.sort_by_key(|(_, cell)| Reverse(cell.marker.map(|marker| marker.kind)));
    for (middle, cell) in innocent {
        cell::draw(page, &paled(cell, has_fault), middle, side);
    }
    for (middle, cell) in blamed {
        cell::draw(page, cell, middle, side.max(fault::LEAST_SIDE));
    }
    for &(middle, cell) in cells {
        if let Some(number) = cell.number {
            cell::draw_number(page, number, middle, side.max(NUMBERED_SIDE));
        }
    }
}

/// An innocent cell, whose keys and doors are pale if the grid has a fault.
fn paled(cell: &Cell, has_fault: bool) -> Cell {
    let mut cell = *cell;
    for marker in cell.marker.iter_mut().chain(&mut cell.second_marker) {
        if has_fault
            && matches!(marker.kind, MarkerKind::Key | MarkerKind::Button | MarkerKind::Door)
        {
            marker.colour = marker.colour.mixed(WHITE, INNOCENT_PALENESS);
        }
    }
    cell
}

fn draw_legend(page: &mut Page, grid: &Grid, has_fault: bool) {
    let wrap_width = page.wrap_width();
    let mut left = 0.0;
    for Entry { sample, meaning } in legend::entries(grid) {
        let width = SAMPLE_SIDE + SAMPLE_GAP + text_width(&meaning, FONT_SIZE);
        if left + width > wrap_width {
            left = 0.0;
            page.top += SAMPLE_SIDE + SAMPLE_GAP;
        }
        let middle = DVec2::new(left, page.top) + SAMPLE_SIDE / 2.0;
        draw_entry(page, grid, &sample, middle, has_fault);
        page.label(middle + DVec2::X * (SAMPLE_SIDE / 2.0 + SAMPLE_GAP), &meaning);
        page.widen_to(left + width);
        left = left + width + ENTRY_GAP;
    }
    page.top += SAMPLE_SIDE + SAMPLE_GAP;
}

fn draw_entry(page: &mut Page, grid: &Grid, sample: &Cell, middle: DVec2, has_fault: bool) {
    if sample.blame.is_some() {
        fault::draw_rings(page, &[middle], SAMPLE_RING_RADIUS);
        cell::draw(page, sample, middle, RINGED_SAMPLE_SIDE);
    } else {
        draw_sample(page, grid, &paled(sample, has_fault), middle);
    }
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
        let style = Style::fill(fill).edged(WALL, 1.0);
        page.rectangle(top_left, DVec2::splat(SAMPLE_SIDE), 0.0, style);
    }
}
