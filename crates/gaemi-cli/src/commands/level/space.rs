//! The level that a command works on: its file, its legend and its rules.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use gaemi::Error;
use gaemi::format::level::{self, Contents, Legend};
use gaemi::level::{Goal, Level, Lock, Moves, Options, Tile};

use crate::failure::Failure;
use crate::input::Input;
use crate::progress;
use crate::report::{self, plain};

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

pub(super) struct Rules {
    legend: Legend,
    pub(super) options: Options,
    goal: GoalName,
}

pub(super) struct Space<'a> {
    pub(super) name: String,
    pub(super) contents: Contents,
    pub(super) legend: &'a Legend,
    goal: GoalName,
}

impl RuleArgs {
    pub(super) fn load(&self) -> Result<Rules, Failure> {
        let read = |path| {
            let Input { name, source, .. } = Input::open(Some(path))?;
            Legend::read(source).map_err(|error| Failure::reading(name, &error))
        };
        let legend = self.legend.as_deref().map(read).transpose()?.unwrap_or_default();
        let locks = |flag: &str, names: &[String]| -> Result<Vec<Lock>, Failure> {
            let names = names.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
            names.map(|name| self.lock(&legend, flag, name)).collect()
        };
        let options = Options::new()
            .goal(match self.goal {
                GoalName::Exit => Goal::Exit,
                GoalName::Treasure => Goal::Treasure,
                GoalName::Keys => Goal::Keys,
            })
            .moves(match self.moves {
                MoveCount::Four => Moves::Four,
                MoveCount::Eight => Moves::Eight,
            })
            .holding(locks("--holding", &self.holding)?)
            .spent(locks("--spent", &self.spent)?.into_iter().chain(legend.spent()))
            .on_progress(progress::searching);
        Ok(Rules {
            legend,
            goal: self.goal,
            options: self.max_states.into_iter().fold(options, Options::max_states),
        })
    }

    fn lock(&self, legend: &Legend, flag: &str, name: &str) -> Result<Lock, Failure> {
        let found = legend.lock(name).or_else(|| legend.lock(&name.to_lowercase()));
        found.ok_or_else(|| {
            let names: Vec<_> = (0..).map_while(|index| legend.name(Lock::new(index)?)).collect();
            let expected = match &self.legend {
                None => "letters with commas between them, as in `a,b`".into(),
                Some(_) if names.is_empty() => "a legend with `[locks.NAME]` tables".into(),
                Some(_) => format!("one of the legend's: {}", names.join(", ")),
            };
            Failure::new(format!("{flag}: there is no lock `{name}`; expected {expected}"))
        })
    }
}

impl Rules {
    pub(super) fn read(&self, file: Option<&Path>) -> Result<Space<'_>, Failure> {
        let Input { name, source, .. } = Input::open(file)?;
        let contents =
            level::read(source, &self.legend).map_err(|error| Failure::reading(&name, &error))?;
        report::warnings(&name, contents.warnings());
        Ok(Space { name, contents, legend: &self.legend, goal: self.goal })
    }
}

impl Space<'_> {
    pub(super) fn level(&self) -> &Level {
        self.contents.level()
    }

    /// The cells of the things that count towards the goal.
    pub(super) fn goal_cells(&self) -> impl Iterator<Item = [usize; 3]> {
        let [floors, rows, columns] = self.level().shape();
        let cells = (0..floors * rows).flat_map(move |line| {
            (0..columns).map(move |column| [line / rows, line % rows, column])
        });
        cells.filter(|&cell| {
            let pair = (self.goal, self.level().tile(cell));
            matches!(
                pair,
                (GoalName::Exit, Tile::Exit)
                    | (GoalName::Treasure, Tile::Treasure)
                    | (GoalName::Keys, Tile::Key(_))
            )
        })
    }

    pub(super) fn lock_name(&self, lock: Lock) -> &str {
        self.legend.name(lock).unwrap_or_default()
    }

    /// A tile in words, such as `door A` or `red key`.
    pub(super) fn words(&self, tile: Tile) -> String {
        let (noun, lock) = match tile {
            Tile::Key(lock) => ("key", lock),
            Tile::Door(lock) => ("door", lock),
            Tile::Treasure => return "treasure".into(),
            Tile::Exit => return "exit".into(),
            _ => return "start".into(),
        };
        plain(&match (self.lock_name(lock), self.legend.symbol(tile)) {
            (name, Some(symbol)) if name.len() == 1 => format!("{noun} {symbol}"),
            (name, _) => format!("{name} {noun}"),
        })
    }

    /// `FILE:LINE:COLUMN: ` and what is there.
    pub(super) fn thing(&self, cell: [usize; 3]) -> String {
        let at =
            self.contents.place(cell).map(|place| format!(":{}:{}", place.line(), place.column()));
        format!(
            "{}{}: {}",
            plain(&self.name),
            at.unwrap_or_default(),
            self.words(self.level().tile(cell))
        )
    }

    /// An error of the engine, in the file's terms.
    pub(super) fn failure(&self, error: Error) -> Failure {
        let wanted = |tile| match self.legend.symbol(tile) {
            Some(symbol) => format!("`{symbol}`"),
            None => "a symbol for it in the legend".into(),
        };
        let message = match error {
            Error::SecondStart { first, second, .. } => {
                let line = self.contents.place(first).map_or(0, |place| place.line());
                let message =
                    format!("this is a second start, after the one on line {line}; expected one");
                return Failure::at(&self.name, self.contents.place(second).as_ref(), message);
            }
            Error::NoStart => format!("the level has no start; expected {}", wanted(Tile::Start)),
            Error::NoGoal { goal, .. } => {
                let (noun, expected) = match goal {
                    Goal::Exit => ("exit", wanted(Tile::Exit)),
                    Goal::Treasure => ("treasure", wanted(Tile::Treasure)),
                    _ => ("key", "one".into()),
                };
                format!("the level has no {noun}; expected {expected}, or another `--goal`")
            }
            other => other.to_string(),
        };
        Failure::about(&self.name, message)
    }
}
