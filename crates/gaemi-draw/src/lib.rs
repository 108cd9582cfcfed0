//! Finished answers in, pictures out, for the `gaemi` command and the Python package.
//!
//! **This API is internal** and may change in any release. Only that of the `gaemi` crate is stable.
//!
//! An answer about a [`level`] or a [`contest`] problem becomes a [`Figure`], which [`svg()`] and
//! [`Terminal::figure`] draw. One about a [`volume`] or a [`surface`] becomes an [`Image`], for
//! [`write_png`] and [`Terminal::image`].

pub mod contest;
pub mod level;
pub mod search;
pub mod surface;
pub mod text;
pub mod volume;

mod ant;
mod board;
mod palette;
mod raster;
mod sketch;
mod svg;
mod terminal;

pub use palette::distance_colour;
pub use raster::{Image, Overlay, View, write_png};
pub use svg::svg;
pub use terminal::Terminal;

use text::wrapped;

/// A drawing with a title and notes.
pub struct Figure {
    /// Users' text may be in this and the notes.
    pub title: String,
    body: Body,
    notes: Vec<String>,
    /// The route, in the input's own coordinates. It is empty if there is none.
    pub route: Vec<[f64; 3]>,
}

enum Body {
    Board(board::Board),
    Sketches(Vec<sketch::Sketch>),
}
