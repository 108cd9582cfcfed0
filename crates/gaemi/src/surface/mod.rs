//! Shortest walks over a surface.
//!
//! ```
//! use gaemi::surface::Cuboid;
//!
//! // The spider and the fly: the shortest walk crosses five of the six faces.
//! let room = Cuboid::new([30.0, 12.0, 12.0])?;
//! let route = room.route([0.0, 6.0, 11.0], [30.0, 6.0, 1.0])?;
//! assert!((route.length() - 40.0).abs() < 1e-12);
//! assert_eq!(route.points().len(), 6);
//! # Ok::<(), gaemi::Error>(())
//! ```

mod cuboid;
mod route;
#[cfg(test)]
mod tests;
mod unfold;

pub use cuboid::Cuboid;
pub use route::Route;
