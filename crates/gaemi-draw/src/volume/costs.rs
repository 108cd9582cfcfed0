//! Costs as shades, from cream for the cheapest cells to green for the most expensive.
//!
//! In 3D each of the three far walls shows the least cost along every line through the volume that
//! ends there. So a cheap channel shows on all three, and the route's shadows show whether it
//! follows the channel.

use glam::DVec3;

use super::projection::Projections;
use super::scene::{Scene, to_vector};
use crate::raster::annotations::ColourBar;
use crate::raster::bands::Bands;
use crate::raster::canvas::Canvas;
use crate::raster::overlay::Overlay;
use crate::raster::pixel::{Pixel, letter};
use crate::view::View;
use crate::{palette, round};

/// So many distinct costs, or fewer, are classes such as those of land cover.
const MOST_CLASSES: usize = 12;
/// The colour bar of costs that are no classes has so many shades.
const BAR_SHADES: usize = 128;

/// What the letters of the shades mean.
pub(super) const SHADE_KEY: &str = ". cheap to + dear";

/// How costs are spread over the shades.
pub(super) enum Shades {
    /// Each of these costs, in rising order, is one even step darker.
    Classes(Vec<f64>),
    Smooth(Bands),
}

impl Shades {
    /// Makes the shades for the `costs` that are drawn.
    pub(super) fn new(costs: impl Iterator<Item = f64>) -> Self {
        let mut previous = f64::NAN;
        let mut costs: Vec<f64> =
            costs.filter(|&cost| std::mem::replace(&mut previous, cost) != cost).collect();
        costs.sort_unstable_by(f64::total_cmp);
        costs.dedup();
        if costs.len() <= MOST_CLASSES {
            Self::Classes(costs)
        } else {
            Self::Smooth(Bands::fitting(&costs))
        }
    }

    /// Returns the pixel for a cell with this `cost`.
    pub(super) fn pixel(&self, cost: f64) -> Pixel {
        let share = match self {
            Self::Classes(costs) => {
                let class = costs.partition_point(|&other| other < cost);
                class as f64 / (costs.len().max(2) - 1) as f64
            }
            Self::Smooth(bands) => bands.share_of(cost),
        };
        let shade = ((share * letter::SHADES.len() as f64) as usize).min(letter::SHADES.len() - 1);
        Pixel::new(palette::cost(share), letter::SHADES[shade])
    }

    /// Returns `None` if no cost is drawn.
    pub(super) fn colour_bar(&self, title: &str) -> Option<ColourBar> {
        let middle = |block: usize, count: usize| (block as f64 + 0.5) / count as f64;
        let (colours, ticks): (Vec<_>, _) = match self {
            Self::Classes(costs) => {
                let blocks = costs.iter().enumerate().map(|(class, &cost)| {
                    let label = round::label(round::to_digits(cost, 4));
                    (self.pixel(cost).colour, (middle(class, costs.len()), label))
                });
                blocks.unzip()
            }
            Self::Smooth(bands) => {
                let shades = (0..BAR_SHADES).map(|block| palette::cost(middle(block, BAR_SHADES)));
                (shades.collect(), bands.ticks())
            }
        };
        (!colours.is_empty()).then(|| ColourBar {
            title: title.into(),
            columns: vec![colours],
            ticks,
        })
    }
}

impl Scene<'_> {
    /// Draws the projections of the costs, and the shadows of the routes on them.
    pub(super) fn draw_far_walls(&self, canvas: &mut Canvas, view: View, overlays: &[Overlay]) {
        let projections = Projections::new(self, |cell| self.volume.cost(cell));
        let shades = Shades::new(projections.values());
        let first = to_vector(self.low);
        for axis in 0..3 {
            let depth = if view.toward_eye[axis] > 0.0 { self.low[axis] } else { self.high[axis] };
            let onto_wall = |mut point: DVec3| {
                point[axis] = depth as f64;
                self.to_scene(point)
            };
            let [down, across] = [(axis + 1) % 3, (axis + 2) % 3];
            let corner = |axis: usize| first + DVec3::AXES[axis] * self.extent();
            canvas.backdrop([first, corner(across), corner(down)].map(onto_wall), |shares| {
                let mut cell = self.low;
                cell[across] = self.index_at(across, shares.x);
                cell[down] = self.index_at(down, shares.y);
                projections.least(axis, cell).map(|(cost, _)| shades.pixel(cost).colour)
            });
            for overlay in overlays {
                let shadow = overlay.route.iter().map(|&cell| onto_wall(DVec3::from(cell) + 0.5));
                canvas.outline(shadow, palette::ROUTE);
            }
        }
        canvas.image.annotations.colour_bar = shades.colour_bar("least cell cost");
    }
}
