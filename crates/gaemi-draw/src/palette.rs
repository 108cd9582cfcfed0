//! Every colour that gaemi draws with.
//!
//! The hues are Okabe and Ito's, which colour-blind readers can tell apart, and nothing is told by hue
//! alone. A picture brings its own paper, so it reads the same on light and dark pages.

use std::f64::consts::TAU;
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
/// The ring and the caption of what is to blame.
pub(crate) const FAULT: Colour = hex(0xc8102e);
/// The cells of a link, and the line between them.
pub(crate) const LINK: Colour = hex(0x6a3d9a);
/// Locks take these in turn.
const LOCKS: [Colour; 6] =
    [hex(0xe69f00), hex(0x56b4e9), hex(0xcc79a7), hex(0x009e73), hex(0xf0e442), hex(0x0072b2)];
/// The number of hues that territories take, unless neighbours need more.
pub(crate) const TERRITORY_HUES: usize = 7;
/// A territory pales with distance, so purple takes the place of the paler blue.
const TERRITORIES: [Colour; TERRITORY_HUES] =
    [START, hex(0xe69f00), hex(0x009e73), hex(0xcc79a7), hex(0xf0e442), LINK, ROUTE];
/// Costs, from cheap to dear. All are light enough for routes and walls to stand out.
const COSTS: [Colour; 3] = [hex(0xfffdee), hex(0xb9d6a0), hex(0x4f9488)];
/// Level ground among shaded hills.
pub(crate) const GROUND: Colour = hex(0xdcd8c4);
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

/// The territories' hue with this `number`. Those beyond the usual ones go round the colour wheel
/// by the golden angle, so that none comes twice.
pub(crate) fn territory(number: usize) -> Colour {
    const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
    TERRITORIES.get(number).copied().unwrap_or_else(|| {
        let angle = |third: f64| number as f64 * GOLDEN_ANGLE + third * TAU / 3.0;
        Colour([0.0, 1.0, 2.0].map(|third| (120.0 + 80.0 * angle(third).cos()) as u8))
    })
}

/// The colour of `value` on a scale from 0 to `greatest`, from yellow to purple. Infinity is grey.
pub(crate) fn ramp(value: f64, greatest: f64) -> Colour {
    if !value.is_finite() {
        return UNREACHED;
    }
    interpolated(&RAMP, if greatest > 0.0 { (value / greatest).min(1.0) } else { 0.0 })
}

/// The colour of a cost that lies a `share` of the way from the cheapest to the dearest.
pub(crate) fn cost(share: f64) -> Colour {
    interpolated(&COSTS, share)
}

/// The colour a `share` of the way through evenly spaced `stops`.
fn interpolated(stops: &[Colour], share: f64) -> Colour {
    let last_stop = stops.len() - 1;
    let position = share * last_stop as f64;
    let stop = (position as usize).min(last_stop - 1);
    stops[stop].mixed(stops[stop + 1], position - stop as f64)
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
