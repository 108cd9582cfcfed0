//! Figures as SVG. All lengths are in its user units, which a browser shows as pixels.

mod cell;
mod chart;
mod document;
mod grid;
mod page;
mod route;
mod wireframe;

pub use document::svg;
