use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use gaemi_draw::Terminal;
use serde::Serialize;

use crate::args::Common;
use crate::failure::Failure;
use crate::lines::json_line;
use crate::number::counted;
use crate::output::Output;
use crate::report::plain;
use crate::status::Status;
use crate::stress::cases::{Building, Case, Problem, Vault, Walk, checked_size};
use crate::stress::hunt::{Counterexample, Coverage, Hunt};
use crate::stress::judge::Fault;
use crate::stress::program::{End, Program};

/// The most lines of an input or an answer that the report shows.
const MOST_LINES: usize = 120;

/// Find the smallest input on which a solution to one of the three problems is wrong
///
/// Runs the program on generated inputs, the smallest first, and compares as a judge does. The first
/// input that fails is shrunk for as long as it still fails. The exit status is then 1.
#[derive(Args)]
#[command(
    after_help = "\
Examples:
  gaemi stress escape -- ./solution
  gaemi stress keys --time-limit 10 -o failing.txt -- python3 solution.py
  gaemi stress ant --files -- ./ant",
    mut_arg("output", |arg| arg.help("Save the failing input to this file")),
    mut_arg("threads", |arg| arg.hide(true))
)]
pub(crate) struct Stress {
    problem: Problem,

    /// Fixes the inputs
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    seed: u64,

    /// The number of inputs to try
    #[arg(long, value_name = "N", default_value = "1000", allow_negative_numbers = true)]
    runs: NonZeroUsize,

    /// The longest side [default: the limit, which is 30 for escape, 100 for keys and 1000 for ant]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<usize>,

    /// The time that the program has for one input, by the clock
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Duration,

    /// How far an ant's answer may be off, relative or absolute
    #[arg(long, value_name = "ERROR", default_value = "1e-5", value_parser = tolerance, allow_hyphen_values = true)]
    tolerance: f64,

    /// Run the program in a fresh folder, where it reads INPUT.TXT and writes OUTPUT.TXT
    #[arg(long)]
    files: bool,

    #[command(flatten)]
    common: Common,

    /// The program and its arguments. No shell comes between
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|error| (0.0..f64::INFINITY).contains(error))
        .ok_or("expected 0 or more")
}

#[derive(Serialize)]
struct Json<'a> {
    verdict: &'static str,
    runs: usize,
    #[serde(flatten)]
    failure: Option<JsonFailure<'a>>,
}

#[derive(Serialize)]
struct JsonFailure<'a> {
    input: &'a str,
    expected: &'a str,
    got: &'a str,
    stderr: &'a str,
}

impl Stress {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self.problem {
            Problem::Escape => self.hunt::<Building>(None),
            Problem::Keys => self.hunt::<Vault>(None),
            Problem::Ant => self.hunt::<Walk>(Some(self.tolerance)),
        }
    }

    fn hunt<C: Case>(&self, tolerance: Option<f64>) -> Result<Status, Failure> {
        let file =
            self.common.output.as_deref().map(|path| Output::open(Some(path))).transpose()?;
        let program = Program::new(&self.program, self.files, self.time_limit)?;
        let hunt = Hunt { program, tolerance, seed: self.seed, runs: self.runs.get() };
        let (coverage, found) = hunt.run::<C>(checked_size::<C>(self.size)?)?;
        let mut report = Output::beside(file.as_ref());
        if let Some((mut file, found)) = file.zip(found.as_ref()) {
            file.write(found.input.as_bytes()).and_then(|()| file.finish())?;
        }
        let mut text = Vec::new();
        match &found {
            _ if self.common.json => json_line(&mut text, &json(&coverage, found.as_ref()))?,
            Some(found) => {
                text = self
                    .failed::<C>(&coverage, found, crate::terminal::detect(report.is_stderr()))
                    .into()
            }
            None => text = passed(&coverage).into(),
        }
        report.write(&text).and(Ok(if found.is_some() { Status::No } else { Status::Answered }))
    }

    fn failed<C: Case>(
        &self,
        coverage: &Coverage,
        found: &Counterexample,
        screen: Terminal,
    ) -> String {
        let headline = match (found.fault, &found.run.end) {
            (Fault::Imprecise, _) => format!(
                "Wrong answer, but only in precision: print more digits, or raise `--tolerance` from {:e}",
                self.tolerance
            ),
            (Fault::Endless, _) => "Wrong answer: the output does not end".into(),
            (Fault::NoFile, _) => "Wrong answer: the program wrote no OUTPUT.TXT".into(),
            (Fault::TooSlow, _) => {
                format!("Too slow: still running after {} s", self.time_limit.as_secs_f64())
            }
            (Fault::Crashed, End::Exited(status)) => format!("Crashed with {status}"),
            _ => "Wrong answer".into(),
        };
        let shrunk = if found.is_rough {
            "until time ran out, so a repeat may end elsewhere"
        } else {
            "to this"
        };
        let mut text =
            format!("{headline}.\nFound on run {}, and shrunk {shrunk}.\n", coverage.runs);
        text += &section("Input", &found.input);
        text += &section("Expected", &found.expected);
        text += &section(
            "Got",
            if found.run.output.trim().is_empty() { "(nothing)" } else { &found.run.output },
        );
        if found.fault == Fault::Crashed && !found.run.errors.is_empty() {
            text += &section("The end of its standard error", &found.run.errors);
        }
        // The first case whose line is wrong or missing, or else the last.
        let (mut got, count) =
            (found.run.output.lines().map(str::trim), found.expected.lines().count());
        let nth =
            found.expected.lines().position(|line| got.next() != Some(line)).unwrap_or(count - 1);
        if let Some(mut figure) =
            C::figure(&found.input, nth).filter(|_| found.input.lines().count() <= MOST_LINES)
        {
            figure.title.insert_str(0, "The right answer. ");
            text += &screen.figure(&figure);
        }
        text + &section("To repeat this run", &self.command())
    }

    /// The command as it was typed, with the seed spelled out.
    fn command(&self) -> String {
        let mut words: Vec<_> =
            std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
        let options = words.len() - self.program.len() - 1;
        if !words[..options].iter().any(|word| word.starts_with("--seed")) {
            words.splice(options..options, ["--seed".into(), self.seed.to_string()]);
        }
        let quoted = |word: &String| match word
            .chars()
            .all(|c| c.is_alphanumeric() || "+,-./:=_".contains(c))
        {
            true if !word.is_empty() => word.clone(),
            _ => format!("'{}'", word.replace('\'', r"'\''")),
        };
        format!("gaemi {}", words.iter().map(quoted).collect::<Vec<_>>().join(" "))
    }
}

/// Text under a title, with no indent, so that it can be copied.
fn section(title: &str, text: &str) -> String {
    let lines: String = text
        .lines()
        .take(MOST_LINES)
        .map(|line| plain(&line.replace('\t', " ").replace('\u{feff}', "(byte-order mark)")) + "\n")
        .collect();
    match text.lines().count().saturating_sub(MOST_LINES) {
        0 => format!("\n{title}:\n{lines}"),
        more => format!(
            "\n{title}:\n{lines}(and {}; `-o` saves the input)\n",
            counted(more, "more line")
        ),
    }
}

fn passed(coverage: &Coverage) -> String {
    let aims: String =
        coverage.aims.iter().map(|(aim, count)| format!("{count:7}  {aim}\n")).collect();
    format!(
        "Passed {}, with sides up to {} and up to {} in a file. The slowest took {} ms.\n\nCases covered:\n{aims}",
        counted(coverage.runs, "run"),
        coverage.size,
        counted(coverage.most_cases, "case"),
        coverage.slowest.as_millis(),
    )
}

fn json<'a>(coverage: &Coverage, found: Option<&'a Counterexample>) -> Json<'a> {
    Json {
        verdict: match found.map(|found| found.fault) {
            None => "passed",
            Some(Fault::Crashed) => "crashed",
            Some(Fault::TooSlow) => "too-slow",
            Some(Fault::Wrong | Fault::Imprecise | Fault::Endless | Fault::NoFile) => {
                "wrong-answer"
            }
        },
        runs: coverage.runs,
        failure: found.map(|found| JsonFailure {
            input: &found.input,
            expected: &found.expected,
            got: &found.run.output,
            stderr: &found.run.errors,
        }),
    }
}
