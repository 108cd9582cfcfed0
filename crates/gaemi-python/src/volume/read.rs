//! A volume from a file.

use std::path::PathBuf;
use std::sync::Arc;

use gaemi::format::volume::{Options, read_path};
use gaemi::volume::Moves;
use pyo3::prelude::*;

use super::grid::Grid;
use crate::errors::{Fallible, Fault, warning_texts};
use crate::watch::{Bar, watched};

/// The reader's options of the same names.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct ReadOptions {
    open: Option<String>,
    costs: bool,
    array: Option<String>,
    model: Option<usize>,
    shape: Option<Vec<usize>>,
    dtype: Option<String>,
    spacing_given: bool,
}

/// The cells of a file, and what it says about them.
#[derive(IntoPyObject)]
pub(crate) struct VolumeFile {
    grid: Grid,
    /// Whether diagonal moves are usual for the format.
    has_diagonals: bool,
    spacing: [f64; 3],
    stored_spacing: [Option<f64>; 3],
    warnings: Vec<String>,
}

#[pyfunction]
pub(crate) fn read_volume(
    py: Python<'_>,
    path: PathBuf,
    options: ReadOptions,
    bar: Bar,
) -> Fallible<VolumeFile> {
    let name = path.to_string_lossy();
    watched(py, bar, |watch| {
        let options = options.parse()?.on_progress(watch.hook());
        let contents = read_path(&path, &options).map_err(|error| Fault::reading(&name, &error))?;
        let ndim = contents.axes();
        Ok(VolumeFile {
            has_diagonals: contents.moves() != Moves::Six,
            spacing: contents.spacing(),
            stored_spacing: contents.stored_spacing(),
            warnings: warning_texts(&name, contents.warnings()),
            grid: Grid { volume: Arc::new(contents.into_volume()), ndim },
        })
    })
}

impl ReadOptions {
    fn parse(&self) -> Fallible<Options> {
        let mut options = Options::new().costs(self.costs).spacing_given(self.spacing_given);
        if let Some(open) = &self.open {
            options = options.open(open.parse().map_err(|error| Fault::reading("open", &error))?);
        }
        if let Some(dtype) = &self.dtype {
            options =
                options.dtype(dtype.parse().map_err(|error| Fault::reading("dtype", &error))?);
        }
        if let Some(name) = &self.array {
            options = options.array(name);
        }
        if let Some(number) = self.model {
            options = options.model(number);
        }
        if let Some(sides) = &self.shape {
            options = options.shape(sides);
        }
        Ok(options)
    }
}
