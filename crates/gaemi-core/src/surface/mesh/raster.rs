//! A raster of heights as a surface: a vertex for each cell, and up to two triangles for each *quad*
//! of four neighbouring cells.

use glam::DVec3;

use super::Mesh;
use super::builder::{Builder, check_count, check_point};
use crate::{Error, memory};

impl Mesh {
    /// Builds the surface over a raster of `heights`, whose `shape` is its rows and columns.
    ///
    /// The heights are in C order, and so are the vertices: that of a cell has the number
    /// `row * columns + column`. `spacing` is the distance between rows and that between columns, so
    /// it lies at `[column * spacing[1], row * spacing[0], height]`.
    ///
    /// Each quad of four cells is split along its shorter diagonal. A height of NaN is a hole, whose
    /// vertex is NaN and on no face. A quad with one hole has one triangle, and with more it has none.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::surface::Location::Vertex;
    /// use gaemi::surface::{Mesh, Options};
    ///
    /// let ridge = Mesh::from_heights([2, 3], &[0., 4., 0., 0., 4., f64::NAN], [1., 3.])?;
    /// let route = ridge.route(Vertex(0), Vertex(2), &Options::new())?.found().unwrap();
    /// assert!((route.length() - 10.0).abs() < 1e-12);
    /// assert!(!ridge.is_on_open_face(5));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `heights` do not fit the shape, one is infinite, a spacing is not positive and finite, no
    /// quad has three heights, or as for [`Builder::finish`].
    pub fn from_heights(
        shape: [usize; 2],
        heights: &[f64],
        spacing: [f64; 2],
    ) -> Result<Self, Error> {
        Builder::from_heights(shape, heights, spacing)?.finish()
    }
}

impl Builder {
    /// The input of [`Mesh::from_heights`].
    #[doc(hidden)]
    pub fn from_heights(
        [rows, columns]: [usize; 2],
        heights: &[f64],
        spacing: [f64; 2],
    ) -> Result<Self, Error> {
        let count = heights.len();
        if rows.checked_mul(columns) != Some(count) {
            let message = format!("there are {count} heights; expected {rows} x {columns}");
            return Err(Error::invalid(message));
        }
        if !spacing.iter().all(|&size| size > 0.0 && size.is_finite()) {
            let message = format!("the spacing is {spacing:?}; expected finite sizes above 0");
            return Err(Error::invalid(message));
        }
        Self::from_raster([rows, columns], |row, column| {
            let height = heights[row * columns + column];
            let point = [column as f64 * spacing[1], row as f64 * spacing[0], height];
            (!height.is_nan()).then_some(point)
        })
    }

    /// As [`Self::from_heights`], in any coordinates. `point_at` gets each row and column once, in C
    /// order, and returns `None` for a hole. A raster has no seams, so welding is off.
    #[doc(hidden)]
    pub fn from_raster(
        [rows, columns]: [usize; 2],
        mut point_at: impl FnMut(usize, usize) -> Option<[f64; 3]>,
    ) -> Result<Self, Error> {
        if rows < 2 || columns < 2 {
            let message =
                format!("the raster is {rows} x {columns}; expected at least 2 x 2 cells");
            return Err(Error::invalid(message));
        }
        check_count(rows.saturating_mul(columns), "cells")?;
        let mut builder = Self::new().weld_none();
        memory::reserve(&mut builder.vertices, rows * columns)?;
        for row in 0..rows {
            for column in 0..columns {
                let point = point_at(row, column);
                if let Some(Err(error)) = point.map(check_point) {
                    return Err(Error::invalid(format!("row {row}, column {column}: {error}")));
                }
                builder.push_vertex(point.unwrap_or([f64::NAN; 3]))?;
            }
        }
        for row in 0..rows - 1 {
            for first in row * columns..(row + 1) * columns - 1 {
                builder.push_quad([first, first + 1, first + columns + 1, first + columns])?;
            }
        }
        if builder.face_count() == 0 {
            return Err(Error::invalid(
                "the raster has no surface; expected heights in three cells of some 2 x 2 block",
            ));
        }
        Ok(builder)
    }

    /// Adds the triangles of the quad with these corners, which are in order round it.
    fn push_quad(&mut self, [a, b, c, d]: [usize; 4]) -> Result<(), Error> {
        let points = [a, b, c, d].map(|corner| DVec3::from(self.vertices[corner]));
        match points.map(DVec3::is_nan) {
            [false, false, false, false] => {
                let is_bd_shorter = is_shorter(points[1] - points[3], points[0] - points[2]);
                let halves =
                    if is_bd_shorter { [[a, b, d], [b, c, d]] } else { [[a, b, c], [a, c, d]] };
                halves.iter().try_for_each(|corners| self.push_face(corners))
            }
            [true, false, false, false] => self.push_face(&[b, c, d]),
            [false, true, false, false] => self.push_face(&[a, c, d]),
            [false, false, true, false] => self.push_face(&[a, b, d]),
            [false, false, false, true] => self.push_face(&[a, b, c]),
            _ => Ok(()),
        }
    }
}

/// Returns true if `a` is shorter than `b`. Both are scaled first, so that no square overflows.
fn is_shorter(a: DVec3, b: DVec3) -> bool {
    let scale = a.abs().max(b.abs()).max_element();
    (a / scale).length_squared() < (b / scale).length_squared()
}
