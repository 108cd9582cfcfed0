//! `gaemi volume`.

mod area;
mod field;
mod route;
mod space;

use clap::Subcommand;

use super::Status;
use crate::failure::Failure;

/// Find routes and distances in a scan, a voxel world or a grid map
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  gaemi volume route examples/rock.npz --from 0,:,: --to last,:,:
  gaemi volume field examples/rock.npz --from 0,:,: -o distances.npy")]
pub(crate) enum Volume {
    Route(route::Route),
    Field(field::Field),
}

impl Volume {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Route(command) => command.run(),
            Self::Field(command) => command.run(),
        }
    }
}
