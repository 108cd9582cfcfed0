//! Times searches with costs and with many sources beside dijkstra3d and scikit-image, and then
//! threads, faces and flat shapes beside gaemi's own usual case.
//!
//! `cargo bench --bench costs -- WORD` runs only the rows that contain WORD. Needs Python 3.

mod own;
mod workloads;

use std::fs;
use std::path::Path;

use gaemi::volume::{Field, Moves, Nearest, Options, SliceOptions, Solver, Sources, Step, Volume};
use gaemi_testkit::Rng;
use gaemi_testkit::bench::{Peer, is_wanted, print_head, print_row, timed};
use workloads::{SHAPE, SIDE, Workload};

/// dijkstra3d sums in float32, and drifts by up to this share.
const DIJKSTRA3D_DRIFT: f32 = 1e-4;
/// scikit-image sums in float64, so only the rounding to float32 is left.
const FLOAT32_ROUNDING: f32 = 2.0 * f32::EPSILON;
/// The share of cells that may go to another source than the peer's, by ties and by its drift.
const MAX_OTHER_LABELS: f64 = 0.05;
const SOURCE_COUNT: usize = 1000;

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/costs/peer.py");
    let bench = Bench {
        peer: Peer::new(folder, &["dijkstra3d==1.15.2", "scikit-image==0.26.0"], script),
        file: folder.join("costs.raw").display().to_string(),
    };
    print_head();
    for (name, make) in workloads::ALL {
        let workload = make();
        bench.time_costs(name, &workload, Moves::Six);
        bench.time_costs(name, &workload, Moves::TwentySix);
    }
    bench.time_nearest("empty", &vec![true; SIDE.pow(3)], 4);
    bench.time_nearest("pores", &workloads::pores(), 4);
    bench.time_nearest("vessels", &workloads::vessels(), 1);
    own::time_all();
}

/// The peers' rules: a diagonal step needs only its destination open.
fn options(moves: Moves) -> Options {
    Options::new().moves(moves).cut_corners(true).threads(1)
}

struct Bench {
    peer: Peer,
    /// The costs go to the peer in this file, and its arrays come back in files beside it.
    file: String,
}

impl Bench {
    fn time_costs(&self, name: &str, workload: &Workload, moves: Moves) {
        let volume = Volume::from_costs(SHAPE, &workload.costs, &SliceOptions::new()).unwrap();
        let [start, goal] = workload.ends;
        let count = if moves == Moves::Six { 6 } else { 26 };
        let run_peer = |task| self.run_peer(task, count, &workload.costs, &workload.ends);

        let enter_target = if moves == Moves::Six { 5 } else { 4 };
        for (step, task, peer, tolerance, target) in [
            (Step::Enter, "enter", "dijkstra3d", DIJKSTRA3D_DRIFT, enter_target),
            (Step::Mean, "mean", "`MCP_Geometric`", FLOAT32_ROUNDING, 15),
        ] {
            let row = format!("{name}, {count}-move field, `{task}`");
            if !is_wanted(&row) {
                continue;
            }
            let options = options(moves).step(step);
            let (field, ours) = timed(|| volume.field(start, &options).unwrap().found().unwrap());
            print_row(&row, ours, target, || {
                let theirs = run_peer(task)[0][0];
                self.compare_distances(&field, tolerance);
                (peer, theirs)
            });
        }

        let row = format!("{name}, {count}-move route, `enter`");
        if is_wanted(&row) {
            let options = options(moves).step(Step::Enter);
            let (route, ours) = timed(|| volume.route(start, goal, &options).unwrap());
            let cost = route.found().unwrap().cost();
            print_row(&row, ours, 4, || ("dijkstra3d", fastest_mode(&run_peer("route"), cost)));
        }
    }

    fn time_nearest(&self, name: &str, open: &[bool], target: u32) {
        let row = format!("{name}, 26-move field with the nearest of {SOURCE_COUNT} sources");
        if !is_wanted(&row) {
            return;
        }
        let volume = Volume::from_slice(SHAPE, open, &SliceOptions::new()).unwrap();
        let mut rng = Rng::with_seed(1);
        let any_cells = std::iter::repeat_with(|| SHAPE.map(|side| rng.usize(..side)));
        let cells: Vec<_> =
            any_cells.filter(|&cell| volume.is_open(cell)).take(SOURCE_COUNT).collect();
        let mut sources = Sources::new();
        for &cell in &cells {
            sources.push(cell).unwrap();
        }

        let options = options(Moves::TwentySix).nearest(true);
        let mut solver = Solver::new(&volume, &options).unwrap();
        let (field, ours) = timed(|| solver.field_from(&sources).unwrap().found().unwrap());
        print_row(&row, ours, target, || {
            let costs: Vec<_> =
                open.iter().map(|&open| if open { 1.0 } else { f32::INFINITY }).collect();
            let theirs = self.run_peer("nearest", 26, &costs, &cells)[0][0];
            self.compare_distances(&field, DIJKSTRA3D_DRIFT);
            self.compare_labels(&field, &cells);
            ("dijkstra3d", theirs)
        });
    }

    fn run_peer(
        &self,
        task: &str,
        moves: u32,
        costs: &[f32],
        cells: &[[usize; 3]],
    ) -> Vec<Vec<f64>> {
        fs::write(&self.file, bytemuck::cast_slice(costs)).unwrap();
        let mut arguments = vec![task.to_owned(), self.file.clone(), moves.to_string()];
        arguments.extend(cells.iter().map(|[i, j, k]| format!("{i},{j},{k}")));
        self.peer.run(&arguments.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn peer_array<T: bytemuck::Pod>(&self, name: &str) -> Vec<T> {
        let array =
            bytemuck::pod_collect_to_vec(&fs::read(format!("{}.{name}", self.file)).unwrap());
        assert_eq!(array.len(), SIDE.pow(3));
        array
    }

    fn compare_distances(&self, field: &Field, tolerance: f32) {
        for (&ours, theirs) in field.distances().iter().zip(self.peer_array::<f32>("distances")) {
            let slack = tolerance * ours.min(theirs);
            assert!(ours == theirs || (ours - theirs).abs() <= slack, "{ours} but {theirs}");
        }
    }

    fn compare_labels(&self, field: &Field, sources: &[[usize; 3]]) {
        let Some(Nearest::I32(ours)) = field.nearest() else { panic!("expected small labels") };
        // The peer numbers the sources in an order of its own.
        let theirs = self.peer_array::<i32>("labels");
        let their_label = |source: i32| {
            let [i, j, k] = sources[source as usize];
            theirs[(i * SIDE + j) * SIDE + k]
        };
        let pairs = ours.iter().zip(&theirs);
        let others =
            pairs.filter(|&(&ours, &theirs)| ours >= 0 && their_label(ours) != theirs).count();
        let share = others as f64 / field.reached_count() as f64;
        assert!(share <= MAX_OTHER_LABELS, "{share} of the labels differ");
    }
}

/// The least seconds among the peer's `modes` whose route has our `cost`, but for its drift.
fn fastest_mode(modes: &[Vec<f64>], cost: f64) -> f64 {
    let mut fastest = f64::INFINITY;
    for mode in modes {
        let [seconds, their_cost] = mode[..] else { panic!("expected a time and a cost") };
        assert!(their_cost >= cost * (1.0 - 1e-12), "the peer found {their_cost} for {cost}");
        if their_cost <= cost * (1.0 + f64::from(DIJKSTRA3D_DRIFT)) {
            fastest = fastest.min(seconds);
        } else {
            eprintln!("a mode of dijkstra3d gives {their_cost} for {cost}, and is left out");
        }
    }
    fastest
}
