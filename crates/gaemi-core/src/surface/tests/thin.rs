//! The special treatment of thin triangles changes the work, and never a distance.

use std::f64::consts::TAU;
use std::sync::Arc;

use gaemi_testkit::soup::Soup;
use gaemi_testkit::{Rng, for_seeds};

use crate::surface::topology::{Topology, TriangleKind, VertexKind};
use crate::surface::{Mesh, Options};

/// A tube of thin triangles along z, with a fan at one end or at both. Its rims are exact, off by
/// as little as in an STL file, or so rough that half their vertices are saddles.
pub(super) fn any_spindle(rng: &mut Rng, length: f64) -> Soup {
    let sides = rng.usize(330..400);
    let roughness = [0.0, 1e-7, 1e-3][rng.usize(..3)];
    let mut soup = Soup::default();
    for (radius, z) in [(1.0, 0.0), ([1.0, 0.7][rng.usize(..2)], length)] {
        for corner in 0..sides {
            let (y, x) = (corner as f64 * TAU / sides as f64).sin_cos();
            soup.points.push([radius * x, radius * y, z].map(|at| at + roughness * rng.f64()));
        }
    }
    let off_centre = [0.0, 1e-4, 0.3][rng.usize(..3)];
    soup.points.extend([[off_centre, 0.0, -rng.f64()], [0.0, 0.0, length]]);
    let is_closed = rng.bool();
    for a in 0..sides {
        let b = (a + 1) % sides;
        soup.triangles.extend([[a, b, sides + b], [a, sides + b, sides + a], [b, a, 2 * sides]]);
        if is_closed {
            soup.triangles.push([sides + a, sides + b, 2 * sides + 1]);
        }
    }
    soup
}

/// Asserts that a field and a route are the same after `change` to the mesh.
fn check_against(rng: &mut Rng, soup: &Soup, change: impl Fn(&mut Topology)) {
    let build = || Mesh::new(&soup.points, &soup.triangles).unwrap();
    let mesh = build();
    let mut changed = build();
    change(Arc::get_mut(&mut changed.topology).unwrap());

    let fan_centre = soup.points[soup.points.len() - 2];
    let from = [fan_centre, soup.points[0], soup.any_point(rng).1][rng.usize(..3)];
    let to = soup.any_point(rng).1;
    let answers = |mesh: &Mesh| {
        let mut answers =
            mesh.field([from], &Options::new()).unwrap().found().unwrap().into_distances();
        answers.push(mesh.route(from, to, &Options::new()).unwrap().found().unwrap().length());
        answers
    };
    for (got, expected) in answers(&mesh).into_iter().zip(answers(&changed)) {
        assert!(
            got == expected || (got - expected).abs() <= 1e-9 * expected,
            "{got} for {expected}"
        );
    }
}

#[test]
fn comparing_the_windows_in_a_bundle_keeps_every_distance() {
    for_seeds(12, |rng| {
        let soup = any_spindle(rng, 2.0);
        check_against(rng, &soup, |topology| {
            let triangles = &mut topology.triangles;
            assert!(triangles.iter().any(|triangle| triangle.kind == TriangleKind::Bundled));
            for triangle in
                triangles.iter_mut().filter(|triangle| triangle.kind == TriangleKind::Bundled)
            {
                triangle.kind = TriangleKind::Regular;
            }
        });
    });
}

#[test]
fn trusting_needles_gives_the_distances_of_taking_them_for_slivers() {
    for_seeds(4, |rng| {
        let length = 10_f64.powf(3.3 + 1.8 * rng.f64());
        let soup = any_spindle(rng, length);
        check_against(rng, &soup, |topology| {
            topology.vertex_kinds.fill(VertexKind::Singular);
            for triangle in &mut topology.triangles {
                triangle.kind = TriangleKind::Irregular;
            }
        });
    });
}
