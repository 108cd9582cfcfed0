//! The shapes that a figure is made of. All strokes have round caps and joins.

use glam::DVec2;
use unicode_width::UnicodeWidthStr;

use crate::palette::{Colour, INK};

pub(crate) const FONT_SIZE: f64 = 13.0;
/// The width of a letter of a monospaced font, as a share of the font's size.
pub(super) const LETTER_WIDTH: f64 = 0.61;

pub(crate) enum Shape {
    /// Straight lines through the points. A path that is filled must be convex.
    Path(Vec<DVec2>, Style),
    Rectangle {
        top_left: DVec2,
        size: DVec2,
        corner_radius: f64,
        style: Style,
    },
    Disc {
        middle: DVec2,
        radius: f64,
        style: Style,
    },
    /// Rectangles that meet without seams, each a top left corner and a size.
    Cells(Vec<[DVec2; 2]>, Colour),
    /// `at` lies on the baseline. The `content` may be users' text.
    Text {
        at: DVec2,
        font: Font,
        content: String,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) fill: Option<Colour>,
    pub(crate) fill_opacity: f64,
    /// A colour and a width.
    pub(crate) stroke: Option<(Colour, f64)>,
    /// The lengths of a dash and of a gap. Only a path has them.
    pub(crate) dashes: Option<[f64; 2]>,
}

impl Style {
    pub(crate) const fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), fill_opacity: 1.0, stroke: None, dashes: None }
    }

    pub(crate) const fn stroke(colour: Colour, width: f64) -> Self {
        Self { fill: None, fill_opacity: 1.0, stroke: Some((colour, width)), dashes: None }
    }

    pub(crate) const fn edged(self, colour: Colour, width: f64) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }
}

/// The point of a line of text that lies at its position.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub(crate) size: f64,
    pub(crate) colour: Colour,
    pub(crate) anchor: Anchor,
    pub(crate) is_bold: bool,
    pub(crate) reads_upward: bool,
}

impl Font {
    pub(super) const PLAIN: Self = Self {
        size: FONT_SIZE,
        colour: INK,
        anchor: Anchor::Start,
        is_bold: false,
        reads_upward: false,
    };
    pub(super) const CENTRED: Self = Self { anchor: Anchor::Middle, ..Self::PLAIN };
}

/// The room that a layout leaves for `text`.
pub(crate) fn text_width(text: &str, font_size: f64) -> f64 {
    text.width() as f64 * LETTER_WIDTH * font_size
}
