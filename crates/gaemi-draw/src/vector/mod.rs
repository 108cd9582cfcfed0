//! Figures laid out as a list of shapes, from which both SVG and PNG files are written.
//!
//! All lengths are in SVG's user units, which a browser shows as pixels.

mod cell;
mod chart;
pub(crate) mod document;
mod fault;
pub(crate) mod grid;
mod page;
mod route;
mod ruler;
pub(crate) mod shape;
mod wireframe;
