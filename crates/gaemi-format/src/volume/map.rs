//! A raster's grid on a map, and what its CRS means for lengths.

use glam::DVec3;

use super::crs::{Crs, Map};
use super::geometry::{Geometry, cell_size, shown};
use crate::message::Message;
use gaemi_core::volume::{Place, Projection, World};

/// Where a raster's cells lie.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// The step from one row to the next.
    pub(super) down: DVec3,
    /// The step from one column to the next.
    pub(super) across: DVec3,
    /// The outer corner of the first cell.
    pub(super) corner: Option<DVec3>,
}

/// Returns a point on a map.
pub(super) fn point(x: f64, y: f64) -> DVec3 {
    DVec3::new(x, y, 0.0)
}

impl Grid {
    /// Returns the grid with GDAL's six numbers.
    pub(super) fn of_transform([x, a, b, y, c, d]: [f64; 6]) -> Self {
        Self { down: point(b, d), across: point(a, c), corner: Some(point(x, y)) }
    }

    /// Returns the grid whose first cell has its centre where this one has its corner.
    #[cfg(feature = "tiff")]
    pub(super) fn centred_on_corner(self) -> Self {
        Self { corner: self.corner.map(|centre| centre - (self.down + self.across) / 2.0), ..self }
    }

    pub(super) fn geometry(self, crs: Crs) -> Geometry {
        let Self { down, across, corner } = self;
        let steps = [DVec3::ZERO, down, across];
        let has_other_angles = crs.has_other_angles();
        let projection = if has_other_angles { Projection::Planar } else { crs.projection() };
        let may_be_degrees = |DVec3 { x, y, .. }| {
            crs.is_missing() && x.abs() <= 361.0 && y.abs() <= 91.0 && across.length() < 1.0
        };
        let needs_metres = |fault: &str| {
            Message::from(format!("{fault}; expected the metres of a cell as ")).option("spacing")
        };
        let flaw = if has_other_angles {
            Some(needs_metres("the raster's coordinates are angles, but not degrees on the Earth"))
        } else if projection != Projection::Planar {
            // This holds only where the frame cannot be laid on the globe.
            Some(needs_metres(
                "the raster is in degrees or Web Mercator, but is 3D or has no place",
            ))
        } else if corner.is_some_and(may_be_degrees) {
            let sizes = shown([down, across].map(|step| Some(step.length())));
            let message =
                needs_metres("the raster names no CRS, and its coordinates may be degrees");
            Some(message.text(", or else ").option_set_to("spacing", sizes))
        } else {
            None
        };
        let world = World::Map { epsg: crs.epsg(), projection };
        Geometry {
            sizes: steps.map(|step| cell_size(step.length())),
            unit: crs.unit(),
            value_unit: crs.height_unit(),
            flaw,
            place: corner.map(|corner| Place {
                steps,
                origin: corner + (down + across) / 2.0,
                world,
            }),
            map: corner.map(|corner| Map { corner, crs }),
            ..Geometry::default()
        }
    }
}
