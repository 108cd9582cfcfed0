//! Hill shading: slopes that face the top left are lightened, and those that face away darkened.
//!
//! Slopes are measured against the map's typical one, so gentle hills show as well as mountains,
//! and the heights may be in any unit.

use super::panels::{Panel, Plane};
use super::scene::Scene;
use crate::palette;
use crate::raster::image::Image;

/// The white on the steepest lit slope, and the ink on the steepest shaded one.
const LIGHT: f64 = 0.4;
const SHADOW: f64 = 0.45;
/// A slope is measured over at least this share of the map, so that no finer detail shows as noise.
const LEAST_RUN: f64 = 1e-3;

impl Scene<'_> {
    /// Shades the open cells of a 2D volume's `panel`, if it has heights.
    pub(super) fn shade_hills(&self, image: &mut Image, panel: &Panel) {
        if !self.has_hills() {
            return;
        }
        let Plane { across, upright, rises } = panel.plane;
        let downward = if rises { -1.0 } else { 1.0 };
        let rise_at = |cell| self.slope(cell, across) + downward * self.slope(cell, upright);
        let open_pixels = || panel.pixels().filter(|&(_, cell)| self.volume.is_open(cell));
        let rises: Vec<f64> = open_pixels().map(|(_, cell)| rise_at(cell)).collect();
        let typical = rises.iter().map(|rise| rise.abs()).sum::<f64>() / rises.len() as f64;
        if !typical.is_normal() {
            return;
        }
        for ((index, _), rise) in open_pixels().zip(rises) {
            // From -1 to 1.
            let light = rise / (rise.abs() + 2.0 * typical);
            let colour = &mut image.pixels[index].colour;
            *colour = if light > 0.0 {
                colour.mixed(palette::WHITE, LIGHT * light)
            } else {
                colour.mixed(palette::INK, SHADOW * -light)
            };
        }
    }

    /// Returns the slope at `cell` along `axis`, by a central difference. It is one-sided beside a
    /// cell with no height, and 0 between two.
    fn slope(&self, cell: [usize; 3], axis: usize) -> f64 {
        let reach = 1 + (LEAST_RUN * self.side(axis) as f64) as usize;
        let sample = |index| {
            let mut other = cell;
            other[axis] = index;
            Some((index, self.volume.height(other)?))
        };
        let [before, after] = [cell[axis].saturating_sub(reach), cell[axis] + reach]
            .map(|index| sample(index).or_else(|| sample(cell[axis])));
        match before.zip(after) {
            Some(((from, low), (to, high))) if from < to => {
                (high - low) / ((to - from) as f64 * self.spacing[axis])
            }
            _ => 0.0,
        }
    }
}
