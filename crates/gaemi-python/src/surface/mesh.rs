//! A finished mesh, and its queries.

use std::sync::Arc;

use gaemi::surface::{self, Options, Solver};
use gaemi::{Error, memory};
use gaemi_draw::View;
use gaemi_draw::surface::{FieldView, Scene};
use numpy::IntoPyArray;
use pyo3::prelude::*;

use super::locations::Locations;
use super::matrix::DenseArray;
use super::routes::Routes;
use super::{RouteParts, route_parts};
use crate::arrays::{Flat, Table, Vector, indices, items, point_table, triples};
use crate::errors::{Fallible, Fault};
use crate::pictures;
use crate::pool::Pool;
use crate::watch::{Bar, Watch, abandonable, answer_of, found, watched, watched_batch};

#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct Mesh {
    mesh: Arc<surface::Mesh>,
    solvers: Pool<Solver<'static>>,
}

/// The counts of a [`surface::Repairs`].
#[derive(IntoPyObject)]
struct Repairs {
    welded_vertices: usize,
    joined_edges: usize,
    duplicate_faces: usize,
    collapsed_faces: usize,
    non_manifold_edges: usize,
    unused_vertices: usize,
    closed_faces: usize,
    suggested_weld: Option<f64>,
}

#[pymethods]
impl Mesh {
    fn vertices<'py>(&self, py: Python<'py>) -> Fallible<Table<'py, f64>> {
        Ok(point_table(py, py.detach(|| memory::copied(self.mesh.vertices()))?))
    }

    /// The corners of all faces, and how many of them each face has.
    fn faces<'py>(&self, py: Python<'py>) -> Fallible<(Vector<'py, isize>, Vector<'py, isize>)> {
        let mut corners = Vec::new();
        let mut sizes = memory::with_capacity(self.mesh.faces().len())?;
        watched(py, None, |watch| {
            for face in self.mesh.faces() {
                watch.check(sizes.len())?;
                sizes.push(face.len());
                memory::extend(&mut corners, face)?;
            }
            Ok(())
        })?;
        Ok((indices(py, corners), indices(py, sizes)))
    }

    fn repairs(&self) -> Repairs {
        let repairs = self.mesh.repairs();
        Repairs {
            welded_vertices: repairs.welded_vertices(),
            joined_edges: repairs.joined_edges(),
            duplicate_faces: repairs.duplicate_faces(),
            collapsed_faces: repairs.collapsed_faces(),
            non_manifold_edges: repairs.non_manifold_edges(),
            unused_vertices: repairs.unused_vertices(),
            closed_faces: repairs.closed_faces(),
            suggested_weld: repairs.suggested_weld(),
        }
    }

    fn warnings(&self) -> Vec<String> {
        self.mesh.repairs().warnings("weld=")
    }

    /// Refuses a `vertex` that cannot be an end of a route. An error names `argument`.
    fn check_vertex(&self, vertex: usize, argument: &str) -> Fallible<()> {
        if !self.mesh.is_on_open_face(vertex) {
            return Err(Fault::about(argument, Error::NoOpenVertex { vertex }));
        }
        Ok(())
    }

    /// Returns the first of `vertices` that is on no open face, and how many are.
    fn first_unused_vertex(&self, vertices: Flat<'_, usize>) -> Fallible<Option<(usize, usize)>> {
        let mut unused = items(&vertices)?.iter().filter(|&&one| !self.mesh.is_on_open_face(one));
        Ok(unused.next().map(|&first| (first, 1 + unused.count())))
    }

    /// Returns the row of the first of `points` that is far from the open surface, and its
    /// distance. An error names `argument`.
    fn first_far_point(
        &self,
        py: Python<'_>,
        points: Flat<'_, f64>,
        argument: &str,
    ) -> Fallible<Option<(usize, f64)>> {
        let points = triples(&points)?;
        watched(py, None, |watch| {
            let mut first = None;
            for (row, &point) in points.iter().enumerate() {
                watch.check(row)?;
                let fault = |error| match points.len() {
                    1 => Fault::about(argument, error),
                    _ => Fault::about(&format!("{argument}[{row}]"), error),
                };
                let snap = self.mesh.check_end(point.into()).map_err(fault)?;
                if first.is_none() && snap.is_far() {
                    first = Some((row, snap.distance()));
                }
            }
            Ok(first)
        })
    }

    /// Each end is a list of one.
    fn route<'py>(
        &self,
        py: Python<'py>,
        start: Locations<'py>,
        goal: Locations<'py>,
        bar: Bar,
    ) -> Fallible<Option<RouteParts<'py>>> {
        let start = start.iter()?.next().expect("it is a list of one");
        let goal = goal.iter()?.next().expect("it is a list of one");
        let route = watched(py, bar, |watch| {
            let new_solver = || Solver::shared(Arc::clone(&self.mesh), &Options::new());
            self.solvers.with(new_solver, |solver| {
                answer_of(solver.with_progress(watch.hook(), |solver| solver.route(start, goal))?)
            })
        })?;
        Ok(route.map(|route| route_parts(py, route)))
    }

    /// The two lists are equally long. With 0 `threads` it uses all cores, here and below.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: Locations<'py>,
        goals: Locations<'py>,
        threads: usize,
        bar: Bar,
    ) -> Fallible<Vector<'py, f64>> {
        let starts = starts.iter()?;
        let goals = goals.iter()?;
        let lengths = watched_batch(py, bar, |watch| {
            let pairs = memory::collect(starts.zip(goals).map(<[_; 2]>::from))?;
            found(self.mesh.distances(&pairs, &options(watch).threads(threads))?)
        })?;
        Ok(lengths.into_pyarray(py))
    }

    /// The distances, the nearest sources and the routes. An error names `argument`.
    #[expect(clippy::too_many_arguments, reason = "they are those of the Python method")]
    fn field<'py>(
        &self,
        py: Python<'py>,
        sources: Locations<'py>,
        max_distance: f64,
        nearest: bool,
        argument: &str,
        threads: usize,
        bar: Bar,
    ) -> Fallible<(Vector<'py, f64>, Option<Vector<'py, i32>>, Routes)> {
        let sources = sources.iter()?;
        let field = watched(py, bar, |watch| {
            let options = options(watch).max_distance(max_distance).nearest(nearest).routes(true);
            let outcome = self.mesh.field(sources, &options.threads(threads));
            found(outcome.map_err(|error| Fault::about(argument, error))?)
        })?;
        let (distances, nearest, routes) = field.into_parts();
        let nearest = nearest.map(|indices| indices.into_pyarray(py));
        Ok((distances.into_pyarray(py), nearest, Routes(routes.expect("they were asked for"))))
    }

    /// `out` has a row for each source, and a column for each target.
    fn matrix(
        &self,
        py: Python<'_>,
        sources: Locations<'_>,
        targets: Flat<'_, usize>,
        mut out: DenseArray<'_>,
        threads: usize,
        bar: Bar,
    ) -> Fallible<()> {
        let sources = sources.iter()?;
        let targets = items(&targets)?;
        let each_row = out.row_writer();
        watched_batch(py, bar, |watch| {
            let options = options(watch).threads(threads);
            found(self.mesh.matrix(&memory::collect(sources)?, targets, &options, each_row)?)
        })
    }

    /// The distances, their columns, and where each row starts among them and the last one ends.
    /// The package refuses 2^31 or more targets.
    fn within<'py>(
        &self,
        py: Python<'py>,
        max_distance: f64,
        sources: Locations<'py>,
        targets: Locations<'py>,
        threads: usize,
        bar: Bar,
    ) -> Fallible<(Vector<'py, f64>, Vector<'py, i32>, Vector<'py, i64>)> {
        let sources = sources.iter()?;
        let targets = targets.iter()?;
        let mut distances = Vec::new();
        let mut columns = Vec::new();
        let mut row_starts = vec![0];
        let each_row = |entries: &[(usize, f64)]| {
            memory::extend(&mut distances, entries.iter().map(|&(_, distance)| distance))?;
            memory::extend(&mut columns, entries.iter().map(|&(column, _)| column as i32))?;
            memory::push(&mut row_starts, distances.len() as i64)
        };
        watched_batch(py, bar, |watch| {
            let options = options(watch).max_distance(max_distance).threads(threads);
            let sources = memory::collect(sources)?;
            found(self.mesh.within_locations(&sources, targets, &options, each_row)?)
        })?;
        Ok((distances.into_pyarray(py), columns.into_pyarray(py), row_starts.into_pyarray(py)))
    }

    fn route_png(&self, py: Python<'_>, points: Flat<'_, f64>) -> Fallible<Vec<u8>> {
        let overlays = [pictures::overlay(triples(&points)?)?];
        let mesh = Arc::clone(&self.mesh);
        abandonable(py, move || {
            pictures::png(|size| Scene::new(&mesh).route_image(size, View::default(), &overlays))
        })
    }

    /// The picture of the field that [`Self::field`] gave for these `sources`. If they have
    /// `labels`, so has `nearest`.
    fn field_png(
        &self,
        py: Python<'_>,
        sources: Locations<'_>,
        labels: Option<Flat<'_, i32>>,
        max_distance: f64,
        distances: Flat<'_, f64>,
        nearest: Option<Flat<'_, i32>>,
    ) -> Fallible<Vec<u8>> {
        let sources = sources.iter()?;
        let labels = labels.as_ref().map(items).transpose()?;
        let nearest = nearest.as_ref().map(items).transpose()?;
        let field = FieldView { distances: items(&distances)?, nearest };
        watched(py, None, |watch| {
            let options = options(watch).max_distance(max_distance).nearest(nearest.is_some());
            let points = self.mesh.source_points(sources, &options)?;
            let finer = self.mesh.finer_field(&points, &options)?;
            let territories;
            let (mesh, field) = match &finer {
                Some((mesh, field)) => {
                    territories = field.nearest().map(|nearest| labelled(nearest, labels));
                    (
                        mesh,
                        FieldView { distances: field.distances(), nearest: territories.as_deref() },
                    )
                }
                None => (&*self.mesh, field),
            };
            pictures::png(|size| {
                Scene::new(mesh).field_image(size, View::default(), field, &points)
            })
        })
    }
}

impl Mesh {
    pub(super) fn new(mesh: surface::Mesh) -> Self {
        Self { mesh: Arc::new(mesh), solvers: Pool::new() }
    }
}

/// Returns the `nearest` sources by their `labels`, if they have any. -1 stays.
fn labelled(nearest: &[i32], labels: Option<&[i32]>) -> Vec<i32> {
    let label_of = |source: i32| labels?.get(usize::try_from(source).ok()?).copied();
    nearest.iter().map(|&source| label_of(source).unwrap_or(source)).collect()
}

/// Returns the options of the calls that take many vertices. They skip a vertex on no open face.
fn options(watch: &Watch) -> Options {
    Options::new().snap_vertices(false).on_progress(watch.hook())
}
