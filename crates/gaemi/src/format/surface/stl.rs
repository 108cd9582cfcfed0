//! STL: triangles that each spell out their corners. A text file may hold several solids.

use std::io::Read;

use hashbrown::HashMap;

use super::FORMATS;
use super::fields::{self, Words, cut_off, next_line};
use crate::format::peeked::Peeked;
use crate::format::text::Text;
use crate::format::{Error, Warning};
use crate::surface::Builder;

const HEADER: usize = 84;
const FACET: usize = 50;

/// Numbers the distinct points by first appearance.
#[derive(Default)]
struct Vertices(HashMap<[u64; 3], usize>);

impl Vertices {
    fn number(&mut self, point: [f64; 3], builder: &mut Builder) -> Result<usize, crate::Error> {
        // Adding zero turns -0.0 into 0.0.
        let number = *self
            .0
            .entry(point.map(|value| (value + 0.0).to_bits()))
            .or_insert(builder.vertex_count());
        if number == builder.vertex_count() {
            builder.push_vertex(point)?;
        }
        Ok(number)
    }
}

fn announced(head: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(*head.get(HEADER - 4..)?.first_chunk()?).into())
}

/// A binary file may begin with `solid` too, so this goes by its size and its zero bytes.
pub(super) fn is_binary(head: &[u8], size: Option<u64>) -> bool {
    let Some(count) = announced(head) else { return false };
    let is_utf16 = head.starts_with(b"\xff\xfe") || head.starts_with(b"\xfe\xff") || {
        let zeros =
            |first: usize| head[first..HEADER].iter().step_by(2).filter(|&&byte| byte == 0).count();
        matches!((zeros(0), zeros(1)), (0, 30..) | (30.., 0))
    };
    size == Some(HEADER as u64 + count * FACET as u64)
        || !is_utf16 && head[..head.len().min(HEADER + FACET)].contains(&0)
}

pub(super) fn read_binary(
    mut input: Peeked<impl Read + std::io::Seek>,
    builder: &mut Builder,
) -> Result<Vec<Warning>, Error> {
    let mut count = announced(input.head()).unwrap_or(0);
    let body = input.size().map(|size| size.saturating_sub(HEADER as u64));
    match body.map(|body| (body / FACET as u64, body % FACET as u64)) {
        // A program that writes to a pipe cannot go back to fill in the count.
        Some((facets, 0)) if count == 0 => count = facets,
        Some((facets, _)) if facets < count => {
            return Err(Error::new(format!(
                "the format is not known, or this is a binary STL file cut off after {facets} of {count} \
                 triangles; expected {FORMATS}"
            )));
        }
        _ => {}
    }
    fields::bytes::<HEADER>(&mut input)?;
    let mut vertices = Vertices::default();
    for done in 0..count {
        let facet = fields::bytes::<FACET>(&mut input)?
            .ok_or_else(|| Error::new(cut_off(done, count, "triangles")))?;
        let (numbers, mut corners) = (facet.as_chunks::<4>().0[3..].as_chunks::<3>().0, [0; 3]);
        for (corner, point) in corners.iter_mut().zip(numbers) {
            let number =
                vertices.number(point.map(|bytes| f32::from_le_bytes(bytes).into()), builder);
            *corner =
                number.map_err(|error| Error::from(error).about(format!("triangle {done}")))?;
        }
        builder.push_face(&corners)?;
    }
    fields::skip_bytes(input)
}

pub(super) fn read_text(text: &mut Text, builder: &mut Builder) -> Result<(), Error> {
    let (mut vertices, mut corners) = (Vertices::default(), Vec::new());
    let (mut in_solid, mut in_facet) = (true, false);
    // Some files are padded with zero bytes after their last solid.
    while next_line(text).or_else(|error| {
        if in_solid || error.io_error().is_some() { Err(error) } else { Ok(false) }
    })? {
        let mut words = Words::of(text);
        while let Some(word) = words.next() {
            let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
            let begins = |keyword: &str| {
                word.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
            };
            if in_facet && is("vertex") {
                corners.push(
                    vertices.number(words.point()?, builder).map_err(|error| text.locate(error))?,
                );
            } else if in_facet && is("endfacet") {
                if corners.len() < 3 {
                    return Err(text.error("the facet ends early; expected three vertices"));
                }
                builder.push_face(&corners).map_err(|error| text.locate(error))?;
                corners.clear();
                in_facet = false;
            } else if in_facet && !corners.is_empty() && !is("endloop") {
                return Err(words.fault(
                    word,
                    "is out of place",
                    "`vertex`, `endloop` or `endfacet`",
                ));
            } else if in_facet {
                // A normal may be anything, NaN included.
            } else if is("facet") {
                (in_solid, in_facet) = (true, true);
            } else if begins("solid") || begins("end") || is("color") {
                in_solid = !begins("end");
                break;
            } else {
                return Err(words.fault(word, "is out of place", "`facet` or `endsolid`"));
            }
        }
    }
    if in_facet {
        return Err(text.error("the file is cut off inside a facet; expected `endfacet`"));
    } else if in_solid && builder.face_count() > 0 {
        text.warn("there is no `endsolid`, so the file may be cut off");
    }
    Ok(())
}
