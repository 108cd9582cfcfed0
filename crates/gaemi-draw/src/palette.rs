//! Every colour that gaemi draws with.
//!
//! The hues are Okabe and Ito's, which colour-blind readers can tell apart, and nothing is told by hue
//! alone. A picture brings its own paper, so it reads the same on light and dark pages.

use std::fmt;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

const fn hex(value: u32) -> Colour {
    let [_, red, green, blue] = value.to_be_bytes();
    Colour([red, green, blue])
}

pub(crate) const PAPER: Colour = hex(0xfbfaf7);
pub(crate) const WHITE: Colour = hex(0xffffff);
pub(crate) const INK: Colour = hex(0x1b1f27);
pub(crate) const WALL: Colour = hex(0x4b5261);
/// What a field or a player does not reach.
pub(crate) const UNREACHED: Colour = hex(0xc4c4c4);
/// A face of a box, a mesh or a volume.
pub(crate) const SOLID: Colour = hex(0xcfe2f0);
pub(crate) const ROUTE: Colour = hex(0xd55e00);
pub(crate) const START: Colour = hex(0x0072b2);
/// The cells of a link, and the line between them.
pub(crate) const LINK: Colour = hex(0x6a3d9a);
/// Locks take these in turn.
const LOCKS: [Colour; 6] =
    [hex(0xe69f00), hex(0x56b4e9), hex(0xcc79a7), hex(0x009e73), hex(0xf0e442), hex(0x0072b2)];
/// Territories take these in turn. The second blue and the second orange come last, and the count is a
/// prime, so that labels in even steps differ.
const TERRITORIES: [Colour; 7] =
    [START, hex(0xe69f00), hex(0x009e73), hex(0xcc79a7), hex(0xf0e442), hex(0x56b4e9), ROUTE];
/// The dearest cells. It is light enough for routes and walls to stand out.
pub(crate) const DEAR: Colour = hex(0x6fa598);
/// The lines of a chart take these in turn.
pub(crate) const SERIES: [Colour; 3] = [START, ROUTE, hex(0x009e73)];
/// Five even stops of the viridis colour map, from near to far. It darkens evenly, so it needs no
/// sense of hue.
const RAMP: [Colour; 5] =
    [hex(0xfde725), hex(0x5ec962), hex(0x21918c), hex(0x3b528b), hex(0x440154)];

impl Colour {
    /// This colour, with `share` of `other` mixed in.
    pub(crate) fn mixed(self, other: Self, share: f64) -> Self {
        Self([0, 1, 2].map(|channel| {
            let from = f64::from(self.0[channel]);
            let to = f64::from(other.0[channel]);
            // This rounds. `round` itself is a library call, and would be made for every pixel.
            (from + (to - from) * share + 0.5) as u8
        }))
    }

    /// From 0 for black to 1 for white, with the weights of Rec. 601.
    fn luma(self) -> f64 {
        let [red, green, blue] = self.0.map(f64::from);
        (0.3 * red + 0.59 * green + 0.11 * blue) / 255.0
    }

    /// A colour for letters on this one.
    pub(crate) fn contrasting(self) -> Self {
        if self.luma() > 0.5 { INK } else { WHITE }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The colour of a lock's keys and doors.
pub(crate) fn lock(index: usize) -> Colour {
    LOCKS[index % LOCKS.len()]
}

/// The colour of the cells that are nearest to the source with this `number`.
pub(crate) fn territory(number: u64) -> Colour {
    TERRITORIES[(number % TERRITORIES.len() as u64) as usize]
}

/// The colour of `value` on a scale from 0 to `greatest`, interpolated between the ramp's stops.
pub(crate) fn ramp(value: f64, greatest: f64) -> Colour {
    if !value.is_finite() {
        return UNREACHED;
    }
    let last_stop = RAMP.len() - 1;
    let share = if greatest > 0.0 { (value / greatest).min(1.0) } else { 0.0 };
    let position = share * last_stop as f64;
    let stop = (position as usize).min(last_stop - 1);
    RAMP[stop].mixed(RAMP[stop + 1], position - stop as f64)
}

/// The red, green and blue of a distance, from yellow at 0 to purple at `farthest`. Infinity is grey.
pub fn distance_colour(distance: f64, farthest: f64) -> [u8; 3] {
    ramp(distance, farthest).0
}

/// The colour of the cells that open in a `round`, from 0, of `count`.
pub(crate) fn round(round: usize, count: usize) -> Colour {
    /// Fewer rounds use only the light end of the ramp.
    const LEAST_ROUNDS: usize = 4;
    /// Enough white for keys, doors and letters to stand out.
    const PALENESS: f64 = 0.6;
    let last_round = count.max(LEAST_ROUNDS) - 1;
    ramp(round as f64, last_round as f64).mixed(WHITE, PALENESS)
}
