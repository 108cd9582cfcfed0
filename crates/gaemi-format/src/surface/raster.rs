//! A raster of heights as a surface, and the places on it that a map's X and Y name.

use std::io::{Read, Seek};
use std::path::Path;

use glam::DVec3;

use super::lists::List;
use crate::message::Message;
use crate::peeked::Peeked;
use crate::text::{Layout, Scanner, Table, Text};
use crate::volume::{self, Placement};
use crate::{Error, ErrorKind, Warning};
use gaemi_core::memory;
use gaemi_core::surface::{Builder, Location, Mesh};
use gaemi_core::volume::{Frame, Place, Projection, Tangent, World};

/// What is known of the raster that a mesh was read from.
///
/// A vertex is its cell's centre on the map, with the height as z. In degrees and in Web Mercator it
/// is in metres east, north and up from the middle of the map instead. Without a place, it is the
/// column and the row times the cell's size.
#[derive(Clone, Debug)]
pub struct Raster {
    placement: Placement,
    /// The placement's, with a place even if the file gives none.
    frame: Frame,
    place: Place,
    shape: [usize; 3],
    tangent: Option<Tangent>,
}

impl Raster {
    /// Reads a TIFF file. `path` is `None` for a stream.
    pub(super) fn read(
        input: Peeked<impl Read + Seek>,
        path: Option<&Path>,
    ) -> Result<(Self, Builder, Vec<Warning>), Error> {
        let contents = volume::read_heights(input, path).map_err(|error| match error.kind() {
            ErrorKind::BadOption => {
                error.then(Message::from(". For a surface, set that in the file"))
            }
            _ => error,
        })?;
        let volume = contents.volume();
        let shape @ [slices, rows, columns] = volume.shape();
        if slices > 1 || contents.axes() == 3 {
            return Err(Error::new(
                "this TIFF file is a stack; expected a mesh or one page of heights, so read it as a \
                 volume instead",
            ));
        }
        let [_, down, across] = contents.spacing();
        let place = volume.frame().place().unwrap_or(Place {
            steps: [DVec3::ZERO, down * DVec3::Y, across * DVec3::X],
            origin: DVec3::ZERO,
            world: World::Map { epsg: None, projection: Projection::Planar },
        });
        let middle = place.centre(shape.map(|side| side / 2));
        let tangent =
            volume.frame().is_on_globe().then(|| Tangent::at(place.world.projection(), middle));
        let builder = Builder::from_raster([rows, columns], |row, column| {
            let point = place.centre([0, row, column]).with_z(volume.height([0, row, column])?);
            Some(tangent.map_or(point, |tangent| tangent.to_metres(point)).into())
        })?;
        let placement = contents.placement().clone();
        let frame = volume.frame().with_place(Some(place));
        Ok((Self { placement, frame, place, shape, tangent }, builder, contents.warnings().into()))
    }

    /// Returns its rows and its columns.
    pub fn shape(&self) -> [usize; 2] {
        [self.shape[1], self.shape[2]]
    }

    /// Returns what the [writers](crate::write) need to lay an answer over the raster.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// Returns true if the mesh's coordinates are the map's own, so that [`Self::to_map`] changes
    /// nothing.
    pub fn is_planar(&self) -> bool {
        self.tangent.is_none()
    }

    /// Returns the X and Y on the map and the height of a `point` of the mesh.
    pub fn to_map(&self, point: [f64; 3]) -> [f64; 3] {
        self.tangent.map_or(point, |tangent| tangent.to_map(point.into()).into())
    }

    /// Returns the place on the raster's `mesh` that lies over a point of the map.
    ///
    /// # Errors
    /// If the point is outside the map, or in a cell that has no height.
    pub fn locate(&self, mesh: &Mesh, [x, y]: [f64; 2]) -> Result<Location, Error> {
        let cell @ [_, row, column] = self.frame.to_cell(self.shape, &[x, y])?;
        if mesh.vertices()[row * self.shape[2] + column][0].is_nan() {
            return Err(Error::new("the raster has no height there; expected a cell with data"));
        }
        // A longitude may be off by a whole turn.
        let turns = ((x - self.place.centre(cell).x) / 360.0).round();
        let x = if self.place.world.projection() == Projection::Degrees {
            x - 360.0 * turns
        } else {
            x
        };
        let [_, row, column] = self.place.indices(DVec3::new(x, y, 0.0));
        Ok(mesh.raster_location(self.shape(), [row, column]))
    }

    /// Reads a table with the X and Y of so many `ends` in each row, and [locates](Self::locate) them.
    /// Returns `None` if the file is no such table, but may be one of vertices or of points in 3D.
    ///
    /// # Errors
    /// If the table is broken, and as [`Self::locate`].
    pub fn read_ends(
        &self,
        input: impl Read,
        ends: usize,
        mesh: &Mesh,
    ) -> Result<Option<List<Location>>, Error> {
        let unit = self.frame.unit().filter(|_| self.is_planar());
        let layout = Layout::Points { ends, axes: 2, world: self.place.world, unit };
        let mut table = Table::new(layout, &format!("{} coordinates on the map", 2 * ends));
        let text: &mut Text = &mut Scanner::new(input);
        let mut items = Vec::new();
        loop {
            let numbers = match table.next_row(text) {
                Ok(Some(numbers)) => numbers,
                Ok(None) => {
                    return Ok(Some(List { items, warnings: std::mem::take(&mut text.warnings) }));
                }
                Err(error) if items.is_empty() && error.is_bad_file() => {
                    return if table.has_coordinates() { Err(error) } else { Ok(None) };
                }
                Err(error) => return Err(error),
            };
            for [x, y] in numbers.as_chunks().0 {
                let location = self.locate(mesh, [x.value, y.value]);
                memory::push(&mut items, location.map_err(|error| text.locate(error))?)?;
            }
        }
    }
}
