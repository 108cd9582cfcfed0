//! The readers' errors and warnings.

use std::{fmt, io};

use super::message::{Message, SAVE_AS_UTF8, quoted_name};
use super::place::Place;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why a file could not be read. It prints as the line, the cause and what was expected.
///
/// Match on its [`kind`](Self::kind). Its [`source`](std::error::Error::source) is the
/// [`io::Error`], the [`gaemi::Error`](gaemi_core::Error) or the decoder's error behind it, if there is
/// one.
///
/// ```
/// use gaemi::format::ErrorKind;
/// use gaemi::format::volume::{self, Options};
///
/// // With three values, the reader must be told which are open.
/// let file = std::io::Cursor::new([0, 1, 2, 2]);
/// let error = volume::read(file, &Options::new().shape(&[2, 2])).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::BadOption);
/// assert!(error.message().contains("as in `open=1` or `open=0:120`"));
///
/// let message = error.message_with(|option, value| match value {
///     Some(value) => format!("/{option} {value}"),
///     None => format!("/{option}"),
/// });
/// assert!(message.contains("as in `/open 1` or `/open 0:120`"));
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

/// These are boxed, so that the `Result`s in a reader's loops stay small.
#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    note: Note,
    cause: Option<Cause>,
}

/// What kind of thing went wrong in a reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes themselves could not be read: see [`Error::io_error`].
    Io,
    /// The system refused the memory that the contents need.
    Memory,
    /// The progress hook asked to stop.
    Cancelled,
    /// The file is broken, cut off, beyond the limits, or of a kind that is not supported.
    BadFile,
    /// An option is missing, has a bad value, or does not apply to this file.
    BadOption,
    /// The file has no level of the name that was asked for.
    NoSuchLevel,
}

/// Something that a reader skipped or had to interpret.
#[derive(Clone, Debug)]
pub struct Warning(Note);

/// What errors and warnings share: a message, and the place that it is about.
#[derive(Clone, Debug)]
struct Note {
    message: Message,
    /// The message with its options in the default spelling.
    plain: String,
    place: Option<Place>,
}

impl Note {
    fn new(message: Message, place: Option<Place>) -> Self {
        Self { plain: message.plain(), message, place }
    }

    /// The note, with `item` and a colon before its message.
    fn after(self, item: &str) -> Self {
        Self::new(Message::from(format!("{item}: ")).then(self.message), self.place)
    }
}

impl Error {
    /// The error for data at `place` that is not UTF-8.
    pub(super) fn undecodable(place: Place) -> Self {
        Self::at(place, format!("this text is in another encoding; {SAVE_AS_UTF8}"))
    }

    /// An error about the file as a whole.
    pub(super) fn new(message: impl Into<Message>) -> Self {
        let note = Note::new(message.into(), None);
        Self(Box::new(Details { kind: ErrorKind::BadFile, note, cause: None }))
    }

    /// An error at `place` in the file.
    pub(super) fn at(place: Place, message: impl Into<Message>) -> Self {
        Self::new(message).with_place(place)
    }

    /// An error in the caller's options.
    pub(super) fn bad_option(message: impl Into<Message>) -> Self {
        Self::new(message).with_kind(ErrorKind::BadOption)
    }

    /// The error of a failed `read_exact`: that of `cut_off` if the input only ended early.
    pub(super) fn of_short_read(cause: io::Error, cut_off: impl FnOnce() -> Self) -> Self {
        if cause.kind() == io::ErrorKind::UnexpectedEof { cut_off() } else { cause.into() }
    }

    /// Returns `refusal` instead, if there is one and the file's contents are the cause.
    pub(super) fn or_refusal(self, refusal: Option<Self>) -> Self {
        refusal.filter(|_| self.is_bad_file()).unwrap_or(self)
    }

    pub(super) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Sets the place. If the bytes there are not UTF-8, that is the likely cause, so it says so.
    pub(super) fn with_place(mut self, place: Place) -> Self {
        if place.is_undecodable && !self.message().contains(SAVE_AS_UTF8) {
            self.0.note = Note::new(self.0.note.message.text(format!("; {SAVE_AS_UTF8}")), None);
        }
        self.0.note.place = Some(place);
        self
    }

    pub(super) fn without_place(mut self) -> Self {
        self.0.note.place = None;
        self
    }

    pub(super) fn with_cause(mut self, cause: impl Into<Cause>) -> Self {
        self.0.cause = Some(cause.into());
        self
    }

    /// Appends `advice` to the message.
    pub(super) fn then(mut self, advice: Message) -> Self {
        self.0.note = Note::new(self.0.note.message.then(advice), self.0.note.place);
        self
    }

    /// Starts the message with the item that it is about, such as `face 3`. A binary file has no
    /// line to point at.
    pub(super) fn about(self, noun: &str, number: u64) -> Self {
        self.about_item(&format!("{noun} {number}"))
    }

    /// As [`about`](Self::about), for an item that has a name. `item` must be safe to print.
    pub(super) fn about_item(mut self, item: &str) -> Self {
        self.0.note = self.0.note.after(item);
        self
    }

    /// Starts the message with the name of a file other than the one that the caller gave.
    pub(super) fn about_file(self, name: &str) -> Self {
        self.about_item(&quoted_name(name))
    }

    /// Whether the file's contents are the cause. A reader may ignore or reword such an error, but no
    /// other.
    pub(super) fn is_bad_file(&self) -> bool {
        self.kind() == ErrorKind::BadFile
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong and what was expected, without the place. Options are spelled `open` or
    /// `open=0:120`.
    pub fn message(&self) -> &str {
        &self.0.note.plain
    }

    /// The [`message`](Self::message), with options named as your program names them.
    ///
    /// `spell` gets an option's name, and its value if the message gives an example. The name is
    /// that of a method of [`volume::Options`](super::volume::Options), or else `labels`,
    /// `sources_array`, `spacing` or `legend`. What
    /// `spell` returns is put between backticks.
    pub fn message_with(&self, spell: impl FnMut(&str, Option<&str>) -> String) -> String {
        self.0.note.message.spelled(spell)
    }

    /// Where the error is, if it is on a line of text.
    pub fn place(&self) -> Option<&Place> {
        self.0.note.place.as_ref()
    }

    /// The system's error, if the bytes themselves could not be read.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.cause.as_ref()?.downcast_ref()
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        // This is how a `Monitored` input cancels.
        let cause = match cause.downcast::<gaemi_core::Error>() {
            Ok(ours) => return ours.into(),
            Err(cause) => cause,
        };
        let kind = match cause.kind() {
            io::ErrorKind::OutOfMemory => ErrorKind::Memory,
            _ => ErrorKind::Io,
        };
        Self::new(format!("cannot read it: {cause}")).with_kind(kind).with_cause(cause)
    }
}

impl From<gaemi_core::Error> for Error {
    fn from(cause: gaemi_core::Error) -> Self {
        let kind = match cause {
            gaemi_core::Error::Memory { .. } => ErrorKind::Memory,
            gaemi_core::Error::Cancelled => ErrorKind::Cancelled,
            _ => ErrorKind::BadFile,
        };
        Self::new(cause.to_string()).with_kind(kind).with_cause(cause)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.cause.as_deref()?)
    }
}

impl Warning {
    pub(super) fn new(message: impl Into<Message>) -> Self {
        Self(Note::new(message.into(), None))
    }

    pub(super) fn at(place: Place, message: impl Into<Message>) -> Self {
        Self(Note::new(message.into(), Some(place)))
    }

    /// What happened, without the place.
    pub fn message(&self) -> &str {
        &self.0.plain
    }

    /// The [`message`](Self::message), with options named as your program names them: see
    /// [`Error::message_with`].
    pub fn message_with(&self, spell: impl FnMut(&str, Option<&str>) -> String) -> String {
        self.0.message.spelled(spell)
    }

    /// Where it happened, if that is on a line of text.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "line {}: ", place.line())?;
        }
        f.write_str(&self.plain)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.note.fmt(f)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
