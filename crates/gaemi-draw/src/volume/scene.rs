//! A volume, and where its cells lie in a picture.

use gaemi::volume::{Options, Volume};
use glam::DVec3;

use crate::raster::annotations::{ScaleBar, Unit, title};
use crate::raster::canvas::Canvas;

/// The room round the cells that a picture closes in on, as a share of their longest extent.
const WINDOW_MARGIN: f64 = 0.04;
/// Cells that fill less than this share of a volume or its slices leave it nearly empty.
pub(super) const NEARLY_EMPTY: f64 = 0.08;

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
    /// The unit of the spacing, if it is known.
    unit: Option<&'static str>,
    /// Whether a field's values are seconds on foot.
    is_hike: bool,
}

impl<'a> Scene<'a> {
    /// Makes a scene with the `options` that the searches had.
    pub fn new(volume: &'a Volume, options: &Options) -> Self {
        Self {
            volume,
            is_2d: volume.frame().axes() == 2,
            spacing: options.cell_size(volume),
            low: [0; 3],
            high: volume.shape(),
            unit: options.unit(volume),
            is_hike: options.has_slope(),
        }
    }

    /// Returns true if it is drawn as hills: if it is 2D, and has heights.
    pub(super) fn has_hills(&self) -> bool {
        self.is_2d && self.volume.has_heights()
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

    fn length_unit(&self) -> Unit<'static> {
        let sizes = self.volume.frame().coordinates(&self.spacing);
        match self.unit {
            Some(symbol) => Unit::Symbol(symbol),
            None if sizes.iter().all(|&size| size == 1.0) => Unit::Cells,
            None => Unit::Unknown,
        }
    }

    /// Returns the title of a field's colour bar.
    pub(super) fn value_title(&self) -> String {
        match self.length_unit() {
            _ if self.is_hike => title("time", Some("s")),
            _ if self.volume.has_costs() => title("cost", None),
            Unit::Symbol(symbol) => title("distance", Some(symbol)),
            Unit::Cells if !self.volume.has_heights() => title("distance", Some("cells")),
            Unit::Cells | Unit::Unknown => title("distance", None),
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
