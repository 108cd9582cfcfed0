//! Fields over what CAD programs export: fans of thousands of triangles, and long thin ones.

use std::f64::consts::TAU;

use gaemi::surface::{Location, Mesh, Options};
use gaemi_testkit::bench::{is_wanted, timed};
use gaemi_testkit::soup::Soup;
use glam::DVec3;

use crate::peer::{PEER_ERROR, Peers};
use crate::table::{Baseline, Target, assert_agree, print_row};

const FAN_SIDES: usize = 4000;
const ROD_SIDES: usize = 1000;
/// In radii.
const ROD_LENGTH: f64 = 1000.0;

/// pygeodesic is some millionths off on a rod, so there the closed form is the judge.
const PEER_ERROR_ON_ROD: f64 = 1e-4;
const OUR_ERROR: f64 = 1e-9;

/// Each field is from vertex 0.
pub(crate) fn measure(peers: &Peers) {
    for is_rounded in [false, true] {
        let precision = if is_rounded { "float32" } else { "float64" };
        // An STL file has its coordinates in 32 bits.
        let round = |value: f64| if is_rounded { f64::from(value as f32) } else { value };
        let exported = |soup: Soup| soup.moved(|point| point.map(round));

        for (shape, soup) in [("cone", cone()), ("cylinder", cylinder())] {
            let task = format!("field from the centre of a fan, {shape}, {precision}");
            if is_wanted(&task) {
                compare(peers, &task, &exported(soup), PEER_ERROR, 1.0);
            }
        }
        let task = format!("field over a long rod, {precision}");
        if is_wanted(&task) {
            let soup = exported(rod());
            let distances = compare(peers, &task, &soup, PEER_ERROR_ON_ROD, 2.0);
            assert_agree(&task, &distances, &rod_distances(&soup), OUR_ERROR);
        }
    }
}

/// Prints a row, and returns our distances. Neither time includes building the mesh.
fn compare(peers: &Peers, task: &str, soup: &Soup, error: f64, target: f64) -> Vec<f64> {
    let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();
    let options = Options::new().threads(1);
    let (field, seconds) = timed(|| mesh.field([Location::Vertex(0)], &options).unwrap());
    let distances = field.found().unwrap().into_distances();
    let theirs = peers.run(soup, "field", f64::INFINITY, &[0]);
    assert_agree(task, &distances, &theirs.rows[0], error);
    let baseline = Baseline { name: "pygeodesic", seconds: theirs.seconds };
    print_row(task, seconds, &baseline, Target::TimesAsFast(target));
    distances
}

/// Vertex 0 is the centre of its base.
fn cone() -> Soup {
    let mut soup = Soup { points: vec![[0.0; 3], [0.0, 0.0, 2.0]], triangles: Vec::new() };
    let rim = add_ring(&mut soup, FAN_SIDES, 0.0);
    add_fan(&mut soup, 0, &rim);
    add_fan(&mut soup, 1, &rim);
    soup
}

/// Vertex 0 is the centre of a cap.
fn cylinder() -> Soup {
    let mut soup = Soup { points: vec![[0.0; 3], [0.0, 0.0, 2.0]], triangles: Vec::new() };
    let [bottom, top] = [0.0, 2.0].map(|z| add_ring(&mut soup, FAN_SIDES, z));
    add_fan(&mut soup, 0, &bottom);
    add_fan(&mut soup, 1, &top);
    add_wall(&mut soup, &bottom, &top);
    soup
}

/// Its caps are fanned from a vertex of their rims, as vertex 0 is.
fn rod() -> Soup {
    let mut soup = Soup::default();
    let [bottom, top] = [0.0, ROD_LENGTH].map(|z| add_ring(&mut soup, ROD_SIDES, z));
    add_wall(&mut soup, &bottom, &top);
    for rim in [bottom, top] {
        add_fan(&mut soup, rim[0], &rim[1..ROD_SIDES]);
    }
    soup
}

/// The near rim is reached over the cap. The far one is reached over the wall, unrolled: on so long a
/// rod, a way over a cap costs more than it saves.
fn rod_distances(rod: &Soup) -> Vec<f64> {
    let rim: Vec<_> = rod.points[..ROD_SIDES].iter().copied().map(DVec3::from).collect();
    let mut distances: Vec<_> = rim.iter().map(|point| point.distance(rim[0])).collect();
    let side = |corner: usize| rim[corner].distance(rim[(corner + 1) % ROD_SIDES]);
    let perimeter: f64 = (0..ROD_SIDES).map(side).sum();
    let mut around: f64 = 0.0;
    for corner in 0..ROD_SIDES {
        distances.push(around.min(perimeter - around).hypot(ROD_LENGTH));
        around += side(corner);
    }
    distances
}

/// Adds a regular polygon of radius 1 at the height `z`. Returns its vertices, and the first again.
fn add_ring(soup: &mut Soup, sides: usize, z: f64) -> Vec<usize> {
    let first = soup.points.len();
    for corner in 0..sides {
        let (y, x) = (TAU * corner as f64 / sides as f64).sin_cos();
        soup.points.push([x, y, z]);
    }
    (0..=sides).map(|corner| first + corner % sides).collect()
}

fn add_fan(soup: &mut Soup, centre: usize, rim: &[usize]) {
    soup.triangles.extend(rim.array_windows().map(|&[a, b]| [centre, a, b]));
}

fn add_wall(soup: &mut Soup, bottom: &[usize], top: &[usize]) {
    for (&[a, b], &[d, c]) in bottom.array_windows().zip(top.array_windows()) {
        soup.triangles.extend([[a, b, c], [a, c, d]]);
    }
}
