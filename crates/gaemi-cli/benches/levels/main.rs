//! Times `route` beside a plain search, and `check` beside `gaemi keys`, and prints the ratios. Each
//! row first compares gaemi's answer with one that was found in another way.
//!
//! `cargo bench --bench levels -- WORD` runs only the rows that contain WORD.

mod bfs;
mod reference;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use gaemi::format::level::{Legend, read};
use gaemi::level::{Goal, Level, Lock, Options, Verdict};
use gaemi_testkit::bench::{is_wanted, shown, timed};
use gaemi_testkit::contest::Vault;
use gaemi_testkit::dungeon::Dungeon;
use gaemi_testkit::{Grid, Rng};
use serde_json::Value;

/// The share of the open cells of a checked map that are keys, doors and treasure.
const THING_SHARE: f64 = 0.1;
const LETTERS: u8 = 26;

/// The side doors of a hall. One more leads to the exit.
const HALL_DOORS: usize = 16;

fn main() {
    println!("| Task | Peer | Its time | gaemi | Ratio | Target |");
    println!("|---|---|--:|--:|--:|--:|");
    for (name, loops, target) in [("tree", 0, 500), ("ten loops", 10, 50)] {
        for seed in 1..=3 {
            let task = format!("route, 26 keys, {name}, seed {seed}");
            if is_wanted(&task) {
                let maze = Dungeon::key_maze(&mut Rng::with_seed(seed), loops);
                time_route(&task, &maze, target);
            }
        }
    }

    for (name, side) in [("30% walls", 1000), ("30% walls", 4000), ("maze", 1000), ("maze", 4000)] {
        let task = format!("check, {side} x {side}, {name}");
        if is_wanted(&task) {
            let rng = &mut Rng::with_seed(1);
            let shape = [1, side, side];
            let grid =
                if name == "maze" { Grid::maze(rng, shape) } else { Grid::random(rng, shape, 0.3) };
            time_check(&task, &Vault::furnish(rng, &grid, THING_SHARE, LETTERS));
        }
    }

    // Each side door gives its key back, so no order of doors can hurt.
    time_hall("a key behind each", 'a', 1, None);
    // The exit is lost once all keys are spent on side doors, and not before.
    time_hall("16 keys for 17 doors", '$', HALL_DOORS, Some(HALL_DOORS));
}

fn level_of(text: &str) -> Level {
    read(text.as_bytes(), &Legend::default()).expect("the level is valid").into_level()
}

/// Times the shortest walk to all keys of a maze. It must keep the rules, and be as long as the
/// reference says, whether or not the peer finishes.
fn time_route(task: &str, maze: &Dungeon, target: u32) {
    let level = level_of(&maze.text());
    let options = Options::new().goal(Goal::Keys);
    let (outcome, ours) = timed(|| level.route(&options).expect("the level has a goal"));
    let route = outcome.found().expect("the default budget is enough");
    let width = maze.shape[2];
    assert!(maze.is_won_by(route.points()), "{task}");
    assert_eq!(Some(route.length()), reference::all_keys(&maze.symbols, width), "{task}");

    let start = Instant::now();
    let answer = bfs::all_keys(&maze.symbols, width);
    let theirs = start.elapsed().as_secs_f64();
    let over = match answer {
        bfs::Answer::Exactly(steps) => {
            assert_eq!(route.length(), steps, "{task}");
            ""
        }
        bfs::Answer::MoreThan(steps) => {
            assert!(route.length() > steps, "{task}");
            "over "
        }
    };
    let ratio = theirs / ours;
    println!(
        "| {task} | BFS | {over}{} | {} | **{over}{ratio:.0}x** | {target}x |",
        shown(theirs),
        shown(ours)
    );
}

/// Times `level check` and `keys` on one map, as whole processes. Both must find as many treasures as
/// the test kit's plain flood.
fn time_check(task: &str, vault: &Vault) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let write =
        |name, bytes: &[u8]| fs::write(folder.join(name), bytes).expect("it can be written");
    write("keys.txt", format!("1\n{}", vault.text()).as_bytes());
    write("level.txt", &vault.rows.join(&b'\n'));
    let run = |arguments: &str| {
        let mut gaemi = Command::new(env!("CARGO_BIN_EXE_gaemi"));
        gaemi.current_dir(folder).args(arguments.split(' '));
        gaemi.output().expect("gaemi starts").stdout
    };

    let check = "level check level.txt --start outside --goal treasure --threads 1";
    let (keys_answer, theirs) = timed(|| run("keys keys.txt --threads 1"));
    let (_, ours) = timed(|| run(check));

    let expected = vault.documents();
    assert_eq!(keys_answer, format!("{expected}\n").as_bytes(), "{task}");
    assert_eq!(treasures_in_rounds(&run(&format!("{check} --json"))), expected, "{task}");
    let ratio = ours / theirs;
    println!(
        "| {task} | `gaemi keys` | {} | {} | **{ratio:.1}x as long** | 3x |",
        shown(theirs),
        shown(ours)
    );
}

/// The number of treasures that the JSON report of a check finds.
fn treasures_in_rounds(json: &[u8]) -> usize {
    let report: Value = serde_json::from_slice(json).expect("the report is JSON");
    let length = |list: &Value| list.as_array().expect("it is a list").len();
    let rounds = report["rounds"].as_array().expect("the report has rounds");
    rounds.iter().map(|round| length(&round["treasure"])).sum()
}

/// Times the check of a hall with `keys` single-use keys, and `behind` each side door. Its shortest
/// soft-lock, which follows from how it is built, must have `soft_lock_doors`.
///
/// ```text
/// #$#$#$
/// #A#A#A
/// @aaa...A>
/// ```
fn time_hall(name: &str, behind: char, keys: usize, soft_lock_doors: Option<usize>) {
    let task = format!("check, hall of {HALL_DOORS} doors, {name}");
    if !is_wanted(&task) {
        return;
    }
    let rooms = format!("#{behind}").repeat(HALL_DOORS);
    let doors = "#A".repeat(HALL_DOORS);
    let hall = format!("@{:.<width$}A>", "a".repeat(keys), width = doors.len());
    let level = level_of(&[rooms, doors, hall].join("\n"));
    let options = Options::new().spent(Lock::from_letter('a'));

    let (check, ours) = timed(|| level.check(&options).expect("the level has a goal"));
    let verdict = if soft_lock_doors.is_some() { Verdict::SoftLock } else { Verdict::Safe };
    assert_eq!(check.verdict(), verdict, "{task}");
    assert_eq!(check.soft_lock().map(<[_]>::len), soft_lock_doors, "{task}");
    println!("| {task} | | | {} | exact | exact |", shown(ours));
}
