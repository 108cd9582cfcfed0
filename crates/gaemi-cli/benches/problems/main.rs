//! Times `gaemi escape` and `gaemi keys` beside the textbook C++ programs, and prints the ratios.
//!
//! `cargo bench --bench problems -- WORD` runs only the rows that contain WORD. Needs `g++`,
//! and Unix for the CPU times.

mod workloads;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use gaemi_testkit::Rng;
use gaemi_testkit::bench::is_wanted;

use workloads::Workload;

/// The cases in a file: so many that starting a process hardly counts.
const CASES: usize = 2000;
/// How often each program is run.
const ROUNDS: usize = 7;

fn main() {
    println!("| Cases | C++ | gaemi | Ratio | Target | Portable |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (seed, workload) in (0..).zip(&workloads::ALL) {
        let name = format!("{}, {}", workload.problem, workload.name);
        if is_wanted(&name) {
            time_workload(&name, workload, seed);
        }
    }
}

fn time_workload(name: &str, workload: &Workload, seed: u64) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let problem = workload.problem;
    let input = folder.join(format!("{problem}-{seed}.txt"));
    fs::write(&input, input_text(workload, seed)).expect("the input can be written");

    // With no kernel named, gaemi takes the fastest.
    let gaemi = |kernel: &str| {
        let mut gaemi = Command::new(env!("CARGO_BIN_EXE_gaemi"));
        gaemi.args([problem, "--threads", "1"]).env("GAEMI_KERNEL", kernel);
        gaemi
    };
    let baseline = Command::new(compile(problem, folder));
    let programs = [baseline, gaemi(""), gaemi("portable")];
    let [theirs, ours, portable] = least_times(programs, &input);
    println!(
        "| {name} | {:.0} ms | {:.1} ms | **{:.1}x** | {}x | {:.1}x |",
        theirs * 1e3,
        ours * 1e3,
        theirs / ours,
        workload.target,
        theirs / portable,
    );
}

fn input_text(workload: &Workload, seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let cases: String = (0..CASES).map(|_| (workload.case)(&mut rng)).collect();
    if workload.problem == "keys" { format!("{CASES}\n{cases}") } else { cases + "0 0 0\n" }
}

/// Builds a problem's C++ program in `folder`, as a contest's judge would, and returns its path.
fn compile(problem: &str, folder: &Path) -> PathBuf {
    let source = format!("{}/benches/problems/baselines/{problem}.cpp", env!("CARGO_MANIFEST_DIR"));
    let program = folder.join(format!("{problem}-baseline"));
    let status =
        Command::new("g++").args(["-O2", "-std=c++17", &source, "-o"]).arg(&program).status();
    assert!(status.expect("g++ is installed").success());
    program
}

/// Runs the programs in turns, checks that they all answer alike, and returns their CPU seconds.
/// Other work on the machine only ever adds time, so each program's best run counts.
fn least_times<const N: usize>(mut programs: [Command; N], input: &Path) -> [f64; N] {
    let mut times = [f64::INFINITY; N];
    let mut first_answers = None;
    for _ in 0..ROUNDS {
        for (program, least) in programs.iter_mut().zip(&mut times) {
            program.stdin(File::open(input).expect("the input exists"));
            let before = children_cpu_seconds();
            let run = program.output().expect("the program starts");
            *least = least.min(children_cpu_seconds() - before);

            assert!(run.status.success(), "{program:?} failed");
            let expected = first_answers.get_or_insert_with(|| run.stdout.clone());
            assert!(run.stdout == *expected, "{program:?} disagrees");
        }
    }
    times
}

/// The user and system time of all child processes that have ended.
#[cfg(unix)]
fn children_cpu_seconds() -> f64 {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the usage can be read");
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

#[cfg(not(unix))]
fn children_cpu_seconds() -> f64 {
    panic!("this benchmark reads CPU times through a Unix call")
}
