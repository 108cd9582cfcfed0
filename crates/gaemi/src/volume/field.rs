//! The distance to every cell.

use std::fmt;

use crate::memory::Zeroed;
use crate::{Error, shape};

/// The distance from the nearest source to every cell of a volume.
///
/// Each is within one `f32` ulp of the true distance, however long the route.
pub struct Field {
    pub(super) shape: [usize; 3],
    /// May be longer than the shape needs.
    pub(super) distances: Zeroed<f32>,
}

impl Field {
    /// A field in which no cell is reached.
    pub(super) fn unreached(shape: [usize; 3]) -> Result<Self, Error> {
        let mut distances = Zeroed::new(shape.iter().product())?;
        distances.fill(f32::INFINITY);
        Ok(Self { shape, distances })
    }

    /// The number of cells along each axis.
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// The distance to `cell`, unless it is outside, solid, unreachable or beyond the greatest
    /// distance.
    pub fn distance(&self, cell: [usize; 3]) -> Option<f32> {
        let index = shape::contains(self.shape, cell).then(|| shape::index_of(self.shape, cell))?;
        Some(self.distances[index]).filter(|distance| distance.is_finite())
    }

    /// Every distance, with the last index changing fastest, and infinity where there is none.
    pub fn distances(&self) -> &[f32] {
        &self.distances[..self.shape.iter().product()]
    }

    /// The number of cells that have a distance.
    pub fn reached_count(&self) -> usize {
        self.distances().iter().filter(|distance| distance.is_finite()).count()
    }

    /// The first of the cells with the greatest distance, and that distance. A source is a cell, so in a
    /// volume there always is one.
    pub fn farthest(&self) -> Option<([usize; 3], f32)> {
        // As whole numbers, distances keep their order and are compared many at a time.
        let bits = |distance: &f32| if distance.is_finite() { distance.to_bits() } else { 0 };
        let most = f32::from_bits(self.distances().iter().map(bits).fold(0, u32::max));
        let index = self.distances().iter().position(|&distance| distance == most);
        Some((shape::cell_at(self.shape, index?), most))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("shape", &self.shape).finish_non_exhaustive()
    }
}
