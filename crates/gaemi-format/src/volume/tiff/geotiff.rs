//! GeoTIFF's tags: where the raster lies on a map, and in which coordinate reference system (CRS).

use super::directory::{Directory, File};
use super::tag;
use crate::Error;
use crate::volume::crs::Crs;
use crate::volume::geometry::Geometry;
use crate::volume::map::{Grid, point};

/// Returns the raster's cell size and place, if it has a scale or a matrix.
pub(super) fn geometry(file: &mut File, directory: &Directory) -> Result<Option<Geometry>, Error> {
    let scale = directory.reals(file, tag::MODEL_PIXEL_SCALE)?;
    let tiepoint = directory.reals(file, tag::MODEL_TIEPOINT)?;
    let matrix = directory.reals(file, tag::MODEL_TRANSFORMATION)?;
    let mut grid = if let [width, height, ..] = scale[..] {
        // GDAL takes north to be up even if the height is negative.
        let (down, across) = (point(0.0, -height.abs()), point(width, 0.0));
        let corner = match tiepoint[..] {
            [column, row, _, x, y, ..] => Some(point(x, y) - row * down - column * across),
            _ => None,
        };
        Grid { down, across, corner }
    } else if let [a, b, _, x, c, d, _, y, ..] = matrix[..] {
        Grid::of_transform([x, a, b, y, c, d])
    } else {
        return Ok(None);
    };

    let keys = directory.numbers(file, tag::GEO_KEY_DIRECTORY)?;
    let mut crs = Crs {
        keys: keys.as_chunks().0.iter().map(|key: &[u64; 4]| key.map(|part| part as u16)).collect(),
        doubles: directory.reals(file, tag::GEO_DOUBLE_PARAMS)?,
        text: directory.texts(file, tag::GEO_ASCII_PARAMS)?.into_iter().next().unwrap_or_default(),
    };
    if crs.tie_to_corners() {
        grid = grid.centred_on_corner();
    }
    Ok(Some(grid.geometry(crs)))
}
