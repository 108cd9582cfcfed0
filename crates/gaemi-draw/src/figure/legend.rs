//! The legend below a grid: a sample of each kind of cell that the grid has, and what it means.

use super::cell::{Arrow, Background, Blame, Cell, Marker, MarkerKind};
use super::grid::Grid;

/// Of more rounds than this, an even selection is listed.
const MOST_ROUNDS: usize = 9;

pub(crate) struct Entry {
    pub(crate) sample: Cell,
    pub(crate) meaning: String,
}

impl Entry {
    fn new(sample: Cell, meaning: impl Into<String>) -> Self {
        Self { sample, meaning: meaning.into() }
    }
}

pub(crate) fn entries(grid: &Grid) -> Vec<Entry> {
    let mut entries = faults(grid);
    entries.extend(markers(grid));
    entries.extend(arrows(grid));
    entries.extend(backgrounds(grid));
    entries
}

/// The first cell with each kind of blame.
fn faults(grid: &Grid) -> Vec<Entry> {
    let mut blamed: Vec<_> = grid.cells().filter_map(|cell| Some((cell.blame?, cell))).collect();
    blamed.sort_by_key(|&(blame, _)| blame);
    blamed.dedup_by_key(|&mut (blame, _)| blame);
    let entry = |(blame, cell): (Blame, &Cell)| {
        let arrow = cell.arrow.filter(|&arrow| arrow == Arrow::Stuck);
        let sample = Cell { arrow, second_marker: None, background: Background::Plain, ..*cell };
        Entry::new(sample, blame.caption())
    };
    blamed.into_iter().map(entry).collect()
}

/// Each kind of marker, by its first symbol; and then each kind that is missed.
fn markers(grid: &Grid) -> Vec<Entry> {
    let innocent = grid.cells().filter(|cell| cell.blame.is_none());
    let mut markers: Vec<_> = innocent.flat_map(Cell::markers).collect();
    markers.sort_by_key(|marker| (marker.is_missed, marker.kind, marker.symbol));
    markers.dedup_by_key(|marker| (marker.is_missed, marker.kind));
    let entry = |marker| {
        Entry::new(Cell { marker: Some(marker), ..Cell::default() }, meaning(grid, marker))
    };
    markers.into_iter().map(entry).collect()
}

fn meaning(grid: &Grid, marker: Marker) -> String {
    let noun = match marker.kind {
        MarkerKind::Start => "start",
        MarkerKind::Exit => "exit",
        MarkerKind::LockedExit => "locked exit",
        MarkerKind::Treasure => grid.treasure_noun,
        MarkerKind::Key => "key",
        MarkerKind::Button => "button",
        MarkerKind::Door => "door",
        MarkerKind::Link => "link",
        MarkerKind::Landing => "where a link lands",
        MarkerKind::OneWay => "one-way cell",
        MarkerKind::Stairs => "stairs",
    };
    if !marker.is_missed {
        noun.into()
    } else if marker.kind == MarkerKind::Door {
        "door that stays shut".into()
    } else {
        format!("{noun} missed")
    }
}

fn arrows(grid: &Grid) -> Vec<Entry> {
    let entry =
        |arrow, meaning| Entry::new(Cell { arrow: Some(arrow), ..Cell::default() }, meaning);
    let mut entries = Vec::new();
    if grid.cells().any(|cell| cell.arrow.is_some()) {
        entries.push(entry(Arrow::Flat('→'), grid.route_noun));
    }
    let others = [
        (Arrow::Up, "up to the next floor"),
        (Arrow::Down, "down a floor"),
        (Arrow::Jump, "takes the link"),
    ];
    for (arrow, meaning) in others {
        if grid.cells().any(|cell| cell.arrow == Some(arrow)) {
            entries.push(entry(arrow, meaning));
        }
    }
    entries
}

fn backgrounds(grid: &Grid) -> Vec<Entry> {
    let mut entries = Vec::new();
    if grid.round_count == 1 {
        entries.push(Entry::new(Cell::of(Background::Round(0)), "reached"));
    } else if grid.round_count > 1 {
        for round in (0..grid.round_count).step_by(grid.round_count.div_ceil(MOST_ROUNDS)) {
            entries.push(Entry::new(
                Cell::of(Background::Round(round)),
                format!("round {}", round + 1),
            ));
        }
    }
    for (background, meaning) in
        [(Background::Unreached, "not reached"), (Background::Wall, "wall")]
    {
        if grid.cells().any(|cell| cell.background == background) {
            entries.push(Entry::new(Cell::of(background), meaning));
        }
    }
    if let Some(block) = grid.cells().find(|cell| cell.is_partly_wall) {
        let sample = Cell { is_partly_wall: true, ..Cell::of(block.background) };
        entries.push(Entry::new(sample, "partly wall"));
    }
    entries
}
