//! A board as SVG: its floors side by side, and its legend.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{FONT, LEAST_WIDTH, LINE, Page, text_width};
use crate::board::{Board, Cell, DOWN, Kind, UP};
use crate::palette::{Colour, INK, ROUTE, WALL, WHITE};

const WIDEST: f64 = 1100.0;
const GAP: f64 = 20.0;

pub(crate) fn draw(page: &mut Page, board: &Board) {
    let across = board.columns * board.floors.len().min(4);
    // A number needs room beside its thing.
    let least = if board.cells.iter().any(|cell| cell.number.is_some()) { 22.0 } else { 12.0 };
    let side = (WIDEST / across.max(board.rows) as f64).floor().clamp(least, 28.0);
    let (size, has_floors) =
        (DVec2::new(board.columns as f64, board.rows as f64) * side, board.floors.len() > 1);
    let slot = DVec2::new(
        size.x.max(board.floors.iter().map(|name| text_width(name, FONT)).fold(0.0, f64::max)),
        size.y + if has_floors { LINE } else { 0.0 },
    ) + GAP;
    let (per_row, top) = ((((WIDEST + 4.0 * GAP) / slot.x) as usize).max(1), page.top);
    for (nth, floor) in board.floors.iter().enumerate() {
        let mut corner =
            DVec2::new((nth % per_row) as f64, (nth / per_row) as f64) * slot + DVec2::Y * top;
        if has_floors {
            page.text(corner + DVec2::Y * LINE * 0.4, FONT, INK, "", floor);
            corner.y += LINE;
        }
        draw_floor(page, board, nth, corner, side);
        (page.width, page.top) =
            (page.width.max(corner.x + slot.x - GAP), corner.y + size.y + 12.0);
    }
    draw_legend(page, board);
}

fn draw_floor(page: &mut Page, board: &Board, floor: usize, corner: DVec2, side: f64) {
    let mut areas = BTreeMap::<Colour, String>::new();
    for row in 0..board.rows {
        let mut at = corner + DVec2::Y * row as f64 * side;
        for run in
            board.row(floor, row).chunk_by(|a, b| (a.ground, a.is_mixed) == (b.ground, b.is_mixed))
        {
            let width = run.len() as f64 * side;
            *areas.entry(board.ground_colour(&run[0])).or_default() +=
                &format!("M{:.0} {:.0}h{width}v{side}h-{width}z", at.x, at.y);
            at.x += width;
        }
    }
    areas.iter().for_each(|(colour, outline)| {
        page.add(format_args!(
            r#"<path d="{outline}" fill="{colour}" shape-rendering="crispEdges"/>"#
        ))
    });
    square(
        page,
        corner.round(),
        DVec2::new(board.columns as f64, board.rows as f64) * side,
        format_args!(r#"fill="none" stroke="{WALL}""#),
    );

    let middle = |[row, column]: [usize; 2]| {
        corner.round() + (DVec2::new(column as f64, row as f64) + 0.5) * side
    };
    for (_, stretch) in
        board.route.iter().filter(|(other, stretch)| *other == floor && stretch.len() > 1)
    {
        let has_returns =
            stretch.iter().collect::<std::collections::HashSet<_>>().len() < stretch.len();
        draw_route(
            page,
            &stretch.iter().map(|&cell| middle(cell)).collect::<Vec<_>>(),
            side,
            has_returns,
        );
    }
    let cells = || {
        (0..board.rows).flat_map(|row| {
            board.row(floor, row).iter().zip(0..).map(move |(cell, column)| (cell, [row, column]))
        })
    };
    cells().for_each(|(cell, at)| draw_thing(page, cell, middle(at), side));
    for (number, at) in cells().filter_map(|(cell, at)| Some((cell.number?.to_string(), at))) {
        let (middle, size) = (middle(at) + DVec2::new(0.5, -0.5) * side, 0.4 * side);
        let half = DVec2::new(text_width(&number, size) / 2.0 + 2.0, 0.6 * size);
        square(
            page,
            middle - half,
            2.0 * half,
            format_args!(r#"rx="3" fill="{INK}" stroke="{WHITE}""#),
        );
        page.letters(middle, size, WHITE, &number);
    }
}

fn square(page: &mut Page, corner: DVec2, size: DVec2, style: std::fmt::Arguments) {
    page.add(format_args!(
        r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" {style}/>"#,
        corner.x, corner.y, size.x, size.y
    ));
}

/// A route that `has_returns` keeps to the right, so that the ways there and back both show.
fn draw_route(page: &mut Page, points: &[DVec2], side: f64, has_returns: bool) {
    let ways: Vec<_> =
        points.array_windows().map(|[from, to]| (to - from).normalize_or_zero()).collect();
    let (lane, mut line) = (if has_returns { 0.2 * side } else { 0.0 }, Vec::new());
    for (nth, &point) in points.iter().enumerate() {
        let [before, after] =
            [ways[nth.saturating_sub(1)], ways[nth.min(ways.len() - 1)]].map(DVec2::perp);
        match before.dot(after) {
            0.99.. if nth > 0 && nth < ways.len() => {}
            ..-0.5 => line.extend([point + before * lane, point + after * lane]),
            turn => line.push(point + (before + after) / (1.0 + turn) * lane),
        }
    }
    page.path(
        &line,
        format_args!(r#"fill="none" stroke="{ROUTE}" stroke-width="{:.1}""#, 0.12 * side),
    );
    for (nth, &way) in ways.iter().enumerate().step_by(3) {
        arrowhead(
            page,
            points[nth].midpoint(points[nth + 1]) + way.perp() * lane,
            way * 0.2 * side,
            "",
        );
    }
}

fn arrowhead(page: &mut Page, middle: DVec2, way: DVec2, style: &str) {
    let corners = [way, way.perp() - way, -way.perp() - way, way].map(|corner| middle + corner);
    page.path(&corners, format_args!(r#"fill="{ROUTE}"{style}"#));
}

fn draw_thing(page: &mut Page, cell: &Cell, mut middle: DVec2, mut side: f64) {
    if let Some(thing) = cell.thing {
        let (half, fill) = (
            0.42 * side,
            if thing.is_missed { thing.colour.mixed(WHITE, 0.7) } else { thing.colour },
        );
        match thing.kind {
            Kind::Door | Kind::Exit | Kind::Stairs => square(
                page,
                middle - half,
                DVec2::splat(2.0 * half),
                format_args!(r#"rx="2" fill="{fill}" stroke="{INK}""#),
            ),
            _ => page.disc(middle, half, fill, INK),
        }
        if thing.is_missed {
            let slash = DVec2::new(0.47, -0.47) * side;
            page.path(
                &[middle - slash, middle + slash],
                format_args!(r#"stroke="{ROUTE}" stroke-width="{:.1}""#, 0.09 * side),
            );
        }
        page.letters(middle, 0.64 * side, fill.ink(), &thing.symbol.to_string());
        (middle, side) = (middle + 0.36 * side, 0.6 * side);
    }
    if let Some(arrow @ (UP | DOWN)) = cell.arrow {
        arrowhead(
            page,
            middle,
            DVec2::Y * side * if arrow == UP { -0.36 } else { 0.36 },
            &format!(r#" stroke="{INK}""#),
        );
    }
}

fn draw_legend(page: &mut Page, board: &Board) {
    const SIDE: f64 = 18.0;
    let (mut left, widest) = (0.0, page.width.max(LEAST_WIDTH));
    for (cell, text) in board.legend() {
        let width = SIDE + 6.0 + text_width(&text, FONT);
        if left + width > widest {
            (left, page.top) = (0.0, page.top + SIDE + 6.0);
        }
        let middle = DVec2::new(left, page.top) + SIDE / 2.0;
        match (cell.thing, cell.arrow) {
            (None, None) => square(
                page,
                middle - SIDE / 2.0,
                DVec2::splat(SIDE),
                format_args!(r#"fill="{}" stroke="{WALL}""#, board.ground_colour(&cell)),
            ),
            (None, Some('→')) => {
                draw_route(page, &[middle - DVec2::X * 8.0, middle + DVec2::X * 8.0], SIDE, false)
            }
            _ => draw_thing(page, &cell, middle, SIDE),
        }
        page.text(middle + DVec2::X * (SIDE / 2.0 + 6.0), FONT, INK, "", &text);
        (page.width, left) = (page.width.max(left + width), left + width + 16.0);
    }
    page.top += SIDE + 6.0;
}
