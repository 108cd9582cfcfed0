//! The cells and entities of a layer.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::{DMat2, DVec2};

use super::entity;
use super::schema::{self, LayerKind, TileRectangle};
use crate::Error;
use crate::level::editor::limits::{CellCount, checked_cell_size, checked_point};
use crate::level::editor::palette::Palette;
use crate::level::editor::scene::{Attributes, Cell, Layer, Picture, Sheet, TileSource};
use crate::level::open::resolve;
use crate::message::counted;
use gaemi_core::memory;

/// What tells one tile of a level from another.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum TileKey {
    IntGrid(i32),
    Picture { tileset_uid: Option<i64>, number: u32, flips: u8 },
}

/// Reads the layers of one project.
pub(super) struct LayerReader {
    /// By their `uid`.
    tileset_names: BTreeMap<i64, Arc<str>>,
    sheets: BTreeMap<i64, Sheet>,
    cell_count: CellCount,
}

impl LayerReader {
    /// `path` is the project's.
    pub(super) fn new(path: &Path, tilesets: Vec<schema::Tileset>) -> Self {
        let sheet = |tileset: &schema::Tileset| {
            let sheet = Sheet {
                image: resolve(path, tileset.rel_path.as_ref()?).into(),
                columns: tileset.columns,
                tile_size: DVec2::splat(tileset.tile_grid_size),
                margin: tileset.padding,
                spacing: tileset.spacing,
            };
            Some((tileset.uid, sheet))
        };
        let sheets = tilesets.iter().filter_map(sheet).collect();
        let names = tilesets.into_iter().map(|tileset| (tileset.uid, tileset.identifier.into()));
        Self { tileset_names: names.collect(), sheets, cell_count: CellCount::default() }
    }

    pub(super) fn read(
        &mut self,
        layer: schema::Layer,
        palette: &mut Palette<TileKey>,
    ) -> Result<Layer, Error> {
        let cell_size = checked_cell_size([layer.grid_size; 2])?;
        let origin = checked_point(DVec2::new(layer.offset_x, layer.offset_y))?;
        let cells = match layer.kind {
            LayerKind::IntGrid => self.values(&layer, palette)?,
            LayerKind::Tiles => self.tiles(&layer, &layer.grid_tiles, palette)?,
            LayerKind::AutoLayer => self.tiles(&layer, &layer.auto_layer_tiles, palette)?,
            LayerKind::Entities => Vec::new(),
        };
        // The tiles that an IntGrid's rules paint only decorate, and often on empty cells.
        let decoration = match layer.kind {
            LayerKind::IntGrid => self.tiles(&layer, &layer.auto_layer_tiles, palette)?,
            _ => Vec::new(),
        };

        let mut objects = memory::with_capacity(layer.entity_instances.len())?;
        for entity in layer.entity_instances {
            let picture = entity.picture.and_then(|rectangle| self.picture(rectangle));
            let mut object = entity::object(entity, origin)?;
            object.attributes.picture = picture;
            objects.push(object);
        }
        Ok(Layer {
            name: layer.identifier,
            cell_size,
            origin,
            cells,
            objects,
            decoration,
            is_hidden: layer.visible == Some(false),
            ..Layer::default()
        })
    }

    fn picture(&self, rectangle: TileRectangle) -> Option<Arc<Picture>> {
        let TileRectangle { tileset_uid, x, y, w, h } = rectangle;
        let image = self.sheets.get(&tileset_uid)?.image.clone();
        Some(Arc::new(Picture { image, area: [x, y, w, h] }))
    }

    /// The cells of an IntGrid.
    fn values(
        &mut self,
        layer: &schema::Layer,
        palette: &mut Palette<TileKey>,
    ) -> Result<Vec<Cell>, Error> {
        if layer.int_grid_csv.len() != self.cell_count.add([layer.columns, layer.rows])? {
            return Err(Error::new(format!(
                "its `intGridCsv` has {}; expected {} x {}",
                counted(layer.int_grid_csv.len(), "value"),
                layer.columns,
                layer.rows
            )));
        }
        let columns = layer.columns as usize;
        let mut cells = Vec::new();
        for (index, &value) in layer.int_grid_csv.iter().enumerate() {
            if value == 0 {
                continue;
            }
            let make = || Ok(Attributes { value: Some(value.into()), ..Attributes::default() });
            let tile = palette.index(TileKey::IntGrid(value), make)?;
            let at = [(index % columns) as i32, (index / columns) as i32];
            memory::push(&mut cells, Cell { at, tile })?;
        }
        Ok(cells)
    }

    /// The cells of `tiles`, which were painted by hand or by rules.
    fn tiles(
        &self,
        layer: &schema::Layer,
        tiles: &[schema::Tile],
        palette: &mut Palette<TileKey>,
    ) -> Result<Vec<Cell>, Error> {
        let tileset_uid = layer.tileset_uid;
        let name = tileset_uid.and_then(|uid| self.tileset_names.get(&uid));
        let mut cells = memory::with_capacity(tiles.len())?;
        for &schema::Tile { px, number, flips } in tiles {
            // A rule may shift its tile by some pixels, even out of the level.
            let at = px.map(|pixel| (pixel / f64::from(layer.grid_size)).round() as i32);
            let is_below =
                |index: i32, end: u32| u32::try_from(index).is_ok_and(|index| index < end);
            if !is_below(at[0], layer.columns) || !is_below(at[1], layer.rows) {
                continue;
            }
            let tile = palette.index(TileKey::Picture { tileset_uid, number, flips }, || {
                let source =
                    name.map(|name| TileSource { tileset: name.clone(), number, collides: false });
                let signs = [1, 2].map(|bit| if flips & bit == 0 { 1.0 } else { -1.0 });
                let turn = DMat2::from_diagonal(signs.into());
                let picture = tileset_uid.and_then(|uid| self.sheets.get(&uid)?.picture(number));
                Ok(Attributes { source, turn, picture, ..Attributes::default() })
            })?;
            cells.push(Cell { at, tile });
        }
        Ok(cells)
    }
}
