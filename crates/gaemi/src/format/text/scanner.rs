//! Lines from a stream, with their numbers.

use std::io::{ErrorKind, Read};

use super::decode::{self, Decoded};
use super::raw::{Raw, SLACK, Taken};
use crate::format::message::Message;
use crate::format::{Error, Place, Warning};
use crate::memory;

/// Small enough to stay in the cache between the read and the parse.
const BUFFER: usize = 128 << 10;
/// The longest line, in bytes, beyond the cells that a header announces for it.
const MAX_LINE: usize = 16 << 20;

pub(in crate::format) struct Scanner<S: ?Sized> {
    /// The bytes not yet scanned are `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    exhausted: bool,
    /// The number of the last line scanned.
    number: u64,
    /// That line, tidied, unless a kernel took it.
    line: String,
    /// Where the first tab was in that line.
    first_tab: Option<usize>,
    /// Whether that line is to be given again.
    put_back: bool,
    pub(in crate::format) warnings: Vec<Warning>,
    source: S,
}

/// A scanner over any source.
pub(in crate::format) type Text<'a> = Scanner<dyn Read + 'a>;

impl<R> Scanner<Decoded<R>> {
    pub(in crate::format) fn new(input: R) -> Self {
        Self {
            buffer: vec![0; BUFFER + SLACK],
            start: 0,
            end: 0,
            exhausted: false,
            number: 0,
            line: String::new(),
            first_tab: None,
            put_back: false,
            warnings: Vec::new(),
            source: Decoded::new(input),
        }
    }
}

impl Text<'_> {
    /// The current line. Every kind of white space in it is a plain space.
    pub(in crate::format) fn line(&self) -> &str {
        &self.line
    }

    /// The number of the current line; 0 before the first.
    pub(in crate::format) fn line_number(&self) -> u64 {
        self.number
    }

    /// The place in the current line of the first space that was a tab.
    pub(in crate::format) fn first_tab(&self) -> Option<usize> {
        self.first_tab
    }

    /// Moves to the next line, blank or not, if there is one.
    pub(in crate::format) fn next_any(&mut self) -> Result<bool, Error> {
        self.next_line(MAX_LINE)
    }

    /// Moves to the next line that is not blank, if there is one.
    pub(in crate::format) fn next_filled(&mut self) -> Result<bool, Error> {
        self.next_filled_of(0)
    }

    /// As [`Self::next_filled`], for a line that should hold `cells` cells.
    pub(super) fn next_filled_of(&mut self, cells: usize) -> Result<bool, Error> {
        while self.next_line(MAX_LINE + 2 * cells)? {
            // A spreadsheet saves an empty row as its separators.
            if !self.line.bytes().all(|byte| matches!(byte, b' ' | b',' | b';' | b'"')) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Joins the next lines to the current one, for as long as it ends with a backslash.
    pub(in crate::format) fn join_continued(&mut self) -> Result<(), Error> {
        let mut joined = String::new();
        while let Some(start) = self.line.trim_ascii_end().strip_suffix('\\') {
            joined.extend([start, " "]);
            if joined.len() > MAX_LINE || !self.next_any()? {
                return Err(
                    self.error("the line is continued without end; expected the rest of it")
                );
            }
        }
        self.line.insert_str(0, &joined);
        Ok(())
    }

    /// Whether more than blank lines may follow without a wait: a person at a terminal, or a program
    /// that keeps its pipe open, has sent all that it will.
    pub(in crate::format) fn has_more_at_hand(&self) -> bool {
        self.end + SLACK == self.buffer.len()
            || !self.buffer[self.start..self.end].trim_ascii().is_empty()
    }

    /// Makes the current line the next one too.
    pub(in crate::format) fn put_back(&mut self) {
        self.put_back = true;
    }

    /// The place of `part`, which is a slice of the current line.
    pub(in crate::format) fn place_of(&self, part: &str) -> Place {
        let start = part.as_ptr().addr() - self.line.as_ptr().addr();
        Place::new(self.number, &self.line, start..start + part.len())
    }

    /// The place of the current line.
    pub(in crate::format) fn place(&self) -> Place {
        self.place_of(self.line.trim_ascii())
    }

    /// An error about the current line.
    pub(in crate::format) fn error(&self, message: impl Into<Message>) -> Error {
        Error::at(self.place(), message)
    }

    /// `error`, placed on the current line.
    pub(in crate::format) fn locate(&self, error: impl Into<Error>) -> Error {
        error.into().with_place(self.place())
    }

    /// A warning about the current line.
    pub(in crate::format) fn warn(&mut self, message: impl Into<Message>) {
        self.warnings.push(Warning::at(self.place(), message));
    }

    /// The bytes at hand, for a kernel to take clean lines from.
    #[inline(always)]
    pub(in crate::format) fn raw(&self) -> Raw<'_> {
        debug_assert!(!self.put_back);
        Raw::new(&self.buffer[self.start..self.end + SLACK])
    }

    /// Moves past the lines that a kernel took.
    #[inline(always)]
    pub(in crate::format) fn advance(&mut self, taken: Taken) {
        self.start = self.end - taken.bytes_left;
        self.number += taken.lines;
    }

    fn next_line(&mut self, limit: usize) -> Result<bool, Error> {
        if std::mem::take(&mut self.put_back) {
            return Ok(true);
        }
        let mut searched = 0;
        let (length, ending) = loop {
            let rest = &self.buffer[self.start..self.end];
            let found = memchr::memchr3(b'\n', b'\r', 0, &rest[searched..]);
            searched = found.map_or(rest.len(), |at| searched + at);
            match rest[searched..] {
                _ if searched > limit => {
                    return Err(self.unreadable(format!(
                        "the line runs on for more than {} MiB; expected a line end",
                        limit >> 20
                    )));
                }
                [] | [b'\r'] | [b'\r', b'\r'] if !self.exhausted => self.refill()?,
                [] if searched == 0 => return Ok(false),
                [] => break (searched, 0),
                // What a second conversion to Windows line ends leaves.
                [b'\r', b'\r', b'\n', ..] => break (searched, 3),
                [b'\r', b'\n', ..] => break (searched, 2),
                [0, ..] => break (searched + 1, 0),
                _ => break (searched, 1),
            }
        };
        let bytes = &self.buffer[self.start..self.start + length];
        self.line.clear();
        self.first_tab = None;
        let is_plain = bytes.iter().fold(true, |plain, byte| plain & (b' '..=b'~').contains(byte));
        if let Some(plain) = str::from_utf8(bytes).ok().filter(|_| is_plain) {
            self.line.push_str(plain);
        } else if bytes.iter().copied().any(decode::is_binary) {
            return Err(self.unreadable("the file holds binary data; expected text".into()));
        } else {
            self.first_tab = decode::tidy(bytes, &mut self.line);
        }
        self.start += length + ending;
        self.number += 1;
        Ok(true)
    }

    /// An error about the line after the current one, which shows only how it begins.
    #[cold]
    fn unreadable(&mut self, message: String) -> Error {
        let head = &self.buffer[self.start..self.end.min(self.start + 24)];
        let head = head.split(|&byte| byte == b'\n').next().unwrap_or_default();
        self.line = head.escape_ascii().to_string();
        self.number += 1;
        self.error(message)
    }

    /// Reads more, after moving what is left to the front.
    fn refill(&mut self) -> Result<(), Error> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end + SLACK == self.buffer.len() {
            memory::grow(&mut self.buffer, 2 * self.end + SLACK, 0)?;
        }
        let room = self.end..self.buffer.len() - SLACK;
        match self.source.read(&mut self.buffer[room]) {
            Ok(0) => self.exhausted = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}
