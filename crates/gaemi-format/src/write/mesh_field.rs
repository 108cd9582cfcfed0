//! A field over a mesh, as a table or as a coloured mesh.

use std::io::{self, ErrorKind, Write};

use super::element::invalid;
use gaemi_core::surface::{Field, Mesh};

/// Means "no distance" in a PLY file's `quality`, which MeshLab needs to be finite.
const NO_QUALITY: f32 = -1.0;

/// Writes a table with a row for each vertex, under the header `vertex,x,y,z,distance`. A vertex
/// without a distance gets `inf`. If the field has the [nearest sources](Field::nearest), they are
/// in a further column, `nearest`.
///
/// ```
/// use gaemi::format::{surface, write};
/// use gaemi::surface::{Location, Options};
///
/// let file = std::io::Cursor::new("v 0 0 0\nv 3 0 0\nv 0 4 0\nf 1 2 3\n");
/// let mesh = surface::read(file)?.into_builder().finish()?;
/// let field = mesh.field([Location::Vertex(0)], &Options::new())?.found().unwrap();
///
/// let mut table = Vec::new();
/// write::field_csv(&mut table, &mesh, &field)?;
/// assert!(table.ends_with(b"2,0.0,4.0,0.0,4.0\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Those of `output`, or [`InvalidInput`](ErrorKind::InvalidInput) if the field and the mesh differ
/// in their number of vertices.
pub fn field_csv(output: impl Write, mesh: &Mesh, field: &Field) -> io::Result<()> {
    field_csv_through(output, mesh, field, |point| point)
}

/// As [`field_csv`], with each vertex converted by `to_world`.
#[doc(hidden)]
pub fn field_csv_through(
    mut output: impl Write,
    mesh: &Mesh,
    field: &Field,
    to_world: impl Fn([f64; 3]) -> [f64; 3],
) -> io::Result<()> {
    check_fit(mesh, field)?;
    let nearest_name = if field.nearest().is_some() { ",nearest" } else { "" };
    writeln!(output, "vertex,x,y,z,distance{nearest_name}")?;
    for (vertex, [x, y, z]) in mesh.vertices().iter().copied().map(to_world).enumerate() {
        let distance = field.distances()[vertex];
        write!(output, "{vertex},{x:?},{y:?},{z:?},{distance:?}")?;
        if let Some(nearest) = field.nearest() {
            write!(output, ",{}", nearest[vertex])?;
        }
        writeln!(output)?;
    }
    Ok(())
}

/// Writes the mesh as a binary PLY file. `colour_of` gets each vertex's number, and returns its red,
/// green and blue.
///
/// A vertex also has its `distance`, which is infinite if it has none, and the same as `quality`,
/// which is then -1. ParaView shows the colours, and MeshLab can colour by quality. If the field
/// has the [nearest sources](Field::nearest), a vertex has its own as `nearest`.
///
/// Faces that all have the same number of corners are written as they are. Any others are split into
/// triangles, in order, since trimesh cannot read a mixture. Closed faces are included.
///
/// ```
/// use gaemi::format::{surface, write};
/// use gaemi::surface::{Location, Options};
///
/// let file = std::io::Cursor::new("v 0 0 0\nv 3 0 0\nv 0 4 0\nf 1 2 3\n");
/// let mesh = surface::read(file)?.into_builder().finish()?;
/// let field = mesh.field([Location::Vertex(0)], &Options::new())?.found().unwrap();
///
/// let grey = |vertex: usize| [(60.0 * field.distances()[vertex]) as u8; 3];
/// let mut ply = Vec::new();
/// write::field_ply(&mut ply, &mesh, &field, grey)?;
/// assert!(ply.starts_with(b"ply\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`field_csv`], or [`OutOfMemory`](ErrorKind::OutOfMemory).
pub fn field_ply(
    mut output: impl Write,
    mesh: &Mesh,
    field: &Field,
    mut colour_of: impl FnMut(usize) -> [u8; 3],
) -> io::Result<()> {
    check_fit(mesh, field)?;
    let triangles = if has_one_face_size(mesh) {
        None
    } else {
        Some(mesh.split_faces().map_err(|error| io::Error::new(ErrorKind::OutOfMemory, error))?)
    };
    // A face starts with its number of corners. A single byte there is the type that most viewers
    // read.
    let counts_fit_a_byte =
        triangles.is_some() || mesh.faces().all(|corners| corners.len() <= u8::MAX.into());
    let count_type = if counts_fit_a_byte { "uchar" } else { "int" };
    let vertex_count = mesh.vertices().len();
    let face_count = triangles.as_ref().map_or(mesh.faces().len(), Vec::len);
    let nearest_line = if field.nearest().is_some() { "property int nearest\n" } else { "" };
    write!(
        output,
        "ply\n\
         format binary_little_endian 1.0\n\
         element vertex {vertex_count}\n\
         property double x\n\
         property double y\n\
         property double z\n\
         property uchar red\n\
         property uchar green\n\
         property uchar blue\n\
         property float quality\n\
         property double distance\n\
         {nearest_line}\
         element face {face_count}\n\
         property list {count_type} int vertex_indices\n\
         end_header\n"
    )?;

    for (vertex, point) in mesh.vertices().iter().enumerate() {
        let distance = field.distances()[vertex];
        let quality = if distance.is_finite() { distance as f32 } else { NO_QUALITY };
        output.write_all(point.map(f64::to_le_bytes).as_flattened())?;
        output.write_all(&colour_of(vertex))?;
        output.write_all(&quality.to_le_bytes())?;
        output.write_all(&distance.to_le_bytes())?;
        if let Some(nearest) = field.nearest() {
            output.write_all(&nearest[vertex].to_le_bytes())?;
        }
    }
    if let Some(triangles) = triangles {
        for corners in triangles {
            output.write_all(&[3])?;
            output.write_all(corners.map(u32::to_le_bytes).as_flattened())?;
        }
        return Ok(());
    }
    for corners in mesh.faces() {
        if counts_fit_a_byte {
            output.write_all(&[corners.len() as u8])?;
        } else {
            output.write_all(&(corners.len() as u32).to_le_bytes())?;
        }
        for corner in corners {
            output.write_all(&(corner as u32).to_le_bytes())?;
        }
    }
    Ok(())
}

fn has_one_face_size(mesh: &Mesh) -> bool {
    let mut sizes = mesh.faces().map(|corners| corners.len());
    let first = sizes.next();
    sizes.all(|size| Some(size) == first)
}

fn check_fit(mesh: &Mesh, field: &Field) -> io::Result<()> {
    let distances = field.distances().len();
    let vertices = mesh.vertices().len();
    if distances != vertices {
        let message = format!("the field has {distances} vertices; expected the mesh's {vertices}");
        return Err(invalid(message));
    }
    Ok(())
}
