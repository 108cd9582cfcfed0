//! Fetches the text of a file and of those that it refers to, and names the file in errors.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::limits::MAX_BYTES;
use super::source::Source;
use crate::Error;
use crate::message::{UNDECODABLE, quoted_name};
use crate::text::decoded;

/// Reads at most so many bytes of a file.
type Fetch<'a> = dyn FnMut(&Path, u64) -> io::Result<Vec<u8>> + 'a;

/// The caller's way to open files.
pub(super) struct Files<'a> {
    fetch: Box<Fetch<'a>>,
    bytes_left: u64,
}

impl<'a> Files<'a> {
    pub(super) fn new<R: Read>(mut open: impl FnMut(&Path) -> io::Result<R> + 'a) -> Self {
        let fetch = move |path: &Path, max_bytes| {
            let mut bytes = Vec::new();
            decoded(open(path)?).take(max_bytes).read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        Self { fetch: Box::new(fetch), bytes_left: MAX_BYTES }
    }

    /// Returns the names in `folder` that have this `ending`, in order. A folder that is missing, or
    /// closed to the user, has none.
    pub(super) fn list(&mut self, folder: &Path, ending: &str) -> Result<Vec<String>, Error> {
        let is_absent = |cause: &io::Error| {
            matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied)
        };
        let bytes = match self.bytes(&folder.join(format!("*{ending}"))) {
            Err(error) if error.io_error().is_some_and(is_absent) => Vec::new(),
            bytes => bytes?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let mut names: Vec<_> =
            text.lines().filter(|name| name.ends_with(ending)).map(String::from).collect();
        names.sort();
        Ok(names)
    }

    pub(super) fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = (self.fetch)(path, self.bytes_left + 1)?;
        let Some(bytes_left) = self.bytes_left.checked_sub(bytes.len() as u64) else {
            return Err(too_large());
        };
        self.bytes_left = bytes_left;
        Ok(bytes)
    }

    /// Reads and decodes a file.
    pub(super) fn source(&mut self, path: &Path) -> Result<Source, Error> {
        let (text, is_utf8) = match String::from_utf8(self.bytes(path)?) {
            Ok(text) => (text, true),
            Err(error) => (String::from_utf8_lossy(error.as_bytes()).into_owned(), false),
        };
        if text.trim_start().is_empty() {
            return Err(Error::new("the file is empty"));
        }
        // UTF-16 without a byte-order mark has zeros.
        let fault = if is_utf8 { text.find('\0') } else { first_undecodable(&text) };
        let source = Source::new(text)?;
        match fault {
            Some(offset) => Err(Error::undecodable(source.place(offset))),
            None => Ok(source),
        }
    }
}

/// The error for a level whose files have too many bytes.
pub fn too_large() -> Error {
    let mebibytes = MAX_BYTES >> 20;
    Error::new(format!("it is too large; expected at most {mebibytes} MiB in all files of a level"))
}

/// The offset of the first character outside XML's comments that was not UTF-8.
fn first_undecodable(text: &str) -> Option<usize> {
    let is_xml = text.trim_start().starts_with('<');
    let mut start = 0;
    loop {
        let offset = start + text[start..].find(UNDECODABLE)?;
        let opening = text[start..offset].rfind("<!--").filter(|_| is_xml);
        let closing = opening.and_then(|at| Some(start + at + text[start + at..].find("-->")?));
        match closing {
            Some(end) if end > offset => start = end,
            _ => return Some(offset),
        }
    }
}

/// Starts the message with the other file that it is about, such as ``the tileset `cave.tsx` ``.
///
/// The line number moves into the message, since an error's place always refers to the main file.
pub(super) fn in_other_file(error: Error, noun: &str, reference: &str) -> Error {
    let mut file = format!("the {noun} {}", quoted_name(reference));
    if let Some(place) = error.place() {
        file += &format!(", line {}", place.line());
    }
    error.without_place().about_item(&file)
}
