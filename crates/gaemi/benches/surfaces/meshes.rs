//! The meshes of the benchmark, in a form that the peer can take too.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};

use gaemi_testkit::Rng;
use gaemi_testkit::bench::data_file;
use gaemi_testkit::soup::Soup;

/// The name of the one mesh that is made here, and not read from a file.
pub(crate) const FLAT_GRID: &str = "flat grid";

/// The mesh's largest part, with its equal points shared and no unused ones. The peer fails on more than
/// one part, and does not pass a pinch. There is none if its file is missing.
pub(crate) fn load(name: &str) -> Option<Soup> {
    if name == FLAT_GRID {
        return Some(Soup::sheet(&mut Rng::with_seed(1), 100, |x, y| [x as f64, y as f64, 0.0]));
    }
    let file = File::open(data_file(name)?).unwrap();
    let mesh = gaemi::format::surface::read(file).unwrap().into_builder().finish().unwrap();
    let triangles: Vec<_> = mesh.triangles().collect();

    let mut soup = Soup::default();
    let mut new_numbers = HashMap::new();
    for triangle in largest_part(&triangles) {
        let corners = triangles[triangle].map(|vertex| {
            *new_numbers.entry(vertex).or_insert_with(|| {
                soup.points.push(mesh.vertices()[vertex]);
                soup.points.len() - 1
            })
        });
        soup.triangles.push(corners);
    }
    Some(soup)
}

/// The numbers of the most triangles that are joined by edges.
fn largest_part(triangles: &[[usize; 3]]) -> BTreeSet<usize> {
    let edges_of = |triangle: usize| {
        let [a, b, c] = triangles[triangle];
        [[a, b], [b, c], [c, a]].map(|[from, to]| [from.min(to), from.max(to)])
    };
    let mut on_edge = HashMap::<_, Vec<_>>::new();
    for triangle in 0..triangles.len() {
        for edge in edges_of(triangle) {
            on_edge.entry(edge).or_default().push(triangle);
        }
    }

    // A flood from each triangle. It uses up the edges that it crosses, so no part is flooded twice.
    let mut largest = BTreeSet::new();
    for first in 0..triangles.len() {
        let mut part = BTreeSet::new();
        let mut stack = vec![first];
        while let Some(triangle) = stack.pop() {
            part.insert(triangle);
            for edge in edges_of(triangle) {
                stack.extend(on_edge.remove(&edge).unwrap_or_default());
            }
        }
        if part.len() >= largest.len() {
            largest = part;
        }
    }
    largest
}

/// Writes `soup` into `folder` as raw arrays, for the peer and for [`read_raw`].
pub(crate) fn write_raw(folder: &str, soup: &Soup) {
    let corners: Vec<_> = soup.triangles.iter().flatten().map(|&corner| corner as i32).collect();
    fs::write(format!("{folder}/points.raw"), bytemuck::cast_slice(&soup.points)).unwrap();
    fs::write(format!("{folder}/triangles.raw"), bytemuck::cast_slice(&corners)).unwrap();
}

pub(crate) fn read_raw(folder: &str) -> Soup {
    let read = |name: &str| fs::read(format!("{folder}/{name}.raw")).unwrap();
    let points = bytemuck::pod_collect_to_vec(&read("points"));
    let corners: Vec<[u32; 3]> = bytemuck::pod_collect_to_vec(&read("triangles"));
    let triangles = corners.iter().map(|corners| corners.map(|corner| corner as usize)).collect();
    Soup { points, triangles }
}
