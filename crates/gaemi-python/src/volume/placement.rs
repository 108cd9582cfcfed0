//! Where a grid lies in the world, and the files that lay an answer over it.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use gaemi::format::volume::{self, Crs, Stated};
use gaemi::format::write::{self, Element, Line};
use gaemi::{memory, unit};
use pyo3::prelude::*;

use crate::arrays::{Flat, Table, cell_table, items, triples};
use crate::errors::{Fallible, Fault};

/// The keys, the doubles and the text of a [`Crs`].
type Keys = (Vec<[u16; 4]>, Vec<f64>, String);

/// The fields of a [`Stated`], as a dictionary. Pickles hold it.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct State {
    names: Option<String>,
    spacing: Option<Vec<f64>>,
    unit: Option<String>,
    scan: Option<[[f64; 3]; 4]>,
    map: Option<([f64; 6], Keys)>,
}

#[derive(FromPyObject)]
enum Values<'py> {
    Distances(Flat<'py, f32>),
    Labels(Flat<'py, i32>),
    WideLabels(Flat<'py, i64>),
}

#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct Placement {
    pub(super) placement: volume::Placement,
    pub(super) shape: [usize; 3],
}

#[pymethods]
impl Placement {
    #[new]
    fn new(state: State, sides: Vec<usize>) -> Fallible<Self> {
        let State { names, spacing, unit, scan, map } = state;
        let map =
            map.map(|(transform, (keys, doubles, text))| (transform, Crs { keys, doubles, text }));
        let placement = Stated { names, spacing, unit, scan, map }.placement(&sides);
        let placement = placement.map_err(|error| Fault::reading("affine", &error))?;
        let mut shape = [1; 3];
        shape[3 - sides.len()..].copy_from_slice(&sides);
        Ok(Self { placement, shape })
    }

    /// Returns the keys of the CRS that has this well-known text, or of none.
    #[staticmethod]
    fn crs_keys(wkt: Option<&str>) -> Keys {
        let Crs { keys, doubles, text } = wkt.map(Crs::of_wkt).unwrap_or_default();
        (keys, doubles, text)
    }

    /// Returns the EPSG number of the CRS that has this well-known text.
    #[staticmethod]
    fn epsg(wkt: &str) -> Option<u16> {
        Crs::of_wkt(wkt).epsg()
    }

    /// Returns the size of one unit of length in another, if both are known.
    #[staticmethod]
    fn unit_ratio(source: &str, target: &str) -> Option<f64> {
        unit::convert(1.0, source, target)
    }

    /// Returns the arguments that make it again.
    fn arguments(&self) -> (State, Vec<usize>) {
        let Stated { names, spacing, unit, scan, map } = Stated::of(&self.placement);
        let map =
            map.map(|(transform, Crs { keys, doubles, text })| (transform, (keys, doubles, text)));
        (State { names, spacing, unit, scan, map }, self.sides().into())
    }

    #[getter]
    fn affine(&self) -> Option<[[f64; 4]; 4]> {
        self.placement.frame().affine()
    }

    #[getter]
    fn is_on_globe(&self) -> bool {
        self.placement.frame().is_on_globe()
    }

    #[getter]
    fn world_axes(&self) -> Option<usize> {
        self.placement.frame().world_axes()
    }

    /// `points` has `world_axes` coordinates for each.
    fn to_cells<'py>(
        &self,
        py: Python<'py>,
        points: Flat<'py, f64>,
    ) -> Fallible<Table<'py, isize>> {
        let frame = self.placement.frame();
        let points = items(&points)?.chunks(frame.world_axes().unwrap_or(3));
        let mut cells = memory::with_capacity(points.len())?;
        for (row, point) in points.enumerate() {
            let cell = frame.to_cell(self.shape, point);
            cells.push(cell.map_err(|error| Fault::about(&format!("points[{row}]"), error))?);
        }
        Ok(cell_table(py, cells, frame.axes()))
    }

    /// Writes a route in the format that has this `ending`. Each of the `points` has three indices.
    fn save_line(
        &self,
        path: PathBuf,
        ending: &str,
        points: Flat<'_, f64>,
        figures: [f64; 2],
    ) -> Fallible<()> {
        let line = Line::in_volume(triples(&points)?.into(), figures, &self.placement);
        save(&path, |file| match ending {
            ".geojson" => line.geojson(file),
            ".vtk" => line.vtk(file),
            _ => line.csv(file),
        })
    }

    /// Writes a value for each cell in the format that has this `ending`.
    fn save_array(
        &self,
        py: Python<'_>,
        path: PathBuf,
        ending: &str,
        values: Values<'_>,
    ) -> Fallible<()> {
        match &values {
            Values::Distances(values) => self.save_values(py, &path, ending, items(values)?),
            Values::Labels(values) => self.save_values(py, &path, ending, items(values)?),
            Values::WideLabels(values) => self.save_values(py, &path, ending, items(values)?),
        }
    }
}

impl Placement {
    fn sides(&self) -> &[usize] {
        self.placement.frame().coordinates(&self.shape)
    }

    fn save_values<T: Element + Sync>(
        &self,
        py: Python<'_>,
        path: &Path,
        ending: &str,
        values: &[T],
    ) -> Fallible<()> {
        py.detach(|| {
            save(path, |file| match ending {
                ".npy" => write::npy(file, self.sides(), values),
                ".nii" => write::nifti(file, self.sides(), values, &self.placement),
                ".nii.gz" => write::nifti_gz(file, self.sides(), values, &self.placement),
                _ => write::tiff(file, self.sides(), values, &self.placement),
            })
        })
    }
}

fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Fallible<()> {
    let mut file = BufWriter::new(File::create(path)?);
    match write(&mut file) {
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => {
            Err(Fault::value("path", error))
        }
        result => Ok(result.and_then(|()| file.flush())?),
    }
}
