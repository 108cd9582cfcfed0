//! Times fields and routes over meshes beside pygeodesic, and prints the ratios.
//!
//! `cargo bench --bench surfaces -- WORD` runs only the rows that contain WORD. Needs Linux and
//! Python 3.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use gaemi::surface::{Location, Mesh, Options, Solver};
use gaemi_testkit::Rng;
use gaemi_testkit::bench::{Peer, data_file, is_wanted, shown, timed};
use gaemi_testkit::soup::Soup;

/// Each mesh, and the target for its field.
const MESHES: [(&str, u32); 10] = [
    ("koala.obj", 10),
    ("mountain.obj", 10),
    ("spot.obj", 3),
    ("anchor_dense.off", 3),
    ("blobby-shuffled.off", 3),
    ("blobby_3cc.off", 3),
    ("mech-holes-shark.off", 3),
    ("featuretype.ply", 3),
    ("plate_holes.STL", 3),
    ("flat grid", 3),
];
const PAIRS: usize = 20;

fn main() {
    if let Ok(folder) = std::env::var("GAEMI_WEIGH") {
        return print_memory(&folder);
    }
    let folder = env!("CARGO_TARGET_TMPDIR");
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/surfaces/peer.py");
    let peer = Peer::new(folder.as_ref(), &["numpy", "pygeodesic==0.1.11"], script);
    println!(
        "| Task | Faces | pygeodesic | gaemi | Ratio | Target | Memory |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for (name, target) in MESHES {
        let tasks = [format!("{name}, field"), format!("{name}, {PAIRS} routes")];
        let Some(soup) = tasks.iter().any(|task| is_wanted(task)).then(|| load(name)).flatten()
        else {
            continue;
        };
        let corners: Vec<_> =
            soup.triangles.iter().flatten().map(|&corner| corner as i32).collect();
        fs::write(format!("{folder}/points.raw"), bytemuck::cast_slice(&soup.points)).unwrap();
        fs::write(format!("{folder}/triangles.raw"), bytemuck::cast_slice(&corners)).unwrap();
        let (mesh, count) = (Mesh::new(&soup.points, &soup.triangles).unwrap(), soup.points.len());
        let row = |task: &str,
                   vertices: &[usize],
                   (distances, ours): (Vec<f64>, f64),
                   target: u32| {
            let words: Vec<_> = vertices.iter().map(usize::to_string).collect();
            let kind = if vertices.len() == 1 { "field" } else { "routes" };
            let lines = peer
                .run(&[vec![folder, kind], words.iter().map(String::as_str).collect()].concat());
            compare(task, &distances, &lines[1]);
            let memory = match kind == "field" && target == 10 {
                true => format!("{:.0} of {:.0} MB", weigh(folder) / 1e6, lines[0][1] / 1e6),
                false => String::new(),
            };
            let (ratio, theirs, ours, faces) =
                (lines[0][0] / ours, shown(lines[0][0]), shown(ours), soup.triangles.len());
            println!(
                "| {task} | {faces} | {theirs} | {ours} | **{ratio:.1}x** | {target}x | {memory} |"
            );
        };
        if is_wanted(&tasks[0]) {
            row(&tasks[0], &[count / 3], timed(|| field(&mesh)), target);
        }
        if is_wanted(&tasks[1]) && target == 10 {
            let mut rng = Rng::with_seed(1);
            let vertices: Vec<_> = (0..2 * PAIRS).map(|_| rng.usize(..count)).collect();
            let routes = || {
                let mut solver = Solver::new(&mesh, &Options::new()).unwrap();
                let route = |ends: &[usize]| {
                    solver.route(Location::Vertex(ends[0]), Location::Vertex(ends[1]))
                };
                vertices
                    .chunks(2)
                    .map(route)
                    .map(|route| route.unwrap().found().unwrap().length())
                    .collect()
            };
            row(&tasks[1], &vertices, timed(routes), 20);
        }
    }
}

/// The mesh's largest part, with its equal points shared and no unused ones. The peer fails on more than
/// one part, and does not pass a pinch.
fn load(name: &str) -> Option<Soup> {
    if name == "flat grid" {
        return Some(Soup::sheet(&mut Rng::with_seed(1), 100, |x, y| [x as f64, y as f64, 0.0]));
    }
    let contents = gaemi::format::surface::read(File::open(data_file(name)?).unwrap()).unwrap();
    let (mesh, mut soup, mut numbers) =
        (contents.into_builder().finish().unwrap(), Soup::default(), HashMap::new());
    for corners in largest_part(mesh.triangles().collect()) {
        let number = |corner: usize| {
            *numbers.entry(corner).or_insert_with(|| {
                soup.points.push(mesh.vertices()[corner]);
                soup.points.len() - 1
            })
        };
        let corners = corners.map(number);
        soup.triangles.push(corners);
    }
    Some(soup)
}

/// The most triangles that are joined by edges, in their order.
fn largest_part(triangles: Vec<[usize; 3]>) -> Vec<[usize; 3]> {
    let edges = |at: usize| {
        [0, 1, 2]
            .map(|side| (triangles[at][side], triangles[at][(side + 1) % 3]))
            .map(|(a, b)| (a.min(b), a.max(b)))
    };
    let (mut beside, mut largest) = (HashMap::<_, Vec<_>>::new(), BTreeSet::new());
    (0..triangles.len()).for_each(|at| {
        edges(at).into_iter().for_each(|edge| beside.entry(edge).or_default().push(at))
    });
    for first in 0..triangles.len() {
        let (mut part, mut stack) = (BTreeSet::new(), vec![first]);
        while let Some(at) = stack.pop() {
            part.insert(at);
            stack.extend(edges(at).iter().filter_map(|edge| beside.remove(edge)).flatten());
        }
        largest = std::cmp::max_by_key(largest, part, BTreeSet::len);
    }
    largest.into_iter().map(|at| triangles[at]).collect()
}

fn field(mesh: &Mesh) -> Vec<f64> {
    let field = mesh.field([Location::Vertex(mesh.vertices().len() / 3)], &Options::new());
    field.unwrap().found().unwrap().distances().into()
}

fn compare(task: &str, ours: &[f64], theirs: &[f64]) {
    assert_eq!(ours.len(), theirs.len());
    for (&ours, &theirs) in ours.iter().zip(theirs) {
        // The peer's tolerances are absolute.
        assert!((ours - theirs).abs() <= 1e-7 * ours.min(theirs), "{task}: {ours} but {theirs}");
    }
}

/// The bytes that building the mesh in `folder` and its field adds to a fresh process.
fn weigh(folder: &str) -> f64 {
    let run =
        Command::new(std::env::current_exe().unwrap()).env("GAEMI_WEIGH", folder).output().unwrap();
    String::from_utf8(run.stdout).unwrap().parse().unwrap()
}

fn print_memory(folder: &str) {
    let resident = |key: &str| {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        1024.0
            * status
                .split_once(key)
                .unwrap()
                .1
                .split_whitespace()
                .next()
                .unwrap()
                .parse::<f64>()
                .unwrap()
    };
    let read = |name: &str| fs::read(format!("{folder}/{name}.raw")).unwrap();
    let points: Vec<[f64; 3]> = bytemuck::pod_collect_to_vec(&read("points"));
    let corners: Vec<[u32; 3]> = bytemuck::pod_collect_to_vec(&read("triangles"));
    let triangles: Vec<_> =
        corners.iter().map(|corners| corners.map(|corner| corner as usize)).collect();
    let before = resident("VmRSS:");
    field(&Mesh::new(&points, &triangles).unwrap());
    print!("{}", resident("VmHWM:") - before);
}
