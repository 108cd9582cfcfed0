//! Times fields and routes over meshes beside pygeodesic, and prints the ratios. Two tables come
//! first: routes that are traced from a field beside the field alone, and two threads beside one.
//!
//! `cargo bench --bench surfaces -- WORD` runs only the rows that contain WORD. Needs Linux and
//! Python 3.

mod meshes;

use std::fs;
use std::path::Path;
use std::process::Command;

use gaemi::surface::{Field, Location, Mesh, Options, Solver};
use gaemi_testkit::Rng;
use gaemi_testkit::bench::{Peer, is_wanted, shown, timed};

/// The large meshes get a field with its memory, and routes.
const LARGE_MESHES: [&str; 2] = ["koala.obj", "mountain.obj"];
/// The small ones get only a field.
const SMALL_MESHES: [&str; 8] = [
    "spot.obj",
    "anchor_dense.off",
    "blobby-shuffled.off",
    "blobby_3cc.off",
    "mech-holes-shark.off",
    "featuretype.ply",
    "plate_holes.STL",
    meshes::FLAT_GRID,
];

/// How many times as fast as the peer each task should be.
const LARGE_FIELD_TARGET: u32 = 13;
const SMALL_FIELD_TARGET: u32 = 3;
const ROUTES_TARGET: u32 = 20;

const ROUTE_COUNT: usize = 20;
/// A field with this many routes from it should take at most twice as long as the field alone.
const TRACED_COUNT: usize = 500;
/// Where the mesh in hand is kept for other processes.
const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");
/// With this variable set, the program only measures the memory for that mesh.
const WEIGH: &str = "GAEMI_WEIGH";

/// What one program did with a task.
struct Run {
    distances: Vec<f64>,
    seconds: f64,
}

fn main() {
    if std::env::var_os(WEIGH).is_some() {
        return print_memory();
    }
    println!("| Task | Faces | Field | Keeping routes | Tracing them | Ratio | At most |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for name in LARGE_MESHES {
        measure_tracing(name);
    }
    println!("\n| Task | Faces | One thread | Two | Ratio | Target |");
    println!("|---|--:|--:|--:|--:|--:|");
    for name in LARGE_MESHES {
        measure_threads(name);
    }
    println!();

    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/surfaces/peer.py");
    let peer = Peer::new(FOLDER.as_ref(), &["numpy", "pygeodesic==0.1.11"], script);
    println!("| Task | Faces | pygeodesic | gaemi | Ratio | Target | Memory |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for name in LARGE_MESHES.into_iter().chain(SMALL_MESHES) {
        measure(&peer, name);
    }
}

/// Prints the time of a field beside that of one that keeps its routes, and traces some.
fn measure_tracing(name: &str) {
    let task = format!("{name}, {TRACED_COUNT} traced");
    let Some(soup) = is_wanted(&task).then(|| meshes::load(name)).flatten() else { return };
    let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();
    let mut rng = Rng::with_seed(1);
    let goals: Vec<_> = (0..TRACED_COUNT).map(|_| rng.usize(..soup.points.len())).collect();
    let with_routes = one_thread().routes(true);

    let (_, alone) = timed(|| field(&mesh, &one_thread()));
    let (_, keeping) = timed(|| field(&mesh, &with_routes));
    let (routes, tracing) = timed(|| {
        let field = field(&mesh, &with_routes);
        goals.iter().map(|&goal| field.route_to(goal).unwrap().unwrap()).collect::<Vec<_>>()
    });
    for route in routes {
        let segment = |&[a, b]: &[[f64; 3]; 2]| (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2]);
        let walked: f64 = route.points().array_windows().map(segment).sum();
        assert!((walked - route.length()).abs() <= 1e-9 * walked, "{task}: walked {walked}");
    }
    let times = [alone, keeping, tracing].map(shown).join(" | ");
    println!("| {task} | {} | {times} | **{:.2}x** | 2x |", mesh.faces().len(), tracing / alone);
}

fn measure_threads(name: &str) {
    let task = format!("{name}, two threads");
    let Some(soup) = is_wanted(&task).then(|| meshes::load(name)).flatten() else { return };
    let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();
    let [(on_one, first), (on_two, second)] =
        [1, 2].map(|threads| timed(|| field(&mesh, &Options::new().threads(threads))));
    assert!(on_one == on_two, "{task}: the threads changed the answer");
    let times = [first, second].map(shown).join(" | ");
    println!("| {task} | {} | {times} | **{:.2}x** | 1.4x |", mesh.faces().len(), first / second);
}

/// Prints the rows of one mesh.
fn measure(peer: &Peer, name: &str) {
    let is_large = LARGE_MESHES.contains(&name);
    let field_task = format!("{name}, field");
    let routes_task = format!("{name}, {ROUTE_COUNT} routes");
    if !is_wanted(&field_task) && !is_wanted(&routes_task) {
        return;
    }
    let Some(soup) = meshes::load(name) else { return };
    meshes::write_raw(FOLDER, &soup);
    let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();

    if is_wanted(&field_task) {
        let (distances, seconds) = timed(|| field(&mesh, &one_thread()).into_distances());
        let ours = Run { distances, seconds };
        let (theirs, their_bytes) = run_peer(peer, "field", &[source_of(&mesh)]);
        if is_large {
            let memory = format!("{:.0} of {:.0} MB", weigh() / 1e6, their_bytes.unwrap() / 1e6);
            print_row(&field_task, &mesh, &ours, &theirs, LARGE_FIELD_TARGET, &memory);
        } else {
            print_row(&field_task, &mesh, &ours, &theirs, SMALL_FIELD_TARGET, "");
        }
    }
    if is_wanted(&routes_task) && is_large {
        let mut rng = Rng::with_seed(1);
        let ends: Vec<_> = (0..2 * ROUTE_COUNT).map(|_| rng.usize(..soup.points.len())).collect();
        let (distances, seconds) = timed(|| routes(&mesh, &ends));
        let ours = Run { distances, seconds };
        let (theirs, _) = run_peer(peer, "routes", &ends);
        print_row(&routes_task, &mesh, &ours, &theirs, ROUTES_TARGET, "");
    }
}

/// An arbitrary vertex, the same for every run.
fn source_of(mesh: &Mesh) -> usize {
    mesh.vertices().len() / 3
}

fn one_thread() -> Options {
    Options::new().threads(1)
}

fn field(mesh: &Mesh, options: &Options) -> Field {
    mesh.field([Location::Vertex(source_of(mesh))], options).unwrap().found().unwrap()
}

/// The length of the route between each two of the vertices `ends`.
fn routes(mesh: &Mesh, ends: &[usize]) -> Vec<f64> {
    let mut solver = Solver::new(mesh, &Options::new()).unwrap();
    let mut lengths = Vec::new();
    for pair in ends.chunks(2) {
        let outcome = solver.route(Location::Vertex(pair[0]), Location::Vertex(pair[1])).unwrap();
        lengths.push(outcome.found().unwrap().length());
    }
    lengths
}

/// The peer's run of a `task` on these `vertices`, and the bytes that it needed if it says so.
fn run_peer(peer: &Peer, task: &str, vertices: &[usize]) -> (Run, Option<f64>) {
    let numbers: Vec<_> = vertices.iter().map(usize::to_string).collect();
    let mut arguments = vec![FOLDER, task];
    arguments.extend(numbers.iter().map(String::as_str));
    let lines = peer.run(&arguments);
    let costs = &lines[0];
    (Run { distances: lines[1].clone(), seconds: costs[0] }, costs.get(1).copied())
}

/// Checks that the answers agree, and prints the times.
fn print_row(task: &str, mesh: &Mesh, ours: &Run, theirs: &Run, target: u32, memory: &str) {
    assert_eq!(ours.distances.len(), theirs.distances.len());
    for (&ours, &theirs) in ours.distances.iter().zip(&theirs.distances) {
        // This is looser than our own error, because the peer's tolerances are absolute.
        assert!((ours - theirs).abs() <= 1e-7 * ours.min(theirs), "{task}: {ours} but {theirs}");
    }
    println!(
        "| {task} | {} | {} | {} | **{:.1}x** | {target}x | {memory} |",
        mesh.faces().len(),
        shown(theirs.seconds),
        shown(ours.seconds),
        theirs.seconds / ours.seconds,
    );
}

/// The bytes that building the mesh in hand and its field adds to a fresh process.
fn weigh() -> f64 {
    let output = Command::new(std::env::current_exe().unwrap()).env(WEIGH, "1").output().unwrap();
    String::from_utf8(output.stdout).unwrap().parse().unwrap()
}

/// The other end of [`weigh`].
fn print_memory() {
    let soup = meshes::read_raw(FOLDER);
    let before = process_bytes("VmRSS:");
    field(&Mesh::new(&soup.points, &soup.triangles).unwrap(), &one_thread());
    let peak = process_bytes("VmHWM:");
    print!("{}", peak - before);
}

/// One of the sizes that Linux reports for this process.
fn process_bytes(key: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let (_, after_key) = status.split_once(key).unwrap();
    let kibibytes: f64 = after_key.split_whitespace().next().unwrap().parse().unwrap();
    1024.0 * kibibytes
}
