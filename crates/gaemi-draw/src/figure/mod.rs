//! What a figure holds, apart from how a picture or a terminal shows it.

pub(crate) mod axis;
pub(crate) mod cell;
pub(crate) mod chart;
pub(crate) mod grid;
pub(crate) mod legend;
pub(crate) mod links;
pub(crate) mod tiles;
pub(crate) mod wireframe;

use chart::Chart;
use gaemi::{Error, memory};
use grid::Grid;
use wireframe::Wireframe;

/// A drawing with a title and notes, for [`svg`](crate::svg()) or
/// [`Terminal::figure`](crate::Terminal::figure).
pub struct Figure {
    /// The line above the drawing. It may hold users' text, which is escaped when it is drawn.
    pub title: String,
    /// The route, in the input's own coordinates. It is empty if there is none.
    pub route: Vec<[f64; 3]>,
    pub(crate) body: Body,
    /// The paragraphs below the drawing, which are escaped as the title is.
    pub(crate) notes: Vec<String>,
}

pub(crate) enum Body {
    Chart(Chart),
    Grid(Grid),
    /// Side by side.
    Wireframes(Vec<Wireframe>),
}

impl Figure {
    /// After the given `notes` it says what the grid leaves out.
    pub(crate) fn of_grid(title: String, grid: Grid, mut notes: Vec<String>) -> Self {
        notes.extend(grid.omissions());
        Self { title, route: Vec::new(), body: Body::Grid(grid), notes }
    }

    /// Keeps every cell of a route, for the formats that hold coordinates.
    pub(crate) fn with_route(self, cells: &[[usize; 3]]) -> Result<Self, Error> {
        let route = memory::collect(cells.iter().map(|cell| cell.map(|index| index as f64)))?;
        Ok(Self { route, ..self })
    }
}
