//! A raster of heights as a surface: a vertex for each cell, and up to two triangles for each *quad*
//! of four neighbouring cells.

use glam::{DVec2, DVec3};

use super::Mesh;
use super::builder::{Builder, check_count, check_point};
use super::locate::Location;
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

    /// Returns the place at a row and a column of the raster of this shape that the mesh was built
    /// from. They may have fractions. Where no triangle lies, it is the nearest cell's vertex.
    #[doc(hidden)]
    pub fn raster_location(&self, [rows, columns]: [usize; 2], indices: [f64; 2]) -> Location {
        const AT_CENTRE: f64 = 1e-7;
        const CORNERS: [DVec2; 4] = [DVec2::ZERO, DVec2::Y, DVec2::ONE, DVec2::X];

        let last = DVec2::new(rows as f64, columns as f64) - 1.0;
        let at = DVec2::from(indices).clamp(DVec2::ZERO, last);
        let number = |cell: DVec2| cell.x as usize * columns + cell.y as usize;
        let first = at.floor().min(last - 1.0);
        let points = CORNERS.map(|corner| DVec3::from(self.vertices()[number(first + corner)]));
        let point_in = |&triangle: &[usize; 3]| {
            let [a, b, c] = triangle.map(|corner| first + CORNERS[corner] - at);
            let weights = DVec3::new(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
            let [a, b, c] = triangle.map(|corner| points[corner]);
            (weights.min_element() >= -AT_CENTRE)
                .then(|| a + weights.y * (b - a) + weights.z * (c - a))
        };
        match triangles_of(points).iter().find_map(point_in) {
            Some(point) if at.distance(at.round()) > AT_CENTRE => Location::Point(point.into()),
            _ => Location::Vertex(number(at.round())),
        }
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
    fn push_quad(&mut self, corners: [usize; 4]) -> Result<(), Error> {
        let triangles = triangles_of(corners.map(|corner| DVec3::from(self.vertices[corner])));
        triangles.iter().try_for_each(|triangle| self.push_face(&triangle.map(|at| corners[at])))
    }
}

/// Returns the triangles of the quad with these corners, by their places in it.
fn triangles_of(points @ [a, b, c, d]: [DVec3; 4]) -> &'static [[usize; 3]] {
    match points.map(DVec3::is_nan) {
        [false, false, false, false] if is_shorter(b - d, a - c) => &[[0, 1, 3], [1, 2, 3]],
        [false, false, false, false] => &[[0, 1, 2], [0, 2, 3]],
        [true, false, false, false] => &[[1, 2, 3]],
        [false, true, false, false] => &[[0, 2, 3]],
        [false, false, true, false] => &[[0, 1, 3]],
        [false, false, false, true] => &[[0, 1, 2]],
        _ => &[],
    }
}

/// Returns true if `a` is shorter than `b`. Both are scaled first, so that no square overflows.
fn is_shorter(a: DVec3, b: DVec3) -> bool {
    let scale = a.abs().max(b.abs()).max_element();
    (a / scale).length_squared() < (b / scale).length_squared()
}
