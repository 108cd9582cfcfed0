//! A page that is filled from the top down.

use glam::DVec2;

use super::shape::{Font, LETTER_WIDTH, Shape, Style, text_width};
use crate::palette::Colour;
use crate::text::wrapped;

pub(super) const LINE_HEIGHT: f64 = 20.0;
/// How far the baseline lies below the middle of a capital, as a share of the font's size.
const BASELINE_DROP: f64 = 0.35;
/// Text may take this width, even below a smaller drawing.
const LEAST_TEXT_WIDTH: f64 = 520.0;

/// A box on the page.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) middle: DVec2,
    /// Half its width and height.
    pub(super) half: DVec2,
}

impl Area {
    pub(super) fn square(middle: DVec2, half_side: f64) -> Self {
        Self { middle, half: DVec2::splat(half_side) }
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        (self.middle - other.middle).abs().cmplt(self.half + other.half).all()
    }
}

#[derive(Default)]
pub(super) struct Page {
    /// From the back to the front.
    pub(super) shapes: Vec<Shape>,
    /// The right edge of what is on it.
    pub(super) width: f64,
    /// Where the next part begins.
    pub(super) top: f64,
}

impl Page {
    pub(super) fn widen_to(&mut self, right: f64) {
        self.width = self.width.max(right);
    }

    /// The width at which text wraps.
    pub(super) fn wrap_width(&self) -> f64 {
        self.width.max(LEAST_TEXT_WIDTH)
    }

    /// `at` is the font's anchor, at half the height of a capital.
    pub(super) fn text(&mut self, at: DVec2, font: Font, text: &str) {
        let down = if font.reads_upward { DVec2::X } else { DVec2::Y };
        let at = at + down * BASELINE_DROP * font.size;
        self.shapes.push(Shape::Text { at, font, content: text.into() });
    }

    /// Ordinary text, from the middle of its left end.
    pub(super) fn label(&mut self, at: DVec2, text: &str) {
        self.text(at, Font::PLAIN, text);
    }

    /// Bold text around its `middle`.
    pub(super) fn symbol(&mut self, middle: DVec2, size: f64, colour: Colour, text: &str) {
        self.text(middle, Font { size, colour, is_bold: true, ..Font::CENTRED }, text);
    }

    /// Bold text on a rounded plate of [`plate_size`].
    pub(super) fn plate(&mut self, middle: DVec2, font_size: f64, fill: Colour, text: &str) {
        let size = plate_size(text, font_size);
        let ink = fill.contrasting();
        self.rectangle(middle - size / 2.0, size, 3.0, Style::fill(fill).edged(ink, 1.0));
        self.symbol(middle, font_size, ink, text);
    }

    /// Wrapped text below all that is on the page.
    pub(super) fn paragraph(&mut self, text: &str, font: Font) {
        let columns = (self.wrap_width() / LETTER_WIDTH / font.size) as usize;
        for line in wrapped(text, columns) {
            self.text(DVec2::new(0.0, self.top + LINE_HEIGHT / 2.0), font, &line);
            self.widen_to(text_width(&line, font.size));
            self.top += LINE_HEIGHT;
        }
    }

    pub(super) fn disc(&mut self, middle: DVec2, radius: f64, style: Style) {
        self.shapes.push(Shape::Disc { middle, radius, style });
    }

    pub(super) fn rectangle(
        &mut self,
        top_left: DVec2,
        size: DVec2,
        corner_radius: f64,
        style: Style,
    ) {
        self.shapes.push(Shape::Rectangle { top_left, size, corner_radius, style });
    }

    /// The four sides of a rectangle.
    pub(super) fn frame(&mut self, top_left: DVec2, size: DVec2, style: Style) {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y, DVec2::ZERO];
        self.path(&corners.map(|share| top_left + share * size), style);
    }

    pub(super) fn path(&mut self, points: &[DVec2], style: Style) {
        self.shapes.push(Shape::Path(points.to_vec(), style));
    }
}

pub(super) fn plate_size(text: &str, font_size: f64) -> DVec2 {
    DVec2::new(text_width(text, font_size) + 0.5 * font_size, 1.35 * font_size)
}
