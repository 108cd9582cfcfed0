//! Questions that are asked of a volume in one call, with a solver made for the purpose.

use super::field::Field;
use super::grid::Volume;
use super::options::Options;
use super::region::Region;
use super::route::Route;
use super::solver::Solver;
use crate::{Error, Outcome};

impl Volume {
    /// Finds a shortest route between the nearest pair of cells of `from` and `to`. For many
    /// routes, a [`Solver`] is faster.
    ///
    /// ```
    /// use gaemi::volume::{Options, Volume};
    ///
    /// // A pillar in the middle of a floor.
    /// let volume = Volume::from_fn([1, 3, 3], |cell| cell != [0, 1, 1])?;
    /// let route = volume.route([0, 1, 0], [0, 1, 2], &Options::new())?.found().unwrap();
    /// assert_eq!(route.length(), 4.0);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Solver::new`] and [`Solver::route`].
    pub fn route(
        &self,
        from: impl Into<Region>,
        to: impl Into<Region>,
        options: &Options,
    ) -> Result<Outcome<Route>, Error> {
        Solver::new(self, options)?.route(from, to)
    }

    /// Finds the distance from the nearest cell of `from` to every cell.
    ///
    /// ```
    /// use gaemi::volume::{Options, Volume};
    ///
    /// let volume = Volume::from_fn([1, 1, 4], |_| true)?;
    /// let field = volume.field([0, 0, 1], &Options::new())?.found().unwrap();
    /// assert_eq!(field.distances(), [1.0, 0.0, 1.0, 2.0]);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Solver::new`] and [`Solver::field`].
    pub fn field(
        &self,
        from: impl Into<Region>,
        options: &Options,
    ) -> Result<Outcome<Field>, Error> {
        Solver::new(self, options)?.field(from)
    }
}
