//! The mesh that a command works on: its file, its closed faces, and places on it.

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use gaemi::format::surface;
use gaemi::surface::{Location, Mesh, Repairs};

use crate::args::{Closed, List};
use crate::commands::batch;
use crate::failure::Failure;
use crate::input::Input;
use crate::number::{Digits, counted};
use crate::report;

/// An end is far from the surface beyond this share of the mesh's diagonal.
const FAR: f64 = 0.01;

#[derive(Args)]
pub(super) struct SpaceArgs {
    /// An OBJ, STL, PLY or OFF file [default: standard input]
    pub(super) file: Option<PathBuf>,

    /// With `floor`, a route may not cross the faces in the mesh's lowest z plane
    #[arg(long, value_name = "FACES", default_value = "none", help_heading = "Mesh")]
    closed: Closed,

    /// A list of the faces that a route may not cross, by their numbers from 0
    #[arg(long, value_name = "FILE", help_heading = "Mesh")]
    closed_faces: Option<PathBuf>,

    /// Join vertices this close, or keep the file's connections with `none` [default: 1e-12 of the
    /// largest coordinate]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, help_heading = "Mesh")]
    weld: Option<Weld>,
}

#[derive(Clone, Copy)]
struct Weld(Option<f64>);

impl FromStr for Weld {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(distance @ 0.0..f64::INFINITY) => Ok(Self(Some(distance))),
            _ if text == "none" => Ok(Self(None)),
            _ => Err("expected a distance of 0 or more, or `none`"),
        }
    }
}

/// A location as it is typed: `1.5,0,-2` or `vertex:17`.
#[derive(Clone)]
pub(super) struct Typed {
    text: String,
    location: Location,
}

impl FromStr for Typed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let point = || text.parse::<List<f64>>().ok()?.0.try_into().ok().map(Location::Point);
        let location = match text.trim().strip_prefix("vertex:") {
            Some(number) => number.trim().parse().ok().map(Location::Vertex),
            None => point(),
        };
        let fault = "expected three coordinates, as in `1.5,0,-2`, or a vertex, as in `vertex:17`";
        Ok(Self { text: text.into(), location: location.ok_or(fault)? })
    }
}

pub(super) struct Space {
    name: String,
    pub(super) mesh: Mesh,
}

impl SpaceArgs {
    /// Whether points that coincide are joined.
    pub(super) fn is_welded(&self) -> bool {
        !matches!(self.weld, Some(Weld(None)))
    }

    pub(super) fn load(&self) -> Result<Space, Failure> {
        crate::input::check_stdin_is_read_once(
            self.file.as_deref(),
            "--closed-faces",
            self.closed_faces.as_deref(),
        )?;
        let Input { name, source, .. } = Input::open(self.file.as_deref())?;
        let contents = surface::read(source).map_err(|error| Failure::reading(&name, &error))?;
        report::warnings(&name, contents.warnings());
        let mut builder = contents.into_builder().floor_closed(self.closed == Closed::Floor);
        if let Some(path) = &self.closed_faces {
            let read = |source| surface::face_numbers(source, builder.face_count());
            let faces = batch::read_all(path, read, |_, face| Ok(face))?;
            builder = builder.closed_faces(faces);
        }
        builder = self.weld.into_iter().fold(builder, |builder, Weld(distance)| match distance {
            Some(distance) => builder.weld(distance),
            None => builder.weld_none(),
        });
        let mesh = builder.finish().map_err(|error| Failure::about(&name, error))?;
        mended(mesh.repairs()).inspect(|line| report::note(&name, line));
        if self.closed == Closed::Floor && mesh.repairs().closed_faces() == 0 {
            report::warning(&name, None, "no face lies in the lowest z plane, so none is closed");
        }
        Ok(Space { name, mesh })
    }
}

fn mended(repairs: Repairs) -> Option<String> {
    // Closing faces leaves vertices unused, and that is no fault.
    let unused = if repairs.closed_faces() == 0 { repairs.unused_vertices() } else { 0 };
    let parts = [
        ("welded", repairs.welded_vertices(), "vertex"),
        ("dropped", repairs.duplicate_faces(), "duplicate face"),
        ("dropped", repairs.collapsed_faces(), "collapsed face"),
        ("joined the faces at", repairs.non_manifold_edges(), "non-manifold edge"),
        ("skipped", unused, "unused vertex"),
    ];
    let parts = parts.into_iter().filter(|&(_, count, _)| count > 0);
    let parts: Vec<_> =
        parts.map(|(verb, count, noun)| format!("{verb} {}", counted(count, noun))).collect();
    (!parts.is_empty()).then(|| format!("mended: {}", parts.join(", ")))
}

pub(super) fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2])
}

impl Space {
    /// A warning, if `location` is far from the open surface.
    pub(super) fn check(&self, location: Location) -> Result<Option<String>, gaemi::Error> {
        let (nearest, [low, high]) = (self.mesh.nearest(location)?, self.mesh.bounds());
        let gap = match location {
            Location::Point(point) => distance(point, nearest),
            Location::Vertex(vertex) => distance(self.mesh.vertices()[vertex], nearest),
            _ => 0.0,
        };
        let (gap_text, to) = (Digits::default().format(gap), Digits::default().point(nearest));
        Ok((gap > FAR * distance(low, high))
            .then(|| format!("this is {gap_text} from the open surface, and was moved to {to}")))
    }

    /// The location given with `flag`.
    pub(super) fn end(&self, flag: &str, typed: &Typed) -> Result<Location, Failure> {
        let about = |cause: String| format!("{flag} {}: {cause}", typed.text);
        let warning = self
            .check(typed.location)
            .map_err(|error| Failure::about(&self.name, about(error.to_string())))?;
        warning.inspect(|warning| report::warning(&self.name, None, &about(warning.clone())));
        Ok(typed.location)
    }
}
