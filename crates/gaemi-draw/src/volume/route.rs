//! The image of a volume with routes through it.

use gaemi::volume::Route;
use gaemi::{Error, memory};
use glam::DVec3;

use super::costs::{SHADE_KEY, Shades};
use super::scene::{Scene, to_vector};
use crate::palette;
use crate::raster::annotations::Mark;
use crate::raster::image::Image;
use crate::raster::overlay::{self, Overlay};
use crate::raster::pixel::{Pixel, letter};
use crate::view::View;

impl Scene<'_> {
    /// Returns the overlay of a query: its route and that route's endpoints, or else the `starts`
    /// and `goals`.
    ///
    /// Its points are the user's indices, whatever the spacing, with a 0 after them in 2D. It
    /// fails if memory runs out.
    pub fn overlay(
        &self,
        route: Option<&Route>,
        starts: &[[usize; 3]],
        goals: &[[usize; 3]],
    ) -> Result<Overlay, Error> {
        let point = |&[i, j, k]: &[f64; 3]| if self.is_2d { [j, k, 0.0] } else { [i, j, k] };
        let centre = |cell: &[usize; 3]| point(&cell.map(|index| index as f64));
        let centres = |cells: &[[usize; 3]]| memory::collect(cells.iter().map(centre));
        let Some(route) = route else {
            let route = Vec::new();
            return Ok(Overlay { starts: centres(starts)?, goals: centres(goals)?, route });
        };
        let cells = route.points();
        Ok(Overlay {
            starts: centres(&cells[..1])?,
            goals: centres(&cells[cells.len() - 1..])?,
            route: match route.corners() {
                Some(corners) => memory::collect(corners.iter().map(point))?,
                None => centres(cells)?,
            },
        })
    }

    /// Draws the volume with routes through it. `size` is the width and height in pixels. A 2D
    /// volume is seen from above, whatever the `view`.
    ///
    /// Costs are drawn as shades: under the routes in 2D, and on the far walls in 3D.
    pub fn route_image(&self, size: [usize; 2], view: View, overlays: &[Overlay]) -> Image {
        if self.is_2d {
            self.map_image(size, overlays)
        } else if self.is_nearly_empty() {
            let ends =
                overlays.iter().flat_map(|overlay| overlay.starts.iter().chain(&overlay.goals));
            let ends = ends.map(|end| end.map(|index| index as usize));
            let open_cells = self.cells().filter(|&cell| self.volume.is_open(cell));
            self.around(open_cells.chain(ends)).box_image(size, view, overlays)
        } else {
            self.box_image(size, view, overlays)
        }
    }

    fn box_image(&self, size: [usize; 2], view: View, overlays: &[Overlay]) -> Image {
        let view = self.volume.frame().xyz_order().map_or(view, |order| view.with_axes(order));
        let mut canvas = self.draw_cubes(size, view);
        if self.volume.has_costs() {
            self.draw_far_walls(&mut canvas, view, overlays);
        }
        // A route runs through the middles of cells, so it would be hidden by its own cubes. In a
        // vessel it would be hidden all the way, so there it is drawn on top.
        let cube = self.to_scene(to_vector(self.low) + self.stride() as f64).max_element();
        let depth_bias = if self.is_nearly_empty() { f64::INFINITY } else { cube };
        let to_scene = |&cell: &[f64; 3]| self.to_scene(DVec3::from(cell) + 0.5);
        overlay::draw(&mut canvas, overlays, depth_bias, to_scene);
        canvas.image
    }

    fn map_image(&self, size: [usize; 2], overlays: &[Overlay]) -> Image {
        let (mut canvas, panels) = self.lay_out_panels(size);
        let panel = &panels[0];
        let shades = Shades::new(panel.pixels().filter_map(|(_, cell)| self.volume.cost(cell)));
        let solid = Pixel::new(palette::WALL, letter::SOLID);
        let ground = if self.has_hills() { palette::GROUND } else { palette::WHITE };
        for (index, cell) in panel.pixels() {
            canvas.image.pixels[index] = match self.volume.cost(cell) {
                Some(cost) => shades.pixel(cost),
                None if self.volume.is_open(cell) => Pixel::new(ground, letter::BLANK),
                None => solid,
            };
        }
        self.shade_hills(&mut canvas.image, panel);
        panel.draw_frame(&mut canvas);
        let to_scene =
            |&[j, k, _]: &[f64; 3]| panel.place_of(self.to_scene(DVec3::new(0.0, j, k) + 0.5));
        overlay::draw(&mut canvas, overlays, 0.0, to_scene);

        let mut image = canvas.image;
        image.explain(solid, Mark::Area, "solid");
        image.annotations.colour_bar = shades.colour_bar("cell cost");
        image.key = self.volume.has_costs().then_some(SHADE_KEY);
        image
    }
}
