//! Matrices, nearest sources and shared searches agree with single fields and single routes.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::kernel::tests::on_every_backend;
use crate::surface::{Location, Mesh, Options, Solver};
use crate::{Error, Outcome};
use gaemi_testkit::soup::Soup;
use gaemi_testkit::{Rng, for_seeds};

/// A random surface with a second part, a vertex that is welded to another, and one on no face.
fn any_soup(rng: &mut Rng) -> Soup {
    let mut soup = Soup::any(rng, 5);
    soup.add(&Soup::sheet(rng, 1, |x, y| [x as f64, y as f64, 20.0]));
    soup.points.push(soup.points[soup.triangles[0][0]]);
    soup.points.push([9.0, 9.0, 9.0]);
    soup
}

fn mesh_of(soup: &Soup) -> Mesh {
    Mesh::new(&soup.points, &soup.triangles).unwrap()
}

fn any_location(soup: &Soup, rng: &mut Rng) -> Location {
    if rng.bool() {
        Location::Vertex(rng.usize(..soup.points.len()))
    } else {
        Location::Point(soup.any_point(rng).1)
    }
}

fn any_limit(rng: &mut Rng) -> f64 {
    [0.0, 1.0, 4.0 * rng.f64(), f64::INFINITY][rng.usize(..4)]
}

/// The field of one source, or infinity everywhere if that is a vertex on no face.
fn single_field(mesh: &Mesh, source: Location, max_distance: f64) -> Vec<f64> {
    if matches!(source, Location::Vertex(vertex) if !mesh.is_on_open_face(vertex)) {
        return vec![f64::INFINITY; mesh.vertices().len()];
    }
    let outcome = mesh.field([source], &Options::new().max_distance(max_distance));
    outcome.unwrap().found().unwrap().into_distances()
}

fn dense(mesh: &Mesh, sources: &[Location], targets: &[usize], options: &Options) -> Vec<Vec<f64>> {
    let mut rows = Vec::new();
    let outcome = mesh.matrix(sources, targets, options, |row| {
        rows.push(row.to_vec());
        Ok(())
    });
    assert_eq!(outcome, Ok::<_, Error>(Outcome::Found(())));
    rows
}

fn sparse(
    mesh: &Mesh,
    sources: &[Location],
    targets: &[usize],
    options: &Options,
) -> Vec<Vec<(usize, f64)>> {
    let mut rows = Vec::new();
    let outcome = mesh.within(sources, targets, options, |row| {
        rows.push(row.to_vec());
        Ok(())
    });
    assert_eq!(outcome, Ok::<_, Error>(Outcome::Found(())));
    rows
}

#[track_caller]
fn assert_close(got: f64, expected: f64) {
    let tolerance = 1e-10 * got.min(expected) + 1e-10;
    assert!(got == expected || (got - expected).abs() <= tolerance, "{got} for {expected}");
}

#[test]
fn rows_are_single_fields_on_any_number_of_threads() {
    for_seeds(150, |rng| {
        let soup = any_soup(rng);
        let mesh = mesh_of(&soup);
        let sources: Vec<_> = (0..rng.usize(..8)).map(|_| any_location(&soup, rng)).collect();
        let target_count = [0, 1, 3, 60][rng.usize(..4)];
        let targets: Vec<_> = (0..target_count).map(|_| rng.usize(..soup.points.len())).collect();
        let limit = any_limit(rng);
        let options = Options::new().max_distance(limit).threads(1);

        let rows = dense(&mesh, &sources, &targets, &options);
        assert_eq!(rows.len(), sources.len());
        for (row, &source) in rows.iter().zip(&sources) {
            let field = single_field(&mesh, source, limit);
            assert_eq!(row.len(), targets.len());
            for (&entry, &target) in row.iter().zip(&targets) {
                assert_close(entry, field[target]);
            }
        }

        let options = options.threads(3);
        assert_eq!(dense(&mesh, &sources, &targets, &options), rows);
        let finite_entries = |row: &Vec<f64>| {
            Vec::from_iter(row.iter().copied().enumerate().filter(|(_, entry)| entry.is_finite()))
        };
        let expected: Vec<_> = rows.iter().map(finite_entries).collect();
        assert_eq!(sparse(&mesh, &sources, &targets, &options), expected);
    });
}

#[test]
fn many_rows_prepare_a_graph_and_are_still_single_fields() {
    for_seeds(4, |rng| {
        let mut soup = super::hilly_box(rng);
        soup.add(&Soup::sheet(rng, 1, |x, y| [x as f64, y as f64, 20.0]));
        soup.points.push([30.0; 3]);
        let mesh = mesh_of(&soup);
        let targets = Vec::from_iter(0..soup.points.len());
        let mut sources = Vec::from_iter(targets.iter().copied().map(Location::Vertex));
        sources.push(Location::Point(soup.any_point(rng).1));
        let limit = [9.0, f64::INFINITY][rng.usize(..2)];

        let prepared = Arc::new(AtomicBool::new(false));
        let noted = Arc::clone(&prepared);
        let options = Options::new().max_distance(limit).on_progress(move |progress| {
            let is_prepared = progress.phase() == "preparing" && progress.done() > 0;
            noted.fetch_or(is_prepared, Ordering::Relaxed);
            ControlFlow::Continue(())
        });
        let rows = dense(&mesh, &sources, &targets, &options.clone().threads(1));
        assert!(prepared.load(Ordering::Relaxed));
        for (row, &source) in rows.iter().zip(&sources) {
            for (&entry, expected) in row.iter().zip(single_field(&mesh, source, limit)) {
                assert_close(entry, expected);
            }
        }
        assert_eq!(dense(&mesh, &sources, &targets, &options.threads(3)), rows);
    });
}

#[test]
fn a_sparse_row_to_points_has_the_lengths_of_single_routes_on_every_back_end() {
    on_every_backend(60, |rng| {
        let soup = any_soup(rng);
        let mesh = mesh_of(&soup);
        let mut any_end = |_| {
            let [a, b, _] =
                soup.triangles[rng.usize(..soup.triangles.len())].map(|v| soup.points[v]);
            let on_edge = Location::Point([0, 1, 2].map(|axis| a[axis].midpoint(b[axis])));
            if rng.u8(..4) == 0 { on_edge } else { any_location(&soup, rng) }
        };
        let targets: Vec<_> = (0..30).map(&mut any_end).collect();
        let sources = [any_end(0), any_end(0), targets[0]];
        let limit = if rng.bool() { f64::INFINITY } else { 4.0 * rng.f64() };
        let options = Options::new().max_distance(limit).snap_vertices(false).threads(1);

        let mut solver = Solver::new(&mesh, &options).unwrap();
        let mut remaining = sources.iter();
        let outcome = mesh.within_locations(&sources, targets.iter().copied(), &options, |row| {
            let source = *remaining.next().unwrap();
            let lengths = targets.iter().map(|&to| solver.length(source, to).unwrap().found());
            let within = |(column, length): (usize, Option<f64>)| {
                Some((column, length.filter(|&length| length <= limit)?))
            };
            let expected = Vec::from_iter(lengths.enumerate().filter_map(within));
            assert_eq!(row.len(), expected.len());
            for (got, expected) in row.iter().zip(expected) {
                assert_eq!(got.0, expected.0);
                assert_close(got.1, expected.1);
            }
            Ok::<_, Error>(())
        });
        assert_eq!((outcome, remaining.next()), (Ok(Outcome::Found(())), None));
    });
}

#[test]
fn a_sparse_row_has_the_zeros_of_welded_vertices_and_nothing_of_loose_ones() {
    let points = [[0., 0., 0.], [4., 0., 0.], [0., 3., 0.], [0., 0., 0.], [9., 9., 9.]];
    let mesh = Mesh::new(&points, &[[0, 1, 2]]).unwrap();
    let sources = [3, 4].map(Location::Vertex);
    let rows = sparse(&mesh, &sources, &[3, 4, 2, 0, 3], &Options::new());
    assert_eq!(rows, [vec![(0, 0.0), (2, 3.0), (3, 0.0), (4, 0.0)], vec![]]);
}

#[test]
fn each_vertex_is_as_far_from_its_nearest_source_as_from_all() {
    for_seeds(150, |rng| {
        let soup = any_soup(rng);
        let mesh = mesh_of(&soup);
        let mut sources: Vec<_> = (0..4).map(|_| any_location(&soup, rng)).collect();
        sources.push(Location::Vertex(soup.points.len() - 1));
        sources.push(Location::Vertex(soup.triangles[0][0]));
        rng.shuffle(&mut sources);
        let limit = any_limit(rng);

        let options = Options::new().max_distance(limit).nearest(true).snap_vertices(false);
        let field = mesh.field(sources.iter().copied(), &options).unwrap().found().unwrap();
        let singles: Vec<_> =
            sources.iter().map(|&source| single_field(&mesh, source, limit)).collect();
        for (vertex, &distance) in field.distances().iter().enumerate() {
            let least = singles.iter().map(|single| single[vertex]).fold(f64::INFINITY, f64::min);
            assert_close(distance, least);
            assert_eq!(field.nearest().unwrap()[vertex] == -1, distance.is_infinite());
            if let Some(source) = field.nearest_source(vertex) {
                assert_close(singles[source][vertex], least);
            }
        }
    });
}

#[test]
fn a_large_field_is_the_same_on_any_number_of_threads() {
    for_seeds(3, |rng| {
        let soup = Soup::any(rng, 70);
        let mesh = mesh_of(&soup);
        let sources: Vec<_> = (0..20).map(|_| soup.any_point(rng).1).collect();
        let field = |threads, keeps_routes| {
            let options = Options::new().nearest(true).routes(keeps_routes).threads(threads);
            mesh.field(sources.iter().copied(), &options).unwrap().found().unwrap()
        };
        assert_eq!(field(2, false), field(1, false));
        assert_eq!(field(3, true), field(1, false));
    });
}

#[test]
fn a_vertex_on_no_face_is_refused_unless_it_is_to_be_snapped_or_skipped() {
    let points = [[0., 0., 0.], [4., 0., 0.], [0., 3., 0.], [0., 0., 9.]];
    let mesh = Mesh::new(&points, &[[0, 1, 2]]).unwrap();
    let [corner, loose] = [1, 3].map(Location::Vertex);
    let pairs = [[loose, corner]; 9];

    let options = Options::new();
    let refusal = Error::NoOpenVertex { vertex: 3 };
    assert_eq!(mesh.route(corner, loose, &options).unwrap_err(), refusal);
    assert_eq!(mesh.field([corner, loose], &options).unwrap_err(), refusal);
    assert_eq!(mesh.distances(&pairs, &options).unwrap_err(), refusal);

    let options = options.snap_vertices(true);
    let field = mesh.field([loose], &options).unwrap().found().unwrap();
    assert_eq!(field.distance(1), Some(4.0));
    assert_eq!(field.nearest(), None);
    assert_eq!(mesh.distances(&pairs, &options).unwrap().found().unwrap(), [4.0; 9]);

    let options = options.snap_vertices(false);
    let error = mesh.field([loose], &options).unwrap_err();
    assert!(error.to_string().contains("no source is on an open face"), "{error}");
    assert_eq!(mesh.distances(&pairs, &options).unwrap().found().unwrap(), [f64::INFINITY; 9]);
}

#[test]
fn pairs_with_common_ends_have_the_lengths_of_single_routes_on_any_number_of_threads() {
    for_seeds(60, |rng| {
        let soup = any_soup(rng);
        let mesh = mesh_of(&soup);
        let [start, goal] = [(); 2].map(|()| any_location(&soup, rng));
        let any_pair = |_| {
            let other = any_location(&soup, rng);
            [[start, other], [other, goal], [other, any_location(&soup, rng)]][rng.usize(..3)]
        };
        let pairs: Vec<_> = (0..50).map(any_pair).collect();
        // The greatest distance limits fields, and no route.
        let options = Options::new().snap_vertices(rng.bool()).max_distance(1.0).threads(1);

        let lengths = mesh.distances(&pairs, &options).unwrap().found().unwrap();
        assert_eq!(lengths.len(), pairs.len());
        let mut solver = Solver::new(&mesh, &options).unwrap();
        for (&length, &[from, to]) in lengths.iter().zip(&pairs) {
            assert_close(length, solver.length(from, to).unwrap().found().unwrap_or(f64::INFINITY));
        }
        assert_eq!(mesh.distances(&pairs, &options.threads(3)).unwrap().found().unwrap(), lengths);
    });
}

#[derive(Debug, PartialEq)]
enum Failure {
    Library(Error),
    DiskFull,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

#[test]
fn a_receiver_fails_with_its_own_error_and_is_not_called_again() {
    let mesh = mesh_of(&any_soup(&mut Rng::with_seed(1)));
    let sources = [Location::Vertex(0); 1000];
    let options = Options::new().threads(3);
    let mut calls = 0;
    let mut fail = || {
        calls += 1;
        Err(Failure::DiskFull)
    };
    assert_eq!(mesh.matrix(&sources, &[1], &options, |_| fail()), Err(Failure::DiskFull));
    assert_eq!(mesh.within(&sources, &[1], &options, |_| fail()), Err(Failure::DiskFull));
    let pairs = [0, 1, 2, 3].map(|start| [start, 4].map(Location::Vertex));
    assert_eq!(mesh.stream_distances(&pairs, &options, |_| fail()), Err(Failure::DiskFull));
    assert_eq!(calls, 3);
}

#[test]
fn the_first_bad_end_is_reported_before_any_answer() {
    let mesh = Mesh::new(&[[0., 0., 0.], [4., 0., 0.], [0., 3., 0.]], &[[0, 1, 2]]).unwrap();
    let options = Options::new();
    let missing = |vertex| Err(Failure::Library(mesh.snap(Location::Vertex(vertex)).unwrap_err()));
    let refuse = |_: &[f64]| Err(Failure::DiskFull);
    let [good, bad] = [0, 7].map(Location::Vertex);
    assert_eq!(mesh.matrix(&[good, bad], &[0], &options, refuse), missing(7));
    assert_eq!(mesh.matrix(&[good], &[0, 3], &options, refuse), missing(3));

    let mut pairs = vec![[good; 2]; 20];
    pairs[5] = [Location::Vertex(1), bad];
    pairs[6] = [good, Location::Vertex(8)];
    assert_eq!(mesh.stream_distances(&pairs, &options, refuse), missing(7));
}

#[test]
fn a_point_beyond_the_diagonal_is_refused_by_every_query() {
    let mesh = Mesh::new(&[[0., 0., 0.], [4., 0., 0.], [0., 3., 0.]], &[[0, 1, 2]]).unwrap();
    let options = Options::new();
    let [near, far] = [4.9, 5.5].map(|height| Location::Point([4.0, 0.0, height]));
    let corner = Location::Vertex(0);
    assert_eq!(mesh.distances(&[[corner, near]], &options), Ok(Outcome::Found(vec![4.0])));

    let refusal = Error::FarFromMesh { distance: 5.5, diagonal: 5.0 };
    assert_eq!(mesh.route(corner, far, &options).unwrap_err(), refusal);
    assert_eq!(mesh.field([near, far], &options).unwrap_err(), refusal);
    assert_eq!(mesh.distances(&[[far, corner]], &options).unwrap_err(), refusal);
    let no_row = |_: &[f64]| Err(Failure::DiskFull);
    assert_eq!(mesh.matrix(&[near, far], &[0], &options, no_row), Err(Failure::Library(refusal)));
}
