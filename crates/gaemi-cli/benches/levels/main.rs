//! Times `route` beside a plain search, and `check` beside `gaemi keys`, and prints the ratios.
//!
//! `cargo bench --bench levels -- WORD` runs only the rows that contain WORD.

mod bfs;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use gaemi::format::level::{Legend, read};
use gaemi::level::{Goal, Lock, Options, Verdict};
use gaemi_testkit::bench::{is_wanted, shown, timed};
use gaemi_testkit::contest::Vault;
use gaemi_testkit::dungeon::Dungeon;
use gaemi_testkit::{Grid, Rng};

fn main() {
    println!("| Task | Peer | Its time | gaemi | Ratio | Target |\n|---|---|--:|--:|--:|--:|");
    for (name, loops, target) in [("tree", 0, 500), ("ten loops", 10, 50)] {
        for seed in 1..=3 {
            let task = format!("route, 26 keys, {name}, seed {seed}");
            if is_wanted(&task) {
                time_route(&task, &Dungeon::key_maze(&mut Rng::with_seed(seed), loops), target);
            }
        }
    }
    for (name, side) in [("30% walls", 1000), ("30% walls", 4000), ("maze", 1000), ("maze", 4000)] {
        let task = format!("check, {side} x {side}, {name}");
        if is_wanted(&task) {
            let (rng, shape) = (&mut Rng::with_seed(1), [1, side, side]);
            let grid =
                if name == "maze" { Grid::maze(rng, shape) } else { Grid::random(rng, shape, 0.3) };
            time_check(&task, &Vault::furnish(rng, &grid, 0.1, 26));
        }
    }
    for (name, room, keys) in [("a key behind each", "#a", 1), ("16 keys for 17 doors", "#$", 16)] {
        let task = format!("check, hall of 16 doors, {name}");
        if is_wanted(&task) {
            let text =
                format!("{}\n{}\n@{:.<32}A>", room.repeat(16), "#A".repeat(16), "a".repeat(keys));
            let level = read(text.as_bytes(), &Legend::default()).unwrap().into_level();
            let options = Options::new().spent(Lock::from_letter('a'));
            let (verdict, ours) = timed(|| level.check(&options).unwrap().verdict());
            assert_ne!(verdict, Verdict::Stopped);
            println!("| {task} | | | {} | exact | exact |", shown(ours));
        }
    }
}

fn time_route(task: &str, maze: &Dungeon, target: u32) {
    let level = read(maze.text().as_bytes(), &Legend::default()).unwrap().into_level();
    let (route, ours) =
        timed(|| level.route(&Options::new().goal(Goal::Keys)).unwrap().found().unwrap());
    assert!(maze.is_won_by(route.points()));
    let start = Instant::now();
    let length = bfs::all_keys(&maze.symbols, maze.shape[2]);
    let theirs = start.elapsed().as_secs_f64();
    assert!(length.is_none_or(|length| length == route.length()));
    let over = if length.is_none() { "over " } else { "" };
    let (ratio, theirs, ours) = (theirs / ours, shown(theirs), shown(ours));
    println!("| {task} | BFS | {over}{theirs} | {ours} | **{over}{ratio:.0}x** | {target}x |");
}

fn time_check(task: &str, vault: &Vault) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::write(folder.join("keys.txt"), format!("1\n{}", vault.text())).unwrap();
    fs::write(folder.join("level.txt"), vault.rows.join(&b'\n')).unwrap();
    let run = |arguments: &str| {
        let mut gaemi = Command::new(env!("CARGO_BIN_EXE_gaemi"));
        gaemi.current_dir(folder).args(arguments.split(' ')).output().unwrap().stdout
    };
    let check = "level check level.txt --start outside --goal treasure --threads 1";
    let ((count, theirs), (_, ours)) =
        (timed(|| run("keys keys.txt --threads 1")), timed(|| run(check)));
    let report: serde_json::Value =
        serde_json::from_slice(&run(&format!("{check} --json"))).unwrap();
    let found = |round: &serde_json::Value| round["treasure"].as_array().unwrap().len();
    let total: usize = report["rounds"].as_array().unwrap().iter().map(found).sum();
    assert_eq!(count, format!("{total}\n").as_bytes());
    let (ratio, theirs, ours) = (ours / theirs, shown(theirs), shown(ours));
    println!("| {task} | `gaemi keys` | {theirs} | {ours} | **{ratio:.1}x as long** | 3x |");
}
