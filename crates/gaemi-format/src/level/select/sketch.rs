//! Lays all tiles and objects on the level's cells, whether a selector picks them or not.

use glam::DVec2;
use hashbrown::HashMap;

use super::grid::Grid;
use super::pick::Selection;
use super::raster::CellBudget;
use super::thing::{Form, Thing, path_of};
use crate::Error;
use crate::level::editor::scene::{Attributes, Layer, Map};
use crate::level::marks::{Look, Mark, Name, Sketch};
use crate::level::selector::Attribute;

/// A thing with more properties than this offers only the first.
const MAX_PROPERTIES: usize = 32;

pub(in crate::level) fn sketch_of(selection: &Selection) -> Result<Sketch, Error> {
    let grid = Grid::around(&selection.lattice, &mut CellBudget::for_one_file())?;
    let origin = grid.window.clone().map(|range| range.start);
    let mut sketch = Sketch { shape: grid.shape, origin, ..Sketch::default() };
    for (map_index, map) in selection.lattice.maps.iter().enumerate() {
        let mut layers = Vec::from_iter(&map.layers);
        if map.has_top_layer_first {
            layers.reverse();
        }
        for layer in layers {
            add_layer(&mut sketch, &grid, map_index, map, layer);
        }
    }
    Ok(sketch)
}

fn add_layer(sketch: &mut Sketch, grid: &Grid, map_index: usize, map: &Map, layer: &Layer) {
    let add = |sketch: &mut Sketch, look, form| {
        sketch.add(look, || mark_of(grid, look, Thing { number: 0, map_index, map, form }));
    };
    for (cells, has_names) in [(&layer.cells, true), (&layer.decoration, false)] {
        let mut looks = HashMap::new();
        for cell in cells {
            let tile = &map.tiles[cell.tile as usize];
            let look = *looks.entry(cell.tile).or_insert_with(|| {
                let names = if has_names { names_of(tile, layer) } else { Vec::new() };
                add_look(sketch, tile, layer, names)
            });
            add(sketch, look, Form::Tile { tile, layer, at: cell.at });
        }
    }
    for object in &layer.objects {
        let look = add_look(sketch, &object.attributes, layer, names_of(&object.attributes, layer));
        add(sketch, look, Form::Object { object, layer });
    }
}

fn add_look(sketch: &mut Sketch, of: &Attributes, layer: &Layer, names: Vec<Name>) -> usize {
    let picture = of.picture.as_deref().filter(|_| !layer.is_hidden).cloned();
    sketch.looks.push(Look { names, count: 0, picture, turn: of.turn.to_cols_array() });
    sketch.looks.len() - 1
}

fn mark_of(grid: &Grid, look: usize, thing: Thing) -> Mark {
    let origin = DVec2::from(grid.window.clone().map(|range| range.start as f64));
    let shape = grid.lattice.shape_of(thing);
    let [mut low, mut high] = shape.bounds().map(|corner| corner - origin);
    let mut outline = Vec::new();
    match thing.form {
        // The shape of a usual tile is only its centre.
        Form::Tile { tile, layer, .. } if tile.large_shape.is_none() => {
            let size = DVec2::from(layer.cell_size.map(f64::from)) / grid.lattice.cell_size;
            low -= size / 2.0;
            high += size / 2.0;
        }
        Form::Object { .. } => {
            outline.extend(shape.boundary().points.iter().map(|point| (point - origin).to_array()));
        }
        _ => {}
    }
    let area = [low.x, low.y, high.x - low.x, high.y - low.y];
    Mark { look, floor: grid.area_of(thing.map).floor, area, outline }
}

fn names_of(attributes: &Attributes, layer: &Layer) -> Vec<Name> {
    let texts = |attribute: Attribute| {
        let texts = attributes.texts(&attribute, layer).into_iter();
        texts.filter(|text| !text.is_empty()).map(String::from)
    };
    let mut names = Vec::from_iter(texts(Attribute::Class).map(Name::Class));
    names.extend(texts(Attribute::Name).map(Name::Object));
    names.extend(attributes.value.map(|value| Name::Value(path_of(layer), value)));
    for property in attributes.property_names(layer).take(MAX_PROPERTIES) {
        let values = texts(Attribute::Property(property.into())).take(MAX_PROPERTIES);
        names.extend(values.map(|value| Name::Property(property.into(), value)));
    }
    if let Some(source) = &attributes.source {
        names.extend(source.collides.then_some(Name::Collides));
        names.push(Name::Tile(source.tileset.to_string(), source.number));
    }
    names.push(Name::Layer(path_of(layer)));
    names.sort();
    names.dedup();
    names
}
