//! Wireframes as text, side by side.
//!
//! Lines are drawn by the digital differential analyser (DDA): one character for each step along the
//! axis on which the line is longer.

use glam::DVec2;

use super::layout::{Panel, Terminal};
use crate::figure::wireframe::{Face, Line, LineStyle, Wireframe};
use crate::palette::{Colour, INK, PAPER, ROUTE, START, WALL, WHITE};

/// From columns to columns and rows: a character is about twice as high as wide.
const ASPECT: DVec2 = DVec2::new(1.0, 0.5);
/// So two panels and their gap fit in 80 columns.
const MOST_COLUMNS: usize = 38;
/// In widths of a column.
const FRAME_HEIGHT: f64 = 34.0;
/// A closed face is shaded at so many steps along each side: more than it can have characters.
const SHADING_STEPS: u32 = 60;
/// Only the first of a face's places for its name are tried, which are those nearer its middle.
const MOST_NAME_SPOTS: usize = 25;
const SHADE: char = '░';

pub(super) fn draw(terminal: Terminal, wireframes: &[Wireframe]) -> String {
    let panels: Vec<_> = wireframes.iter().map(|wireframe| panel(terminal, wireframe)).collect();
    terminal.side_by_side(&panels) + &terminal.paragraph("* the walk, o where it is hidden")
}

fn panel(terminal: Terminal, wireframe: &Wireframe) -> Panel {
    let last_column = terminal.width.min(MOST_COLUMNS) - 1;
    let fit = wireframe.fit(DVec2::new(last_column as f64, FRAME_HEIGHT));
    let place = |point| fit.apply(point) * ASPECT;
    let size = (fit.size * ASPECT).round() + 1.0;
    let width = (size.x as usize).max(wireframe.caption.len());

    let mut sheet = Sheet { rows: vec![vec![Glyph::on_paper(' ', INK); width]; size.y as usize] };
    for face in wireframe.faces.iter().filter(|face| face.is_closed) {
        sheet.shade(face, place);
    }
    for line in wireframe.placed_lines(|point| place(point).round()) {
        sheet.draw_line(line);
    }
    sheet.draw_ends(place(wireframe.start).round(), place(wireframe.goal).round());
    for face in &wireframe.faces {
        sheet.write_name(&face.placed(place));
    }

    let paint = |glyph: &Glyph| {
        terminal.painted(&glyph.character.to_string(), glyph.foreground, glyph.background)
    };
    let mut lines = vec![format!("{:width$}", wireframe.caption)];
    for row in &sheet.rows {
        lines.push(row.iter().map(paint).collect());
    }
    Panel { width, lines }
}

#[derive(Clone, Copy)]
struct Glyph {
    character: char,
    foreground: Colour,
    background: Colour,
}

impl Glyph {
    fn on_paper(character: char, foreground: Colour) -> Self {
        Self { character, foreground, background: PAPER }
    }

    /// Whether a name may be written over it.
    fn is_free(&self) -> bool {
        self.character == ' ' || self.character == SHADE
    }
}

/// Characters to draw on. A point is a column and a row, and must round to one that is there.
struct Sheet {
    rows: Vec<Vec<Glyph>>,
}

impl Sheet {
    fn put(&mut self, at: DVec2, glyph: Glyph) {
        self.rows[at.y.round() as usize][at.x.round() as usize] = glyph;
    }

    /// `place` brings the face's points onto the sheet.
    fn shade(&mut self, face: &Face, place: impl Fn(DVec2) -> DVec2) {
        let shares = || (0..=SHADING_STEPS).map(|step| f64::from(step) / f64::from(SHADING_STEPS));
        for along in shares() {
            for across in shares() {
                self.put(place(face.point(along, across)), Glyph::on_paper(SHADE, WALL));
            }
        }
    }

    fn draw_line(&mut self, line: Line) {
        let [from, to] = line.ends;
        let span = to - from;
        let glyph = match line.style {
            LineStyle::Route => Glyph::on_paper('*', ROUTE),
            LineStyle::HiddenRoute => Glyph::on_paper('o', ROUTE),
            LineStyle::HiddenEdge => Glyph::on_paper('.', WALL),
            LineStyle::Edge if span.x.abs() < span.y.abs() => Glyph::on_paper('|', INK),
            LineStyle::Edge => Glyph::on_paper('-', INK),
        };
        let steps = span.abs().max_element().max(1.0);
        for step in 0..=steps as usize {
            self.put(from + span * step as f64 / steps, glyph);
        }
    }

    fn draw_ends(&mut self, start: DVec2, mut goal: DVec2) {
        if goal == start {
            // It steps aside to the left, or to the right if it is in the first column.
            goal.x = (goal.x - 1.0).abs();
        }
        self.put(start, Glyph { character: 'S', foreground: WHITE, background: START });
        self.put(goal, Glyph { character: 'G', foreground: WHITE, background: INK });
    }

    /// Writes a face's name at the first spot where it covers nothing, if there is one.
    fn write_name(&mut self, face: &Face) {
        let length = face.name.len();
        for spot in face.name_spots().take(MOST_NAME_SPOTS).map(DVec2::round) {
            let first = (spot.x as usize).saturating_sub(length / 2);
            if let Some(glyphs) = self.rows[spot.y as usize].get_mut(first..first + length)
                && glyphs.iter().all(Glyph::is_free)
            {
                for (glyph, character) in glyphs.iter_mut().zip(face.name.chars()) {
                    *glyph = Glyph::on_paper(character, INK);
                }
                return;
            }
        }
    }
}
