//! What an object inherits, and the area that it covers.
//!
//! An object overrides its template, which overrides its tile. The x and y of a rectangle are its
//! top left corner. Those of a tile object are its bottom left corner, unless its tileset names
//! another point. An object turns clockwise about its x and y.

use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2};

use super::model::{self, Tileset, first_nonempty};
use super::projection::Projection;
use crate::Error;
use crate::level::editor::limits::{checked_point, checked_shape};
use crate::level::editor::scene::{Attributes, Object};
use crate::level::editor::shape::{Outline, Shape};
use crate::message::quoted;

const WIDE_PICTURE: &str = "a picture on an isometric map that fits no single cell";

/// A tile, with all that its tileset says of it.
#[derive(Clone)]
pub(super) struct FoundTile {
    /// With its flips.
    pub(super) gid: u32,
    pub(super) tileset: Rc<Tileset>,
    pub(super) attributes: Attributes,
    /// The width and height of its picture.
    pub(super) size: DVec2,
}

/// A template, with its tile looked up in the template's own tileset.
#[derive(Default)]
pub(super) struct Template {
    pub(super) object: model::Object,
    pub(super) tile: Option<FoundTile>,
}

/// Returns the object for one that is written in a layer whose top left corner is at `origin`.
/// `template` is empty if it has none.
pub(super) fn object(
    written: model::Object,
    own_tile: Option<FoundTile>,
    template: &Template,
    origin: DVec2,
    projection: &Projection,
) -> Result<Object, Error> {
    let tile = own_tile.or_else(|| template.tile.clone());
    let template = &template.object;
    let shown_at = checked_point(DVec2::new(written.x, written.y))?;
    let degrees = written.rotation.or(template.rotation).unwrap_or(0.0) % 360.0;
    let rotation = projection.in_grid(DMat2::from_angle(degrees.to_radians()));

    let size = [written.width.or(template.width), written.height.or(template.height)];
    let size = DVec2::from(size.map(Option::unwrap_or_default));
    let shape = match (outline(&written, size).or_else(|| outline(template, size)), &tile) {
        (Some(shape), _) => shape,
        (None, Some(tile)) => picture(tile, size, degrees, projection)?,
        (None, None) => Shape::in_box(Outline::Square, DVec2::ZERO, size),
    };
    let placement = DAffine2::from_mat2_translation(rotation, origin + shown_at);
    let shape = checked_shape(shape, placement)?;

    let flips = projection.flips(tile.as_ref().map_or(0, |tile| tile.gid));
    let of_tile = tile.map(|tile| tile.attributes).unwrap_or_default();
    let classes = [written.r#type, written.class, template.r#type.clone(), template.class.clone()];
    let attributes = Attributes {
        name: first_nonempty([written.name, template.name.clone()]),
        class: first_nonempty(classes).or(of_tile.class),
        properties: written.properties.over(&template.properties).over(&of_tile.properties),
        turn: rotation * flips,
        ..of_tile
    };
    let id = written.id.map(|id| id.to_string());
    Ok(Object { id, attributes, shape, shown_at, place: written.place })
}

/// Returns the shape around the object's x and y, or `None` for a rectangle.
fn outline(object: &model::Object, size: DVec2) -> Option<Shape> {
    let (outline, size) = if let Some(points) = &object.polygon {
        (Outline::Polygon(points.0.clone()), DVec2::ONE)
    } else if let Some(points) = &object.polyline {
        (Outline::Polyline(points.0.clone()), DVec2::ONE)
    } else if object.point {
        (Outline::Square, DVec2::ZERO)
    } else if object.ellipse {
        (Outline::Rounded(DVec2::splat(0.5)), size)
    } else if object.capsule {
        let sides = size.abs().max(DVec2::splat(f64::MIN_POSITIVE));
        (Outline::Rounded((sides.min_element() / sides / 2.0).min(DVec2::splat(0.5))), size)
    } else {
        return None;
    };
    Some(Shape::in_box(outline, DVec2::ZERO, size))
}

/// Whether one of the collision `shapes` of a tile of this `size` holds its centre, or touches it.
pub(super) fn covers_centre(shapes: Vec<model::Object>, size: DVec2) -> Result<bool, Error> {
    /// Off every edge along an axis or a diagonal.
    const ASIDE: DVec2 = DVec2::new(0.002, 0.001);
    let around = [ASIDE, -ASIDE, ASIDE.perp(), -ASIDE.perp()].map(|step| size / 2.0 + step);
    for mut written in shapes {
        // A polyline that ends where it starts keeps a player out, as a polygon does.
        let ring = written.polyline.take_if(|points| points.0.first() == points.0.last());
        written.polygon = written.polygon.or(ring);
        let Object { shape, .. } =
            object(written, None, &Template::default(), DVec2::ZERO, &Projection::FLAT)?;
        if around.iter().any(|&point| shape.holds(point)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Returns the area under the picture of a tile object, around its x and y. A `written_size` of 0
/// stands for the tile's own.
fn picture(
    tile: &FoundTile,
    written_size: DVec2,
    degrees: f64,
    projection: &Projection,
) -> Result<Shape, Error> {
    let size = DVec2::select(written_size.cmpeq(DVec2::ZERO), tile.size, written_size);
    let alignment = tile.tileset.objectalignment.as_deref().filter(|&name| name != "unspecified");

    if projection.is_isometric {
        // The picture stands upright. Only one that is drawn as a layer would draw it, up from the
        // near corner of a diamond, is known to take that diamond.
        let fits = alignment.unwrap_or("bottom") == "bottom"
            && size.x <= projection.drawn_size.x
            && degrees == 0.0;
        let outline = if fits { Outline::Square } else { Outline::Unsupported(WIDE_PICTURE) };
        return Ok(Shape::in_box(outline, DVec2::ZERO, -projection.cell()));
    }

    let pivot = DVec2::from(pivot(alignment.unwrap_or("bottomleft"))?);
    // The tileset's offset is stretched with the picture.
    let stretch = DVec2::select(tile.size.cmpgt(DVec2::ZERO), size / tile.size, DVec2::ONE);
    let corner = DVec2::from(tile.tileset.tileoffset) * stretch - pivot * size;
    Ok(Shape::in_box(Outline::Square, corner, size))
}

/// Returns what a tile in a layer covers, around the top left corner of its cell, if it is larger
/// than that cell. It is drawn up and right from the bottom left corner.
pub(super) fn large_tile(
    tile: &FoundTile,
    projection: &Projection,
) -> Result<Option<Shape>, Error> {
    if tile.tileset.tilerendersize.as_deref() == Some("grid") {
        return Ok(None);
    }
    let cell = projection.cell();
    let shape = if projection.is_isometric {
        // Height stands for height. Up to half a diamond more of width is only overhang.
        if tile.size.x < 1.5 * projection.drawn_size.x {
            return Ok(None);
        }
        Shape::in_box(Outline::Unsupported(WIDE_PICTURE), DVec2::ZERO, cell)
    } else {
        let excess = (projection.flips(tile.gid) * tile.size).abs() - projection.drawn_size;
        if excess.max_element() <= 0.0 {
            return Ok(None);
        }
        let size = (cell + excess).max(DVec2::ZERO);
        let corner = DVec2::from(tile.tileset.tileoffset) + DVec2::Y * (cell - size);
        Shape::in_box(Outline::Square, corner, size)
    };
    checked_shape(shape, DAffine2::IDENTITY).map(Some)
}

/// The point that an alignment names, from `[0, 0]` at the top left to `[1, 1]`.
fn pivot(alignment: &str) -> Result<[f64; 2], Error> {
    Ok(match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottomleft" => [0.0, 1.0],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        other => {
            return Err(Error::new(format!(
                "its tileset has the `objectalignment` {}; expected one such as `bottomleft`",
                quoted(other)
            )));
        }
    })
}
