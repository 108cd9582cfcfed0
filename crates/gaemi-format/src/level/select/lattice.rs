//! From the pixels of each map to the cells of the editor's grid, in which cell n spans n to n + 1.
//!
//! A map that lies between the cells, as a free layout allows, moves to the nearest ones with all
//! that it holds. Within a map, the cells follow the selected tiles: if their layer has an offset of
//! a part of a cell, so has the grid.

use std::ops::Range;

use glam::{DAffine2, DVec2};

use super::thing::{Form, Thing};
use crate::Warning;
use crate::level::editor::scene::{Layer, Map};
use crate::level::editor::shape::{Outline, Shape};
use crate::message::quoted;

/// A layer that is exactly half a cell off would have its tiles between two cells. It moves back by
/// this part of a cell, so that each thing stays on the cell that it has without the offset.
const NUDGE: f64 = 1e-4;

pub(super) struct Lattice<'a> {
    pub(super) maps: &'a [Map],
    pub(super) cell_size: DVec2,
    /// For each map, the part of a cell by which its selected tiles are offset.
    slips: Vec<DVec2>,
}

impl<'a> Lattice<'a> {
    /// Fits the cells to the tiles among `things`, or else to the finest layer of their objects.
    pub(super) fn new(maps: &'a [Map], things: impl Iterator<Item = Thing<'a>> + Clone) -> Self {
        let tiles = things.clone().filter_map(|thing| Some((thing.map_index, thing.tile_layer()?)));
        let of_tiles = tiles.clone().next().map(|(_, layer)| layer.cell_size);
        let of_objects = || things.filter_map(|thing| Some(thing.layer()?.cell_size)).min();
        let cell_size = of_tiles.or_else(of_objects).unwrap_or(maps[0].cell_size);
        let cell_size = DVec2::from(cell_size.map(f64::from));

        let mut slips = vec![None::<DVec2>; maps.len()];
        for (map_index, layer) in tiles {
            let slip = fraction(layer.origin / cell_size);
            if slips[map_index].is_none_or(|other| slip.length_squared() < other.length_squared()) {
                slips[map_index] = Some(slip);
            }
        }
        Self { maps, cell_size, slips: slips.into_iter().map(Option::unwrap_or_default).collect() }
    }

    /// The cell of the map's x 0, y 0. Maps keep their distance from the first as well as they can.
    pub(super) fn origin_of(&self, map: &Map) -> DVec2 {
        let nearest = |pixels: DVec2| (pixels / self.cell_size + 0.5).floor();
        let first = self.maps[0].position;
        nearest(first) + nearest(map.position - first)
    }

    /// The map's x and y. A part of a cell counts as a cell, as it does in LDtk.
    pub(super) fn extent(&self, map: &Map) -> [Range<i64>; 2] {
        let [low, high] = map.bounds.map(|corner| self.origin_of(map) + corner / self.cell_size);
        let end = high.ceil().max(low.floor() + 1.0);
        [0, 1].map(|axis| low[axis].floor() as i64..end[axis] as i64)
    }

    /// The top left corner of the layer's cell `[0, 0]`.
    fn corner_of(&self, map_index: usize, layer: &Layer) -> DVec2 {
        let offset = layer.origin / self.cell_size - self.slips[map_index];
        let is_tie = fraction(offset).abs().cmpeq(DVec2::splat(0.5));
        let nudge = DVec2::select(is_tie, NUDGE * offset.signum(), DVec2::ZERO);
        self.origin_of(&self.maps[map_index]) + offset - nudge
    }

    /// The centre of the tile at `at` in a layer of the map with this index.
    pub(super) fn centre_of_tile(&self, map_index: usize, layer: &Layer, at: [i32; 2]) -> DVec2 {
        let scale = DVec2::from(layer.cell_size.map(f64::from)) / self.cell_size;
        self.corner_of(map_index, layer) + (DVec2::from(at.map(f64::from)) + 0.5) * scale
    }

    /// The area of `thing`. That of a cell or of a usual tile is the point at its centre.
    pub(super) fn shape_of(&self, thing: Thing) -> Shape {
        let point = |centre| Shape::in_box(Outline::Square, centre, DVec2::ZERO);
        let in_cells = |shape: &Shape, corner| {
            let scale = self.cell_size.recip();
            shape.transformed(DAffine2::from_scale_angle_translation(scale, 0.0, corner))
        };
        match thing.form {
            Form::Cell(at) => point(DVec2::from(at.map(|at| at as f64)) + 0.5),
            Form::Tile { tile, layer, at } => {
                let centre = self.centre_of_tile(thing.map_index, layer, at);
                match &tile.large_shape {
                    Some(shape) => in_cells(shape, centre - 0.5),
                    None => point(centre),
                }
            }
            // An object's pixels have its layer's offset in them already.
            Form::Object { object, layer } => {
                let corner = self.corner_of(thing.map_index, layer);
                in_cells(&object.shape, corner - layer.origin / self.cell_size)
            }
        }
    }

    /// A warning about the first map whose cells do not line up with those of the first.
    pub(super) fn misalignment(&self) -> Option<Warning> {
        let first = &self.maps[0];
        let is_off = |map: &&Map| (map.position - first.position) % self.cell_size != DVec2::ZERO;
        let other = self.maps.iter().find(is_off)?;
        Some(Warning::new(format!(
            "the cells of {} do not line up with those of {}, so it was moved to the nearest ones",
            quoted(other.name.as_ref()?),
            quoted(first.name.as_ref()?)
        )))
    }
}

/// What is left of `cells` beyond the nearest whole number. A half keeps its sign.
fn fraction(cells: DVec2) -> DVec2 {
    cells - (cells.abs() - 0.5).ceil() * cells.signum()
}
