//! The nearest of xterm's 256 colours, which more terminals have than 24-bit colour.
//!
//! The first 16 differ from one theme to the next, and are never used. After them come a cube with six
//! levels of red, green and blue, and a ramp of greys.

use anstyle::Ansi256Color;

use crate::palette::Colour;

const FIRST_OF_CUBE: u8 = 16;
/// The cube's levels are 0, 95, 135, 175, 215 and 255. These values lie half-way between them.
const LEVEL_BOUNDS: [u8; 5] = [48, 115, 155, 195, 235];

/// The ramp's greys are 8, 18, and so on to 238.
const FIRST_GREY: u8 = 232;
const GREY_COUNT: u8 = 24;
const GREY_STEP: u8 = 10;
/// Half a step below the darkest grey.
const GREY_BASE: u8 = 3;
/// A colour whose channels differ by less than this counts as grey.
const GREY_SPREAD: u8 = 24;
/// From here on, the cube's white serves better than the lightest grey.
const NEARLY_WHITE: u8 = 244;

pub(super) fn nearest(Colour([red, green, blue]): Colour) -> Ansi256Color {
    let darkest = red.min(green).min(blue);
    let lightest = red.max(green).max(blue);
    if lightest - darkest < GREY_SPREAD && lightest < NEARLY_WHITE {
        let grey = darkest.midpoint(lightest).saturating_sub(GREY_BASE) / GREY_STEP;
        return Ansi256Color(FIRST_GREY + grey.min(GREY_COUNT - 1));
    }
    let level = |value: u8| LEVEL_BOUNDS.iter().filter(|&&bound| value >= bound).count() as u8;
    Ansi256Color(FIRST_OF_CUBE + 36 * level(red) + 6 * level(green) + level(blue))
}

#[cfg(test)]
mod tests {
    use super::{Colour, nearest};

    #[test]
    fn a_colour_that_xterm_has_gets_its_own_number() {
        for (channels, number) in [
            ([255, 0, 0], 196),
            ([95, 135, 175], 67),
            ([255; 3], 231),
            ([8; 3], 232),
            ([238; 3], 255),
        ] {
            assert_eq!(nearest(Colour(channels)).0, number, "{channels:?}");
        }
    }
}
