//! Shaded images with no text: a quick look at a volume or a mesh.

mod canvas;
pub(crate) mod surface;
pub(crate) mod volume;

use std::io::{self, Write};
use std::str::FromStr;

use glam::DVec3;

use super::palette::Colour;
use crate::args::List;

pub(crate) struct Image {
    pub(super) size: [usize; 2],
    /// Row by row.
    pub(super) pixels: Vec<Colour>,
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
    /// Half as wide and high, which smooths its edges.
    pub(super) fn halved(&self) -> Self {
        let ([width, height], size) = (self.size, self.size.map(|side| side / 2));
        let pair = |first: usize| self.pixels[first].mixed(self.pixels[first + 1], 0.5);
        let firsts = (0..height / 2).flat_map(|y| (0..width / 2).map(move |x| 2 * (y * width + x)));
        Self {
            size,
            pixels: firsts.map(|first| pair(first).mixed(pair(first + width), 0.5)).collect(),
        }
    }

    pub(super) fn write_png(&self, sink: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(sink, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer
            .write_image_data(&self.pixels.iter().flat_map(|pixel| pixel.0).collect::<Vec<_>>())?;
        Ok(writer.finish()?)
    }
}
