//! Figures and images as text. All of it can be read without its colours.

mod board;
mod sketch;

use anstyle::{Ansi256Color, Style};

use super::palette::Colour;
use super::raster::{Image, LETTERS};
use super::{Body, Figure, wrapped};

/// What the text is for.
#[derive(Clone, Copy)]
pub struct Terminal {
    width: usize,
    has_colour: bool,
}

impl Terminal {
    /// A terminal that is `width` columns wide. A width below 20 or above 1000 is brought within those.
    pub fn new(width: usize, has_colour: bool) -> Self {
        Self { width: width.clamp(20, 1000), has_colour }
    }

    /// A figure as text.
    pub fn figure(self, figure: &Figure) -> String {
        let body = match &figure.body {
            Body::Board(board) => board::draw(self, board),
            Body::Sketches(sketches) => sketch::draw(self, sketches),
        };
        let notes: String = figure.notes.iter().map(|note| self.paragraph(note)).collect();
        format!("\n{}{body}{notes}", self.paragraph(&figure.title))
    }

    /// `text`, wrapped.
    pub fn paragraph(self, text: &str) -> String {
        wrapped(text, self.width).iter().map(|line| format!("{line}\n")).collect()
    }

    /// The size in pixels of an image that [`Self::image`] can show.
    fn image_size(self) -> [usize; 2] {
        let width = self.width.min(100);
        [width, width / 3 * 2]
    }

    /// A letter is two pixels high.
    pub fn image(self, render: impl FnOnce([usize; 2]) -> Image) -> String {
        let image = render(self.image_size());
        let letter = |x: usize, y: usize| {
            let [upper, lower] =
                [y, (y + 1).min(image.size[1] - 1)].map(|y| image.pixels[y * image.size[0] + x]);
            let marked =
                LETTERS[..4].iter().find(|&&(letter, _)| letter == upper.1 || letter == lower.1);
            match self.has_colour {
                true => self.painted("▀", upper.0, lower.0),
                false => char::from(marked.map_or(upper.1, |&(letter, _)| letter)).into(),
            }
        };
        let line = |y| {
            (0..image.size[0]).map(|x| letter(x, y)).collect::<String>().trim_end().to_owned()
                + "\n"
        };
        let text: String = (0..image.size[1]).step_by(2).map(line).collect();
        let is_used = |letter: u8| {
            text.contains(|c: char| c == char::from(letter) || letter == b'0' && c.is_ascii_digit())
        };
        let used = LETTERS.iter().filter(|&&(letter, _)| !self.has_colour && is_used(letter));
        let legend = used.map(|&(_, meaning)| meaning).collect::<Vec<_>>().join("; ");
        format!("\n{}\n{}", text.trim_matches('\n'), self.paragraph(&legend))
    }

    /// Both colours are set, so that the terminal's own play no part.
    fn painted(self, text: &str, ink: Colour, paper: Colour) -> String {
        let style =
            Style::new().fg_color(Some(nearest(ink).into())).bg_color(Some(nearest(paper).into()));
        if self.has_colour { format!("{style}{text}{style:#}") } else { text.into() }
    }

    /// Blocks of lines side by side, as many in a row as fit. Each comes with the width of its lines.
    fn tiled(self, blocks: &[(usize, Vec<String>)]) -> String {
        const GAP: usize = 3;
        let (mut text, mut rest) = (String::new(), blocks);
        while !rest.is_empty() {
            let ends = rest.iter().scan(0, |end, (width, _)| {
                Some(std::mem::replace(end, *end + width + GAP) + width)
            });
            let row;
            (row, rest) = rest.split_at(ends.take_while(|&end| end <= self.width).count().max(1));
            for nth in 0..row.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0) {
                let parts = row
                    .iter()
                    .map(|(width, lines)| lines.get(nth).cloned().unwrap_or(" ".repeat(*width)));
                text += parts.collect::<Vec<_>>().join(&" ".repeat(GAP)).trim_end();
                text.push('\n');
            }
            text.push('\n');
        }
        text
    }
}

/// Of the 240 colours that all terminals agree on.
fn nearest(Colour(channels): Colour) -> Ansi256Color {
    let [low, high] =
        [channels.iter().min(), channels.iter().max()].map(|value| value.copied().unwrap_or(0));
    let [red, green, blue] =
        channels.map(|value| if value < 48 { 0 } else { (value.max(75) - 35) / 40 });
    Ansi256Color(if high - low < 24 && high < 244 {
        232 + (low.midpoint(high).saturating_sub(3) / 10).min(23)
    } else {
        16 + 36 * red + 6 * green + blue
    })
}
