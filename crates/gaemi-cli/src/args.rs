//! The command line, and the options that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, Parser, ValueEnum};

use crate::commands::Command;

/// Exact shortest routes through volumes, through levels with keys and doors, and over surfaces
#[derive(Parser)]
#[command(
    name = "gaemi",
    bin_name = "gaemi",
    version,
    max_term_width = 100,
    after_help = "\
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
  3  a search ran out of budget before it had an exact answer"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

/// Where answers go and in what form.
#[derive(Args)]
pub(crate) struct Common {
    /// Write to this file, which a failed run leaves as it was
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,

    /// Print one JSON object a line, with the details
    #[arg(long)]
    pub(crate) json: bool,

    /// The most threads to use; the output stays the same [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,
}

impl Common {
    pub(crate) fn threads(&self) -> usize {
        const MOST: usize = 256;
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get).min(MOST)
    }
}

/// The faces that a walk may not cross.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Closed {
    Floor,
    None,
}

/// Numbers with commas between them.
#[derive(Clone)]
pub(crate) struct List<T>(pub(crate) Vec<T>);

impl<T: FromStr> FromStr for List<T> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = items(text).map(str::parse).collect::<Result<_, _>>();
        numbers.map(Self).map_err(|_| "expected numbers with commas between them, as in `4,4,40`")
    }
}

/// The items of a list, which may have been pasted with its brackets and spaces.
pub(crate) fn items(text: &str) -> impl Iterator<Item = &str> {
    text.trim_matches(['(', ')', '[', ']', ' ']).split(',').map(str::trim)
}
