//! Why a command ends early.

use std::fmt::Display;

use gaemi::format::{self, Place};
use gaemi_draw::text::spell_flag;

#[derive(Clone)]
pub(crate) enum Failure {
    /// Whoever read the output has had enough, as `head` does, and the run owes nothing else.
    PipeClosed,
    /// Bad input or usage. It is boxed to keep small the `Result` that every case returns.
    Refused(Box<Diagnostic>),
}

/// An error, a warning or a note for the user, and what it is about.
#[derive(Clone)]
pub(crate) struct Diagnostic {
    pub(crate) file: Option<String>,
    pub(crate) place: Option<Place>,
    pub(crate) message: String,
}

impl Diagnostic {
    pub(crate) fn at(file: impl Display, place: Option<&Place>, message: impl Display) -> Self {
        Self { file: Some(file.to_string()), place: place.cloned(), message: message.to_string() }
    }
}

impl Failure {
    /// A fault that lies in no file.
    pub(crate) fn new(message: impl Display) -> Self {
        let diagnostic = Diagnostic { file: None, place: None, message: message.to_string() };
        Self::Refused(Box::new(diagnostic))
    }

    /// A fault of `file` as a whole.
    pub(crate) fn about(file: impl Display, message: impl Display) -> Self {
        Self::at(file, None, message)
    }

    /// A fault on a line of `file`, if the `place` is known.
    pub(crate) fn at(file: impl Display, place: Option<&Place>, message: impl Display) -> Self {
        Self::Refused(Box::new(Diagnostic::at(file, place, message)))
    }

    /// What a reader found wrong with `file`.
    pub(crate) fn reading(file: impl Display, error: &format::Error) -> Self {
        Self::at(file, error.place(), error.message_with(spell_flag))
    }
}

impl From<gaemi::Error> for Failure {
    fn from(error: gaemi::Error) -> Self {
        Self::new(error)
    }
}
