//! From a header to the columns of points in the world.
//!
//! | World | Names, in the order that they are looked for |
//! |---|---|
//! | a map in degrees | longitude and latitude; x and y |
//! | any other map | easting and northing; x and y |
//! | a scanner's | x, y and z; `r`, `a` and `s`; `l`, `p` and `s` |

use super::columns::{Columns, Header, IJK, PICTURE, pick};
use super::names::{NUMBERED_AXES, Name, is_in};
use crate::Error;
use crate::message::quoted;
use gaemi_core::unit;
use gaemi_core::volume::{Projection, World};

const XYZ: &[&str] = &["x", "y", "z"];
const DEGREES: &[&str] = &["longitude", "latitude"];
const PROJECTED: &[&str] = &["easting", "northing"];
const CELL_WORDS: &str = "px pixel pixels vox voxel voxels cell cells";

impl Header<'_> {
    /// The columns of `ends` points with so many `axes`, in a `world` whose coordinates have `unit`.
    pub(super) fn point_columns(
        &self,
        ends: usize,
        axes: usize,
        world: World,
        unit: Option<&str>,
    ) -> Result<Option<Columns>, Error> {
        let (names, name_count) = self.names(ends * axes);
        let own_system = match world {
            World::Scanner => None,
            World::Map { projection: Projection::Degrees, .. } => Some(DEGREES),
            World::Map { .. } => Some(PROJECTED),
        };
        let attempt =
            |system| Some(pick(self.of_system(&names, system)?, system, ends, name_count));
        let attempts = own_system.into_iter().chain([&XYZ[..axes]]).filter_map(attempt);
        if let Some(picks) = attempts.min_by_key(Result::is_err) {
            let picks = picks.map_err(|fault| self.error(fault))?;
            picks.iter().try_for_each(|name| self.check_unit(name, unit))?;
            return Ok(Some(self.picking(&picks, name_count)));
        }
        if world == World::Scanner && (ends, axes) == (1, 3) {
            let in_lps =
                || Some(Columns { are_lps: true, ..self.lettered(["l", "p", "s"], name_count)? });
            if let Some(columns) = self.lettered(["r", "a", "s"], name_count).or_else(in_lps) {
                return Ok(Some(columns));
            }
        }

        let others = [DEGREES, PROJECTED, PICTURE, IJK, NUMBERED_AXES];
        match others.iter().find_map(|system| self.of_system(&names, system)) {
            Some(other) => Err(self.error(format!(
                "`{}` is no coordinate of this file's world, and nothing is reprojected; expected `{}`",
                other[0].axis,
                XYZ[..axes].join("`, `")
            ))),
            None => Ok(self.end_columns(&names, name_count, ends)),
        }
    }

    /// The columns that have just these `letters` as their names, if all are there.
    fn lettered(&self, letters: [&str; 3], name_count: usize) -> Option<Columns> {
        let name_of = |letter| {
            let column = (0..self.line.width()).find(|&at| is_in(letter, self.line.cell(at)))?;
            Some(Name { column, ..Name::default() })
        };
        let names: Vec<_> = letters.into_iter().map(name_of).collect::<Option<_>>()?;
        Some(self.picking(&names.iter().collect::<Vec<_>>(), name_count))
    }

    /// Refuses a coordinate in cells, or in another length than the `expected` unit.
    fn check_unit(&self, name: &Name, expected: Option<&str>) -> Result<(), Error> {
        let mut words = self.line.cell(name.column).split(|c: char| !c.is_alphabetic());
        let is_other = |given: &&str| {
            let ratio = expected.and_then(|expected| unit::convert(1.0, given, expected));
            ratio.is_some_and(|ratio| (ratio - 1.0).abs() > 1e-3)
        };
        let in_cells = words.find(|word| is_in(CELL_WORDS, word));
        let Some(given) = in_cells.or(name.unit.as_deref().filter(is_other)) else { return Ok(()) };
        Err(self.error(format!(
            "the coordinates are in {}; expected those of the file's world{}",
            quoted(given),
            expected.map(|unit| format!(", in {unit}")).unwrap_or_default()
        )))
    }
}
