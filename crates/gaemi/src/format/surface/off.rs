//! OFF: a keyword, the counts of vertices and faces, a line for each vertex, and a line for each face
//! that begins with its number of corners. Normals and colours may follow on each line.

use std::io::Read;

use super::fields::{self, Words, announced_line, corner, cut_off, next_line};
use crate::format::text::Text;
use crate::format::{Error, Warning};
use crate::surface::Builder;

const COUNTS: &str = "the numbers of vertices and faces";

pub(super) fn read_text(text: &mut Text, builder: &mut Builder) -> Result<(), Error> {
    next_line(text)?;
    // The counts may follow the keyword on its line, even with no space.
    let mut start = text.line().to_ascii_uppercase().find("OFF").map_or(0, |at| at + 3);
    if text.line()[..start].contains(['4', 'n']) && !text.line().contains("noff") {
        return Err(text.error("the vertices have another number of coordinates; expected three"));
    } else if Words::within(text, &text.line()[start..]).next().is_none() {
        announced_line(text, 1, 2, "line of its header")?;
        start = 0;
    }
    let mut words = Words::within(text, &text.line()[start..]);
    let (vertices, faces) = (words.whole(COUNTS)?, words.whole(COUNTS)?);
    for done in 0..vertices {
        announced_line(text, done, vertices, "vertices")?;
        Words::of(text).push_point(builder)?;
    }
    let mut corners = Vec::new();
    for done in 0..faces {
        announced_line(text, done, faces, "faces")?;
        let mut words = Words::of(text);
        corners.clear();
        for _ in 0..words.whole("a face's number of corners")? {
            corners.push(
                corner(words.real("a corner")?, vertices).map_err(|fault| text.error(fault))?,
            );
        }
        builder.push_face(&corners).map_err(|error| text.locate(error))?;
    }
    fields::skip_rest(text);
    Ok(())
}

/// After its first line, the file is big-endian words. A face ends with a list of colours.
pub(super) fn read_binary(
    mut input: impl Read,
    builder: &mut Builder,
) -> Result<Vec<Warning>, Error> {
    while fields::bytes(&mut input)?.is_some_and(|byte| byte != *b"\n") {}
    let mut word = |done, count, things| {
        fields::bytes(&mut input)?
            .map(u32::from_be_bytes)
            .ok_or_else(|| Error::new(cut_off(done, count, things)))
    };
    let [vertices, faces, _] =
        [word(0, 3, "counts")?, word(1, 3, "counts")?, word(2, 3, "counts")?].map(u64::from);
    for done in 0..vertices {
        let mut real = || word(done, vertices, "vertices").map(|bits| f32::from_bits(bits).into());
        builder
            .push_vertex([real()?, real()?, real()?])
            .map_err(|error| Error::from(error).about(format!("vertex {done}")))?;
    }
    for done in 0..faces {
        let (mut word, mut corners) = (|| word(done, faces, "faces"), Vec::new());
        for _ in 0..word()? {
            corners.push(
                corner(word()?.into(), vertices)
                    .map_err(|fault| Error::new(format!("face {done}: {fault}")))?,
            );
        }
        (0..word()?).try_for_each(|_| word().map(drop))?;
        builder.push_face(&corners)?;
    }
    fields::skip_bytes(input)
}
