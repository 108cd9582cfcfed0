//! Figures of a level's check and of its route.
//!
//! Each takes the level's `name` for its title, and the `legend` whose symbols it is drawn in. The
//! answer must be about that `level`.

use gaemi::Error;
use gaemi::format::level::Legend;
use gaemi::level::{Cause, Check, Level, Route, Tile, Verdict};

use crate::figure::Figure;
use crate::figure::cell::Background;
use crate::figure::grid::Grid;
use crate::figure::tiles::Tiles;
use crate::text::counted;

/// A longer number would not fit beside its marker.
const MOST_NUMBERED: usize = 999;
/// The most numbered cells that a note lists.
const MOST_LISTED: usize = 60;

/// What a check found, in words that can follow the level's name.
pub fn verdict(check: &Check) -> &'static str {
    match (check.is_winnable(), check.can_get_stuck()) {
        (Some(true), Some(false)) => "can be won, and a player can never get stuck",
        (Some(true), Some(true)) => "can be won, but a player can get stuck",
        (Some(true), None) => "can be won, but it is not known whether a player can get stuck",
        (Some(false), _) => "cannot be won",
        (None, _) => "it is not known whether it can be won",
    }
}

/// A verdict as programs read it, in JSON and in Python.
pub fn status_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Safe => "safe",
        Verdict::SoftLock => "soft-lock",
        Verdict::Unwinnable => "unwinnable",
        Verdict::Stopped => "budget",
    }
}

/// Why a door stays shut, as programs read it.
pub fn cause_name(cause: Cause) -> &'static str {
    match cause {
        Cause::NoKey => "no-key",
        Cause::KeyBehindOwnDoor => "key-behind-own-door",
        Cause::TooFewKeys => "too-few-keys",
        _ => "key-out-of-reach",
    }
}

/// The level shaded by the round in which each part opens, with the doors of a soft-lock numbered.
///
/// The [crate's own page](crate) has an example.
pub fn check_figure(name: &str, level: &Level, legend: &Legend, check: &Check) -> Figure {
    let mut tiles = Tiles::new(level, legend);
    let mut grid =
        tiles.grid(|cell| check.round_of(cell).map_or(Background::Unreached, Background::Round));
    let mut notes = Vec::new();
    if let Some(doors) = check.soft_lock() {
        if let Some(list) = number_cells(&mut grid, &mut tiles, doors) {
            notes.push(format!("Stuck after opening the numbered doors: {list}"));
        }
        notes.push("The rounds, and what is missed, are those of a game that wins.".into());
    }
    Figure::of_grid(format!("{name}: {}", verdict(check)), grid, notes)
}

/// The level with a route through it, whose pick-ups are numbered. Unless the route `is_shortest`
/// for certain, the title calls it the best found. It fails if memory runs out.
///
/// ```
/// use gaemi::format::level::{Legend, read};
/// use gaemi::level::Options;
/// use gaemi_draw::{Terminal, level};
///
/// let legend = Legend::default();
/// let hall = read("a@.A>".as_bytes(), &legend)?.into_level();
/// let route = hall.route(&Options::new())?.found().unwrap();
///
/// let figure = level::route_figure("hall", &hall, &legend, &route, true)?;
/// assert_eq!(figure.title, "hall: 5 steps");
/// assert!(Terminal::new(80, false).figure(&figure).contains("Pick-ups: 1:a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn route_figure(
    name: &str,
    level: &Level,
    legend: &Legend,
    route: &Route,
    is_shortest: bool,
) -> Result<Figure, Error> {
    let mut tiles = Tiles::new(level, legend);
    let mut grid = tiles.grid(|_| Background::Plain);
    grid.set_route(route.points());

    let events = route.events().iter().map(|&step| route.points()[step]);
    let is_pick_up = |cell: &[usize; 3]| matches!(level.tile(*cell), Tile::Key(_) | Tile::Treasure);
    let pick_ups: Vec<_> = events.filter(is_pick_up).take(MOST_NUMBERED).collect();
    let mut notes = Vec::new();
    if let Some(list) = number_cells(&mut grid, &mut tiles, &pick_ups) {
        notes.push(format!("Pick-ups: {list}"));
    }

    let doubt = if is_shortest { "" } else { ", the best found" };
    let title = format!("{name}: {}{doubt}", counted(route.length(), "step"));
    Figure::of_grid(title, grid, notes).with_route(route.points())
}

/// Numbers `cells` on the grid, and lists them, as in `1:a 2:$`, if there are any.
fn number_cells(grid: &mut Grid, tiles: &mut Tiles, cells: &[[usize; 3]]) -> Option<String> {
    if cells.is_empty() {
        return None;
    }
    let mut listed = Vec::new();
    for (number, &at) in (1..=MOST_NUMBERED).zip(cells) {
        // The grid may show another marker of the block there, or none, or this one as missed.
        let cell = grid.cell_mut(at);
        cell.marker = tiles.marker_at(at);
        cell.number = Some(number);
        if let Some(marker) = cell.marker
            && number <= MOST_LISTED
        {
            listed.push(format!("{number}:{}", marker.symbol));
        }
    }
    let more = if cells.len() > MOST_LISTED { " and more" } else { "" };
    Some(listed.join(" ") + more)
}
