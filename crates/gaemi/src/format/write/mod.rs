//! Writers of answers, in formats that other programs open.
//!
//! | Function | Writes | For |
//! |---|---|---|
//! | [`npy`] | an array, such as a field's distances | NumPy |
//! | [`field_csv`] | a mesh's vertices with their distances | spreadsheets |
//! | [`field_ply`] | a mesh, coloured by a field | ParaView, MeshLab |
//! | [`routes_obj`] | routes as polylines | Blender, MeshLab |
//!
//! They neither buffer nor flush, so wrap a file in a [`BufWriter`](std::io::BufWriter). Numbers in
//! text have the fewest digits that read back as the same `f64`.

mod mesh_field;
mod numpy;
mod routes;

pub use mesh_field::{field_csv, field_ply};
pub use numpy::{Element, npy};
pub use routes::routes_obj;
