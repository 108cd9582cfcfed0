//! `gaemi._core`, the compiled module under the Python package. **This API is internal.**
//!
//! It converts, and does nothing else. The package in `python/gaemi` takes arguments in all their
//! forms, and hands them over in one: arrays are contiguous, aligned and in native byte order, and
//! every cell has three indices. `python/gaemi/_core.pyi` has the signatures.
//!
//! | Module | Job |
//! |---|---|
//! | `volume`, `surface`, `level` | the three kinds of space, and their answers |
//! | `watch` | work without the GIL, Ctrl-C, and progress |
//! | `arrays` | answers as NumPy's arrays, without a copy |
//! | `errors` | the library's errors as Python's exceptions |
//! | `pictures` | what a notebook shows |
//! | `pool` | solvers that are kept from one call to the next |

mod arrays;
mod errors;
mod level;
mod pictures;
mod pool;
mod surface;
mod volume;
mod watch;

#[pyo3::pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::level::{Level, LevelCheck, LevelRoute, LevelRules, legend_toml, maps_among};
    #[pymodule_export]
    use crate::surface::{Cuboid, Mesh, MeshBuilder};
    #[pymodule_export]
    use crate::volume::{Grid, MaskClassifier, Placement, Routes, Sources, Volume, read_volume};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `gaemi` command, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| gaemi_cli::run(arguments))
    }
}
