//! A figure in parts, for a page that lays them out itself, over pictures of its own.

use glam::DVec2;

use crate::figure::{Body, Figure};
use crate::svg::{document, elements};
use crate::vector::grid::{floors_apart, legend_apart};

/// The side of a drawn cell, and of the box round a sample of the legend.
const SIDE: f64 = 28.0;

/// A figure of a grid, without paper or title. Only its SVG documents are escaped.
pub struct Board {
    /// In the input's order.
    pub floors: Vec<BoardFloor>,
    /// An SVG document of each sample, and its meaning.
    pub legend: Vec<(String, String)>,
    /// What the drawing leaves out.
    pub omissions: Vec<String>,
}

/// One floor of a [`Board`].
pub struct BoardFloor {
    /// The input's floor, or the first of those that it stands for.
    pub number: usize,
    /// It may be empty.
    pub name: String,
    /// The input's columns and rows that the document covers. With blocks, the input may have fewer.
    pub size: [usize; 2],
    /// An SVG document.
    pub svg: String,
}

impl Board {
    /// Returns `None` if `figure` shows no grid. That of a level must be [whole](crate::Framing::Whole).
    pub fn of(figure: &Figure) -> Option<Self> {
        let Body::Grid(grid) = &figure.body else { return None };
        let floors = grid.floors.iter().zip(floors_apart(grid, SIDE)).map(|(floor, shapes)| {
            let drawn = [floor.columns.len(), floor.rows.len()];
            let size = DVec2::from(drawn.map(|len| len as f64)) * SIDE;
            BoardFloor {
                number: floor.input.start,
                name: floor.name.clone(),
                size: drawn.map(|len| len * grid.block_side),
                svg: document(DVec2::ZERO, size, &elements(&shapes)),
            }
        });
        let size = DVec2::splat(SIDE);
        let legend = legend_apart(grid)
            .map(|(shapes, meaning)| (document(-size / 2.0, size, &elements(&shapes)), meaning));
        Some(Self {
            floors: floors.collect(),
            legend: legend.collect(),
            omissions: grid.omissions(),
        })
    }
}
