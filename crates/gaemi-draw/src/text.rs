//! Words and numbers, written as both the pictures and the command's reports write them.

use gaemi::format::Place;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Enough for any measured length, and few enough to hide the rounding errors of `f64`.
const SIGNIFICANT_DIGITS: usize = 12;
/// A coordinate below this share of a point's largest is a rounding error.
const NOISE: f64 = 1e-14;

/// `text` with its control characters spelled out, so that a terminal shows them instead of obeying.
///
/// ```
/// assert_eq!(gaemi_draw::text::printable("a\u{1b}b"), "a\\u{1b}b");
/// ```
pub fn printable(text: &str) -> String {
    let mut spelled = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            spelled.extend(character.escape_default());
        } else {
            spelled.push(character);
        }
    }
    spelled
}

/// `FILE:LINE:COLUMN`, which editors and terminals can follow, or only `FILE`.
pub fn file_and_place(file: &str, place: Option<&Place>) -> String {
    match place {
        Some(place) => format!("{}:{}:{}", printable(file), place.line(), place.column()),
        None => printable(file),
    }
}

/// `a, b and c`, or past the `most` items `a, b and 7 more`.
pub fn listed(mut items: impl Iterator<Item = String>, conjunction: &str, most: usize) -> String {
    let mut named: Vec<String> = items.by_ref().take(most).collect();
    let rest = items.count();
    if rest > 0 {
        named.push(format!("{rest} more"));
    }
    let last = named.pop().unwrap_or_default();
    if named.is_empty() { last } else { format!("{} {conjunction} {last}", named.join(", ")) }
}

/// The last `most` characters of a name, which is where `Level_11` differs from `Level_12`.
pub(crate) fn shortened(name: &str, most: usize) -> String {
    match name.chars().count() {
        count if count <= most => name.into(),
        count => ['…'].into_iter().chain(name.chars().skip(count + 1 - most)).collect(),
    }
}

/// A count with its noun: `1 cell` or `2 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

/// `value` to 12 significant digits, with at least one decimal and no exponent.
///
/// ```
/// assert_eq!(gaemi_draw::text::decimal(4.999_999_999_999_999), "5.0");
/// ```
pub fn decimal(value: f64) -> String {
    // Once it is rounded, the shortest text that reads back as the value has no more digits.
    let rounded: f64 = format!("{value:.*e}", SIGNIFICANT_DIGITS - 1).parse().unwrap_or(value);
    if rounded.fract() == 0.0 { format!("{rounded}.0") } else { rounded.to_string() }
}

/// `point` with 0 for each coordinate that is only a rounding error beside the largest.
pub fn without_noise(point: [f64; 3]) -> [f64; 3] {
    let largest = point.into_iter().map(f64::abs).fold(0.0, f64::max);
    point.map(|value| if value.abs() <= largest * NOISE { 0.0 } else { value })
}

/// `text` in printable lines of at most `width` columns, by greedy word wrapping. A word that is
/// longer than a line is cut.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in printable(text).split(' ') {
        let used = line.width();
        if used > 0 && used + 1 + word.width() <= width {
            line.push(' ');
        } else if used > 0 {
            lines.push(std::mem::take(&mut line));
        }
        for character in word.chars() {
            if line.width() + character.width().unwrap_or(0) > width {
                lines.push(std::mem::take(&mut line));
            }
            line.push(character);
        }
    }
    lines.push(line);
    lines
}

/// How the command names an option of the library: `--open`, or `--open 0:120`.
pub fn spell_flag(option: &str, value: Option<&str>) -> String {
    let flag = match option {
        "costs" => "cost".into(),
        "labels" => "nearest".into(),
        _ => option.replace('_', "-"),
    };
    match value {
        Some(value) => format!("--{flag} {value}"),
        None => format!("--{flag}"),
    }
}
