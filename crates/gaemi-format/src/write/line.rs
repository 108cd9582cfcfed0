//! One route as a line for a spreadsheet, a GIS or a viewer of scans.

use std::io::{self, Write};

use glam::DVec3;

use super::element::invalid;
use crate::volume::Placement;
use gaemi_core::volume::{Route, World};

/// The points of one route, and the space that they are in.
///
/// ```
/// use gaemi::format::volume::Placement;
/// use gaemi::format::write::Line;
/// use gaemi::volume::{Options, Volume};
///
/// let affine = [[2., 0., 0., 10.], [0., 2., 0., 0.], [0., 0., 2., 0.], [0., 0., 0., 1.]];
/// let scan = Volume::from_fn([3, 1, 1], |_| true)?.with_affine(affine)?;
/// let route = scan.route([0, 0, 0], [2, 0, 0], &Options::new())?.found().unwrap();
///
/// let mut table = Vec::new();
/// Line::of_route(&route, &Placement::of(scan.frame())).csv(&mut table)?;
/// assert_eq!(table, b"x,y,z\n10,0,0\n14,0,0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Line {
    /// In the world if the space has a place there, and else in its own indices.
    points: Vec<[f64; 3]>,
    /// The names of the coordinates that count, which are the first.
    names: Vec<&'static str>,
    /// Where a viewer shows indices: the step along each axis, and the first cell.
    display: Option<([DVec3; 3], DVec3)>,
    is_scan: bool,
    /// The name of the map's CRS, or why it has none.
    crs: Result<String, &'static str>,
    /// The length and the cost.
    figures: [f64; 2],
}

impl Line {
    /// Returns the line of a route through the volume that `placement` is of.
    pub fn of_route(route: &Route, placement: &Placement) -> Self {
        let centres = || route.points().iter().map(|cell| cell.map(|index| index as f64)).collect();
        let points = route.corners().map_or_else(centres, Vec::from);
        Self::in_volume(points, [route.length(), route.cost()], placement)
    }

    /// As [`Self::of_route`], for a route's `points` and its length and cost.
    #[doc(hidden)]
    pub fn in_volume(mut points: Vec<[f64; 3]>, figures: [f64; 2], placement: &Placement) -> Self {
        let frame = placement.frame;
        if let Some(axes) = frame.world_axes() {
            points.iter_mut().for_each(|point| *point = frame.to_world(*point).unwrap_or(*point));
            return Self::in_world(points, axes, figures, placement);
        }
        for point in &mut points {
            point.rotate_left(frame.first_axis());
        }
        let names = if frame.names().is_empty() { &["i", "j", "k"] } else { frame.names() };
        Self {
            names: names[..frame.axes()].into(),
            display: Some(placement.display()),
            ..Self::in_world(points, 3, figures, placement)
        }
    }

    /// Returns the line through `points`, of which the first `axes` coordinates count. They are in
    /// the world of `placement`, or in that of a mesh if it has none.
    #[doc(hidden)]
    pub fn in_world(
        points: Vec<[f64; 3]>,
        axes: usize,
        figures: [f64; 2],
        placement: &Placement,
    ) -> Self {
        Self {
            points,
            names: ["x", "y", "z"][..axes].into(),
            display: None,
            is_scan: placement.is_scan(),
            crs: crs_name(placement),
            figures,
        }
    }

    /// Returns the coordinates of each point, as [`Self::csv`] has them.
    pub fn points(&self) -> impl Iterator<Item = &[f64]> {
        self.points.iter().map(|point| &point[..self.names.len()])
    }

    /// Writes a table with a point in each row: `x,y` on a map, and `x,y,z` in a scan. Without a place
    /// in the world they are the indices, under the names of their axes or else `i,j,k`.
    ///
    /// # Errors
    /// Those of `output`.
    pub fn csv(&self, mut output: impl Write) -> io::Result<()> {
        writeln!(output, "{}", self.names.join(","))?;
        self.points().try_for_each(|point| writeln!(output, "{}", joined(point, ",")))
    }

    /// Writes a GeoJSON FeatureCollection with one LineString, which has the route's `length` and
    /// `cost`. It is in the map's own CRS, which its `crs` names.
    ///
    /// # Errors
    /// Those of `output`, or [`InvalidInput`](io::ErrorKind::InvalidInput) if the route is on no map,
    /// or the map's CRS has no name.
    pub fn geojson(&self, mut output: impl Write) -> io::Result<()> {
        let crs = self.crs.as_ref().map_err(|&reason| invalid(reason))?;
        writeln!(output, r#"{{"type": "FeatureCollection","#)?;
        writeln!(output, r#" "crs": {{"type": "name", "properties": {{"name": "{crs}"}}}},"#)?;
        if self.points.is_empty() {
            return writeln!(output, r#" "features": []}}"#);
        }
        let [length, cost] = self.figures;
        writeln!(output, r#" "features": [{{"type": "Feature","#)?;
        writeln!(output, r#"  "properties": {{"length": {length:?}, "cost": {cost:?}}},"#)?;
        write!(output, r#"  "geometry": {{"type": "LineString", "coordinates": ["#)?;
        // A LineString needs two points.
        let again = self.points().filter(|_| self.points.len() == 1);
        for (index, point) in self.points().chain(again).enumerate() {
            write!(output, "{}\n   [{}]", if index == 0 { "" } else { "," }, joined(point, ", "))?;
        }
        writeln!(output, "]}}}}]}}")
    }

    /// Writes a polyline in VTK's legacy format. Its title tells 3D Slicer that a scan's points are
    /// in RAS. Without a place in the world, they lie over a field that is saved as NIfTI.
    ///
    /// # Errors
    /// Those of `output`.
    pub fn vtk(&self, mut output: impl Write) -> io::Result<()> {
        let space = if self.is_scan { " SPACE=RAS" } else { "" };
        let count = self.points.len();
        writeln!(output, "# vtk DataFile Version 3.0\nA route from gaemi.{space}\nASCII")?;
        writeln!(output, "DATASET POLYDATA\nPOINTS {count} double")?;
        for &point in &self.points {
            let shown = self.display.map_or(point, |(steps, origin)| {
                (0..3).fold(origin, |sum, axis| sum + steps[axis] * point[axis]).into()
            });
            writeln!(output, "{}", joined(&shown, " "))?;
        }
        if count > 0 {
            write!(output, "LINES 1 {}\n{count}", count + 1)?;
            (0..count).try_for_each(|index| write!(output, " {index}"))?;
        }
        writeln!(output)
    }
}

fn joined(point: &[f64], separator: &str) -> String {
    // Adding 0 turns -0 into 0.
    point.iter().map(|number| (number + 0.0).to_string()).collect::<Vec<_>>().join(separator)
}

/// Returns the name of the map's CRS, as the inside of a JSON string.
fn crs_name(placement: &Placement) -> Result<String, &'static str> {
    let world = placement.frame.place().map(|place| place.world);
    let (Some(World::Map { .. }), Some(map)) = (world, &placement.map) else {
        return Err(
            "GeoJSON needs a map, such as a GeoTIFF, and the input is none; expected .csv or .vtk",
        );
    };
    let plain = |wkt: &str| wkt.replace(|c: char| c.is_control() || c == '\\', " ");
    let by_number = map.crs.epsg().map(|code| format!("urn:ogc:def:crs:EPSG::{code}"));
    by_number.or_else(|| Some(plain(map.crs.wkt()?).replace('"', "\\\""))).ok_or(
        "GeoJSON must name its CRS, and the map gives none, or none with an EPSG number; expected \
         .csv, whose layer can take the raster's CRS",
    )
}
