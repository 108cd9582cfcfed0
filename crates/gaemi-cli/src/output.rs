//! Where answers go: a standard stream, or a file that is replaced only when all went well.
//!
//! An output is opened before the work begins, so that a bad path is refused at once. A file is
//! written beside its target, and [`Output::finish`] renames it into place.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{self, Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::failure::Failure;
use crate::progress;

/// The capacity of a pipe on Linux, so one write can fill it.
const BUFFER_BYTES: usize = 64 << 10;

/// More symbolic links in a row than any system follows: Linux stops at 40, and Windows at 63.
const MAX_LINKS: usize = 64;

pub(crate) struct Output {
    /// What messages call it.
    name: String,
    sink: Sink,
}

enum Sink {
    Stdout,
    Stderr,
    /// A device, a pipe or an open descriptor, which is written through and must not be replaced.
    Stream(File),
    /// An ordinary file, which stays as it was until it is committed.
    Atomic(AtomicWriteFile),
}

/// The kinds of file that a command can write, where it has a choice.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileKind {
    Npy,
    Csv,
    Ply,
    Svg,
    Png,
    Obj,
}

impl FileKind {
    /// The one of `kinds` that the extension of `path` names. With no extension, as for a pipe, it is
    /// the first.
    pub(crate) fn of(path: &Path, kinds: &[Self]) -> Result<Self, Failure> {
        let Some(extension) = path.extension() else { return Ok(kinds[0]) };
        for &kind in kinds {
            if extension.eq_ignore_ascii_case(kind.extension()) {
                return Ok(kind);
            }
        }
        let expected: Vec<_> = kinds.iter().map(|kind| format!(".{}", kind.extension())).collect();
        let message = format!("cannot write that kind of file; expected {}", expected.join(" or "));
        Err(Failure::about(path.display(), message))
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Npy => "npy",
            Self::Csv => "csv",
            Self::Ply => "ply",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Obj => "obj",
        }
    }
}

impl Output {
    /// No path, or `-`, is standard output.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        match path {
            Some(path) if path != "-" => {
                let name = path.display().to_string();
                let sink = open_sink(path).map_err(|error| write_failure(&name, error))?;
                Ok(Self { name, sink })
            }
            _ => Ok(Self::stdout()),
        }
    }

    pub(crate) fn stdout() -> Self {
        Self { name: "<stdout>".into(), sink: Sink::Stdout }
    }

    pub(crate) fn stderr() -> Self {
        Self { name: "<stderr>".into(), sink: Sink::Stderr }
    }

    /// Where a report about `file` goes: standard output, unless the file itself goes there.
    pub(crate) fn beside(file: Option<&Self>) -> Self {
        match file {
            Some(Self { sink: Sink::Stdout, .. }) => Self::stderr(),
            _ => Self::stdout(),
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Only `stress` asks, to choose the terminal that it draws for.
    #[cfg(unix)]
    pub(crate) fn is_stderr(&self) -> bool {
        matches!(self.sink, Sink::Stderr)
    }

    /// Writes at once, so callers pass large pieces.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.sink.write_all(bytes).map_err(|error| write_failure(&self.name, error))
    }

    /// Lets `fill` write in small pieces, through a buffer.
    pub(crate) fn stream(
        &mut self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let failure = |error| write_failure(&self.name, error);
        let mut buffer = BufWriter::with_capacity(BUFFER_BYTES, &mut self.sink);
        fill(&mut buffer).map_err(failure)?;
        buffer.flush().map_err(failure)
    }

    /// Puts the file in place. Without this call, an earlier file stays as it was.
    pub(crate) fn finish(self) -> Result<(), Failure> {
        match self.sink {
            Sink::Atomic(file) => file.commit().map_err(|error| write_failure(&self.name, error)),
            Sink::Stdout | Sink::Stderr | Sink::Stream(_) => Ok(()),
        }
    }
}

/// The last step of a run that went well: puts in place those of its `outputs` that it has.
pub(crate) fn finish_all(outputs: impl IntoIterator<Item = Option<Output>>) -> Result<(), Failure> {
    for output in outputs.into_iter().flatten() {
        output.finish()?;
    }
    Ok(())
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            // The bar is in the way only if the answers go to the terminal too.
            Self::Stdout if io::stdout().is_terminal() => progress::hidden(|| write_stdout(bytes))?,
            Self::Stdout => write_stdout(bytes)?,
            Self::Stderr => progress::hidden(|| io::stderr().write_all(bytes))?,
            Self::Stream(file) => file.write_all(bytes)?,
            Self::Atomic(file) => file.write_all(bytes)?,
        }
        Ok(bytes.len())
    }

    /// `write` holds nothing back.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes)?;
    stdout.flush()
}

fn write_failure(name: &str, error: io::Error) -> Failure {
    if error.kind() == ErrorKind::BrokenPipe {
        Failure::PipeClosed
    } else {
        Failure::about(name, format!("cannot write it: {error}"))
    }
}

fn open_sink(path: &Path) -> io::Result<Sink> {
    let exists = match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => true,
        // A device or a pipe. A folder fails to open, with the system's own message.
        Ok(_) => return open_to_append(path).map(Sink::Stream),
        Err(error) => {
            // `out/` names a folder, and must not become a file called `out`.
            if path.to_string_lossy().ends_with(path::is_separator) {
                return Err(ErrorKind::IsADirectory.into());
            }
            if error.kind() != ErrorKind::NotFound {
                return Err(error);
            }
            false
        }
    };
    match follow_links(path) {
        Target::File(target) => {
            if exists {
                // A rename would get past the permissions of a file that is not ours to write.
                open_to_append(path)?;
            }
            AtomicWriteFile::open(target).map(Sink::Atomic)
        }
        Target::Descriptor if path == "/dev/stdout" => Ok(Sink::Stdout),
        Target::Descriptor => open_to_append(path).map(Sink::Stream),
    }
}

fn open_to_append(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

/// What a path stands for, at the end of its symbolic links.
enum Target {
    /// The file to replace, so that the links to it stay links.
    File(PathBuf),
    /// An open descriptor, such as `/dev/stdout` when that is redirected to a file.
    Descriptor,
}

/// Unlike `fs::canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> Target {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return Target::Descriptor;
        }
        let Ok(link) = fs::read_link(&path) else { break };
        // A relative link counts from its own folder, and an absolute one replaces the whole path.
        path.pop();
        path.push(link);
    }
    Target::File(path)
}
