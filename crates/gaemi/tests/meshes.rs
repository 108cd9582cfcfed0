//! Geodesics agree with brute force and with the box, and keep the laws of a distance.

use std::ops::ControlFlow;

use gaemi::Outcome;
use gaemi::surface::{Builder, Cuboid, Location, Mesh, Options, Solver};
use gaemi_testkit::soup::Soup;
use gaemi_testkit::{Rng, for_seeds};

fn builder_of(soup: &Soup) -> Builder {
    let mut builder = Builder::new();
    soup.points.iter().for_each(|&point| builder.push_vertex(point).unwrap());
    soup.triangles.iter().for_each(|corners| builder.push_face(corners).unwrap());
    builder
}

fn mesh_of(soup: &Soup) -> Mesh {
    Mesh::new(&soup.points, &soup.triangles).unwrap()
}

fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2])
}

#[track_caller]
fn assert_close(got: f64, expected: f64) {
    assert!(
        got == expected || (got - expected).abs() <= 1e-10 * got.min(expected) + 1e-10,
        "{got} for {expected}"
    );
}

/// The length of the route, once that has been checked to lie on its faces.
#[track_caller]
fn walk(solver: &mut Solver, soup: &Soup, from: [f64; 3], to: [f64; 3]) -> f64 {
    let Some(route) = solver.route(from, to).unwrap().found() else { return f64::INFINITY };
    let points = route.points();
    assert_eq!(route.faces().len() + 1, points.len());
    assert!(distance(points[0], from) + distance(points[points.len() - 1], to) < 1e-10);
    for (&[a, b], &face) in points.array_windows().zip(route.faces()) {
        assert!(
            a != b && soup.holds(face, a, 1e-10) && soup.holds(face, b, 1e-10),
            "{a:?} to {b:?} on {face}"
        );
    }
    let walked: f64 = points.array_windows().map(|&[a, b]| distance(a, b)).sum();
    assert!((walked - route.length()).abs() <= 1e-9 * walked + 1e-11);
    route.length()
}

fn field(solver: &mut Solver, from: [f64; 3]) -> Vec<f64> {
    solver.field([from]).unwrap().found().unwrap().distances().into()
}

#[test]
fn small_meshes_match_brute_force() {
    for_seeds(300, |rng| {
        let side = rng.usize(2..5);
        let soup = Soup::any(rng, side);
        let (mesh, from, to) = (mesh_of(&soup), soup.any_point(rng), soup.any_point(rng));
        let (solver, expected) =
            (&mut Solver::new(&mesh, &Options::new()).unwrap(), soup.distances(from, to));
        assert_close(walk(solver, &soup, from.1, to.1), expected[soup.points.len()]);
        let got = field(solver, from.1);
        soup.triangles
            .iter()
            .flatten()
            .for_each(|&vertex| assert_close(got[vertex], expected[vertex]));
    });
}

#[test]
fn a_box_as_a_mesh_agrees_with_the_ant() {
    for_seeds(300, |rng| {
        let (size, side, closed) =
            ([(); 3].map(|()| 30_f64.powf(rng.f64())), rng.usize(1..9), rng.bool());
        let soup = Soup::cuboid(rng, size, side);
        let mesh = builder_of(&soup).floor_closed(closed).finish().unwrap();
        let (cuboid, solver) = (
            Cuboid::new(size).unwrap().floor_closed(closed),
            &mut Solver::new(&mesh, &Options::new()).unwrap(),
        );
        for _ in 0..5 {
            let [from, to] = [(); 2].map(|()| soup.any_point(rng).1);
            if let Ok(route) = cuboid.route(from, to) {
                assert_close(walk(solver, &soup, from, to), route.length());
                assert_eq!(route.faces().len() + 1, route.points().len());
            }
        }
    });
}

#[test]
fn routes_are_symmetric_match_fields_and_keep_the_triangle_inequality() {
    for_seeds(150, |rng| {
        let side = rng.usize(2..18);
        let soup = Soup::any(rng, side);
        let (mesh, [a, b]) = (mesh_of(&soup), [(); 2].map(|()| soup.any_point(rng).1));
        let (solver, vertex) =
            (&mut Solver::new(&mesh, &Options::new()).unwrap(), soup.triangles[0][0]);
        let length = walk(solver, &soup, a, b);
        assert_close(walk(solver, &soup, b, a), length);
        let (from_a, from_b) = (field(solver, a), field(solver, b));
        assert_close(walk(solver, &soup, soup.points[vertex], a), from_a[vertex]);
        let limit = rng.f64() * side as f64;
        let near =
            mesh.field([a, b], &Options::new().max_distance(limit)).unwrap().found().unwrap();
        for ((&got, a), b) in near.distances().iter().zip(from_a).zip(from_b) {
            assert!(length <= a + b + 1e-9);
            assert_close(got, if a.min(b) <= limit { a.min(b) } else { f64::INFINITY });
        }
    });
}

#[test]
fn moving_and_scaling_change_nothing() {
    for_seeds(150, |rng| {
        let (side, scale) = (rng.usize(2..14), 10_f64.powi(rng.i32(-250..250)));
        let (soup, motion) = (Soup::any(rng, side), Soup::any_motion(rng, scale));
        let moved = mesh_of(&Soup {
            points: soup.points.iter().map(|&point| motion(point)).collect(),
            ..soup.clone()
        });
        let (mesh, [a, b]) = (mesh_of(&soup), [(); 2].map(|()| soup.any_point(rng).1));
        let [solver, moved] =
            &mut [&mesh, &moved].map(|mesh| Solver::new(mesh, &Options::new()).unwrap());
        let length = moved.length(motion(a), motion(b)).unwrap().found().unwrap_or(f64::INFINITY);
        assert_close(length / scale, walk(solver, &soup, a, b));
        field(moved, motion(a))
            .into_iter()
            .zip(field(solver, a))
            .for_each(|(got, expected)| assert_close(got / scale, expected));
    });
}

#[test]
fn splitting_faces_changes_nothing_even_into_slivers() {
    let check = |rng: &mut Rng| {
        let side = rng.usize(2..7);
        let mut soup = Soup::any(rng, side);
        if rng.bool() {
            let motion = Soup::any_motion(rng, 1.0);
            soup.points.iter_mut().for_each(|point| *point = motion(*point));
        }
        let mut fine = soup.clone();
        (0..rng.usize(..3 * soup.triangles.len())).for_each(|_| fine.split_one(rng));
        let builder = if rng.bool() { builder_of(&fine) } else { builder_of(&fine).weld_none() };
        let meshes = [mesh_of(&soup), builder.finish().unwrap()];
        let [solver, split] =
            &mut meshes.each_ref().map(|mesh| Solver::new(mesh, &Options::new()).unwrap());
        let [a, b] = [(); 2].map(|()| fine.any_point(rng).1);
        assert_close(walk(split, &fine, a, b), walk(solver, &soup, a, b));
        let (got, expected) = (field(split, a), field(solver, a));
        soup.triangles
            .iter()
            .flatten()
            .for_each(|&vertex| assert_close(got[vertex], expected[vertex]));
    };
    for_seeds(1000, check);
    // A source on a flat sliver, a closed speck the size of rounding, and a drifting hair.
    [3033, 8343, 12776].into_iter().for_each(|seed| check(&mut Rng::with_seed(seed)));
}

#[test]
fn closing_faces_is_the_same_as_leaving_them_out() {
    for_seeds(100, |rng| {
        let soup = Soup::any(rng, 6);
        let closed: Vec<_> = (1..soup.triangles.len()).filter(|_| rng.u8(..4) == 0).collect();
        let mut open = soup.clone();
        closed.iter().rev().for_each(|&face| _ = open.triangles.remove(face));
        let meshes =
            [builder_of(&soup).closed_faces(closed.clone()).finish().unwrap(), mesh_of(&open)];
        let [solver, without] =
            &mut meshes.each_ref().map(|mesh| Solver::new(mesh, &Options::new()).unwrap());
        let [a, b] = [(); 2].map(|()| open.any_point(rng).1);
        assert_close(walk(solver, &soup, a, b), walk(without, &open, a, b));
        let faces = solver.route(a, b).unwrap().found().map(|route| route.faces().to_vec());
        assert!(faces.into_iter().flatten().all(|face| !closed.contains(&face)));
    });
}

#[test]
fn a_flat_grid_has_straight_distances() {
    let soup = Soup::sheet(&mut Rng::with_seed(1), 60, |x, y| [x as f64, y as f64, 0.0]);
    let mesh = mesh_of(&soup);
    for from in [[0.0; 3], [30.0, 30.0, 0.0], [0.5, 0.5, 0.0]] {
        let got = field(&mut Solver::new(&mesh, &Options::new()).unwrap(), from);
        got.into_iter()
            .zip(&soup.points)
            .for_each(|(got, &point)| assert_close(got, distance(from, point)));
    }
}

#[test]
fn a_concave_polygon_is_walked_inside() {
    for_seeds(100, |rng| {
        // Bars of random heights side by side, as squares and as one outline.
        let heights: Vec<_> = (0..rng.usize(2..9)).map(|_| rng.usize(1..5)).collect();
        let (mut squares, mut outline) = (Soup::default(), vec![[heights.len(), 0], [0, 0]]);
        for (bar, &height) in heights.iter().enumerate() {
            (0..height).for_each(|up| {
                squares.add(&Soup::sheet(rng, 1, |x, y| [(bar + x) as f64, (up + y) as f64, 0.0]))
            });
            outline.extend([[bar, height], [bar + 1, height]]);
        }
        let (first, motion, mut builder) =
            (rng.usize(..outline.len()), Soup::any_motion(rng, 1.0), Builder::new());
        outline.rotate_left(first);
        outline
            .iter()
            .for_each(|&[x, y]| builder.push_vertex(motion([x as f64, y as f64, 0.0])).unwrap());
        builder.push_face(&(0..outline.len()).collect::<Vec<_>>()).unwrap();
        let ([a, b], options) = ([(); 2].map(|()| squares.any_point(rng).1), Options::new());
        let got = builder
            .finish()
            .unwrap()
            .route(motion(a), motion(b), &options)
            .unwrap()
            .found()
            .unwrap();
        assert_close(
            got.length(),
            mesh_of(&squares).route(a, b, &options).unwrap().found().unwrap().length(),
        );
    });
}

#[test]
fn cracks_are_welded_up_to_the_distance_given() {
    let rng = &mut Rng::with_seed(1);
    let mut soup = Soup::cuboid(rng, [1.0; 3], 2);
    soup.points.iter_mut().flatten().for_each(|value| *value += 1e-6 * rng.f64());
    let length = |builder: Builder| {
        let route =
            builder.finish().unwrap().route([0.0, 0.5, 0.5], [1.0, 0.5, 0.5], &Options::new());
        route.unwrap().found().map(|route| (route.length() * 1e4).round())
    };
    assert_eq!(length(builder_of(&soup)), None);
    assert_eq!(length(builder_of(&soup).weld(2e-6)), Some(2e4));
    assert!(builder_of(&soup).weld(9.0).finish().is_err());
}

#[test]
fn faces_of_no_area_can_be_walked_and_hold_no_search_up() {
    let points = [0.0, 1.0, 2.5, 3.0, 7.0].map(|x| [x, 0.0, 0.0]);
    let mesh =
        Mesh::new(&points, &[[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3], [3, 4, 4]]).unwrap();
    let solver = &mut Solver::new(&mesh, &Options::new()).unwrap();
    assert_eq!(field(solver, [0.5, 0.0, 0.0]), [0.5, 0.5, 2.0, 2.5, 6.5]);
    assert_eq!(solver.length([6.0, 1.0, 0.0], [2.0, 0.0, 0.0]).unwrap(), Outcome::Found(4.0));
}

#[test]
fn the_nearest_point_is_found() {
    for_seeds(50, |rng| {
        let soup = Soup::any(rng, 8);
        let (mesh, point) = (mesh_of(&soup), [(); 3].map(|()| 12.0 * rng.f64() - 2.0));
        let each = soup
            .triangles
            .iter()
            .map(|&corners| Mesh::new(&soup.points, &[corners]).unwrap().nearest(point).unwrap());
        let least = distance(mesh.nearest(point).unwrap(), point);
        assert_close(least, each.map(|found| distance(found, point)).fold(f64::INFINITY, f64::min));
        assert!((0..500).all(|_| distance(soup.any_point(rng).1, point) >= least - 1e-12));
    });
}

#[test]
fn bad_meshes_and_questions_are_errors() {
    let points = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    for triangles in [&[][..], &[[0, 1, 3]], &[[0, 1, usize::MAX]], &[[1, 1, 1]]] {
        assert!(Mesh::new(&points, triangles).is_err());
    }
    assert!(Builder::new().push_vertex([f64::NAN; 3]).is_err());
    let (mesh, options) = (Mesh::new(&points, &[[0, 1, 2]]).unwrap(), Options::new());
    assert!(mesh.route(Location::Vertex(3), [0.0; 3], &options).is_err());
    assert!(mesh.route([f64::INFINITY; 3], [0.0; 3], &options).is_err());
    assert!(mesh.route([1e280; 3], [0.0; 3], &options).is_ok());
    assert!(mesh.field([[0.0; 3]; 0], &options).is_err());
    assert!(mesh.field([[0.0; 3]], &options.max_distance(-1.0)).is_err());
}

#[test]
fn a_cancelled_search_gives_a_lower_bound_and_the_solver_lives_on() {
    let mesh = mesh_of(&Soup::cuboid(&mut Rng::with_seed(1), [1.0; 3], 60));
    let mut solver =
        Solver::new(&mesh, &Options::new().on_progress(|_| ControlFlow::Break(()))).unwrap();
    let Outcome::Stopped(partial) = solver.route([0.0, 0.5, 0.5], [1.0, 0.5, 0.5]).unwrap() else {
        panic!()
    };
    assert!((0.9..=2.0).contains(&partial.lower_bound()));
    assert!(matches!(solver.field([[0.0; 3]]).unwrap(), Outcome::Stopped(_)));
    assert_close(solver.length([0.0; 3], [0.0, 0.03, 0.04]).unwrap().found().unwrap(), 0.05);
}

#[test]
fn the_two_sides_of_a_double_sided_face_are_one_surface() {
    let points = [[0.0; 3], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
    let soup =
        Soup { points: points.into(), triangles: vec![[0, 1, 2], [0, 2, 3], [3, 2, 1], [3, 1, 0]] };
    for_seeds(50, |rng| {
        let (mesh, [a, b]) = (mesh_of(&soup), [(); 2].map(|()| soup.any_point(rng).1));
        assert_close(
            walk(&mut Solver::new(&mesh, &Options::new()).unwrap(), &soup, a, b),
            distance(a, b),
        );
    });
}

#[test]
fn rays_do_not_circle_a_needle_for_long() {
    let rim = (0..300).map(|nth| (f64::from(nth) * std::f64::consts::TAU / 300.0).sin_cos());
    let points: Vec<_> = rim.map(|(y, x)| [x, y, 0.0]).chain([[0.0, 0.0, 1e4]]).collect();
    let triangles: Vec<_> = (0..300).map(|nth| [nth, (nth + 1) % 300, 300]).collect();
    let got = field(
        &mut Solver::new(&Mesh::new(&points, &triangles).unwrap(), &Options::new()).unwrap(),
        points[0],
    );
    assert!((got[300] / 1e4_f64.hypot(1.0) - 1.0).abs() < 1e-12);
}

#[test]
fn windows_do_not_multiply_between_two_skins_of_one_hill() {
    let hill = |x, y| [x as f64, y as f64, (x as f64 / 3.0).sin() * (y as f64 / 4.0).cos()];
    let (rng, mut soup) = (&mut Rng::with_seed(1), Soup::default());
    let one = Soup::sheet(rng, 20, hill);
    (0..6).for_each(|_| soup.add(&Soup::sheet(rng, 20, hill)));
    soup.add(&one);
    let meshes = [mesh_of(&soup), mesh_of(&one)];
    let [both, single] =
        &mut meshes.each_ref().map(|mesh| Solver::new(mesh, &Options::new()).unwrap());
    let (got, upper) = (field(both, [0.0; 3]), field(single, [0.0; 3]));
    assert!(
        got.iter().zip(upper).all(|(&got, upper)| (0.99 * upper..=upper + 1e-10).contains(&got))
    );
    assert_close(walk(both, &soup, soup.points[440], [0.0; 3]), got[440]);
}
