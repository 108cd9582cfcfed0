//! One file for each command.

mod ant;
mod completions;
mod contest;
mod escape;
mod keys;
mod man;

use clap::Subcommand;
use serde::Serialize;

use crate::failure::Failure;

#[derive(Subcommand)]
pub(crate) enum Command {
    Escape(escape::Escape),
    Keys(keys::Keys),
    Ant(ant::Ant),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Escape(command) => command.run(),
            Self::Keys(command) => command.run(),
            Self::Ant(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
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
