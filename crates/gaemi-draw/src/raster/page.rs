//! A PNG file: an image, cut to what it shows, with its annotations round it.
//!
//! ```text
//!  label                  title
//! +------------------+     # 20
//! |      image       |     # 10     the colour bar
//! +------------------+     # 0
//! |---| 5 mm   o start   - route    the scale bar and the legend
//! ```
//!
//! All is drawn at twice the file's size: 2 x 2 supersampling smooths the edges.

use std::io::{self, Write};

use glam::{DVec2, dvec2};

use super::annotations::{ColourBar, Label, LegendEntry, Mark, ScaleBar};
use super::font::{self, LINE_HEIGHT};
use super::image::Image;
use crate::palette::{Colour, INK, WALL, WHITE};

/// The size at which an image is rendered. This and all below are in pixels before they are halved.
const IMAGE_SIZE: [usize; 2] = [2400, 1680];
/// The room round the page and between its parts.
const MARGIN: f64 = 40.0;
/// The room between a mark and its text.
const GAP: f64 = 14.0;
const STROKE: f64 = 2.0;
const TICK: f64 = 10.0;
/// The side of a mark in the legend.
const MARK: f64 = 28.0;
/// The width of a colour bar with one column, and what each further column adds.
const BAR_WIDTH: f64 = 44.0;
const COLUMN_WIDTH: f64 = 10.0;
/// A colour bar is as high as the image, up to this or to what its ticks need.
const BAR_HEIGHT: f64 = 1100.0;

/// Writes a PNG file. `render` makes the image at the size it is given.
///
/// ```
/// use gaemi::volume::{Options, Volume};
/// use gaemi_draw::volume::Scene;
/// use gaemi_draw::{View, write_png};
///
/// let volume = Volume::from_fn([3, 3, 3], |cell| cell != [1, 1, 1])?;
/// let scene = Scene::new(&volume, &Options::new());
/// let mut file = Vec::new();
/// write_png(&mut file, |size| scene.route_image(size, View::default(), &[]))?;
/// assert!(file.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_png(sink: &mut dyn Write, render: impl FnOnce([usize; 2]) -> Image) -> io::Result<()> {
    let image = render(IMAGE_SIZE);
    let (size, samples) = Page::of(&image).halved();
    encode(sink, size, &samples)
}

/// Writes red, green and blue `samples` as a PNG file.
pub(super) fn encode(sink: &mut dyn Write, size: DVec2, samples: &[u8]) -> io::Result<()> {
    let mut encoder = png::Encoder::new(sink, size.x as u32, size.y as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    Ok(writer.finish()?)
}

/// An image and the ink that is added to it, anywhere on the plane.
struct Page<'a> {
    image: &'a Image,
    /// Each added pixel, its colour and its opacity, in the order of drawing.
    ink: Vec<(DVec2, Colour, f64)>,
    /// The first and the last pixel of the box round all that shows.
    low: DVec2,
    high: DVec2,
}

impl<'a> Page<'a> {
    fn of(image: &'a Image) -> Self {
        let [low, high] = image.bounds();
        let mut page = Self { image, ink: Vec::new(), low, high };
        let annotations = &image.annotations;
        for label in &annotations.labels {
            page.label(label);
        }
        let mut pen = dvec2(low.x, page.high.y + MARGIN + GAP);
        if let Some(bar) = &annotations.colour_bar {
            page.colour_bar(bar, [low.y, high.y]);
            pen.y = pen.y.max(page.high.y + GAP);
        }
        if let Some(bar) = &annotations.scale_bar {
            pen.x = page.scale_bar(bar, pen) + 2.0 * MARGIN;
        }
        for entry in &annotations.legend {
            pen.x = page.legend_entry(entry, pen) + MARGIN;
        }
        page
    }

    fn plot(&mut self, pixel: DVec2, colour: Colour, opacity: f64) {
        let pixel = pixel.floor();
        self.low = self.low.min(pixel);
        self.high = self.high.max(pixel);
        self.ink.push((pixel, colour, opacity));
    }

    fn fill(&mut self, top_left: DVec2, size: DVec2, colour: Colour) {
        for offset in pixels_in(size) {
            self.plot(top_left + offset, colour, 1.0);
        }
    }

    /// Writes `text` with the middle of its left side at `pen`. Returns the x of its end.
    fn text(&mut self, text: &str, pen: DVec2) -> f64 {
        for (offset, opacity) in font::pixels_of(text) {
            self.plot(pen + offset - dvec2(0.0, LINE_HEIGHT / 2.0), INK, opacity);
        }
        pen.x + font::size_of(text).x
    }

    /// Writes a label with a white halo, which sets it off from the image.
    fn label(&mut self, label: &Label) {
        let reads_upward = label.side.x < -0.999;
        let turned = |offset: DVec2| if reads_upward { -offset.perp() } else { offset };
        let size = font::size_of(&label.text);
        let reach = turned(size).abs().dot(label.side.abs()) / 2.0;
        let middle = (label.anchor + label.side * (reach + TICK)).round();
        let pixels = font::pixels_of(&label.text);
        let halo = pixels_in(DVec2::splat(3.0)).map(|step| ((step - 1.0) * 3.0, WHITE));
        for (shift, colour) in halo.chain([(DVec2::ZERO, INK)]) {
            for &(offset, opacity) in &pixels {
                self.plot(middle + shift + turned(offset - size / 2.0), colour, opacity);
            }
        }
    }

    /// Draws a colour bar on the right, beside the rows from `top` to `bottom`.
    fn colour_bar(&mut self, bar: &ColourBar, [top, bottom]: [f64; 2]) {
        let title_height = LINE_HEIGHT + GAP;
        let least_height = bar.ticks.len() as f64 * (LINE_HEIGHT - TICK);
        let height = (bottom - top - title_height).min(BAR_HEIGHT).max(least_height);
        let size = dvec2(BAR_WIDTH + COLUMN_WIDTH * (bar.columns.len() as f64 - 1.0), height);
        let corner =
            dvec2(self.high.x + 1.5 * MARGIN, (top + bottom + title_height - height) / 2.0);

        self.text(&bar.title, corner - dvec2(STROKE, title_height - GAP));
        self.fill(corner - STROKE, size + 2.0 * STROKE, WALL);
        for offset in pixels_in(size) {
            let column = &bar.columns[offset.x as usize * bar.columns.len() / size.x as usize];
            let block = (height - 1.0 - offset.y) as usize * column.len() / height as usize;
            self.plot(corner + offset, column[block], 1.0);
        }
        for (share, label) in &bar.ticks {
            let tick = corner + dvec2(size.x, (1.0 - share) * height);
            self.fill(tick - dvec2(0.0, STROKE / 2.0), dvec2(TICK, STROKE), WALL);
            self.text(label, tick + dvec2(TICK + GAP, 0.0));
        }
    }

    /// Draws a scale bar from `pen` to the right. Returns the x of its label's end.
    fn scale_bar(&mut self, bar: &ScaleBar, pen: DVec2) -> f64 {
        let length = bar.pixels.round();
        self.fill(pen - dvec2(0.0, STROKE), dvec2(length, 2.0 * STROKE), INK);
        for end in [0.0, length - 2.0 * STROKE] {
            self.fill(pen + dvec2(end, -TICK), 2.0 * dvec2(STROKE, TICK), INK);
        }
        self.text(&bar.label, pen + dvec2(length + GAP, 0.0))
    }

    /// Draws a mark and its meaning from `pen` to the right. Returns the x of their end.
    fn legend_entry(&mut self, entry: &LegendEntry, pen: DVec2) -> f64 {
        let corner = pen - dvec2(0.0, MARK / 2.0);
        let size = DVec2::splat(MARK);
        match entry.mark {
            Mark::Line => self.fill(pen - dvec2(0.0, TICK / 2.0), dvec2(MARK, TICK), entry.colour),
            Mark::Area => {
                self.fill(corner, size, WALL);
                self.fill(corner + STROKE, size - 2.0 * STROKE, entry.colour);
            }
            Mark::Dot => {
                let radius = MARK / 2.0;
                for offset in pixels_in(size) {
                    if offset.distance(DVec2::splat(radius - 0.5)) <= radius {
                        self.plot(corner + offset, entry.colour, 1.0);
                    }
                }
            }
        }
        self.text(entry.meaning, pen + dvec2(MARK + GAP, 0.0))
    }

    /// Returns the size of the file, and its red, green and blue samples.
    fn halved(self) -> (DVec2, Vec<u8>) {
        let origin = self.low - MARGIN;
        let size = ((self.high + MARGIN - origin) / 2.0).floor();
        let mut colours: Vec<Colour> =
            pixels_in(2.0 * size).map(|offset| self.image.colour_at(origin + offset)).collect();
        let index_of = |offset: DVec2| (offset.y * 2.0 * size.x + offset.x) as usize;
        for (pixel, colour, opacity) in self.ink {
            let below = &mut colours[index_of(pixel - origin)];
            *below = below.mixed(colour, opacity);
        }
        let mean_of_two = |left| colours[index_of(left)].mixed(colours[index_of(left) + 1], 0.5);
        let mean_of_four = |first| mean_of_two(first).mixed(mean_of_two(first + DVec2::Y), 0.5);
        (size, pixels_in(size).flat_map(|pixel| mean_of_four(2.0 * pixel).0).collect())
    }
}

/// Returns the pixels of a rectangle at the origin, row by row.
fn pixels_in(size: DVec2) -> impl Iterator<Item = DVec2> {
    let along = |side: f64| (0..side as u32).map(f64::from);
    along(size.y).flat_map(move |y| along(size.x).map(move |x| dvec2(x, y)))
}
