//! Reading the bytes of a binary mesh file.

use std::io::{ErrorKind, Read};

use crate::format::{Error, Warning};

/// The next `N` bytes, unless the file ends first.
pub(super) fn next_bytes<const N: usize>(input: &mut impl Read) -> Result<Option<[u8; N]>, Error> {
    let mut bytes = [0; N];
    match input.read_exact(&mut bytes) {
        Ok(()) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// Returns a warning if more follows than the header has announced.
pub(super) fn skip_rest(input: impl Read) -> Result<Vec<Warning>, Error> {
    // Many programs close even a binary file with a line end.
    const HARMLESS_BYTES: usize = "\r\n".len();
    let mut rest = Vec::new();
    input.take(HARMLESS_BYTES as u64 + 1).read_to_end(&mut rest)?;
    if rest.len() <= HARMLESS_BYTES {
        return Ok(Vec::new());
    }
    Ok(vec![Warning::new("skipped the bytes after all that the header announces")])
}
