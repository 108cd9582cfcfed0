//! `gaemi level`.

mod check;
mod route;
mod space;
mod verdict;

use clap::Subcommand;

use super::Status;
use crate::failure::Failure;

/// Check a game level with keys and doors, or find the shortest way to win it
///
/// A level is rows of `#`, `*` or space for wall, `.` floor, `@` start, `>` exit, `$` treasure, `%`
/// stairs, `a`-`z` keys and `A`-`Z` doors. An empty line starts the next floor.
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  gaemi level check examples/crypt.txt --spent a
  gaemi level route examples/crypt.txt --goal treasure")]
pub(crate) enum Level {
    Check(check::Check),
    Route(route::Route),
}

impl Level {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Check(command) => command.run(),
            Self::Route(command) => command.run(),
        }
    }
}
