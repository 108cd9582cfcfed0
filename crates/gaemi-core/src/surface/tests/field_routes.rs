//! A field's routes lie on the surface, begin at the nearest source and have the field's lengths.

use std::cell::Cell;

use gaemi_testkit::soup::Soup;
use gaemi_testkit::{Rng, for_seeds};

use super::builder_of;
use super::thin::any_spindle;
use crate::Error;
use crate::surface::route::distance;
use crate::surface::search::SEARCHED_LEGS;
use crate::surface::{Location, Mesh, Options, Solver};

/// Checks the route to every vertex, from some vertices and points of `soup`. Points may be off by
/// `slack`.
fn check_routes(rng: &mut Rng, soup: &Soup, mesh: &Mesh, slack: f64) {
    let corners: Vec<_> =
        (0..soup.points.len()).filter(|&vertex| mesh.is_on_open_face(vertex)).collect();
    let has_points = rng.bool();
    let count = rng.choice([1, 1, 2, 6]).unwrap();
    let any_source = |_| match has_points && rng.bool() {
        true => Location::Point(soup.any_point(rng).1),
        false => Location::Vertex(corners[rng.usize(..corners.len())]),
    };
    let sources: Vec<_> = (0..count).map(any_source).collect();
    let limit = if rng.u8(..4) == 0 { f64::from(rng.u8(..6)) } else { f64::INFINITY };
    let options = Options::new().nearest(true).max_distance(limit);
    let field_with = |options| mesh.field(sources.clone(), &options).unwrap().found().unwrap();
    let field = field_with(options.clone().routes(true));
    assert_eq!(field, field_with(options));

    for (vertex, &goal) in soup.points.iter().enumerate() {
        let route = field.route_to(vertex).unwrap();
        assert_eq!(route.as_ref().map(|route| route.length()), field.distance(vertex));
        let Some(route) = route else { continue };
        let source = mesh.snap(sources[field.nearest_source(vertex).unwrap()]).unwrap().point();
        let points = route.points();
        assert!(distance(points[0], source) + distance(points[points.len() - 1], goal) < slack);
        assert_eq!(route.faces().len() + 1, points.len());
        let mut walked = 0.0;
        for (&[a, b], &face) in points.array_windows().zip(route.faces()) {
            let is_on_face = soup.holds(face, a, slack) && soup.holds(face, b, slack);
            assert!(a != b && is_on_face, "{a:?} to {b:?} on {face}");
            walked += distance(a, b);
        }
        let length = route.length();
        assert!((walked - length).abs() <= 1e-9 * length + slack, "{walked} for {length}");
    }
}

/// Checks the routes on soups from `any_soup`, and that hardly any needed a search.
fn check_soups(seeds: u64, slack: f64, any_soup: impl Fn(&mut Rng) -> Soup) {
    let routes = Cell::new(0);
    SEARCHED_LEGS.set(0);
    for_seeds(seeds, |rng| {
        let soup = any_soup(rng);
        check_routes(rng, &soup, &builder_of(&soup).weld_none().finish().unwrap(), slack);
        routes.set(routes.get() + soup.points.len());
    });
    let [routes, searched] = [routes.get(), SEARCHED_LEGS.get()];
    assert!(searched <= routes / 1000, "{searched} legs of {routes} routes were searched");
}

#[test]
fn routes_are_right_over_saddles_holes_and_non_manifold_edges() {
    check_soups(300, 1e-10, |rng| {
        let side = rng.usize(2..14);
        Soup::any(rng, side)
    });
}

#[test]
fn routes_are_right_over_slivers() {
    let any_soup = |rng: &mut Rng| Soup::any_with_slivers(rng).1;
    check_soups(500, 1e-10, any_soup);
    // Here a leg that is walked back comes out too long.
    let rng = &mut Rng::with_seed(712);
    let soup = any_soup(rng);
    check_routes(rng, &soup, &builder_of(&soup).weld_none().finish().unwrap(), 1e-10);
}

#[test]
fn routes_are_right_over_bundles_of_thin_triangles() {
    check_soups(3, 1e-10, |rng| any_spindle(rng, 2.0));
}

/// A flat or terraced grid, perhaps with holes, on which many routes tie or touch vertices.
fn any_grid(rng: &mut Rng) -> Soup {
    let side = rng.usize(4..30);
    let step = rng.choice([0.0, 0.0, 1.0]).unwrap();
    let mut soup =
        Soup::sheet(rng, side, |x, y| [x as f64, y as f64, step * (x / 5).max(y / 7) as f64]);
    let share_of_holes = rng.choice([0.0, 0.01, 0.1]).unwrap();
    soup.triangles.retain(|_| rng.f64() >= share_of_holes);
    if rng.bool() { soup.moved(Soup::any_motion(rng, 1.0)) } else { soup }
}

#[test]
fn routes_are_right_on_regular_grids() {
    check_soups(100, 1e-10, any_grid);
}

#[test]
fn routes_are_right_far_from_the_origin() {
    check_soups(50, 1e-7, |rng| any_grid(rng).moved(|point| point.map(|at| at + 4e6)));
}

#[test]
fn routes_outlive_their_mesh_and_later_searches() {
    let soup = Soup::cuboid(&mut Rng::with_seed(1), [1.0; 3], 4);
    let mesh = builder_of(&soup).finish().unwrap();
    let mut solver = Solver::new(&mesh, &Options::new().routes(true)).unwrap();
    let field = solver.field([[0.0, 0.3, 0.4]]).unwrap().found().unwrap();
    let routes = || (0..soup.points.len()).map(|vertex| field.route_to(vertex).unwrap().unwrap());
    let before: Vec<_> = routes().collect();
    assert!(solver.route([0.0; 3], [1.0; 3]).unwrap().found().is_some());
    assert!(solver.field([[1.0; 3]]).unwrap().found().is_some());
    drop(solver);
    drop(mesh);
    assert!(routes().eq(before));
}

#[test]
fn a_route_needs_the_option_and_a_vertex() {
    let mesh = Mesh::new(&[[0., 0., 0.], [4., 0., 0.], [0., 3., 0.]], &[[0, 1, 2]]).unwrap();
    let field_with = |options| mesh.field([[0.0; 3]], &options).unwrap().found().unwrap();
    assert!(matches!(field_with(Options::new()).route_to(1), Err(Error::Invalid { .. })));
    let error = field_with(Options::new().routes(true)).route_to(3).unwrap_err();
    assert_eq!(error, Error::NoSuchVertex { vertex: 3, count: 3 });
}
