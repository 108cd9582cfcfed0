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

mod fields;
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

const FORMATS: &str = "an OBJ, STL, PLY or OFF file";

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

/// Reads a mesh. Memory grows only with the bytes read.
///
/// # Errors
/// If the file is broken, cut off, has no face or is beyond the limits.
pub fn read(input: impl Read + Seek) -> Result<Contents, Error> {
    let (input, mut builder) = (Peeked::new(input)?, Builder::new());
    let has = |words: &[u8]| memchr::memmem::find(input.head(), words).is_some();
    let warnings = if input.head().starts_with(b"ply") && has(b"format binary") {
        ply::read_binary(input, &mut builder)?
    } else if input.head().starts_with(b"OFF BINARY") {
        off::read_binary(input, &mut builder)?
    } else if stl::is_binary(input.head(), input.size()) {
        stl::read_binary(input, &mut builder)?
    } else {
        let text: &mut Text = &mut Scanner::new(input);
        read_text(text, &mut builder)?;
        std::mem::take(&mut text.warnings)
    };
    if builder.face_count() == 0 {
        return Err(Error::new(match builder.vertex_count() {
            0 => format!("the file has no mesh; expected {FORMATS} with faces"),
            _ => "the file has points but no faces; expected a surface".into(),
        }));
    }
    Ok(Contents { builder, warnings })
}

fn read_text(text: &mut Text, builder: &mut Builder) -> Result<(), Error> {
    if !fields::next_line(text)? {
        return Err(Error::new(format!("the file is empty; expected {FORMATS}")));
    }
    text.put_back();
    let first = text.line().trim_ascii_start().to_ascii_lowercase();
    let word =
        first.split(|c: char| !c.is_ascii_alphabetic() && c != '4').next().unwrap_or_default();
    match word {
        "ply" => ply::read_text(text, builder),
        _ if word.starts_with("solid") || word == "facet" => stl::read_text(text, builder),
        _ if word.trim_end_matches('4').ends_with("off") || starts_with_number(&first) => {
            off::read_text(text, builder)
        }
        _ => obj::read(text, builder),
    }
}
