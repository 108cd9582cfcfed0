//! Every phase calls the hook and can be cancelled, and a solver is none the worse for it.

use gaemi_testkit::Rng;
use gaemi_testkit::soup::Soup;

use crate::progress::tests::assert_each_phase_cancels;
use crate::surface::{Builder, Location, Mesh, Options, Solver};
use crate::{Error, Outcome};

/// A flat sheet with enough vertices for each phase to report at least once.
fn large_sheet() -> Soup {
    Soup::sheet(&mut Rng::with_seed(1), 185, |x, y| [x as f64, y as f64, 0.0])
}

/// A strip that zigzags along the x axis. A route from end to end bends once in each of its `steps`.
fn zigzag(steps: usize) -> Mesh {
    let mut points = Vec::new();
    for step in 0..=steps {
        let bottom = if step % 2 == 0 { 0.0 } else { 2.0 };
        points.extend([[step as f64, bottom, 0.0], [step as f64, bottom + 1.0, 0.0]]);
    }
    let triangles: Vec<_> = (0..2 * steps).map(|first| [first, first + 1, first + 2]).collect();
    Mesh::new(&points, &triangles).unwrap()
}

#[test]
fn each_phase_of_building_can_be_cancelled() {
    let builder = super::builder_of(&large_sheet());
    let phases = [
        "checking",
        "splitting",
        "welding",
        "mending",
        "sorting",
        "measuring",
        "connecting",
        "numbering",
        "indexing",
    ];
    assert_each_phase_cancels(&phases, |hook| {
        matches!(builder.clone().on_progress(hook).finish(), Err(Error::Cancelled))
    });
}

#[test]
fn each_phase_of_joining_seams_can_be_cancelled() {
    let rng = &mut Rng::with_seed(1);
    let soup = Soup::sheet(rng, 70, |x, y| [x as f64, y as f64, 0.0]);
    let mut builder = Builder::new();
    for corners in &soup.triangles {
        let first = builder.vertex_count();
        for &corner in corners {
            builder.push_vertex(soup.points[corner].map(|x| x + 1e-6 * rng.f64())).unwrap();
        }
        builder.push_face(&[first, first + 1, first + 2]).unwrap();
    }
    assert_each_phase_cancels(&["outlining", "matching", "stitching"], |hook| {
        matches!(builder.clone().on_progress(hook).finish(), Err(Error::Cancelled))
    });
}

#[test]
fn splitting_one_concave_polygon_can_be_cancelled() {
    // A comb with too few corners for a report, unless the search for its ears is counted.
    const TEETH: usize = 5000;
    let mut builder = Builder::new();
    for tooth in 0..TEETH {
        builder.push_vertex([1.0, tooth as f64, 0.0]).unwrap();
        builder.push_vertex([9.0, tooth as f64, 0.0]).unwrap();
    }
    builder.push_vertex([0.0, TEETH as f64, 0.0]).unwrap();
    builder.push_vertex([0.0, 0.0, 0.0]).unwrap();
    let outline: Vec<_> = (0..builder.vertex_count()).collect();
    builder.push_face(&outline).unwrap();
    assert_each_phase_cancels(&["splitting"], |hook| {
        matches!(builder.clone().on_progress(hook).finish(), Err(Error::Cancelled))
    });
}

#[test]
fn each_phase_of_a_field_can_be_cancelled_and_the_next_field_is_right() {
    let soup = large_sheet();
    let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();
    let many: Vec<_> = (0..soup.points.len()).step_by(3).map(Location::Vertex).collect();
    let others: Vec<_> = (1..soup.points.len()).step_by(7).map(Location::Vertex).collect();
    let expected = mesh.field(others.clone(), &Options::new()).unwrap();

    let mut solver = Solver::new(&mesh, &Options::new()).unwrap();
    // From here on, each field has a whole one before it to reset.
    assert_eq!(solver.field(others.clone()).unwrap(), expected);
    let phases = ["locating", "resetting", "starting", "searching", "collecting"];
    assert_each_phase_cancels(&phases, |hook| {
        let outcome = solver.with_progress(hook, |solver| solver.field(many.clone())).unwrap();
        assert_eq!(solver.field(others.clone()).unwrap(), expected);
        matches!(outcome, Outcome::Stopped(_))
    });
}

#[test]
fn each_phase_of_a_route_can_be_cancelled_and_the_next_route_is_right() {
    const STEPS: usize = 40_000;
    let mesh = zigzag(STEPS);
    let from = [0.0, 0.5, 0.0];
    let to = [STEPS as f64, 0.5, 0.0];
    let expected = mesh.route(from, to, &Options::new()).unwrap();
    let length = expected.clone().found().unwrap().length();

    let mut solver = Solver::new(&mesh, &Options::new()).unwrap();
    assert_eq!(solver.route(from, to).unwrap(), expected);
    assert_each_phase_cancels(&["resetting", "searching", "tracing"], |hook| {
        let outcome = solver.with_progress(hook, |solver| solver.route(from, to)).unwrap();
        assert_eq!(solver.route(from, to).unwrap(), expected);
        let Outcome::Stopped(partial) = outcome else { return false };
        assert!(partial.lower_bound() <= length);
        true
    });
}

#[test]
fn a_batch_can_be_cancelled() {
    let mesh = zigzag(10);
    let pairs = [[Location::Vertex(0), Location::Vertex(21)]; 100];
    assert_each_phase_cancels(&["queries"], |hook| {
        let options = Options::new().threads(1).on_progress(hook);
        matches!(mesh.distances(&pairs, &options).unwrap(), Outcome::Stopped(_))
    });
}

#[test]
fn each_phase_of_a_batch_with_a_shared_search_can_be_cancelled() {
    let mesh = zigzag(10);
    let pairs = vec![[Location::Vertex(0), Location::Vertex(21)]; 20_000];
    assert_each_phase_cancels(&["checking", "sorting", "queries"], |hook| {
        let options = Options::new().threads(1).on_progress(hook);
        matches!(mesh.distances(&pairs, &options).unwrap(), Outcome::Stopped(_))
    });
}

#[test]
fn each_phase_of_a_matrix_can_be_cancelled() {
    let mesh = zigzag(1);
    let many = 40_000;
    assert_each_phase_cancels(&["indexing", "rows"], |hook| {
        let options = Options::new().threads(1).on_progress(hook);
        let outcome = mesh
            .matrix(&[Location::Vertex(0); 9], &vec![1; many], &options, |_| Ok::<_, Error>(()));
        matches!(outcome.unwrap(), Outcome::Stopped(_))
    });
    assert_each_phase_cancels(&["checking", "rows"], |hook| {
        let options = Options::new().threads(1).on_progress(hook);
        let outcome =
            mesh.within(&vec![Location::Vertex(0); many], &[], &options, |_| Ok::<_, Error>(()));
        matches!(outcome.unwrap(), Outcome::Stopped(_))
    });
}

#[test]
fn a_matrix_can_be_cancelled_while_it_prepares() {
    let soup = super::hilly_box(&mut Rng::with_seed(1));
    let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();
    let vertices = Vec::from_iter(0..soup.points.len());
    let sources = Vec::from_iter(vertices.iter().copied().map(Location::Vertex));
    assert_each_phase_cancels(&["preparing", "rows"], |hook| {
        let options = Options::new().threads(1).on_progress(hook);
        let outcome = mesh.matrix(&sources, &vertices, &options, |_| Ok::<_, Error>(()));
        matches!(outcome.unwrap(), Outcome::Stopped(_))
    });
}
