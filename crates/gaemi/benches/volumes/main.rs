//! Times routes and fields beside dijkstra3d and the `pathfinding` crate, and prints the ratios.
//!
//! `cargo bench --bench volumes -- WORD` runs only the rows that contain WORD. Needs Python 3.

mod astar;
mod scenarios;
mod workloads;

use std::fs::{self, File};
use std::path::Path;
use std::time::Instant;

use gaemi::format::volume::{Contents, queries};
use gaemi::volume::{Field, Moves, Options, SliceOptions, Solver, Volume};
use gaemi_testkit::bench::{Peer, data_file, is_wanted, print_head, print_row, timed};
use workloads::Workload;

/// With diagonal steps, dijkstra3d's float32 sums drift by up to this share.
const PEER_DRIFT: f32 = 2e-2;
/// A Warframe scenario has 10,000 queries, of which this takes 50.
const QUERY_STRIDE: usize = 200;
const WARFRAME_TARGET: u32 = 10;

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/volumes/peer.py");
    let peer = Peer::new(folder, &["numpy", "dijkstra3d==1.15.2"], script);
    let file = folder.join("volume.raw").display().to_string();

    print_head();
    for workload in &workloads::ALL {
        time_workload(workload, &peer, &file);
    }
    for map in ["A1", "BC1"] {
        let name = format!("Warframe {map}, 50 routes");
        if is_wanted(&name)
            && let Some((contents, pairs)) = warframe(map)
        {
            time_warframe(&name, contents.volume(), &pairs);
        }
    }
    scenarios::time_all();
}

fn time_workload(workload: &Workload, peer: &Peer, file: &str) {
    let names = ["6-move field", "26-move field", "6-move route"]
        .map(|task| format!("{}, {task}", workload.name));
    if !names.iter().any(|name| is_wanted(name)) {
        return;
    }
    let Some((grid, ends)) = workload.make() else { return };
    let bytes: Vec<_> = grid.open.iter().map(|&open| u8::from(open)).collect();
    fs::write(file, &bytes).unwrap();
    let volume = Volume::from_slice(grid.shape, &bytes, &SliceOptions::new()).unwrap();
    let case = Case { volume, ends, peer, file };

    let [six_field, diagonal_field, route] = names;
    let [six_field_target, diagonal_field_target, route_target] = workload.targets;
    if is_wanted(&six_field) {
        let (field, ours) = case.time_field(&Options::new());
        print_row(&six_field, ours, six_field_target, || case.peer_field("field-6", &field, 0.0));
    }
    if is_wanted(&diagonal_field) {
        let options = Options::new().moves(Moves::TwentySix).cut_corners(true);
        let (field, ours) = case.time_field(&options.threads(1));
        let peer = || case.peer_field("field-26", &field, PEER_DRIFT);
        print_row(&diagonal_field, ours, diagonal_field_target, peer);
    }
    if is_wanted(&route) {
        let (length, ours) = case.time_route();
        print_row(&route, ours, route_target, || case.peer_route(length, workload.is_easy));
    }
}

/// A volume and two ends, loaded for gaemi and saved for dijkstra3d.
struct Case<'a> {
    volume: Volume,
    ends: [[usize; 3]; 2],
    peer: &'a Peer,
    file: &'a str,
}

impl Case<'_> {
    fn run_peer(&self, task: &str) -> Vec<Vec<f64>> {
        let triples = [self.volume.shape(), self.ends[0], self.ends[1]];
        let [shape, start, goal] = triples.map(|[a, b, c]| format!("{a},{b},{c}"));
        self.peer.run(&[task, self.file, &shape, &start, &goal])
    }

    fn time_field(&self, options: &Options) -> (Field, f64) {
        timed(|| self.volume.field(self.ends[0], options).unwrap().found().unwrap())
    }

    /// Also checks that the peer's field differs from ours by at most the share `tolerance`.
    fn peer_field(&self, task: &str, field: &Field, tolerance: f32) -> (&'static str, f64) {
        let theirs = self.run_peer(task)[0][0];

        let their_field = fs::read(format!("{}.out", self.file)).unwrap();
        assert_eq!(their_field.len(), size_of_val(field.distances()));
        for (&our_distance, &bytes) in field.distances().iter().zip(their_field.as_chunks().0) {
            let their_distance = f32::from_ne_bytes(bytes);
            let slack = tolerance * our_distance.min(their_distance);
            assert!(
                our_distance == their_distance || (our_distance - their_distance).abs() <= slack,
                "{our_distance} but {their_distance}"
            );
        }
        ("dijkstra3d", theirs)
    }

    /// The route's length, and the seconds.
    fn time_route(&self) -> (f64, f64) {
        let [start, goal] = self.ends;
        let (route, ours) = timed(|| self.volume.route(start, goal, &Options::new()).unwrap());
        (route.found().map_or(f64::INFINITY, |route| route.length()), ours)
    }

    /// The fastest peer that finds the same length; `pathfinding` alone if `is_easy`.
    fn peer_route(&self, length: f64, is_easy: bool) -> (&'static str, f64) {
        let (their_length, theirs) = timed(|| astar::six_moves(&self.volume, self.ends));
        assert_eq!(length, their_length);
        let mut fastest = ("pathfinding", theirs);
        if is_easy {
            return fastest;
        }
        for mode in self.run_peer("route") {
            let [theirs, their_length] = mode[..] else { panic!("expected a time and a length") };
            if their_length != length {
                eprintln!(
                    "a mode of dijkstra3d gives {their_length} for {length}, and is left out"
                );
            } else if theirs < fastest.1 {
                fastest = ("dijkstra3d", theirs);
            }
        }
        fastest
    }
}

/// A map and a sample of its scenario's queries, if its files are at hand.
fn warframe(map: &str) -> Option<(Contents, Vec<[[usize; 3]; 2]>)> {
    let contents = workloads::public(&format!("{map}.3dmap"))?;
    let scenario = File::open(data_file(&format!("{map}.3dmap.3dscen"))?).unwrap();
    let sample = queries(scenario, &contents).step_by(QUERY_STRIDE).map(Result::unwrap);
    let pairs = sample.map(|query| [query.start(), query.goal()]).collect();
    Some((contents, pairs))
}

fn time_warframe(name: &str, volume: &Volume, pairs: &[[[usize; 3]; 2]]) {
    let options = Options::new().moves(Moves::TwentySix);
    let (routes, ours) = timed(|| {
        let mut solver = Solver::new(volume, &options).unwrap();
        let route =
            |&[from, to]: &[[usize; 3]; 2]| solver.route(from, to).unwrap().found().unwrap();
        pairs.iter().map(route).collect::<Vec<_>>()
    });

    print_row(name, ours, WARFRAME_TARGET, || {
        let start = Instant::now();
        for (&ends, route) in pairs.iter().zip(routes) {
            match astar::all_moves(volume, ends) {
                Some(length) => assert!((length - route.length()).abs() < 1e-8),
                None => {
                    eprintln!("pathfinding gave up on {ends:?}, so that length is not compared")
                }
            }
        }
        ("pathfinding", start.elapsed().as_secs_f64())
    });
}
