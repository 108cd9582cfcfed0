//! Writers of answers, in formats that other programs open.
//!
//! | Writer | Writes | For |
//! |---|---|---|
//! | [`npy`] | an array, such as a field's distances | NumPy |
//! | [`tiff`] | a 2D or 3D array, with its spacing or its place on a map | ImageJ, napari, QGIS |
//! | `nifti`, `nifti_gz` (cargo feature `nifti`) | a 2D or 3D array, in its scan's position | 3D Slicer, FSL |
//! | [`DenseMatrix`] | a matrix, row by row | NumPy |
//! | `SparseMatrix` (cargo feature `npy`) | a sparse matrix, row by row | SciPy |
//! | [`field_csv`] | a mesh's vertices with their distances | spreadsheets |
//! | [`field_ply`] | a mesh, coloured by a field | ParaView, MeshLab |
//! | [`Line`] | a route as CSV, GeoJSON or VTK | QGIS, 3D Slicer, ParaView |
//! | [`routes_obj`] | routes as polylines | Blender, MeshLab |
//!
//! They neither buffer nor flush, so wrap a file in a [`BufWriter`](std::io::BufWriter). Numbers in
//! text have the fewest digits that read back as the same `f64`.

#[cfg(feature = "npy")]
mod archive;
mod dense_matrix;
mod element;
mod geotiff;
mod line;
mod mesh_field;
#[cfg(feature = "nifti")]
mod nifti_image;
mod numpy;
mod precision;
mod routes;
#[cfg(feature = "npy")]
mod sparse_matrix;
mod tiff_stack;
mod tiff_tag;
mod transpose;

pub use dense_matrix::DenseMatrix;
pub use element::Element;
pub use line::Line;
#[doc(hidden)]
pub use mesh_field::field_csv_through;
pub use mesh_field::{field_csv, field_ply};
#[cfg(feature = "nifti")]
pub use nifti_image::{nifti, nifti_gz};
pub use numpy::npy;
pub use precision::Precision;
pub use routes::routes_obj;
#[cfg(feature = "npy")]
pub use sparse_matrix::SparseMatrix;
pub use tiff_stack::tiff;
