//! A field as a table, or as a coloured mesh.

use std::io::{self, Write};

use gaemi::surface::{Field, Mesh};
use gaemi_draw::distance_colour;

pub(super) fn csv(sink: &mut dyn Write, mesh: &Mesh, field: &Field) -> io::Result<()> {
    writeln!(sink, "vertex,x,y,z,distance")?;
    for (vertex, ([x, y, z], distance)) in mesh.vertices().iter().zip(field.distances()).enumerate()
    {
        writeln!(sink, "{vertex},{x:?},{y:?},{z:?},{distance:?}")?;
    }
    Ok(())
}

/// ParaView shows the colours. MeshLab can also colour by `quality`, which must be finite.
pub(super) fn ply(sink: &mut dyn Write, mesh: &Mesh, field: &Field) -> io::Result<()> {
    let is_wide = mesh.faces().any(|corners| corners.len() > u8::MAX.into());
    let properties = |kind: &str, names: &[&str]| -> String {
        names.iter().map(|name| format!("property {kind} {name}\n")).collect()
    };
    write!(
        sink,
        "ply\nformat binary_little_endian 1.0\nelement vertex {}\n{}{}{}{}element face {}\n{}end_header\n",
        mesh.vertices().len(),
        properties("double", &["x", "y", "z"]),
        properties("uchar", &["red", "green", "blue"]),
        properties("float", &["quality"]),
        properties("double", &["distance"]),
        mesh.faces().len(),
        properties(if is_wide { "list int int" } else { "list uchar int" }, &["vertex_indices"]),
    )?;
    let farthest = field.farthest().map_or(0.0, |(_, distance)| distance);
    for (point, &distance) in mesh.vertices().iter().zip(field.distances()) {
        sink.write_all(point.map(f64::to_le_bytes).as_flattened())?;
        sink.write_all(&distance_colour(distance, farthest))?;
        sink.write_all(&if distance.is_finite() { distance as f32 } else { -1.0 }.to_le_bytes())?;
        sink.write_all(&distance.to_le_bytes())?;
    }
    for mut corners in mesh.faces() {
        sink.write_all(&(corners.len() as u32).to_le_bytes()[..if is_wide { 4 } else { 1 }])?;
        corners.try_for_each(|corner| sink.write_all(&(corner as u32).to_le_bytes()))?;
    }
    Ok(())
}
