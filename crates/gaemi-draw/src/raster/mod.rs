//! Shaded images with no text: a quick look at a volume or a mesh.

pub(crate) mod canvas;

use std::io::{self, Write};

use glam::DVec3;

use super::palette::{self, Colour};

/// Shaded pixels, with no text.
pub struct Image {
    pub(crate) size: [usize; 2],
    /// Row by row.
    pub(crate) pixels: Vec<Paint>,
}

/// A colour, and the letter that stands for it where there is no colour.
pub(crate) type Paint = (Colour, u8);

/// The letters that are not shades, and what they mean. Of two in one place, the earlier shows.
pub(crate) const LETTERS: [(u8, &str); 7] = [
    (b'S', "S start"),
    (b'G', "G goal"),
    (b'*', "* route"),
    (b'o', "o hidden route"),
    (b'0', "0 near to 9 far"),
    (b'#', "# solid"),
    (b',', ", not reached"),
];

/// What is drawn of one question, in the input's own coordinates.
#[derive(Clone, Default)]
pub struct Overlay {
    /// Marked with blue dots.
    pub starts: Vec<[f64; 3]>,
    /// Marked with black dots.
    pub goals: Vec<[f64; 3]>,
    /// Empty if there is no route.
    pub route: Vec<[f64; 3]>,
}

/// A distance as one of ten bands of equal width.
pub(crate) fn band(distance: f64, farthest: f64) -> Paint {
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
pub struct View {
    right: DVec3,
    pub(crate) toward: DVec3,
}

impl View {
    /// In degrees: about z from the x axis, and above the ground.
    pub fn new(azimuth: f64, elevation: f64) -> Self {
        let ((y, x), (up, out)) =
            (azimuth.to_radians().sin_cos(), elevation.to_radians().sin_cos());
        Self { right: DVec3::new(-y, x, 0.0), toward: DVec3::new(x * out, y * out, up) }
    }

    /// Right, down, and toward the eye.
    pub(crate) fn project(self, point: DVec3) -> DVec3 {
        DVec3::new(
            point.dot(self.right),
            point.dot(self.right.cross(self.toward)),
            point.dot(self.toward),
        )
    }
}

impl Default for View {
    fn default() -> Self {
        Self::new(-60.0, 30.0)
    }
}

/// Writes a PNG file, 960 pixels across, of the image that `render` makes at the size it is given.
pub fn write_png(sink: &mut dyn Write, render: impl FnOnce([usize; 2]) -> Image) -> io::Result<()> {
    render([1920, 1440]).write_halved_png(sink)
}

impl Image {
    /// Writes it half as wide and high, which smooths its edges.
    pub(crate) fn write_halved_png(&self, sink: &mut dyn Write) -> io::Result<()> {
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
