//! The whole picture: each figure with its title and notes.

use glam::DVec2;

use super::page::{LINE_HEIGHT, Page};
use super::shape::{Font, Shape};
use super::{chart, grid, wireframe};
use crate::figure::{Body, Figure};

/// The paper around the shapes, whose coordinates count from inside it.
pub(crate) const MARGIN: f64 = 20.0;
const TITLE: Font = Font { size: 15.0, is_bold: true, ..Font::PLAIN };
const GAP_BELOW_TITLE: f64 = 8.0;

pub(crate) struct Document {
    /// From the back to the front.
    pub(crate) shapes: Vec<Shape>,
    /// With the margins.
    pub(crate) size: DVec2,
}

impl Document {
    /// Lays out `figures` one below the other, and then the `footer`.
    pub(crate) fn of(figures: &[&Figure], footer: Option<&str>) -> Self {
        let mut page = Page::default();
        for figure in figures {
            if let Body::Grid(body) = &figure.body {
                // The title may take the drawing's width.
                page.widen_to(grid::least_width(body));
            }
            page.paragraph(&figure.title, TITLE);
            page.top += GAP_BELOW_TITLE;
            match &figure.body {
                Body::Chart(body) => chart::draw(&mut page, body),
                Body::Grid(body) => grid::draw(&mut page, body),
                Body::Wireframes(wireframes) => wireframe::draw(&mut page, wireframes),
            }
            for note in &figure.notes {
                page.paragraph(note, Font::PLAIN);
            }
            page.top += LINE_HEIGHT;
        }
        match footer {
            Some(footer) => page.paragraph(footer, Font::PLAIN),
            // No blank line follows the last figure.
            None => page.top -= LINE_HEIGHT,
        }
        let size = (DVec2::new(page.width, page.top) + 2.0 * MARGIN).round();
        Self { shapes: page.shapes, size }
    }
}
