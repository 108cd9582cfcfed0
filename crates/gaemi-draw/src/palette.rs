//! Every colour that gaemi draws with.
//!
//! The hues are Okabe and Ito's, which colour-blind readers can tell apart, and nothing is told by hue
//! alone. A picture brings its own paper, so it reads the same on light and dark pages.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

const fn hex(value: u32) -> Colour {
    Colour([(value >> 16) as u8, (value >> 8) as u8, value as u8])
}

pub(crate) const PAPER: Colour = hex(0xfbfaf7);
pub(crate) const WHITE: Colour = hex(0xffffff);
pub(crate) const INK: Colour = hex(0x1b1f27);
pub(crate) const WALL: Colour = hex(0x4b5261);
/// What a field or a game does not reach, and what is closed.
pub(crate) const UNREACHED: Colour = hex(0xc4c4c4);
/// A face of a box, a mesh or a volume.
pub(crate) const SOLID: Colour = hex(0xcfe2f0);
pub(crate) const ROUTE: Colour = hex(0xd55e00);
pub(crate) const START: Colour = hex(0x0072b2);
/// Kinds of lock take these in turn.
const LOCKS: [Colour; 6] =
    [hex(0xe69f00), hex(0x56b4e9), hex(0xcc79a7), hex(0x009e73), hex(0xf0e442), hex(0x0072b2)];
/// From near to far. It darkens evenly, so it needs no sense of hue.
const RAMP: [Colour; 5] =
    [hex(0xfde725), hex(0x5ec962), hex(0x21918c), hex(0x3b528b), hex(0x440154)];

impl Colour {
    /// This colour, with `share` of `other` mixed in.
    pub(crate) fn mixed(self, other: Self, share: f64) -> Self {
        let mix =
            |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * share).round() as u8;
        Self([0, 1, 2].map(|channel| mix(self.0[channel], other.0[channel])))
    }

    /// From 0 for black to 1 for white.
    fn lightness(self) -> f64 {
        let [red, green, blue] = self.0.map(f64::from);
        (0.3 * red + 0.59 * green + 0.11 * blue) / 255.0
    }

    /// A colour for letters on this one.
    pub(crate) fn ink(self) -> Self {
        if self.lightness() > 0.5 { INK } else { WHITE }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

pub(crate) fn lock(index: usize) -> Colour {
    LOCKS[index % LOCKS.len()]
}

/// The colour of a distance, where `farthest` is the greatest.
pub(crate) fn ramp(distance: f64, farthest: f64) -> Colour {
    if !distance.is_finite() {
        return UNREACHED;
    }
    let at = if farthest > 0.0 { (distance / farthest).min(1.0) * 4.0 } else { 0.0 };
    let low = (at as usize).min(3);
    RAMP[low].mixed(RAMP[low + 1], at - low as f64)
}

/// The red, green and blue of a distance, from yellow at 0 to purple at `farthest`. Infinity is grey.
pub fn distance_colour(distance: f64, farthest: f64) -> [u8; 3] {
    ramp(distance, farthest).0
}

/// The ground that opens in a round, from 0, of so many.
pub(crate) fn round(round: usize, count: usize) -> Colour {
    ramp(round as f64, count.max(4) as f64 - 1.0).mixed(WHITE, 0.6)
}
