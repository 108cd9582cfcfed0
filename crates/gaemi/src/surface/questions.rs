//! The questions that a mesh answers in one call, with solvers of its own.

use super::field::Field;
use super::mesh::{Location, Mesh};
use super::options::Options;
use super::route::Route;
use super::solver::Solver;
use crate::{Error, Outcome, batch};

impl Mesh {
    /// Finds a shortest route: see [`Solver::route`]. For many, a [`Solver`] is faster.
    ///
    /// ```
    /// use gaemi::surface::{Location, Mesh, Options};
    ///
    /// let points = [[0., 0., 0.], [4., 0., 0.], [4., 3., 0.], [0., 3., 0.]];
    /// let mesh = Mesh::new(&points, &[[0, 1, 3], [1, 2, 3]])?;
    /// let route = mesh.route(Location::Vertex(0), [4., 3., 0.], &Options::new())?.found().unwrap();
    /// // It crosses the diagonal, where a walk along the edges would take 7.
    /// assert!((route.length() - 5.0).abs() < 1e-12);
    /// assert_eq!(route.faces(), [0, 1]);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::new`] and [`Solver::route`].
    pub fn route(
        &self,
        from: impl Into<Location>,
        to: impl Into<Location>,
        options: &Options,
    ) -> Result<Outcome<Route>, Error> {
        Solver::new(self, options)?.route(from, to)
    }

    /// Finds the distance from the nearest of `sources` to every vertex: see [`Solver::field`].
    ///
    /// ```
    /// use gaemi::surface::{Location, Mesh, Options};
    ///
    /// let points = [[0., 0., 0.], [4., 0., 0.], [4., 3., 0.], [0., 3., 0.]];
    /// let mesh = Mesh::new(&points, &[[0, 1, 3], [1, 2, 3]])?;
    /// let field = mesh.field([Location::Vertex(0)], &Options::new().max_distance(4.5))?;
    /// assert_eq!(field.found().unwrap().distances(), [0.0, 4.0, f64::INFINITY, 3.0]);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::new`] and [`Solver::field`].
    pub fn field(
        &self,
        sources: impl IntoIterator<Item: Into<Location>>,
        options: &Options,
    ) -> Result<Outcome<Field>, Error> {
        Solver::new(self, options)?.field(sources)
    }

    /// The length of a shortest route for each start and goal of `pairs`, in order, with infinity for
    /// no route. The outcome is never `Unreachable`.
    ///
    /// The work is spread over [`Options::threads`]. Any of them may call the hook, which counts the
    /// pairs answered.
    ///
    /// ```
    /// use gaemi::surface::Location::Vertex;
    /// use gaemi::surface::{Mesh, Options};
    ///
    /// let mesh = Mesh::new(&[[0., 0., 0.], [4., 0., 0.], [0., 3., 0.]], &[[0, 1, 2]])?;
    /// let pairs = [[Vertex(0), Vertex(1)], [Vertex(1), Vertex(2)]];
    /// assert_eq!(mesh.distances(&pairs, &Options::new())?.found().unwrap(), [4.0, 5.0]);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::new`], and as for [`Solver::route`] with the first pair that fails.
    pub fn distances(
        &self,
        pairs: &[[Location; 2]],
        options: &Options,
    ) -> Result<Outcome<Vec<f64>>, Error> {
        options.check()?;
        batch::distances(
            pairs,
            options.threads,
            &options.hook,
            |hook| Solver::new(self, &Options { hook, ..options.clone() }),
            |solver, &[from, to]| solver.length(from, to),
        )
    }
}
