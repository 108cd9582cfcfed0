//! Figures of a level's check and of its route. The answer must be about that level.

use gaemi::format::level::{CheckAnswer, RouteAnswer};
use gaemi::level::{Lock, Route, Tile};
use gaemi::{Error, Outcome};

use super::blame::blamed_cells;
use super::named::{NamedLevel, Role};
use super::places::label_places;
use super::report::verdict;
use super::stuck;
use crate::figure::Figure;
use crate::figure::cell::{Arrow, Background};
use crate::figure::grid::Grid;
use crate::figure::links::{self, Group, is_jump};
use crate::figure::tiles::{Framing, Tiles};
use crate::text::counted;

/// A longer number would not fit beside its marker.
const MOST_NUMBERED: usize = 999;
/// The most numbered cells that a note lists.
const MOST_LISTED: usize = 60;

/// The level shaded by the round in which each part opens, with what is to blame set apart. A
/// soft-lock has its doors numbered, and the walk that gets stuck drawn over it.
///
/// The [crate's own page](crate) has an example.
pub fn check_figure(level: &NamedLevel, answer: &CheckAnswer, framing: Framing) -> Figure {
    let check = &answer.check;
    let mut tiles = Tiles::new(level.level(), level.contents.legend(), framing);
    let walk = answer.stuck_route.as_ref().map_or(&[][..], Route::points);
    let mut grid = tiles.grid_around(walk, |cell| {
        check.round_of(cell).map_or(Background::Unreached, Background::Round)
    });
    let mut notes = Vec::new();
    if let Some(route) = &answer.stuck_route {
        grid.set_route_with_jumps(route.points(), |from, to| is_jump(level.level(), from, to));
        grid.cell_mut(route.points()[route.length()]).arrow = Some(Arrow::Stuck);
        grid.route_noun = "walk that gets stuck";
        notes.extend(stuck::sentence(level, answer));
    }
    if let Some(doors) = check.soft_lock() {
        if let Some(list) = number_cells(&mut grid, &mut tiles, doors) {
            notes.push(format!("Stuck after opening the numbered doors: {list}"));
        }
        notes.push("The rounds, and what is missed, are those of a game that wins.".into());
    }
    for (at, blame) in blamed_cells(level.level(), answer) {
        let cell = grid.cell_mut(at);
        // In a block, the first blame stays.
        if cell.blame.is_none() {
            tiles.mark(cell, at);
            cell.blame = Some(blame);
        }
    }
    notes.extend(legend_notes(level, &mut tiles));
    notes.push(label_places(&mut grid, level));
    Figure::of_grid(format!("{}: {}", level.title(), verdict(check)), grid, notes)
}

/// The level with the best route of `answer` and its numbered pick-ups, or `None` if it has no route.
/// Fails if memory runs out.
///
/// ```
/// use gaemi::format::level::{Legend, read};
/// use gaemi::level::Options;
/// use gaemi_draw::{Framing, Terminal};
/// use gaemi_draw::level::{NamedLevel, route_figure};
///
/// let contents = read("a@.A>".as_bytes(), &Legend::default())?;
/// let hall = NamedLevel { file: "hall".into(), contents };
/// let answer = hall.contents.route(&Options::new())?;
///
/// let figure = route_figure(&hall, &answer, Framing::Cropped)?.unwrap();
/// assert_eq!(figure.title, "hall: 5 steps");
/// assert!(Terminal::new(80, false).figure(&figure).contains("Pick-ups: 1:a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn route_figure(
    level: &NamedLevel,
    answer: &RouteAnswer,
    framing: Framing,
) -> Result<Option<Figure>, Error> {
    let Some(route) = answer.best() else { return Ok(None) };
    let mut tiles = Tiles::new(level.level(), level.contents.legend(), framing);
    let mut grid = tiles.grid_around(route.points(), |_| Background::Plain);
    grid.set_route_with_jumps(route.points(), |from, to| is_jump(level.level(), from, to));

    let mut notes = Vec::new();
    if let Some(list) = number_cells(&mut grid, &mut tiles, &pick_ups(level, route)) {
        notes.push(format!("Pick-ups: {list}"));
    }
    notes.extend(legend_notes(level, &mut tiles));
    notes.push(label_places(&mut grid, level));

    let caveat = if matches!(answer.outcome, Outcome::Found(_)) { "" } else { ", the best found" };
    let title = format!("{}: {}{caveat}", level.title(), counted(route.length(), "step"));
    Figure::of_grid(title, grid, notes).with_route(route.points()).map(Some)
}

/// The level as it was read, for one that has no answer.
pub fn plain_figure(level: &NamedLevel, framing: Framing) -> Figure {
    let mut tiles = Tiles::new(level.level(), level.contents.legend(), framing);
    let grid = tiles.grid(|_| Background::Plain);
    let notes = legend_notes(level, &mut tiles);
    Figure::of_grid(format!("{}: as it was read", level.title()), grid, notes)
}

/// The cells of the first keys and treasures that `route` takes, in their order.
fn pick_ups(level: &NamedLevel, route: &Route) -> Vec<[usize; 3]> {
    let mut cells = Vec::new();
    for &step in route.events() {
        let here = route.points()[step];
        for cell in [here].into_iter().chain(level.level().keys_beside(here)) {
            let mut items = level.tiles(cell, Role::Item);
            if items.any(|tile| tile != Tile::Exit) && !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        if cells.len() >= MOST_NUMBERED {
            break;
        }
    }
    cells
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
        tiles.mark(cell, at);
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

/// Notes on what the cells alone do not show, by which a designer can tell a wrong legend.
fn legend_notes(level: &NamedLevel, tiles: &mut Tiles) -> Vec<String> {
    let mut notes = Vec::new();
    let mut locks = tiles.locks_drawn();
    // In text, the designer has chosen the symbols, and knows them.
    locks.retain(|&lock| level.is_from_editor() || level.level().need(lock) > 1);
    if !locks.is_empty() {
        let entries: Vec<_> = locks.iter().map(|&lock| lock_entry(level, tiles, lock)).collect();
        notes.push(format!("Locks: {}.", entries.join(", ")));
    }
    // The groups after these repeat their letters.
    for group in tiles.link_groups().iter().take(links::LETTERS.len()) {
        notes.push(link_note(level, group));
    }
    notes
}

/// Such as `g/G gem (3 keys)`.
fn lock_entry(level: &NamedLevel, tiles: &mut Tiles, lock: Lock) -> String {
    let key = tiles.symbol(Tile::Key(lock));
    let door = tiles.symbol(Tile::Door(lock));
    let entry = format!("{key}/{door} {}", level.lock_name(lock));
    match level.level().need(lock) {
        1 => entry,
        need => format!("{entry} ({need} keys)"),
    }
}

fn link_note(level: &NamedLevel, group: &Group) -> String {
    let from = level.position(group.first.from());
    let to = level.position(group.first.to());
    let kind = if group.first.is_forced() { "Forced link" } else { "Link" };
    let letter = group.letter;
    if group.is_two_way {
        format!("{kind} {letter} joins {from} and {to}.")
    } else if group.link_count == 1 {
        format!("{kind} {letter} leads from {from} to {to}.")
    } else {
        format!("{kind} {letter} leads from {} cells to {to}.", group.link_count)
    }
}
