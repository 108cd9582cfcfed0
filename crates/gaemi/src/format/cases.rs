//! A stream of cases from a text file.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::text::{Decoded, Scanner, Text};
use super::{Error, Warning};

type Parser<T> = dyn FnMut(&mut Text) -> Result<Option<T>, Error> + Send;

/// The cases of a file, each read when it is asked for. It ends after the first error.
pub struct Cases<R, T> {
    scanner: Scanner<Decoded<R>>,
    /// `None` once the cases have ended.
    parser: Option<Box<Parser<T>>>,
}

impl<R: Read, T> Cases<R, T> {
    pub(super) fn new(
        input: R,
        parser: impl FnMut(&mut Text) -> Result<Option<T>, Error> + Send + 'static,
    ) -> Self {
        Self { scanner: Scanner::new(input), parser: Some(Box::new(parser)) }
    }

    /// Removes and returns the warnings so far. A file gives only a few, however long it is.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.scanner.warnings)
    }
}

impl<R: Read, T> Iterator for Cases<R, T> {
    type Item = Result<T, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let case = self.parser.as_mut()?(&mut self.scanner).transpose();
        if !matches!(case, Some(Ok(_))) {
            self.parser = None;
        }
        case
    }
}

impl<R: Read, T> FusedIterator for Cases<R, T> {}

impl<R, T> fmt::Debug for Cases<R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").finish_non_exhaustive()
    }
}
