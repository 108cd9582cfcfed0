//! The flags that give a game's legend and rules, under which its levels are then read.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use gaemi::format::level::{Legend, LockNames, UnknownLock};
use gaemi::level::{Goal, Moves, Options};
use gaemi_draw::level::NamedLevel;

use crate::failure::Failure;
use crate::input::{self, Input};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleArgs {
    /// What wins
    #[arg(long, default_value = "exit")]
    goal: GoalName,

    /// The keys held at the start, such as `a,b`; one that is named twice is held twice
    #[arg(long, value_name = "LOCKS", value_delimiter = ',')]
    holding: Vec<String>,

    /// The kinds whose keys are used up by the door that they open, such as `a,b`; `card` is all of
    /// `card:1`, `card:2` and so on
    #[arg(long, value_name = "LOCKS", value_delimiter = ',')]
    spent: Vec<String>,

    /// The cells that one step can reach; a diagonal step counts one
    #[arg(long, value_name = "N", default_value = "4")]
    moves: MoveCount,

    /// A TOML file that says what each symbol, or each tile and object of an editor, stands for
    #[arg(long, value_name = "FILE")]
    legend: Option<PathBuf>,

    /// Take only this level of an LDtk project, or this map of a .world
    #[arg(long, value_name = "NAME")]
    level: Option<String>,

    /// Take all the maps as one level, in which links lead from one to another
    #[arg(long, conflicts_with = "level")]
    join: bool,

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
#[derive(Clone)]
pub(super) struct Rules {
    pub(super) legend: Legend,
    /// What messages call the legend's file.
    pub(super) legend_name: Option<String>,
    /// The value of `--level`.
    pub(super) level_name: Option<String>,
    pub(super) is_joined: bool,
    pub(super) locks: LockNames,
    /// All but the locks, whose numbers differ from level to level.
    pub(super) options: Options,
}

impl RuleArgs {
    pub(super) fn load(&self) -> Result<Rules, Failure> {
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
        let locks = LockNames::new(&legend, &trimmed(&self.holding), &trimmed(&self.spent))?;
        let mut options = Options::new().goal(goal).moves(moves);
        if let Some(max_states) = self.max_states {
            options = options.max_states(max_states);
        }
        let legend_name = self.legend.as_deref().map(input::name_of);
        Ok(Rules {
            legend,
            legend_name,
            level_name: self.level.clone(),
            is_joined: self.join,
            locks,
            options,
        })
    }
}

impl From<UnknownLock> for Failure {
    fn from(unknown: UnknownLock) -> Self {
        Self::new(format!("--{}: {}", unknown.option, unknown.cause))
    }
}

/// Returns the names without the spaces around them, and without empty ones.
fn trimmed(names: &[String]) -> Vec<String> {
    names.iter().map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect()
}

fn read_legend(path: &Path) -> Result<Legend, Failure> {
    let Input { name, source, .. } = Input::open(Some(path))?;
    Legend::read(source).map_err(|error| Failure::reading(name, &error))
}

impl Rules {
    pub(super) fn options_for(&self, level: &NamedLevel) -> Options {
        self.locks.apply(self.options.clone(), &level.contents)
    }
}
