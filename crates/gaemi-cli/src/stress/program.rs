//! Runs someone's program, so that nothing it does can hold us up, fill our memory or outlive the run.
//!
//! Its input is a file, so it need not read. It leads a process group of its own, and is reaped only
//! after that group is killed, so the group's number cannot have passed to anyone else.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::{self, Path};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::failure::Failure;

const INPUT: &str = "INPUT.TXT";
const OUTPUT: &str = "OUTPUT.TXT";
/// Far more than any answer to a file of ours.
const MOST_OUTPUT: usize = 1 << 20;
const KEPT_ERRORS: usize = 2000;

pub(crate) struct Program {
    words: Vec<OsString>,
    uses_files: bool,
    time_limit: Duration,
    /// While this is off, a signal is only noted, for the run to clean up first.
    is_idle: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

pub(crate) enum End {
    Exited(ExitStatus),
    TooSlow,
    Endless,
    /// It exited well, but wrote no `OUTPUT.TXT`.
    NoFile,
}

pub(crate) struct Run {
    pub(crate) end: End,
    pub(crate) output: String,
    /// The end of its standard error.
    pub(crate) errors: String,
    pub(crate) time: Duration,
}

/// Kills the group when it is dropped.
struct Group(Child);

impl Group {
    fn has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.0)), options)?.is_some())
    }

    fn finish(&mut self) -> io::Result<ExitStatus> {
        // Once the leader is reaped this is an error, and the number is no longer ours.
        if self.has_exited().is_ok() {
            // These fail only if there is no one left. The leader may have moved to another group.
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            let _ = self.0.kill();
        }
        self.0.wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

/// One of the program's outputs.
struct Pipe {
    /// `None` once it has ended.
    file: Option<File>,
    bytes: Vec<u8>,
}

/// Waits until a pipe has something, and takes one piece from each that has. Tells whether any had.
fn read_some(pipes: &mut [Pipe; 2], patience: Duration) -> io::Result<bool> {
    let mut waits: Vec<_> = pipes
        .iter()
        .flat_map(|pipe| &pipe.file)
        .map(|file| PollFd::new(file, PollFlags::IN))
        .collect();
    let patience = Timespec { tv_sec: 0, tv_nsec: patience.subsec_nanos().into() };
    match poll(&mut waits, Some(&patience)) {
        Err(rustix::io::Errno::INTR) => return Ok(false),
        result => result?,
    };
    let ready: Vec<_> = waits.iter().map(|wait| !wait.revents().is_empty()).collect();
    for (pipe, _) in pipes
        .iter_mut()
        .filter(|pipe| pipe.file.is_some())
        .zip(&ready)
        .filter(|&(_, &is_ready)| is_ready)
    {
        let mut piece = [0; 16 << 10];
        match pipe.file.as_mut().map_or(Ok(0), |file| file.read(&mut piece))? {
            0 => pipe.file = None,
            count => pipe.bytes.extend(&piece[..count]),
        }
    }
    let errors = &mut pipes[1].bytes;
    errors.drain(..errors.len().saturating_sub(KEPT_ERRORS));
    Ok(ready.contains(&true))
}

impl Program {
    pub(crate) fn new(
        words: &[OsString],
        uses_files: bool,
        time_limit: Duration,
    ) -> Result<Self, Failure> {
        // In another folder, `./solution` and `solution.py` must still be found.
        let anchored = |(nth, word): (usize, &OsString)| {
            let path = Path::new(word);
            let is_path = if nth == 0 {
                path.components().count() > 1
            } else {
                path.exists() && word != INPUT && word != OUTPUT
            };
            path::absolute(path)
                .ok()
                .filter(|_| uses_files && is_path)
                .map_or(word.clone(), Into::into)
        };
        let (is_idle, signal) = (Arc::new(AtomicBool::new(true)), Arc::new(AtomicUsize::new(0)));
        for number in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            signal_hook::flag::register_usize(number, signal.clone(), number as usize)
                .map_err(Failure::new)?;
            signal_hook::flag::register_conditional_default(number, is_idle.clone())
                .map_err(Failure::new)?;
        }
        Ok(Self {
            words: words.iter().enumerate().map(anchored).collect(),
            uses_files,
            time_limit,
            is_idle,
            signal,
        })
    }

    pub(crate) fn run(&self, input: &str) -> Result<Run, Failure> {
        self.is_idle.store(false, Ordering::SeqCst);
        let run = self.run_and_clean_up(input);
        self.is_idle.store(true, Ordering::SeqCst);
        if let signal @ 1.. = self.signal.load(Ordering::SeqCst) {
            crate::progress::hidden(|| {
                signal_hook::low_level::emulate_default_handler(signal as i32)
            })
            .map_err(Failure::new)?;
        }
        run.map_err(|error| Failure::about(self.words[0].display(), error))
    }

    fn run_and_clean_up(&self, input: &str) -> io::Result<Run> {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0);
        let folder = self.uses_files.then(tempfile::tempdir).transpose()?;
        if let Some(folder) = &folder {
            fs::write(folder.path().join(INPUT), input)?;
            command.current_dir(folder).stdin(Stdio::null());
        } else {
            let mut file = tempfile::tempfile()?;
            file.write_all(input.as_bytes()).and_then(|()| file.rewind())?;
            command.stdin(file);
        }
        let answer = folder.as_ref().map(|folder| folder.path().join(OUTPUT));
        let answer_size = || {
            answer.as_ref()?.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
        };

        let mut group = Group(command.spawn().map_err(|error| self.not_started(error))?);
        let outputs =
            [group.0.stdout.take().map(OwnedFd::from), group.0.stderr.take().map(OwnedFd::from)];
        let (start, mut pipes) = (
            Instant::now(),
            outputs.map(|fd| Pipe { file: fd.map(File::from), bytes: Vec::new() }),
        );
        let is_endless = |pipes: &[Pipe; 2]| {
            pipes[0].bytes.len().max(answer_size().unwrap_or(0) as usize) > MOST_OUTPUT
        };
        let is_late = loop {
            // A program that has closed its outputs is about to exit.
            let is_closed = pipes.iter().all(|pipe| pipe.file.is_none());
            let patience = if is_closed { start.elapsed() / 50 } else { Duration::MAX };
            read_some(&mut pipes, patience.min(Duration::from_millis(5)))?;
            if group.has_exited()? || is_endless(&pipes) || self.signal.load(Ordering::SeqCst) != 0
            {
                break false;
            } else if start.elapsed() > self.time_limit {
                break true;
            }
        };
        let (time, status) = (start.elapsed(), group.finish()?);
        // A process that has left the group may write on, so this takes no more than a pipe holds.
        for _ in 0..64 {
            if !read_some(&mut pipes, Duration::ZERO)? {
                break;
            }
        }
        let end = match () {
            _ if is_endless(&pipes) => End::Endless,
            _ if is_late => End::TooSlow,
            _ if status.success() && self.uses_files && answer_size().is_none() => End::NoFile,
            _ => End::Exited(status),
        };
        if let Some(path) = &answer {
            pipes[0].bytes.clear();
            if answer_size().is_some() {
                File::open(path)?.take(MOST_OUTPUT as u64).read_to_end(&mut pipes[0].bytes)?;
            }
        }
        if let End::Endless = end {
            pipes[0].bytes.truncate(KEPT_ERRORS);
        }
        let [output, errors] = pipes.map(|pipe| String::from_utf8_lossy(&pipe.bytes).into());
        Ok(Run { end, output, errors, time })
    }

    fn not_started(&self, error: io::Error) -> io::Error {
        let path = Path::new(&self.words[0]);
        let hint = match error.kind() {
            io::ErrorKind::NotFound if path.components().count() == 1 && path.exists() => {
                "`./` before its name"
            }
            _ => "a program that can be run; compile it, or put its interpreter first",
        };
        io::Error::other(format!("cannot start it: {error}; expected {hint}"))
    }
}
