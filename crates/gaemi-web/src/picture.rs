//! Figures, and the walks that the page steps through.

use gaemi_draw::{Board, BoardFloor, Figure};
use serde_json::{Value, json};

/// No one steps through a longer walk, and its cells would fill the memory.
const MAX_STEPS: usize = 100_000;

/// Returns null if `figure` shows no grid.
pub(crate) fn board(figure: &Figure) -> Value {
    let Some(Board { floors, legend, omissions }) = Board::of(figure) else { return Value::Null };
    let floor = |BoardFloor { number, name, size, svg }| json!({ "number": number, "name": name, "size": size, "svg": svg });
    let floors = Value::from_iter(floors.into_iter().map(floor));
    json!({ "floors": floors, "legend": legend, "omissions": omissions })
}

/// Each of the `events` is a step, and what happens there.
pub(crate) fn walk(
    title: &str,
    cells: &[[usize; 3]],
    events: impl Iterator<Item = (usize, String)>,
) -> Value {
    if cells.is_empty() || cells.len() > MAX_STEPS {
        return Value::Null;
    }
    json!({ "title": title, "cells": cells, "events": Vec::from_iter(events) })
}
