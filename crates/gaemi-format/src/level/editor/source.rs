//! The text of a file, with the means to point into it.

use crate::message::printable;
use crate::{Error, Place};
use gaemi_core::memory;

/// A whole file as UTF-8.
pub(super) struct Source {
    text: String,
    /// The offset of each line's first byte.
    line_starts: Vec<usize>,
}

impl Source {
    pub(super) fn new(text: String) -> Result<Self, Error> {
        let mut line_starts = vec![0];
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes());
        memory::extend(&mut line_starts, line_ends.map(|end| end + 1))?;
        Ok(Self { text, line_starts })
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Parses the file as JSON. `what` names it in errors, as in `an LDtk project`. `serde_json`
    /// bounds the nesting by itself.
    #[cfg(any(feature = "ldtk", feature = "tiled"))]
    pub(super) fn parse_json<T: serde::de::DeserializeOwned>(
        &self,
        what: &str,
    ) -> Result<T, Error> {
        serde_json::from_str(self.text()).map_err(|cause| {
            // The cause may quote any amount of the file.
            const MAX_CHARS: usize = 120;
            let words = cause.to_string();
            let position = format!(" at line {} column {}", cause.line(), cause.column());
            let fault = if cause.is_eof() {
                "it is cut off".into()
            } else {
                printable(words.strip_suffix(&position).unwrap_or(&words), MAX_CHARS)
            };

            let mut error = Error::new(format!("cannot read it as {what}: {fault}"));
            if let Some(start) = self.line_start(cause.line()) {
                // The column counts bytes, from 1.
                error = error.with_place(self.place(start + cause.column().saturating_sub(1)));
            }
            error.with_cause(cause)
        })
    }

    /// The offset at which line number `line` starts. Lines count from 1.
    fn line_start(&self, line: usize) -> Option<usize> {
        self.line_starts.get(line.checked_sub(1)?).copied()
    }

    /// The place of the character at `offset`. This takes time for each byte of the line before it.
    pub(super) fn place(&self, offset: usize) -> Place {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_of(offset);
        let start = self.line_starts[line - 1];
        let end = self.line_start(line + 1).unwrap_or(self.text.len());
        let text = &self.text[start..end];

        let column = offset - start;
        let character = text[column..].chars().next().filter(|c| !c.is_whitespace());
        Place::new(line as u64, text, column..column + character.map_or(0, char::len_utf8))
    }

    /// As [`place`](Self::place), but none far into a line. In a file without line ends, a place for
    /// every object would take quadratic time.
    pub(super) fn cheap_place(&self, offset: usize) -> Option<Place> {
        const MAX_COLUMN: usize = 4096;
        let column = offset - self.line_starts[self.line_of(offset) - 1];
        (column <= MAX_COLUMN).then(|| self.place(offset))
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }
}

/// Reads a field that only matters to pictures. One of the wrong type counts as missing.
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub(super) fn lenient<
    'de,
    D: serde::Deserializer<'de>,
    T: serde::de::DeserializeOwned + Default,
>(
    field: D,
) -> Result<T, D::Error> {
    let value: serde_json::Value = serde::Deserialize::deserialize(field)?;
    Ok(T::deserialize(value).unwrap_or_default())
}
