//! `gaemi volume`.

mod area;
mod field;
mod load;
mod route;
mod solvers;
mod space;

use clap::Subcommand;

use crate::failure::Failure;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  gaemi volume route examples/rock.npz --from 0,:,: --to last,:,:
  gaemi volume field examples/rock.npz --from 0,:,: -o distances.npy";

/// Find routes and distances in a scan, a voxel world or a grid map
#[derive(Subcommand)]
#[command(after_help = EXAMPLES)]
pub(crate) enum Volume {
    Route(route::RouteCommand),
    Field(field::FieldCommand),
}

impl Volume {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Route(command) => command.run(),
            Self::Field(command) => command.run(),
        }
    }
}
