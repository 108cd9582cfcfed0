//! Sketches as SVG, side by side.

use glam::DVec2;

use super::{FONT, LINE, Page, text_width};
use crate::palette::{INK, ROUTE, START, WALL, WHITE};
use crate::sketch::{Sketch, Stroke};

const FRAME: DVec2 = DVec2::new(380.0, 320.0);
const END_RADIUS: f64 = 9.0;

pub(crate) fn draw(page: &mut Page, sketches: &[Sketch]) {
    let (top, mut left) = (page.top, 0.0);
    for sketch in sketches {
        page.text(DVec2::new(left, top + LINE / 2.0), FONT, INK, "", sketch.caption);
        let ((fit, size), corner) =
            (sketch.fitted(FRAME), DVec2::new(left, top + LINE) + END_RADIUS + 3.0);
        let mut lines: Vec<_> = sketch
            .lines
            .iter()
            .map(|&(stroke, ends)| (stroke, ends.map(|end| corner + fit(end))))
            .collect();
        lines.sort_by_key(|&(stroke, _)| stroke);
        for (corners, colour, _) in &sketch.faces {
            page.path(
                &corners.map(|at| corner + fit(at)),
                format_args!(r#"fill="{colour}" fill-opacity="0.55""#),
            );
        }
        for (stroke, ends) in &lines {
            let (colour, width, dashes) = match stroke {
                Stroke::HiddenEdge => (WALL, 1.0, "4 5"),
                Stroke::Edge => (INK, 1.3, "none"),
                Stroke::HiddenRoute => (ROUTE, 2.4, "5 7"),
                Stroke::Route => (ROUTE, 3.2, "none"),
            };
            page.path(
                ends,
                format_args!(
                    r#"stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}""#
                ),
            );
        }
        for (corners, _, name) in sketch.faces.iter().filter(|(.., name)| !name.is_empty()) {
            let (corners, size) =
                (corners.map(|at| corner + fit(at)), DVec2::new(text_width(name, FONT), FONT));
            let upright = clear_spot(corners, &lines, size).map(|at| (at, 0));
            if let Some((at, turn)) =
                upright.or_else(|| Some((clear_spot(corners, &lines, size.perp().abs())?, -90)))
            {
                let style = format!(
                    r#" text-anchor="middle" transform="rotate({turn} {:.1} {:.1})""#,
                    at.x, at.y
                );
                page.text(at, FONT, INK, &style, name);
            }
        }
        // Ends that would cover each other are moved apart.
        let [start, goal] = sketch.ends.map(|end| corner + fit(end));
        let apart = (goal - start).normalize_or(DVec2::X)
            * (END_RADIUS - start.distance(goal) / 2.0).max(0.0);
        for (end, colour, letter) in [(start - apart, START, "S"), (goal + apart, INK, "G")] {
            page.disc(end, END_RADIUS, colour, WHITE);
            page.letters(end, 12.0, WHITE, letter);
        }
        let far = corner + size + END_RADIUS + 3.0;
        (page.width, page.top) = (
            far.x.max(left + text_width(sketch.caption, FONT)).max(page.width),
            page.top.max(far.y + 6.0),
        );
        left = far.x.max(left + text_width(sketch.caption, FONT)) + 30.0;
    }
}

/// A place on a face for a name of this `size`, as near its middle as the lines allow.
fn clear_spot(corners: [DVec2; 4], lines: &[(Stroke, [DVec2; 2])], size: DVec2) -> Option<DVec2> {
    Sketch::spots(corners).find(|&spot| {
        lines.iter().all(|&(stroke, [from, to])| {
            let room = size / 2.0 + if stroke >= Stroke::HiddenRoute { END_RADIUS } else { 2.0 };
            (0..=100)
                .all(|step| (from.lerp(to, f64::from(step) / 100.0) - spot).abs().cmpgt(room).any())
        })
    })
}
