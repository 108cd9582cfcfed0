//! Puts the layers of a map together.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use glam::DVec2;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::library::{Library, Tilesets, parse, unflipped};
use super::model::{self, Chunk, LayerType, first_nonempty};
use super::project::Projects;
use super::projection::Projection;
use super::{data, object, tmx, world};
use crate::level::editor::files::{Files, in_other_file};
use crate::level::editor::limits::{CellCount, checked_point};
use crate::level::editor::palette::Palette;
use crate::level::editor::scene::{Attributes, Cell, Classes, Layer, Map, Object, Scene};
use crate::level::open::{ending, resolve};
use crate::message::quoted;
use crate::{Error, Place};
use gaemi_core::memory;

/// Whether a JSON file is a map, or what is left of one. An empty file may have been one.
pub(in crate::level::editor) fn is_map(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Fields {
        layers: Option<IgnoredAny>,
        tilewidth: Option<IgnoredAny>,
    }
    const OTHER_KEYS: [&str; 4] = ["tilewidth", "infinite", "tilelayer", "objectgroup"];

    let text = text.trim_start();
    if !text.starts_with('{') && serde_json::from_str::<IgnoredAny>(text).is_ok() {
        return false;
    }
    let has = |word: &str| text.contains(&format!("\"{word}\""));
    match serde_json::from_str(text) {
        Ok(Fields { layers, tilewidth }) => layers.is_some() && tilewidth.is_some(),
        Err(_) => text.is_empty() || (has("layers") && OTHER_KEYS.into_iter().any(has)),
    }
}

/// What the maps of one level share.
#[derive(Default)]
pub(in crate::level::editor) struct Reader {
    library: Library,
    projects: Projects,
    cell_count: CellCount,
}

impl Reader {
    /// Reads the map or the world at `path`.
    pub(in crate::level::editor) fn scene(
        &mut self,
        path: &Path,
        files: &mut Files,
    ) -> Result<Scene, Error> {
        let mut maps = Vec::new();
        if ending(path) == "world" {
            for (name, drawn_at) in world::maps(path, files)? {
                let path = resolve(path, &name);
                let map = self.map(&path, Some(drawn_at), files);
                let map = map.map_err(|error| in_other_file(error, "map", &name))?;
                let file = Some(path.to_string_lossy().into());
                memory::push(&mut maps, Map { name: Some(name), file, ..map })?;
            }
        } else {
            maps.push(self.map(path, None, files)?);
        }
        Ok(Scene { name: None, maps, is_split_by_starts: false })
    }

    pub(in crate::level::editor) fn into_described_tiles(self) -> Vec<Attributes> {
        self.library.described_tiles
    }

    /// `drawn_at` is where a world has the map.
    fn map(
        &mut self,
        path: &Path,
        drawn_at: Option<DVec2>,
        files: &mut Files,
    ) -> Result<Map, Error> {
        let source = files.source(path)?;
        if ending(path) == "json" && !is_map(source.text()) {
            return Err(Error::new(
                "this JSON is no map of Tiled; expected `layers` and `tilewidth`",
            ));
        }
        // A merge marker at the top of JSON would pass for XML.
        let map = match ending(path).as_str() {
            "json" | "tmj" => source.parse_json("a Tiled map")?,
            _ => parse(&source, "map", tmx::map)?,
        };
        drop(source);
        let projection = Projection::of(&map)?;
        let mut reader = MapReader {
            path,
            projection,
            tilesets: self.library.tilesets(path, map.tilesets, files)?,
            classes: self.projects.classes(path, files)?,
            shared: self,
            files,
            palette: Palette::new(),
            layers: Vec::new(),
        };
        reader.add_layers(map.layers, &Layer::default())?;

        let bounds = if map.infinite {
            bounds_of_drawing(&reader.layers, projection.cell())?
        } else {
            [DVec2::ZERO, size_of_grid([map.width, map.height], projection.cell())?]
        };
        Ok(Map {
            name: None,
            file: None,
            position: checked_point(drawn_at.map_or(DVec2::ZERO, |at| projection.position(at)))?,
            floor: 0,
            bounds,
            is_infinite: map.infinite,
            cell_size: projection.cell_size,
            layers: reader.layers,
            has_top_layer_first: false,
            tiles: reader.palette.into_tiles(),
        })
    }
}

/// What the layers of a map share, and those that have been read.
struct MapReader<'a, 'open> {
    path: &'a Path,
    projection: Projection,
    tilesets: Tilesets,
    classes: Arc<Classes>,
    shared: &'a mut Reader,
    files: &'a mut Files<'open>,
    /// By global id.
    palette: Palette<u32>,
    layers: Vec<Layer>,
}

impl MapReader<'_, '_> {
    /// Adds the layers that lie in `group`, whose `groups` end with its own name.
    fn add_layers(&mut self, layers: Vec<model::Layer>, group: &Layer) -> Result<(), Error> {
        for mut written in layers {
            if written.r#type == Some(LayerType::ImageLayer) {
                continue;
            }
            let model::Layer { name, class, place, width, height, .. } = written;
            let about =
                |error| about_item_at(error, &format!("layer {}", quoted(&name)), place.as_ref());
            let offset =
                checked_point(DVec2::new(written.offsetx, written.offsety)).map_err(about)?;
            let origin = group.origin + self.projection.layer_offset(offset);
            let properties = written.properties.with_defaults(class.as_deref(), &self.classes);
            let mut layer = Layer {
                properties: properties.over(&group.properties),
                groups: group.groups.clone(),
                classes: group.classes.iter().cloned().chain(first_nonempty([class])).collect(),
                cell_size: self.projection.cell_size,
                origin: checked_point(origin).map_err(about)?,
                is_hidden: group.is_hidden || written.visible == Some(false),
                ..Layer::default()
            };
            match written.r#type {
                Some(LayerType::TileLayer) => {
                    let (x, y) = (written.x as i32, written.y as i32);
                    let only_chunk = written.data.map(|data| Chunk { x, y, width, height, data });
                    written.chunks.extend(only_chunk);
                    let compression = written.compression.unwrap_or_default();
                    for chunk in written.chunks {
                        self.add_cells(chunk, &compression, &mut layer.cells).map_err(about)?;
                    }
                }
                Some(LayerType::ObjectGroup) => {
                    layer.objects = self.objects(written.objects, origin)?;
                }
                Some(LayerType::Group) => {
                    layer.groups.push(name.into());
                    self.add_layers(written.layers, &layer)?;
                    continue;
                }
                _ => {
                    return Err(about(Error::new(
                        "it has no `type`; expected one such as `tilelayer`",
                    )));
                }
            }
            memory::push(&mut self.layers, Layer { name, ..layer })?;
        }
        Ok(())
    }

    fn add_cells(
        &mut self,
        chunk: Chunk,
        compression: &str,
        cells: &mut Vec<Cell>,
    ) -> Result<(), Error> {
        let Chunk { x: left, y: top, width, height, data } = chunk;
        let gids = data::gids(data, compression, self.shared.cell_count.add([width, height])?)?;
        if left.checked_add_unsigned(width).is_none() || top.checked_add_unsigned(height).is_none()
        {
            return Err(Error::new(format!(
                "it has cells beyond x {left}, y {top}; expected numbers of at most 9 digits"
            )));
        }

        memory::reserve(cells, gids.iter().filter(|&&gid| gid != 0).count())?;
        let columns = width as usize;
        for (index, gid) in gids.into_iter().enumerate() {
            if unflipped(gid) == 0 {
                continue;
            }
            let tile = self.palette.index(gid, || {
                let tile = self.tilesets.tile(gid)?;
                let large_shape = object::large_tile(&tile, &self.projection)?.map(Arc::new);
                let turn = self.projection.flips(gid);
                Ok(Attributes { turn, large_shape, ..tile.attributes }.with_defaults(&self.classes))
            })?;
            let at = [left + (index % columns) as i32, top + (index / columns) as i32];
            cells.push(Cell { at, tile });
        }
        Ok(())
    }

    fn objects(
        &mut self,
        written: Vec<model::Object>,
        origin: DVec2,
    ) -> Result<Vec<Object>, Error> {
        let mut objects = memory::with_capacity(written.len())?;
        for object in written {
            let item = object.id.map_or("an object".into(), |id| format!("object {id}"));
            let place = object.place.clone();
            let object = self.object(object, origin);
            objects.push(object.map_err(|error| about_item_at(error, &item, place.as_ref()))?);
        }
        Ok(objects)
    }

    fn object(&mut self, written: model::Object, origin: DVec2) -> Result<Object, Error> {
        let template = match &written.template {
            Some(reference) => self.shared.library.template(self.path, reference, self.files)?,
            None => Rc::default(),
        };
        let tile = self.tilesets.tile_of(&written)?;
        let object = object::object(written, tile, &template, origin, &self.projection)?;
        Ok(Object { attributes: object.attributes.with_defaults(&self.classes), ..object })
    }
}

/// Starts the message with `item`, and sets the place if it is known.
fn about_item_at(error: Error, item: &str, place: Option<&Place>) -> Error {
    match place {
        Some(place) => error.about_item(item).with_place(place.clone()),
        None => error.about_item(item),
    }
}

fn size_of_grid([width, height]: [u32; 2], cell: DVec2) -> Result<DVec2, Error> {
    let about = |error: Error| error.about_item("the map");
    if CellCount::default().add([width, height]).map_err(about)? == 0 {
        return Err(Error::new(format!("the map has {width} x {height} cells; expected some")));
    }
    checked_point(DVec2::new(width.into(), height.into()) * cell).map_err(about)
}

/// The whole cells around every tile and object of an infinite map. The chunks would not do: their
/// size is a detail of saving, and must not change the level.
fn bounds_of_drawing(layers: &[Layer], cell: DVec2) -> Result<[DVec2; 2], Error> {
    let mut first = DVec2::INFINITY;
    let mut last = DVec2::NEG_INFINITY;
    // A rectangle takes the cells whose centres it holds, and the cell of its own centre.
    let mut include = |bounds: [DVec2; 2]| {
        let [start, end] = bounds.map(|corner| corner / cell);
        let middle = start.midpoint(end).floor();
        first = first.min((start - 0.5).ceil()).min(middle);
        last = last.max((end - 0.5).ceil() - 1.0).max(middle);
    };
    for layer in layers {
        for &Cell { at, .. } in &layer.cells {
            let corner = layer.origin + DVec2::from(at.map(f64::from)) * cell;
            include([corner, corner + cell]);
        }
        for object in &layer.objects {
            include(object.shape.bounds());
        }
    }
    if first.x > last.x {
        return Err(Error::new("the infinite map is empty; expected tiles or objects"));
    }

    // The cast saturates, and so many cells are refused.
    let size = size_of_grid((last - first + 1.0).to_array().map(|cells| cells as u32), cell)?;
    let corner = checked_point(first * cell)?;
    Ok([corner, corner + size])
}
