//! `gaemi level`.

mod check;
mod check_all;
mod check_one;
mod folders;
mod load;
mod route;
mod rules;

use clap::Subcommand;

use crate::failure::Failure;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  gaemi level check examples/crypt.txt --spent a
  gaemi level route examples/crypt.txt --goal treasure";

/// Check a game level with keys and doors, or find the shortest way to win it
///
/// A level is rows of `#`, `*` or space for wall, `.` floor, `@` start, `>` exit, `$` treasure, `%`
/// stairs, `a`-`z` keys and `A`-`Z` doors. An empty line starts the next floor. With a `--legend`,
/// it may also be a map of Tiled (.tmx, .tmj, .json, .world) or LDtk (.ldtk), and have one-way cells,
/// links and buttons.
#[derive(Subcommand)]
#[command(after_help = EXAMPLES)]
pub(crate) enum Level {
    Check(check::CheckCommand),
    Route(route::RouteCommand),
}

impl Level {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Check(command) => command.run(),
            Self::Route(command) => command.run(),
        }
    }
}
