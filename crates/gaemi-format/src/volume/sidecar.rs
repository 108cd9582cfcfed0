//! The files that GIS programs keep beside a picture: a mask, GDAL's XML, and a world file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::image::{Sidecars, Stack};
use super::map::Grid;
use super::options::Options;
use super::tiff::{self, gdal};
use crate::Error;
use gaemi_core::volume::Volume;

/// Histograms and tables of classes make up most of the XML, and stay far below this.
const MAX_TEXT_BYTES: u64 = 64 << 20;

/// Returns the mask's file, the XML file and the world file of the picture at `path`, as far as they
/// exist.
pub(super) fn paths(path: &Path) -> [Option<PathBuf>; 3] {
    let existing = |path: PathBuf| path.is_file().then_some(path);
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let short = if ending.starts_with("tif") { "tfw" } else { "pgw" };
    let world_endings = [short.into(), ending + "w", "wld".into()];
    [
        existing(path.with_added_extension("msk")),
        existing(path.with_added_extension("aux.xml")),
        world_endings.iter().find_map(|ending| existing(path.with_extension(ending))),
    ]
}

/// Reads the files beside the picture at `path`.
pub(super) fn read(path: &Path, options: &Options) -> Result<Sidecars, Error> {
    let [mask_path, xml_path, world_path] = paths(path);
    let mask = read_if_there(mask_path, |path| read_mask(path, options))?;
    let raster =
        read_if_there(xml_path, |path| gdal::raster(&text_of(path)?, options.band_index()))?;
    let raster = raster.unwrap_or_default();
    let grid = raster.grid.or(read_if_there(world_path, read_world_file)?);
    Ok(Sidecars {
        no_data: raster.no_data.value(),
        scale: raster.scale,
        mask,
        geometry: grid.map(|grid| grid.geometry(raster.crs)),
        value_unit: raster.unit,
    })
}

fn read_if_there<T>(
    path: Option<PathBuf>,
    read: impl FnOnce(&Path) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    let Some(path) = path else { return Ok(None) };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    read(&path).map(Some).map_err(|error| error.about_file(&name))
}

fn read_mask(path: &Path, options: &Options) -> Result<Volume, Error> {
    let options = options.for_mask();
    let mut stack = Stack::of_file(&options);
    tiff::read(&mut File::open(path)?, &mut stack)?;
    Ok(stack.finish()?.into_volume())
}

/// A world file has the step across, the step down, and the centre of the first cell.
fn read_world_file(path: &Path) -> Result<Grid, Error> {
    let [a, d, b, e, x, y] = gdal::numbers(&text_of(path)?, "the world file")?;
    Ok(Grid::of_transform([x, a, b, y, d, e]).centred_on_corner())
}

fn text_of(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(Error::new("the file is too long; expected at most 64 MiB"));
    }
    Ok(String::from_utf8_lossy(&bytes).into())
}
