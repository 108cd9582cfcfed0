//! The one place that writes errors, warnings and notes to standard error.
//!
//! ```text
//! error: half.in:5:2: `?` is not a cell; expected `#`, `.`, `S` or `E`
//!   5 | S?
//!     |  ^
//! ```

use std::io::Write;

use anstyle::{AnsiColor, Style};
use gaemi::format::{Place, Warning};
pub(crate) use gaemi_draw::text::printable as plain;
use gaemi_draw::text::{file_and_place, spell_flag};
use unicode_width::UnicodeWidthStr;

use crate::failure::{Diagnostic, Failure};
use crate::progress;

const ERROR_STYLE: Style = AnsiColor::Red.on_default().bold();
const WARNING_STYLE: Style = AnsiColor::Yellow.on_default().bold();
const NOTE_STYLE: Style = Style::new().bold();

/// Prints why input was refused. A closed pipe is no error.
pub(crate) fn error(failure: &Failure) {
    if let Failure::Refused(diagnostic) = failure {
        print("error", ERROR_STYLE, diagnostic);
    }
}

/// What a reader skipped or had to interpret in `file`.
pub(crate) fn warnings(file: &str, warnings: &[Warning]) {
    for each in warnings {
        warning(file, each.place(), &each.message_with(spell_flag));
    }
}

pub(crate) fn warning(file: &str, place: Option<&Place>, message: &str) {
    print("warning", WARNING_STYLE, &Diagnostic::at(file, place, message));
}

pub(crate) fn note(file: &str, message: &str) {
    print("note", NOTE_STYLE, &Diagnostic::at(file, None, message));
}

/// Writes `text` and a line end, with no label.
pub(crate) fn line(text: &str) {
    let line = format!("{text}\n");
    // With standard error gone, there is no one left to tell.
    let _ = progress::hidden(|| anstream::stderr().write_all(line.as_bytes()));
}

fn print(label: &str, style: Style, diagnostic: &Diagnostic) {
    let mut text = format!("{style}{label}:{style:#} ");
    if let Some(file) = &diagnostic.file {
        text += &file_and_place(file, diagnostic.place.as_ref());
        text += ": ";
    }
    text += &plain(&diagnostic.message);
    if let Some(place) = &diagnostic.place
        && !place.excerpt().trim().is_empty()
    {
        text += "\n";
        text += &marked_excerpt(place, style);
    }
    line(&text);
}

/// The line of the file, and under it a line that marks the place.
fn marked_excerpt(place: &Place, style: Style) -> String {
    let number = place.line().to_string();
    let gutter = " ".repeat(number.len());
    let excerpt = place.excerpt();
    // Widths count the terminal's columns, of which a Korean syllable takes two.
    let indent = " ".repeat(excerpt[..place.span().start].width());
    let marks = "^".repeat(excerpt[place.span()].width().max(1));
    format!("  {number} | {excerpt}\n  {gutter} | {indent}{style}{marks}{style:#}")
}
