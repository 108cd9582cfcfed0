//! A placement in plain values, as Python gives them for an array and keeps them in a pickle.

use glam::DVec3;

use super::affine::{ALIGNED, Affines};
use super::crs::Crs;
use super::geometry::{Geometry, Order, cell_size};
use super::layout::Layout;
use super::map::Grid;
use super::options::Options;
use super::placement::Placement;
use crate::Error;
use gaemi_core::unit;
use gaemi_core::volume::World;

/// What is said of an array's frame. It is checked as a file's own account is.
#[derive(Clone, Debug, Default)]
pub struct Stated {
    /// The axes' names in index order, such as `yx`.
    pub names: Option<String>,
    /// The size of a cell, in place of the one that follows from its place.
    pub spacing: Option<Vec<f64>>,
    /// The unit of the cell size.
    pub unit: Option<String>,
    /// For a scan, the step along each of its axes and the centre of the first cell.
    pub scan: Option<[[f64; 3]; 4]>,
    /// For a map, GDAL's six numbers, with the first index as the row.
    pub map: Option<([f64; 6], Crs)>,
}

impl Stated {
    /// Returns the placement of an array with these `sides`.
    ///
    /// # Errors
    /// If its cells cannot be measured.
    pub fn placement(&self, sides: &[usize]) -> Result<Placement, Error> {
        let unit = self.unit.as_deref().and_then(unit::symbol);
        let affines = self.scan.map(|columns| {
            let [first, second, third, origin] = columns.map(DVec3::from);
            Affines::new([first, second, third], origin, ALIGNED, unit)
        });
        let mut geometry = match (&affines, &self.map) {
            (Some(affines), _) => affines.geometry(&affines.sizes.map(cell_size)[..sides.len()]),
            (_, Some((transform, crs))) => Grid::of_transform(*transform).geometry(crs.clone()),
            _ => Geometry::default(),
        };
        geometry.order = Order::Unknown;
        let options =
            Options { axes: self.names.clone(), spacing: self.spacing.clone(), ..Options::new() };
        let mut frame = geometry.frame(&Layout::new(sides)?, &options)?;
        if let (Some(sizes), Some(_)) = (&self.spacing, unit) {
            frame = frame.with_cell_size(sizes, unit).unwrap_or(frame);
        }
        Ok(Placement { frame, affines, map: geometry.map })
    }

    /// Returns what gives this `placement` again.
    pub fn of(placement: &Placement) -> Self {
        let frame = placement.frame;
        let scan = frame.place().filter(|place| place.world == World::Scanner).map(|mut place| {
            place.steps.rotate_left(frame.first_axis());
            let [first, second, third] = place.steps;
            [first, second, third, place.origin].map(Into::into)
        });
        let map = frame.place().zip(placement.map.as_ref()).map(|(place, map)| {
            let [_, down, across] = place.steps;
            ([map.corner.x, across.x, down.x, map.corner.y, across.y, down.y], map.crs.clone())
        });
        Self {
            names: Some(frame.names().concat()).filter(|names| !names.is_empty()),
            spacing: frame.cell_size().map(Into::into),
            unit: frame.unit().map(Into::into),
            scan,
            map,
        }
    }
}
