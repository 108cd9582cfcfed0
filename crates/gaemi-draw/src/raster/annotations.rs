//! What a PNG file says about an image: labels, a colour bar, a scale bar and a legend.
//!
//! A terminal has too few pixels for these, so an image only lists them, and
//! [`page`](super::page) draws them.

use glam::DVec2;

use crate::palette::Colour;
use crate::round;

#[derive(Default)]
pub(crate) struct Annotations {
    pub(crate) labels: Vec<Label>,
    pub(crate) colour_bar: Option<ColourBar>,
    pub(crate) scale_bar: Option<ScaleBar>,
    pub(crate) legend: Vec<LegendEntry>,
}

/// A line of text beside a point of the image.
pub(crate) struct Label {
    pub(crate) text: String,
    /// The point, in pixels.
    pub(crate) anchor: DVec2,
    /// The unit vector from there toward the text. Text straight to the left reads upward.
    pub(crate) side: DVec2,
}

pub(crate) struct ColourBar {
    pub(crate) title: String,
    /// They stand side by side. Each has its colours from the bottom up, in blocks of equal height.
    pub(crate) columns: Vec<Vec<Colour>>,
    /// How far up each tick lies, from 0 to 1, and its label.
    pub(crate) ticks: Vec<(f64, String)>,
}

pub(crate) struct ScaleBar {
    pub(crate) pixels: f64,
    pub(crate) label: String,
}

/// The unit of a scale bar.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit<'a> {
    /// Such as `mm`.
    Symbol(&'a str),
    Cells,
    /// That of the input's numbers, which has no name.
    Unknown,
}

impl ScaleBar {
    /// The bar is the shortest of a round length that has at least so many pixels.
    const LEAST_PIXELS: f64 = 160.0;

    /// Returns `None` if the scene has no size, or one that overflows.
    pub(crate) fn new(pixels_per_unit: f64, unit: Unit) -> Option<Self> {
        let least = Self::LEAST_PIXELS / pixels_per_unit;
        let length = round::step(if unit == Unit::Cells { least.max(1.0) } else { least });
        let name = match unit {
            Unit::Symbol(symbol) => symbol,
            Unit::Cells if length == 1.0 => "cell",
            Unit::Cells => "cells",
            Unit::Unknown if length == 1.0 => "unit",
            Unit::Unknown => "units",
        };
        let pixels = length * pixels_per_unit;
        pixels
            .is_normal()
            .then(|| Self { pixels, label: format!("{} {name}", round::label(length)) })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct LegendEntry {
    pub(crate) mark: Mark,
    pub(crate) colour: Colour,
    pub(crate) meaning: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Dot,
    Line,
    Area,
}

/// Returns the title of a colour bar, such as `distance (mm)`.
pub(crate) fn title(quantity: &str, unit: Option<&str>) -> String {
    unit.map_or_else(|| quantity.into(), |unit| format!("{quantity} ({unit})"))
}
