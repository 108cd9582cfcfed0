//! Routes and fields, in the caller's numbers and unit.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::field::{Field, Routes};
use super::mesh::{Location, Mesh};
use super::options::Options;
use super::route::Route;
use super::search::WindowSearch;
use super::topology::{SurfacePoint, UNUSED};
use crate::holder::Holder;
use crate::lists::Lists;
use crate::progress::{self, Hook};
use crate::{Error, Outcome, Progress, memory};

/// Answers many queries on one mesh. It keeps its buffers between them, so a short route over a
/// large mesh costs only the area searched. Give each thread its own.
///
/// It stays usable after a call that fails or is cancelled.
///
/// ```
/// # use gaemi_core as gaemi;
/// use gaemi::surface::{Location, Mesh, Options, Solver};
///
/// let points = [[0., 0., 0.], [4., 0., 0.], [4., 3., 0.], [0., 3., 0.]];
/// let mesh = Mesh::new(&points, &[[0, 1, 3], [1, 2, 3]])?;
/// let mut solver = Solver::new(&mesh, &Options::new())?;
/// for (goal, expected) in [(1, 4.0), (2, 5.0), (3, 3.0)] {
///     let length = solver.length(Location::Vertex(0), Location::Vertex(goal))?;
///     assert!((length.found().unwrap() - expected).abs() < 1e-12);
/// }
/// # Ok::<(), gaemi::Error>(())
/// ```
pub struct Solver<'a> {
    pub(super) mesh: Holder<'a, Mesh>,
    pub(super) options: Options,
    pub(super) search: WindowSearch,
}

impl Solver<'static> {
    /// As [`new`](Solver::new), but the solver owns a share of its mesh, and so can be kept
    /// anywhere or sent to any thread.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use std::sync::Arc;
    ///
    /// use gaemi::surface::{Mesh, Options, Solver};
    ///
    /// let mesh = Mesh::new(&[[0., 0., 0.], [4., 0., 0.], [0., 3., 0.]], &[[0, 1, 2]])?;
    /// let mut solver = Solver::shared(Arc::new(mesh), &Options::new())?;
    /// let worker = std::thread::spawn(move || solver.length([4., 0., 0.], [0., 3., 0.]));
    /// assert_eq!(worker.join().unwrap()?.found(), Some(5.0));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Solver::new).
    pub fn shared(mesh: Arc<Mesh>, options: &Options) -> Result<Self, Error> {
        Self::holding(Holder::Shared(mesh), options)
    }
}

impl<'a> Solver<'a> {
    /// Prepares to search `mesh` under `options`.
    ///
    /// # Errors
    /// If the greatest distance is negative or NaN, or if memory runs out.
    pub fn new(mesh: &'a Mesh, options: &Options) -> Result<Self, Error> {
        Self::holding(Holder::Borrowed(mesh), options)
    }

    fn holding(mesh: Holder<'a, Mesh>, options: &Options) -> Result<Self, Error> {
        options.check()?;
        let search = WindowSearch::new(&mesh.topology)?;
        Ok(Self { mesh, options: options.clone(), search })
    }

    /// Runs `calls` with `hook` instead of that of [`Options::on_progress`].
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use std::ops::ControlFlow;
    /// use std::time::{Duration, Instant};
    ///
    /// use gaemi::surface::{Location, Mesh, Options, Solver};
    ///
    /// let mesh = Mesh::new(&[[0., 0., 0.], [4., 0., 0.], [0., 3., 0.]], &[[0, 1, 2]])?;
    /// let mut solver = Solver::new(&mesh, &Options::new())?;
    /// let deadline = Instant::now() + Duration::from_secs(60);
    /// let until_deadline = move |_| {
    ///     if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// };
    /// let field = solver.with_progress(until_deadline, |solver| solver.field([Location::Vertex(0)]))?;
    /// assert_eq!(field.found().unwrap().distances(), [0.0, 4.0, 3.0]);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn with_progress<T>(
        &mut self,
        hook: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
        calls: impl FnOnce(&mut Self) -> T,
    ) -> T {
        progress::with_hook(self, |solver| &mut solver.options.hook, Hook::new(hook), calls)
    }

    /// Finds a shortest route, exact to 1e-9 of its length. There is none if the ends lie on
    /// different parts of the mesh.
    ///
    /// # Errors
    /// If an end is a vertex that does not exist or is on no open face, has a coordinate that is
    /// not finite, or is farther from the mesh than its diagonal. Also if memory runs out.
    pub fn route(
        &mut self,
        from: impl Into<Location>,
        to: impl Into<Location>,
    ) -> Result<Outcome<Route>, Error> {
        let start = self.locate(from.into())?;
        let goal = self.locate(to.into())?;
        self.answer(|solver| {
            let outcome = solver.find_length(&start, &goal)?;
            outcome.try_map(|length| solver.trace_route(&start[0], length))
        })
    }

    /// The length of the [`route`](Self::route), which is a little less work to find.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn length(
        &mut self,
        from: impl Into<Location>,
        to: impl Into<Location>,
    ) -> Result<Outcome<f64>, Error> {
        let start = self.locate(from.into())?;
        let goal = self.locate(to.into())?;
        self.answer(|solver| solver.find_length(&start, &goal))
    }

    /// Finds the distance from the nearest of `sources` to every vertex, up to
    /// [`Options::max_distance`]. The outcome is never `Unreachable`.
    ///
    /// # Errors
    /// As for [`route`](Self::route), and if there is no source that is not
    /// [skipped](Options::snap_vertices).
    pub fn field(
        &mut self,
        sources: impl IntoIterator<Item: Into<Location>>,
    ) -> Result<Outcome<Field>, Error> {
        self.answer(|solver| {
            let sources = sources.into_iter().map(Into::into);
            let sources = solver.mesh.locate_all(sources, &solver.options)?;
            Ok(Outcome::Found(solver.find_field(&sources)?))
        })
    }

    /// Runs the `work` of one query, and turns a cancellation into [`Outcome::Stopped`].
    fn answer<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<Outcome<T>, Error>,
    ) -> Result<Outcome<T>, Error> {
        self.search.lower_bound = 0.0;
        match work(self) {
            Err(Error::Cancelled) => Ok(Outcome::stopped(self.search.lower_bound * self.mesh.unit)),
            result => result,
        }
    }

    pub(super) fn locate(&self, location: Location) -> Result<Vec<SurfacePoint>, Error> {
        self.mesh.locate_or_skip(location, self.options.unused_vertex)
    }

    /// Returns the length of a shortest route, in the caller's unit.
    pub(super) fn find_length(
        &mut self,
        start: &[SurfacePoint],
        goal: &[SurfacePoint],
    ) -> Result<Outcome<f64>, Error> {
        let topology = &self.mesh.topology;
        if !topology.are_any_connected(start, goal) {
            return Ok(Outcome::Unreachable);
        }
        let length = self.search.route(topology, start, goal, &self.options.hook)?;
        let length = length * self.mesh.unit;
        Ok(if length.is_finite() { Outcome::Found(length) } else { Outcome::Unreachable })
    }

    /// Traces the route whose `length` was just found.
    fn trace_route(&self, start: &SurfacePoint, length: f64) -> Result<Route, Error> {
        let mesh = &*self.mesh;
        let waypoints = self.search.trace(&mesh.topology, start.position, &self.options.hook)?;
        Route::through(&waypoints, mesh.unit, length)
    }

    fn find_field(&mut self, sources: &Lists<SurfacePoint>) -> Result<Field, Error> {
        self.check_sources(sources)?;
        let mesh = &*self.mesh;
        let hook = &self.options.hook;
        let limit = self.options.limit(mesh.unit);
        let Options { routes: keeps_routes, threads, .. } = self.options;
        let found = self.search.field(
            &mesh.topology,
            sources.items(),
            limit,
            keeps_routes,
            threads,
            hook,
        )?;

        let is_within = |number: u32| number != UNUSED && found[number as usize] <= limit;
        let distances = collect_by_vertex(mesh, hook, |number| {
            if is_within(number) { found[number as usize] * mesh.unit } else { f64::INFINITY }
        })?;
        let nearest =
            if self.options.nearest { Some(self.collect_nearest(sources, limit)?) } else { None };
        let tree = self.search.take_tree(sources.items(), hook)?;
        let routes = tree.map(|tree| Routes::new(mesh, tree, limit));
        Ok(Field { distances, nearest, routes })
    }

    fn check_sources(&self, sources: &Lists<SurfacePoint>) -> Result<(), Error> {
        if sources.len() == 0 {
            return Err(Error::invalid("a field has no source; expected at least one"));
        }
        if sources.items().is_empty() {
            return Err(Error::NoOpenSource);
        }
        if i32::try_from(sources.len().max(sources.items().len())).is_err() {
            return Err(Error::invalid("a field has too many sources; expected fewer than 2^31"));
        }
        Ok(())
    }

    /// Returns each vertex's nearest source in the field that was just found, or -1.
    fn collect_nearest(
        &self,
        sources: &Lists<SurfacePoint>,
        limit: f64,
    ) -> Result<Vec<i32>, Error> {
        // The search counts surface points, of which one source may have several, or none.
        let mut source_of_point = memory::with_capacity(sources.items().len())?;
        for index in 0..sources.len() {
            source_of_point.extend(sources[index].iter().map(|_| index as i32));
        }
        let found = self.search.distances();
        let nearest = self.search.nearest_sources(&self.options.hook)?;
        collect_by_vertex(&self.mesh, &self.options.hook, |number| {
            let distance = if number == UNUSED { f64::INFINITY } else { found[number as usize] };
            let is_reached = distance.is_finite() && distance <= limit;
            if is_reached { source_of_point[nearest[number as usize] as usize] } else { -1 }
        })
    }

    /// Returns the number of windows that all its searches have taken from the queue.
    #[cfg(test)]
    pub(super) fn windows_taken(&self) -> usize {
        self.search.windows_taken
    }
}

impl Mesh {
    /// Finds a shortest route: see [`Solver::route`]. For many, a [`Solver`] is faster.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::surface::{Location, Mesh, Options};
    ///
    /// let points = [[0., 0., 0.], [4., 0., 0.], [4., 3., 0.], [0., 3., 0.]];
    /// let mesh = Mesh::new(&points, &[[0, 1, 3], [1, 2, 3]])?;
    /// let route = mesh.route(Location::Vertex(0), [4., 3., 0.], &Options::new())?.found().unwrap();
    /// // It crosses the diagonal, where a route along the edges would take 7.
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
    /// # use gaemi_core as gaemi;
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
}

/// Returns a value for each of the caller's vertices. `value_of` gets its number in the topology.
fn collect_by_vertex<T>(
    mesh: &Mesh,
    hook: &Hook,
    value_of: impl Fn(u32) -> T,
) -> Result<Vec<T>, Error> {
    /// Metering each vertex would take as long as converting it.
    const BLOCK: usize = 1024;
    let mut meter = hook.meter("collecting", mesh.vertex_numbers.len() as u64);
    let mut values = memory::with_capacity(mesh.vertex_numbers.len())?;
    for block in mesh.vertex_numbers.chunks(BLOCK) {
        values.extend(block.iter().map(|&number| value_of(number)));
        meter.advance(block.len())?;
    }
    Ok(values)
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("mesh", &*self.mesh).finish_non_exhaustive()
    }
}
