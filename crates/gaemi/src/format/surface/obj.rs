//! Wavefront OBJ: `v x y z` lines, and `f` lines of corners that count from 1, or back from the end.

use super::FORMATS;
use super::fields::{Words, next_line};
use crate::format::text::Text;
use crate::format::{Error, Place};
use crate::surface::Builder;

/// What says nothing about the surface.
const IGNORED: [&str; 14] =
    ["vt", "vn", "vp", "vc", "g", "o", "s", "l", "p", "usemtl", "mtllib", "usemap", "maplib", "mg"];

pub(super) fn read(text: &mut Text, builder: &mut Builder) -> Result<(), Error> {
    let (mut corners, mut has_warned) = (Vec::new(), false);
    // The highest corner that came before its vertex.
    let mut ahead: Option<(usize, Place)> = None;
    while next_line(text)? {
        // A name or a path may well end with a backslash.
        if matches!(
            text.line().trim_ascii_start().as_bytes(),
            [b'v' | b'f' | b'l', b' ' | b't' | b'n', ..]
        ) {
            text.join_continued()?;
        }
        let mut words = Words::of(text);
        match words.next().unwrap_or_default() {
            "v" => words.push_point(builder)?,
            "f" => {
                corners.clear();
                while let Some(word) = words.next() {
                    let count = builder.vertex_count();
                    let corner = match word.split('/').next().unwrap_or_default().parse::<isize>() {
                        Ok(number @ 1..) => Some(number as usize - 1),
                        Ok(number @ ..=-1) => count.checked_add_signed(number),
                        _ => None,
                    };
                    let expected = "a number from 1, or from -1 back";
                    let corner =
                        corner.ok_or_else(|| words.fault(word, "is not a vertex", expected))?;
                    if corner >= count
                        && ahead.as_ref().is_none_or(|&(highest, _)| corner > highest)
                    {
                        ahead = Some((corner, text.place_of(word)));
                    }
                    corners.push(corner);
                }
                if corners.len() < 3 {
                    return Err(text.error("the face ends early; expected at least three corners"));
                }
                builder.push_face(&corners).map_err(|error| text.locate(error))?;
            }
            word if has_warned || IGNORED.contains(&word) => {}
            word if word.starts_with(['<', '{']) && builder.vertex_count() == 0 => {
                return Err(text.error(format!("the format is not known; expected {FORMATS}")));
            }
            _ => {
                has_warned = true;
                text.warn("skipped this line, and any others that are not vertices or faces");
            }
        }
    }
    match (ahead, builder.vertex_count()) {
        (Some((corner, place)), count) if corner >= count => Err(Error::at(
            place,
            format!("there is no vertex {}; expected one from 1 to {count}", corner + 1),
        )),
        _ => Ok(()),
    }
}
