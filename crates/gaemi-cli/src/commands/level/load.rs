//! The flags that give a game's legend and rules, under which its levels are then read.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use gaemi::format::level::{self as reader, Legend};
use gaemi::level::{Goal, Lock, Moves, Options};

use super::named_locks::NamedLocks;
use super::space::Space;
use crate::failure::Failure;
use crate::input::Input;
use crate::{progress, report};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleArgs {
    /// What wins
    #[arg(long, default_value = "exit")]
    goal: GoalName,

    /// The keys held at the start, such as `a,b`; one that is named twice is held twice
    #[arg(long, value_name = "LOCKS", value_delimiter = ',')]
    holding: Vec<String>,

    /// The kinds whose keys are used up by the door that they open, such as `a,b`
    #[arg(long, value_name = "LOCKS", value_delimiter = ',')]
    spent: Vec<String>,

    /// The cells that one step can reach; a diagonal step counts one
    #[arg(long, value_name = "N", default_value = "4")]
    moves: MoveCount,

    /// A TOML file that says what each symbol stands for, in place of the usual alphabet
    #[arg(long, value_name = "FILE")]
    legend: Option<PathBuf>,

    /// Give up with status 3 after so many states [default: 4000000, some seconds and under 1 GB]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_states: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum GoalName {
    /// Reach any exit
    Exit,
    /// Collect all treasure
    Treasure,
    /// Step on a key of every kind in the level
    Keys,
}

#[derive(Clone, Copy, ValueEnum)]
enum MoveCount {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

/// What all the levels of a run share.
pub(super) struct Rules {
    legend: Legend,
    pub(super) options: Options,
}

impl RuleArgs {
    /// Also returns the locks that the flags name, for the caller to look for in its levels.
    pub(super) fn load(&self) -> Result<(Rules, NamedLocks), Failure> {
        let legend = match &self.legend {
            Some(path) => read_legend(path)?,
            None => Legend::default(),
        };
        let goal = match self.goal {
            GoalName::Exit => Goal::Exit,
            GoalName::Treasure => Goal::Treasure,
            GoalName::Keys => Goal::Keys,
        };
        let moves = match self.moves {
            MoveCount::Four => Moves::Four,
            MoveCount::Eight => Moves::Eight,
        };
        let holding = self.locks(&legend, "--holding", &self.holding)?;
        let mut spent = self.locks(&legend, "--spent", &self.spent)?;
        let mut named_locks = NamedLocks::default();
        for (flag, locks) in [("--holding", &holding), ("--spent", &spent)] {
            for &lock in locks {
                named_locks.add(lock, flag, legend.name(lock).unwrap_or_default());
            }
        }
        spent.extend(legend.spent());

        let mut options = Options::new()
            .goal(goal)
            .moves(moves)
            .holding(holding)
            .spent(spent)
            .on_progress(progress::hook);
        if let Some(max_states) = self.max_states {
            options = options.max_states(max_states);
        }
        Ok((Rules { legend, options }, named_locks))
    }

    /// The locks with the `names` that were given with `flag`.
    fn locks(&self, legend: &Legend, flag: &str, names: &[String]) -> Result<Vec<Lock>, Failure> {
        let mut locks = Vec::new();
        for name in names {
            let name = name.trim();
            if name.is_empty() {
                continue;
            }
            // A lock may also go by its door's letter: `A` for `a`.
            let Some(lock) = legend.lock(name).or_else(|| legend.lock(&name.to_lowercase())) else {
                let expected = self.expected_locks(legend);
                let message = format!("{flag}: there is no lock `{name}`; expected {expected}");
                return Err(Failure::new(message));
            };
            locks.push(lock);
        }
        Ok(locks)
    }

    fn expected_locks(&self, legend: &Legend) -> String {
        if self.legend.is_none() {
            return "letters with commas between them, as in `a,b`".into();
        }
        let locks = (0..).map_while(Lock::new);
        let names: Vec<&str> = locks.map_while(|lock| legend.name(lock)).collect();
        if names.is_empty() {
            "a legend with `[locks.NAME]` tables".into()
        } else {
            format!("one of the legend's: {}", names.join(", "))
        }
    }
}

fn read_legend(path: &Path) -> Result<Legend, Failure> {
    let Input { name, source, .. } = Input::open(Some(path))?;
    Legend::read(source).map_err(|error| Failure::reading(name, &error))
}

impl Rules {
    /// No path, or `-`, is standard input.
    pub(super) fn read_level(&self, path: Option<&Path>) -> Result<Space<'_>, Failure> {
        let Input { name, source, .. } = Input::open(path)?;
        let contents =
            reader::read(source, &self.legend).map_err(|error| Failure::reading(&name, &error))?;
        report::warnings(&name, contents.warnings());
        Ok(Space { name, contents, legend: &self.legend })
    }
}
