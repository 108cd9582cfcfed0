//! What the benchmarks share.

use std::collections::HashMap;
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

/// A table of gaemi's times beside a peer's, with the fastest kernel and with AVX2.
///
/// A process has one kernel. So the benchmark first runs itself with AVX2 and without the peers.
#[derive(Debug)]
pub struct Table {
    /// The seconds for each task in that first run. There are none during it.
    with_avx2: Option<HashMap<String, f64>>,
}

impl Table {
    const FIRST_RUN_VARIABLE: &str = "GAEMI_BENCH_ALONE";

    /// Makes the first run, unless this is it, and prints the table's head.
    pub fn start() -> Self {
        if std::env::var_os(Self::FIRST_RUN_VARIABLE).is_some() {
            return Self { with_avx2: None };
        }
        let mut itself = Command::new(std::env::current_exe().expect("the benchmark has a path"));
        itself.args(std::env::args().skip(1));
        itself.env(Self::FIRST_RUN_VARIABLE, "1").env("GAEMI_KERNEL", "avx2");
        let time_of_task = |line: &str| {
            let (task, seconds) = line.split_once('\t').expect("a task and its time");
            (task.to_owned(), seconds.parse().expect("a number"))
        };
        let with_avx2 = output(&mut itself).lines().map(time_of_task).collect();
        println!("| Task | Peer | Its time | gaemi | Ratio | With AVX2 | Target |");
        println!("|---|---|--:|--:|--:|--:|--:|");
        Self { with_avx2: Some(with_avx2) }
    }

    /// Whether this is the run with AVX2, which must print nothing but rows.
    pub fn is_first_run(&self) -> bool {
        self.with_avx2.is_none()
    }

    /// Prints a row. `peer` checks that the answers agree, and gives the peer's name and seconds.
    pub fn row(
        &self,
        task: &str,
        ours: f64,
        target: u32,
        peer: impl FnOnce() -> (&'static str, f64),
    ) {
        let Some(with_avx2) = &self.with_avx2 else { return println!("{task}\t{ours}") };
        let (peer, theirs) = peer();
        let times = format!("{} | {}", shown(theirs), shown(ours));
        let ratios = format!("**{:.1}x** | {:.1}x", theirs / ours, theirs / with_avx2[task]);
        println!("| {task} | {peer} | {times} | {ratios} | {target}x |");
    }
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
