//! Pictures of a volume: routes through it, its fields, and a profile of tortuosity.
//!
//! ```
//! use gaemi::volume::{Frame, Options, Volume};
//! use gaemi_draw::volume::Scene;
//! use gaemi_draw::{Terminal, View};
//!
//! let yard = Volume::from_fn([1, 5, 9], |[_, row, column]| column != 4 || row == 4)?;
//! let yard = yard.with_frame(Frame::TWO_AXES);
//! let (start, goal) = ([0, 0, 0], [0, 0, 8]);
//! let route = yard.route(start, goal, &Options::new())?.found();
//!
//! let scene = Scene::new(&yard, &Options::new());
//! let overlays = [scene.overlay(route.as_ref(), &[start], &[goal])?];
//! let render = |size| scene.route_image(size, View::default(), &overlays);
//! assert!(Terminal::new(80, false).image(render).contains("S start; G goal; * route; # solid"));
//! # Ok::<(), gaemi::Error>(())
//! ```

mod costs;
mod cubes;
mod field;
mod hills;
mod panels;
mod projection;
mod route;
mod scene;
#[cfg(test)]
mod tests;
mod tortuosity;

pub use field::{FieldView, Labels};
pub use scene::Scene;
pub use tortuosity::tortuosity_figure;
