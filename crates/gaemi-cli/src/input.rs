//! A file to read, or standard input. Every input of every command is opened here.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Seek, SeekFrom};
use std::path::Path;

use crate::failure::Failure;
use crate::{progress, report};

pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) source: Source,
    /// Whether a person is typing it, and waits for each answer.
    pub(crate) is_interactive: bool,
}

/// The bytes of an input. Reading a file moves the progress bar.
pub(crate) enum Source {
    Stdin,
    File { file: File, position: u64, size: u64 },
}

impl Input {
    /// No path, or `-`, is standard input.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        match path {
            Some(path) if path != "-" => Self::file(path),
            _ => Ok(Self::stdin()),
        }
    }

    fn stdin() -> Self {
        let is_interactive = io::stdin().is_terminal();
        if is_interactive {
            // Someone who forgot the file's name would think that the command hangs.
            let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            report::line(&format!("Reading from the terminal; end with {key}."));
        }
        Self { name: "<stdin>".into(), source: Source::Stdin, is_interactive }
    }

    fn file(path: &Path) -> Result<Self, Failure> {
        let name = path.display().to_string();
        let cannot_open = |error| Failure::about(&name, format!("cannot open it: {error}"));
        let file = File::open(path).map_err(cannot_open)?;
        let size = file.metadata().map_err(cannot_open)?.len();
        let source = Source::File { file, position: 0, size };
        Ok(Self { name, source, is_interactive: false })
    }
}

/// Refuses to take both `FILE` and the file that `flag` names from standard input.
pub(crate) fn check_stdin_is_read_once(
    file: Option<&Path>,
    flag: &str,
    flag_file: Option<&Path>,
) -> Result<(), Failure> {
    let file_is_stdin = file.is_none_or(|path| path == "-");
    let flag_is_stdin = flag_file.is_some_and(|path| path == "-");
    if file_is_stdin && flag_is_stdin {
        let message = format!("FILE and `{flag}` are both standard input; expected a name for one");
        return Err(Failure::new(message));
    }
    Ok(())
}

impl Source {
    /// For a reader that reports its own progress.
    pub(crate) fn without_progress(self) -> Self {
        match self {
            Self::Stdin => Self::Stdin,
            Self::File { file, position, .. } => Self::File { file, position, size: 0 },
        }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Stdin => io::stdin().read(buffer),
            Self::File { file, position, size } => {
                let count = file.read(buffer)?;
                *position += count as u64;
                // A size of 0, which a named pipe has too, gives no bar.
                if position < size {
                    progress::show("reading", *position, *size);
                }
                Ok(count)
            }
        }
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match self {
            Self::Stdin => Err(ErrorKind::NotSeekable.into()),
            Self::File { file, position, .. } => {
                *position = file.seek(to)?;
                Ok(*position)
            }
        }
    }
}
