//! A file to read, or standard input.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Seek, SeekFrom};
use std::path::Path;

use crate::failure::Failure;
use crate::progress;

pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) source: Source,
    /// Whether a person is typing it, and waits for each answer.
    pub(crate) is_typed: bool,
}

/// The bytes of an input. Reading a file moves the progress bar.
pub(crate) enum Source {
    Stdin,
    File { file: File, done: u64, size: u64 },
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
            return Ok(Self { name: "<stdin>".into(), source: Source::Stdin, is_typed });
        };
        let name = path.display().to_string();
        match File::open(path).and_then(|file| Ok((file.metadata()?.len(), file))) {
            Ok((size, file)) => {
                Ok(Self { name, source: Source::File { file, done: 0, size }, is_typed: false })
            }
            Err(error) => Err(Failure::about(name, format!("cannot open it: {error}"))),
        }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self::File { file, done, size } = self else { return io::stdin().read(buffer) };
        let count = file.read(buffer)?;
        *done += count as u64;
        if done < size {
            progress::show("reading", *done, *size);
        }
        Ok(count)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let Self::File { file, done, .. } = self else { return Err(ErrorKind::NotSeekable.into()) };
        *done = file.seek(to)?;
        Ok(*done)
    }
}
