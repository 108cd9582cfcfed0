//! Meshes from OBJ, STL, PLY and OFF files, text or binary, and tables about them.
//!
//! The format is told from the contents. Vertices and faces keep the order of the file; an STL file's
//! vertices are its distinct points, by first appearance. Numbers in text are read as `f64`.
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
mod faults;
mod lines;
mod obj;
mod off;
mod ply;
mod stl;
mod tables;

use std::io::{Read, Seek};

pub use tables::{Query, face_numbers, queries};

use super::peeked::Peeked;
use super::text::{Scanner, Text, starts_with_number};
use super::{Error, Warning};
use crate::surface::Builder;
use faults::FORMATS;

/// The vertices and faces of a file.
#[derive(Clone, Debug)]
pub struct Contents {
    builder: Builder,
    warnings: Vec<Warning>,
}

impl Contents {
    /// The mesh so far. Say which faces are closed and how to weld, and then
    /// [`finish`](Builder::finish) it.
    pub fn into_builder(self) -> Builder {
        self.builder
    }

    /// What was skipped or is doubtful.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// Reads a mesh. Memory grows only with the bytes read. The [module's page](self) has an example.
///
/// # Errors
/// If the file is broken, cut off, has no face or is beyond the limits.
pub fn read(input: impl Read + Seek) -> Result<Contents, Error> {
    let input = Peeked::new(input)?;
    let mut builder = Builder::new();
    // STL has no signature, so it is tried after the formats that have one.
    let warnings = if ply::is_binary(input.head()) {
        ply::read_binary(input, &mut builder)?
    } else if off::is_binary(input.head()) {
        off::read_binary(input, &mut builder)?
    } else if stl::is_binary(input.head(), input.size()) {
        stl::read_binary(input, &mut builder)?
    } else {
        let mut scanner = Scanner::new(input);
        read_text(&mut scanner, &mut builder)?;
        scanner.warnings
    };

    if builder.face_count() > 0 {
        Ok(Contents { builder, warnings })
    } else if builder.vertex_count() > 0 {
        Err(Error::new("the file has points but no faces; expected a surface"))
    } else {
        Err(Error::new(format!("the file has no mesh; expected {FORMATS} with faces")))
    }
}

/// Tells the format from the first word.
fn read_text(text: &mut Text, builder: &mut Builder) -> Result<(), Error> {
    if !lines::next_data_line(text)? {
        return Err(Error::new(format!("the file is empty; expected {FORMATS}")));
    }
    text.put_back();
    let line = text.line().trim_ascii_start().to_ascii_lowercase();
    // OFF's keyword has variants such as `COFF` and `4OFF`, may run into its counts, or be left out.
    let is_in_word = |c: char| c.is_ascii_alphabetic() || c == '4';
    let word = line.split(|c| !is_in_word(c)).next().unwrap_or_default();

    if word == "ply" {
        ply::read_text(text, builder)
    } else if word.starts_with("solid") || word == "facet" {
        stl::read_text(text, builder)
    } else if word.trim_end_matches('4').ends_with("off") || starts_with_number(&line) {
        off::read_text(text, builder)
    } else {
        // OBJ has no signature.
        obj::read(text, builder)
    }
}
