//! `gaemi completions`.

use clap::Args;
use clap_complete::Shell;

use crate::failure::Failure;
use crate::output::Output;
use crate::status::Status;

const EXAMPLES: &str = "\
Example:
  gaemi completions bash > ~/.local/share/bash-completion/completions/gaemi";

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    /// `definition` is that of the whole command line.
    pub(crate) fn run(self, mut definition: clap::Command) -> Result<Status, Failure> {
        // The generator panics if it cannot write, so it gets a buffer rather than a pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "gaemi", &mut script);
        Output::stdout().write(&script)?;
        Ok(Status::Answered)
    }
}
