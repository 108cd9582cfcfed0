//! Routes as OBJ polylines, for Blender or MeshLab.

use std::io::{self, Write};

/// Each route comes with the number of its case.
pub(crate) fn write(sink: &mut dyn Write, routes: &[(usize, &[[f64; 3]])]) -> io::Result<()> {
    writeln!(sink, "# Routes from gaemi, in the coordinates of the input.")?;
    let mut first = 1;
    for &(number, points) in routes.iter().filter(|(_, points)| !points.is_empty()) {
        writeln!(sink, "o route-{number}")?;
        points.iter().try_for_each(|[x, y, z]| writeln!(sink, "v {x:?} {y:?} {z:?}"))?;
        // Some viewers read only the first two vertices of a line.
        (first..first + points.len() - 1)
            .try_for_each(|from| writeln!(sink, "l {from} {}", from + 1))?;
        first += points.len();
    }
    Ok(())
}
