//! Where answers go: standard output, or a file that is replaced only when all went well.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::failure::Failure;
use crate::progress;

pub(crate) struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    Stdout,
    Stderr,
    /// A device, a pipe or an open descriptor, which must not be replaced.
    Stream(File),
    Atomic(AtomicWriteFile),
}

impl Output {
    /// No path, or `-`, is standard output.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(Self::standard(false));
        };
        let name = path.display().to_string();
        let sink = open_sink(path).map_err(|error| failure(&name, error))?;
        Ok(Self { name, sink })
    }

    /// Opens a file whose extension picks one of `formats`. With none, as for a pipe, it is the first.
    pub(crate) fn typed(
        path: &Path,
        formats: &[&'static str],
    ) -> Result<(Self, &'static str), Failure> {
        let extension = path.extension().unwrap_or(formats[0].as_ref());
        let Some(format) = formats.iter().find(|&format| extension.eq_ignore_ascii_case(format))
        else {
            let message =
                format!("cannot write that kind of file; expected .{}", formats.join(" or ."));
            return Err(Failure::about(path.display(), message));
        };
        Ok((Self::open(Some(path))?, format))
    }

    /// Where a report about `file` goes: standard output, unless the file itself does.
    pub(crate) fn beside(file: Option<&Self>) -> Self {
        Self::standard(matches!(file, Some(Self { sink: Sink::Stdout, .. })))
    }

    /// Standard output, or standard error.
    pub(crate) fn standard(is_stderr: bool) -> Self {
        let (name, sink) =
            if is_stderr { ("<stderr>", Sink::Stderr) } else { ("<stdout>", Sink::Stdout) };
        Self { name: name.into(), sink }
    }

    pub(crate) fn is_stderr(&self) -> bool {
        matches!(self.sink, Sink::Stderr)
    }

    /// Writes at once, so callers pass large pieces.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.sink.write_all(bytes).map_err(|error| failure(&self.name, error))
    }

    /// Lets `fill` write in small pieces.
    pub(crate) fn stream(
        &mut self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let mut buffer = BufWriter::with_capacity(64 << 10, &mut self.sink);
        fill(&mut buffer).and_then(|()| buffer.flush()).map_err(|error| failure(&self.name, error))
    }

    /// Puts the file in place. Without this call, an earlier file stays as it was.
    pub(crate) fn finish(self) -> Result<(), Failure> {
        match self.sink {
            Sink::Atomic(file) => file.commit().map_err(|error| failure(&self.name, error)),
            Sink::Stdout | Sink::Stderr | Sink::Stream(_) => Ok(()),
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match self {
            Self::Stdout => {
                let write = || io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
                if io::stdout().is_terminal() { progress::hidden(write) } else { write() }
            }
            Self::Stderr => progress::hidden(|| io::stderr().write_all(bytes)),
            Self::Stream(file) => file.write_all(bytes),
            Self::Atomic(file) => file.write_all(bytes),
        };
        written.and(Ok(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn failure(name: &str, error: io::Error) -> Failure {
    match error.kind() {
        ErrorKind::BrokenPipe => Failure::PipeClosed,
        _ => Failure::about(name, format!("cannot write it: {error}")),
    }
}

fn open_sink(path: &Path) -> io::Result<Sink> {
    let stream = || OpenOptions::new().append(true).open(path);
    let exists = match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return stream().map(Sink::Stream),
        Ok(_) => true,
        Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => {
            return Err(ErrorKind::IsADirectory.into());
        }
        Err(error) if error.kind() == ErrorKind::NotFound => false,
        Err(error) => return Err(error),
    };
    match follow_links(path) {
        Some(target) => {
            if exists {
                // A rename would get past the permissions of a file that is not ours to write.
                stream()?;
            }
            AtomicWriteFile::open(target).map(Sink::Atomic)
        }
        None if path == "/dev/stdout" => Ok(Sink::Stdout),
        None => stream().map(Sink::Stream),
    }
}

/// The file that `path` stands for, so that it is replaced and not a link to it. `None` for an open
/// descriptor, such as `/dev/stdout` when that is redirected to a file.
fn follow_links(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 64;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return None;
        }
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    Some(path)
}
