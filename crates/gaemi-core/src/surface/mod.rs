//! Shortest routes over a surface.
//!
//! A [`Mesh`] is any surface of triangles or polygons. A [`Cuboid`] is a box, which takes constant
//! time.
//!
//! ```
//! # use gaemi_core as gaemi;
//! use gaemi::surface::{Cuboid, Location, Mesh, Options};
//!
//! // A roof of two triangles: the way over the ridge is longer than the way through the air.
//! let points = [[0., -9., 4.], [0., 9., 4.], [-3., 0., 0.], [3., 0., 0.]];
//! let roof = Mesh::new(&points, &[[0, 1, 2], [0, 1, 3]])?;
//! let route = roof.route(Location::Vertex(2), [3., 0., 0.], &Options::new())?.found().unwrap();
//! assert!((route.length() - 10.0).abs() < 1e-12);
//! assert_eq!(route.faces(), [0, 1]);
//!
//! // The spider and the fly: the shortest route crosses five of the six faces.
//! let room = Cuboid::new([30.0, 12.0, 12.0])?;
//! let route = room.route([0.0, 6.0, 11.0], [30.0, 6.0, 1.0])?;
//! assert!((route.length() - 40.0).abs() < 1e-12);
//! assert_eq!(route.points().len(), 6);
//! # Ok::<(), gaemi::Error>(())
//! ```

// Imports run one way: `topology` is used by `mesh` and `search`, those by `field`, `solver` and
// `graph`, `graph` by `matrix`, and `solver` by `queries` and `finer`. `cuboid` stands alone.
mod cuboid;
mod field;
mod finer;
mod graph;
mod matrix;
mod mesh;
mod options;
mod queries;
mod route;
mod search;
mod solver;
#[cfg(test)]
mod tests;
mod tolerance;
mod topology;

pub use cuboid::Cuboid;
pub use field::Field;
#[doc(hidden)]
pub use field::Routes;
#[doc(hidden)]
pub use mesh::Welding;
pub use mesh::{Builder, Location, Mesh, Repairs, Snap};
pub use options::Options;
pub use route::Route;
pub use solver::Solver;

/// The largest coordinate of a mesh. It keeps the sum of a route's segments finite.
pub(crate) const MAX_COORDINATE: f64 = 1e290;

/// Returns `value` rounded to three significant digits, for a message.
#[doc(hidden)]
pub fn three_digits(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}
