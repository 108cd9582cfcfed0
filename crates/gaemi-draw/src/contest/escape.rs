//! The figure of an escape from a building.

use gaemi::Error;
use gaemi::format::escape::Case;
use gaemi::volume::Route;

use crate::figure::Figure;
use crate::figure::cell::{Background, Cell, Marker, MarkerKind};
use crate::figure::grid::Grid;
use crate::search::EscapeAnswer;

/// The floors of a building with the route through them, or with what a trapped start can reach.
/// It fails if memory runs out.
///
/// ```
/// use gaemi::format::escape;
/// use gaemi_draw::{Terminal, contest, search};
///
/// let case = escape::read("1 1 3\nS.E\n\n0 0 0\n".as_bytes()).next().unwrap()?;
/// let figure = contest::escape_figure(1, &case, &search::escape(&case)?)?;
/// assert_eq!(figure.title, "Case 1: Escaped in 2 minute(s).");
/// assert!(Terminal::new(80, false).figure(&figure).contains("S → E"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn escape_figure(number: usize, case: &Case, answer: &EscapeAnswer) -> Result<Figure, Error> {
    let volume = case.volume();
    let mut grid = Grid::from_fn(volume.shape(), '#', |cell| {
        if !volume.is_open(cell) {
            return Cell::of(Background::Wall);
        }
        Cell::of(match &answer.reach {
            Some(reach) if reach.distance(cell).is_some() => Background::Round(0),
            Some(_) => Background::Unreached,
            None => Background::Plain,
        })
    });
    let points = answer.route.as_ref().map(Route::points).unwrap_or_default();
    grid.set_route(points);
    let exit = Marker { is_missed: answer.route.is_none(), ..Marker::new(MarkerKind::Exit, 'E') };
    grid.cell_mut(case.start()).marker = Some(Marker::new(MarkerKind::Start, 'S'));
    grid.cell_mut(case.exit()).marker = Some(exit);

    let title = match &answer.route {
        Some(route) => format!("Case {number}: Escaped in {} minute(s).", route.length() as u64),
        None => format!("Case {number}: Trapped!"),
    };
    Figure::of_grid(title, grid, Vec::new()).with_route(points)
}
