//! Tiled's XML: `.tmx` maps, `.tsx` tilesets and `.tx` templates.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::model::{
    Chunk, Data, Layer, LayerType, Map, Object, Point, Points, Template, Tile, Tileset,
    first_nonempty,
};
use super::properties;
use super::xml::{Element, is_true};
use crate::Error;
use crate::message::quoted;
use gaemi_core::memory;

pub(super) fn map(element: &Element) -> Result<Map, Error> {
    let tilesets = element.children_named("tileset").map(listed_tileset);
    Ok(Map {
        orientation: element.attribute("orientation")?.map(String::from),
        width: element.required("width")?,
        height: element.required("height")?,
        tilewidth: element.required("tilewidth")?,
        tileheight: element.required("tileheight")?,
        skewx: element.number_or_0("skewx")?,
        skewy: element.number_or_0("skewy")?,
        infinite: element.attribute("infinite")?.is_some_and(|flag| is_true(&flag)),
        tilesets: tilesets.collect::<Result<_, _>>()?,
        layers: layers(element)?,
    })
}

pub(super) fn template(element: &Element) -> Result<Template, Error> {
    let Some(child) = element.child("object") else {
        return Err(element.error("the template is empty; expected an `object`".into()));
    };
    let tileset = element.child("tileset").map(listed_tileset).transpose()?;
    Ok(Template { tileset, object: object(child)? })
}

/// A tileset as a map or template lists it.
fn listed_tileset(element: &Element) -> Result<Tileset, Error> {
    let tileset = match element.attribute("source")? {
        Some(path) => Tileset { source: Some(path.into()), ..Tileset::default() },
        None => tileset(element)?,
    };
    Ok(Tileset { firstgid: Some(element.required("firstgid")?), ..tileset })
}

pub(super) fn tileset(element: &Element) -> Result<Tileset, Error> {
    let mut tiles = BTreeMap::new();
    for child in element.children_named("tile") {
        tiles.insert(child.required("id")?, tile(child)?);
    }
    let tileoffset = match element.child("tileoffset") {
        Some(offset) => Point { x: offset.number_or_0("x")?, y: offset.number_or_0("y")? },
        None => Point::default(),
    };
    Ok(Tileset {
        name: Some(element.attribute("name")?.unwrap_or_default().into()),
        tilewidth: element.number_or_0("tilewidth")?,
        tileheight: element.number_or_0("tileheight")?,
        image: image_of(element),
        columns: element.number_or_0("columns").unwrap_or(0),
        margin: element.number_or_0("margin").unwrap_or(0.0),
        spacing: element.number_or_0("spacing").unwrap_or(0.0),
        tileoffset,
        tilerendersize: element.attribute("tilerendersize")?.map(String::from),
        objectalignment: element.attribute("objectalignment")?.map(String::from),
        tiles,
        ..Tileset::default()
    })
}

fn tile(element: &Element) -> Result<Tile, Error> {
    // A tile with a size of its own shows only that part of its image.
    let mut size = picture_size(element)?;
    if size.is_none()
        && let Some(image) = element.child("image")
    {
        size = picture_size(image)?;
    }
    let class = first_nonempty([element.attribute("type")?, element.attribute("class")?]);
    let shapes = element.children_named("objectgroup").flat_map(|it| it.children_named("object"));
    let corner = ["x", "y"].map(|name| element.number_or_0(name).unwrap_or(0.0));
    Ok(Tile {
        class: class.map(Arc::from),
        properties: properties::from_xml(element)?,
        size,
        image: image_of(element).map(|image| (image, corner)),
        shapes: shapes.map(object).collect::<Result<_, _>>()?,
        ..Tile::default()
    })
}

fn image_of(element: &Element) -> Option<String> {
    Some(element.child("image")?.attribute("source").ok()??.into())
}

fn picture_size(element: &Element) -> Result<Option<[f64; 2]>, Error> {
    let Some(width) = element.number("width")? else { return Ok(None) };
    Ok(element.number("height")?.map(|height| [width, height]))
}

/// The layers directly in a map or group.
fn layers(parent: &Element) -> Result<Vec<Layer>, Error> {
    let mut found = Vec::new();
    for element in &parent.children {
        let mut layer = Layer { place: element.place(), ..Layer::default() };
        match element.name() {
            "layer" => {
                layer.r#type = Some(LayerType::TileLayer);
                if let Some(data) = element.child("data") {
                    layer.compression = data.attribute("compression")?.map(String::from);
                    layer.chunks = chunks(element, data)?;
                }
            }
            "objectgroup" => {
                layer.r#type = Some(LayerType::ObjectGroup);
                for child in element.children_named("object") {
                    memory::push(&mut layer.objects, object(child)?)?;
                }
            }
            "group" => {
                layer.r#type = Some(LayerType::Group);
                layer.layers = layers(element)?;
            }
            _ => continue,
        }
        layer.name = element.attribute("name")?.unwrap_or_default().into();
        layer.class = element.attribute("class")?.map(Arc::from);
        layer.properties = properties::from_xml(element)?;
        layer.visible = element.attribute("visible").ok().flatten().map(|flag| is_true(&flag));
        layer.offsetx = element.number_or_0("offsetx")?;
        layer.offsety = element.number_or_0("offsety")?;
        memory::push(&mut found, layer)?;
    }
    Ok(found)
}

fn chunks(layer: &Element, data: &Element) -> Result<Vec<Chunk>, Error> {
    let encoding = data.attribute("encoding")?.unwrap_or_default();
    // `frame` gives the position and size, and `holder` the cells.
    let chunk = |frame: &Element, holder: &Element| {
        let data = match &*encoding {
            "" => Data::Gids(gids_in_elements(holder)?),
            "csv" => Data::Gids(gids_in_csv(holder)?),
            "base64" => Data::Base64(holder.text.clone()),
            other => {
                let message =
                    format!("the encoding is {}; expected `csv` or `base64`", quoted(other));
                return Err(data.error(message));
            }
        };
        Ok(Chunk {
            x: frame.number_or_0("x")?,
            y: frame.number_or_0("y")?,
            width: frame.required("width")?,
            height: frame.required("height")?,
            data,
        })
    };

    // An infinite map has chunks, or nothing at all in an empty layer.
    if data.child("tile").is_none() && data.text.trim().is_empty() {
        return data.children_named("chunk").map(|child| chunk(child, child)).collect();
    }
    Ok(vec![chunk(layer, data)?])
}

fn gids_in_elements(holder: &Element) -> Result<Vec<u32>, Error> {
    let mut gids = Vec::new();
    for tile in holder.children_named("tile") {
        memory::push(&mut gids, tile.number_or_0("gid")?)?;
    }
    Ok(gids)
}

fn gids_in_csv(holder: &Element) -> Result<Vec<u32>, Error> {
    let mut gids = Vec::new();
    let words = holder.text.split([',', '\n']).map(str::trim);
    for word in words.filter(|word| !word.is_empty()) {
        let Ok(gid) = word.parse() else {
            let message =
                format!("cell {} is {}; expected a tile's id", gids.len() + 1, quoted(word));
            return Err(holder.error(message));
        };
        memory::push(&mut gids, gid)?;
    }
    Ok(gids)
}

fn points(element: &Element) -> Result<Points, Error> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let text = element.attribute("points")?.unwrap_or_default();
    match text.split_whitespace().map(point).collect::<Option<Vec<_>>>() {
        Some(points) => Ok(points.into()),
        None => Err(element.error("its `points` are broken; expected pairs such as `0,16`".into())),
    }
}

fn object(element: &Element) -> Result<Object, Error> {
    Ok(Object {
        id: element.number("id")?,
        template: element.attribute("template")?.map(String::from),
        name: element.attribute("name")?.map(Arc::from),
        r#type: element.attribute("type")?.map(Arc::from),
        class: element.attribute("class")?.map(Arc::from),
        gid: element.number("gid")?,
        x: element.number_or_0("x")?,
        y: element.number_or_0("y")?,
        width: element.number("width")?,
        height: element.number("height")?,
        rotation: element.number("rotation")?,
        point: element.child("point").is_some(),
        ellipse: element.child("ellipse").is_some(),
        capsule: element.child("capsule").is_some(),
        polygon: element.child("polygon").map(points).transpose()?,
        polyline: element.child("polyline").map(points).transpose()?,
        properties: properties::from_xml(element)?,
        place: element.place(),
    })
}
