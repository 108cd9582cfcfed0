//! Meshes and boxes.

mod builder;
mod cuboid;
mod locations;
mod matrix;
mod mesh;
mod route;

pub(crate) use builder::MeshBuilder;
pub(crate) use cuboid::Cuboid;
pub(crate) use mesh::Mesh;
