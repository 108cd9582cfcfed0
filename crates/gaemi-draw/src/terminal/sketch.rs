//! Sketches as text, side by side.

use glam::DVec2;

use super::Terminal;
use crate::palette::{INK, PAPER, ROUTE, START, WALL, WHITE};
use crate::sketch::{Sketch, Stroke};

/// A letter is about twice as high as wide.
const SQUASH: DVec2 = DVec2::new(1.0, 0.5);

pub(crate) fn draw(screen: Terminal, sketches: &[Sketch]) -> String {
    let blocks: Vec<_> = sketches.iter().map(|sketch| block(screen, sketch)).collect();
    screen.tiled(&blocks) + &screen.paragraph("* the walk, o where it is hidden")
}

fn block(screen: Terminal, sketch: &Sketch) -> (usize, Vec<String>) {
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
            Stroke::Route => ('*', ROUTE, PAPER),
            Stroke::HiddenRoute => ('o', ROUTE, PAPER),
            Stroke::HiddenEdge => ('.', WALL, PAPER),
            Stroke::Edge => (if way.x.abs() < way.y.abs() { '|' } else { '-' }, INK, PAPER),
        };
        (0..=steps as usize).for_each(|step| put(from + way * step as f64 / steps, letter));
    }
    let [start, goal] = sketch.ends.map(place);
    put(start, ('S', WHITE, START));
    put(if goal == start { goal.with_x((goal.x - 1.0).abs()) } else { goal }, ('G', WHITE, INK));
    for (corners, _, name) in &sketch.faces {
        let spots = Sketch::spots(corners.map(|corner| fit(corner) * SQUASH)).map(DVec2::round);
        let spans =
            spots.map(|spot| (spot.y as usize, (spot.x as usize).saturating_sub(name.len() / 2)));
        let is_clear = |&(y, x): &(usize, usize)| {
            letters[y]
                .get(x..x + name.len())
                .is_some_and(|row| row.iter().all(|&(letter, ..)| " ░".contains(letter)))
        };
        if let Some((y, x)) = spans.take(25).find(is_clear) {
            letters[y][x..]
                .iter_mut()
                .zip(name.chars())
                .for_each(|(slot, letter)| *slot = (letter, INK, PAPER));
        }
    }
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
