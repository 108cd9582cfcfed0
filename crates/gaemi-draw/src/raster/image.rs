//! A rendered image.

use glam::{DVec2, dvec2};

use super::annotations::{Annotations, LegendEntry, Mark};
use super::pixel::{Pixel, letter};
use crate::palette::{self, Colour};

/// The width of the image, in widths of a border. A terminal has too few pixels for any.
const BORDER_FINENESS: usize = 800;

/// Shaded pixels, for [`write_png`](crate::write_png) or [`Terminal::image`](crate::Terminal::image).
pub struct Image {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Row by row, from the top.
    pub(crate) pixels: Vec<Pixel>,
    /// The meaning of those of its letters that mean something else in other images.
    pub(crate) key: Option<&'static str>,
    pub(crate) annotations: Annotations,
}

impl Image {
    pub(crate) fn blank([width, height]: [usize; 2]) -> Self {
        let pixels = vec![Pixel::new(palette::WHITE, letter::BLANK); width * height];
        Self { width, height, pixels, key: None, annotations: Annotations::default() }
    }

    pub(crate) fn pixel(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width + x]
    }

    /// Returns white outside the image.
    pub(crate) fn colour_at(&self, pixel: DVec2) -> Colour {
        let (x, y) = (pixel.x as usize, pixel.y as usize);
        let is_inside = pixel.min_element() >= 0.0 && x < self.width && y < self.height;
        if is_inside { self.pixel(x, y).colour } else { palette::WHITE }
    }

    /// Returns the first and the last pixel of the box round all that is not white.
    pub(crate) fn bounds(&self) -> [DVec2; 2] {
        let is_drawn = |pixel: &Pixel| pixel.colour != palette::WHITE;
        let rows = self.pixels.chunks(self.width).zip(0..).filter_map(|(row, y)| {
            let ends = [row.iter().position(is_drawn)?, row.iter().rposition(is_drawn)?];
            Some(ends.map(|x| dvec2(x as f64, f64::from(y))))
        });
        rows.reduce(|[low, high], [left, right]| [low.min(left), high.max(right)])
            .unwrap_or_default()
    }

    /// Adds `ink` to each pixel that has another of the `regions` a little to its right or below it.
    pub(crate) fn draw_borders<T: PartialEq>(&mut self, regions: &[Option<T>], ink: f64) {
        let border = self.width / BORDER_FINENESS;
        for (index, region) in regions.iter().enumerate() {
            let Some(region) = region else { continue };
            let differs =
                |index| matches!(regions.get(index), Some(Some(other)) if other != region);
            if differs(index + border) || differs(index + border * self.width) {
                self.pixels[index].colour = self.pixels[index].colour.mixed(palette::INK, ink);
            }
        }
    }

    /// Adds an entry to the legend, if any pixel has the letter of `sample`.
    pub(crate) fn explain(&mut self, sample: Pixel, mark: Mark, meaning: &'static str) {
        if self.pixels.iter().any(|pixel| pixel.letter == sample.letter) {
            self.annotations.legend.push(LegendEntry { mark, colour: sample.colour, meaning });
        }
    }
}
