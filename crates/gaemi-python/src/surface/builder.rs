//! An unfinished mesh. The package needs its counts to check the closed faces and vertices.

use std::fs::File;
use std::mem;
use std::path::PathBuf;

use gaemi::format::surface::Noun;
use gaemi::format::{Monitored, surface as reader};
use gaemi::surface::{Builder, Welding};
use pyo3::prelude::*;

use super::mesh::Mesh;
use crate::arrays::{Flat, items, triples};
use crate::errors::{Fallible, Fault, warning_texts};
use crate::watch::{Bar, watched};

#[pyclass(module = "gaemi._core")]
pub(crate) struct MeshBuilder {
    builder: Builder,
    /// The file or the arguments that an error of `finish` names.
    subject: String,
}

/// The arguments of `gaemi.Mesh`, already checked.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Choices<'py> {
    closed_faces: Flat<'py, usize>,
    closed_vertices: Flat<'py, usize>,
    floor_closed: bool,
    weld: Weld,
}

/// A distance, or the word "auto" or "none".
#[derive(FromPyObject)]
enum Weld {
    Distance(f64),
    Word(String),
}

#[pymethods]
impl MeshBuilder {
    /// Each face takes as many of the `corners` as its entry in `sizes` says.
    #[new]
    fn new(
        py: Python<'_>,
        vertices: Flat<'_, f64>,
        corners: Flat<'_, usize>,
        sizes: Flat<'_, usize>,
    ) -> Fallible<Self> {
        let vertices = triples(&vertices)?;
        let mut corners = items(&corners)?;
        let sizes = items(&sizes)?;
        watched(py, None, move |watch| {
            let mut builder = Builder::new();
            for (number, &point) in vertices.iter().enumerate() {
                watch.check(number)?;
                builder.push_vertex(point).map_err(|error| Fault::about("vertices", error))?;
            }
            for (number, &size) in sizes.iter().enumerate() {
                watch.check(number)?;
                let face = corners.split_off(..size).unwrap_or_default();
                let fault = |error| Fault::about(&format!("faces[{number}]"), error);
                builder.push_face(face).map_err(fault)?;
            }
            Ok(Self { builder, subject: "vertices and faces".into() })
        })
    }

    #[staticmethod]
    fn from_heights(
        py: Python<'_>,
        shape: [usize; 2],
        heights: Flat<'_, f64>,
        spacing: [f64; 2],
    ) -> Fallible<Self> {
        let heights = items(&heights)?;
        let builder = py.detach(|| Builder::from_heights(shape, heights, spacing));
        let builder = builder.map_err(|error| Fault::about("height", error))?;
        Ok(Self { builder, subject: "height".into() })
    }

    /// Also returns the reader's warnings.
    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf, bar: Bar) -> Fallible<(Self, Vec<String>)> {
        let name = path.to_string_lossy().into_owned();
        watched(py, bar, |watch| {
            let read = || {
                reader::refuse_folder(&path)?;
                let file = File::open(&path)?;
                let size = file.metadata()?.len();
                reader::read_at(Monitored::new(file, Some(size), watch.hook()), Some(&path))
            };
            let contents = read().map_err(|error| Fault::reading(&name, &error))?;
            let warnings = warning_texts(&name, contents.warnings());
            Ok((Self { builder: contents.into_builder(), subject: name }, warnings))
        })
    }

    /// Refuses `numbers` that are a mask or labels, and not a list of some of `count` vertices or
    /// faces. Returns a warning if they may be. An error names `argument`.
    #[staticmethod]
    fn check_list(
        numbers: Flat<'_, usize>,
        count: usize,
        noun: &str,
        argument: &str,
    ) -> Fallible<Option<String>> {
        let noun = if noun == "face" { Noun::Face } else { Noun::Vertex };
        let checked = reader::check_list(items(&numbers)?, count, noun);
        checked.map_err(|error| Fault::reading(argument, &error))
    }

    #[getter]
    fn vertex_count(&self) -> usize {
        self.builder.vertex_count()
    }

    #[getter]
    fn face_count(&self) -> usize {
        self.builder.face_count()
    }

    /// Builds the mesh, and leaves this builder empty.
    fn finish(&mut self, py: Python<'_>, choices: Choices<'_>, bar: Bar) -> Fallible<Mesh> {
        let welding = match choices.weld {
            Weld::Distance(distance) => Welding::Within(distance),
            Weld::Word(word) if word == "none" => Welding::Off,
            Weld::Word(_) => Welding::Auto,
        };
        let builder = mem::take(&mut self.builder)
            .closed_faces(items(&choices.closed_faces)?.iter().copied())
            .closed_vertices(items(&choices.closed_vertices)?.iter().copied())
            .floor_closed(choices.floor_closed)
            .welding(welding);
        let mesh = watched(py, bar, |watch| {
            let mesh = builder.on_progress(watch.hook()).finish();
            mesh.map_err(|error| Fault::about(&self.subject, error))
        })?;
        Ok(Mesh::new(mesh))
    }
}
