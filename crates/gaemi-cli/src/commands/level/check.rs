use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use gaemi::level::{self, Cause, OutOfReach, Round, ShutDoor, Start, Verdict};
use serde::{Serialize, Serializer};

use super::space::{RuleArgs, Rules, Space};
use super::verdict;
use crate::args::Common;
use crate::commands::Status;
use crate::easel::{DrawArgs, Easel};
use crate::failure::Failure;
use crate::output::Output;
use crate::report;

/// Tell whether each level can be won, and whether a player can get stuck
///
/// The report also says what each round of keys opens, why anything is out of reach, and which keys
/// and doors are needless. The exit status is 0 if every level is safe, and 1 if one is not.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gaemi level check examples/crypt.txt --spent a
  gaemi level check examples/tower.txt --legend examples/tower.toml --json
  gaemi level check levels/*.txt --goal treasure
  gaemi level check examples/crypt.txt --spent a --show", mut_arg("picture", |arg| arg.help("Save a picture of the answer: .svg")))]
pub(crate) struct Check {
    /// The levels [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    common: Common,

    #[command(flatten)]
    rules: RuleArgs,

    /// Where play begins
    #[arg(long, default_value = "tile")]
    start: StartName,

    #[command(flatten)]
    draw: DrawArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum StartName {
    /// On the level's one `@`
    Tile,
    /// All around the first floor
    Outside,
}

impl Check {
    /// A bad file does not keep the others from being checked.
    pub(super) fn run(self) -> Result<Status, Failure> {
        let mut rules = self.rules.load()?;
        rules.options = rules.options.start(match self.start {
            StartName::Tile => Start::Tile,
            StartName::Outside => Start::Outside,
        });
        let mut output = Output::open(self.common.output.as_deref())?;
        let files = self
            .files
            .iter()
            .map(PathBuf::as_path)
            .chain(self.files.is_empty().then_some("-".as_ref()));
        let easel = self.draw.open(&["svg"], &self.common)?;
        let (mut verdicts, mut refused) = (Vec::new(), None);
        for file in files {
            refused.take().inspect(|problem: &Box<_>| report::error(problem));
            match self.one(&rules, file, (&mut output, &easel), verdicts.len() + 1) {
                Ok(verdict) => verdicts.push(Some(verdict)),
                Err(Failure::Refused(problem)) => {
                    refused = Some(problem);
                    verdicts.push(None);
                }
                Err(failure) => return Err(failure),
            }
        }
        let count = |verdict| verdicts.iter().filter(|&&other| other == verdict).count();
        if verdicts.len() > 1 && !self.common.json {
            let summary = format!(
                "\n{} of {} levels are safe.\n",
                count(Some(Verdict::Safe)),
                verdicts.len()
            );
            output.write(summary.as_bytes())?;
        }
        match refused {
            Some(problem) => return Err(Failure::Refused(problem)),
            None if count(None) > 0 => {
                return Err(Failure::new(format!(
                    "{} of {} files could not be checked",
                    count(None),
                    verdicts.len()
                )));
            }
            None => easel.finish().and_then(|()| output.finish())?,
        }
        Ok(match count(Some(Verdict::Unwinnable)) + count(Some(Verdict::SoftLock)) {
            0 if count(Some(Verdict::Stopped)) == 0 => Status::Answered,
            0 => Status::Budget,
            _ => Status::No,
        })
    }

    fn one(
        &self,
        rules: &Rules,
        file: &Path,
        (output, easel): (&mut Output, &Easel),
        number: usize,
    ) -> Result<Verdict, Failure> {
        let space = rules.read(Some(file))?;
        let check = space.level().check(&rules.options).map_err(|error| space.failure(error))?;
        if self.common.json {
            output.stream(|sink| {
                serde_json::to_writer(&mut *sink, &json(&space, &check))?;
                sink.write_all(b"\n")
            })?;
        } else {
            let gap = if number > 1 { "\n" } else { "" };
            output.write(format!("{gap}{}", verdict::describe(&space, &check)).as_bytes())?;
        }
        easel.offer(number, || Ok(verdict::figure(&space, &check)))?;
        Ok(check.verdict())
    }
}

/// A JSON array that is made as it is written. Items and doors together can run to gigabytes.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(Serialize)]
struct Json<'a, R, U> {
    file: &'a str,
    status: &'static str,
    winnable: Option<bool>,
    soft_lock: Option<&'a [[usize; 3]]>,
    rounds: R,
    unreachable: U,
    needless_keys: Vec<[usize; 3]>,
    needless_doors: Vec<[usize; 3]>,
}

#[derive(Serialize)]
struct JsonRound {
    doors: Vec<[usize; 3]>,
    keys: Vec<[usize; 3]>,
    treasure: Vec<[usize; 3]>,
}

#[derive(Serialize)]
struct JsonItem<'a> {
    at: [usize; 3],
    why: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doors: Vec<JsonDoor<'a>>,
}

#[derive(Serialize)]
struct JsonDoor<'a> {
    at: [usize; 3],
    lock: &'a str,
    cause: &'static str,
}

fn json<'a>(space: &'a Space, check: &'a level::Check) -> impl Serialize {
    let round = |round: Round| JsonRound {
        doors: round.doors().collect(),
        keys: round.keys().collect(),
        treasure: round.treasure().collect(),
    };
    let door = |door: &ShutDoor| JsonDoor {
        at: door.cell(),
        lock: space.lock_name(door.lock()),
        cause: match door.cause() {
            Cause::NoKey => "no-key",
            Cause::KeyBehindOwnDoor => "key-behind-own-door",
            Cause::TooFewKeys => "too-few-keys",
            _ => "key-out-of-reach",
        },
    };
    let item = move |item: OutOfReach| JsonItem {
        at: item.cell(),
        why: if item.is_walled_off() { "walled-off" } else { "locked" },
        doors: item.doors().iter().map(door).collect(),
    };
    Json {
        file: &space.name,
        status: match check.verdict() {
            Verdict::Safe => "safe",
            Verdict::SoftLock => "soft-lock",
            Verdict::Unwinnable => "unwinnable",
            Verdict::Stopped => "budget",
        },
        winnable: check.is_winnable(),
        soft_lock: check.soft_lock().filter(|_| check.verdict() == Verdict::SoftLock),
        rounds: Each(check.rounds().map(round)),
        unreachable: Each(check.unreachable().map(item)),
        needless_keys: check.needless_keys().collect(),
        needless_doors: check.needless_doors().collect(),
    }
}
