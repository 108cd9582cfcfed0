//! What the benchmarks share.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// How long [`timed`] goes on repeating its work.
const TIMING: Duration = Duration::from_secs(3);
const MIN_ROUNDS: usize = 3;

/// Whether a row is wanted: `cargo bench -- WORD` runs only the rows that contain WORD.
pub fn is_wanted(row: &str) -> bool {
    std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).all(|word| row.contains(&word))
}

/// The result of `work`, and its least time in seconds. Other work on the machine only ever adds
/// time, so it is repeated for about three seconds, and at least three times.
pub fn timed<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let start = Instant::now();
    let mut least = f64::INFINITY;
    let mut rounds = 0;
    loop {
        rounds += 1;
        let round = Instant::now();
        let result = std::hint::black_box(work());
        least = least.min(round.elapsed().as_secs_f64());
        if start.elapsed() > TIMING && rounds >= MIN_ROUNDS {
            return (result, least);
        }
    }
}

/// A time for a table.
pub fn shown(seconds: f64) -> String {
    match seconds {
        ..1e-2 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}

/// Prints the head of a table of gaemi's times beside a peer's.
pub fn print_head() {
    println!("| Task | Peer | Its time | gaemi | Ratio | Target |\n|---|---|--:|--:|--:|--:|");
}

/// Prints a row of that table. `peer` checks that the answers agree, and gives the peer's name and
/// seconds.
pub fn print_row(task: &str, ours: f64, target: u32, peer: impl FnOnce() -> (&'static str, f64)) {
    let (peer, theirs) = peer();
    let times = format!("{} | {}", shown(theirs), shown(ours));
    println!("| {task} | {peer} | {times} | **{:.1}x** | {target}x |", theirs / ours);
}

/// A public data file, from any folder below the one that `GAEMI_DATA` names. Says so if there is
/// none.
pub fn data_file(name: &str) -> Option<PathBuf> {
    fn find(folder: &Path, name: &str) -> Option<PathBuf> {
        let mut entries = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
        entries.find_map(|path| if path.ends_with(name) { Some(path) } else { find(&path, name) })
    }
    let found = std::env::var_os("GAEMI_DATA").and_then(|folder| find(folder.as_ref(), name));
    if found.is_none() {
        eprintln!("skipped {name}: it is not in the folder that GAEMI_DATA names");
    }
    found
}

/// A Python script that runs a peer.
#[derive(Debug)]
pub struct Peer {
    python: PathBuf,
    script: PathBuf,
}

impl Peer {
    /// Installs `packages` from PyPI into a virtual environment in `folder`.
    pub fn new(folder: &Path, packages: &[&str], script: PathBuf) -> Self {
        let home = folder.join("peers");
        let python = home.join("bin/python");
        if !python.exists() {
            output(Command::new("python3").args(["-m", "venv"]).arg(home));
        }
        let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
        output(Command::new(&python).args(install).args(packages));
        Self { python, script }
    }

    /// Another script in the same environment.
    pub fn with_script(&self, script: PathBuf) -> Self {
        Self { python: self.python.clone(), script }
    }

    /// Runs the script, and returns the numbers on each line that it prints.
    pub fn run(&self, arguments: &[&str]) -> Vec<Vec<f64>> {
        let text = output(Command::new(&self.python).arg(&self.script).args(arguments));
        let numbers =
            |line: &str| line.split(' ').map(|word| word.parse().expect("a number")).collect();
        text.lines().map(numbers).collect()
    }
}

fn output(command: &mut Command) -> String {
    let run = command.stderr(Stdio::inherit()).output().expect("the program is installed");
    assert!(run.status.success(), "{command:?} failed");
    String::from_utf8(run.stdout).expect("the output is text")
}
