//! The windows of irregular triangles, compared with each other.
//!
//! Elsewhere a window is only ever beaten through a vertex. That is too weak around slivers, where rays
//! can circle for ever, and at crowded edges, where they multiply. There a window keeps only the parts
//! of its span on which no rival is shorter.

use hashbrown::HashMap;

use super::window::{Window, clamp};
use crate::surface::tolerance::NARROW;

#[derive(Default)]
pub(super) struct Rivals {
    /// For each half-edge, the windows in the queue, and those that have gone on.
    lists: HashMap<u32, [Vec<Window>; 2]>,
}

impl Rivals {
    /// Notes a window that joins the queue, so that it can beat those ahead of it.
    #[cold]
    pub(super) fn announce(&mut self, window: Window) {
        self.lists.entry(window.edge).or_default()[0].push(window);
    }

    /// The spans of `window` that go on. It loses a tie, to within `slack`, only to one that has gone on
    /// itself, so tied windows cannot all drop each other.
    pub(super) fn contest(&mut self, window: &Window, slack: f64) -> Vec<[f64; 2]> {
        let [waiting, gone] = self.lists.entry(window.edge).or_default();
        let is_itself = |other: &Window| {
            (other.span, other.source, other.base) == (window.span, window.source, window.base)
        };
        if let Some(at) = waiting.iter().position(is_itself) {
            waiting.swap_remove(at);
        }
        let mut spans = vec![window.span];
        for (other, slack) in gone
            .iter()
            .rev()
            .map(|other| (other, slack))
            .chain(waiting.iter().map(|other| (other, -slack)))
        {
            let [low, high] =
                [spans[0][0].max(other.span[0]), spans[spans.len() - 1][1].min(other.span[1])];
            if low <= high {
                losses(window, other, [low, high], slack)
                    .into_iter()
                    .flatten()
                    .for_each(|lost| remove(&mut spans, lost, window));
                if spans.is_empty() {
                    break;
                }
            }
        }
        // A hair of a window can drift round flat slivers for ever, and never meet its own trace.
        let [x, depth] = window.source;
        spans.retain(|&[low, high]| {
            (high - low) * depth > NARROW * ((low - x) * (high - x) + depth * depth)
        });
        gone.extend(spans.iter().map(|&span| Window { span, ..*window }));
        spans
    }
}

/// The parts of `overlap` on which `other` is no longer than `window` plus `slack`.
fn losses(
    window: &Window,
    other: &Window,
    overlap @ [low, high]: [f64; 2],
    slack: f64,
) -> [Option<[f64; 2]>; 2] {
    // The difference of the two turns only where the line through their sources meets the edge.
    let ([x, depth], [other_x, other_depth]) = (window.source, other.source);
    let turn = clamp((x * other_depth - other_x * depth) / (other_depth - depth), overlap);
    let lead = |at: f64| (at, other.at(at) - window.at(at) - slack);
    // From a point that is lost towards one that is not, as far as is surely lost.
    let border = |mut lost: (f64, f64), mut kept: (f64, f64)| {
        for _ in 0..40 {
            let next = lead(lost.0 + (kept.0 - lost.0) * lost.1 / (lost.1 - kept.1));
            if next.1.abs() <= slack.abs() / 4.0 {
                return next.0;
            }
            // Halving the end that stays keeps it from staying for long.
            (lost, kept) = if next.1 <= 0.0 {
                (next, (kept.0, kept.1 / 2.0))
            } else {
                ((lost.0, lost.1 / 2.0), next)
            };
        }
        lost.0
    };
    let [low, turn, high] = [low, turn, high].map(lead);
    let parts = [[low, turn], [turn, high]].map(|[from, to]| match (from.1 <= 0.0, to.1 <= 0.0) {
        (true, true) => Some([from.0, to.0]),
        (true, false) => Some([from.0, border(from, to)]),
        (false, true) => Some([border(to, from), to.0]),
        (false, false) => None,
    });
    match parts {
        [Some([from, _]), Some([_, to])] if turn.1 <= 0.0 => [Some([from, to]), None],
        parts => parts,
    }
}

/// Takes `lost` out of `spans`, which are in order. What is left beside it must be more than rounding.
fn remove(spans: &mut Vec<[f64; 2]>, lost: [f64; 2], window: &Window) {
    let noise = NARROW * (lost[1] + window.source[1]);
    for at in (0..spans.len()).rev() {
        let [low, high] = spans[at];
        let covers = lost[0] <= low + noise && lost[1] >= high - noise;
        if covers || lost[1].min(high) - lost[0].max(low) > noise {
            spans.splice(
                at..=at,
                [[low, lost[0]], [lost[1], high]]
                    .into_iter()
                    .filter(|[from, to]| to - from > noise),
            );
        }
    }
}
