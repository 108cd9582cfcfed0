//! The list of commands, and which one runs.

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::ant::Ant;
use crate::commands::completions::Completions;
use crate::commands::escape::Escape;
use crate::commands::generate::Generate;
use crate::commands::keys::Keys;
use crate::commands::level::Level;
use crate::commands::man::Man;
#[cfg(unix)]
use crate::commands::stress::Stress;
use crate::commands::surface::Surface;
use crate::commands::volume::Volume;
use crate::failure::Failure;
use crate::status::Status;

const EXAMPLES_AND_STATUSES: &str = "\
Examples:
  gaemi escape examples/escape.txt
  gaemi ant INPUT.TXT -o OUTPUT.TXT
  gaemi volume route examples/rock.npz --from 0,:,: --to last,:,:
  gaemi level check examples/crypt.txt --spent a
  gaemi surface route examples/knot.ply --from vertex:0 --to 0,-3,0.5
  gaemi stress keys -- ./solution

Exit status:
  0  answered
  1  the answer is no: there is no route, a level is not safe, or a solution is wrong
  2  bad input or usage
  3  a search ran out of budget before it had an exact answer";

/// Exact shortest routes through volumes, through levels with keys and doors, and over surfaces
#[derive(Parser)]
#[command(name = "gaemi", bin_name = "gaemi", version, max_term_width = 100)]
#[command(after_help = EXAMPLES_AND_STATUSES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Escape(Escape),
    Keys(Keys),
    Ant(Ant),
    #[command(subcommand)]
    Volume(Box<Volume>),
    #[command(subcommand)]
    Level(Level),
    #[command(subcommand)]
    Surface(Surface),
    Generate(Generate),
    #[cfg(unix)]
    Stress(Stress),
    Completions(Completions),
    Man(Man),
}

impl Cli {
    /// `arguments` are those that `self` was parsed from.
    #[cfg_attr(not(unix), expect(unused_variables, reason = "only `stress` repeats them"))]
    pub(crate) fn run(self, arguments: &[OsString]) -> Result<Status, Failure> {
        match self.command {
            Command::Escape(command) => command.run(),
            Command::Keys(command) => command.run(),
            Command::Ant(command) => command.run(),
            Command::Volume(command) => command.run(),
            Command::Level(command) => command.run(),
            Command::Surface(command) => command.run(),
            Command::Generate(command) => command.run(),
            #[cfg(unix)]
            Command::Stress(command) => command.run(arguments),
            Command::Completions(command) => command.run(Self::command()),
            Command::Man(command) => command.run(Self::command()),
        }
    }
}

/// Explains `arguments` that do not parse, if all that they lack is the `--` before the program of
/// `stress`.
#[cfg(unix)]
pub(crate) fn missing_dashes(arguments: &[OsString]) -> Option<Failure> {
    if arguments.get(1)? != "stress" || arguments.iter().any(|word| word == "--") {
        return None;
    }
    for (place, word) in arguments.iter().enumerate().skip(2) {
        if word.to_string_lossy().starts_with('-') {
            continue;
        }
        let mut mended = arguments.to_vec();
        mended.insert(place, "--".into());
        if Cli::try_parse_from(&mended).is_ok() {
            let command = crate::stress::hints::shell_line(&mended[1..]);
            return Some(Failure::new(format!(
                "expected `--` between gaemi's options and the program, as in `gaemi {command}`"
            )));
        }
    }
    None
}
