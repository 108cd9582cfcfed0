//! Lines of answers. They are gathered in a buffer, so that many go out in one write.

use std::fmt::Display;
use std::io::Write;

use serde::Serialize;

use crate::failure::Failure;

/// Appends `value` as one line of JSON.
pub(crate) fn json_line(text: &mut Vec<u8>, value: &impl Serialize) -> Result<(), Failure> {
    serde_json::to_writer(&mut *text, value).map_err(Failure::new)?;
    text.push(b'\n');
    Ok(())
}

/// Appends `line` and a line end.
pub(crate) fn plain_line(text: &mut Vec<u8>, line: impl Display) -> Result<(), Failure> {
    writeln!(text, "{line}").map_err(Failure::new)
}
