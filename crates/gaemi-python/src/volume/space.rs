//! A grid with its rules of movement, and the questions that it answers.

use std::sync::Arc;

use gaemi::Error;
use gaemi::volume::{self, Moves, Nearest, Options, Route, Solver, Step};
use gaemi_draw::View;
use gaemi_draw::volume::{FieldView, Labels, Scene};
use numpy::IntoPyArray;
use pyo3::prelude::*;

use super::ends::{AnyEnd, Sources};
use super::grid::{Grid, fault, solid};
use super::routes::{self, RouteParts, Routes};
use crate::arrays::{DistanceBuffer, Flat, Vector, items, triples, with_capacity};
use crate::errors::{Fallible, Fault};
use crate::pictures;
use crate::pool::Pool;
use crate::watch::{Bar, Watch, abandonable, answer_of, found, watched, watched_batch};

#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct Volume {
    volume: Arc<volume::Volume>,
    ndim: usize,
    spacing: [f64; 3],
    options: Options,
    solvers: Pool<Solver<'static>>,
}

/// The distances, the nearest sources, and the routes.
type FieldParts<'py> = (DistanceBuffer, Option<Bound<'py, PyAny>>, Option<Routes>);

#[derive(FromPyObject)]
enum NearestArray<'py> {
    I32(Flat<'py, i32>),
    I64(Flat<'py, i64>),
}

/// The figures of a [`volume::Tortuosity`], with NaN for those that it lacks.
#[derive(IntoPyObject)]
struct Tortuosity<'py> {
    percolates: bool,
    mean: f64,
    std: f64,
    min: f64,
    reached: f64,
    profile: Vector<'py, f64>,
}

#[pymethods]
impl Volume {
    /// `moves` is 6, 18 or 26, also in 2D.
    #[new]
    fn new(
        grid: &Grid,
        moves: u8,
        spacing: [f64; 3],
        cut_corners: bool,
        pays_on_entering: bool,
    ) -> Fallible<Self> {
        let moves = match moves {
            6 => Moves::Six,
            18 => Moves::Eighteen,
            _ => Moves::TwentySix,
        };
        let step = if pays_on_entering { Step::Enter } else { Step::Mean };
        let options =
            Options::new().moves(moves).spacing(spacing).cut_corners(cut_corners).step(step);
        Solver::new(&grid.volume, &options).map_err(|error| Fault::about("spacing", error))?;
        let volume = Arc::clone(&grid.volume);
        Ok(Self { volume, ndim: grid.ndim, spacing, options, solvers: Pool::new() })
    }

    /// With 0 `threads` it uses all cores, here and below.
    fn route<'py>(
        &self,
        py: Python<'py>,
        start: AnyEnd,
        goal: AnyEnd,
        threads: usize,
        bar: Bar,
    ) -> Fallible<Option<RouteParts<'py>>> {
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
        Ok(route.map(|route| routes::parts(py, route, self.ndim)))
    }

    /// `pairs` had the shape (N, 2, 3).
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
            found(outcome.map_err(|error| fault("starts", self.ndim, error))?)
        })?;
        Ok(costs.into_pyarray(py))
    }

    /// `argument` is what the user called the `sources`.
    #[expect(clippy::too_many_arguments, reason = "they are the options of a field")]
    fn field<'py>(
        &self,
        py: Python<'py>,
        sources: &Sources,
        argument: &str,
        max_distance: f64,
        nearest: bool,
        routes: bool,
        threads: usize,
        bar: Bar,
    ) -> Fallible<FieldParts<'py>> {
        let options = self.options.clone().max_distance(max_distance).threads(threads);
        let options = options.nearest(nearest).routes(routes);
        let field = watched(py, bar, |watch| {
            let mut solver = Solver::new(&self.volume, &options.on_progress(watch.hook()))?;
            let outcome = solver.field_from(&sources.0);
            found(outcome.map_err(|error| fault(argument, self.ndim, error))?)
        })?;

        let (distances, nearest, routes) = field.into_parts();
        let nearest = nearest.map(|nearest| match nearest {
            Nearest::I32(labels) => labels.into_pyarray(py).into_any(),
            Nearest::I64(labels) => labels.into_pyarray(py).into_any(),
        });
        let routes = routes.map(|routes| Routes { routes, ndim: self.ndim });
        Ok((DistanceBuffer::new(distances), nearest, routes))
    }

    /// The field of one block on one thread, and its exact distances in each of the boxes `probes`,
    /// which are given by their low and high corners.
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
                // The cell that it names is one of the block, which the user does not know.
                Err(Error::TooFar { .. }) => {
                    Err(Fault::value("cost or spacing", "a distance is too large for float32"))
                }
                outcome => found(outcome?),
            }
        })?;
        Ok((DistanceBuffer::new(field.into_distances()), exact.into_pyarray(py)))
    }

    fn tortuosity<'py>(
        &self,
        py: Python<'py>,
        axis: usize,
        threads: usize,
        bar: Bar,
    ) -> Fallible<Tortuosity<'py>> {
        let answer = watched(py, bar, |watch| {
            let options = self.options.clone().threads(threads).on_progress(watch.hook());
            let outcome = self.volume.tortuosity(axis, &options);
            found(outcome.map_err(|error| fault("mask", self.ndim, error))?)
        })?;
        let or_nan = |figure: Option<f64>| figure.unwrap_or(f64::NAN);
        let mut profile = with_capacity(answer.profile().len())?;
        profile.extend(answer.profile().iter().copied().map(or_nan));
        Ok(Tortuosity {
            percolates: answer.percolates(),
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
        let Self { ndim, spacing, .. } = *self;
        abandonable(py, move || {
            let scene = Scene::new(&volume, ndim, spacing);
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
        let scene = Scene::new(&self.volume, self.ndim, self.spacing);
        py.detach(|| pictures::png(|size| scene.field_image(size, field)))
    }
}

impl Volume {
    fn find_route(
        &self,
        solver: &mut Solver,
        start: &AnyEnd,
        goal: &AnyEnd,
        watch: &Watch,
    ) -> Fallible<Option<Route>> {
        match solver.with_progress(watch.hook(), |solver| solver.route(&start.0, &goal.0)) {
            Ok(outcome) => answer_of(outcome),
            // The library does not say which end it means.
            Err(error @ (Error::Solid { .. } | Error::NoOpenCell)) => {
                Err(match start.flaw(solver) {
                    Some(error) => fault("start", self.ndim, error),
                    None => fault("goal", self.ndim, error),
                })
            }
            Err(error) => Err(fault("goal", self.ndim, error)),
        }
    }

    /// Refuses a solid end by its row, and before any search.
    fn check_pairs(&self, pairs: &[[[usize; 3]; 2]], watch: &Watch) -> Fallible<()> {
        for (row, pair) in pairs.iter().enumerate() {
            watch.check(row)?;
            for (argument, &cell) in ["starts", "goals"].into_iter().zip(pair) {
                if !self.volume.is_open(cell) {
                    return Err(solid(&format!("{argument}[{row}]"), self.ndim, cell));
                }
            }
        }
        Ok(())
    }
}
