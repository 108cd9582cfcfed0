//! A raster of heights has the right triangles, wherever it lies.

use gaemi_testkit::for_seeds;

use crate::surface::Location::Vertex;
use crate::surface::route::distance;
use crate::surface::{Builder, Mesh, Options};
use crate::{Error, Outcome};

const HOLE: f64 = f64::NAN;

fn faces_of(heights: [f64; 4], scale: f64) -> Vec<Vec<usize>> {
    let mesh = Mesh::from_heights([2, 2], &heights.map(|z| z * scale), [scale; 2]).unwrap();
    mesh.faces().map(Iterator::collect).collect()
}

#[test]
fn a_quad_is_split_along_its_shorter_diagonal_at_any_scale() {
    for scale in [1e-200, 1.0, 1e200] {
        assert_eq!(faces_of([1., 0., 0., 0.], scale), [[0, 1, 2], [1, 3, 2]]);
        assert_eq!(faces_of([0., 1., 0., 0.], scale), [[0, 1, 3], [0, 3, 2]]);
    }
}

#[test]
fn a_quad_with_one_hole_is_the_triangle_of_its_other_corners() {
    for hole in 0..4 {
        let mut heights = [0.0; 4];
        heights[hole] = HOLE;
        let mut corners = faces_of(heights, 1.0).concat();
        corners.sort_unstable();
        assert!(corners.into_iter().eq((0..4).filter(|&corner| corner != hole)));
    }
}

#[test]
fn a_slope_has_straight_distances_in_a_maps_or_the_earths_coordinates() {
    for_seeds(30, |rng| {
        let shape = [rng.usize(2..30), rng.usize(2..30)];
        let corner = rng.choice([[0.0; 3], [5e5, 4e6, 0.0], [6e6, 1e6, -2e6]]).unwrap();
        let size = rng.choice([0.1, 1.0, 30.0]).unwrap();
        let slope = [rng.f64(), rng.f64()];
        let builder = Builder::from_raster(shape, |row, column| {
            let [x, y] = [column as f64 * size, row as f64 * size];
            Some([corner[0] + x, corner[1] - y, corner[2] + slope[0] * x + slope[1] * y])
        });
        let mesh = builder.unwrap().finish().unwrap();
        let source = rng.usize(..mesh.vertices().len());
        let field = mesh.field([Vertex(source)], &Options::new()).unwrap().found().unwrap();
        for (&point, got) in mesh.vertices().iter().zip(field.distances()) {
            let expected = distance(mesh.vertices()[source], point);
            assert!((got - expected).abs() <= 1e-9 * expected, "{got} for {expected}");
        }
    });
}

#[test]
fn a_hole_keeps_its_number_and_is_no_end() {
    let mesh = Mesh::from_heights([2, 3], &[HOLE, 0., 0., 0., 0., 7.], [3., 4.]).unwrap();
    assert_eq!(mesh.vertices()[5], [8., 3., 7.]);
    let route_with = |options| mesh.route(Vertex(0), Vertex(5), &options);
    assert_eq!(route_with(Options::new()), Err(Error::NoOpenVertex { vertex: 0 }));
    assert_eq!(route_with(Options::new().snap_vertices(false)), Ok(Outcome::Unreachable));
    assert!(route_with(Options::new().snap_vertices(true)).is_err());
    let field = mesh.field([Vertex(1)], &Options::new().routes(true)).unwrap().found().unwrap();
    assert_eq!(field.route_to(0), Ok(None));
}

#[test]
fn bad_rasters_are_errors_that_say_what_is_wrong() {
    let flat = [0.0; 4];
    for (shape, heights, spacing, cause) in [
        ([2, 3], flat, [1., 1.], "there are 4 heights"),
        ([1, 4], flat, [1., 1.], "at least 2 x 2"),
        ([2, 2], flat, [1., 0.], "spacing"),
        ([2, 2], flat, [f64::NAN, 1.], "spacing"),
        ([2, 2], [0., 0., f64::INFINITY, 0.], [1., 1.], "row 1, column 0"),
        ([2, 2], [0., HOLE, HOLE, 0.], [1., 1.], "no surface"),
    ] {
        let message = Mesh::from_heights(shape, &heights, spacing).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(Builder::from_raster([usize::MAX; 2], |_, _| None).is_err());
}
