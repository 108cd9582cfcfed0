//! Numbers on a line, however they are set apart.

use super::Text;
use crate::format::Error;
use crate::format::message::{counted, quoted};

/// What may stand around a number: spaces, a table's separators and quotes, a tuple's brackets.
fn is_filler(c: char) -> bool {
    matches!(c, ' ' | ';' | '"' | '(' | ')' | '[' | ']' | '{' | '}')
}

fn is_filler_or_comma(c: char) -> bool {
    is_filler(c) || c == ','
}

/// The words of `line`, if every comma is between words.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_filler_or_comma).filter(|word| !word.is_empty())
}

pub(in crate::format) fn starts_with_number(line: &str) -> bool {
    let word = words(line).next().unwrap_or_default();
    let digits = word.trim_start_matches(['+', '-', '.']);
    digits.starts_with(|c: char| c.is_ascii_digit()) || word.parse::<f64>().is_ok()
}

impl Text<'_> {
    /// The current line as exactly `N` whole numbers. `expected` describes them.
    pub(in crate::format) fn whole_numbers<const N: usize>(
        &self,
        expected: &str,
    ) -> Result<[usize; N], Error> {
        self.whole_numbers_in(self.line(), expected)
    }

    /// As [`Self::whole_numbers`], for a slice of the current line.
    pub(in crate::format) fn whole_numbers_in<const N: usize>(
        &self,
        part: &str,
        expected: &str,
    ) -> Result<[usize; N], Error> {
        let (mut numbers, mut count) = ([0; N], 0);
        for word in words(part) {
            let number = word.parse().map_err(|_| {
                let fault = match word.bytes().all(|byte| byte.is_ascii_digit()) {
                    true => "is too large",
                    false if word.starts_with('-') && word.parse::<f64>().is_ok() => "is negative",
                    false => "is not a whole number",
                };
                Error::at(
                    self.place_of(word),
                    format!("{} {fault}; expected {expected}", quoted(word)),
                )
            })?;
            if let Some(slot) = numbers.get_mut(count) {
                *slot = number;
            }
            count += 1;
        }
        if count != N {
            let found = counted(count, "number");
            return Err(self.error(format!("the line has {found}; expected {expected}")));
        }
        Ok(numbers)
    }
}

/// Reads real numbers, and tells a decimal comma from a comma between numbers.
///
/// A lone comma between digits is decimal if something else sets the line's numbers apart:
/// `2,5 3,0` and `2,5;3,0` are two numbers each, as are `2,5` and `2.5,3.0`.
#[derive(Default)]
pub(in crate::format) struct Numbers {
    /// Whether the reading of `1,250` is past doubt: the file has shown it, or has been warned.
    settled: bool,
}

impl Numbers {
    /// Replaces `numbers` with those of the current line, and the bytes that each one spans.
    pub(in crate::format) fn read(
        &mut self,
        text: &mut Text,
        numbers: &mut Vec<(f64, [usize; 2])>,
    ) -> Result<(), Error> {
        numbers.clear();
        let line = text.line();
        let words = line.split(is_filler).map(|word| word.trim_matches(','));
        let words = words.filter(|word| !word.is_empty());
        let several = words.clone().nth(1).is_some();
        let mut doubtful = None;
        let mut push = |word: &str, digits: &str| {
            let start = word.as_ptr().addr() - line.as_ptr().addr();
            let fault = match digits.parse::<f64>() {
                Ok(number) if number.is_finite() => {
                    numbers.push((number, [start, start + word.len()]));
                    return Ok(());
                }
                Ok(_) if digits.contains(|c: char| c.is_ascii_digit()) => "is too large",
                _ => "is not a number",
            };
            let message = format!("{} {fault}; expected a real number such as 2.5", quoted(word));
            Err(Error::at(text.place_of(word), message))
        };
        for word in words {
            if !word.contains(',') {
                push(word, word)?;
            } else if is_list(line, word) {
                word.split(',').try_for_each(|part| push(part, part))?;
            } else if several && word.matches(',').count() == 1 && !word.contains('.') {
                if is_grouped(word) {
                    doubtful.get_or_insert(word);
                } else {
                    self.settled = true;
                }
                push(word, &word.replace(',', "."))?;
            } else if several && (is_grouped(word) || is_grouped(&swap_marks(word))) {
                let message = format!(
                    "{} has its digits in groups; expected a plain number such as 1234.5",
                    quoted(word)
                );
                return Err(Error::at(text.place_of(word), message));
            } else {
                word.split(',').try_for_each(|part| push(part, part))?;
            }
        }
        if let Some(word) = doubtful.filter(|_| !self.settled) {
            self.settled = true;
            let (point, plain) = (word.replace(',', "."), word.replace(',', ""));
            let message = format!(
                "read {} as {point}; if it means {plain}, remove the commas from the file",
                quoted(word)
            );
            text.warn(message);
        }
        Ok(())
    }
}

/// Whether the marks around `word`, a slice of `line`, show that its commas are between numbers: it
/// is a whole tuple, or the bare part of a table row that quotes its decimal commas.
fn is_list(line: &str, word: &str) -> bool {
    let (before, rest) = line.split_at(word.as_ptr().addr() - line.as_ptr().addr());
    let after = &rest[word.len()..];
    let is_tuple = before.ends_with(['(', '[', '{']) && after.starts_with([')', ']', '}']);
    is_tuple && word.matches(',').count() > 1 || before.ends_with("\",") || after.starts_with(",\"")
}

/// Whether `word` could be a number with commas between its thousands, such as `12,345.6`.
fn is_grouped(word: &str) -> bool {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    whole.trim_start_matches('-').split_once(',').is_some_and(|(first, groups)| {
        matches!(first.parse(), Ok(1..=999_u16))
            && groups.split(',').all(|group| group.len() == 3 && digits(group))
            && digits(fraction)
    })
}

/// `1.234,5` as `1,234.5`.
fn swap_marks(word: &str) -> String {
    let swap = |c| match c {
        '.' => ',',
        ',' => '.',
        _ => c,
    };
    word.chars().map(swap).collect()
}
