//! The figure of the documents in reach behind keys and doors.

use gaemi::format::keys::Case;
use gaemi::format::level::Legend;
use gaemi::level::{Check, Lock, Reach};

use crate::figure::Figure;
use crate::figure::cell::Background;
use crate::figure::tiles::{Framing, Tiles};
use crate::text::counted;

/// The map shaded by the round in which each part opens, with what is missed struck through.
/// Without a check for the `rounds`, all that is in `reach` is in one.
///
/// ```
/// use gaemi::format::keys;
/// use gaemi_draw::{Framing, contest};
///
/// let case = keys::read("1\n3 3\n***\nA$*\n***\n0\n".as_bytes()).next().unwrap()?;
/// let reach = case.level().reach(&case.options())?;
/// let figure = contest::keys_figure(1, &case, &reach, None, Framing::Cropped);
/// assert_eq!(figure.title, "Case 1: 0 of 1 document");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn keys_figure(
    number: usize,
    case: &Case,
    reach: &Reach,
    rounds: Option<&Check>,
    framing: Framing,
) -> Figure {
    let round_of = |cell| match rounds {
        Some(check) => check.round_of(cell),
        None => reach.contains(cell).then_some(0),
    };
    let legend = Legend::default();
    let mut grid = Tiles::new(case.level(), &legend, framing)
        .grid(|cell| round_of(cell).map_or(Background::Unreached, Background::Round));
    grid.wall_symbol = '*';
    grid.treasure_noun = "document";

    let collected = reach.collected_count();
    let documents = counted(collected + reach.missed().count(), "document");
    let title = format!("Case {number}: {collected} of {documents}");
    let letters: String = reach.keys().filter_map(Lock::letter).collect();
    let held = if letters.is_empty() { "none" } else { &letters };
    let note = format!("Play starts outside. Keys held in the end: {held}.");
    Figure::of_grid(title, grid, vec![note])
}
