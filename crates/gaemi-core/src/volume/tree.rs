//! The routes of a field. With steps they are a shortest-path tree, with a byte for the direction to
//! each cell's parent.
//!
//! A field's `f32` distances are not enough to trace a route. Where costs are zero or tiny,
//! neighbours have the same distance, and gradient descent would cycle.

use std::fmt;

use super::grid::Volume;
use super::orientation::Orientation;
use super::route::Route;
use super::step::{CENTRE, neighbour};
use super::weights::Ruler;
use crate::memory::{self, Zeroed};
use crate::progress::Hook;
use crate::{Error, shape};

/// The direction of a source. That of another reached cell is the step back to its *parent*, the
/// cell before it on its route.
pub(super) const ROOT: u8 = CENTRE as u8;
/// The direction of a cell that is not reached.
pub(super) const UNREACHED: u8 = u8::MAX;

/// What a field keeps, to give the route to each of its cells.
pub(super) trait Trace: Send + Sync {
    /// Returns the route from its nearest source to a cell that is inside, or `None` if that is not
    /// reached. Both are in the stored axes.
    fn route_to(&self, goal: [usize; 3]) -> Result<Option<Route>, Error>;
}

/// The routes of a [`Field`](super::Field) without its distances.
pub struct Routes {
    /// The caller's shape.
    shape: [usize; 3],
    trace: Box<dyn Trace>,
}

impl Routes {
    pub(super) fn new(volume: &Volume, trace: impl Trace + 'static) -> Self {
        Self { shape: volume.shape(), trace: Box::new(trace) }
    }

    /// As [`Field::route_to`](super::Field::route_to).
    ///
    /// # Errors
    /// If `goal` is outside, or memory runs out.
    pub fn route_to(&self, goal: [usize; 3]) -> Result<Option<Route>, Error> {
        if !shape::contains(self.shape, goal) {
            return Err(Error::Outside { cell: goal, shape: self.shape });
        }
        let orientation = Orientation::of(self.shape);
        let route = self.trace.route_to(orientation.to_stored(goal))?;
        Ok(route.map(|route| route.into_given(orientation)))
    }
}

impl fmt::Debug for Routes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Routes").finish_non_exhaustive()
    }
}

/// The routes of a field with steps.
pub(super) struct Tree {
    /// The stored shape.
    pub(super) shape: [usize; 3],
    /// One for each cell, in C order.
    pub(super) directions: Zeroed<u8>,
    pub(super) ruler: Ruler,
}

impl Trace for Tree {
    fn route_to(&self, mut cell: [usize; 3]) -> Result<Option<Route>, Error> {
        let mut points = vec![cell];
        loop {
            match self.directions[shape::index_of(self.shape, cell)] {
                UNREACHED => return Ok(None),
                ROOT => break,
                back => cell = neighbour(cell, back.into()),
            }
            memory::push(&mut points, cell)?;
        }
        points.reverse();

        self.ruler.route(points, &mut Hook::default().meter("", 0)).map(Some)
    }
}
