//! A chart as shapes: its lines over a ruled frame, and its legend below.

use glam::DVec2;

use super::page::{LINE_HEIGHT, Page};
use super::shape::{Anchor, FONT_SIZE, Font, Style, text_width};
use crate::figure::chart::{Chart, Series};
use crate::palette::{INK, SERIES, UNREACHED, WHITE};

const FRAME: DVec2 = DVec2::new(520.0, 260.0);
/// Between a label and what it names, and around the frame.
const GAP: f64 = 8.0;
const TICK_LENGTH: f64 = 4.0;
const PLACE_LABELS: usize = 8;
/// A longer series is sampled, since the frame has no room for more.
const MOST_POINTS: usize = 1000;
/// The dashes of each series, so that they differ by more than their hue.
const DASHES: [Option<[f64; 2]>; 3] = [None, Some([8.0, 5.0]), Some([1.0, 5.0])];
const END_RADIUS: f64 = 3.5;
/// The length of the piece of line in the legend.
const SAMPLE_LENGTH: f64 = 34.0;

pub(super) fn draw(page: &mut Page, chart: &Chart) {
    let scale = chart.value_scale();
    let left = text_width(&scale.label(scale.step_count), FONT_SIZE) + GAP;
    let top_left = DVec2::new(left, page.top + GAP);
    let x_of = |place: f64| left + FRAME.x * (place - 1.0) / (chart.last_place() - 1) as f64;
    let y_of = |share: f64| top_left.y + FRAME.y * (1.0 - share);

    page.rectangle(top_left, FRAME, 0.0, Style::fill(WHITE));
    for steps in 0..=scale.step_count {
        let y = y_of(steps as f64 / scale.step_count as f64);
        let rule = [left, left + FRAME.x].map(|x| DVec2::new(x, y));
        page.path(&rule, Style::stroke(UNREACHED, 1.0));
        let at = DVec2::new(left - GAP, y);
        page.text(at, Font { anchor: Anchor::End, ..Font::PLAIN }, &scale.label(steps));
    }
    let bottom = y_of(0.0);
    for place in chart.labelled_places(PLACE_LABELS) {
        let foot = DVec2::new(x_of(place as f64), bottom);
        page.path(&[foot, foot + DVec2::Y * TICK_LENGTH], Style::stroke(INK, 1.0));
        centred(page, foot + DVec2::Y * (TICK_LENGTH + LINE_HEIGHT / 2.0), &place.to_string());
    }
    centred(page, DVec2::new(left + FRAME.x / 2.0, bottom + 2.0 * LINE_HEIGHT), chart.caption);

    for series in &chart.series {
        let point_of = |index: usize| {
            DVec2::new(x_of((index + 1) as f64), y_of(scale.share(series.values[index])))
        };
        let Some(last) = series.values.len().checked_sub(1) else { continue };
        let stride = series.values.len().div_ceil(MOST_POINTS);
        let points: Vec<_> = (0..last).step_by(stride).chain([last]).map(point_of).collect();
        draw_line(page, series, &points);
        page.disc(point_of(last), END_RADIUS, Style::fill(SERIES[series.number]).edged(WHITE, 1.0));
    }

    // The last label may stand out over the frame's edge by half its width.
    page.widen_to(left + FRAME.x + text_width(&chart.last_place().to_string(), FONT_SIZE) / 2.0);
    page.top = bottom + 3.0 * LINE_HEIGHT;
    draw_legend(page, chart);
}

fn draw_legend(page: &mut Page, chart: &Chart) {
    for series in &chart.series {
        let y = page.top + LINE_HEIGHT / 2.0;
        draw_line(page, series, &[DVec2::new(0.0, y), DVec2::new(SAMPLE_LENGTH, y)]);
        let left = SAMPLE_LENGTH + GAP;
        page.label(DVec2::new(left, y), &series.label);
        page.widen_to(left + text_width(&series.label, FONT_SIZE));
        page.top += LINE_HEIGHT;
    }
}

fn draw_line(page: &mut Page, series: &Series, points: &[DVec2]) {
    let colour = SERIES[series.number];
    let dashes = DASHES[series.number];
    page.path(points, Style { dashes, ..Style::stroke(colour, 2.4) });
}

fn centred(page: &mut Page, middle: DVec2, text: &str) {
    page.text(middle, Font::CENTRED, text);
}
