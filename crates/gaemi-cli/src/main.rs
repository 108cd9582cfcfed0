//! The `gaemi` command.

mod args;
mod commands;
mod failure;
mod input;
mod number;
mod ordered;
mod output;
mod report;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match args::Cli::parse().command.run() {
        Ok(()) | Err(failure::Failure::PipeClosed) => ExitCode::SUCCESS,
        Err(failure::Failure::Refused(problem)) => {
            report::error(&problem);
            ExitCode::from(2)
        }
    }
}
