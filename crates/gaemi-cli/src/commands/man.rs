use std::fs;
use std::path::PathBuf;

use clap::{Args, CommandFactory};

use crate::args::Cli;
use crate::failure::Failure;
use crate::output::Output;

/// Print the man page, or install one for every command
#[derive(Args)]
#[command(after_help = "\
Examples:
  gaemi man | man -l -
  gaemi man --dir ~/.local/share/man/man1")]
pub(crate) struct Man {
    /// Write gaemi.1 and a page for each command into this folder
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

impl Man {
    pub(super) fn run(self) -> Result<(), Failure> {
        let command = Cli::command().disable_help_subcommand(true);
        if let Some(dir) = self.dir {
            let written =
                fs::create_dir_all(&dir).and_then(|()| clap_mangen::generate_to(command, &dir));
            return written.map_err(|error| {
                Failure::about(dir.display(), format!("cannot write there: {error}"))
            });
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(command).render(&mut page).map_err(Failure::new)?;
        Output::open(None)?.write(&page)
    }
}
