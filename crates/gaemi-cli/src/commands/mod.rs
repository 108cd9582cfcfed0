//! One file for each command.

pub(crate) mod ant;
mod batch;
mod completions;
mod contest;
pub(crate) mod escape;
mod generate;
mod keys;
mod level;
mod man;
#[cfg(unix)]
mod stress;
mod surface;
mod volume;

use clap::Subcommand;
use gaemi::Outcome;
use serde::Serialize;

use crate::failure::Failure;

#[derive(Subcommand)]
pub(crate) enum Command {
    Escape(escape::Escape),
    Keys(keys::Keys),
    Ant(ant::Ant),
    #[command(subcommand)]
    Volume(Box<volume::Volume>),
    #[command(subcommand)]
    Level(level::Level),
    #[command(subcommand)]
    Surface(surface::Surface),
    Generate(generate::Generate),
    #[cfg(unix)]
    Stress(stress::Stress),
    Completions(completions::Completions),
    Man(man::Man),
}

/// The exit status of a run that was not refused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Answered = 0,
    No = 1,
    Budget = 3,
}

impl Status {
    fn of<T>(outcome: &Outcome<T>) -> Self {
        match outcome {
            Outcome::Found(_) => Self::Answered,
            Outcome::Unreachable => Self::No,
            Outcome::Stopped(_) => Self::Budget,
        }
    }
}

impl Command {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Escape(command) => command.run(),
            Self::Keys(command) => command.run(),
            Self::Ant(command) => command.run(),
            Self::Volume(command) => command.run(),
            Self::Surface(command) => command.run(),
            Self::Level(command) => command.run(),
            Self::Generate(command) => command.run(),
            #[cfg(unix)]
            Self::Stress(command) => command.run(),
            Self::Completions(command) => command.run().and(Ok(Status::Answered)),
            Self::Man(command) => command.run().and(Ok(Status::Answered)),
        }
    }
}

/// Appends `value` as one line of JSON.
fn json_line(text: &mut Vec<u8>, value: &impl Serialize) -> Result<(), Failure> {
    serde_json::to_writer(&mut *text, value).map_err(Failure::new)?;
    text.push(b'\n');
    Ok(())
}

/// Appends `line` and a line end.
fn plain_line(text: &mut Vec<u8>, line: impl std::fmt::Display) -> Result<(), Failure> {
    use std::io::Write;
    writeln!(text, "{line}").map_err(Failure::new)
}
