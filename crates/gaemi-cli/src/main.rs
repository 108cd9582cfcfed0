//! The `gaemi` command.

mod answers;
mod args;
mod commands;
mod easel;
mod failure;
mod input;
mod npy;
mod number;
mod obj;
mod ordered;
mod output;
mod progress;
mod report;
mod stress;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let result = args::Cli::parse().command.run();
    progress::hidden(|| ());
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(failure::Failure::PipeClosed) => ExitCode::SUCCESS,
        Err(failure::Failure::Refused(problem)) => {
            report::error(&problem);
            ExitCode::from(2)
        }
    }
}
