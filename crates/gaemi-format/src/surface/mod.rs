//! Meshes from OBJ, STL, PLY and OFF files, text or binary, and tables and lists about them. A
//! TIFF file of one page is read as a [`Raster`] of heights.
//!
//! The format is detected from the contents. Vertices and faces keep the order of the file; an STL
//! file's vertices are its distinct points, by first appearance. Numbers in text are read as `f64`.
//!
//! A face of fewer than three corners, and an unused vertex that is NaN or infinite, keep their
//! numbers and are otherwise ignored. Each kind of flaw that is skipped gets one warning. A file
//! that is cut off, or has more records than its header says, is refused.
//!
//! ```
//! use gaemi::format::surface;
//!
//! let file = std::io::Cursor::new("v 0 0 0\nv 3 0 0\nv 0 4 0\nf 1 2 3\n");
//! let mesh = surface::read(file)?.into_builder().finish()?;
//! assert_eq!(mesh.bounds(), [[0.0; 3], [3.0, 4.0, 0.0]]);
//! # Ok::<(), gaemi::format::Error>(())
//! ```

mod binary;
mod collector;
mod flaws;
mod last_line;
mod lines;
mod lists;
mod non_finite;
mod obj;
mod off;
mod ply;
mod raster;
mod stl;
mod tables;

use std::cell::Cell;
use std::io::{Read, Seek};
use std::path::Path;

pub use lists::{List, read_faces, read_sources, read_vertices};
#[doc(hidden)]
pub use lists::{Noun, check_list};
pub use raster::Raster;
pub use tables::{Query, queries};

use super::peeked::Peeked;
use super::signature::{self, Wanted, has_stl_size};
use super::text::{Scanner, Text, starts_with_number};
use super::volume::is_tiff;
use super::{Error, Place, Warning};
use binary::Rest;
use collector::Collector;
use flaws::FORMATS;
use gaemi_core::surface::Builder;
use last_line::Watched;

/// The vertices and faces of a file.
#[derive(Clone, Debug)]
pub struct Contents {
    builder: Builder,
    raster: Option<Raster>,
    warnings: Vec<Warning>,
}

impl Contents {
    /// The mesh so far. Say which faces are closed and how to weld, and then
    /// [`finish`](Builder::finish) it.
    pub fn into_builder(self) -> Builder {
        self.builder
    }

    /// Returns the raster that the mesh is made from, if the file is one of heights.
    pub fn raster(&self) -> Option<&Raster> {
        self.raster.as_ref()
    }

    /// Returns the warnings about the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// Reads a mesh. Memory grows only with the bytes read. The [module's page](self) has an example.
///
/// # Errors
/// If the file is broken, cut off or miscounted, has no face, has surface that is not made of
/// faces, or is beyond the limits. The error names a format that is known but not read, such as
/// glTF.
pub fn read(input: impl Read + Seek) -> Result<Contents, Error> {
    read_at(input, None)
}

/// As [`read`], for an `input` that may come from a `path`. A raster is read with the files beside it.
#[doc(hidden)]
pub fn read_at(input: impl Read + Seek, path: Option<&Path>) -> Result<Contents, Error> {
    let input = Peeked::new(input)?;
    if is_tiff(input.head()) && !has_stl_size(input.head(), input.size()) {
        let (raster, builder, warnings) = Raster::read(input, path)?;
        return Ok(Contents { builder, raster: Some(raster), warnings });
    }
    let refusal = signature::refusal(input.head(), input.size(), Wanted::Mesh);
    read_any_format(input, refusal.is_some()).map_err(|error| error.or_refusal(refusal))
}

/// Refuses a `path` that is a folder, and says what it holds.
#[doc(hidden)]
pub fn refuse_folder(path: &Path) -> Result<(), Error> {
    if !path.is_dir() {
        return Ok(());
    }
    let is_zarr = ["zarr.json", ".zarray", ".zgroup"].iter().any(|name| path.join(name).is_file());
    let what = if is_zarr { "a Zarr store, which holds arrays" } else { "a folder" };
    Err(Error::new(format!("this is {what}; expected a mesh, as {FORMATS}")))
}

/// `looks_foreign` is true if the file has the signature of a format that is not read here.
fn read_any_format(
    input: Peeked<impl Read + Seek>,
    looks_foreign: bool,
) -> Result<Contents, Error> {
    let mut mesh = Collector::default();
    // A binary STL file's title may start with any signature. So test its exact size before the
    // signatures, and its weaker signs after them.
    let is_stl = has_stl_size(input.head(), input.size());
    let mut warnings = if !is_stl && ply::is_binary(input.head()) {
        Vec::from_iter(ply::read_binary(input, &mut mesh)?.warning())
    } else if !is_stl && off::is_binary(input.head()) {
        Vec::from_iter(off::read_binary(input, &mut mesh)?.warning())
    } else if stl::is_binary(input.head(), input.size()) {
        Vec::from_iter(read_binary_stl(input, &mut mesh, looks_foreign)?.warning())
    } else {
        read_text(input, &mut mesh)?
    };
    mesh.check_invalid_vertices()?;
    mesh.check_has_surface()?;
    warnings.extend(mesh.skipped.into_warnings());
    // Those about a line come first, in the file's order.
    warnings.sort_by_key(|warning| warning.place().map_or(u64::MAX, Place::line));
    Ok(Contents { builder: mesh.builder, raster: None, warnings })
}

/// Almost any bytes parse as facets. So a file that `looks_foreign` is accepted only if it has a
/// plain title, or ends where its header says.
fn read_binary_stl(
    input: Peeked<impl Read + Seek>,
    mesh: &mut Collector,
    looks_foreign: bool,
) -> Result<Rest, Error> {
    let is_uncertain = looks_foreign && !stl::has_plain_title(input.head());
    let not_stl = || Error::new(format!("the format is not known; expected {FORMATS}"));
    if is_uncertain && stl::announced_facets(input.head()) == Some(0) {
        return Err(not_stl());
    }
    let rest = stl::read_binary(input, mesh)?;
    if is_uncertain && rest == Rest::Trailer {
        return Err(not_stl());
    }
    Ok(rest)
}

/// Reads a text file of any of the formats, and returns the warnings.
fn read_text(input: impl Read, mesh: &mut Collector) -> Result<Vec<Warning>, Error> {
    let is_in_line = &Cell::new(false);
    let text: &mut Text = &mut Scanner::new(Watched { input, is_in_line });
    text.allow_closing_nuls();
    read_lines(text, mesh)?;
    if is_in_line.get() {
        last_line::check(text, &mesh.builder)?;
    }
    let mut warnings = std::mem::take(&mut text.warnings);
    if let Some((count, place)) = text.closing_nuls() {
        warnings.push(Warning::at(place, flaws::closing_nuls(count)));
    }
    Ok(warnings)
}

/// Detects the format from the first word, and reads the file.
fn read_lines(text: &mut Text, mesh: &mut Collector) -> Result<(), Error> {
    /// More than any keyword has. The line itself may be megabytes long.
    const MAX_CHARS: usize = 64;
    if !lines::next_data_line(text)? {
        return Err(Error::new(format!("the file is empty; expected {FORMATS}")));
    }
    text.put_back();
    let start = text.line().trim_ascii_start().chars().take(MAX_CHARS);
    let line: String = start.map(|c| c.to_ascii_lowercase()).collect();
    // OFF's keyword has variants such as `COFF` and `4OFF`, may run into its counts, or be left
    // out.
    let is_in_word = |c: char| c.is_ascii_alphabetic() || c == '4';
    let word = line.split(|c| !is_in_word(c)).next().unwrap_or_default();

    if word == "ply" {
        ply::read_text(text, mesh)
    } else if word.starts_with("solid") || word == "facet" {
        stl::read_text(text, mesh)
    } else if word.trim_end_matches('4').ends_with("off") || starts_with_number(&line) {
        off::read_text(text, mesh)
    } else {
        // OBJ has no signature.
        obj::read(text, mesh)
    }
}
