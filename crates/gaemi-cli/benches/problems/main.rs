//! Times `gaemi escape` and `gaemi keys` beside the textbook C++ programs, and prints the ratios.
//!
//! `cargo bench --bench problems -- WORD` runs only the rows that contain WORD. Needs `g++`.

mod workloads;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use gaemi_testkit::Rng;
use gaemi_testkit::bench::is_wanted;

const CASES: usize = 2000;
const ROUNDS: usize = 7;
const KERNELS: [&str; 3] = ["", "avx2", "portable"];

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    println!("| Cases | C++ | gaemi | Ratio | Target | With AVX2 | Portable |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (index, workload) in workloads::ALL.iter().enumerate() {
        let (problem, name) =
            (workload.problem, format!("{}, {}", workload.problem, workload.name));
        if !is_wanted(&name) {
            continue;
        }
        let mut rng = Rng::with_seed(index as u64);
        let cases: String = (0..CASES).map(|_| (workload.case)(&mut rng)).collect();
        let text = if problem == "keys" { format!("{CASES}\n{cases}") } else { cases + "0 0 0\n" };
        let input = folder.join(format!("{problem}-{index}.txt"));
        fs::write(&input, text).expect("the input can be written");

        let mut programs = vec![Command::new(compile(problem, folder))];
        for kernel in KERNELS {
            let mut gaemi = Command::new(env!("CARGO_BIN_EXE_gaemi"));
            gaemi.args([problem, "--threads", "1"]).env("GAEMI_KERNEL", kernel);
            programs.push(gaemi);
        }
        let times = least_times(&mut programs, &input);
        let [ratio, avx2, portable] = [1, 2, 3].map(|program| times[0] / times[program]);
        let (peer, ours, target) = (times[0] * 1e3, times[1] * 1e3, workload.target);
        println!(
            "| {name} | {peer:.0} ms | {ours:.1} ms | **{ratio:.1}x** | {target}x | {avx2:.1}x | {portable:.1}x |"
        );
    }
}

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
fn least_times(programs: &mut [Command], input: &Path) -> Vec<f64> {
    let mut times = vec![f64::INFINITY; programs.len()];
    let mut answers = None;
    for _ in 0..ROUNDS {
        for (program, time) in programs.iter_mut().zip(&mut times) {
            let before = children_cpu_seconds();
            let run = program.stdin(File::open(input).expect("the input exists")).output();
            *time = time.min(children_cpu_seconds() - before);
            let run = run.expect("the program starts");
            assert!(run.status.success(), "{program:?} failed");
            assert!(
                *answers.get_or_insert(run.stdout.clone()) == run.stdout,
                "{program:?} disagrees"
            );
        }
    }
    times
}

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
