//! The tags that lay a TIFF file over a map, as GDAL reads them.

use glam::DVec3;

use super::element::Element;
use super::tiff_tag::Tag;
use crate::volume::Placement;
use crate::volume::crs::{DOUBLES_TAG, TEXT_TAG};

const MODEL_PIXEL_SCALE: u16 = 33550;
const MODEL_TIEPOINT: u16 = 33922;
const MODEL_TRANSFORMATION: u16 = 34264;
const GEO_KEY_DIRECTORY: u16 = 34735;
const GDAL_NODATA: u16 = 42113;

/// Returns the tags in rising order, or none unless `placement` is a map's. These `axes` of the volume
/// run across and down.
pub(super) fn tags<T: Element>(placement: &Placement, axes: &[usize]) -> Vec<Tag> {
    let (Some(place), Some(map)) = (placement.frame.place(), &placement.map) else {
        return Vec::new();
    };
    let (across, down) = (place.steps[axes[0]], place.steps[axes[1]]);
    let DVec3 { x, y, .. } = map.corner;
    let is_north_up = across.x > 0.0 && down.y < 0.0 && across.y == 0.0 && down.x == 0.0;
    let mut tags = if is_north_up {
        vec![
            Tag::doubles(MODEL_PIXEL_SCALE, &[across.x, -down.y, 0.0]),
            Tag::doubles(MODEL_TIEPOINT, &[0.0, 0.0, 0.0, x, y, 0.0]),
        ]
    } else {
        let rows = [
            [across.x, down.x, 0.0, x],
            [across.y, down.y, 0.0, y],
            [0.0; 4],
            [0.0, 0.0, 0.0, 1.0],
        ];
        vec![Tag::doubles(MODEL_TRANSFORMATION, rows.as_flattened())]
    };
    if !map.crs.keys.is_empty() {
        tags.push(Tag::shorts(GEO_KEY_DIRECTORY, map.crs.keys.as_flattened()));
    }
    if !map.crs.doubles.is_empty() {
        tags.push(Tag::doubles(DOUBLES_TAG, &map.crs.doubles));
    }
    if !map.crs.text.is_empty() {
        tags.push(Tag::text(TEXT_TAG, &map.crs.text));
    }
    tags.push(Tag::text(GDAL_NODATA, if T::IS_FLOAT { "inf" } else { "-1" }));
    tags
}
