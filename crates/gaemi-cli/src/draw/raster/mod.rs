//! Shaded images with no text: a quick look at a volume or a mesh.

mod canvas;
pub(crate) mod surface;
pub(crate) mod volume;

use std::io::{self, Write};
use std::str::FromStr;

use glam::DVec3;

use super::palette::{self, Colour};
use crate::args::List;

pub(crate) struct Image {
    pub(super) size: [usize; 2],
    /// Row by row.
    pub(super) pixels: Vec<Paint>,
}

/// A colour, and the letter that stands for it where there is no colour.
pub(super) type Paint = (Colour, u8);

/// The letters that are not shades, and what they mean. Of two in one place, the earlier shows.
pub(super) const LETTERS: [(u8, &str); 7] = [
    (b'S', "S start"),
    (b'G', "G goal"),
    (b'*', "* route"),
    (b'o', "o hidden route"),
    (b'0', "0 near to 9 far"),
    (b'#', "# solid"),
    (b',', ", not reached"),
];

/// What is drawn of one question, in the input's own coordinates.
#[derive(Default)]
pub(crate) struct Trip {
    pub(crate) starts: Vec<[f64; 3]>,
    pub(crate) goals: Vec<[f64; 3]>,
    pub(crate) route: Vec<[f64; 3]>,
}

/// A distance as one of ten bands of equal width.
fn band(distance: f64, farthest: f64) -> Paint {
    let band = if farthest > 0.0 { (distance / farthest * 10.0).floor().min(9.0) } else { 0.0 };
    match distance.is_finite() {
        true => (
            palette::ramp(band, 9.0).mixed(palette::WHITE, 0.05 + 0.2 * (band % 2.0)),
            b'0' + band as u8,
        ),
        false => (palette::UNREACHED, b','),
    }
}

/// A direction to look from, without perspective, with z up.
#[derive(Clone, Copy)]
pub(crate) struct View {
    right: DVec3,
    pub(super) toward: DVec3,
}

impl View {
    /// In degrees: about z from the x axis, and above the ground.
    pub(super) fn new(azimuth: f64, elevation: f64) -> Self {
        let ((y, x), (up, out)) =
            (azimuth.to_radians().sin_cos(), elevation.to_radians().sin_cos());
        Self { right: DVec3::new(-y, x, 0.0), toward: DVec3::new(x * out, y * out, up) }
    }

    /// Right, down, and toward the eye.
    pub(super) fn project(self, point: DVec3) -> DVec3 {
        DVec3::new(
            point.dot(self.right),
            point.dot(self.right.cross(self.toward)),
            point.dot(self.toward),
        )
    }
}

impl FromStr for View {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<List<f64>>().as_ref().map(|list| &list.0[..]) {
            Ok(&[azimuth @ -360.0..=360.0, elevation @ -90.0..=90.0]) => {
                Ok(Self::new(azimuth, elevation))
            }
            _ => Err("expected degrees from -360 to 360, and from -90 to 90, as in `-60,30`"),
        }
    }
}

impl Image {
    /// Writes it half as wide and high, which smooths its edges.
    pub(super) fn write_halved_png(&self, sink: &mut dyn Write) -> io::Result<()> {
        let [width, height] = self.size;
        let pair = |first: usize| self.pixels[first].0.mixed(self.pixels[first + 1].0, 0.5);
        let firsts = (0..height / 2).flat_map(|y| (0..width / 2).map(move |x| 2 * (y * width + x)));
        let bytes: Vec<_> =
            firsts.flat_map(|first| pair(first).mixed(pair(first + width), 0.5).0).collect();
        let mut encoder = png::Encoder::new(sink, width as u32 / 2, height as u32 / 2);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        Ok(writer.finish()?)
    }
}
