//! The words and numbers that mesh files are made of.

use std::io::{ErrorKind, Read};
use std::str::SplitAsciiWhitespace;

use crate::format::message::quoted;
use crate::format::text::Text;
use crate::format::{Error, Warning};
use crate::surface::Builder;

/// Moves to the next line that is neither blank nor a comment, if there is one.
pub(super) fn next_line(text: &mut Text) -> Result<bool, Error> {
    while text.next_filled()? {
        if !text.line().trim_ascii_start().starts_with('#') {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Moves to a line that a header has announced: number `done` of `count` `things`.
pub(super) fn announced_line(
    text: &mut Text,
    done: u64,
    count: u64,
    things: &str,
) -> Result<(), Error> {
    if next_line(text)? { Ok(()) } else { Err(text.error(cut_off(done, count, things))) }
}

pub(super) fn cut_off(done: u64, count: u64, things: &str) -> String {
    format!("the file is cut off after {done} {things}; expected {count}")
}

/// Warns if more follows than a header has announced.
pub(super) fn skip_rest(text: &mut Text) {
    if next_line(text).unwrap_or(false) {
        text.warn("skipped this and all that follows: the header announces no more");
    }
}

/// As [`skip_rest`], for bytes. A closing line end is usual.
pub(super) fn skip_bytes(input: impl Read) -> Result<Vec<Warning>, Error> {
    let mut rest = Vec::new();
    input.take(3).read_to_end(&mut rest)?;
    let warning = || Warning::new("skipped the bytes after all that the header announces");
    Ok((rest.len() > 2).then(warning).into_iter().collect())
}

/// The next `N` bytes, unless the file ends first.
pub(super) fn bytes<const N: usize>(input: &mut impl Read) -> Result<Option<[u8; N]>, Error> {
    let mut bytes = [0; N];
    match input.read_exact(&mut bytes) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
        result => Ok(result.and(Ok(Some(bytes)))?),
    }
}

/// The words of the current line, up to a comment.
pub(super) struct Words<'a> {
    text: &'a Text<'a>,
    words: SplitAsciiWhitespace<'a>,
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.words.next()
    }
}

impl<'a> Words<'a> {
    pub(super) fn of(text: &'a Text<'a>) -> Self {
        Self::within(text, text.line())
    }

    /// `part` is a slice of the current line.
    pub(super) fn within(text: &'a Text<'a>, part: &'a str) -> Self {
        let end = memchr::memchr(b'#', part.as_bytes()).unwrap_or(part.len());
        Self { text, words: part[..end].split_ascii_whitespace() }
    }

    pub(super) fn word(&mut self, expected: &str) -> Result<&'a str, Error> {
        self.next()
            .ok_or_else(|| self.text.error(format!("the line ends early; expected {expected}")))
    }

    pub(super) fn fault(&self, word: &str, fault: &str, expected: &str) -> Error {
        Error::at(
            self.text.place_of(word),
            format!("{} {fault}; expected {expected}", quoted(word)),
        )
    }

    /// A finite number. Some exporters write a decimal comma.
    pub(super) fn real(&mut self, expected: &str) -> Result<f64, Error> {
        let word = self.word(expected)?;
        let number = word
            .parse::<f64>()
            .or_else(|_| word.trim_end_matches(',').replacen(',', ".", 1).parse());
        number
            .ok()
            .filter(|number| number.is_finite())
            .ok_or_else(|| self.fault(word, "is not a number", expected))
    }

    pub(super) fn point(&mut self) -> Result<[f64; 3], Error> {
        const EXPECTED: &str = "three coordinates";
        Ok([self.real(EXPECTED)?, self.real(EXPECTED)?, self.real(EXPECTED)?])
    }

    pub(super) fn push_point(&mut self, builder: &mut Builder) -> Result<(), Error> {
        builder.push_vertex(self.point()?).map_err(|error| self.text.locate(error))
    }

    pub(super) fn whole(&mut self, expected: &str) -> Result<u64, Error> {
        let word = self.word(expected)?;
        word.parse().map_err(|_| self.fault(word, "is not a count", expected))
    }
}

/// The vertex that a file with `count` of them means by `number`.
pub(super) fn corner(number: f64, count: u64) -> Result<usize, String> {
    if number.fract() == 0.0 && (0.0..count as f64).contains(&number) {
        return Ok(number as usize);
    }
    Err(format!("there is no vertex {number}; expected a whole number below {count}"))
}
