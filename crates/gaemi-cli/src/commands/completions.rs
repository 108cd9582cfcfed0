use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::args::Cli;
use crate::failure::Failure;
use crate::output::Output;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "\
Example:
  gaemi completions bash > ~/.local/share/bash-completion/completions/gaemi")]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "gaemi", &mut script);
        Output::open(None)?.write(&script)
    }
}
