//! A volume from a file.

use std::path::PathBuf;
use std::sync::Arc;

use gaemi::format::volume::{Options, read_path};
use pyo3::prelude::*;

use super::grid::Grid;
use crate::errors::{Fallible, Fault, warning_texts};
use crate::watch::{Bar, watched};

/// The arguments of `Volume.read` that concern the file.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct ReadOptions {
    open: Option<String>,
    costs: bool,
    array: Option<String>,
    model: Option<usize>,
    band: Option<usize>,
    height: Option<PathBuf>,
    shape: Option<Vec<usize>>,
    dtype: Option<String>,
    axes: Option<String>,
    spacing: Option<Vec<f64>>,
    /// True for `spacing="file"`.
    spacing_from_file: bool,
}

/// Returns the cells of a file, and the warnings.
#[pyfunction]
pub(crate) fn read_volume(
    py: Python<'_>,
    path: PathBuf,
    options: ReadOptions,
    bar: Bar,
) -> Fallible<(Grid, Vec<String>)> {
    let name = path.to_string_lossy();
    watched(py, bar, |watch| {
        let fault = |error| Fault::reading(&name, &error);
        let contents =
            read_path(&path, &options.parse()?.on_progress(watch.hook())).map_err(fault)?;
        let defaults = if options.spacing_from_file {
            contents.options_with_stored_spacing().map_err(fault)?
        } else {
            contents.search_options()
        };
        let placement = Some(Box::new(contents.placement().clone()));
        let warnings = warning_texts(&name, contents.warnings());
        Ok((Grid { volume: Arc::new(contents.into_volume()), defaults, placement }, warnings))
    })
}

impl ReadOptions {
    fn parse(&self) -> Fallible<Options> {
        let mut options = Options::new().costs(self.costs);
        if let Some(letters) = &self.axes {
            options = options.axes(letters);
        }
        if let Some(sizes) = &self.spacing {
            options = options.spacing(sizes);
        }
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
        if let Some(number) = self.band {
            options = options.band(number);
        }
        if let Some(path) = &self.height {
            options = options.height(path);
        }
        if let Some(sides) = &self.shape {
            options = options.shape(sides);
        }
        Ok(options)
    }
}
