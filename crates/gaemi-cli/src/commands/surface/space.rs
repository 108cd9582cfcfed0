//! The mesh that a command works on, and the locations on it that a user gives.

use std::path::Path;
use std::str::FromStr;

use gaemi::format::surface::Raster;
use gaemi::surface::{Location, Mesh, Snap};
use gaemi_draw::surface::Scene;

use crate::args::List;
use crate::failure::Failure;
use crate::input::Input;
use crate::number::Digits;
use crate::report;

pub(super) struct Space {
    /// The file's name, for messages.
    pub(super) name: String,
    pub(super) mesh: Mesh,
    /// The raster of heights that the mesh is made from, if any.
    pub(super) raster: Option<Raster>,
}

/// A location on the command line: `1.5,0,-2`, `vertex:17`, or on a raster `1.5,0`.
#[derive(Clone)]
pub(super) struct LocationArg {
    /// As it was typed, for messages.
    text: String,
    end: End,
}

#[derive(Clone, Copy)]
enum End {
    OnMesh(Location),
    OnMap([f64; 2]),
}

const EXPECTED: &str = "expected three coordinates, as in `1.5,0,-2`, or a vertex, as in `vertex:17`, or on a raster X,Y";

impl FromStr for LocationArg {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self { text: text.into(), end: parse_end(text).ok_or(EXPECTED)? })
    }
}

fn parse_end(text: &str) -> Option<End> {
    if let Some(number) = text.trim().strip_prefix("vertex:") {
        return Some(End::OnMesh(Location::Vertex(number.trim().parse().ok()?)));
    }
    match text.parse::<List<f64>>().ok()?.0[..] {
        [x, y] => Some(End::OnMap([x, y])),
        [x, y, z] => Some(End::OnMesh(Location::Point([x, y, z]))),
        _ => None,
    }
}

impl Space {
    /// Returns a point of the mesh in the coordinates of its file.
    pub(super) fn in_file(&self, point: [f64; 3]) -> [f64; 3] {
        self.raster.as_ref().map_or(point, |raster| raster.to_map(point))
    }

    /// Returns the scene of `mesh`, which is its own or a finer one.
    pub(super) fn scene<'a>(&self, mesh: &'a Mesh) -> Scene<'a> {
        let unit = self.raster.as_ref().and_then(|raster| raster.placement().frame().unit());
        unit.map_or(Scene::new(mesh), |unit| Scene::new(mesh).with_unit(unit))
    }

    /// Refuses a point with three coordinates where those of the mesh are not the file's.
    pub(super) fn check_is_usable(&self, location: Location) -> Result<(), &'static str> {
        let is_curved = self.raster.as_ref().is_some_and(|raster| !raster.is_planar());
        if is_curved && matches!(location, Location::Point(_)) {
            return Err("on a raster in degrees or in Web Mercator, expected X,Y without a height");
        }
        Ok(())
    }

    /// Reads a table with the X and Y of so many `ends` in each row. Returns `None` if the mesh is no
    /// raster, or the file is of another kind and can be read again.
    pub(super) fn read_map_table(
        &self,
        path: &Path,
        ends: usize,
    ) -> Result<Option<Vec<Location>>, Failure> {
        let Some(raster) = &self.raster else { return Ok(None) };
        let Input { name, source, .. } = Input::open(Some(path))?;
        let list = raster.read_ends(source, ends, &self.mesh);
        match list.map_err(|error| Failure::reading(&name, &error))? {
            Some(list) => {
                report::warnings(&name, list.warnings());
                Ok(Some(list.into_items()))
            }
            None if path.is_file() => Ok(None),
            None => Err(Failure::about(name, "from a pipe, expected a table of X,Y on the raster")),
        }
    }

    /// Checks the location given with `flag`, and warns if its move to the open surface matters.
    pub(super) fn end(&self, flag: &str, given: &LocationArg) -> Result<Location, Failure> {
        let argument = format!("{flag} {}", given.text);
        let failure = |cause: &str| Failure::about(&self.name, format!("{argument}: {cause}"));
        let location = match (given.end, &self.raster) {
            (End::OnMesh(location), _) => {
                self.check_is_usable(location).map(|()| location).map_err(failure)?
            }
            (End::OnMap(point), Some(raster)) => {
                raster.locate(&self.mesh, point).map_err(|error| failure(error.message()))?
            }
            (End::OnMap(_), None) => return Err(failure(EXPECTED)),
        };
        let snap = self.mesh.check_end(location).map_err(|error| failure(&error.to_string()))?;
        if snap.is_far() {
            report::warning(&self.name, None, &format!("{argument}: {}", self.describe_move(snap)));
        }
        Ok(location)
    }

    /// Returns the warning about an end that is far from the open surface.
    pub(super) fn describe_move(&self, snap: Snap) -> String {
        let distance = Digits::default().format(snap.distance());
        let point = Digits::default().point(self.in_file(snap.point()));
        format!("this is {distance} from the open surface, and was moved to {point}")
    }
}
