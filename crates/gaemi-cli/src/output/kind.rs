//! The kind of file that an extension asks for.

use std::path::Path;

use crate::failure::Failure;

/// The kinds of file that a command can write, where it has a choice.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileKind {
    Npy,
    Npz,
    Tiff,
    Nifti,
    GzippedNifti,
    Csv,
    GeoJson,
    Vtk,
    Ply,
    Svg,
    Png,
    Obj,
}

impl FileKind {
    /// The one of `kinds` that the extension of `path` names. With no extension, as for a pipe, it is
    /// the first.
    pub(crate) fn of(path: &Path, kinds: &[Self]) -> Result<Self, Failure> {
        if path.extension().is_none() {
            return Ok(kinds[0]);
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let ends_in = |extension: &str| name.ends_with(&format!(".{extension}"));
        for &kind in kinds {
            if ends_in(kind.extension()) || (kind == Self::Tiff && ends_in("tiff")) {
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
            Self::Npz => "npz",
            Self::Tiff => "tif",
            Self::Nifti => "nii",
            Self::GzippedNifti => "nii.gz",
            Self::Csv => "csv",
            Self::GeoJson => "geojson",
            Self::Vtk => "vtk",
            Self::Ply => "ply",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Obj => "obj",
        }
    }
}
