//! Times routes and fields beside dijkstra3d and the `pathfinding` crate, and prints the ratios.
//!
//! `cargo bench --bench volumes -- WORD` runs only the rows that contain WORD. Needs Python 3.

mod astar;
mod workloads;

use std::fs::{self, File};
use std::path::Path;
use std::time::Instant;

use gaemi::format::volume::queries;
use gaemi::volume::{Moves, Options, Solver, Volume};
use gaemi_testkit::bench::{Peer, data_file, is_wanted, shown, timed};

const TASKS: [&str; 3] = ["6-move field", "26-move field", "6-move route"];

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/volumes/peer.py");
    let peer = Peer::new(folder, &["numpy", "dijkstra3d==1.15.2"], script);
    let file = folder.join("volume.raw").display().to_string();
    println!("| Task | Peer | Its time | gaemi | Ratio | Target |\n|---|---|--:|--:|--:|--:|");

    for workload in &workloads::ALL {
        let names = TASKS.map(|task| format!("{}, {task}", workload.name));
        let made = names.iter().any(|name| is_wanted(name)).then(|| workload.make());
        let Some((grid, ends)) = made.flatten() else { continue };
        let volume = Volume::from_fn(grid.shape, |cell| grid.is_open(cell)).unwrap();
        fs::write(&file, grid.open.iter().map(|&open| u8::from(open)).collect::<Vec<_>>()).unwrap();
        let [shape, start, goal] =
            [grid.shape, ends[0], ends[1]].map(|[a, b, c]| format!("{a},{b},{c}"));
        let run_peer = |task| peer.run(&[task, &file, &shape, &start, &goal]);

        let diagonal = Options::new().moves(Moves::TwentySix).cut_corners(true);
        for (task, (word, options)) in
            [("field-6", Options::new()), ("field-26", diagonal)].iter().enumerate()
        {
            if is_wanted(&names[task]) {
                let (field, ours) =
                    timed(|| volume.field(ends[0], options).unwrap().found().unwrap());
                let theirs = run_peer(word)[0][0];
                compare_fields(field.distances(), &fs::read(format!("{file}.out")).unwrap(), task);
                row(&names[task], "dijkstra3d", theirs, ours, workload.targets[task]);
            }
        }
        if is_wanted(&names[2]) {
            let (route, ours) = timed(|| volume.route(ends[0], ends[1], &Options::new()).unwrap());
            let length = route.found().map_or(f64::INFINITY, |route| route.length());
            let (their_length, seconds) = timed(|| astar::six_moves(&volume, ends));
            assert_eq!(length, their_length);
            let mut best = ("pathfinding", seconds);
            for mode in if workload.is_easy { Vec::new() } else { run_peer("route") } {
                if mode[1] != length {
                    eprintln!(
                        "a mode of dijkstra3d gives {} for {length}, and is left out",
                        mode[1]
                    );
                } else if mode[0] < best.1 {
                    best = ("dijkstra3d", mode[0]);
                }
            }
            row(&names[2], best.0, best.1, ours, workload.targets[2]);
        }
    }
    for map in ["A1", "BC1"] {
        let name = format!("Warframe {map}, 50 routes");
        if let Some([theirs, ours]) = is_wanted(&name).then(|| warframe(map)).flatten() {
            row(&name, "pathfinding", theirs, ours, 10);
        }
    }
}

fn row(task: &str, peer: &str, theirs: f64, ours: f64, target: u32) {
    let (ratio, theirs, ours) = (theirs / ours, shown(theirs), shown(ours));
    println!("| {task} | {peer} | {theirs} | {ours} | **{ratio:.1}x** | {target}x |");
}

fn compare_fields(ours: &[f32], theirs: &[u8], task: usize) {
    // With diagonal steps, the peer's float32 sums drift.
    let tolerance = [0.0, 2e-2][task];
    assert_eq!(4 * ours.len(), theirs.len());
    for (&ours, &theirs) in ours.iter().zip(theirs.as_chunks().0) {
        let theirs = f32::from_ne_bytes(theirs);
        assert!(
            ours == theirs || (ours - theirs).abs() <= tolerance * ours.min(theirs),
            "{ours} but {theirs}"
        );
    }
}

/// The peer's and our total time for every 200th query.
fn warframe(map: &str) -> Option<[f64; 2]> {
    let contents = workloads::public(&format!("{map}.3dmap"))?;
    let scenario = File::open(data_file(&format!("{map}.3dmap.3dscen"))?).unwrap();
    let sample = queries(scenario, &contents).step_by(200).map(Result::unwrap);
    let pairs: Vec<_> = sample.map(|query| [query.start(), query.goal()]).collect();
    let (volume, options) = (contents.volume(), Options::new().moves(Moves::TwentySix));
    let (routes, ours) = timed(|| {
        let mut solver = Solver::new(volume, &options).unwrap();
        pairs
            .iter()
            .map(|&[from, to]| solver.route(from, to).unwrap().found().unwrap())
            .collect::<Vec<_>>()
    });
    let start = Instant::now();
    for (&ends, route) in pairs.iter().zip(routes) {
        assert!(
            astar::all_moves(volume, ends)
                .is_none_or(|length| (length - route.length()).abs() < 1e-8)
        );
    }
    Some([start.elapsed().as_secs_f64(), ours])
}
