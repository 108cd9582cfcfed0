//! Figures of buildings, vaults and levels.

use gaemi::Outcome;
use gaemi::format::level::Legend;
use gaemi::format::{escape, keys};
use gaemi::level::{self, Check, Goal, Level, Tile};
use gaemi::volume;

use super::board::{Board, Cell, Ground, Kind, Thing};
use super::{Body, Figure, palette};
use crate::commands::escape::verdict;
use crate::failure::Failure;
use crate::number::counted;

fn figure(title: String, board: Board, notes: Vec<String>, points: &[[usize; 3]]) -> Figure {
    let notes = notes.into_iter().chain(board.reductions()).collect();
    let line = points.iter().map(|point| point.map(|index| index as f64)).collect();
    Figure { title, body: Body::Board(board), notes, line }
}

fn thing(kind: Kind, symbol: char, is_missed: bool) -> Thing {
    let colour = match kind {
        Kind::Start => palette::START,
        Kind::Exit => palette::INK,
        _ => palette::WHITE,
    };
    Thing { kind, symbol, colour, is_missed }
}

pub(crate) fn escape(number: usize, case: &escape::Case) -> Result<Figure, Failure> {
    let (volume, options) = (case.volume(), volume::Options::new());
    let route = volume.route(case.start(), case.exit(), &options)?.found();
    let reach = route
        .is_none()
        .then(|| volume.field(case.start(), &options))
        .transpose()?
        .and_then(Outcome::found);
    let mut board = Board::new(volume.shape(), '#', |cell| {
        let ground = match &reach {
            _ if !volume.is_open(cell) => Ground::Wall,
            Some(field) => field.distance(cell).map_or(Ground::Unreached, |_| Ground::Round(0)),
            None => Ground::Plain,
        };
        Cell { ground, ..Cell::default() }
    });
    let points = route.as_ref().map_or(&[][..], volume::Route::points);
    board.walk(points);
    board.at(case.start()).thing = Some(thing(Kind::Start, 'S', false));
    board.at(case.exit()).thing = Some(thing(Kind::Exit, 'E', route.is_none()));
    let title = format!("Case {number}: {}", verdict(route.as_ref().map(volume::Route::length)));
    Ok(figure(title, board, Vec::new(), points))
}

/// `ground` is asked about each cell that is not wall.
fn level_board(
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

pub(crate) fn keys(number: usize, case: &keys::Case) -> Result<Figure, Failure> {
    let (level, legend) = (case.level(), Legend::default());
    let reach = level.reach(&case.options())?;
    // A check needs a goal. A map with neither documents nor keys has only one round anyway.
    let check = [Goal::Treasure, Goal::Keys]
        .into_iter()
        .find_map(|goal| level.check(&case.options().goal(goal)).ok());
    let round = |cell| {
        check.as_ref().map_or(reach.contains(cell).then_some(0), |check| check.round_of(cell))
    };
    let (mut board, _) = level_board(level, &legend, '*', |cell| {
        round(cell).map_or(Ground::Unreached, Ground::Round)
    });
    board.treasure = "document";
    let (collected, held) =
        (reach.collected_count(), String::from_iter(reach.keys().filter_map(level::Lock::letter)));
    let title = format!(
        "Case {number}: {collected} of {}",
        counted(collected + reach.missed().count(), "document")
    );
    let note = format!(
        "Play starts outside. Keys held in the end: {}.",
        if held.is_empty() { "none" } else { &held }
    );
    Ok(figure(title, board, vec![note], &[]))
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

pub(crate) fn check(title: String, level: &Level, legend: &Legend, check: &Check) -> Figure {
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

pub(crate) fn route(title: String, level: &Level, legend: &Legend, route: &level::Route) -> Figure {
    let (mut board, cell) = level_board(level, legend, wall_of(legend), |_| Ground::Plain);
    let points = route.points();
    board.walk(points);
    let stops = route.events().iter().map(|&step| points[step]);
    let pick_ups: Vec<_> =
        stops.filter(|&at| matches!(level.tile(at), Tile::Key(_) | Tile::Treasure)).collect();
    let notes = number(&mut board, cell, &pick_ups, "Pick-ups");
    figure(title, board, notes, points)
}
