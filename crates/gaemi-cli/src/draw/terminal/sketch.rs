//! Sketches as text, side by side.

use glam::DVec2;

use super::Screen;
use crate::draw::palette::{INK, PAPER, ROUTE, START, WALL, WHITE};
use crate::draw::sketch::{Sketch, Stroke};

/// A letter is about twice as high as wide.
const SQUASH: DVec2 = DVec2::new(1.0, 0.5);

pub(super) fn draw(screen: Screen, sketches: &[Sketch]) -> String {
    let blocks: Vec<_> = sketches.iter().map(|sketch| block(screen, sketch)).collect();
    screen.tiled(&blocks) + &screen.paragraph("# the walk, o where it is hidden")
}

fn block(screen: Screen, sketch: &Sketch) -> (usize, Vec<String>) {
    let (fit, size) = sketch.fitted(DVec2::new(screen.width.min(38) as f64 - 1.0, 34.0));
    let (place, size) = (|point| (fit(point) * SQUASH).round(), (size * SQUASH).round() + 1.0);
    let width = (size.x as usize).max(sketch.caption.len());
    let mut letters = vec![vec![(' ', INK, PAPER); width]; size.y as usize];
    let mut put =
        |at: DVec2, letter| letters[at.y.round() as usize][at.x.round() as usize] = letter;
    for ([a, b, _, d], ..) in sketch.faces.iter().filter(|&&(_, colour, _)| colour == WALL) {
        let shares = || (0..=60).map(|step| f64::from(step) / 60.0);
        shares().for_each(|along| {
            shares().for_each(|across| {
                put(place(a + (b - a) * along + (d - a) * across), ('░', WALL, PAPER))
            })
        });
    }
    let mut lines = sketch.lines.clone();
    lines.sort_by_key(|&(stroke, _)| stroke);
    for (stroke, ends) in lines {
        let [from, to] = ends.map(place);
        let (way, steps) = (to - from, (to - from).abs().max_element().max(1.0));
        let letter = match stroke {
            Stroke::Route => ('#', ROUTE, PAPER),
            Stroke::HiddenRoute => ('o', ROUTE, PAPER),
            Stroke::HiddenEdge => ('.', WALL, PAPER),
            Stroke::Edge => (if way.x.abs() < way.y.abs() { '|' } else { '-' }, INK, PAPER),
        };
        (0..=steps as usize).for_each(|step| put(from + way * step as f64 / steps, letter));
    }
    put(place(sketch.ends[0]), ('S', WHITE, START));
    put(place(sketch.ends[1]), ('G', WHITE, INK));
    let line = |row: &Vec<(char, _, _)>| {
        row.iter()
            .map(|&(letter, ink, paper)| screen.painted(&letter.to_string(), ink, paper))
            .collect()
    };
    (
        width,
        [format!("{:width$}", sketch.caption)]
            .into_iter()
            .chain(letters.iter().map(line))
            .collect(),
    )
}
