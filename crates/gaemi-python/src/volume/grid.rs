//! The cells of a volume: from arrays, and back to them.

use std::sync::Arc;

use gaemi::format;
use gaemi::volume::{Cost, Frame, Options, SliceOptions, Volume};
use gaemi::{Error, memory};
use numpy::{Element, IntoPyArray, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::placement::Placement;
use crate::arrays::Vector;
use crate::errors::{Fallible, Fault};
use crate::watch::{Watch, watched};

/// An array of 2 or 3 axes, in C or Fortran order.
type Cells<'py, T> = PyReadonlyArrayDyn<'py, T>;

#[derive(FromPyObject)]
enum Costs<'py> {
    Single(Cells<'py, f32>),
    Double(Cells<'py, f64>),
}

/// Open and solid cells, with or without costs and heights.
#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct Grid {
    pub(super) volume: Arc<Volume>,
    /// The default moves and spacing: those of its file's format, if it was read from one.
    pub(super) defaults: Options,
    /// There is none for a plain array, so that a tiny grid stays cheap to make.
    pub(super) placement: Option<Box<format::volume::Placement>>,
}

#[pymethods]
impl Grid {
    /// `mask` is nonzero at the open cells. With `costs` too, both have one shape.
    #[new]
    fn new(mask: Option<Cells<'_, u8>>, costs: Option<Costs<'_>>) -> Fallible<Self> {
        let mask = mask.map(|mask| build("mask", &mask, Volume::from_slice)).transpose()?;
        let volume = match costs {
            Some(Costs::Single(costs)) => from_costs(mask, &costs)?,
            Some(Costs::Double(costs)) => from_costs(mask, &costs)?,
            None => mask.ok_or_else(|| {
                PyTypeError::new_err("got neither mask nor cost; expected one or both")
            })?,
        };
        Ok(Self { volume: Arc::new(volume), defaults: Options::new(), placement: None })
    }

    /// Returns the grid with these `heights`, which have its shape.
    fn with_heights(&self, heights: Costs<'_>) -> Fallible<Self> {
        let volume = Volume::clone(&self.volume);
        let volume = match &heights {
            Costs::Single(all) => build("height", all, |_, all, how| volume.with_heights(all, how)),
            Costs::Double(all) => build("height", all, |_, all, how| volume.with_heights(all, how)),
        };
        let volume = Arc::new(volume?.with_frame(self.volume.frame()));
        Ok(Self { volume, defaults: self.defaults.clone(), placement: self.placement.clone() })
    }

    /// Returns the grid at another `placement` of its shape.
    fn placed(&self, placement: &Placement) -> Self {
        let placement = Box::new(placement.placement.clone());
        let volume = Arc::new(Volume::clone(&self.volume).with_frame(placement.frame()));
        Self { volume, defaults: self.defaults.clone(), placement: Some(placement) }
    }

    #[getter]
    pub(super) fn placement(&self) -> Placement {
        let plain = || format::volume::Placement::of(self.volume.frame());
        let placement = self.placement.as_deref().cloned().unwrap_or_else(plain);
        Placement { placement, shape: self.volume.shape() }
    }

    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.volume.frame().coordinates(&self.volume.shape()))
    }

    /// Returns the names of the axes, which are none unless a file gave them.
    #[getter]
    fn names(&self) -> Vec<&'static str> {
        self.volume.frame().names().into()
    }

    /// Returns the names of the moves that the user may choose.
    #[getter]
    fn allowed_moves(&self) -> Vec<&'static str> {
        self.volume.frame().moves().iter().map(|moves| moves.name()).collect()
    }

    #[getter]
    fn has_costs(&self) -> bool {
        self.volume.has_costs()
    }

    #[getter]
    fn has_heights(&self) -> bool {
        self.volume.has_heights()
    }

    fn open_count(&self, py: Python<'_>) -> usize {
        py.detach(|| self.volume.open_count())
    }

    /// Returns a flag for each cell in C order, which is true if it is open.
    fn mask<'py>(&self, py: Python<'py>) -> Fallible<Vector<'py, bool>> {
        let is_open = |cell| self.volume.is_open(cell);
        Ok(watched(py, None, |watch| self.collect(watch, is_open))?.into_pyarray(py))
    }

    /// Returns each cell's cost in C order, with infinity where it is solid.
    fn costs<'py>(&self, py: Python<'py>) -> Fallible<Vector<'py, f64>> {
        let cost = |cell| self.volume.cost(cell).unwrap_or(f64::INFINITY);
        Ok(watched(py, None, |watch| self.collect(watch, cost))?.into_pyarray(py))
    }

    /// Returns each cell's height in C order, with NaN where it is solid.
    fn heights<'py>(&self, py: Python<'py>) -> Fallible<Vector<'py, f64>> {
        let height = |cell| self.volume.height(cell).unwrap_or(f64::NAN);
        Ok(watched(py, None, |watch| self.collect(watch, height))?.into_pyarray(py))
    }
}

impl Grid {
    fn collect<T>(&self, watch: &Watch, value_of: impl Fn([usize; 3]) -> T) -> Fallible<Vec<T>> {
        let [floors, rows, columns] = self.volume.shape();
        let mut values = memory::with_capacity(floors * rows * columns)?;
        for floor in 0..floors {
            for row in 0..rows {
                for column in 0..columns {
                    watch.check(values.len())?;
                    values.push(value_of([floor, row, column]));
                }
            }
        }
        Ok(values)
    }
}

/// Converts an `error` that `argument` caused, with its cell in the user's coordinates.
pub(super) fn fault(argument: &str, frame: Frame, error: Error) -> Fault {
    let name = |cell| name_of(cell, frame);
    let cause = match error {
        Error::Solid { cell, .. } => return solid(argument, frame, cell),
        Error::NoOpenCell => "none of its cells is open; expected at least one".into(),
        Error::NegativeCost { cell, cost, .. } => {
            format!("cell {} has the cost {cost:?}; expected 0 or more", name(cell))
        }
        Error::Height { cell, height, .. } => {
            format!(
                "cell {} has the height {height:e}; expected a number within ±1e20, or NaN",
                name(cell)
            )
        }
        Error::TooFar { cell, limit, .. } => {
            let cause = format!(
                "the distance at cell {} is too large; expected at most {limit:.1e}, so scale the costs \
                 down, or give a field `max_distance`",
                name(cell)
            );
            return Fault::value("cost or spacing", cause);
        }
        _ => return Fault::about(argument, error),
    };
    Fault::value(argument, cause)
}

/// Returns the error for an `argument` that is a solid `cell`.
pub(super) fn solid(argument: &str, frame: Frame, cell: [usize; 3]) -> Fault {
    Fault::value(argument, format!("cell {} is solid; expected an open cell", name_of(cell, frame)))
}

fn name_of(cell: [usize; 3], frame: Frame) -> String {
    format!("({})", frame.format(cell, ", "))
}

fn from_costs<T: Cost + Element>(mask: Option<Volume>, costs: &Cells<'_, T>) -> Fallible<Volume> {
    build("cost", costs, |shape, values, options| match mask {
        Some(mask) => mask.with_costs(values, options),
        None => Volume::from_costs(shape, values, options),
    })
}

/// Returns the volume that `from_slice` makes of `cells`, which are the user's `argument`.
fn build<T: Element>(
    argument: &str,
    cells: &Cells<'_, T>,
    from_slice: impl FnOnce([usize; 3], &[T], &SliceOptions) -> Result<Volume, Error> + Send,
) -> Fallible<Volume> {
    let (frame, shape) = Frame::of_sides(cells.shape()).expect("the package checks the axes");
    let values = cells.as_slice().map_err(PyErr::from)?;
    let options = SliceOptions::new().fortran_order(!cells.is_c_contiguous());
    watched(cells.py(), None, |watch| {
        let volume = from_slice(shape, values, &options.on_progress(watch.hook()));
        Ok(volume.map_err(|error| fault(argument, frame, error))?.with_frame(frame))
    })
}
