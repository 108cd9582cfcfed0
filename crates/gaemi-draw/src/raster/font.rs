//! Text in an image, from bitmaps of Open Sans in one size.
//!
//! `font/glyphs.bin` has a record for each character of Latin-1, the small Greek letters and the
//! ellipsis. `font/make.py` writes it.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 2 | the code point, little-endian |
//! | 1 | the advance to the next character |
//! | 2 | the bitmap's left and top from the pen and the top of the line, signed |
//! | 2 | its width and height |
//! | the rest | its coverage from 0 to 3, row by row, four pixels to a byte from the low bits up |

use glam::DVec2;

static GLYPHS: &[u8] = include_bytes!("../../font/glyphs.bin");

/// The height of a line in pixels. Digits and capitals lie in its middle.
pub(crate) const LINE_HEIGHT: f64 = 56.0;
/// The font's size in pixels.
pub(crate) const EM: f64 = 40.0;
/// From the top of a line down to its baseline.
pub(crate) const BASELINE: f64 = 43.0;

struct Glyph {
    code: u16,
    advance: f64,
    offset: DVec2,
    width: usize,
    bitmap: &'static [u8],
}

fn glyphs() -> impl Iterator<Item = Glyph> {
    let mut rest = GLYPHS;
    std::iter::from_fn(move || {
        let (&[low, high, advance, left, top, width, height], body) = rest.split_first_chunk()?;
        let bitmap;
        (bitmap, rest) = body.split_at((usize::from(width) * usize::from(height)).div_ceil(4));
        Some(Glyph {
            code: u16::from_le_bytes([low, high]),
            advance: advance.into(),
            offset: DVec2::new(left.cast_signed().into(), top.cast_signed().into()),
            width: width.into(),
            bitmap,
        })
    })
}

/// Returns the glyph of `character`, or that of `?` if the font has none.
fn glyph_of(character: char) -> Glyph {
    let find = |wanted: char| glyphs().find(|glyph| u32::from(glyph.code) == u32::from(wanted));
    find(character).or_else(|| find('?')).expect("the font has all of ASCII")
}

/// Returns the width and height of a line of `text`, in pixels.
pub(crate) fn size_of(text: &str) -> DVec2 {
    DVec2::new(text.chars().map(|character| glyph_of(character).advance).sum(), LINE_HEIGHT)
}

/// Returns each pixel that `text` touches, from the top left of its line, and its opacity there.
pub(crate) fn pixels_of(text: &str) -> Vec<(DVec2, f64)> {
    let mut pixels = Vec::new();
    let mut pen = DVec2::ZERO;
    for glyph in text.chars().map(glyph_of) {
        for index in 0..4 * glyph.bitmap.len() {
            let coverage = (glyph.bitmap[index / 4] >> (index % 4 * 2)) & 3;
            let place = DVec2::new((index % glyph.width) as f64, (index / glyph.width) as f64);
            if coverage > 0 {
                pixels.push((pen + glyph.offset + place, f64::from(coverage) / 3.0));
            }
        }
        pen.x += glyph.advance;
    }
    pixels
}

#[cfg(test)]
mod tests {
    use super::{pixels_of, size_of};

    #[test]
    fn each_character_has_a_shape_of_its_own_and_any_other_is_a_question_mark() {
        let characters = ('!'..='~').chain(['µ', 'Å', '°', 'é', 'α', 'ω', '…']);
        let shapes: Vec<_> = characters.map(|one| pixels_of(&one.to_string())).collect();
        for (index, shape) in shapes.iter().enumerate() {
            assert!(!shape.is_empty() && !shapes[..index].contains(shape));
        }
        assert_eq!(pixels_of("개\n"), pixels_of("??"));
    }

    #[test]
    fn text_lies_within_its_size() {
        let text = "distance (µm) 1234567890 Å";
        let size = size_of(text);
        let pixels = pixels_of(text);
        assert!(
            pixels.iter().all(|(pixel, _)| pixel.min_element() >= 0.0 && pixel.cmplt(size).all())
        );
        assert!(pixels.iter().any(|(pixel, _)| pixel.x > size.x - 5.0));
    }
}
