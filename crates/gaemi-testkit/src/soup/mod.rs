//! Triangle meshes for tests, and a brute-force geodesic for small ones.

mod brute_force;
mod shapes;

pub use shapes::Soup;
