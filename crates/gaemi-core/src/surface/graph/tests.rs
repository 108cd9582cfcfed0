//! The graph gives the distances of the general search, whether it pays or not.

use gaemi_testkit::soup::Soup;
use gaemi_testkit::{Rng, for_seeds};

use super::{GraphSearch, SaddleGraph, Scene};
use crate::progress::Hook;
use crate::surface::options::UnusedVertex;
use crate::surface::search::{Targets, WindowSearch};
use crate::surface::topology::{SurfacePoint, TriangleKind};
use crate::surface::{Location, Mesh};

/// Far more than any of these meshes needs.
const MAX_CROSSINGS: usize = 10_000_000;

/// A surface that may be stretched, turned, split into thin triangles, or rounded as in an STL file.
fn any_soup(rng: &mut Rng) -> Soup {
    let side = rng.usize(2..14);
    let mut soup = Soup::any(rng, side);
    for _ in 0..[0, 0, 3][rng.usize(..3)] {
        soup.split_one(rng);
    }
    let stretch = [1.0, 1.0, 7.0, 300.0][rng.usize(..4)];
    soup = soup.moved(|[x, y, z]| [stretch * x, y, z]);
    if rng.bool() {
        soup = soup.moved(Soup::any_motion(rng, 1.0));
    }
    if rng.bool() {
        soup = soup.moved(|point| point.map(|coordinate| f64::from(coordinate as f32)));
    }
    soup
}

fn any_regular_mesh(rng: &mut Rng) -> (Soup, Mesh) {
    loop {
        let soup = any_soup(rng);
        let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();
        if mesh.topology.triangles.iter().all(|triangle| triangle.kind == TriangleKind::Regular) {
            return (soup, mesh);
        }
    }
}

fn any_points(soup: &Soup, mesh: &Mesh, rng: &mut Rng) -> Vec<SurfacePoint> {
    let count = [0, 40][rng.usize(..2)];
    let locate = |_| {
        let point = Location::Point(soup.any_point(rng).1);
        mesh.locate_or_skip(point, UnusedVertex::Skipped).unwrap()
    };
    (0..count).flat_map(locate).filter(|point| !point.is_vertex).collect()
}

#[test]
fn rows_over_the_graph_are_those_of_the_general_search() {
    for_seeds(150, |rng| {
        let hook = &Hook::default();
        let (soup, mesh) = any_regular_mesh(rng);
        let topology = &*mesh.topology;
        let points = any_points(&soup, &mesh, rng);
        let targets = Targets::new(points.clone(), hook).unwrap();
        let limit =
            if rng.bool() { f64::INFINITY } else { 5.0 * rng.f64() * topology.longest_edge };
        let scene = Scene::new(topology, &targets, limit, MAX_CROSSINGS, hook).unwrap();
        let graph = SaddleGraph::build(scene, usize::MAX, 1, hook).unwrap().unwrap();

        let vertex_count = topology.points.len() as u32;
        let vertices = (0..vertex_count).map(|vertex| topology.at_vertex(vertex));
        let nodes: Vec<_> = vertices.chain(points).collect();
        let mut search = GraphSearch::new(&graph).unwrap();
        let mut general = WindowSearch::new(topology).unwrap();
        for _ in 0..8 {
            let source = rng.u32(..vertex_count);
            let mut row = vec![f64::INFINITY; nodes.len()];
            for (node, distance) in search.row(source, hook).unwrap().unwrap() {
                row[node as usize] = distance;
            }
            let start = [topology.at_vertex(source)];
            let expected = general.distances_to(topology, &start, nodes.clone(), hook).unwrap();
            for (node, (point, expected)) in nodes.iter().zip(expected).enumerate() {
                let corners = topology.triangle(point.edge).sides.map(|side| side.start);
                let from_corner = |corner: u32| {
                    row[corner as usize] + topology.point(corner).distance(point.position)
                };
                let got = match point.is_vertex {
                    true => row[node],
                    false => corners.map(from_corner).into_iter().fold(row[node], f64::min),
                };
                let is_close = got == expected || (got - expected).abs() <= 1e-10 * expected;
                assert!(is_close || expected.min(got) > limit, "{got} for {expected}");
            }
        }
    });
}

#[test]
fn too_many_legs_or_crossings_give_no_graph() {
    let soup = Soup::sheet(&mut Rng::with_seed(1), 6, |x, y| [x as f64, y as f64, 0.0]);
    let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();
    let hook = &Hook::default();
    let targets = Targets::new(Vec::new(), hook).unwrap();
    let is_built = |max_legs, max_crossings| {
        let scene = Scene::new(&mesh.topology, &targets, f64::INFINITY, max_crossings, hook);
        SaddleGraph::build(scene.unwrap(), max_legs, 2, hook).unwrap().is_some()
    };
    assert!(is_built(10_000, 10_000));
    assert!(!is_built(100, 10_000));
    assert!(!is_built(10_000, 10));
}
