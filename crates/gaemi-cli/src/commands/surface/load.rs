//! The flags that say how to read a mesh's file, and which faces are closed.

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use gaemi::format::surface as reader;

use super::space::Space;
use crate::args::Closed;
use crate::commands::table;
use crate::failure::Failure;
use crate::input::{self, Input};
use crate::{progress, report};

#[derive(Args)]
pub(super) struct MeshArgs {
    /// An OBJ, STL, PLY or OFF file [default: standard input]
    pub(super) file: Option<PathBuf>,

    /// With `floor`, a route may not cross the faces in the mesh's lowest z plane
    #[arg(long, value_name = "FACES", default_value = "none", help_heading = "Mesh")]
    closed: Closed,

    /// A list of the faces that a route may not cross, by their numbers from 0
    #[arg(long, value_name = "FILE", help_heading = "Mesh")]
    closed_faces: Option<PathBuf>,

    /// Join vertices this close, or keep the file's connections with `none` [default: 1e-12 of the
    /// largest coordinate]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, help_heading = "Mesh")]
    weld: Option<Weld>,
}

#[derive(Clone, Copy, PartialEq)]
enum Weld {
    Within(f64),
    Never,
}

impl FromStr for Weld {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "none" {
            return Ok(Self::Never);
        }
        match text.parse() {
            Ok(distance @ 0.0..f64::INFINITY) => Ok(Self::Within(distance)),
            _ => Err("expected a distance of 0 or more, or `none`"),
        }
    }
}

impl MeshArgs {
    pub(super) fn load(&self) -> Result<Space, Failure> {
        let closed_faces = self.closed_faces.as_deref();
        input::check_stdin_is_read_once(self.file.as_deref(), "--closed-faces", closed_faces)?;
        let Input { name, source, .. } = Input::open(self.file.as_deref())?;
        let contents = reader::read(source).map_err(|error| Failure::reading(&name, &error))?;
        report::warnings(&name, contents.warnings());

        let is_floor_closed = self.closed == Closed::Floor;
        let mut builder =
            contents.into_builder().floor_closed(is_floor_closed).on_progress(progress::hook);
        if let Some(path) = closed_faces {
            let read = |source| reader::face_numbers(source, builder.face_count());
            let faces = table::read_all(path, read, |_, face| Ok(face))?;
            builder = builder.closed_faces(faces);
        }
        builder = match self.weld {
            Some(Weld::Within(distance)) => builder.weld(distance),
            Some(Weld::Never) => builder.weld_none(),
            None => builder,
        };
        let mesh = builder.finish().map_err(|error| Failure::about(&name, error))?;

        if let Some(summary) = mesh.repairs().summary() {
            report::note(&name, &summary);
        }
        if is_floor_closed && mesh.repairs().closed_faces() == 0 {
            report::warning(&name, None, "no face lies in the lowest z plane, so none is closed");
        }
        Ok(Space { name, mesh, is_welded: self.weld != Some(Weld::Never) })
    }
}
