//! A volume, and where its cells lie in a picture.

use gaemi::volume::Volume;
use glam::DVec3;

use crate::raster::annotations::{ScaleBar, Unit, title};
use crate::raster::canvas::Canvas;

/// The room round the cells that a picture closes in on, as a share of their longest extent.
const WINDOW_MARGIN: f64 = 0.04;
/// Cells that fill less than this share of a volume or its slices leave it nearly empty.
pub(super) const NEARLY_EMPTY: f64 = 0.08;

/// Returns the height of a cell.
pub(super) type Heights<'a> = &'a (dyn Fn([usize; 3]) -> f64 + Sync);

/// A volume with the size of its cells.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(super) volume: &'a Volume,
    pub(super) is_2d: bool,
    pub(super) spacing: [f64; 3],
    /// The first cell of the window, which is the part that is drawn.
    pub(super) low: [usize; 3],
    /// The cell just beyond the window's last.
    pub(super) high: [usize; 3],
    value_unit: Option<&'a str>,
    pub(super) heights: Option<Heights<'a>>,
}

impl<'a> Scene<'a> {
    /// Makes a scene with the `spacing` that the searches had.
    pub fn new(volume: &'a Volume, spacing: [f64; 3]) -> Self {
        let is_2d = volume.frame().axes() == 2;
        let (low, high) = ([0; 3], volume.shape());
        Self { volume, is_2d, spacing, low, high, value_unit: None, heights: None }
    }

    /// Names the unit of a field's values, such as `s`. Without it, distances are in the unit of
    /// length, and costs have none.
    #[must_use]
    pub fn with_value_unit(self, unit: &'a str) -> Self {
        Self { value_unit: Some(unit), ..self }
    }

    /// Shades a 2D volume as hills. `heights` is called for open cells, as `[0, a, b]`. It may be in
    /// any unit, and returns NaN where a height is not known.
    #[must_use]
    pub fn with_heights(self, heights: &'a (dyn Fn([usize; 3]) -> f64 + Sync)) -> Self {
        Self { heights: Some(heights), ..self }
    }

    /// Returns the scene with its window closed in on `cells`, if there are any.
    pub(super) fn around(self, cells: impl Iterator<Item = [usize; 3]>) -> Self {
        let boxes = cells.map(to_vector).map(|cell| [cell, cell + 1.0]);
        let Some([low, high]) = boxes.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]) else {
            return self;
        };
        let spacing = DVec3::from(self.spacing);
        let margin = (WINDOW_MARGIN * ((high - low) * spacing).max_element() / spacing).ceil();
        let shape = to_vector(self.volume.shape());
        let to_cell = |point: DVec3| point.min(shape).to_array().map(|index| index as usize);
        Self { low: to_cell(low - margin), high: to_cell(high + margin), ..self }
    }

    pub(super) fn open_share(&self) -> f64 {
        self.volume.open_count() as f64 / to_vector(self.volume.shape()).element_product()
    }

    pub(super) fn is_nearly_empty(&self) -> bool {
        self.open_share() < NEARLY_EMPTY
    }

    /// Returns the cells of the window.
    pub(super) fn cells(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        cells_between(self.low, self.high, 1)
    }

    /// Returns the window's number of cells along `axis`.
    pub(super) fn side(&self, axis: usize) -> usize {
        self.high[axis] - self.low[axis]
    }

    /// Returns the window's size, in cells.
    pub(super) fn extent(&self) -> DVec3 {
        to_vector(self.high) - to_vector(self.low)
    }

    fn longest_side(&self) -> f64 {
        (self.extent() * DVec3::from(self.spacing)).max_element()
    }

    /// Converts from cells to scene space, in which the window starts at 0 and its longest side
    /// is 1.
    pub(super) fn to_scene(self, point: DVec3) -> DVec3 {
        (point - to_vector(self.low)) * DVec3::from(self.spacing) / self.longest_side()
    }

    /// Returns the index that lies a `share` of the way through the window along `axis`.
    pub(super) fn index_at(&self, axis: usize, share: f64) -> usize {
        let side = self.side(axis);
        self.low[axis] + ((share * side as f64) as usize).min(side - 1)
    }

    pub(super) fn axis_name(&self, axis: usize) -> String {
        let names = self.volume.frame().names();
        names.get(axis).map_or_else(|| format!("axis {axis}"), |&name| name.into())
    }

    /// Returns the unit of the spacing. The frame's unit holds only for the frame's own sizes.
    fn length_unit(&self) -> Unit<'static> {
        let frame = self.volume.frame();
        let sizes = frame.coordinates(&self.spacing);
        match frame.unit() {
            Some(symbol) if frame.cell_size() == Some(sizes) => Unit::Symbol(symbol),
            _ if sizes.iter().all(|&size| size == 1.0) => Unit::Cells,
            _ => Unit::Unknown,
        }
    }

    /// Returns the title of a field's colour bar.
    pub(super) fn value_title(&self) -> String {
        let quantity = if self.volume.has_costs() { "cost" } else { "distance" };
        match (self.value_unit, self.length_unit()) {
            (Some(unit @ ("s" | "min" | "h")), _) => title("time", Some(unit)),
            (Some(unit), _) => title(quantity, Some(unit)),
            (None, _) if self.volume.has_costs() => title(quantity, None),
            (None, Unit::Symbol(symbol)) => title(quantity, Some(symbol)),
            (None, Unit::Cells) => title(quantity, Some("cells")),
            (None, Unit::Unknown) => title(quantity, None),
        }
    }

    /// Gives `canvas` a scale bar. With no unit it counts cells, unless their sides differ.
    pub(super) fn add_scale_bar(&self, canvas: &mut Canvas) {
        let sizes = self.volume.frame().coordinates(&self.spacing);
        let (unit, length) = match self.length_unit() {
            Unit::Unknown if sizes.iter().all(|&size| size == sizes[0]) => (Unit::Cells, sizes[0]),
            unit => (unit, 1.0),
        };
        let pixels_per_unit = canvas.scale * length / self.longest_side();
        canvas.image.annotations.scale_bar = ScaleBar::new(pixels_per_unit, unit);
    }
}

/// Returns the cells from `low` to just before `high`, a `stride` apart along each axis.
pub(super) fn cells_between(
    low: [usize; 3],
    high: [usize; 3],
    stride: usize,
) -> impl Iterator<Item = [usize; 3]> {
    let along = move |axis: usize| (low[axis]..high[axis]).step_by(stride);
    along(0).flat_map(move |i| along(1).flat_map(move |j| along(2).map(move |k| [i, j, k])))
}

pub(super) fn to_vector(indices: [usize; 3]) -> DVec3 {
    DVec3::from(indices.map(|index| index as f64))
}
