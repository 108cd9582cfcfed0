//! Figures as a PNG file, from the same shapes as their SVG.
//!
//! A shape covers a pixel by its signed distance from the pixel's centre, which smooths the edges.

use std::io::{self, Write};

use glam::{DVec2, dvec2};

use super::font::{self, BASELINE, EM};
use super::page::encode;
use super::scanline::span;
use crate::figure::Figure;
use crate::palette::{Colour, PAPER};
use crate::vector::document::{Document, MARGIN};
use crate::vector::shape::{Anchor, Font, Shape, Style, text_width};

/// Pixels to a unit of the SVG, unless the file would have more than [`MOST_PIXELS`].
const SCALE: f64 = 2.0;
const MOST_PIXELS: f64 = 16e6;
/// No line is so long, unless its characters have no width.
const MOST_LETTERS: usize = 2000;
/// A pixel of text is the mean of so many samples each way.
const TEXT_SAMPLES: u32 = 4;
/// Bold text is the font's pixels at each of these offsets.
const BOLD_OFFSETS: [DVec2; 5] =
    [DVec2::ZERO, DVec2::X, DVec2::NEG_X, DVec2::NEG_Y, DVec2::NEG_ONE];

/// Writes what [`svg`](crate::svg()) shows as a PNG file.
///
/// ```
/// use gaemi::format::level::{Legend, read};
/// use gaemi::level::Options;
/// use gaemi_draw::level::{NamedLevel, check_figure};
///
/// let contents = read("a@.A>".as_bytes(), &Legend::default())?;
/// let hall = NamedLevel { file: "hall".into(), contents };
/// let figure = check_figure(&hall, &hall.contents.check(&Options::new())?, gaemi_draw::Framing::Cropped);
/// let mut file = Vec::new();
/// gaemi_draw::write_figures_png(&mut file, &[&figure], None)?;
/// assert!(file.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_figures_png(
    sink: &mut dyn Write,
    figures: &[&Figure],
    footer: Option<&str>,
) -> io::Result<()> {
    let document = Document::of(figures, footer);
    let mut sheet = Sheet::new(document.size);
    for shape in &document.shapes {
        sheet.draw(shape);
    }
    encode(sink, sheet.size, sheet.pixels.as_flattened())
}

/// Its methods take the document's coordinates.
struct Sheet {
    size: DVec2,
    scale: f64,
    /// Row by row, from the top.
    pixels: Vec<[u8; 3]>,
}

impl Sheet {
    fn new(document_size: DVec2) -> Self {
        let scale = SCALE.min((MOST_PIXELS / document_size.element_product()).sqrt());
        let size = (document_size * scale).floor();
        Self { size, scale, pixels: vec![PAPER.0; size.element_product() as usize] }
    }

    fn draw(&mut self, shape: &Shape) {
        match *shape {
            Shape::Path(ref points, style) => self.path(points, style),
            Shape::Rectangle { top_left, size, corner_radius, style } => {
                self.rounded_box(top_left + size / 2.0, size / 2.0, corner_radius, style);
            }
            Shape::Disc { middle, radius, style } => {
                self.rounded_box(middle, DVec2::splat(radius), radius, style);
            }
            Shape::Cells(ref rectangles, colour) => {
                for &[top_left, size] in rectangles {
                    self.paint([top_left, top_left + size], colour, |_| 1.0);
                }
            }
            Shape::Text { at, font, ref content } => self.text(at, font, content),
        }
    }

    /// Mixes `colour` into each pixel whose centre is between two corners, by the `opacity` there.
    fn paint(&mut self, corners: [DVec2; 2], colour: Colour, opacity: impl Fn(DVec2) -> f64) {
        let [low, high] = corners.map(|corner| (corner + MARGIN) * self.scale);
        let width = self.size.x as usize;
        for y in span(low.y, high.y, self.size.y as usize) {
            for x in span(low.x, high.x, width) {
                let share = opacity((dvec2(x as f64, y as f64) + 0.5) / self.scale - MARGIN);
                if share > 0.0 {
                    let pixel = &mut self.pixels[y * width + x];
                    *pixel = Colour(*pixel).mixed(colour, share).0;
                }
            }
        }
    }

    /// Fills and strokes a shape between two corners. Its `distance` is negative inside.
    fn shade(&mut self, [low, high]: [DVec2; 2], style: Style, distance: impl Fn(DVec2) -> f64) {
        let scale = self.scale;
        let coverage = |distance: f64| (0.5 - distance * scale).clamp(0.0, 1.0);
        let reach = style.stroke.map_or(0.0, |(_, width)| width / 2.0) + 1.0 / scale;
        let corners = [low - reach, high + reach];
        if let Some(colour) = style.fill {
            self.paint(corners, colour, |point| coverage(distance(point)) * style.fill_opacity);
        }
        if let Some((colour, width)) = style.stroke {
            self.paint(corners, colour, |point| coverage(distance(point).abs() - width / 2.0));
        }
    }

    fn rounded_box(&mut self, middle: DVec2, half_size: DVec2, radius: f64, style: Style) {
        self.shade([middle - half_size, middle + half_size], style, |point| {
            let beyond = (point - middle).abs() - half_size + radius;
            beyond.max(DVec2::ZERO).length() + beyond.max_element().min(0.0) - radius
        });
    }

    fn path(&mut self, points: &[DVec2], style: Style) {
        if style.fill.is_some() {
            self.convex_polygon(points, Style { stroke: None, ..style });
        }
        let style = Style { fill: None, ..style };
        // How far along the path the segment begins.
        let mut travelled = 0.0;
        for &[from, to] in points.array_windows() {
            let Some([dash, gap]) = style.dashes else {
                self.segment(from, to, style);
                continue;
            };
            let length = from.distance(to);
            let mut start = -(travelled % (dash + gap));
            while start < length {
                if start + dash > 0.0 {
                    let along = |distance: f64| from.move_towards(to, distance.max(0.0));
                    self.segment(along(start), along(start + dash), style);
                }
                start += dash + gap;
            }
            travelled += length;
        }
    }

    fn segment(&mut self, from: DVec2, to: DVec2, style: Style) {
        let (direction, length) = (to - from).normalize_and_length();
        self.shade([from.min(to), from.max(to)], style, |point| {
            point.distance(from + direction * (point - from).dot(direction).clamp(0.0, length))
        });
    }

    fn convex_polygon(&mut self, corners: &[DVec2], style: Style) {
        let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
        let winding = sides().map(|(from, &to)| from.perp_dot(to)).sum::<f64>().signum();
        let outward_normals: Vec<_> = sides()
            .filter_map(|(&from, &to)| Some((from, (from - to).try_normalize()?.perp() * winding)))
            .collect();
        let low = corners.iter().copied().fold(DVec2::MAX, DVec2::min);
        let high = corners.iter().copied().fold(DVec2::MIN, DVec2::max);
        self.shade([low, high], style, |point| {
            let distances = outward_normals.iter().map(|&(on, normal)| normal.dot(point - on));
            distances.reduce(f64::max).unwrap_or(f64::MAX)
        });
    }

    fn text(&mut self, at: DVec2, font: Font, text: &str) {
        let letters: String = text.chars().take(MOST_LETTERS).collect();
        let mask = Mask::of(&letters, font.is_bold);
        // The layout is for a monospaced font, so wider text is squeezed into its room.
        let mut size = mask.size * font.size / EM;
        if text.chars().count() > 1 {
            size.x = size.x.min(text_width(text, font.size));
        }
        let lead = match font.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => size.x / 2.0,
            Anchor::End => size.x,
        };
        let right = if font.reads_upward { DVec2::NEG_Y } else { DVec2::X };
        let down = right.perp();
        let origin = at - right * lead - down * BASELINE * font.size / EM;
        let far_corner = origin + right * size.x + down * size.y;

        let pixel = 1.0 / self.scale;
        let steps =
            || (0..TEXT_SAMPLES).map(|step| (f64::from(step) + 0.5) / f64::from(TEXT_SAMPLES));
        let offsets: Vec<_> =
            steps().flat_map(|y| steps().map(move |x| (dvec2(x, y) - 0.5) * pixel)).collect();
        self.paint([origin.min(far_corner), origin.max(far_corner)], font.colour, |point| {
            let in_line = dvec2(right.dot(point - origin), down.dot(point - origin));
            let samples =
                offsets.iter().map(|offset| mask.at((in_line + offset) / size * mask.size));
            samples.sum::<f64>() / offsets.len() as f64
        });
    }
}

/// The opacity of a line of text, in the font's own pixels.
struct Mask {
    size: DVec2,
    opacities: Vec<f64>,
}

impl Mask {
    fn of(text: &str, is_bold: bool) -> Self {
        let size = font::size_of(text);
        let mut mask = Self { size, opacities: vec![0.0; size.element_product() as usize] };
        let offsets = if is_bold { &BOLD_OFFSETS[..] } else { &[DVec2::ZERO] };
        for (pixel, opacity) in font::pixels_of(text) {
            for offset in offsets {
                if let Some(index) = mask.index_of(pixel + offset) {
                    mask.opacities[index] = opacity.max(mask.opacities[index]);
                }
            }
        }
        mask
    }

    fn index_of(&self, point: DVec2) -> Option<usize> {
        let is_inside = point.cmpge(DVec2::ZERO).all() && point.cmplt(self.size).all();
        is_inside.then(|| point.y as usize * self.size.x as usize + point.x as usize)
    }

    fn at(&self, point: DVec2) -> f64 {
        self.index_of(point).map_or(0.0, |index| self.opacities[index])
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use glam::{DVec2, dvec2};

    use super::{Colour, PAPER, SCALE, Shape, Sheet, Style};

    #[test]
    fn a_shape_takes_as_much_ink_as_it_has_area() {
        let black = Colour([0; 3]);
        let fill = Style::fill(black);
        let stroke = Style::stroke(black, 2.0);
        let dashed = Style { dashes: Some([6.0, 4.0]), ..stroke };
        let [a, b, c] = [dvec2(1.3, 2.1), dvec2(31.3, 2.1), dvec2(1.3, 42.1)];
        let size = dvec2(20.0, 30.0);
        for (shape, area) in [
            (Shape::Path(vec![a, b, c], fill), 600.0),
            (Shape::Path(vec![a, c, b, a], fill), 600.0),
            (Shape::Path(vec![b, c], stroke), 100.0 + PI),
            (Shape::Path(vec![b, c], dashed), 5.0 * (12.0 + PI)),
            (Shape::Disc { middle: b, radius: 10.0, style: fill }, 100.0 * PI),
            (Shape::Disc { middle: b, radius: 10.0, style: stroke }, 40.0 * PI),
            (
                Shape::Rectangle { top_left: a, size, corner_radius: 5.0, style: fill },
                500.0 + 25.0 * PI,
            ),
            (Shape::Cells(vec![[DVec2::ZERO, size]], black), 600.0),
        ] {
            let mut sheet = Sheet::new(DVec2::splat(100.0));
            sheet.draw(&shape);
            let ink = |pixel: &[u8; 3]| 1.0 - f64::from(pixel[0]) / f64::from(PAPER.0[0]);
            let inked = sheet.pixels.iter().map(ink).sum::<f64>() / (SCALE * SCALE);
            assert!((inked / area - 1.0).abs() < 0.02, "{inked} for {area}");
        }
    }
}
