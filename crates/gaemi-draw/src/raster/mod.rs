//! A small software renderer, for pictures of a volume or a mesh, and for figures as PNG.

pub(crate) mod annotations;
pub(crate) mod bands;
pub(crate) mod canvas;
mod font;
pub(crate) mod image;
pub(crate) mod overlay;
pub(crate) mod page;
pub(crate) mod pixel;
mod scanline;
pub(crate) mod shapes;
pub(crate) mod territories;
