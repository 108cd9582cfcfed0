//! The kind of file that an extension asks for.

use std::path::Path;

use crate::failure::Failure;

/// The kinds of file that a command can write, where it has a choice.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileKind {
    Npy,
    Csv,
    Ply,
    Svg,
    Png,
    Obj,
}

impl FileKind {
    /// The one of `kinds` that the extension of `path` names. With no extension, as for a pipe, it is
    /// the first.
    pub(crate) fn of(path: &Path, kinds: &[Self]) -> Result<Self, Failure> {
        let Some(extension) = path.extension() else { return Ok(kinds[0]) };
        for &kind in kinds {
            if extension.eq_ignore_ascii_case(kind.extension()) {
                return Ok(kind);
            }
        }
        let expected: Vec<_> = kinds.iter().map(|kind| format!(".{}", kind.extension())).collect();
        let message = format!("cannot write that kind of file; expected {}", expected.join(" or "));
        Err(Failure::about(path.display(), message))
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Npy => "npy",
            Self::Csv => "csv",
            Self::Ply => "ply",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Obj => "obj",
        }
    }
}
