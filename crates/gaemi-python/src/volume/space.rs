//! A grid with its rules of movement, and the questions that it answers.

use std::sync::Arc;

use gaemi::volume::{
    self, Frame, Moves, Nearest, Options, Question, Region, Route, Slope, Solver, Step,
};
use gaemi::{Error, Outcome, memory};
use gaemi_draw::View;
use gaemi_draw::volume::{FieldView, Labels, Scene};
use numpy::IntoPyArray;
use pyo3::prelude::*;

use super::ends::{End, Sources};
use super::grid::{Grid, fault, solid};
use super::placement::Placement;
use crate::arrays::{
    DistanceBuffer, Flat, Table, Vector, cell_table, coordinate_table, items, triples,
};
use crate::errors::{Fallible, Fault};
use crate::pictures;
use crate::pool::Pool;
use crate::watch::{Bar, Watch, abandonable, answer_of, found, watched, watched_batch};

#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct Volume {
    volume: Arc<volume::Volume>,
    options: Options,
    solvers: Pool<Solver<'static>>,
}

/// The distances, the nearest sources, the routes, and whether cutting corners would reach far more.
type FieldParts<'py> = (DistanceBuffer, Option<Bound<'py, PyAny>>, Option<Routes>, bool);

#[derive(FromPyObject)]
enum NearestArray<'py> {
    I32(Flat<'py, i32>),
    I64(Flat<'py, i64>),
}

/// The figures of a [`volume::Tortuosity`], with NaN for those that it lacks.
#[derive(IntoPyObject)]
struct Tortuosity<'py> {
    percolates: bool,
    needs_corners_cut: bool,
    mean: f64,
    std: f64,
    min: f64,
    reached: f64,
    profile: Vector<'py, f64>,
}

#[pymethods]
impl Volume {
    /// `moves` is one of the grid's `allowed_moves`. For `None`, it and `spacing` are the defaults.
    #[new]
    fn new(
        grid: &Grid,
        moves: Option<&str>,
        spacing: Option<Vec<f64>>,
        cut_corners: bool,
        pays_on_entering: bool,
        is_hike: bool,
    ) -> Fallible<Self> {
        let volume = Arc::clone(&grid.volume);
        let check = |argument, options: &Options| match Solver::new(&volume, options) {
            Ok(_) => Ok(()),
            Err(error) => Err(Fault::about(argument, error)),
        };

        let mut options = grid.defaults.clone().cut_corners(cut_corners);
        if let Some(sizes) = spacing {
            if !volume.frame().fits_spacing(&sizes) {
                let axes = volume.frame().axes();
                let cause = format!("got {} sizes; expected one, or {axes}", sizes.len());
                return Err(Fault::value("spacing", cause));
            }
            options = options.spacing(sizes);
        }
        check("spacing", &options)?;
        if let Some(moves) = moves.and_then(Moves::named) {
            options = options.moves(moves);
            check("moves", &options)?;
        }
        if is_hike {
            options = options.slope(Slope::Tobler);
            check("slope", &options)?;
        }
        if pays_on_entering {
            options = options.step(Step::Enter);
            check("step", &options)?;
        }
        Ok(Self { volume, options, solvers: Pool::new() })
    }

    /// Returns the name of the moves of its routes and fields.
    #[getter]
    fn moves(&self) -> &'static str {
        self.volume
            .frame()
            .equivalent(self.options.moves_for(Question::Distance, &self.volume))
            .name()
    }

    #[getter]
    fn axes_per_step(&self) -> usize {
        self.options.moves_for(Question::Distance, &self.volume).axes_per_step()
    }

    #[getter]
    fn spacing(&self) -> Vec<f64> {
        self.volume.frame().coordinates(&self.options.cell_size(&self.volume)).to_vec()
    }

    #[getter]
    fn is_on_globe(&self) -> bool {
        self.options.is_on_globe(&self.volume)
    }

    /// Returns the placement of its answers: that of its `grid`, with its own spacing.
    fn placement(&self, grid: &Grid) -> Placement {
        let Placement { placement, shape } = grid.placement();
        Placement { placement: placement.with_spacing(self.options.cell_size(&self.volume)), shape }
    }

    /// In every method, 0 `threads` means all cores.
    fn route<'py>(
        &self,
        py: Python<'py>,
        start: End<'py>,
        goal: End<'py>,
        threads: usize,
        bar: Bar,
    ) -> Fallible<Option<RouteParts<'py>>> {
        let start = start.region(&self.volume)?;
        let goal = goal.region(&self.volume)?;
        let new_solver =
            || Solver::shared(Arc::clone(&self.volume), &self.options.clone().threads(threads));
        let route = watched(py, bar, |watch| {
            let search = |solver: &mut Solver| self.find_route(solver, &start, &goal, watch);
            // The solvers that are kept all have the default number of threads.
            if threads == 0 {
                self.solvers.with(new_solver, |solver| search(solver))
            } else {
                search(&mut new_solver()?)
            }
        })?;
        Ok(route.map(|route| route_parts(py, route, self.volume.frame())))
    }

    /// `pairs` is a flattened (N, 2, 3) array.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        pairs: Flat<'py, usize>,
        threads: usize,
        bar: Bar,
    ) -> Fallible<Vector<'py, f64>> {
        let (pairs, _) = triples(&pairs)?.as_chunks::<2>();
        let costs = watched_batch(py, bar, |watch| {
            self.check_pairs(pairs, watch)?;
            let options = self.options.clone().threads(threads).on_progress(watch.hook());
            let outcome = self.volume.distances(pairs, &options);
            found(outcome.map_err(|error| fault("starts", self.volume.frame(), error))?)
        })?;
        Ok(costs.into_pyarray(py))
    }

    /// With `labels`, the `sources` are the mask of a label image.
    #[expect(clippy::too_many_arguments, reason = "they are the options of a field")]
    fn field<'py>(
        &self,
        py: Python<'py>,
        sources: End<'py>,
        labels: Option<Flat<'py, i64>>,
        max_distance: f64,
        nearest: bool,
        routes: bool,
        threads: usize,
        bar: Bar,
    ) -> Fallible<FieldParts<'py>> {
        let argument = if labels.is_some() { "labels" } else { "sources" };
        let labels = labels.as_ref().map(items).transpose()?;
        let sources = sources.sources(py, &self.volume, labels, nearest)?;
        let options = self.options.clone().max_distance(max_distance).threads(threads);
        let options = options.nearest(nearest).routes(routes);
        let (field, widens) = watched(py, bar, |watch| {
            let mut solver = Solver::new(&self.volume, &options.on_progress(watch.hook()))?;
            let outcome = solver.field_from(&sources);
            let field =
                found(outcome.map_err(|error| fault(argument, self.volume.frame(), error))?)?;
            let widens = solver.cutting_corners_widens(&sources, || field.reached_count());
            Ok((field, widens == Ok(Outcome::Found(true))))
        })?;

        let (distances, nearest, routes) = field.into_parts();
        let nearest = nearest.map(|nearest| match nearest {
            Nearest::I32(labels) => labels.into_pyarray(py).into_any(),
            Nearest::I64(labels) => labels.into_pyarray(py).into_any(),
        });
        let routes = routes.map(|routes| Routes { routes, frame: self.volume.frame() });
        Ok((DistanceBuffer::new(distances), nearest, routes, widens))
    }

    /// Returns the field of one block on one thread, and its exact distances in each of the boxes
    /// `probes`, which are given by their low and high corners.
    fn block_field<'py>(
        &self,
        py: Python<'py>,
        sources: &Sources,
        max_distance: f64,
        probes: Vec<[[usize; 3]; 2]>,
    ) -> Fallible<(DistanceBuffer, Vector<'py, f64>)> {
        let to_box = |[low, high]: &[[usize; 3]; 2]| [0, 1, 2].map(|axis| low[axis]..high[axis]);
        let probes: Vec<_> = probes.iter().map(to_box).collect();
        let (field, exact) = watched(py, None, |watch| {
            let options = self.options.clone().max_distance(max_distance).threads(1);
            let mut solver = Solver::new(&self.volume, &options.on_progress(watch.hook()))?;
            match solver.field_with_probes(&sources.0, &probes) {
                // The error's cell is relative to the block, so it would mislead the user.
                Err(Error::TooFar { .. }) => {
                    Err(Fault::value("cost or spacing", "a distance is too large for float32"))
                }
                outcome => found(outcome?),
            }
        })?;
        Ok((DistanceBuffer::new(field.into_distances()), exact.into_pyarray(py)))
    }

    /// `axis` is counted as the user does.
    fn tortuosity<'py>(
        &self,
        py: Python<'py>,
        axis: usize,
        threads: usize,
        bar: Bar,
    ) -> Fallible<Tortuosity<'py>> {
        let answer = watched(py, bar, |watch| {
            let options = self.options.clone().threads(threads).on_progress(watch.hook());
            let outcome = self.volume.tortuosity(self.volume.frame().first_axis() + axis, &options);
            found(outcome.map_err(|error| fault("mask", self.volume.frame(), error))?)
        })?;
        let or_nan = |figure: Option<f64>| figure.unwrap_or(f64::NAN);
        let profile = memory::collect(answer.profile().iter().copied().map(or_nan))?;
        Ok(Tortuosity {
            percolates: answer.percolates(),
            needs_corners_cut: answer.needs_corners_cut(),
            mean: or_nan(answer.mean()),
            std: or_nan(answer.std()),
            min: or_nan(answer.min()),
            reached: answer.reached(),
            profile: profile.into_pyarray(py),
        })
    }

    /// In 2D, each of the `points` has a 0 after its two indices.
    fn route_png(&self, py: Python<'_>, points: Flat<'_, f64>) -> Fallible<Vec<u8>> {
        let overlays = [pictures::overlay(triples(&points)?)?];
        let volume = Arc::clone(&self.volume);
        let options = self.options.clone();
        abandonable(py, move || {
            let scene = Scene::new(&volume, &options);
            pictures::png(|size| scene.route_image(size, View::default(), &overlays))
        })
    }

    fn field_png(
        &self,
        py: Python<'_>,
        distances: Flat<'_, f32>,
        nearest: Option<NearestArray<'_>>,
    ) -> Fallible<Vec<u8>> {
        let nearest = match &nearest {
            Some(NearestArray::I32(labels)) => Some(Labels::I32(items(labels)?)),
            Some(NearestArray::I64(labels)) => Some(Labels::I64(items(labels)?)),
            None => None,
        };
        let field =
            FieldView { shape: self.volume.shape(), distances: items(&distances)?, nearest };
        let scene = Scene::new(&self.volume, &self.options);
        py.detach(|| pictures::png(|size| scene.field_image(size, field)))
    }
}

impl Volume {
    fn find_route(
        &self,
        solver: &mut Solver,
        start: &Region,
        goal: &Region,
        watch: &Watch,
    ) -> Fallible<Option<Route>> {
        match solver.with_progress(watch.hook(), |solver| solver.route(start, goal)) {
            Ok(outcome) => answer_of(outcome),
            // The error does not say which endpoint it is about.
            Err(error @ (Error::Solid { .. } | Error::NoOpenCell)) => {
                Err(match solver.reachable_count(start, 1) {
                    Err(error) => fault("start", self.volume.frame(), error),
                    Ok(_) => fault("goal", self.volume.frame(), error),
                })
            }
            Err(error) => Err(fault("goal", self.volume.frame(), error)),
        }
    }

    /// Refuses the first solid endpoint before any search, and names its row.
    fn check_pairs(&self, pairs: &[[[usize; 3]; 2]], watch: &Watch) -> Fallible<()> {
        for (row, pair) in pairs.iter().enumerate() {
            watch.check(row)?;
            for (argument, &cell) in ["starts", "goals"].into_iter().zip(pair) {
                if !self.volume.is_open(cell) {
                    return Err(solid(&format!("{argument}[{row}]"), self.volume.frame(), cell));
                }
            }
        }
        Ok(())
    }
}

/// The cells, the corners of a route at any angle, the length and the cost.
type RouteParts<'py> = (Table<'py, isize>, Option<Table<'py, f64>>, f64, f64);

fn route_parts(py: Python<'_>, route: Route, frame: Frame) -> RouteParts<'_> {
    let corners = route.corners().map(|corners| coordinate_table(py, corners.into(), frame.axes()));
    let length = route.length();
    let cost = route.cost();
    (cell_table(py, route.into_points(), frame.axes()), corners, length, cost)
}

/// The route to each cell of a field.
#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct Routes {
    routes: volume::Routes,
    frame: Frame,
}

#[pymethods]
impl Routes {
    fn route_to<'py>(
        &self,
        py: Python<'py>,
        cell: [usize; 3],
    ) -> Fallible<Option<RouteParts<'py>>> {
        let route = py.detach(|| self.routes.route_to(cell))?;
        Ok(route.map(|route| route_parts(py, route, self.frame)))
    }
}
