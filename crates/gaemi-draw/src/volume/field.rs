//! The image of a field: bands of distance, or the territories of its sources.

use gaemi::volume::{Field, Nearest};

use super::panels::Panel;
use super::projection::Projections;
use super::scene::{NEARLY_EMPTY, Scene, cells_between, to_vector};
use crate::palette;
use crate::raster::annotations::Mark;
use crate::raster::bands::Bands;
use crate::raster::canvas::Canvas;
use crate::raster::image::Image;
use crate::raster::overlay::{self, MOST_SOURCE_DOTS};
use crate::raster::pixel::{Pixel, letter};
use crate::raster::territories::Territories;

/// Bands of costs are fitted to about so many pixels.
const SAMPLED_PIXELS: usize = 1 << 16;

/// The ink in a contour. Over shaded hills, colour alone would not show where a band ends.
const CONTOUR_INK: f64 = 0.35;

const SOLID: Pixel = Pixel::new(palette::WHITE, letter::SOLID);

/// The cells that a field's image shows.
struct Shown {
    panels: Vec<Panel>,
    /// Without these, the panels show slices.
    projections: Option<Projections>,
}

impl Shown {
    /// Returns the index of each pixel in a panel, and the cell that it shows.
    fn pixels(&self) -> impl Iterator<Item = (usize, [usize; 3])> {
        self.panels.iter().flat_map(move |panel| {
            panel.pixels().map(move |(index, cell)| {
                let along =
                    |projections: &Projections| projections.least(panel.plane.normal(), cell);
                (index, self.projections.as_ref().and_then(along).map_or(cell, |(_, least)| least))
            })
        })
    }
}

impl Scene<'_> {
    /// Draws a field of this volume in bands of distance: all of it in 2D, and in 3D the middle
    /// slice across each axis. If those or the volume are nearly empty, it draws the least value
    /// along each axis instead, and closes in on the reached cells.
    ///
    /// If the field has the nearest sources, the territories of neighbours get different colours.
    ///
    /// ```
    /// use gaemi::volume::{Options, Volume};
    /// use gaemi_draw::{Terminal, volume::Scene};
    ///
    /// let volume = Volume::from_fn([9, 9, 9], |_| true)?;
    /// let field = volume.field([4, 4, 4], &Options::new())?.found().unwrap();
    /// let render = |size| Scene::new(&volume, &Options::new()).field_image(size, &field);
    /// assert!(Terminal::new(80, false).image(render).contains("0 near to 9 far"));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn field_image<'f>(&self, size: [usize; 2], field: impl Into<FieldView<'f>>) -> Image {
        let field = &field.into();
        if self.is_2d || !(self.is_nearly_empty() || self.has_nearly_empty_slices(field)) {
            return self.draw_field(size, field, None);
        }
        let scene = self.around(self.cells().filter(|&cell| field.distance(cell).is_some()));
        let projections = Projections::new(&scene, |cell| {
            self.volume.is_open(cell).then(|| field.distance(cell).unwrap_or(f64::INFINITY))
        });
        scene.draw_field(size, field, Some(projections))
    }

    fn has_nearly_empty_slices(&self, field: &FieldView) -> bool {
        let reached_share = |axis: usize| {
            let (mut low, mut high) = (self.low, self.high);
            low[axis] = self.middle()[axis];
            high[axis] = low[axis] + 1;
            let reached = cells_between(low, high, 1).filter_map(|cell| field.distance(cell));
            reached.count() as f64 / (to_vector(high) - to_vector(low)).element_product()
        };
        (0..3).map(reached_share).sum::<f64>() / 3.0 < NEARLY_EMPTY
    }

    fn draw_field(
        &self,
        size: [usize; 2],
        field: &FieldView,
        projections: Option<Projections>,
    ) -> Image {
        let (mut canvas, panels) = self.lay_out_panels(size);
        let shown = Shown { panels, projections };
        self.paint_field(&mut canvas.image, field, &shown);
        for panel in &shown.panels {
            self.shade_hills(&mut canvas.image, panel);
            panel.draw_frame(&mut canvas);
            if !self.is_2d {
                let normal = panel.plane.normal();
                let title = match shown.projections {
                    Some(_) => format!("projection along {}", self.axis_name(normal)),
                    None => {
                        format!("slice at {} = {}", self.axis_name(normal), panel.middle[normal])
                    }
                };
                self.label_panel(&mut canvas, panel, title);
            }
        }
        self.draw_sources(&mut canvas, field, &shown);
        if shown.projections.is_none() {
            canvas.image.explain(SOLID, Mark::Area, "solid");
        }
        canvas.image.explain(Pixel::UNREACHED, Mark::Area, "not reached");
        canvas.image
    }

    /// Colours the panels' pixels, and gives the image its colour bar.
    fn paint_field(&self, image: &mut Image, field: &FieldView, shown: &Shown) {
        let bands = self.bands_of(field, shown, image.pixels.len());
        let mut owners = Vec::new();
        let territories = field.nearest.map(|_| {
            owners = vec![None; image.pixels.len()];
            shown.pixels().for_each(|(index, cell)| owners[index] = field.nearest_source(cell));
            Territories::of_pixels(&owners, image.width)
        });
        shown.pixels().for_each(|(index, cell)| {
            let distance = field.distance(cell).unwrap_or(f64::INFINITY);
            image.pixels[index] = if !self.volume.is_open(cell) {
                SOLID
            } else if let Some(territories) = &territories
                && let Some(owner) = owners[index]
            {
                territories.pixel(owner, &bands, distance)
            } else {
                bands.pixel(distance)
            };
        });
        if self.has_hills() {
            let mut regions = vec![None; image.pixels.len()];
            for (index, cell) in shown.pixels() {
                regions[index] = field.distance(cell).map(|value| bands.band_of(value) as u8);
            }
            image.draw_borders(&regions, CONTOUR_INK);
        }
        image.key = bands.is_by_rank.then_some("bands go by the rank of the cost");
        match territories {
            Some(territories) => territories.finish(image, &owners, &bands, self.value_title()),
            None => image.annotations.colour_bar = Some(bands.colour_bar(self.value_title())),
        }
    }

    fn bands_of(&self, field: &FieldView, shown: &Shown, pixel_count: usize) -> Bands {
        let values = || shown.pixels().filter_map(|(_, cell)| field.distance(cell));
        let greatest = values().fold(0.0, f64::max);
        if !self.volume.has_costs() {
            return Bands::even(0.0, greatest);
        }
        let stride = pixel_count / SAMPLED_PIXELS + 1;
        let mut sample: Vec<f64> = values().step_by(stride).chain([0.0, greatest]).collect();
        sample.sort_unstable_by(f64::total_cmp);
        Bands::fitting(&sample)
    }

    /// Marks the cells at distance 0 that the panels show, if the field has few.
    fn draw_sources(&self, canvas: &mut Canvas, field: &FieldView, shown: &Shown) {
        let sources = self.cells().filter(|&cell| field.distance(cell) == Some(0.0));
        let sources: Vec<_> = sources.take(MOST_SOURCE_DOTS + 1).collect();
        if sources.len() > MOST_SOURCE_DOTS {
            return;
        }
        let mut dots = Vec::new();
        for panel in &shown.panels {
            let normal = panel.plane.normal();
            for &cell in &sources {
                if shown.projections.is_some() || cell[normal] == panel.middle[normal] {
                    let point = panel.place_of(self.to_scene(to_vector(cell) + 0.5));
                    dots.push((point, field.nearest_source(cell)));
                }
            }
        }
        overlay::draw_sources(canvas, &dots);
    }
}

/// The borrowed arrays of a field. Both have the volume's `shape`, in C order.
///
/// A Python user may have written to them, so they can hold any values.
#[derive(Clone, Copy)]
pub struct FieldView<'a> {
    /// The number of cells along each axis.
    pub shape: [usize; 3],
    /// Infinity where a cell is not reached.
    pub distances: &'a [f32],
    /// Each cell's nearest source, if that is known.
    pub nearest: Option<Labels<'a>>,
}

/// A borrowed [`Nearest`].
#[derive(Clone, Copy)]
pub enum Labels<'a> {
    /// As [`Nearest::I32`].
    I32(&'a [i32]),
    /// As [`Nearest::I64`].
    I64(&'a [i64]),
}

impl<'a> From<&'a Field> for FieldView<'a> {
    fn from(field: &'a Field) -> Self {
        let nearest = field.nearest().map(|nearest| match nearest {
            Nearest::I32(labels) => Labels::I32(labels),
            Nearest::I64(labels) => Labels::I64(labels),
        });
        Self { shape: field.shape(), distances: field.distances(), nearest }
    }
}

impl FieldView<'_> {
    /// Returns `None` if `cell` is outside, or not reached.
    fn distance(&self, cell: [usize; 3]) -> Option<f64> {
        let distance = self.distances[self.index_of(cell)?];
        (0.0..f32::INFINITY).contains(&distance).then_some(distance.into())
    }

    /// Returns `None` if `cell` has no distance.
    fn nearest_source(&self, cell: [usize; 3]) -> Option<i64> {
        self.distance(cell)?;
        let index = self.index_of(cell)?;
        Some(match self.nearest? {
            Labels::I32(labels) => labels[index].into(),
            Labels::I64(labels) => labels[index],
        })
    }

    fn index_of(&self, [floor, row, column]: [usize; 3]) -> Option<usize> {
        let [floors, rows, columns] = self.shape;
        let is_inside = floor < floors && row < rows && column < columns;
        is_inside.then(|| (floor * rows + row) * columns + column)
    }
}
