//! Reads a mesh as its flags say, and the lists of its vertices and faces.

use std::path::{Path, PathBuf};

use clap::Args;
use gaemi::format::surface::{self as reader, List};
use gaemi::surface::Welding;

use super::space::Space;
use crate::args::Closed;
use crate::failure::Failure;
use crate::input::{self, FlagFile, Input, Source};
use crate::{progress, report};

#[derive(Args)]
pub(super) struct MeshArgs {
    /// An OBJ, STL, PLY or OFF file, or a TIFF raster of heights [default: standard input]
    file: Option<PathBuf>,

    /// With `floor`, a route may not cross the faces in the mesh's lowest z plane
    #[arg(long, value_name = "FACES", default_value = "none", help_heading = "Mesh")]
    closed: Closed,

    /// The faces that a route may not cross: their numbers from 0, as a table or a .npy file, or a
    /// .npy file with a boolean for each
    #[arg(long, value_name = "FILE", help_heading = "Mesh")]
    closed_faces: Option<PathBuf>,

    /// Close each face that has one of these vertices as a corner. They are listed as faces are
    #[arg(long, value_name = "FILE", help_heading = "Mesh")]
    closed_vertices: Option<PathBuf>,

    /// Join vertices and seams this close, or keep the file's connections with `none` [default:
    /// seams within 1e-5 of the mesh's diagonal]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, help_heading = "Mesh")]
    #[arg(value_parser = parse_weld)]
    weld: Option<Welding>,
}

fn parse_weld(text: &str) -> Result<Welding, &'static str> {
    if text == "none" {
        return Ok(Welding::Off);
    }
    match text.parse() {
        Ok(distance @ 0.0..f64::INFINITY) => Ok(Welding::Within(distance)),
        _ => Err("expected a distance of 0 or more, or `none`"),
    }
}

impl MeshArgs {
    /// Reads and builds the mesh. `later` are the command's other flags that name a file to read.
    pub(super) fn load(&self, later: &[FlagFile]) -> Result<Space, Failure> {
        let closed = [
            ("--closed-faces", self.closed_faces.as_deref()),
            ("--closed-vertices", self.closed_vertices.as_deref()),
        ];
        input::check_stdin_is_read_once(self.file.as_deref(), &[&closed, later].concat())?;
        if let Some(path) = &self.file {
            let failure = |error| Failure::reading(input::name_of(path), &error);
            reader::refuse_folder(path).map_err(failure)?;
        }
        let Input { name, source, .. } = Input::open(self.file.as_deref())?;
        let path = self.file.as_deref().filter(|&path| path != "-");
        let contents =
            reader::read_at(source, path).map_err(|error| Failure::reading(&name, &error))?;
        report::warnings(&name, contents.warnings());

        let raster = contents.raster().cloned();
        // A raster has no seams.
        let usual_welding = if raster.is_some() { Welding::Off } else { Welding::default() };
        let mut builder = contents
            .into_builder()
            .floor_closed(self.closed == Closed::Floor)
            .welding(self.weld.unwrap_or(usual_welding))
            .on_progress(progress::hook);
        if let Some(path) = &self.closed_faces {
            let faces = read_list(path, |file| reader::read_faces(file, builder.face_count()))?;
            builder = builder.closed_faces(faces);
        }
        if let Some(path) = &self.closed_vertices {
            let count = builder.vertex_count();
            let vertices = read_list(path, |file| reader::read_vertices(file, count))?;
            builder = builder.closed_vertices(vertices);
        }
        let mesh = builder.finish().map_err(|error| Failure::about(&name, error))?;

        // A raster's holes are unused vertices, and need no note.
        if let Some(summary) = mesh.repairs().summary().filter(|_| raster.is_none()) {
            report::note(&name, &summary);
        }
        for message in mesh.repairs().warnings("--weld ") {
            report::warning(&name, None, &message);
        }
        Ok(Space { name, mesh, raster })
    }
}

/// Returns the items that `reader` finds in the file at `path`, and prints its warnings.
fn read_list<T>(
    path: &Path,
    reader: impl FnOnce(Source) -> Result<List<T>, gaemi::format::Error>,
) -> Result<Vec<T>, Failure> {
    let Input { name, source, .. } = Input::open(Some(path))?;
    let list = reader(source).map_err(|error| Failure::reading(&name, &error))?;
    report::warnings(&name, list.warnings());
    Ok(list.into_items())
}

/// As [`read_list`], for a list that must have at least one `noun`.
pub(super) fn read_nonempty_list<T>(
    path: &Path,
    noun: &str,
    reader: impl FnOnce(Source) -> Result<List<T>, gaemi::format::Error>,
) -> Result<Vec<T>, Failure> {
    let items = read_list(path, reader)?;
    if items.is_empty() {
        let message = format!("the list is empty; expected at least one {noun}");
        return Err(Failure::about(input::name_of(path), message));
    }
    Ok(items)
}
