//! Figures of the three contest problems.

use gaemi::format::level::Legend;
use gaemi::format::{escape, keys};
use gaemi::{level, volume};

use crate::Figure;
pub use crate::ant::ant_figure;
use crate::board::{Board, Cell, Ground, Kind};
use crate::level::{figure, level_board, thing};
use crate::search::{EscapeAnswer, KeysAnswer};
use crate::text::counted;

/// The figure of the building with this `number`.
pub fn escape_figure(number: usize, case: &escape::Case, answer: &EscapeAnswer) -> Figure {
    let volume = case.volume();
    let EscapeAnswer { route, reach } = answer;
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
    let title = match route {
        Some(route) => format!("Case {number}: Escaped in {} minute(s).", route.length() as u64),
        None => format!("Case {number}: Trapped!"),
    };
    figure(title, board, Vec::new(), points)
}

/// The figure of the keys case with this `number`.
pub fn keys_figure(number: usize, case: &keys::Case, answer: &KeysAnswer) -> Figure {
    let (level, legend) = (case.level(), Legend::default());
    let KeysAnswer { reach, rounds: check } = answer;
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
    figure(title, board, vec![note], &[])
}
