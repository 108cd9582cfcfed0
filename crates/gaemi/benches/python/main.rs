//! Times the Python package beside the library and beside dijkstra3d, and proves the table of
//! equivalent calls in `docs/python.md`.
//!
//! `cargo bench --bench python` needs Python 3, and installs the package from this repository.

use std::fs;
use std::path::Path;

use gaemi::volume::{Field, Options, SliceOptions, Volume};
use gaemi_testkit::Rng;
use gaemi_testkit::bench::{Peer, shown, timed};

const SIDE: usize = 256;
const WALL_SHARE: f64 = 0.3;
const PEERS: [&str; 4] =
    ["dijkstra3d==1.15.2", "scikit-image==0.26.0", "pygeodesic==0.1.11", "tvb-gdist==2.9.2"];

/// The two sides take turns, so that a slow spell of the machine is unlikely to hit only one.
const TURNS: usize = 3;

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let library = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = library.join("../..").display().to_string();
    let packages = [&PEERS[..], &[&root]].concat();
    let timings = Peer::new(folder, &packages, library.join("benches/python/timings.py"));
    let equivalents = timings.with_script(library.join("benches/python/equivalents.py"));

    let mut rng = Rng::with_seed(1);
    let mut cells: Vec<bool> = (0..SIDE.pow(3)).map(|_| rng.f64() >= WALL_SHARE).collect();
    // The first row is open, so the start is not shut in.
    cells[..SIDE].fill(true);
    let file = folder.join("python.raw").display().to_string();
    fs::write(&file, bytemuck::cast_slice(&cells)).unwrap();

    println!("| Task | Beside | Its time | From Python | Ratio |");
    println!("|---|---|--:|--:|--:|");
    for order in ["C", "Fortran"] {
        time_field(&timings, &file, &cells, order);
    }
    let seconds = timings.run(&["route", &file, "C"])[0][0];
    println!("| a route of 10 steps in a built volume | | | {:.1} µs | |", seconds * 1e6);

    let rows = equivalents.run(&[&format!("{root}/docs/python.md")])[0][0];
    println!("\nAll {rows} pairs of equivalent calls agree.");
}

fn time_field(timings: &Peer, file: &str, cells: &[bool], order: &str) {
    let slice_options = SliceOptions::new().fortran_order(order == "Fortran");
    let array_to_array = || {
        let volume = Volume::from_slice([SIDE; 3], cells, &slice_options).unwrap();
        volume.field([0; 3], &Options::new().threads(1)).unwrap().found().unwrap()
    };
    let mut rust = f64::INFINITY;
    let mut python = f64::INFINITY;
    for _ in 0..TURNS {
        let (field, seconds) = timed(array_to_array);
        rust = rust.min(seconds);
        let answer = &timings.run(&["field", file, order])[0];
        python = python.min(answer[0]);
        assert_eq!(answer[1], sum_of_distances(&field));
    }
    let task = format!("6-move field, {order} order");
    let times = format!("{} | {}", shown(rust), shown(python));
    println!("| {task} | the Rust library | {times} | **{:.2}** times as long |", python / rust);

    let answer = &timings.run(&["dijkstra3d", file, order])[0];
    let times = format!("{} | {}", shown(answer[0]), shown(answer[1]));
    println!("| {task} | dijkstra3d | {times} | **{:.1}x** |", answer[0] / answer[1]);
}

/// The distances are whole numbers, so this is exact in any order.
fn sum_of_distances(field: &Field) -> f64 {
    field.distances().iter().filter(|distance| distance.is_finite()).copied().map(f64::from).sum()
}
