//! The one place that writes errors and warnings to standard error.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use gaemi::format::{Place, Warning};
pub(crate) use gaemi_draw::text::printable as plain;
use unicode_width::UnicodeWidthStr;

use crate::failure::Problem;
use crate::progress;

pub(crate) fn error(problem: &Problem) {
    print("error", AnsiColor::Red.on_default().bold(), problem);
}

pub(crate) fn warnings(file: &str, warnings: &[Warning]) {
    warnings.iter().for_each(|each| warning(file, each.place(), each.message()));
}

pub(crate) fn warning(file: &str, place: Option<&Place>, message: &str) {
    let problem =
        Problem { file: Some(file.into()), place: place.cloned(), message: message.into() };
    print("warning", AnsiColor::Yellow.on_default().bold(), &problem);
}

pub(crate) fn note(file: &str, message: &str) {
    print(
        "note",
        Style::new().bold(),
        &Problem { file: Some(file.into()), place: None, message: message.into() },
    );
}

fn print(kind: &str, style: Style, problem: &Problem) {
    let mut text = format!("{style}{kind}:{style:#} ");
    if let Some(file) = &problem.file {
        let at =
            problem.place.as_ref().map(|place| format!(":{}:{}", place.line(), place.column()));
        text += &format!("{}{}: ", plain(file), at.unwrap_or_default());
    }
    text += &format!("{}\n", plain(&problem.message));
    if let Some(place) = problem.place.as_ref().filter(|place| !place.excerpt().trim().is_empty()) {
        let (number, excerpt, span) = (place.line().to_string(), place.excerpt(), place.span());
        let (gutter, indent) =
            (" ".repeat(number.len()), " ".repeat(excerpt[..span.start].width()));
        let marks = "^".repeat(excerpt[span].width().max(1));
        text += &format!("  {number} | {excerpt}\n  {gutter} | {indent}{style}{marks}{style:#}\n");
    }
    // With standard error gone, there is no one left to tell.
    let _ = progress::hidden(|| anstream::stderr().write_all(text.as_bytes()));
}
