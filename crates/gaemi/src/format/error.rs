//! What a reader has to say about a file.

use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, io};

/// Why a file could not be read. It prints as the line, the cause and what was expected.
#[derive(Debug)]
pub struct Error(Box<(Note, Option<io::Error>)>);

/// Something that a reader skipped or had to interpret.
#[derive(Clone, Debug)]
pub struct Warning(Note);

#[derive(Clone, Debug)]
struct Note {
    message: String,
    place: Option<Place>,
}

/// A stretch of one line of a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    line: u64,
    column: usize,
    excerpt: String,
    span: Range<usize>,
}

impl Error {
    pub(super) fn new(message: impl ToString) -> Self {
        Self(Box::new((Note { message: message.to_string(), place: None }, None)))
    }

    pub(super) fn at(place: Place, message: impl ToString) -> Self {
        Self(Box::new((Note { message: message.to_string(), place: Some(place) }, None)))
    }

    /// The cause and what was expected, without the place.
    pub fn message(&self) -> &str {
        &self.0.0.message
    }

    /// Where the fault is, if it is on a line of text.
    pub fn place(&self) -> Option<&Place> {
        self.0.0.place.as_ref()
    }

    /// The system's error, if the bytes themselves could not be read.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.1.as_ref()
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let mut error = Self::new(format!("cannot read it: {cause}"));
        error.0.1 = Some(cause);
        error
    }
}

impl From<crate::Error> for Error {
    fn from(cause: crate::Error) -> Self {
        Self::new(cause)
    }
}

impl std::error::Error for Error {}

impl Warning {
    pub(super) fn new(message: impl ToString) -> Self {
        Self(Note { message: message.to_string(), place: None })
    }

    pub(super) fn at(place: Place, message: impl ToString) -> Self {
        Self(Note { message: message.to_string(), place: Some(place) })
    }

    /// What happened, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it happened, if that is on a line of text.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "line {}: ", place.line)?;
        }
        f.write_str(&self.message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.0.fmt(f)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Place {
    /// The bytes `span` of line number `line`, which reads `text`.
    pub(super) fn new(line: u64, text: &str, span: Range<usize>) -> Self {
        const CONTEXT: usize = 40;
        let before = &text[..span.start];
        let column = before.chars().count() + 1;
        let mut excerpt = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("…{}", printable(&before[cut..], CONTEXT + 1)),
            None => printable(before, CONTEXT).into(),
        };
        let start = excerpt.len();
        excerpt += &printable(&text[span.clone()], 2 * CONTEXT);
        let end = excerpt.len();
        excerpt += &printable(text[span.end..].trim_end(), CONTEXT);
        Self { line, column, excerpt, span: start..end }
    }

    /// The line's number, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The number of the stretch's first character, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The line, cut short if it is long. Control characters are replaced, so it is safe to print.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// The stretch, as a range of bytes in the [`excerpt`](Self::excerpt). It may be empty.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// A piece of the file, fit to stand in a message.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", printable(text, 30))
}

/// `1 row` or `2 rows`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// At most `most` characters of `text`, with none that a terminal would act on.
fn printable(text: &str, most: usize) -> Cow<'_, str> {
    if text.len() <= most && text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let acts =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut rest = text.chars().map(|c| if acts(c) { char::REPLACEMENT_CHARACTER } else { c });
    let mut shown: String = rest.by_ref().take(most).collect();
    shown.extend(rest.next().map(|_| '…'));
    shown.into()
}
