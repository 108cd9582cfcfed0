//! Lays out the levels of each world of a project.

use std::collections::BTreeMap;
use std::path::Path;

use glam::DVec2;

use super::layer::LayerReader;
use super::schema::{self, ExternalLevel, Layout, Level, Project, World};
use crate::Error;
use crate::level::editor::files::{Files, in_other_file};
use crate::level::editor::limits::{checked_cell_size, checked_point};
use crate::level::editor::palette::Palette;
use crate::level::editor::scene::{Map, Scene};
use crate::level::open::resolve;
use crate::message::quoted;

/// One scene for each world, or for each level of a linear world.
pub(in crate::level::editor) fn read(path: &Path, files: &mut Files) -> Result<Vec<Scene>, Error> {
    let project: Project = files.source(path)?.parse_json("an LDtk project")?;
    let mut worlds = project.worlds;
    if worlds.is_empty() {
        let world_layout = project.world_layout;
        worlds.push(World { identifier: "World".into(), world_layout, levels: project.levels });
    }
    worlds.retain(|world| !world.levels.is_empty());
    if worlds.is_empty() {
        return Err(Error::new("the project has no level; expected at least one"));
    }

    let mut reader = ProjectReader {
        path,
        files,
        cell_size: checked_cell_size([project.default_grid_size; 2])?,
        layers: LayerReader::new(path, project.defs.tilesets),
    };
    let has_several_worlds = worlds.len() > 1;
    let name_counts = count_names(&worlds);
    let mut scenes = Vec::new();
    for world in worlds {
        let is_linear = is_linear(&world);
        let mut maps = Vec::new();
        for level in world.levels {
            let name = if name_counts[&level.identifier] > 1 {
                format!("{}/{}", world.identifier, level.identifier)
            } else {
                level.identifier.clone()
            };
            let item = format!("level {}", quoted(&name));
            maps.push(reader.map(name, level).map_err(|error| error.about_item(&item))?);
        }
        if !is_linear {
            let name = has_several_worlds.then_some(world.identifier);
            scenes.push(Scene { name, maps, is_split_by_starts: true });
            continue;
        }
        for map in maps {
            // Such a level has no position, for which LDtk writes -1.
            let map = Map { position: DVec2::ZERO, floor: 0, ..map };
            scenes.push(Scene {
                name: map.name.clone(),
                maps: vec![map],
                is_split_by_starts: false,
            });
        }
    }
    Ok(scenes)
}

fn is_linear(world: &World) -> bool {
    matches!(world.world_layout, Some(Layout::LinearHorizontal | Layout::LinearVertical))
}

/// How many levels and worlds go by each name. Two worlds may each have a `Level_0`.
fn count_names(worlds: &[World]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for world in worlds {
        for level in &world.levels {
            *counts.entry(level.identifier.clone()).or_default() += 1;
        }
        if worlds.len() > 1 && !is_linear(world) {
            *counts.entry(world.identifier.clone()).or_default() += 1;
        }
    }
    counts
}

/// What the levels of a project share.
struct ProjectReader<'a, 'open> {
    path: &'a Path,
    files: &'a mut Files<'open>,
    cell_size: [u32; 2],
    layers: LayerReader,
}

impl ProjectReader<'_, '_> {
    fn map(&mut self, name: String, level: Level) -> Result<Map, Error> {
        let position = checked_point(DVec2::new(level.world_x, level.world_y))?;
        let written_layers = match level.layer_instances {
            Some(layers) => layers,
            None => self.external_layers(level.external_rel_path.as_deref())?,
        };

        let mut palette = Palette::new();
        let mut layers = Vec::new();
        for layer in written_layers {
            let item = format!("layer {}", quoted(&layer.identifier));
            let layer = self.layers.read(layer, &mut palette);
            layers.push(layer.map_err(|error| error.about_item(&item))?);
        }
        Ok(Map {
            name: Some(name),
            file: None,
            position,
            floor: level.world_depth.into(),
            bounds: [DVec2::ZERO, DVec2::new(level.px_wid.into(), level.px_hei.into())],
            is_infinite: false,
            cell_size: self.cell_size,
            layers,
            has_top_layer_first: true,
            tiles: palette.into_tiles(),
        })
    }

    /// The layers of a level that is saved in a file of its own.
    fn external_layers(&mut self, reference: Option<&str>) -> Result<Vec<schema::Layer>, Error> {
        let Some(reference) = reference else {
            return Err(Error::new(
                "it has no layers; expected `layerInstances` or `externalRelPath`",
            ));
        };
        let about = |error| in_other_file(error, "file", reference);
        let source = self.files.source(&resolve(self.path, reference)).map_err(about)?;
        let level: ExternalLevel = source.parse_json("an LDtk level").map_err(about)?;
        Ok(level.layer_instances)
    }
}
