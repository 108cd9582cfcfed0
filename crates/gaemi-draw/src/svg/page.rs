//! A page that is filled from the top down, and the shapes that go on it.

use std::fmt::{Arguments, Write};

use glam::DVec2;
use unicode_width::UnicodeWidthStr;

use crate::palette::{Colour, INK};
use crate::text::wrapped;

pub(super) const FONT_SIZE: f64 = 13.0;
pub(super) const LINE_HEIGHT: f64 = 20.0;
/// The width of a letter of a monospaced font, as a share of the font's size.
const LETTER_WIDTH: f64 = 0.61;
/// How far the baseline lies below the middle of a capital, as a share of the font's size.
const BASELINE_DROP: f64 = 0.35;
/// Text may take this width, even below a smaller drawing.
const LEAST_TEXT_WIDTH: f64 = 520.0;

/// The `attributes` that its methods take are written as they are, so none may hold users' text.
#[derive(Default)]
pub(super) struct Page {
    /// The elements so far, a line each.
    pub(super) elements: String,
    /// The right edge of what is on it.
    pub(super) width: f64,
    /// Where the next part begins.
    pub(super) top: f64,
}

pub(super) fn text_width(text: &str, font_size: f64) -> f64 {
    text.width() as f64 * LETTER_WIDTH * font_size
}

/// `text` as the content of an element: with markup escaped, and without what XML forbids.
fn escaped(text: &str) -> String {
    let mut content = String::new();
    for character in text.chars().filter(|character| !character.is_control()) {
        match character {
            '&' => content.push_str("&amp;"),
            '<' => content.push_str("&lt;"),
            '>' => content.push_str("&gt;"),
            '\u{fffe}' | '\u{ffff}' => {}
            _ => content.push(character),
        }
    }
    content
}

impl Page {
    pub(super) fn add(&mut self, element: Arguments) {
        writeln!(self.elements, "{element}").expect("a string takes any text");
    }

    pub(super) fn widen_to(&mut self, right: f64) {
        self.width = self.width.max(right);
    }

    /// The width at which text wraps.
    pub(super) fn wrap_width(&self) -> f64 {
        self.width.max(LEAST_TEXT_WIDTH)
    }

    /// `at` is the middle of the text's height, and its left end unless the `attributes` move that.
    /// Those begin with a space.
    pub(super) fn text(
        &mut self,
        at: DVec2,
        font_size: f64,
        colour: Colour,
        attributes: &str,
        text: &str,
    ) {
        let x = at.x;
        let y = at.y + BASELINE_DROP * font_size;
        let content = escaped(text);
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{font_size:.1}" fill="{colour}"{attributes}>{content}</text>"#
        ));
    }

    /// Ordinary text, from the middle of its left end.
    pub(super) fn label(&mut self, at: DVec2, text: &str) {
        self.text(at, FONT_SIZE, INK, "", text);
    }

    /// Bold text around its `middle`.
    pub(super) fn symbol(&mut self, middle: DVec2, font_size: f64, colour: Colour, text: &str) {
        self.text(middle, font_size, colour, r#" text-anchor="middle" font-weight="bold""#, text);
    }

    /// Wrapped text below all that is on the page.
    pub(super) fn paragraph(&mut self, text: &str, font_size: f64, attributes: &str) {
        let columns = (self.wrap_width() / LETTER_WIDTH / font_size) as usize;
        for line in wrapped(text, columns) {
            let at = DVec2::new(0.0, self.top + LINE_HEIGHT / 2.0);
            self.text(at, font_size, INK, attributes, &line);
            self.widen_to(text_width(&line, font_size));
            self.top += LINE_HEIGHT;
        }
    }

    pub(super) fn disc(&mut self, middle: DVec2, radius: f64, fill: Colour, rim: Colour) {
        let DVec2 { x, y } = middle;
        self.add(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{rim}"/>"#
        ));
    }

    pub(super) fn rectangle(&mut self, top_left: DVec2, size: DVec2, attributes: Arguments) {
        self.add(format_args!(
            r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" {attributes}/>"#,
            top_left.x, top_left.y, size.x, size.y
        ));
    }

    /// Straight lines through `points`.
    pub(super) fn path(&mut self, points: &[DVec2], attributes: Arguments) {
        let points: Vec<_> = points.iter().map(|DVec2 { x, y }| format!("{x:.1} {y:.1}")).collect();
        self.add(format_args!(r#"<path d="M{}" {attributes}/>"#, points.join("L")));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_is_escaped_and_what_xml_forbids_is_dropped() {
        assert_eq!(super::escaped("<a>&lt;\u{0}\u{ffff}é"), "&lt;a&gt;&amp;lt;é");
    }
}
