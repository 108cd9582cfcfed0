//! The fields that give the axes: their lengths, their kinds, and their steps through space.

use glam::DVec3;

use super::header::{Field, Header};
use crate::Error;
use crate::message::{Message, quoted};
use crate::volume::affine::Affines;
use crate::volume::geometry::{Geometry, cell_size};
use gaemi_core::unit;

/// NIfTI's code for the scanner's own space.
const SCANNER: i16 = 1;

/// Teem's limit.
const MAX_DIMENSION: usize = 16;

/// The kinds of axes that may run through space. The last two stand for "not known".
const SPATIAL_KINDS: [&str; 4] = ["domain", "space", "none", "???"];

/// The axes of the volume, and the space that they lie in.
pub(super) struct Axes {
    list: Vec<Axis>,
    /// The centre of the first cell.
    origin: DVec3,
    /// The signs that convert a point from the file's space to NIfTI's.
    to_ras: DVec3,
    /// The units of the space's axes, or else of the volume's. An unknown one is empty.
    units: Vec<String>,
}

#[derive(Clone, Default)]
struct Axis {
    side: usize,
    /// The vector from one cell to the next, from `space directions`.
    direction: Option<DVec3>,
    /// The value from `spacings`. It may be negative.
    spacing: Option<f64>,
    /// Where the axis starts, if the header has `axis mins`.
    min: Option<f64>,
    /// Whether it starts at the first cell's centre, and not at its edge.
    is_node_centred: bool,
    unit: String,
    /// For an axis that is not spatial, the words that say so in an error.
    other_kind: Option<String>,
}

impl Axes {
    pub(super) fn new(header: &Header) -> Result<Self, Error> {
        let mut list = all_axes(header)?;
        for (number, axis) in list.iter().enumerate() {
            if let Some(kind) = axis.other_kind.as_ref().filter(|_| axis.side > 1) {
                return Err(Error::new(format!(
                    "axis {number} has {} entries, and {kind}; expected one value a cell, so save one \
                     layer, channel or time alone",
                    axis.side
                )));
            }
        }
        // Drop extra axes of length 1: first those that are not spatial, and then the last.
        while list.len() > 3
            && let Some(spare) = (list.iter().position(|axis| axis.other_kind.is_some()))
                .or_else(|| list.iter().rposition(|axis| axis.side == 1))
        {
            list.remove(spare);
        }

        let origin = match header.field("space origin") {
            Some(field) => field.items(1, "vector, such as (0,0,0)", vector)?[0],
            None => origin_from_mins(&list).unwrap_or_default(),
        };
        let units = match header.field("space units") {
            Some(field) => space_units(field),
            None => list.iter().map(|axis| axis.unit.clone()).collect(),
        };
        Ok(Self {
            list,
            origin: if origin.is_finite() { origin } else { DVec3::ZERO },
            to_ras: signs_to_ras(header.field("space")),
            units,
        })
    }

    pub(super) fn sides(&self) -> Vec<usize> {
        self.list.iter().map(|axis| axis.side).collect()
    }

    /// Returns the first unit that is given, and one that differs from it.
    fn units(&self) -> (&str, Option<&String>) {
        let mut units = self.units.iter().filter(|unit| !unit.is_empty());
        let first = units.next().map_or("", String::as_str);
        (first, units.find(|other| unit::convert(1.0, other, first) != Some(1.0)))
    }

    fn unit_symbol(&self) -> Option<&'static str> {
        let (first, other) = self.units();
        unit::symbol(first).filter(|_| other.is_none())
    }

    pub(super) fn affines(&self) -> Affines {
        let steps = self.steps().map(|step| step * self.to_ras);
        Affines::new(steps, self.origin * self.to_ras, SCANNER, self.unit_symbol())
    }

    /// Returns the geometry. There must be two or three axes.
    pub(super) fn geometry(&self) -> Geometry {
        let sizes: Vec<_> = self.list.iter().map(Axis::size).collect();
        let mut geometry = self.affines().geometry(&sizes);
        geometry.unit = self.unit_symbol();
        let (first_unit, other_unit) = self.units();
        geometry.flaw = other_unit.map(|other| {
            let units = format!("{} and {}", quoted(first_unit), quoted(other));
            let fault = format!("the axes have the units {units}; expected sizes in one unit, in ");
            Message::from(fault).option("spacing")
        });
        // Without directions, the affines only say where ITK would show the scan.
        if self.list.iter().all(|axis| axis.direction.is_none()) {
            geometry.place = None;
        }
        geometry
    }

    /// Returns the step along each of three axes, in the file's space.
    fn steps(&self) -> [DVec3; 3] {
        let direction = |number: usize| self.list.get(number % 3)?.direction;
        std::array::from_fn(|number| {
            if let Some(direction) = direction(number) {
                return direction;
            }
            // A single slice is normal to its plane, and as thick as its spacing, or else 1.
            let normal = || direction(number + 1)?.cross(direction(number + 2)?).try_normalize();
            let spacing = self.list.get(number).and_then(|axis| axis.spacing);
            normal().unwrap_or(DVec3::AXES[number]) * spacing.unwrap_or(1.0)
        })
    }
}

impl Axis {
    fn size(&self) -> Option<f64> {
        self.direction.map(DVec3::length).or(self.spacing.map(f64::abs))
    }
}

/// Returns every axis of the header, with what each of the fields says about it.
fn all_axes(header: &Header) -> Result<Vec<Axis>, Error> {
    let dimension = header.required("dimension")?;
    let count: usize = dimension.number("2 or 3")?;
    if !(1..=MAX_DIMENSION).contains(&count) {
        return Err(dimension.fault("2 or 3"));
    }
    let positive = |item: &str| item.parse().ok().filter(|&side: &usize| side > 0);
    let sides = header.required("sizes")?.items(count, "whole numbers from 1", positive)?;
    let mut axes: Vec<_> = sides.into_iter().map(|side| Axis { side, ..Axis::default() }).collect();

    if let Some(field) = header.field("spacings") {
        let spacings = field.items(count, "numbers", |item| item.parse::<f64>().ok())?;
        for (axis, spacing) in axes.iter_mut().zip(spacings) {
            axis.spacing = cell_size(spacing).is_some().then_some(spacing);
        }
    }
    if let Some(field) = header.field("axis mins") {
        let mins = field.items(count, "numbers", |item| item.parse().ok())?;
        for (axis, min) in axes.iter_mut().zip(mins) {
            axis.min = Some(min);
        }
    }
    if let Some(field) = header.field("centerings").or(header.field("centers")) {
        for (axis, centring) in axes.iter_mut().zip(field.items(count, "words", Some)?) {
            axis.is_node_centred = centring.eq_ignore_ascii_case("node");
        }
    }
    if let Some(field) = header.field("axis maxs") {
        let maxs = field.items(count, "numbers", |item| item.parse::<f64>().ok())?;
        for (axis, max) in axes.iter_mut().zip(maxs) {
            let steps = axis.side - usize::from(axis.is_node_centred);
            let spacing = axis.min.map(|min| (max - min) / steps as f64);
            axis.spacing = axis.spacing.or(spacing.filter(|&size| cell_size(size).is_some()));
        }
    }
    if let Some(field) = header.field("space directions") {
        let directions = field.items(count, "vectors such as (1,0,0), or `none`", vector)?;
        // A header in which every direction is `none` only says that it has no position.
        let has_position = directions.iter().any(|direction| !direction.is_nan());
        for (axis, direction) in axes.iter_mut().zip(directions) {
            axis.direction = cell_size(direction.length()).is_some().then_some(direction);
            if has_position && direction.is_nan() {
                axis.other_kind = Some("no direction in space".into());
            }
        }
    }
    if let Some(field) = header.field("kinds") {
        for (axis, kind) in axes.iter_mut().zip(field.items(count, "words", Some)?) {
            if !SPATIAL_KINDS.contains(&kind.to_ascii_lowercase().as_str()) {
                axis.other_kind = Some(format!("is of the kind {}", quoted(kind)));
            }
        }
    }
    if let Some(field) = header.field("units") {
        for (axis, unit) in axes.iter_mut().zip(field.items(count, "texts in quotes", Some)?) {
            axis.unit = unit.into();
        }
    }
    Ok(axes)
}

/// Returns the centre of the first cell, if every axis has a start and a spacing.
fn origin_from_mins(axes: &[Axis]) -> Option<DVec3> {
    let mut origin = [0.0; 3];
    for (coordinate, axis) in origin.iter_mut().zip(axes) {
        *coordinate = axis.min? + if axis.is_node_centred { 0.0 } else { axis.spacing? / 2.0 };
    }
    Some(origin.into())
}

/// Returns the x, y and z of a vector such as `1,0,0`. A space of two axes has a z of 0, and one of
/// four ends with time. `none` gives NaN, which is also how pynrrd may spell it.
fn vector(item: &str) -> Option<DVec3> {
    if item.eq_ignore_ascii_case("none") {
        return Some(DVec3::NAN);
    }
    let numbers: Vec<f64> =
        item.split(',').map(|x| x.trim().parse().ok()).collect::<Option<_>>()?;
    match numbers[..] {
        [x, y] => Some(DVec3::new(x, y, 0.0)),
        [x, y, z] | [x, y, z, _] => Some(DVec3::new(x, y, z)),
        _ => None,
    }
}

/// Returns the units of x, y and z.
fn space_units(field: &Field) -> Vec<String> {
    let words = field.value().split_whitespace().take(3);
    words.map(|word| word.trim_matches('"').into()).collect()
}

/// ITK, and so 3D Slicer, takes any space but these two to be left-posterior-superior (LPS), even that
/// of a header with only `spacings`. Doing the same puts an answer where they show its scan.
fn signs_to_ras(space: Option<&Field>) -> DVec3 {
    let name = space.map(Field::keyword).unwrap_or_default().replace([' ', '_'], "-");
    match name.strip_suffix("-time").unwrap_or(&name) {
        "right-anterior-superior" | "ras" | "rast" => DVec3::ONE,
        "left-anterior-superior" | "las" | "last" => DVec3::new(-1.0, 1.0, 1.0),
        _ => DVec3::new(-1.0, -1.0, 1.0),
    }
}
