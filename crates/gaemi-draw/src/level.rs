//! Figures of a level's check and of its route.

use gaemi::format::level::Legend;
use gaemi::level::{self, Check, Level, Tile};

use super::board::{Board, Cell, Ground, Kind, Thing};
use super::{Body, Figure, palette};
use crate::text::counted;

pub(crate) fn figure(
    title: String,
    board: Board,
    notes: Vec<String>,
    points: &[[usize; 3]],
) -> Figure {
    let notes = notes.into_iter().chain(board.reductions()).collect();
    let line = points.iter().map(|point| point.map(|index| index as f64)).collect();
    Figure { title, body: Body::Board(board), notes, route: line }
}

pub(crate) fn thing(kind: Kind, symbol: char, is_missed: bool) -> Thing {
    let colour = match kind {
        Kind::Start => palette::START,
        Kind::Exit => palette::INK,
        _ => palette::WHITE,
    };
    Thing { kind, symbol, colour, is_missed }
}

/// `ground` is asked about each cell that is not wall.
pub(crate) fn level_board(
    level: &Level,
    legend: &Legend,
    wall: char,
    ground: impl Fn([usize; 3]) -> Ground,
) -> (Board, impl Fn([usize; 3]) -> Cell) {
    let symbols = std::cell::RefCell::new(std::collections::HashMap::new());
    let cell = move |at| {
        let tile = level.tile(at);
        let ground = if tile == Tile::Wall { Ground::Wall } else { ground(at) };
        let (kind, lock) = match tile {
            Tile::Start => (Kind::Start, None),
            Tile::Exit => (Kind::Exit, None),
            Tile::Treasure => (Kind::Treasure, None),
            Tile::Stairs => (Kind::Stairs, None),
            Tile::Key(lock) => (Kind::Key, Some(lock)),
            Tile::Door(lock) => (Kind::Door, Some(lock)),
            _ => return Cell { ground, ..Cell::default() },
        };
        let symbol = *symbols
            .borrow_mut()
            .entry(tile)
            .or_insert_with(|| legend.symbol(tile).filter(|c| !c.is_control()).unwrap_or('?'));
        let mut thing = thing(kind, symbol, ground == Ground::Unreached && kind != Kind::Stairs);
        thing.colour = lock.map_or(thing.colour, |lock| palette::lock(lock.index()));
        Cell { ground, thing: Some(thing), ..Cell::default() }
    };
    (Board::new(level.shape(), wall, &cell), cell)
}

/// Numbers `cells` on the board, and lists them under a `heading`.
fn number(
    board: &mut Board,
    cell: impl Fn([usize; 3]) -> Cell,
    cells: &[[usize; 3]],
    heading: &str,
) -> Vec<String> {
    const MOST_LISTED: usize = 60;
    let mut words = Vec::new();
    for (&at, number) in cells.iter().zip(1..1000) {
        let thing = cell(at).thing.map(|thing| Thing { is_missed: false, ..thing });
        (board.at(at).thing, board.at(at).number) = (thing, Some(number));
        words.extend(
            thing
                .filter(|_| number <= MOST_LISTED)
                .map(|thing| format!("{number}:{}", thing.symbol)),
        );
    }
    let more = if cells.len() > MOST_LISTED { " and more" } else { "" };
    (!cells.is_empty())
        .then(|| format!("{heading}: {}{more}", words.join(" ")))
        .into_iter()
        .collect()
}

fn wall_of(legend: &Legend) -> char {
    legend.symbol(Tile::Wall).filter(char::is_ascii_graphic).unwrap_or('#')
}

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

/// The figure of a check. Its title begins with the level's `name`.
pub fn check_figure(name: &str, level: &Level, legend: &Legend, check: &Check) -> Figure {
    let title = format!("{name}: {}", verdict(check));
    let ground = |cell| check.round_of(cell).map_or(Ground::Unreached, Ground::Round);
    let (mut board, cell) = level_board(level, legend, wall_of(legend), ground);
    let mut notes = number(
        &mut board,
        cell,
        check.soft_lock().unwrap_or_default(),
        "Stuck after opening the numbered doors",
    );
    if check.soft_lock().is_some() {
        notes.push("The rounds, and what is missed, are those of a game that wins.".into());
    }
    figure(title, board, notes, &[])
}

/// The figure of a route. Its title says so unless the route `is_shortest` for certain.
pub fn route_figure(
    name: &str,
    level: &Level,
    legend: &Legend,
    route: &level::Route,
    is_shortest: bool,
) -> Figure {
    let doubt = if is_shortest { "" } else { ", the best found" };
    let title = format!("{name}: {}{doubt}", counted(route.length(), "step"));
    let (mut board, cell) = level_board(level, legend, wall_of(legend), |_| Ground::Plain);
    let points = route.points();
    board.walk(points);
    let stops = route.events().iter().map(|&step| points[step]);
    let pick_ups: Vec<_> =
        stops.filter(|&at| matches!(level.tile(at), Tile::Key(_) | Tile::Treasure)).collect();
    let notes = number(&mut board, cell, &pick_ups, "Pick-ups");
    figure(title, board, notes, points)
}
