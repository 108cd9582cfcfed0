//! The library's errors as Python's exceptions, in Python's terms.

use std::fmt::Display;
use std::io;

use gaemi::Error;
use gaemi::format::{self, ErrorKind, Place, Warning};
use gaemi_draw::text::printable;
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyValueError};
use pyo3::prelude::*;

pub(crate) type Fallible<T> = Result<T, Fault>;

/// An exception to raise. Unlike `PyErr` it can be made from the library's errors with `?`.
pub(crate) struct Fault(PyErr);

impl Fault {
    /// Returns a `ValueError` that starts with its `subject`: an argument, or a place in a file.
    pub(crate) fn value(subject: &str, cause: impl Display) -> Self {
        Self(PyValueError::new_err(format!("{subject}: {cause}")))
    }

    /// Marks work that a hook has cancelled. `watched` replaces it with the exception that caused
    /// that.
    pub(crate) fn cancelled() -> Self {
        Self(PyKeyboardInterrupt::new_err(()))
    }

    /// Converts an engine's `error`. The message names `argument`, unless memory ran out or the
    /// work was cancelled.
    pub(crate) fn about(argument: &str, error: Error) -> Self {
        match error {
            Error::Memory { .. } | Error::Cancelled => error.into(),
            _ => Self::value(argument, error),
        }
    }

    /// Converts an `error` in reading the file with this `name`.
    pub(crate) fn reading(name: &str, error: &format::Error) -> Self {
        let message = located(name, error.place(), &error.message_with(spell_option));
        Self(match error.kind() {
            ErrorKind::Cancelled => return Self::cancelled(),
            ErrorKind::Memory => PyMemoryError::new_err(message),
            ErrorKind::Io => {
                let kind = error.io_error().map_or(io::ErrorKind::Other, io::Error::kind);
                io::Error::new(kind, message).into()
            }
            _ => PyValueError::new_err(message),
        })
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Cancelled => Self::cancelled(),
            Error::Memory { .. } => Self(PyMemoryError::new_err(error.to_string())),
            _ => Self(PyValueError::new_err(error.to_string())),
        }
    }
}

impl From<PyErr> for Fault {
    fn from(exception: PyErr) -> Self {
        Self(exception)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        fault.0
    }
}

/// Formats a reader's `warnings` about the file with this `name`.
pub(crate) fn warning_texts(name: &str, warnings: &[Warning]) -> Vec<String> {
    let text =
        |warning: &Warning| located(name, warning.place(), &warning.message_with(spell_option));
    warnings.iter().map(text).collect()
}

/// Returns `NAME:LINE:COLUMN: message`, with the source line below it.
pub(crate) fn located(name: &str, place: Option<&Place>, message: &str) -> String {
    let name = printable(name);
    let message = printable(message);
    let Some(place) = place else { return format!("{name}: {message}") };
    let headline = format!("{name}:{}:{}: {message}", place.line(), place.column());
    match place.excerpt().trim() {
        "" => headline,
        line => format!("{headline}\n    {line}"),
    }
}

/// Spells a reader's option as the keyword argument that sets it.
fn spell_option(option: &str, value: Option<&str>) -> String {
    match (option, value) {
        ("costs", _) => "cost=True".into(),
        ("model" | "band", Some(number)) => format!("{option}={number}"),
        ("spacing", Some(size)) if !size.contains(',') => format!("spacing={size}"),
        ("spacing", Some(sizes)) => format!("spacing=({})", sizes.replace(',', ", ")),
        (_, Some(value)) => format!("{option}=\"{value}\""),
        (_, None) => option.into(),
    }
}
