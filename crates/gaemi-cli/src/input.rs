//! A file to read, or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use crate::failure::Failure;

pub(crate) type Source = Box<dyn Read + Send>;

pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) source: Source,
    /// Whether a person is typing it, and waits for each answer.
    pub(crate) is_typed: bool,
}

impl Input {
    /// No path, or `-`, is standard input.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path != "-") else {
            let is_typed = io::stdin().is_terminal();
            if is_typed {
                let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                anstream::eprintln!("Reading from the terminal; end with {key}.");
            }
            return Ok(Self { name: "<stdin>".into(), source: Box::new(io::stdin()), is_typed });
        };
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => Ok(Self { name, source: Box::new(file), is_typed: false }),
            Err(error) => Err(Failure::about(name, format!("cannot open it: {error}"))),
        }
    }
}
