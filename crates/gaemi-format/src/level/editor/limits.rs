//! Size limits. Each bound is far beyond any game, and is checked before memory is taken.

use glam::{DAffine2, DVec2};

use super::scene::MAX_PIXELS;
use super::shape::{Outline, Shape};
use crate::Error;

/// The bytes of a file and of all that it refers to.
pub(super) const MAX_BYTES: u64 = 1 << 28;
/// The cells of all layers of a file: eight layers of 2048 x 2048. A few compressed bytes can
/// describe that many, and each takes 12 bytes in a scene.
const MAX_CELLS: u64 = 1 << 25;

/// Counts the cells of a file's layers.
#[derive(Default)]
pub(super) struct CellCount(u64);

impl CellCount {
    /// Adds a layer or chunk of this width and height, and returns the number of its cells.
    pub(super) fn add(&mut self, [width, height]: [u32; 2]) -> Result<usize, Error> {
        let cells = u64::from(width) * u64::from(height);
        self.0 = self.0.saturating_add(cells);
        if self.0 > MAX_CELLS {
            return Err(Error::new(format!(
                "its {width} x {height} cells are too many; expected at most {MAX_CELLS} in all \
                 layers together"
            )));
        }
        Ok(cells as usize)
    }
}

/// Returns the size of a cell, or an error if a side is 0.
pub(super) fn checked_cell_size([width, height]: [u32; 2]) -> Result<[u32; 2], Error> {
    if width == 0 || height == 0 {
        return Err(Error::new(format!(
            "a cell has {width} x {height} pixels; expected at least 1 x 1"
        )));
    }
    Ok([width, height])
}

/// Returns the point, or an error if a coordinate is NaN or beyond [`MAX_PIXELS`].
pub(super) fn checked_point(point: DVec2) -> Result<DVec2, Error> {
    for coordinate in point.to_array() {
        if !(-MAX_PIXELS..=MAX_PIXELS).contains(&coordinate) {
            return Err(Error::new(format!(
                "it reaches the coordinate {coordinate:e}; expected one within {MAX_PIXELS:e} \
                 pixels of 0"
            )));
        }
    }
    Ok(point)
}

/// Returns `shape` after a `transform`, or an error if it is not all within [`MAX_PIXELS`].
pub(super) fn checked_shape(shape: Shape, transform: DAffine2) -> Result<Shape, Error> {
    let shape = shape.transformed(transform);
    for column in shape.placement.to_cols_array_2d() {
        checked_point(column.into())?;
    }
    if let Outline::Polygon(points) | Outline::Polyline(points) = &shape.outline {
        for &point in points.iter() {
            checked_point(shape.placement.transform_point2(point))?;
        }
    }
    Ok(shape)
}
