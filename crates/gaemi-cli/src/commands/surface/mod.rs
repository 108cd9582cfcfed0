//! `gaemi surface`.

mod export;
mod field;
mod route;
mod space;

use clap::Subcommand;

use super::Status;
use crate::failure::Failure;

/// Find exact routes and distances over a mesh
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  gaemi surface route examples/knot.ply --from vertex:0 --to 0,-3,0.5
  gaemi surface field examples/knot.ply --from vertex:0 -o distances.ply")]
pub(crate) enum Surface {
    Route(route::Route),
    Field(field::Field),
}

impl Surface {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Route(command) => command.run(),
            Self::Field(command) => command.run(),
        }
    }
}
