//! Why a command ends early.

use std::fmt::Display;

use gaemi::format::{self, Place};

pub(crate) enum Failure {
    /// Whoever read our output has had enough.
    PipeClosed,
    /// Bad input or usage.
    Refused(Box<Problem>),
}

/// Something to tell the user, and where it lies.
pub(crate) struct Problem {
    pub(crate) file: Option<String>,
    pub(crate) place: Option<Place>,
    pub(crate) message: String,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self::Refused(Box::new(Problem { file: None, place: None, message: message.to_string() }))
    }

    /// A fault of `file` as a whole.
    pub(crate) fn about(file: impl Display, message: impl Display) -> Self {
        Self::at(file, None, message)
    }

    pub(crate) fn at(file: impl Display, place: Option<&Place>, message: impl Display) -> Self {
        let (file, message) = (Some(file.to_string()), message.to_string());
        Self::Refused(Box::new(Problem { file, place: place.cloned(), message }))
    }

    pub(crate) fn reading(file: impl Display, error: &format::Error) -> Self {
        Self::at(file, error.place(), error.message())
    }
}

impl From<gaemi::Error> for Failure {
    fn from(error: gaemi::Error) -> Self {
        Self::new(error)
    }
}
