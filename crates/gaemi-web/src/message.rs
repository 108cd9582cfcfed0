//! Errors and warnings, in the command's words.

use gaemi::format::{self, Place, Warning};
use gaemi_draw::text::{file_and_place, printable, spell_flag};
use serde::Serialize;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Message {
    is_error: bool,
    file: String,
    line: Option<u64>,
    text: String,
    /// The line of the file: what comes before the fault, the fault, and the rest.
    excerpt: Option<Box<[String; 3]>>,
}

impl Message {
    pub(crate) fn error(file: &str, place: Option<&Place>, cause: &str) -> Self {
        let excerpt = place.filter(|place| !place.excerpt().trim().is_empty()).map(|place| {
            let (text, span) = (place.excerpt(), place.span());
            Box::new(
                [&text[..span.start], &text[span.clone()], &text[span.end..]].map(String::from),
            )
        });
        let text = format!("{}: {}", file_and_place(file, place), printable(cause));
        Self { is_error: true, file: file.into(), line: place.map(Place::line), text, excerpt }
    }

    pub(crate) fn reading(file: &str, error: &format::Error) -> Self {
        Self::error(file, error.place(), &error.message_with(spell_flag))
    }

    pub(crate) fn warning(file: &str, warning: &Warning) -> Self {
        let cause = warning.message_with(spell_flag);
        Self { is_error: false, ..Self::error(file, warning.place(), &cause) }
    }
}
