//! The flags and the kinds of value that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, ValueEnum};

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
    /// As the library takes it, where 0 is all cores.
    pub(crate) fn threads(&self) -> usize {
        self.threads.map_or(0, NonZeroUsize::get)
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
        match items(text).map(str::parse).collect() {
            Ok(numbers) => Ok(Self(numbers)),
            Err(_) => Err("expected numbers with commas between them, as in `4,4,40`"),
        }
    }
}

/// The items of a list, which may have been pasted with its brackets and spaces.
pub(crate) fn items(text: &str) -> impl Iterator<Item = &str> {
    text.trim_matches(['(', ')', '[', ']', ' ']).split(',').map(str::trim)
}
