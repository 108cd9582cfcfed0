//! Every colour that gaemi draws with.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

const fn hex(value: u32) -> Colour {
    Colour([(value >> 16) as u8, (value >> 8) as u8, value as u8])
}

/// What a field or a game does not reach.
pub(crate) const UNREACHED: Colour = hex(0xb4b4b4);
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
