//! The parts of LDtk's JSON that matter here. All else is skipped, so that new versions keep
//! working. What older versions lack has a default.

use serde::Deserialize;

use crate::level::editor::source::lenient;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a project")]
pub(super) struct Project {
    pub(super) default_grid_size: u32,
    #[serde(default)]
    pub(super) defs: Definitions,
    /// With several worlds, each has its own layout and levels instead.
    pub(super) world_layout: Option<Layout>,
    #[serde(default)]
    pub(super) levels: Vec<Level>,
    #[serde(default)]
    pub(super) worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "definitions")]
pub(super) struct Definitions {
    #[serde(default)]
    pub(super) tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tileset")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) identifier: String,
    /// Its image, and how that is cut.
    #[serde(default, deserialize_with = "lenient")]
    pub(super) rel_path: Option<String>,
    #[serde(rename = "__cWid", default, deserialize_with = "lenient")]
    pub(super) columns: u32,
    #[serde(default, deserialize_with = "lenient")]
    pub(super) tile_grid_size: f64,
    #[serde(default, deserialize_with = "lenient")]
    pub(super) padding: f64,
    #[serde(default, deserialize_with = "lenient")]
    pub(super) spacing: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a world")]
pub(super) struct World {
    pub(super) identifier: String,
    pub(super) world_layout: Option<Layout>,
    pub(super) levels: Vec<Level>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Layout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct Level {
    pub(super) identifier: String,
    pub(super) world_x: f64,
    pub(super) world_y: f64,
    #[serde(default)]
    pub(super) world_depth: i32,
    pub(super) px_wid: u32,
    pub(super) px_hei: u32,
    /// None if they are in the file at `external_rel_path`.
    pub(super) layer_instances: Option<Vec<Layer>>,
    pub(super) external_rel_path: Option<String>,
}

/// A `.ldtkl` file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct ExternalLevel {
    pub(super) layer_instances: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei")]
    pub(super) rows: u32,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: u32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub(super) offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub(super) offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset_uid: Option<i64>,
    #[serde(default, deserialize_with = "lenient")]
    pub(super) visible: Option<bool>,
    /// Row by row, with 0 for an empty cell.
    #[serde(default)]
    pub(super) int_grid_csv: Vec<i32>,
    #[serde(default)]
    pub(super) grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub(super) auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub(super) entity_instances: Vec<Entity>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub(super) struct Tile {
    /// Its top left corner in the layer.
    pub(super) px: [f64; 2],
    #[serde(rename = "t")]
    pub(super) number: u32,
    /// A bit each for mirroring across and down.
    #[serde(rename = "f", default)]
    pub(super) flips: u8,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    pub(super) iid: Option<String>,
    /// Where its pivot is in the layer.
    pub(super) px: [f64; 2],
    /// Where the pivot is in the entity, from `[0, 0]` at the top left to `[1, 1]`.
    #[serde(rename = "__pivot", default)]
    pub(super) pivot: [f64; 2],
    pub(super) width: f64,
    pub(super) height: f64,
    #[serde(default)]
    pub(super) field_instances: Vec<Field>,
    #[serde(rename = "__tile", default, deserialize_with = "lenient")]
    pub(super) picture: Option<TileRectangle>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TileRectangle {
    pub(super) tileset_uid: i64,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) w: f64,
    pub(super) h: f64,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__value", default)]
    pub(super) value: serde_json::Value,
}
