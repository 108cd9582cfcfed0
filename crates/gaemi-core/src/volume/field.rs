//! The distance to every cell.

use std::fmt;
use std::ops::{Deref, DerefMut};

use super::metered;
use super::route::Route;
use super::tree::Routes;
use crate::kernel::dispatch;
use crate::memory::Zeroed;
use crate::progress::Meter;
use crate::{Error, shape};

/// The distance from the nearest source to every cell of a volume; with costs, the least cost.
///
/// In steps, each is within one `f32` ulp of the true distance, however long the route. At [any
/// angle](super::Moves::Any), each is near it.
pub struct Field {
    /// The stored shape during a search, and the caller's in a finished field.
    pub(super) shape: [usize; 3],
    pub(super) distances: Distances,
    pub(super) nearest: Option<Nearest>,
    pub(super) routes: Option<Routes>,
    /// Known if the search has counted, which saves a pass over the distances.
    reached_count: Option<usize>,
}

/// The label of each cell's nearest [source](super::Sources), with the last index changing fastest.
/// It is -1 where the cell has no distance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Nearest {
    /// Used if every label fits in an `i32`.
    I32(Vec<i32>),
    /// Used if a label is greater than `i32::MAX`.
    I64(Vec<i64>),
}

impl Field {
    /// Returns the field whose distances are at the start of `buffer`, which may be longer.
    pub(super) fn new(shape: [usize; 3], buffer: Zeroed<f32>) -> Self {
        let distances = Distances { buffer, len: shape.iter().product() };
        Self { shape, distances, nearest: None, routes: None, reached_count: None }
    }

    pub(super) fn with_reached_count(self, count: usize) -> Self {
        Self { reached_count: Some(count), ..self }
    }

    /// Returns a field in which no cell is reached.
    pub(super) fn unreached(shape: [usize; 3], meter: &mut Meter) -> Result<Self, Error> {
        let mut buffer = Zeroed::new(shape.iter().product())?;
        metered::fill(&mut buffer, f32::INFINITY, meter)?;
        Ok(Self::new(shape, buffer))
    }

    /// Returns the number of cells along each axis.
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// Returns the distance to `cell`, or `None` if it is outside, solid, unreachable or beyond the
    /// maximum distance.
    pub fn distance(&self, cell: [usize; 3]) -> Option<f32> {
        if !shape::contains(self.shape, cell) {
            return None;
        }
        let distance = self.distances[shape::index_of(self.shape, cell)];
        distance.is_finite().then_some(distance)
    }

    /// Returns every distance, with the last index changing fastest, and infinity where there is
    /// none.
    pub fn distances(&self) -> &[f32] {
        &self.distances
    }

    /// Returns the [`distances`](Self::distances) by value, without a copy.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{Options, Volume};
    ///
    /// let volume = Volume::from_fn([1, 1, 4], |cell| cell != [0, 0, 2])?;
    /// let field = volume.field([0, 0, 0], &Options::new())?.found().unwrap();
    /// let mut distances = field.into_distances();
    /// distances[0] = -1.0;
    /// assert_eq!(*distances, [-1.0, 1.0, f32::INFINITY, f32::INFINITY]);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn into_distances(self) -> Distances {
        self.distances
    }

    /// Returns the distances, and the nearest sources and the routes if they were kept, without a
    /// copy.
    #[doc(hidden)]
    pub fn into_parts(self) -> (Distances, Option<Nearest>, Option<Routes>) {
        (self.distances, self.nearest, self.routes)
    }

    /// Returns each cell's nearest source, if [`Options::nearest`](super::Options::nearest) was
    /// set. A tie goes to any of the nearest, and to the same one on any number of threads.
    pub fn nearest(&self) -> Option<&Nearest> {
        self.nearest.as_ref()
    }

    /// Returns the label of the source [`nearest`](Self::nearest) to `cell`, or `None` if the
    /// labels were not kept or the cell has no distance.
    pub fn nearest_source(&self, cell: [usize; 3]) -> Option<i64> {
        self.distance(cell)?;
        let index = shape::index_of(self.shape, cell);
        Some(match self.nearest.as_ref()? {
            Nearest::I32(labels) => labels[index].into(),
            Nearest::I64(labels) => labels[index],
        })
    }

    /// Returns a shortest route from the nearest source to `cell`, or `None` if the cell has no
    /// distance. The time is proportional to the route's length. Its cost excludes the source's
    /// initial distance.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{Options, Volume};
    ///
    /// let volume = Volume::from_fn([1, 2, 2], |cell| cell != [0, 0, 1])?;
    /// let field = volume.field([0, 0, 0], &Options::new().routes(true))?.found().unwrap();
    /// let route = field.route_to([0, 1, 1])?.unwrap();
    /// assert_eq!(route.points(), [[0, 0, 0], [0, 1, 0], [0, 1, 1]]);
    /// assert_eq!(field.route_to([0, 0, 1])?, None);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If [`Options::routes`](super::Options::routes) did not ask for routes, `cell` is outside, or
    /// memory runs out.
    pub fn route_to(&self, cell: [usize; 3]) -> Result<Option<Route>, Error> {
        let Some(routes) = &self.routes else {
            return Err(Error::invalid("the field has no routes; expected `Options::routes`"));
        };
        routes.route_to(cell)
    }

    /// Returns the [`reached_count`](Self::reached_count) and the [`farthest`](Self::farthest)
    /// cell.
    pub fn summary(&self) -> Summary {
        Summary { reached_count: self.reached_count(), farthest: self.farthest() }
    }

    /// Returns the number of cells that have a distance.
    pub fn reached_count(&self) -> usize {
        let count = || self.distances.iter().filter(|distance| distance.is_finite()).count();
        self.reached_count.unwrap_or_else(count)
    }

    /// Returns the first cell with the greatest distance, and that distance. It is `None` only if
    /// every source starts beyond the maximum distance.
    pub fn farthest(&self) -> Option<([usize; 3], f32)> {
        // Non-negative floats order as their bits do, and an integer maximum vectorises. So it finds
        // the first batch with the greatest, and only that one is searched cell by cell.
        let (mut greatest, mut first) = (-1, 0);
        dispatch!(_simd => for batch in metered::batches(self.distances.len()) {
            let mut most = -1;
            for distance in &self.distances[batch.clone()] {
                most = most.max(if distance.is_finite() { distance.abs().to_bits() as i32 } else { -1 });
            }
            if most > greatest {
                (greatest, first) = (most, batch.start);
            }
        });
        let greatest = f32::from_bits(u32::try_from(greatest).ok()?);
        let index =
            first + self.distances[first..].iter().position(|&distance| distance == greatest)?;
        Some((shape::cell_at(self.shape, index), greatest))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("shape", &self.shape).finish_non_exhaustive()
    }
}

/// The distances of a [`Field`], owned. It derefs to `[f32]`, which stays at its address when this
/// value is moved.
///
/// It is not a `Vec`, because a large field lives in a memory map.
pub struct Distances {
    buffer: Zeroed<f32>,
    len: usize,
}

impl Deref for Distances {
    type Target = [f32];

    #[inline]
    fn deref(&self) -> &[f32] {
        &self.buffer[..self.len]
    }
}

impl DerefMut for Distances {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.buffer[..self.len]
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("len", &self.len).finish_non_exhaustive()
    }
}

/// How many cells a field reaches, and which is the farthest. It does not need the field's array.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub(super) reached_count: usize,
    pub(super) farthest: Option<([usize; 3], f32)>,
}

impl Summary {
    /// As [`Field::reached_count`].
    pub fn reached_count(&self) -> usize {
        self.reached_count
    }

    /// As [`Field::farthest`].
    pub fn farthest(&self) -> Option<([usize; 3], f32)> {
        self.farthest
    }
}
