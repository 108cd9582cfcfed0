//! `gaemi man`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::failure::Failure;
use crate::output::{self, Output};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  gaemi man | man -l -
  gaemi man --dir ~/.local/share/man/man1";

/// Print the man page, or install one for every command
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Man {
    /// Write gaemi.1 and a page for each command into this folder
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

impl Man {
    /// `definition` is that of the whole command line.
    pub(crate) fn run(self, definition: clap::Command) -> Result<Status, Failure> {
        // `gaemi help` needs no page of its own.
        let definition = definition.disable_help_subcommand(true);
        if let Some(folder) = self.dir {
            install_pages(definition, &folder)?;
        } else {
            let mut page = Vec::new();
            clap_mangen::Man::new(definition).render(&mut page).map_err(Failure::new)?;
            Output::stdout().write(&page)?;
        }
        Ok(Status::Answered)
    }
}

fn install_pages(mut definition: clap::Command, folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| {
        Failure::about(folder.display(), format!("cannot write there: {error}"))
    })?;
    // This gives each subcommand its full name, such as `gaemi-level-check`.
    definition.build();
    let mut pages = Vec::new();
    let mut commands = vec![&definition];
    while let Some(command) = commands.pop() {
        commands.extend(command.get_subcommands().filter(|command| !command.is_hide_set()));
        let manual = clap_mangen::Man::new(command.clone());
        let mut page = Output::open(Some(&folder.join(manual.get_filename())))?;
        page.stream(|sink| manual.render(sink))?;
        pages.push(Some(page));
    }
    output::finish_all(pages)
}
