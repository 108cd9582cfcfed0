//! A pixel, which has a letter as well as a colour so that a terminal without colour can show it.

use crate::palette::{self, Colour};

/// The letters that stand for something.
pub(crate) mod letter {
    pub(crate) const BLANK: u8 = b' ';
    pub(crate) const START: u8 = b'S';
    pub(crate) const GOAL: u8 = b'G';
    pub(crate) const ROUTE: u8 = b'*';
    pub(crate) const HIDDEN_ROUTE: u8 = b'o';
    /// The other bands of a field have the other digits.
    pub(crate) const NEAREST_BAND: u8 = b'0';
    pub(crate) const SOLID: u8 = b'#';
    pub(crate) const UNREACHED: u8 = b',';
    /// A plain face, from lit to dark.
    pub(crate) const SHADES: [u8; 5] = *b".:-=+";
    /// Sources take these in turn. The `o` is left out, since it stands for a hidden route.
    pub(crate) const TERRITORIES: [u8; 25] = *b"abcdefghijklmnpqrstuvwxyz";
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pixel {
    pub(crate) colour: Colour,
    /// What stands for it where there is no colour.
    pub(crate) letter: u8,
}

impl Pixel {
    pub(crate) const UNREACHED: Self = Self::new(palette::UNREACHED, letter::UNREACHED);

    pub(crate) const fn new(colour: Colour, letter: u8) -> Self {
        Self { colour, letter }
    }
}
