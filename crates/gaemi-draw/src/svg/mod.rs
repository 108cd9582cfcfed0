//! Figures as SVG, one below the other.

mod board;
mod sketch;

use std::fmt::Write;

use glam::DVec2;
use unicode_width::UnicodeWidthStr;

use super::palette::{Colour, INK, PAPER};
use super::{Body, Figure, wrapped};

const MARGIN: f64 = 20.0;
const FONT: f64 = 13.0;
const LINE: f64 = 20.0;
/// The width of a letter, as a share of the font's size.
const LETTER: f64 = 0.61;
/// Text may take this width, even beside a smaller drawing.
const LEAST_WIDTH: f64 = 520.0;

struct Page {
    shapes: String,
    width: f64,
    /// Where the next part begins.
    top: f64,
}

fn text_width(text: &str, size: f64) -> f64 {
    text.width() as f64 * LETTER * size
}

impl Page {
    fn add(&mut self, shape: std::fmt::Arguments) {
        writeln!(self.shapes, "{shape}").expect("a string takes any text");
    }

    /// `at` is the middle of the text's height, and its left end unless the `style` moves that.
    fn text(&mut self, at: DVec2, size: f64, colour: Colour, style: &str, text: &str) {
        let is_allowed = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
        let text = String::from_iter(text.chars().filter(|&c| is_allowed(c)))
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        let (x, y) = (at.x, at.y + 0.35 * size);
        self.add(format_args!(r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{colour}"{style}>{text}</text>"#));
    }

    fn letters(&mut self, middle: DVec2, size: f64, colour: Colour, text: &str) {
        self.text(middle, size, colour, r#" text-anchor="middle" font-weight="bold""#, text);
    }

    fn disc(&mut self, DVec2 { x, y }: DVec2, radius: f64, fill: Colour, rim: Colour) {
        self.add(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{rim}"/>"#
        ));
    }

    fn path(&mut self, points: &[DVec2], style: std::fmt::Arguments) {
        let points: Vec<_> = points.iter().map(|DVec2 { x, y }| format!("{x:.1} {y:.1}")).collect();
        self.add(format_args!(r#"<path d="M{}" {style}/>"#, points.join("L")));
    }

    fn paragraph(&mut self, text: &str, size: f64, style: &str) {
        for line in wrapped(text, (self.width.max(LEAST_WIDTH) / LETTER / size) as usize) {
            self.text(DVec2::new(0.0, self.top + LINE / 2.0), size, INK, style, &line);
            (self.width, self.top) = (self.width.max(text_width(&line, size)), self.top + LINE);
        }
    }
}

/// An SVG document with `figures` one below the other, and then the `footer`.
pub fn svg(figures: &[&Figure], footer: Option<&str>) -> String {
    let mut page = Page { shapes: String::new(), width: 0.0, top: 0.0 };
    for figure in figures {
        page.paragraph(&figure.title, 15.0, r#" font-weight="bold""#);
        page.top += 8.0;
        match &figure.body {
            Body::Board(board) => board::draw(&mut page, board),
            Body::Sketches(sketches) => sketch::draw(&mut page, sketches),
        }
        figure.notes.iter().for_each(|note| page.paragraph(note, FONT, ""));
        page.top += LINE;
    }
    footer.inspect(|footer| page.paragraph(footer, FONT, ""));
    let height = page.top + 2.0 * MARGIN - if footer.is_some() { 0.0 } else { LINE };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\" \
         font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <rect width=\"{width:.0}\" height=\"{height:.0}\" rx=\"8\" fill=\"{PAPER}\"/>\n\
         <g transform=\"translate({MARGIN} {MARGIN})\">\n{}</g>\n</svg>\n",
        page.shapes,
        width = page.width + 2.0 * MARGIN,
    )
}
